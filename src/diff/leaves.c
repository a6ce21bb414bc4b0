#include "diff/leaves.h"

#include <string.h>

FloatFormat float_format(const Abi *abi, const Type *scalar)
{
    const char *name = scalar->name ? scalar->name : "";
    bool is_complex = scalar->kind == TYPE_COMPLEX;
    if (scalar->kind != TYPE_FLOAT &&
        !(is_complex && (strstr(name, "loat") || strstr(name, "double"))))
        return FORMAT_NONE;
    if (strstr(name, "Decimal") || strstr(name, "bf16"))
        return strstr(name, "bf16") ? FORMAT_BRAIN : FORMAT_DECIMAL;
    bool is_extended = strstr(name, "long double") || strstr(name, "__ibm128") ||
                       strstr(name, "__float80") ||
                       (strstr(name, "_Float64x") && abi->family != FAMILY_POWER_ELFV2);
    return is_extended && abi->long_double_is_not_quad && scalar->size_bytes >> is_complex > 8
               ? FORMAT_EXTENDED
               : FORMAT_IEEE;
}

static void add_bits(Parts *parts, uint64_t offset_bits, uint32_t width_bits)
{
    static const Type integer = {.kind = TYPE_INTEGER};
    Leaf bits = {&integer, offset_bits / 8, .bytes = (offset_bits % 8 + width_bits + 7) / 8};
    parts->has_zero_width |= width_bits == 0;
    if (width_bits > 0)
        g_array_append_val(parts->leaves, bits);
}

static void add_elements(Parts *parts, const Type *array, uint64_t offset_bytes)
{
    parts->has_flexible |= array->incomplete;
    parts->has_empty_array |= array->length == 0;
    for (uint64_t i = 0; i < MIN(array->length, LARGEST_BYTES); i++)
        add_leaves(parts, array->target, offset_bytes + i * type_size(array->target));
    /* gcc gives an empty array's class to the eightbyte in whose middle it lies. */
    if (array->length > 0 || array->incomplete || offset_bytes % 8 == 0 ||
        parts->abi->family != FAMILY_X86_64 || parts->abi->by_clang)
        return;
    guint first = parts->leaves->len;
    add_leaves(parts, array->target, offset_bytes);
    for (guint i = parts->leaves->len; i-- > first;)
        if (g_array_index(parts->leaves, Leaf, i).offset_bytes / 8 != offset_bytes / 8)
            g_array_remove_index(parts->leaves, i);
}

/* The alignment without what typedefs add or take. */
static uint32_t canonical_align(const Type *type)
{
    type = type_plain(type);
    return type->kind == TYPE_ARRAY ? canonical_align(type->target) : type_align(type);
}

static void add_members(Parts *parts, const Type *record, uint64_t offset_bytes)
{
    const Filler *filler = record->fillers;
    /* For x86, clang takes an unnamed bit-field for padding. */
    bool is_x86 = parts->abi->family == FAMILY_X86_64 || parts->abi->family == FAMILY_I386;
    uint32_t fillers = parts->abi->by_clang && is_x86 ? record->filler_count : 0;
    for (uint32_t i = 0; i <= record->count; i++) {
        const Member *member = i < record->count ? &record->members[i] : NULL;
        for (; fillers < record->filler_count &&
               (!member || filler[fillers].offset_bits <= member->offset_bits);
             fillers++) {
            add_bits(parts, offset_bytes * 8 + filler[fillers].offset_bits,
                     filler[fillers].width_bits);
            parts->filler_count += filler[fillers].width_bits > 0;
        }
        if (member && !member->bitfield_width && !member->fills_its_type)
            parts->has_misaligned_member |=
                (offset_bytes + member->offset_bits / 8) % MAX(canonical_align(member->type), 1) !=
                0;
        if (member && member->bitfield_width)
            add_bits(parts, offset_bytes * 8 + member->offset_bits, member->bitfield_width);
        else if (member && member->fills_its_type && parts->abi->by_clang)
            add_bits(parts, offset_bytes * 8 + member->offset_bits,
                     (uint32_t)type_size(member->type) * 8);
        else if (member)
            add_leaves(parts, member->type, offset_bytes + member->offset_bits / 8);
    }
}

static void add_record(Parts *parts, const Type *record, uint64_t offset_bytes)
{
    guint first = parts->leaves->len;
    bool had_empty_array = parts->has_empty_array;
    add_members(parts, record, offset_bytes);
    parts->has_empty_record |= record->size_bytes == 0;
    /* clang does not look into an empty record. */
    if (parts->abi->by_clang && record->size_bytes == 0)
        parts->has_empty_array = had_empty_array;
    if (parts->leaves->len > first) {
        g_array_index(parts->leaves, Leaf, first).opens++;
        g_array_index(parts->leaves, Leaf, parts->leaves->len - 1).closes++;
    }
}

void add_leaves(Parts *parts, const Type *outer, uint64_t offset_bytes)
{
    const Type *type = type_core(outer);
    uint64_t bytes = type_size(type);
    parts->has_atomic |= type_plain(outer)->kind == TYPE_ATOMIC;
    parts->has_union |= type->kind == TYPE_UNION;
    parts->has_array |= type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX;
    if (bytes > LARGEST_BYTES || parts->leaves->len > MOST_LEAVES)
        return;
    if (type->kind == TYPE_ARRAY) {
        add_elements(parts, type, offset_bytes);
        return;
    }
    if (type_is_record(type)) {
        add_record(parts, type, offset_bytes);
        return;
    }
    uint64_t halves = type->kind == TYPE_COMPLEX ? 2 : 1;
    for (uint64_t i = 0; bytes > 0 && i < halves; i++) {
        Leaf leaf = {type,
                     offset_bytes + i * bytes / 2,
                     bytes / halves,
                     float_format(parts->abi, type) != FORMAT_NONE,
                     type->kind == TYPE_VECTOR,
                     .misaligned = offset_bytes % MAX(type_align(type), 1) != 0};
        g_array_append_val(parts->leaves, leaf);
    }
}

const Leaf *leaf_at(const Parts *parts, guint index)
{
    return &g_array_index(parts->leaves, Leaf, index);
}
