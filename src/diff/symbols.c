/* Compares the exported or declared functions and objects. */
#include "diff/differ.h"

#include "diff/successors.h"
#include "model/cxx_names.h"

#include <string.h>

/* By convention such a version is for the project's own libraries, which are upgraded together. */
static bool is_internal_version(const Differ *differ, const char *version)
{
    return version && (name_hints_at(version, HINT_INTERNAL_VERSION) ||
                       differ_is_told(differ, CONVENTION_INTERNAL_SYMBOLS, version, NULL));
}

static bool is_internal(const Differ *differ, const Symbol *symbol)
{
    GHashTable *imports = differ->policy->client_imports;
    if (imports && g_hash_table_contains(imports, g_intern_string(symbol->name)))
        return false;
    return symbol->undeclared || is_internal_version(differ, symbol->version) ||
           (differ->policy->conventions->patterns[CONVENTION_INTERNAL_SYMBOLS] &&
            (differ_is_told(differ, CONVENTION_INTERNAL_SYMBOLS, symbol->name, NULL) ||
             differ_is_told(differ, CONVENTION_INTERNAL_SYMBOLS, name_demangled(symbol->name),
                            NULL)));
}

static bool has_exports(const Model *model)
{
    return model->evidence & EVIDENCE_SYMBOLS;
}

static Entry *enter(Differ *differ, const Symbol *symbol)
{
    g_autofree char *label = g_strjoin("@", symbol->name, symbol->version, NULL);
    return ledger_enter(differ->ledger, ENTRY_EXPORT, label, differ->new);
}

static Difference about(RuleId rule, const Symbol *symbol, Fact fact)
{
    return (Difference){rule, symbol->kind == SYMBOL_FUNCTION ? SUBJECT_FUNCTION : SUBJECT_OBJECT,
                        symbol->name, .fact = fact};
}

static void add_object_change(Differ *differ, const Symbol *symbol, Fact fact, FactValue old,
                              FactValue new)
{
    Difference change = about(RULE_OBJECT_CHANGED, symbol, fact);
    change.old = old;
    change.new = new;
    differ_add(differ, symbol->place, change);
}

/* Whether the object holds as many elements as before, so that their size explains its own. */
static bool keeps_its_elements(const Symbol *old, const Symbol *new)
{
    uint64_t before = type_size(type_element(old->type));
    uint64_t after = type_size(type_element(new->type));
    return before > 0 && after > 0 && old->size_bytes / before == new->size_bytes / after &&
           old->size_bytes % before == new->size_bytes % after;
}

/* Returns the relation less what the storage has already said. */
static Relation compare_storage(Differ *differ, const Symbol *old, const Symbol *new,
                                Relation relation)
{
    if (old->size_bytes && new->size_bytes && old->size_bytes != new->size_bytes &&
        !(old->owner && new->owner &&classes_explain_size(old->name, type_core(old->owner->target),
                                                          type_core(new->owner->target))) &&
        !(relation.cause && keeps_its_elements(old, new))) {
        add_object_change(differ, new, FACT_SIZE_BYTES, value_of_count(old->size_bytes),
                          value_of_count(new->size_bytes));
        relation = relation_without(relation_without(relation, HOW_SIZE), HOW_LENGTH);
    }
    if (old->thread_local != new->thread_local)
        add_object_change(differ, new, FACT_THREAD_LOCAL, value_of_bool(old->thread_local),
                          value_of_bool(new->thread_local));
    if (!old->binds_locally && new->binds_locally &&
        differ->both_detailed &&name_artifact(old->name) == ARTIFACT_NONE)
        differ_add(
            differ, new->place,
            about(old->read_only ? RULE_MEANING_CHANGED : RULE_OBJECT_CHANGED, new, FACT_BINDING));
    uint32_t align_bytes =
        new->align_bytes || !new->type ? new->align_bytes : type_align(new->type);
    if (old->align_bytes > align_bytes && new->type && differ->both_detailed) {
        Difference change = about(RULE_OBJECT_ALIGNMENT, new, FACT_ALIGN_BYTES);
        change.old = value_of_count(old->align_bytes);
        change.new = value_of_count(align_bytes);
        differ_add(differ, new->place, change);
    }
    /* Optimisation alone moves a constant between sections, so its type has the last word. */
    if (!old->read_only && new->read_only && name_artifact(old->name) == ARTIFACT_NONE &&
        !(old->type && type_is_const(old->type)) && differ->same_evidence) {
        add_object_change(differ, new, FACT_READ_ONLY, value_of_bool(false), value_of_bool(true));
        relation = relation_without(relation, HOW_QUALIFIERS);
    }
    return relation;
}

static FactValue kind_of(const Symbol *symbol)
{
    return value_of_text(symbol->kind == SYMBOL_FUNCTION ? "function" : "object");
}

static bool has_prototype(const Symbol *symbol)
{
    return type_core(symbol->type)->kind == TYPE_FUNCTION;
}

static void compare_marks(Differ *differ, const Symbol *old, const Symbol *new)
{
    if (old->mark != MARK_EXPORTED || new->mark == MARK_EXPORTED || has_exports(differ->new) ||
        differ->new->of_format_1)
        return;
    /* Where no declaration has the attribute, the library may have given up hiding symbols. */
    bool others = false;
    EACH (const Symbol, other, differ->new->symbols)
        others |= other->mark == MARK_EXPORTED;
    /* A DLL in which anything is marked exports nothing else. */
    bool is_dll = differ->new->abi->system == SYSTEM_WINDOWS;
    bool is_hidden = new->mark == MARK_MISSING || (others && is_dll);
    if (is_hidden || others || is_dll)
        differ_add(
            differ, new->place,
            about(is_hidden ? RULE_SYMBOL_REMOVED : RULE_EXPORT_UNMARKED, old, FACT_EXPORT_MARK));
}

static Relation relate_attributes(Differ *differ, const Symbol *old, const Symbol *new)
{
    if (new->not_null & ~old->not_null)
        return differ_judge(differ, LEVEL_REINTERPRETED, HOW_NULL_REFUSED);
    return old->promises & ~new->promises
               ? differ_judge(differ, LEVEL_REINTERPRETED, HOW_PROMISE_LOST)
               : (Relation){0};
}

/* A member function's object is a hidden first parameter, of which its name says nothing. */
static void compare_owners(Differ *differ, const Symbol *old, const Symbol *new, const Step *step)
{
    if (old->owner && new->owner) {
        relate_values(differ, old->owner, new->owner, step);
    } else if ((old->owner || new->owner) && old->type && new->type) {
        Difference change = about(RULE_FUNCTION_CHANGED, old, FACT_STATIC);
        change.old = value_of_bool(!old->owner);
        change.new = value_of_bool(!new->owner);
        differ_add(differ, new->place, change);
    }
}

static void compare_pair(Differ *differ, const Symbol *old, const Symbol *new, bool with_types)
{
    if (old->kind != new->kind) {
        add_object_change(differ, new, FACT_KIND, kind_of(old), kind_of(new));
        return;
    }
    bool typed = with_types && old->type && new->type;
    differ->comparison->untyped_symbols +=
        !typed && old->copy != COPY_SURE && name_artifact(old->name) == ARTIFACT_NONE;
    const Step *step = with_types ? step_to(differ, NULL, old->name, 0) : NULL;
    if (with_types)
        compare_owners(differ, old, new, step);
    Relation relation = {0};
    compare_marks(differ, old, new);
    if (old->kind == SYMBOL_FUNCTION) {
        if (typed && has_prototype(old) && has_prototype(new))
            relation = relation_join(
                relate_functions(differ, type_core(old->type), type_core(new->type), false, step),
                relate_parameter_names(differ, type_core(old->type), type_core(new->type),
                                       old->parameters, new->parameters));
        if (typed && differ->both_detailed &&
            (differ->old->evidence & differ->new->evidence &EVIDENCE_HEADERS))
            relation = relation_join(relation, relate_attributes(differ, old, new));
    } else {
        /* Of an object whose type they cannot see, programs know only the size. */
        const Type *element = typed ? type_element(old->type) : NULL;
        if (typed && !element->hidden)
            relation = relate_values(differ, old->type, new->type, step);
        else if (typed)
            relation.cause = g_hash_table_lookup(differ->causes, element);
        relation = compare_storage(differ, old, new, relation);
    }
    RuleId rule = old->kind == SYMBOL_FUNCTION ? RULE_FUNCTION_CHANGED : RULE_OBJECT_CHANGED;
    differ_report(differ, relation, about(rule, old, FACT_TYPE), new->place, old->type, new->type);
}

static void judge_side(Entry *entry, const Symbol *symbol)
{
    entry_judge_export(entry, symbol);
    if (symbol->kind == SYMBOL_FUNCTION && symbol->type && !has_prototype(symbol))
        entry_refuse(entry, "no prototype is recorded", NULL);
}

static void enter_pair(Differ *differ, const Symbol *old, const Symbol *new, bool with_types)
{
    if (!has_exports(differ->old) && !has_exports(differ->new))
        return;
    Entry *entry = enter(differ, old);
    if (differ->no_types) {
        ledger_blame(differ->ledger, entry, differ->no_types);
    } else if (!with_types || old->kind != new->kind) {
        entry_check(entry);
    } else {
        judge_side(entry, old);
        judge_side(entry, new);
    }
}

static void report_removed(Differ *differ, const Symbol *old)
{
    GHashTable *imports = differ->policy->client_imports;
    Copy copy = imports && g_hash_table_contains(imports, g_intern_string(old->name)) ? COPY_NONE
                                                                                      : old->copy;
    if (copy == COPY_SURE ||
        (copy == COPY_NONE && name_is_mangled(old->name) && report_successor(differ, old)))
        return;
    Difference change =
        about(copy == COPY_LIKELY ? RULE_INSTANCE_REMOVED : RULE_SYMBOL_REMOVED, old, FACT_REMOVED);
    change.version = old->version;
    differ_add(differ, old->place, change);
}

/* Of an interface that only programs implement, gcc describes just the functions that it emits. */
static void report_virtual_of_undescribed(Differ *differ, const Symbol *new)
{
    const Type *class = type_core(new->owner->target);
    const Type *old =
        class->reference ? g_hash_table_lookup(differ->old_names, class->reference) : NULL;
    if (!old || !old->incomplete || !new->type_gap ||
        *cxx_name(differ->arena, new->name).own == '~')
        return;
    CxxName name = cxx_name(differ->arena, new->name);
    Finding *finding =
        differ_add(differ, new->place,
                   (Difference){RULE_VTABLE_CHANGED, SUBJECT_TYPE, class->name,
                                arena_printf(differ->arena, "%s%s", name.own, name.parameters),
                                .fact = FACT_SLOT_ADDED});
    findings_detail(
        differ->out, finding, "evidence",
        "the old library has no trace of it, but only declares the class; the headers settle this");
}

static void report_new(Differ *differ, const Symbol *new)
{
    if (new->is_virtual &&new->owner &&new->copy == COPY_SURE &&
        differ->old->evidence &EVIDENCE_DWARF)
        report_virtual_of_undescribed(differ, new);
    Difference change = about(RULE_ADDED, new, FACT_ADDED);
    change.version = new->version;
    if (new->copy == COPY_NONE)
        differ_add(differ, new->place, change);
    if (new->copy == COPY_NONE && differ->policy->holds_versions &&new->version &&strings_have(
                                      differ->old->versions, new->version)) {
        change.rule = RULE_VERSION_EXTENDED;
        change.fact = FACT_OLD_VERSION;
        differ_add(differ, new->place, change);
    }
}

/* A symbol that only `side` has. */
static void compare_single(Differ *differ, const Model *side, const Symbol *symbol)
{
    bool removed = side == differ->old;
    const Model *other = removed ? differ->new : differ->old;
    bool private = is_internal(differ, symbol);
    /* A header may declare what its library does not export, and the reverse; and the symbol may be
     * in what did not parse. */
    bool known = has_exports(side) == has_exports(other) && !other->partial;
    if (known && removed)
        report_removed(differ, symbol);
    else if (known && !private)
        report_new(differ, symbol);
    if (!has_exports(side))
        return;
    Entry *entry = enter(differ, symbol);
    if (symbol->copy == COPY_SURE) {
        entry_judge_export(entry, symbol);
    } else if (private) {
        entry_skip(entry, "it is internal to the project");
    } else if (known) {
        entry_check(entry);
    } else if (differ->mixed_evidence) {
        ledger_blame(differ->ledger, entry, differ->mixed_evidence);
    } else {
        entry_refuse(entry, "the other side was not read whole", NULL);
        entry->is_echo = true;
    }
}

static GHashTable *removed_versions(Differ *differ, bool internal)
{
    GHashTable *removed = arena_table(differ->arena, g_str_hash, g_str_equal);
    EACH (char, version, differ->old->versions)
        if (has_exports(differ->new) && is_internal_version(differ, version) == internal &&
            !strings_have(differ->new->versions, version))
            g_hash_table_insert(removed, version,
                                differ_add(differ, (Place){0},
                                           (Difference){RULE_VERSION_REMOVED, SUBJECT_VERSION,
                                                        version, .fact = FACT_REMOVED}));
    return removed;
}

/* What glibc's check_match binds the old symbol to, among the new ones of its name from `first` on.
 * A reference with a version takes that version, or a definition with none. One without takes the
 * library's first version, or else the default, and never a later hidden one. */
static const Symbol *successor(const Differ *differ, const Symbol *old, guint first,
                               bool any_version)
{
    const GPtrArray *symbols = differ->new->symbols;
    const Symbol *current = NULL;
    for (guint i = first;
         i < symbols->len && strcmp(((const Symbol *)symbols->pdata[i])->name, old->name) == 0;
         i++) {
        const Symbol *new = symbols->pdata[i];
        /* Format 1 does not say which version is the first. */
        bool is_first = new->first_version || (differ->new->of_format_1 &&new->superseded);
        if (g_strcmp0(old->version, new->version) == 0 ||
            (!old->version && is_first && has_exports(differ->old)))
            return new;
        if (!new->superseded ? any_version || !old->version || !new->version
                             : any_version && old->version && !current)
            current = new;
    }
    return current;
}

/* Compares either the internal symbols or the others. */
static void compare_some(Differ *differ, bool with_types, bool internal)
{
    const GPtrArray *news = differ->new->symbols;
    bool same_kind = has_exports(differ->old) == has_exports(differ->new);
    GHashTable *versions = removed_versions(differ, internal);
    guint first = 0;
    EACH (const Symbol, old, differ->old->symbols) {
        while (first < news->len &&
               strcmp(((const Symbol *)news->pdata[first])->name, old->name) < 0)
            first++;
        if (is_internal(differ, old) != internal)
            continue;
        Finding *version = old->version ? g_hash_table_lookup(versions, old->version) : NULL;
        const Symbol *new = old->superseded && !same_kind
                                ? NULL
                                : successor(differ, old, first, !same_kind || version);
        if (!new) {
            compare_single(differ, differ->old, old);
            continue;
        }
        g_hash_table_add(differ->kept, (void *)new);
        if (version)
            differ_affects(differ, version, old->name);
        if (internal && old->copy == COPY_SURE) {
            entry_judge_export(enter(differ, old), old);
            continue;
        }
        if (internal && has_exports(differ->old))
            entry_skip(enter(differ, old), "it is internal to the project");
        else
            enter_pair(differ, old, new, with_types);
        compare_pair(differ, old, new, with_types);
    }
}

void compare_symbols(Differ *differ, bool with_types)
{
    compare_some(differ, with_types, false);
}

void compare_internal_symbols(Differ *differ, bool with_types)
{
    guint first = differ->out->items->len;
    Ledger *ledger = differ->ledger;
    compare_some(differ, with_types, true);
    /* A type that cannot be compared keeps no run from passing if only these reach it. */
    g_autoptr(Ledger) unused = ledger_new();
    differ->ledger = unused;
    relate_pointed_to(differ);
    differ->ledger = ledger;
    for (guint i = differ->out->items->len; i-- > first;) {
        Finding *finding = differ->out->items->pdata[i];
        if (finding->change_class != CLASS_BREAK) {
            g_ptr_array_remove_index(differ->out->items, i);
            continue;
        }
        finding_reclassify(finding, RULE_INTERNAL_SYMBOL);
    }
    EACH (const Symbol, new, differ->new->symbols)
        if (!g_hash_table_contains(differ->kept, new))
            compare_single(differ, differ->new, new);
}
