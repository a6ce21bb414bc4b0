#include "diff/knock_on.h"

#include <string.h>

/* Something placed after the members before it: a member, or the record's end. */
typedef struct {
    uint64_t offset_bits, align_bits;
    uint64_t taken_bits; /* where the members before it end */
} Slot;

static bool is_natural(Slot slot)
{
    return slot.align_bits > 0 && slot.offset_bits >= slot.taken_bits &&
           slot.offset_bits - slot.taken_bits < slot.align_bits &&
           slot.offset_bits % slot.align_bits == 0;
}

static bool placed_alike(Slot old, Slot new)
{
    return old.offset_bits - old.taken_bits == new.offset_bits - new.taken_bits ||
           (is_natural(old) && is_natural(new));
}

static void advance(Slot *slot, const Member *member)
{
    slot->offset_bits = member->offset_bits;
    slot->align_bits = (uint64_t)type_align(member->type) * 8;
}

bool layout_only_follows(const Type *old, const Type *new, GHashTable *excused)
{
    g_autoptr(GArray) olds = type_flat_members(old);
    g_autoptr(GArray) news = type_flat_members(new);
    if (old->kind != new->kind || olds->len != news->len)
        return false;
    Slot before = {0};
    Slot after = {0};
    for (guint i = 0; i < olds->len; i++) {
        const Member *was = &g_array_index(olds, Member, i);
        const Member *is = &g_array_index(news, Member, i);
        if (was->unplaced || is->unplaced)
            break;
        bool in_union =
            was->offset_bits == before.offset_bits && is->offset_bits == after.offset_bits;
        advance(&before, was);
        advance(&after, is);
        if (strcmp(was->name, is->name) != 0 || !(in_union || placed_alike(before, after)) ||
            (member_size_bits(was) != member_size_bits(is) &&
             !g_hash_table_contains(excused, was->name)))
            return false;
        before.taken_bits = MAX(before.taken_bits, was->offset_bits + member_size_bits(was));
        after.taken_bits = MAX(after.taken_bits, is->offset_bits + member_size_bits(is));
    }
    return placed_alike(
        (Slot){old->size_bytes * 8, (uint64_t)type_align(old) * 8, before.taken_bits},
        (Slot){new->size_bytes * 8, (uint64_t)type_align(new) * 8, after.taken_bits});
}
