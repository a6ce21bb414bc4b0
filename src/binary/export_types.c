#include "binary/export_types.h"

#include "binary/hidden.h"
#include "binary/units.h"
#include "model/cxx_names.h"

#include "binary/classes.h"
#include <string.h>

static const char gap_language[] = "it is written in another language than C and C++";
static const char gap_indirect[] =
    "it is an indirect function (IFUNC) whose prototype no unit records";
static const char gap_no_unit[] = "its unit was built without -g";
static const char gap_no_types[] = "its unit was built with -g1 or -gline-tables-only, not -g";
static const char gap_no_entry[] = "the debug information of its unit does not describe it";
static const char gap_object[] = "its unit was built without -g or with -g1, or is not in C";

/* A compiler's own symbols have no type, and a program's copy of the standard library's code says
 * nothing of this library. */
static bool has_no_use_for_type(const Symbol *symbol)
{
    return name_artifact(symbol->name) != ARTIFACT_NONE ||
           (symbol->copy == COPY_SURE && symbol->undeclared);
}

static bool find_die(Expander *expander, const DebugInfo *info, guint unit, void *address,
                     Dwarf_Die *die)
{
    if (address && dwarf_die_addr_die(info->readers->pdata[unit], address, die))
        return true;
    if (address)
        expander->problem = "a debug entry cannot be found again";
    return false;
}

/* `void (*)(void)` is C's pointer to any function, so it says nothing of this one. */
static Type *type_from_resolver(Expander *expander, Dwarf_Die *resolver)
{
    const Type *own = expand_symbol(expander, resolver);
    if (own->kind != TYPE_FUNCTION)
        return NULL;
    const Type *result = type_core(own->target);
    const Type *function = result->kind == TYPE_POINTER ? type_core(result->target) : NULL;
    if (!function || function->kind != TYPE_FUNCTION || function->incomplete ||
        (function->count == 0 && type_core(function->target)->kind == TYPE_VOID))
        return NULL;
    return (Type *)function;
}

/* Adds what the DIE of a typed symbol says beyond its type. */
static void describe_symbol(Expander *expander, Dwarf_Die *die, Symbol *symbol)
{
    Model *model = expander->interner.model;
    uint32_t align_bytes = die_small_number(die, DW_AT_alignment);
    if (symbol->kind == SYMBOL_OBJECT) {
        symbol->align_bytes = align_bytes > type_align(symbol->type) ? align_bytes : 0;
        return;
    }
    model->shows_conventions = model->shows_conventions || strstr(producer_of(die), "clang");
    if (expander_is_cxx(expander, die))
        describe_method(expander, die, symbol);
    if (symbol->type->count == 0)
        return;
    Dwarf_Die origin = die_origin(die);
    g_autoptr(GString) names = g_string_new("");
    uint32_t count = 0;
    for (Dwarf_Die child = {0};
         count < symbol->type->count && expander_next_child(expander, &origin, &child);)
        if (dwarf_tag(&child) == DW_TAG_formal_parameter && !die_flag(&child, DW_AT_artificial))
            g_string_append_printf(names, "%s%s", count++ ? "," : "",
                                   die_name(&child) ? die_name(&child) : "");
    symbol->parameters =
        names->len >= MAX(count, 1) ? arena_string(model->arena, names->str) : NULL;
}

static void take_type(Expander *expander, const DebugInfo *info, Symbol *symbol, const Match *match,
                      bool with_place)
{
    Dwarf_Die die;
    Dwarf_Die resolver;
    bool described = find_die(expander, info, match->unit, match->die, &die);
    bool resolved = find_die(expander, info, match->resolver_unit, match->resolver, &resolver);
    /* A resolver may bear the name of the function that it resolves. */
    if (described && resolved && die_origin(&die).addr == die_origin(&resolver).addr)
        described = false;
    if (described)
        symbol->type = expand_symbol(expander, &die);
    else if (resolved)
        symbol->type = type_from_resolver(expander, &resolver);
    if (described && !expander->problem)
        describe_symbol(expander, &die, symbol);
    if (described && name_is_mangled(symbol->name))
        symbol->undeclared = symbol_is_hidden(expander, &die);
    if (symbol->type && (with_place || symbol->copy == COPY_LIKELY))
        symbol->place = expander_place(expander, described ? &die : &resolver);
}

static guint hash_storage(const void *export)
{
    return g_int64_hash(&((const Export *)export)->address);
}

static gboolean same_storage(const void *left, const void *right)
{
    const Export *a = left;
    const Export *b = right;
    return a->address == b->address && a->indirect == b->indirect &&
           a->symbol->kind == b->symbol->kind && a->symbol->size_bytes == b->symbol->size_bytes &&
           a->symbol->thread_local == b->symbol->thread_local;
}

/* For aliases of what is known only by its name: assembly, and indirect functions. */
static void share_among_aliases(const GArray *exports)
{
    g_autoptr(GHashTable) typed = g_hash_table_new(hash_storage, same_storage);
    for (guint i = exports->len; i-- > 0;) {
        Export *export = &g_array_index(exports, Export, i);
        if (export->has_address && export->symbol->type)
            g_hash_table_add(typed, export);
    }
    for (guint i = 0; i < exports->len; i++) {
        const Export *export = &g_array_index(exports, Export, i);
        if (!export->has_address || export->symbol->type || has_no_use_for_type(export->symbol))
            continue;
        const Export *target = g_hash_table_lookup(typed, export);
        if (target) {
            export->symbol->type = target->symbol->type;
            export->symbol->owner = target->symbol->owner;
            export->symbol->place = target->symbol->place;
        }
    }
}

static int by_address(const void *left, const void *right)
{
    uint64_t a = (*(const Export *const *)left)->address;
    uint64_t b = (*(const Export *const *)right)->address;
    return (a > b) - (a < b);
}

static guint first_from(const GPtrArray *sorted, uint64_t address)
{
    guint low = 0;
    for (guint high = sorted->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (((const Export *)sorted->pdata[middle])->address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Adds the symbols of the `sorted` exports that lie in the code of a unit or subprogram. */
static void add_covered(Dwarf_Die *die, const GPtrArray *sorted, GPtrArray *covered)
{
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &start, &end)) > 0;)
        for (guint i = first_from(sorted, start); i < sorted->len; i++) {
            const Export *export = sorted->pdata[i];
            /* A linker leaves the code that it discards at address 0. */
            if (export->address >= end || (start == 0 && export->linked))
                break;
            g_ptr_array_add(covered, export->symbol);
        }
}

static void explain_by_unit(Dwarf_Die *unit, const GPtrArray *sorted)
{
    g_autoptr(GPtrArray) covered = g_ptr_array_new();
    Language language = unit_language(unit);
    add_covered(unit, sorted, covered);
    Dwarf_Die child;
    if (language == LANGUAGE_ASSEMBLY)
        for (int status = dwarf_child(unit, &child); status == 0;
             status = dwarf_siblingof(&child, &child))
            add_covered(&child, sorted, covered);
    if (covered->len == 0)
        return;
    const char *gap = language == LANGUAGE_ASSEMBLY ? NULL
                      : language == LANGUAGE_OTHER  ? gap_language
                      : unit_records_types(unit)    ? gap_no_entry
                                                    : gap_no_types;
    EACH (Symbol, symbol, covered) {
        symbol->in_assembly |= language == LANGUAGE_ASSEMBLY;
        if (symbol->type_gap == gap_no_unit || symbol->in_assembly)
            symbol->type_gap = gap;
    }
}

static void explain_gaps(Expander *expander, const DebugInfo *info, const GArray *exports,
                         const Match *matches)
{
    g_autoptr(GPtrArray) undefined = g_ptr_array_new();
    for (guint i = 0; i < exports->len; i++) {
        Export *export = &g_array_index(exports, Export, i);
        Symbol *symbol = export->symbol;
        if (has_no_use_for_type(symbol))
            continue;
        if (!symbol->type)
            symbol->type_gap = export->indirect                ? gap_indirect
                               : symbol->kind == SYMBOL_OBJECT ? gap_object
                                                               : gap_no_unit;
        if (symbol->kind == SYMBOL_FUNCTION && !export->indirect &&
            !match_is_definition(&matches[i]))
            g_ptr_array_add(undefined, export);
    }
    g_ptr_array_sort(undefined, by_address);
    Dwarf_Die unit;
    for (guint i = 0; undefined->len > 0 && i < info->units->len; i++)
        if (find_die(expander, info, i, info->units->pdata[i], &unit))
            explain_by_unit(&unit, undefined);
}

static int by_unit(const void *left, const void *right)
{
    const Match *a = *(const Match *const *)left;
    const Match *b = *(const Match *const *)right;
    return (a->unit > b->unit) - (a->unit < b->unit);
}

void exports_take_types(Expander *expander, const DebugInfo *info, const GArray *exports,
                        const Match *matches, bool with_places)
{
    /* A unit is far quicker to read while the processor still has it in its cache. */
    g_autoptr(GPtrArray) in_order = g_ptr_array_sized_new(exports->len);
    for (guint i = 0; i < exports->len; i++)
        g_ptr_array_add(in_order, (void *)&matches[i]);
    g_ptr_array_sort(in_order, by_unit);
    EACH (const Match, match, in_order) {
        Symbol *symbol = g_array_index(exports, Export, match - matches).symbol;
        if (has_no_use_for_type(symbol))
            continue;
        take_type(expander, info, symbol, match, with_places);
        /* Compilers export the resolver that they write for target_clones, with no debug entry. */
        if (!symbol->type && symbol->kind == SYMBOL_FUNCTION &&
            g_str_has_suffix(symbol->name, ".resolver"))
            symbol->type = expander_resolver_type(expander);
    }
    share_among_aliases(exports);
    explain_gaps(expander, info, exports, matches);
}
