/* Compares where two records put their members, and their sizes and alignments. */
#include "diff/record_conventions.h"
#include "diff/records.h"
#include "model/layout.h"

#include <string.h>

/* A second name for the bytes of a kept member makes nothing move or grow. */
static bool is_alias(const Records *records, const Member *new)
{
    for (guint i = 0; i < records->new_members->len; i++) {
        const Member *other = &g_array_index(records->new_members, Member, i);
        if (other->offset_bits == new->offset_bits &&
            member_size_bits(other) >= member_size_bits(new) &&
            g_hash_table_contains(records->taken, other))
            return true;
    }
    return false;
}

const Member *first_added(const Records *records)
{
    EACH (const Member, new, records->fresh)
        if (!g_hash_table_contains(records->taken, new) && !is_alias(records, new) &&
            (new->role == MEMBER_DATA || member_size_bits(new) > 0))
            return new;
    return NULL;
}

/* The name of a base or of the vtable pointer stands in brackets. */
static const char *name_in_words(const Records *records, const Member *member)
{
    return member->role == MEMBER_DATA
               ? member->name
               : arena_printf(records->differ->arena, "%.*s", (int)strlen(member->name) - 2,
                              member->name + 1);
}

void compare_offsets(Records *records, const Member *added)
{
    for (guint i = 0; i < records->old_members->len; i++) {
        const Member *old = &g_array_index(records->old_members, Member, i);
        const Member *new = g_hash_table_lookup(records->new_by_name, old->name);
        if (!new || new->offset_bits == old->offset_bits || records_reserve(records, old) ||
            old->unplaced || new->unplaced ||
            (member_is_base(old) && member_size_bits(old) + member_size_bits(new) == 0 &&
             !old->type->incomplete))
            continue;
        bool inserted = added && added->offset_bits < new->offset_bits;
        unsigned unit = old->bitfield_width || new->bitfield_width ? 1 : 8;
        Difference change = member_change(
            member_is_base(old) ? RULE_BASE_CHANGED : RULE_MEMBER_MOVED, old,
            unit == 1 ? FACT_OFFSET_BITS : FACT_OFFSET_BYTES,
            value_of_count(old->offset_bits / unit), value_of_count(new->offset_bits / unit));
        change.new_member = inserted ? name_in_words(records, added) : NULL;
        records_report(records, inserted ? added : new, change);
        records->shifted = true;
    }
}

/* Whether the member is an alternative of an anonymous union at the record's end. */
static bool ends_in_union(const Type *record, const Member *member)
{
    const Member *last = record->count ? &record->members[record->count - 1] : NULL;
    return last && record->kind == TYPE_STRUCT && !last->name &&
           type_core(last->type)->kind == TYPE_UNION && member->offset_bits == last->offset_bits;
}

/* The first of the members that follow all the old ones, where nothing else makes it larger. */
static const Member *first_appended(const Records *records)
{
    uint64_t end_bits = 0;
    for (guint i = 0; i < records->old_members->len; i++) {
        const Member *old = &g_array_index(records->old_members, Member, i);
        if (type_plain(old->type)->incomplete)
            return NULL;
        end_bits = MAX(end_bits, old->offset_bits +
                                     (records_reserve(records, old) ? 0 : member_size_bits(old)));
    }
    EACH (const Member, new, records->fresh)
        if (!records->broken && !records->inherited && !records->pad && new->role == MEMBER_DATA &&
            (new->offset_bits >= end_bits || ends_in_union(records->new, new)) &&
            new->offset_bits + member_size_bits(new) > records->old->size_bytes * 8)
            return new;
    return NULL;
}

void compare_size(Records *records, const Member *added)
{
    const Type *old = records->old;
    const Type *new = records->new;
    bool grew = new->size_bytes > old->size_bytes;
    const Member *appended = grew ? first_appended(records) : NULL;
    RuleId growth =
        appended ? rule_for_growth(records->differ, records->name, old) : RULE_TYPE_SIZE;
    if (growth != RULE_TYPE_SIZE) {
        records->extended = true;
        g_hash_table_add(records->taken, (void *)appended);
        report_added(records, growth, appended);
    } else if (old->size_bytes != new->size_bytes &&
               !(grew && g_hash_table_contains(records->differ->enclosed, old))) {
        Difference change =
            member_change(RULE_TYPE_SIZE, NULL, FACT_SIZE_BYTES, value_of_count(old->size_bytes),
                          value_of_count(new->size_bytes));
        change.new_member = added && !records->broken ? name_in_words(records, added) : NULL;
        records_report(records, added, change);
    }
}

void compare_alignment(Records *records, const Member *added)
{
    Differ *differ = records->differ;
    const Type *old = records->old;
    const Type *new = records->new;
    /* A new member may bring the alignment that any allocation has. */
    if ((records->extended && type_align(new) >= type_align(old) && type_align(new) <= 8) ||
        records->inherits_alignment || g_hash_table_contains(differ->enclosed, old) ||
        ((records->broken || records->inherited) &&
         !layout_aligns_surely_differ(differ->new, old, new)))
        return;
    if (differ_align_changed(differ, records->name, old, new))
        records_report(records, added,
                       member_change(RULE_TYPE_ALIGNMENT, NULL, FACT_ALIGN_BYTES,
                                     value_of_count(type_align(old)),
                                     value_of_count(type_align(new))));
}
