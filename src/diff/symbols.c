/* Compares the exported or declared functions and objects. */
#include "diff/differ.h"

#include <inttypes.h>
#include <string.h>

/* By convention such a version is for the project's own libraries, which are upgraded together. */
static bool is_private_version(const char *version)
{
    return version && strstr(version, "PRIVATE");
}

static const char *label_of(Differ *differ, const Symbol *symbol)
{
    return symbol->version ? arena_printf(differ->arena, "%s@%s", symbol->name, symbol->version)
                           : symbol->name;
}

static void compare_storage(Differ *differ, const Symbol *old, const Symbol *new,
                            Relation *relation)
{
    bool sized = old->size_bytes && new->size_bytes;
    if (sized && old->size_bytes != new->size_bytes && !relation->cause)
        DIFFER_ADD(differ, RULE_OBJECT_CHANGED, old->name, new->place,
                   "%s %s from %" PRIu64 " to %" PRIu64 " bytes", old->name,
                   new->size_bytes > old->size_bytes ? "grew" : "shrank", old->size_bytes,
                   new->size_bytes);
    else if (old->thread_local != new->thread_local)
        DIFFER_ADD(differ, RULE_OBJECT_CHANGED, old->name, new->place, "%s %s thread-local",
                   old->name, new->thread_local ? "became" : "is no longer");
    /* Optimisation alone moves a constant between sections, so its type has the last word. */
    else if (!old->read_only && new->read_only && !(old->type && type_is_const(old->type)) &&
             differ->same_evidence)
        DIFFER_ADD(differ, RULE_OBJECT_CHANGED, old->name, new->place, "%s became read-only",
                   old->name);
    else
        return;
    if (!relation->cause)
        relation->level = LEVEL_SAME;
}

static void compare_pair(Differ *differ, const Symbol *old, const Symbol *new, bool with_types)
{
    if (old->kind != new->kind) {
        DIFFER_ADD(
            differ, RULE_OBJECT_CHANGED, old->name, new->place, "%s changed from %s", old->name,
            old->kind == SYMBOL_OBJECT ? "an object to a function" : "a function to an object");
        return;
    }
    bool typed = with_types && old->type && new->type;
    differ->comparison->untyped_symbols += !typed;
    if (with_types && g_str_has_prefix(old->name, "_Z") && !g_str_has_prefix(old->name, "_ZGV"))
        g_hash_table_add(differ->foreign, (void *)old->name);
    const Step *step = typed ? step_to(differ, NULL, old->name, 0) : NULL;
    Relation relation = {LEVEL_SAME, NULL, NULL};
    if (old->kind == SYMBOL_FUNCTION) {
        if (typed && type_core(old->type)->kind == TYPE_FUNCTION &&
            type_core(new->type)->kind == TYPE_FUNCTION)
            relation =
                relate_functions(differ, type_core(old->type), type_core(new->type), false, step);
    } else {
        /* Of an object whose type they cannot see, programs know only the size. */
        const Type *element = typed ? type_element(old->type) : NULL;
        if (typed && !element->hidden)
            relation = relate_values(differ, old->type, new->type, step);
        else if (typed)
            relation.cause = g_hash_table_lookup(differ->causes, element);
        compare_storage(differ, old, new, &relation);
    }
    differ_report(differ, relation,
                  old->kind == SYMBOL_FUNCTION ? RULE_FUNCTION_CHANGED : RULE_OBJECT_CHANGED,
                  old->name, new->place, old->name, old->type, new->type);
}

static GHashTable *removed_versions(Differ *differ)
{
    GHashTable *removed = arena_table(differ->arena, g_str_hash, g_str_equal);
    EACH (char, version, differ->old->versions)
        if ((differ->new->evidence &EVIDENCE_SYMBOLS) && !is_private_version(version) &&
            !strings_have(differ->new->versions, version))
            g_hash_table_insert(removed, version,
                                DIFFER_ADD(differ, RULE_VERSION_REMOVED, version, (Place){0},
                                           "the symbol version %s was removed", version));
    return removed;
}

/* What the loader binds the old symbol to, among the new ones of its name from `first` on. */
static const Symbol *successor(const Differ *differ, const Symbol *old, guint first,
                               bool any_version)
{
    const GPtrArray *symbols = differ->new->symbols;
    const Symbol *current = NULL;
    for (guint i = first;
         i < symbols->len && strcmp(((const Symbol *)symbols->pdata[i])->name, old->name) == 0;
         i++) {
        const Symbol *new = symbols->pdata[i];
        if (g_strcmp0(old->version, new->version) == 0)
            return new;
        /* An unversioned reference takes a compatibility version before the current one. */
        if (!current ||
            new->superseded == (!old->version && (differ->old->evidence & EVIDENCE_SYMBOLS) != 0))
            current = new;
    }
    return any_version || !old->version ? current : NULL;
}

void compare_symbols(Differ *differ, bool with_types)
{
    const GPtrArray *news = differ->new->symbols;
    /* A header may declare what its library does not export, and the reverse. */
    bool same_kind =
        (differ->old->evidence & EVIDENCE_SYMBOLS) == (differ->new->evidence &EVIDENCE_SYMBOLS);
    GHashTable *versions = removed_versions(differ);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    guint first = 0;
    EACH (const Symbol, old, differ->old->symbols) {
        while (first < news->len &&
               strcmp(((const Symbol *)news->pdata[first])->name, old->name) < 0)
            first++;
        if (is_private_version(old->version) || (old->superseded && !same_kind))
            continue;
        Finding *version = old->version ? g_hash_table_lookup(versions, old->version) : NULL;
        const Symbol *new = successor(differ, old, first, !same_kind || version);
        if (new) {
            g_hash_table_add(kept, (void *)new);
            if (version)
                differ_affects(differ, version, old->name);
            compare_pair(differ, old, new, with_types);
        } else if (same_kind && !differ->new->partial) { /* it may be in what did not parse */
            DIFFER_ADD(differ, RULE_SYMBOL_REMOVED, old->name, old->place, "the %s %s was removed",
                       old->kind == SYMBOL_FUNCTION ? "function" : "object", label_of(differ, old));
        }
    }
    EACH (const Symbol, new, news)
        if (same_kind && !differ->old->partial && !g_hash_table_contains(kept, new) &&
            !is_private_version(new->version))
            DIFFER_ADD(differ, RULE_ADDED, new->name, new->place, "the %s %s was added",
                       new->kind == SYMBOL_FUNCTION ? "function" : "object", label_of(differ, new));
}
