/* Compares the bases of two classes, and the room that they leave to derived ones. */
#include "diff/records.h"
#include "model/class.h"

static FactValue type_of(const Records *records, const Member *base)
{
    return value_of_type(records->differ->arena, base->type);
}

static bool is_empty(const Member *base)
{
    return base->role == MEMBER_BASE && !base->type->incomplete && member_size_bits(base) == 0;
}

static bool is_dynamic(const Type *record)
{
    return record->count > 0 && record->class_ &&
           (record->class_->primary || record->members[0].role == MEMBER_VTABLE_POINTER);
}

/* A class may be put between a base and the classes that derive from it. */
static bool compare_indirect(Records *records, const Member *old)
{
    Member found;
    Member unused;
    bool is_virtual = false;
    if (!class_find_base(records->new, type_name(old->type), &found, &is_virtual) ||
        is_virtual != member_is_virtual_base(old) ||
        (found.offset_bits != old->offset_bits && !is_empty(old) && !is_virtual))
        return false;
    EACH (const Member, new, records->fresh)
        if (member_is_base(new) &&
            class_find_base(new->type, type_name(old->type), &unused, &is_virtual))
            g_hash_table_add(records->taken, (void *)new);
    compare_member_types(records, old, &found);
    records_report(records, NULL,
                   member_change(RULE_COMPATIBLE_CHANGE, old, FACT_INDIRECT_BASE,
                                 type_of(records, old), (FactValue){0}));
    return true;
}

/* The old base's class is gone, and a new one has its place. */
static bool compare_renamed(Records *records, const Member *old)
{
    if (is_empty(old) || g_hash_table_contains(records->differ->new_names, old->type->reference))
        return false;
    EACH (const Member, new, records->fresh)
        if (new->role == old->role &&new->offset_bits == old->offset_bits && !is_empty(new) &&
            g_hash_table_add(records->taken, (void *)new)) {
            compare_member_types(records, old, new);
            return true;
        }
    return false;
}

void compare_base(Records *records, const Member *old, const Member *new)
{
    if (new)
        g_hash_table_add(records->taken, (void *)new);
    if (new &&member_is_base(old))
        compare_member_types(records, old, new);
    else if (old->role != MEMBER_INDIRECT_BASE && member_is_base(old) &&
             !compare_indirect(records, old) && !compare_renamed(records, old))
        records_report(records, NULL,
                       member_change(is_empty(old) ? RULE_SOURCE_BREAK : RULE_BASE_CHANGED, old,
                                     FACT_REMOVED, type_of(records, old), (FactValue){0}));
}

void report_added_base(Records *records, const Member *new)
{
    Member found;
    bool is_virtual = false;
    if (new->role == MEMBER_INDIRECT_BASE || records->differ->old->of_format_1 ||
        (member_is_base(new)
             ? class_find_base(records->old, type_name(new->type), &found, &is_virtual) &&
                   is_virtual == member_is_virtual_base(new)
             : is_dynamic(records->old)))
        return;
    /* A base that takes the vtable pointer over may leave every slot and member in place. */
    bool takes_over = new->role == MEMBER_BASE &&new->offset_bits == 0 &&
                      is_dynamic(records->old) && !records->broken;
    RuleId rule = !member_is_base(new)          ? RULE_VTABLE_CHANGED
                  : is_empty(new) || takes_over ? RULE_ADDED
                                                : RULE_BASE_CHANGED;
    report_added(records, rule, new);
}

static bool is_whole(const Type *record)
{
    for (uint32_t i = 0; i < record->count; i++)
        if (type_unknown(record->members[i].type))
            return false;
    return record->class_ != NULL;
}

void compare_tail_padding(Records *records)
{
    const Class *old = records->old->class_;
    const Class *new = records->new->class_;
    if (!is_whole(records->old) || !is_whole(records->new) || records->broken ||
        records->inherited || records->extended || records->old->kind == TYPE_UNION ||
        old->is_final || old->is_closed || new->as_base.bytes <= old->as_base.bytes ||
        records->old->size_bytes != records->new->size_bytes)
        return;
    records_report(records, NULL,
                   member_change(RULE_TAIL_PADDING_USED, NULL, FACT_BASE_BYTES,
                                 value_of_count(old->as_base.bytes),
                                 value_of_count(new->as_base.bytes)));
}
