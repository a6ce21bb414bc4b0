#include "diff/successors.h"

#include "model/cxx_names.h"

#include <string.h>

typedef struct {
    const Symbol *symbol;
    const char *text; /* demangled */
    CxxName name;
} Named;

struct Successors {
    GHashTable *fresh;  /* an unscoped name -> the Named that only the new side has */
    GHashTable *scopes; /* those that hold a symbol of the new side */
    GHashTable *moves;  /* an old scope and its new name -> the Finding */
};

static Named named(Arena *arena, const Symbol *symbol)
{
    return (Named){symbol, name_demangled(symbol->name), cxx_name(arena, symbol->name)};
}

static const char *key_of(const Named *name)
{
    return *name->name.own ? name->name.own : name_unscoped(name->name.path);
}

static struct Successors *list_fresh(Differ *differ)
{
    Arena *arena = differ->arena;
    struct Successors *all = ARENA_NEW(arena, struct Successors);
    *all = (struct Successors){arena_table(arena, g_str_hash, g_str_equal),
                               arena_table(arena, g_str_hash, g_str_equal),
                               arena_table(arena, g_str_hash, g_str_equal)};
    g_autoptr(GHashTable) olds = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const Symbol, symbol, differ->old->symbols)
        g_hash_table_add(olds, (void *)symbol->name);
    EACH (const Symbol, symbol, differ->new->symbols) {
        if (!name_is_mangled(symbol->name) || symbol->copy == COPY_SURE)
            continue;
        Named new = {symbol, .name = cxx_name(arena, symbol->name)};
        g_hash_table_add(all->scopes, (void *)new.name.scope);
        if (g_hash_table_contains(olds, symbol->name))
            continue;
        new.text = name_demangled(symbol->name);
        g_ptr_array_add(arena_list_in(arena, all->fresh, key_of(&new)),
                        arena_copy(arena, &new, sizeof new));
    }
    return all;
}

static char *without_tags(const char *text)
{
    GString *bare = g_string_new(text);
    for (const char *tag; (tag = strstr(bare->str, "[abi:")) && strchr(tag, ']');)
        g_string_erase(bare, tag - bare->str, strchr(tag, ']') + 1 - tag);
    return g_string_free(bare, FALSE);
}

static bool equal_but_for_tags(const char *a, const char *b)
{
    g_autofree char *first = without_tags(a);
    g_autofree char *second = without_tags(b);
    return strcmp(first, second) == 0;
}

/* FACT_COUNT where the two are not one function. */
static Fact cause_in_declaration(const Named *old, const Named *new)
{
    if (name_artifact(old->symbol->name) != name_artifact(new->symbol->name) ||
        strcmp(old->text, new->text) == 0 || !equal_but_for_tags(old->name.path, new->name.path))
        return FACT_COUNT;
    const char *before = old->name.parameters;
    const char *after = new->name.parameters;
    if (equal_but_for_tags(old->text, new->text))
        return FACT_ABI_TAG;
    if (!*before || !*after)
        return FACT_COUNT;
    size_t length = (size_t)(strrchr(before, ')') - before);
    if (strncmp(before, after, length) != 0)
        return FACT_PARAMETERS;
    return after + length == strrchr(after, ')') ? FACT_QUALIFIERS
           : length == 1 || after[length] == ',' ? FACT_PARAMETER_ADDED
                                                 : FACT_PARAMETERS;
}

static int likelihood(Fact fact)
{
    return fact == FACT_ABI_TAG           ? 4
           : fact == FACT_QUALIFIERS      ? 3
           : fact == FACT_PARAMETER_ADDED ? 2
                                          : fact == FACT_PARAMETERS;
}

/* Finds the outer scopes that the two do not share, where the rest of their names is equal. */
static bool differ_in_scope(Arena *arena, const Named *old, const Named *new, const char **before,
                            const char **after)
{
    g_autoptr(GString) text = g_string_new("");
    for (const char *a = name_after_scope(old->name.path); a; a = name_after_scope(a))
        for (const char *b = name_after_scope(new->name.path); b; b = name_after_scope(b)) {
            *before = arena_printf(arena, "%.*s", (int)(a - old->name.path), old->name.path);
            *after = arena_printf(arena, "%.*s", (int)(b - new->name.path), new->name.path);
            g_string_replace(g_string_assign(text, old->text), *before, *after, 0);
            if (strcmp(text->str, new->text) == 0 && strcmp(*before, *after) != 0)
                return true;
        }
    return false;
}

static Difference about(const Symbol *old, Fact fact)
{
    return (Difference){RULE_SYMBOL_REMOVED,
                        old->kind == SYMBOL_FUNCTION ? SUBJECT_FUNCTION : SUBJECT_OBJECT, old->name,
                        .fact = fact, .symbol = old->name};
}

static void keep_all(Differ *differ, const GPtrArray *candidates, const Named *chosen)
{
    EACH (const Named, other, candidates)
        if (strcmp(other->text, chosen->text) == 0)
            g_hash_table_add(differ->kept, (void *)other->symbol);
}

static void report_move(Differ *differ, const Named *old, const Named *new, const char *before,
                        const char *after)
{
    /* A client is affected by its own imports alone, so then each has its finding. */
    const char *key = arena_printf(differ->arena, "%s %s %s", before, after,
                                   differ->policy->client_imports ? old->symbol->name : "");
    Finding *finding = g_hash_table_lookup(differ->successors->moves, key);
    if (!finding) {
        Difference change = about(old->symbol, FACT_SCOPE);
        change.subject = arena_printf(differ->arena, "%.*s", (int)strlen(before) - 2, before);
        change.old = value_of_text(change.subject);
        change.new =
            value_of_text(arena_printf(differ->arena, "%.*s", (int)strlen(after) - 2, after));
        finding = differ_add(differ, new->symbol->place, change);
        g_hash_table_insert(differ->successors->moves, (void *)key, finding);
    }
    differ_affects(differ, finding, old->text);
}

bool report_successor(Differ *differ, const Symbol *symbol)
{
    differ->successors = differ->successors ? differ->successors : list_fresh(differ);
    Named old = named(differ->arena, symbol);
    const GPtrArray *candidates = g_hash_table_lookup(differ->successors->fresh, key_of(&old));
    if (!candidates)
        return false;
    const Named *best = NULL;
    Fact cause = FACT_COUNT;
    EACH (const Named, new, candidates) {
        Fact own = cause_in_declaration(&old, new);
        best = likelihood(own) > likelihood(cause) ? new : best;
        cause = best == new ? own : cause;
    }
    if (best) {
        Difference change = about(symbol, cause);
        change.old = value_of_text(old.text);
        change.new = value_of_text(best->text);
        differ_add(differ, best->symbol->place, change);
        keep_all(differ, candidates, best);
        return true;
    }
    g_autoptr(Arena) scratch = arena_new();
    const char *before = NULL;
    const char *after = NULL;
    EACH (const Named, new, candidates)
        if (!g_hash_table_contains(differ->successors->scopes, old.name.scope) &&
            differ_in_scope(scratch, &old, new, &before, &after)) {
            report_move(differ, &old, new, before, after);
            keep_all(differ, candidates, new);
            return true;
        }
    return false;
}
