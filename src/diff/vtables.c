/* Compares the virtual functions of two classes. */
#include "diff/differ.h"
#include "model/class.h"
#include "model/cxx_names.h"

#include <string.h>

typedef struct {
    Differ *differ;
    const char *name;
    const Type *old, *new;
    const Class *before, *after;
    const Step *step;
    Finding *inherited; /* a break in the primary base's vtable */
    Finding *broken;
    GHashTable *taken; /* new functions that stand for an old one */
} Vtables;

static uint32_t inherited_slots(const Class *class)
{
    return !class->primary          ? 0
           : class->primary->class_ ? class->primary->class_->slot_count
                                    : SLOT_UNKNOWN;
}

static FactValue slot_value(const Virtual *function)
{
    return function->slot == SLOT_UNKNOWN ? (FactValue){0} : value_of_count(function->slot);
}

static void keep(Vtables *vtables, Finding *finding)
{
    if (!finding || finding->change_class != CLASS_BREAK)
        return;
    differ_add_path(vtables->differ, finding, vtables->step);
    vtables->broken = vtables->broken ? vtables->broken : finding;
}

static Finding *report(Vtables *vtables, Difference change)
{
    change.kind = SUBJECT_TYPE;
    change.subject = vtables->name;
    Finding *finding = differ_add(vtables->differ, vtables->new->place, change);
    keep(vtables, finding);
    return finding;
}

static bool is_fresh(const Vtables *vtables, const Virtual *new)
{
    return !class_find_virtual(vtables->old, new->name) &&
           !g_hash_table_contains(vtables->taken, new);
}

/* The last new function at or before the slot. */
static const Virtual *fresh_up_to(const Vtables *vtables, uint32_t slot)
{
    const Virtual *found = NULL;
    for (const Virtual *new = vtables->after->virtuals;
         new < vtables->after->virtuals + vtables->after->virtual_count; new ++)
        if (new->slot <= slot && slot != SLOT_UNKNOWN &&is_fresh(vtables, new))
            found = new;
    return found;
}

static void compare_types(Vtables *vtables, const Virtual *old, const Virtual *new)
{
    Differ *differ = vtables->differ;
    if (!old->type || !new->type || old->type->kind != TYPE_FUNCTION ||
        new->type->kind != TYPE_FUNCTION)
        return;
    Relation relation = relate_functions(differ, old->type, new->type, true,
                                         step_to(differ, vtables->step, old->name, 0));
    Finding *broken = differ_report(
        differ, relation,
        (Difference){RULE_FUNCTION_CHANGED, SUBJECT_TYPE, vtables->name, .member = old->name},
        vtables->new->place, old->type, new->type);
    if (broken)
        differ_add_path(differ, broken, vtables->step);
}

/* A slot that keeps its place under another name is called as before. */
static void compare_lost(Vtables *vtables, const Virtual *old)
{
    const Virtual *new = fresh_up_to(vtables, old->slot);
    if (!new || new->slot != old->slot || !old->type || !new->type) {
        report(vtables, (Difference){RULE_VTABLE_CHANGED, .member = old->name,
                                     .fact = FACT_SLOT_REMOVED, .old = slot_value(old)});
        return;
    }
    g_hash_table_add(vtables->taken, (void *)new);
    g_autofree char *own = g_strndup(old->name, strcspn(old->name, "("));
    bool is_reserved = name_hints_at(own, HINT_RESERVED) ||
                       differ_is_told(vtables->differ, CONVENTION_RESERVED, vtables->name, own);
    if (!is_reserved)
        compare_types(vtables, old, new);
    report(vtables,
           (Difference){is_reserved ? RULE_RESERVED_USED : RULE_MEANING_CHANGED,
                        .member = old->name, .fact = FACT_NAME, .old = value_of_text(old->name),
                        .new = value_of_text(new->name), .reserved = is_reserved ? own : NULL});
}

/* Programs derive from an abstract class, and then have a vtable of their own. */
static bool programs_construct(const Class *class)
{
    for (uint32_t i = 0; i < class->virtual_count; i++)
        if (class->virtuals[i].is_pure)
            return false;
    return !class->is_closed;
}

static void compare_function(Vtables *vtables, const Virtual *old)
{
    const Virtual *new = class_find_virtual(vtables->new, old->name);
    bool overrides = class_find_virtual(vtables->before->primary, old->name) != NULL;
    /* Where a base is only declared, it may have the function; the vtable's size then tells. */
    bool may_override = inherited_slots(vtables->before) == SLOT_UNKNOWN;
    if (!new) {
        if (!(overrides && vtables->inherited) && !may_override)
            compare_lost(vtables, old);
        return;
    }
    if (!overrides || old->slot >= inherited_slots(vtables->before))
        compare_types(vtables, old, new);
    if (new->is_pure && !old->is_pure && vtables->differ->same_evidence)
        report(vtables, (Difference){programs_construct(vtables->before) ? RULE_VTABLE_CHANGED
                                                                         : RULE_SOURCE_BREAK,
                                     .member = old->name, .fact = FACT_PURE});
    if (old->slot == new->slot || old->slot == SLOT_UNKNOWN || new->slot == SLOT_UNKNOWN)
        return;
    if (vtables->inherited && (overrides || new->slot - inherited_slots(vtables->after) ==
                                                old->slot - inherited_slots(vtables->before)))
        return;
    const Virtual *cause = new->slot > old->slot ? fresh_up_to(vtables, new->slot) : NULL;
    report(vtables, (Difference){RULE_VTABLE_CHANGED, .member = old->name, .fact = FACT_SLOT,
                                 .old = slot_value(old), .new = slot_value(new),
                                 .new_member = cause ? cause->name : NULL});
}

static bool library_constructs(const Differ *differ, const Type *class)
{
    g_autoptr(Arena) scratch = arena_new();
    const char *own = class->name ? name_unscoped(name_of_template(scratch, class->name)) : "";
    EACH (const Symbol, symbol, differ->old->symbols)
        if (symbol->owner && symbol->kind == SYMBOL_FUNCTION && symbol->copy == COPY_NONE &&
            type_core(symbol->owner->target) == class &&
            strcmp(cxx_name(scratch, symbol->name).own, own) == 0)
            return true;
    return false;
}

/* A program that runs an inline constructor holds the vtable at its old size, by a copy relocation
 * or as its own weak definition. Even a final class has one, unless the library's is the only
 * constructor that programs use. */
static RuleId rule_for_slot(const Vtables *vtables)
{
    if (vtables->broken || vtables->before->is_closed)
        return RULE_ADDED;
    return vtables->before->is_final && library_constructs(vtables->differ, vtables->old)
               ? RULE_MEANING_CHANGED
               : RULE_VTABLE_CHANGED;
}

static void report_slot(Vtables *vtables, const Virtual *new)
{
    RuleId rule = rule_for_slot(vtables);
    Finding *finding =
        report(vtables, (Difference){rule, .member = new->name, .fact = FACT_SLOT_ADDED,
                                     .new = slot_value(new)});
    if (rule != RULE_ADDED && vtables->before->is_final)
        findings_detail(vtables->differ->out, finding, "cause",
                        "the class is final, but a program that copies it or uses another inline "
                        "constructor holds its vtable at the old size");
}

static void compare_added(Vtables *vtables)
{
    const Class *after = vtables->after;
    for (const Type *at = vtables->new; at && at->class_;
         at = vtables->inherited ? NULL : at->class_->primary)
        for (const Virtual *new = at->class_->virtuals;
             new < at->class_->virtuals + at->class_->virtual_count; new ++) {
            bool is_told = at != vtables->new && vtables->before->is_closed;
            if (!is_fresh(vtables, new) || is_told || new->slot < inherited_slots(at->class_) ||
                (at != vtables->new && after->slot_count <= vtables->before->slot_count))
                continue;
            report_slot(vtables, new);
        }
}

Finding *compare_vtables(Differ *differ, const char *name, const Type *old, const Type *new,
                         const Step *step)
{
    static const Class plain;
    const Class *before = old->class_ ? old->class_ : &plain;
    const Class *after = new->class_ ? new->class_ : &plain;
    if (before->slot_count + after->slot_count == 0 || differ->old->of_format_1 ||
        differ->new->of_format_1)
        return NULL;
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    Vtables vtables = {
        differ, name,  old,  new,
        before, after, step, g_hash_table_lookup(differ->vtable_causes, before->primary),
        NULL,   taken};
    if (vtables.inherited)
        differ_affects(differ, vtables.inherited, name);
    for (uint32_t i = 0; i < before->virtual_count; i++)
        compare_function(&vtables, &before->virtuals[i]);
    if (before->slot_count != SLOT_UNKNOWN && after->slot_count != SLOT_UNKNOWN)
        compare_added(&vtables);
    g_hash_table_insert(differ->vtable_causes, (void *)old,
                        vtables.broken ? vtables.broken : vtables.inherited);
    return vtables.broken;
}

bool classes_explain_size(const char *symbol, const Type *old, const Type *new)
{
    Artifact artifact = name_artifact(symbol);
    if (!old || !new || !old->class_ || !new->class_ ||
        (artifact != ARTIFACT_VTABLE && artifact != ARTIFACT_OF_CLASS))
        return false;
    return artifact == ARTIFACT_OF_CLASS ||
           (class_all_slots(old) != class_all_slots(new) &&
            MAX(class_all_slots(old), class_all_slots(new)) != SLOT_UNKNOWN);
}
