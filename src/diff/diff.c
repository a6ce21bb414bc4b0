#include "diff/diff.h"

#include "base/paths.h"
#include "diff/differ.h"
#include "diff/pads.h"
#include "model/class.h"
#include "model/cxx_names.h"
#include "model/wording.h"

#include <string.h>

enum {
    NAMES_SHOWN = 8
};

static GHashTable *names_of(Arena *arena, const Model *model)
{
    GHashTable *names = arena_table(arena, g_str_hash, g_str_equal);
    EACH (Type, type, model->interface_types)
        g_hash_table_insert(names, (void *)type->reference, type);
    return names;
}

static void reach(GHashTable *seen, GPtrArray *queue, const Type *type)
{
    if (type && g_hash_table_add(seen, (void *)type))
        g_ptr_array_add(queue, (void *)type);
}

/* The types that clients can get at: all that the interface reaches, less the private ones. With
 * `into_payloads` false, a pad's payload does not count as reached through its wrapper. */
static GHashTable *reached_types(Arena *arena, const Model *model, bool into_payloads)
{
    GHashTable *seen = arena_table(arena, NULL, NULL);
    g_autoptr(GHashTable) payloads = g_hash_table_new(NULL, NULL); /* by wrapper, and by itself */
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    EACH (const Pad, pad, model->pads) {
        const Type *payload = pad->payload_type && pad->wrapper_type && pad_hides_payload(pad)
                                  ? type_core(pad->payload_type)
                                  : NULL;
        if (payload && (!into_payloads || payload->hidden)) {
            g_hash_table_insert(payloads, (void *)type_core(pad->wrapper_type), (void *)payload);
            g_hash_table_insert(payloads, (void *)payload, (void *)payload);
        }
    }
    EACH (const Symbol, symbol, model->symbols)
        if (symbol->type && !type_element(symbol->type)->hidden && !symbol->undeclared) {
            reach(seen, queue, symbol->type);
            reach(seen, queue, symbol->owner);
        }
    EACH (const Type, type, model->declared)
        if ((into_payloads || type->kind != TYPE_TYPEDEF) &&
            g_hash_table_lookup(payloads, type) != type)
            reach(seen, queue, type);
    EACH (const Type, type, queue) {
        if (type->kind != TYPE_POINTER || !type_element(type->target)->hidden)
            reach(seen, queue, type->target);
        const Type *payload = g_hash_table_lookup(payloads, type);
        for (uint32_t i = 0; type->members && !class_is_standard(type) && i < type->count; i++)
            if (type_core(type->members[i].type) != payload)
                reach(seen, queue, type->members[i].type);
        Type **link = NULL;
        for (uint32_t i = 0; (link = class_link(type, i)); i++)
            if (*link && !type_element(*link)->hidden)
                reach(seen, queue, *link);
    }
    return seen;
}

static void add_public_enums(Differ *differ, const Model *model)
{
    GHashTable *reached = reached_types(differ->arena, model, true);
    EACH (Type, type, model->interface_types)
        if (type->kind == TYPE_ENUM && g_hash_table_contains(reached, type))
            g_hash_table_add(differ->public_enums, type);
}

static void index_pads(Differ *differ)
{
    GHashTable *used =
        differ->old->pads->len ? reached_types(differ->arena, differ->old, false) : NULL;
    EACH (Pad, pad, differ->old->pads) {
        if (!pad->wrapper_type || !pad_hides_payload(pad))
            continue;
        g_hash_table_insert(differ->pads, (void *)type_core(pad->wrapper_type), pad);
        if (pad->payload_type && !g_hash_table_contains(used, type_core(pad->payload_type)))
            g_hash_table_add(differ->enclosed, (void *)type_core(pad->payload_type));
    }
}

/* A struct may gain or lose its tag, or turn into a union, and keep the name that programs use. */
static const Type *namesake(GHashTable *names, const Type *type)
{
    const Type *found = g_hash_table_lookup(names, type->reference);
    /* Where headers define one name differently, the second is "name#2". */
    for (unsigned count = 1; type->place.file; count++) {
        g_autofree char *variant =
            g_strdup_printf(count > 1 ? "%.*s#%u" : "%.*s", (int)strcspn(type->reference, "#"),
                            type->reference, count);
        const Type *other = g_hash_table_lookup(names, variant);
        if (!other || (found && header_key(found->place.file) == header_key(type->place.file)))
            break;
        found = header_key(other->place.file) == header_key(type->place.file) ? other : found;
    }
    if (!found && type_name(type))
        found = g_hash_table_lookup(names, type_name(type));
    if (!found && type_is_record(type) && type->name) {
        g_autofree char *other =
            g_strconcat(type->kind == TYPE_STRUCT ? "union " : "struct ", type->name, NULL);
        found = g_hash_table_lookup(names, other);
    }
    return found;
}

static bool is_first_definition(const Differ *differ, const Type *new)
{
    if (new->is_private)
        return false;
    const Type *old = namesake(differ->old_names, new);
    return old ? old->incomplete : !g_hash_table_contains(differ->matched, new);
}

static void compare_named(Differ *differ, const Type *old, const Type *new)
{
    const char *name = type_name(old);
    Relation relation = relate_values(differ, old, new, step_to(differ, NULL, name, 0));
    relation.cause = NULL;
    differ_report(differ, relation, (Difference){RULE_TYPE_CHANGED, SUBJECT_TYPE, .subject = name},
                  new->place, type_core(old), type_core(new));
    relate_pointed_to(differ);
}

/* A header that gains a part for C++ is read twice, and both readings stand for the old one. */
static void compare_second_readings(Differ *differ)
{
    EACH (const Type, new, differ->new->declared) {
        const char *mark = strchr(new->reference, '#');
        const Type *old =
            mark && !g_hash_table_contains(differ->old_names, new->reference)
                ? g_hash_table_lookup(differ->old_names,
                                      arena_printf(differ->arena, "%.*s",
                                                   (int)(mark - new->reference), new->reference))
                : NULL;
        if (old && type_name(old) && !old->hidden && type_is_record(new) && !new->is_cxx &&
            !old->is_cxx &&
            (!old->place.file || header_key(old->place.file) == header_key(new->place.file)) &&
            namesake(differ->new_names, old)->is_cxx)
            compare_named(differ, old, new);
    }
}

static void compare_declared(Differ *differ)
{
    EACH (const Type, old, differ->old->declared) {
        const Type *new = namesake(differ->new_names, old);
        if (!new || !type_name(old) || type_element(old)->hidden)
            continue;
        compare_named(differ, old, new);
    }
    compare_second_readings(differ);
    if (!differ->same_evidence || differ->new->evidence != EVIDENCE_HEADERS ||
        differ->old->partial || differ->new->partial)
        return;
    /* A typedef alone is a name, and names do not reach the binary. */
    EACH (const Type, old, differ->old->declared)
        if (type_name(old) && !old->is_private && !namesake(differ->new_names, old) &&
            !g_hash_table_contains(differ->matched, old) &&
            (old->name || old->kind == TYPE_TYPEDEF))
            differ_add(differ, old->place,
                       (Difference){old->kind == TYPE_TYPEDEF && !type_core(old)->alias
                                        ? RULE_RENAMED
                                        : RULE_SOURCE_BREAK,
                                    SUBJECT_TYPE, old->name, .fact = FACT_REMOVED});
    EACH (const Type, new, differ->new->declared)
        if (type_is_tagged_kind(new) && type_name(new) && !new->incomplete &&
            is_first_definition(differ, new))
            differ_add(differ, new->place,
                       (Difference){RULE_ADDED, SUBJECT_TYPE, type_name(new), .fact = FACT_ADDED});
}

static const char *side_name(const Model *model, const char *otherwise)
{
    return model->origin ? path_name(model->origin) : otherwise;
}

static void report_gaps(Differ *differ, bool symbols_only)
{
    const unsigned typed = EVIDENCE_HEADERS | EVIDENCE_DWARF;
    const Model *old = differ->old;
    const Model *new = differ->new;
    const Model *bare = !(old->evidence & typed) ? old : !(new->evidence &typed) ? new : NULL;
    if (bare && !symbols_only) {
        Finding *finding = differ->no_types =
            findings_add(differ->out, RULE_NOT_COMPARED, new, "types", (Place){0},
                         "types and prototypes cannot be compared, as %s has no debug information,",
                         side_name(bare, "one side"));
        if (bare->no_debug_info)
            findings_detail(differ->out, finding, "cause", "%s", bare->no_debug_info);
        findings_detail(
            differ->out, finding, "fix",
            "supply it, or accept a check of names and sizes alone with --symbols-only");
    }
    if ((old->evidence & EVIDENCE_HEADERS) != (new->evidence &EVIDENCE_HEADERS))
        differ->mixed_evidence = findings_add(
            differ->out, RULE_NOT_COMPARED, new, "evidence", (Place){0},
            "one side is headers and the other a binary, so macros, alignments, symbol "
            "versions, unused types and "
            "whatever only one side has cannot be compared");
}

/* A constructor or destructor has several symbols, and one declaration, and a type may have been
 * read in both languages. A client may use any of them. */
static void drop_variants(Differ *differ, guint first)
{
    GPtrArray *items = differ->out->items;
    GHashTable *told = arena_table(differ->arena, g_str_hash, g_str_equal);
    guint kept = first;
    for (guint i = first; i < items->len; i++) {
        const Finding *finding = items->pdata[i];
        const char *symbol = finding->difference ? finding->difference->symbol : NULL;
        bool has_variants = symbol
                                ? name_is_mangled(symbol)
                                : finding->difference && finding->difference->kind == SUBJECT_TYPE;
        if (!has_variants || differ->policy->client_imports ||
            g_hash_table_add(told, (void *)arena_printf(
                                       differ->arena, "%d %s %s", finding->rule,
                                       symbol || !finding->place.file ? "" : finding->place.file,
                                       finding->message)))
            items->pdata[kept++] = items->pdata[i];
    }
    g_ptr_array_set_size(items, (gint)kept);
}

static GPtrArray *distinct_names(Arena *arena, const GPtrArray *symbols)
{
    static GPtrArray none;
    if (!symbols)
        return &none;
    GPtrArray *names = arena_list(arena);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const char, symbol, symbols)
        if (g_hash_table_add(seen, (void *)name_demangled(symbol)))
            g_ptr_array_add(names, (void *)name_demangled(symbol));
    return names;
}

static void conclude(Differ *differ, guint first_finding)
{
    Comparison *comparison = differ->comparison;
    if (comparison_renames_library(comparison))
        differ_add(differ, (Place){0},
                   (Difference){RULE_SONAME_CHANGED, SUBJECT_LIBRARY, differ->new->soname,
                                .fact = FACT_SONAME, .old = value_of_text(differ->old->soname),
                                .new = value_of_text(differ->new->soname)});
    comparison->findings = arena_list(differ->out->arena);
    drop_variants(differ, first_finding);
    for (guint i = first_finding; i < differ->out->items->len; i++) {
        Finding *finding = differ->out->items->pdata[i];
        const GPtrArray *affected =
            distinct_names(differ->arena, g_hash_table_lookup(differ->affected, finding));
        g_autofree char *list = affected->len ? some_names(affected, NAMES_SHOWN) : NULL;
        if (list)
            findings_detail(differ->out, finding, "affects", "%s", list);
        g_ptr_array_add(comparison->findings, finding);
    }
}

void diff_models(Comparison *comparison, const Strings *unread, const GPtrArray *pad_faults,
                 const DiffPolicy *policy, Ledger *ledger, Findings *out)
{
    bool symbols_only = policy->symbols_only;
    const Model *old = comparison->old;
    const Model *new = comparison->new;
    g_autoptr(Arena) arena = arena_new();
    Differ differ = {
        .comparison = comparison,
        .policy = policy,
        .old = old,
        .new = new,
        .out = out,
        .ledger = ledger,
        .arena = arena,
        .same_evidence = (old->evidence & EVIDENCE_HEADERS) == (new->evidence &EVIDENCE_HEADERS),
        .pairs = arena_table(arena, differ_pair_hash, differ_pair_equal),
        .pointed_to = arena_list(arena),
        .kept = arena_table(arena, NULL, NULL),
        .matched = arena_table(arena, NULL, NULL),
        .affected = arena_table(arena, NULL, NULL),
        .enums = arena_table(arena, NULL, NULL),
        .old_names = names_of(arena, old),
        .new_names = names_of(arena, new),
        .pads = arena_table(arena, NULL, NULL),
        .enclosed = arena_table(arena, NULL, NULL),
        .public_enums = arena_table(arena, NULL, NULL),
        .causes = arena_table(arena, NULL, NULL),
        .vtable_causes = arena_table(arena, NULL, NULL),
    };
    differ.both_detailed = differ.same_evidence && !old->of_format_1 && !new->of_format_1;
    if (old->of_format_1 || new->of_format_1)
        strings_add_once(
            ledger->limits,
            "a baseline of format 1: inline code, addresses and parameter names not compared");
    guint first_finding = out->items->len;
    const unsigned typed = EVIDENCE_HEADERS | EVIDENCE_DWARF;
    bool with_types = !symbols_only && (old->evidence & typed) && (new->evidence &typed);
    if (with_types) {
        index_pads(&differ);
        diff_pads(old, new, unread, differ.causes, out);
    }
    if (!symbols_only)
        adopt_pad_faults(old, new, pad_faults, differ.causes, out);
    report_gaps(&differ, symbols_only);
    compare_symbols(&differ, with_types);
    relate_pointed_to(&differ);
    if (with_types) {
        compare_declared(&differ);
        add_public_enums(&differ, old);
        add_public_enums(&differ, new);
        compare_constants(&differ);
        compare_definitions(&differ);
    }
    compare_internal_symbols(&differ, with_types);
    conclude(&differ, first_finding);
}
