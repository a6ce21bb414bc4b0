#include "diff/internals.h"

#include "base/words.h"
#include "model/change.h"
#include "model/class.h"
#include "model/cxx_names.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Conventions *conventions;
    GHashTable *words;   /* of the old inline code */
    GHashTable *symbols; /* name -> the old Symbol; the headers' where there are any */
    GHashTable *types;   /* name -> the old Type */
    GHashTable *exposed; /* the names of the types that programs hold or pass */
    GHashTable *seen;    /* Type */
} Internals;

static bool is_in_internal_namespace(const Internals *internals, const char *name)
{
    for (const char *at = name, *next; (next = name_after_scope(at)); at = next) {
        g_autofree char *scope = g_strndup(at, (size_t)(next - at) - 2);
        g_autofree char *opened = g_strconcat(scope, "::", NULL);
        if (is_one_of(scope, hint_words(HINT_INTERNAL_NAMESPACE)) &&
            !g_hash_table_contains(internals->words, opened))
            return true;
    }
    return name_after_scope(name) &&
           conventions_state(internals->conventions, CONVENTION_INTERNAL_NAMESPACES, name, NULL);
}

static bool is_mentioned(const Internals *internals, const char *name)
{
    const char *own = name ? name_unscoped(name) : "";
    g_autofree char *word = g_strndup(own, strcspn(own, "<("));
    return g_hash_table_contains(internals->words, word);
}

static bool is_internal_type(const Internals *internals, const Type *type)
{
    return type_name(type) &&
           (type->is_private || is_in_internal_namespace(internals, type_name(type)));
}

static bool is_used_inline(const Internals *internals, const Type *type)
{
    bool used = is_mentioned(internals, type_name(type));
    for (uint32_t i = 0; i < type->count && !used; i++)
        used = is_mentioned(internals, type->kind == TYPE_ENUM ? type->enumerators[i].name
                                                               : type->members[i].name);
    for (uint32_t i = 0; type->class_ && i < type->class_->virtual_count && !used; i++)
        used = is_mentioned(internals, type->class_->virtuals[i].name);
    return used;
}

/* What a data member points to is the library's to use; what a function takes is not. */
static void expose(Internals *internals, const Type *type, bool through_pointers)
{
    for (; type && !(type_is_tagged_kind(type) && !g_hash_table_add(internals->seen, (void *)type));
         type = type->target) {
        if (type_name(type))
            g_hash_table_add(internals->exposed, (void *)type_name(type));
        bool is_function = type->kind == TYPE_FUNCTION;
        for (uint32_t i = 0; type->members && i < type->count; i++)
            expose(internals, type->members[i].type, is_function);
        for (uint32_t i = 0; type->class_ && i < type->class_->virtual_count; i++)
            expose(internals, type->class_->virtuals[i].type, true);
        if (type->kind == TYPE_POINTER && !through_pointers)
            return;
    }
}

static bool is_internal_symbol(const Internals *internals, const Symbol *symbol, CxxName name)
{
    return (symbol->is_private && !symbol->is_virtual) ||
           is_in_internal_namespace(internals, name.path);
}

static void survey(Internals *internals, const Model *model)
{
    EACH (Type, type, model->interface_types) {
        if (!type_name(type) || type->incomplete)
            continue;
        if (g_hash_table_contains(internals->types, type_name(type)))
            continue;
        g_hash_table_insert(internals->types, (void *)type_name(type), type);
        if (is_internal_type(internals, type) ? is_used_inline(internals, type)
                                              : !name_is_standard(type_name(type)))
            expose(internals, type, false);
    }
    EACH (Symbol, symbol, model->symbols) {
        if (g_hash_table_contains(internals->symbols, symbol->name))
            continue;
        g_hash_table_insert(internals->symbols, (void *)symbol->name, symbol);
        if (!symbol->undeclared && symbol->type &&
            !(name_is_mangled(symbol->name) &&
              is_internal_symbol(internals, symbol, cxx_name(internals->arena, symbol->name))))
            expose(internals, symbol->type, true);
    }
}

static bool symbol_stays_inside(const Internals *internals, const Difference *change)
{
    const Symbol *symbol = g_hash_table_lookup(internals->symbols, change->symbol);
    if (!symbol || !name_is_mangled(symbol->name))
        return false;
    CxxName name = cxx_name(internals->arena, symbol->name);
    if (change->fact == FACT_SCOPE)
        return is_in_internal_namespace(internals,
                                        arena_printf(internals->arena, "%s::", change->subject));
    const Type *class = g_hash_table_lookup(internals->types, name.scope);
    bool is_exposed = g_hash_table_contains(internals->exposed, name.scope);
    /* Code calls these without naming them. */
    bool is_implicit = !*name.own || *name.own == '~' || g_str_has_prefix(name.own, "operator");
    if (symbol->is_private && !symbol->is_virtual && !is_implicit)
        return !is_mentioned(internals, name.own);
    return (is_in_internal_namespace(internals, name.path) || (class && class->is_private)) &&
           !is_exposed &&
           (is_implicit ? class || g_hash_table_size(internals->words) == 0
                        : !is_mentioned(internals, name.own));
}

static bool stays_inside(const Internals *internals, const Difference *change)
{
    if (change->symbol)
        return symbol_stays_inside(internals, change);
    const char *name = change->enumeration ? change->enumeration : change->subject;
    g_autofree char *outer = g_strndup(name, strcspn(name, "."));
    const Type *type = g_hash_table_lookup(internals->types, outer);
    if (type)
        return is_internal_type(internals, type) &&
               !g_hash_table_contains(internals->exposed, outer);
    return change->kind == SUBJECT_CONSTANT &&
           is_in_internal_namespace(internals, change->subject) &&
           !is_mentioned(internals, change->subject);
}

static bool is_break_in_cxx(const Finding *finding)
{
    return finding->change_class == CLASS_BREAK && finding->difference &&
           strstr(finding->subject, "::");
}

void assume_internal_names(Comparison *comparison, const DiffPolicy *policy)
{
    g_autoptr(Arena) arena = arena_new();
    const Model *old = comparison->old;
    Internals internals = {arena, policy->conventions, .words = old->inline_words};
    EACH (Finding, finding, comparison->findings) {
        /* Inline code that was not read may name anything. */
        if (!is_break_in_cxx(finding) || old->partial || policy->client_imports)
            continue;
        if (!internals.types) {
            internals.symbols = arena_table(arena, g_str_hash, g_str_equal);
            internals.types = arena_table(arena, g_str_hash, g_str_equal);
            internals.exposed = arena_table(arena, g_str_hash, g_str_equal);
            internals.seen = arena_table(arena, NULL, NULL);
            survey(&internals, old);
            EACH (const Model, library, old->libraries)
                survey(&internals, library);
        }
        if (stays_inside(&internals, finding->difference))
            finding_reclassify(finding, RULE_INTERNAL_NAME);
    }
}
