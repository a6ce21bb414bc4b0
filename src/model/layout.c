#include "model/layout.h"

#include "model/class.h"

#include <inttypes.h>

static char *differ(const char *what, uint64_t a_bits, uint64_t b_bits)
{
    bool whole = a_bits % 8 == 0 && b_bits % 8 == 0;
    return g_strdup_printf("%s %" PRIu64 " against %" PRIu64 " %s", what,
                           whole ? a_bits / 8 : a_bits, whole ? b_bits / 8 : b_bits,
                           whole ? "bytes" : "bits");
}

static char *difference(const Type *a, const Type *b, GHashTable *agreed);

/* Each compiler has its own spelling of such types as max_align_t and atomic_flag. */
static bool spelled_by_compiler(const Type *a, const Type *b)
{
    a = type_element(a);
    b = type_element(b);
    return type_is_record(a) && type_is_record(b) && a->count > 0 && b->count > 0 &&
           g_strcmp0(a->members[0].name, b->members[0].name) != 0 && a->of_system && b->of_system;
}

/* Debug information may only declare a class that another library defines. */
static bool is_defined_elsewhere(const Type *type)
{
    return type_element(type)->is_cxx && type_element(type)->incomplete;
}

/* Leaves out the virtual bases of bases, which follow from the rest. */
static uint32_t own_count(const Type *record)
{
    uint32_t count = record->count;
    while (count > 0 && record->members[count - 1].role == MEMBER_INDIRECT_BASE)
        count--;
    return count;
}

static char *member_difference(const Member *a, const Member *b, GHashTable *agreed)
{
    const char *name = a->name ? a->name : "(anonymous)";
    /* The readers spell the arguments of a template differently. */
    if (member_is_base(a) ? a->role != b->role : g_strcmp0(a->name, b->name) != 0)
        return g_strdup_printf("member %s against %s", name, b->name ? b->name : "(anonymous)");
    g_autofree char *found = NULL;
    if (a->offset_bits != b->offset_bits && !a->unplaced && !b->unplaced)
        found = differ("offset", a->offset_bits, b->offset_bits);
    else if (is_defined_elsewhere(a->type) || is_defined_elsewhere(b->type))
        return NULL;
    else if (!member_is_base(a) && member_size_bits(a) != member_size_bits(b))
        found = differ("size", member_size_bits(a), member_size_bits(b));
    else if (!a->bitfield_width && !spelled_by_compiler(a->type, b->type))
        found = difference(a->type, b->type, agreed);
    return found ? g_strdup_printf("%s: %s", name, found) : NULL;
}

static char *difference(const Type *a, const Type *b, GHashTable *agreed)
{
    if (a == b)
        return NULL;
    if (type_unknown(a) || type_unknown(b))
        return g_strcmp0(type_unknown(a), type_unknown(b)) ? g_strdup("layout not known") : NULL;
    if (type_size(a) != type_size(b))
        return differ("size", type_size(a) * 8, type_size(b) * 8);
    a = type_element(a);
    b = type_element(b);
    if (a->kind == TYPE_FOREIGN || b->kind == TYPE_FOREIGN)
        return NULL;
    if (type_is_record(a) != type_is_record(b))
        return g_strdup("a record against a scalar");
    if ((a->kind == TYPE_FLOAT) != (b->kind == TYPE_FLOAT) && a->name && b->name)
        return g_strdup_printf("%s against %s", a->name, b->name);
    if (!type_is_record(a) || g_hash_table_lookup(agreed, a) == b)
        return NULL;
    for (uint32_t i = 0; i < MIN(own_count(a), own_count(b)); i++) {
        char *found = member_difference(&a->members[i], &b->members[i], agreed);
        if (found)
            return found;
    }
    if (own_count(a) != own_count(b))
        return g_strdup_printf("%" PRIu32 " against %" PRIu32 " members", own_count(a),
                               own_count(b));
    g_hash_table_insert(agreed, (void *)a, (void *)b);
    return NULL;
}

char *layout_difference(const Type *a, const Type *b)
{
    g_autoptr(GHashTable) agreed = g_hash_table_new(NULL, NULL);
    return difference(a, b, agreed);
}

bool layout_equal(const Type *a, const Type *b)
{
    g_autofree char *found = layout_difference(a, b);
    return !found;
}

/* A member, or a run of bit-fields, that moves as one. */
typedef struct {
    uint64_t bytes, align_bytes;
} Block;

static int most_aligned_first(const void *left, const void *right)
{
    const Block *a = left;
    const Block *b = right;
    return (a->align_bytes < b->align_bytes) - (a->align_bytes > b->align_bytes);
}

/* Moves *index past the block that starts there. A run of bit-fields keeps its place within its
 * storage units, so it keeps the bytes before it in the first one. */
static Block block_at(const Type *record, uint32_t *index)
{
    const Member *first = &record->members[*index];
    const Member *last = first;
    uint64_t align = type_align(first->type);
    for (++*index;
         first->bitfield_width && *index < record->count && record->members[*index].bitfield_width;
         ++*index) {
        last = &record->members[*index];
        align = MAX(align, type_align(last->type));
    }
    uint64_t start = first->offset_bits / 8;
    if (first->bitfield_width)
        return (Block){(last->offset_bits + last->bitfield_width + 7) / 8 - start / align * align,
                       align};
    /* A hole that the type's alignment does not explain shows an alignment of the member's own. */
    uint64_t before = first == record->members
                          ? 0
                          : (first[-1].offset_bits + member_size_bits(first - 1) + 7) / 8;
    while (round_up(before, align) < start && align < type_align(record))
        align *= 2;
    return (Block){type_size(first->type), align};
}

uint64_t layout_reorder_saving(const Type *type)
{
    const Type *record = type_core(type);
    if (record->kind != TYPE_STRUCT || type_unknown(record) || class_has_bases(record))
        return 0;
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    for (uint32_t index = 0; index < record->count;) {
        Block block = block_at(record, &index);
        block.align_bytes = MIN(block.align_bytes, type_align(record));
        g_array_append_val(blocks, block);
    }
    g_array_sort(blocks, most_aligned_first);
    uint64_t end = 0;
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = &g_array_index(blocks, Block, i);
        end = round_up(end, block->align_bytes) + block->bytes;
    }
    end = round_up(end, type_align(record));
    return end > 0 && end < record->size_bytes ? record->size_bytes - end : 0;
}

/* The type that sets the alignment of this one. */
static const Type *aligner_of(const Type *type)
{
    while (type->align_bytes == 0 && type->target && type->kind != TYPE_FUNCTION)
        type = type->target;
    return type;
}

static uint32_t greatest_member_align(const Type *record)
{
    uint32_t greatest = 1;
    for (uint32_t i = 0; i < record->count; i++)
        greatest = MAX(greatest, type_align(record->members[i].type));
    return greatest;
}

static bool is_align_unrecorded(const Type *type)
{
    const Type *aligner = aligner_of(type);
    while (type != aligner && !type->align_unrecorded)
        type = type->target;
    return type->align_unrecorded;
}

/* The least that the alignment is known to be; 0 when it is only a guess. */
static uint32_t stated_align(const Type *type)
{
    return type_is_record(type) ? type->align_stated_bytes : type_align(type);
}

bool layout_aligns_surely_differ(const Model *model, const Type *a, const Type *b)
{
    if (model->evidence & EVIDENCE_HEADERS)
        return type_align(a) != type_align(b);
    const Type *more = aligner_of(type_align(a) > type_align(b) ? a : b);
    const Type *less = aligner_of(type_align(a) > type_align(b) ? b : a);
    uint32_t align = stated_align(more);
    if (align <= type_align(less))
        return false;
    if (is_align_unrecorded(a) || is_align_unrecorded(b))
        return false;
    if (!type_is_record(less) || stated_align(less) > greatest_member_align(less))
        return true;
    /* An unnamed bit-field, of which a binary has no trace, may align its record. */
    return less->size_bytes % align != 0 ||
           align > MAX(greatest_member_align(less), model->abi->unnamed_bitfield_align_bytes);
}

uint32_t layout_align_if_packed(const Type *type)
{
    uint32_t stated = stated_align(aligner_of(type));
    return stated ? stated : type_align(type);
}
