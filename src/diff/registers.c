#include "diff/registers.h"

#include "base/words.h"

#include <string.h>

#define MEMORY "memory"
#define INTEGER_REGISTERS "integer registers"

/* No psABI here puts a larger aggregate in registers by its members. */
enum {
    LARGEST_BYTES = 128,
    MOST_LEAVES = 4096,
};

/* A scalar inside an aggregate. */
typedef struct {
    const Type *type;
    uint64_t offset_bytes, bytes;
    bool floating, vector, misaligned;
} Leaf;

typedef struct {
    GArray *leaves;
    bool has_union, has_array;
} Parts;

static void add_leaves(Parts *parts, const Type *outer, uint64_t offset_bytes)
{
    const Type *type = type_core(outer);
    uint64_t bytes = type_size(type);
    parts->has_union |= type->kind == TYPE_UNION;
    parts->has_array |= type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX;
    if (bytes == 0 || bytes > LARGEST_BYTES || parts->leaves->len > MOST_LEAVES)
        return;
    for (uint64_t i = 0; type->kind == TYPE_ARRAY && i < MIN(type->length, LARGEST_BYTES); i++)
        add_leaves(parts, type->target, offset_bytes + i * type_size(type->target));
    for (uint32_t i = 0; type_is_record(type) && i < type->count; i++) {
        const Member *member = &type->members[i];
        Leaf bits = {member->type,
                     offset_bytes + member->offset_bits / 8,
                     (member->offset_bits % 8 + member->bitfield_width + 7) / 8,
                     false,
                     false,
                     false};
        if (member->bitfield_width)
            g_array_append_val(parts->leaves, bits);
        else
            add_leaves(parts, member->type, bits.offset_bytes);
    }
    uint64_t halves = type->kind == TYPE_COMPLEX ? 2 : 1;
    for (uint64_t i = 0; type->kind != TYPE_ARRAY && !type_is_record(type) && i < halves; i++) {
        Leaf leaf = {type,
                     offset_bytes + i * bytes / 2,
                     bytes / halves,
                     type->kind == TYPE_FLOAT || type->kind == TYPE_COMPLEX,
                     type->kind == TYPE_VECTOR,
                     offset_bytes % type_align(type) != 0};
        g_array_append_val(parts->leaves, leaf);
    }
}

static const Leaf *leaf_at(const Parts *parts, guint index)
{
    return &g_array_index(parts->leaves, Leaf, index);
}

static bool is_x87(const Type *type)
{
    return (type->kind == TYPE_FLOAT || type->kind == TYPE_COMPLEX) &&
           strstr(type->name, "long double");
}

/* System V AMD64 psABI, 3.2.3: each eightbyte has the strongest class of what lies in it. */
static const char *on_x86_64(const Parts *parts, uint64_t bytes, bool is_result)
{
    enum {
        NONE,
        SSE,
        X87,
        INTEGER
    } classes[2] = {NONE, NONE};
    static const char *const words[] = {"nothing", "an SSE register", "the x87 stack",
                                        "an integer register"};
    bool sse = false;
    bool wide = true;
    for (guint i = 0; i < parts->leaves->len; i++) {
        const Leaf *leaf = leaf_at(parts, i);
        if (bytes > 16 || leaf->misaligned || leaf->offset_bytes + leaf->bytes > 16)
            return MEMORY;
        unsigned own = is_x87(leaf->type) ? X87 : leaf->floating || leaf->vector ? SSE : INTEGER;
        sse |= own == SSE;
        wide &= leaf->bytes == 16 || leaf->offset_bytes + leaf->bytes <= 8;
        for (uint64_t at = leaf->offset_bytes / 8; at <= (leaf->offset_bytes + leaf->bytes - 1) / 8;
             at++)
            classes[at] = MAX(classes[at], own);
    }
    if (classes[0] == X87 || classes[1] == X87)
        return is_result && !sse && classes[0] == classes[1] ? words[X87] : MEMORY;
    if (classes[1] == NONE || (classes[0] == SSE && classes[1] == SSE && wide))
        return bytes > 16 ? MEMORY : words[classes[0]];
    return intern_take(g_strdup_printf("%s and %s", words[classes[0]], words[classes[1]]));
}

/* AAPCS, AAPCS64 and 64-bit ELFv2: an aggregate of one floating-point or vector type, with no
 * padding, takes one such register for each element. */
static const char *homogeneous(const Parts *parts, uint64_t bytes, uint64_t most_elements)
{
    uint64_t end = 0;
    for (guint i = 0; i < parts->leaves->len; i++) {
        const Leaf *leaf = leaf_at(parts, i);
        const Leaf *first = leaf_at(parts, 0);
        if ((!leaf->floating && !leaf->vector) || leaf->bytes != first->bytes ||
            leaf->vector != first->vector || leaf->offset_bytes > end)
            return NULL;
        end = MAX(end, leaf->offset_bytes + leaf->bytes);
    }
    if (end == 0 || end != bytes || bytes / leaf_at(parts, 0)->bytes > most_elements)
        return NULL;
    return intern_take(g_strdup_printf("floating-point registers, %u bytes in each",
                                       (unsigned)leaf_at(parts, 0)->bytes));
}

/* RISC-V psABI, hardware floating-point convention: one or two fields, at least one a float. */
static const char *on_riscv(const Parts *parts, uint64_t bytes)
{
    guint count = parts->leaves->len;
    g_autoptr(Strings) words = g_ptr_array_new();
    bool floats = false;
    for (guint i = 0; count <= 2 && !parts->has_union && i < count; i++) {
        const Leaf *leaf = leaf_at(parts, i);
        if (leaf->bytes > 8 || leaf->vector || leaf->type->kind == TYPE_POINTER)
            break;
        floats |= leaf->floating;
        strings_add(words, !leaf->floating    ? "an integer register"
                           : leaf->bytes == 4 ? "a float register"
                                              : "a double register");
    }
    if (floats && words->len == count)
        return intern_take(strings_in_words(words));
    return bytes <= 16 ? INTEGER_REGISTERS : MEMORY;
}

/* s390x ELF ABI, parameter passing: only a struct of exactly one float counts as that float. */
static const char *on_s390x(const Parts *parts, uint64_t bytes)
{
    if (parts->leaves->len == 1 && leaf_at(parts, 0)->floating && bytes <= 8 && !parts->has_union &&
        !parts->has_array)
        return "a floating-point register";
    return bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8 ? INTEGER_REGISTERS : MEMORY;
}

/* With no psABI to go by, any change in where floating-point members lie may matter. */
static const char *on_other(const Parts *parts)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    bool floats = false;
    for (guint i = 0; i < parts->leaves->len; i++) {
        const Leaf *leaf = leaf_at(parts, i);
        floats |= leaf->floating || leaf->vector;
        strings_add(words, leaf->floating || leaf->vector ? "float" : "integer");
    }
    g_autofree char *list = strings_join(words, ", ");
    return floats ? intern_take(g_strdup_printf("whatever the target uses for (%s)", list))
                  : INTEGER_REGISTERS;
}

const char *record_passing(const Abi *abi, const Type *record, bool is_result)
{
    g_autoptr(GArray) leaves = g_array_new(FALSE, FALSE, sizeof(Leaf));
    Parts parts = {leaves, false, false};
    uint64_t bytes = type_size(record);
    add_leaves(&parts, record, 0);
    switch (abi->family) {
    case FAMILY_X86_64:
        return on_x86_64(&parts, bytes, is_result);
    case FAMILY_RISCV64:
        return on_riscv(&parts, bytes);
    case FAMILY_S390X:
        return is_result ? MEMORY : on_s390x(&parts, bytes);
    case FAMILY_I386:
        return MEMORY;
    case FAMILY_MIPS_O32:
        return is_result ? MEMORY : INTEGER_REGISTERS;
    case FAMILY_OTHER:
        return is_result && leaves->len == 0 ? MEMORY : on_other(&parts);
    case FAMILY_ARM:
    case FAMILY_AARCH64:
    case FAMILY_POWER_ELFV2:
        break;
    }
    const char *floating =
        abi->soft_float ? NULL
                        : homogeneous(&parts, bytes, abi->family == FAMILY_POWER_ELFV2 ? 8 : 4);
    if (floating)
        return floating;
    return is_result && bytes > (abi->family == FAMILY_ARM ? 4 : 16) ? MEMORY : INTEGER_REGISTERS;
}

bool result_is_ignorable(const Abi *abi, const Type *result)
{
    const Type *type = type_core(result);
    if (type_is_record(type)) {
        const char *place = type_unknown(type) ? MEMORY : record_passing(abi, type, true);
        return strstr(place, "register") && !strstr(place, "whatever");
    }
    /* A value left on the x87 stack is never popped, and the ninth one is a NaN. */
    if (type->kind == TYPE_FLOAT &&
        (abi->family == FAMILY_I386 || (abi->family == FAMILY_X86_64 && is_x87(type))))
        return false;
    return type->kind != TYPE_COMPLEX && type->kind != TYPE_VECTOR && type->kind != TYPE_FOREIGN &&
           (type_size(type) <= 8 || abi->family != FAMILY_S390X);
}
