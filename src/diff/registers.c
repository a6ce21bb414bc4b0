#include "diff/registers.h"

#include "base/words.h"
#include "model/class.h"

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
    const Abi *abi;
    bool has_union, has_array;
    bool has_flexible, has_empty_array, has_empty_record, has_zero_width;
} Parts;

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

static void add_leaves(Parts *parts, const Type *outer, uint64_t offset_bytes);

static void add_elements(Parts *parts, const Type *array, uint64_t offset_bytes)
{
    parts->has_flexible |= array->incomplete;
    parts->has_empty_array |= array->length == 0;
    for (uint64_t i = 0; i < MIN(array->length, LARGEST_BYTES); i++)
        add_leaves(parts, array->target, offset_bytes + i * type_size(array->target));
    /* gcc gives an empty array's class to the eightbyte in whose middle it lies. */
    if (array->length > 0 || array->incomplete || offset_bytes % 8 == 0 ||
        parts->abi->family != FAMILY_X86_64)
        return;
    guint first = parts->leaves->len;
    add_leaves(parts, array->target, offset_bytes);
    for (guint i = parts->leaves->len; i-- > first;)
        if (g_array_index(parts->leaves, Leaf, i).offset_bytes / 8 != offset_bytes / 8)
            g_array_remove_index(parts->leaves, i);
}

static void add_members(Parts *parts, const Type *record, uint64_t offset_bytes)
{
    const Filler *filler = record->fillers;
    uint32_t fillers = 0;
    for (uint32_t i = 0; i <= record->count; i++) {
        const Member *member = i < record->count ? &record->members[i] : NULL;
        for (; fillers < record->filler_count &&
               (!member || filler[fillers].offset_bits <= member->offset_bits);
             fillers++)
            add_bits(parts, offset_bytes * 8 + filler[fillers].offset_bits,
                     filler[fillers].width_bits);
        if (member && member->bitfield_width)
            add_bits(parts, offset_bytes * 8 + member->offset_bits, member->bitfield_width);
        else if (member)
            add_leaves(parts, member->type, offset_bytes + member->offset_bits / 8);
    }
}

static void add_leaves(Parts *parts, const Type *outer, uint64_t offset_bytes)
{
    const Type *type = type_core(outer);
    uint64_t bytes = type_size(type);
    parts->has_union |= type->kind == TYPE_UNION;
    parts->has_array |= type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX;
    if (bytes > LARGEST_BYTES || parts->leaves->len > MOST_LEAVES)
        return;
    if (type->kind == TYPE_ARRAY) {
        add_elements(parts, type, offset_bytes);
        return;
    }
    if (type_is_record(type)) {
        parts->has_empty_record |= bytes == 0;
        add_members(parts, type, offset_bytes);
        return;
    }
    uint64_t halves = type->kind == TYPE_COMPLEX ? 2 : 1;
    for (uint64_t i = 0; bytes > 0 && i < halves; i++) {
        Leaf leaf = {type,
                     offset_bytes + i * bytes / 2,
                     bytes / halves,
                     float_format(parts->abi, type) != FORMAT_NONE,
                     type->kind == TYPE_VECTOR,
                     offset_bytes % MAX(type_align(type), 1) != 0};
        g_array_append_val(parts->leaves, leaf);
    }
}

static const Leaf *leaf_at(const Parts *parts, guint index)
{
    return &g_array_index(parts->leaves, Leaf, index);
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
        /* gcc has no mode for a vector of one float, and takes a small one of integers for one. */
        bool of_floats = leaf->vector && type_core(leaf->type->target)->kind == TYPE_FLOAT;
        if (of_floats && leaf->type->length == 1)
            return MEMORY;
        unsigned own = float_format(parts->abi, leaf->type) == FORMAT_EXTENDED            ? X87
                       : leaf->floating || of_floats || (leaf->vector && leaf->bytes > 4) ? SSE
                                                                                          : INTEGER;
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

static bool fits_one_register(uint64_t bytes)
{
    return bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8;
}

static bool follows_microsoft(const Abi *abi, const Type *function)
{
    const char *convention = function ? function->convention : NULL;
    return abi->system == SYSTEM_WINDOWS ? g_strcmp0(convention, "sysv_abi") != 0
                                         : g_strcmp0(convention, "ms_abi") == 0;
}

/* Microsoft's x64 calling convention: only the size counts. */
static const char *on_windows_x64(const Parts *parts, uint64_t bytes)
{
    return fits_one_register(bytes) && !(parts->has_flexible && parts->abi->by_clang)
               ? "an integer register"
               : MEMORY;
}

static bool is_returned_in_registers(const Type *outer)
{
    const Type *type = type_core(outer);
    uint64_t bytes = type_size(type);
    if (type->kind == TYPE_ARRAY && !type->incomplete && bytes == 0)
        return true;
    if (!fits_one_register(bytes) || (type->kind == TYPE_VECTOR && bytes == 8))
        return false;
    for (uint32_t i = 0; type_is_record(type) && i < type->count; i++)
        if (!(type_is_record(type_core(type->members[i].type)) &&
              type_size(type->members[i].type) == 0) &&
            !is_returned_in_registers(type->members[i].type))
            return false;
    return type->kind != TYPE_ARRAY || is_returned_in_registers(type->target);
}

/* MinGW returns a struct of one float as that float, and Microsoft's compiler does not. */
static const char *result_on_windows_x86(const Parts *parts, const Type *record)
{
    if (!is_returned_in_registers(record))
        return MEMORY;
    const Leaf *only = parts->leaves->len == 1 ? leaf_at(parts, 0) : NULL;
    return only && only->type->kind == TYPE_FLOAT && only->bytes == type_size(record) &&
                   !parts->abi->microsoft_cxx
               ? "the x87 stack"
               : INTEGER_REGISTERS;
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
            (leaf->vector && leaf->bytes != 16 &&
             (leaf->bytes != 8 || parts->abi->family == FAMILY_POWER_ELFV2)) ||
            leaf->vector != first->vector || leaf->offset_bytes > end)
            return NULL;
        end = MAX(end, leaf->offset_bytes + leaf->bytes);
    }
    /* On POWER, a struct that is as a whole one number passes for it whatever else it holds. */
    bool is_power = parts->abi->family == FAMILY_POWER_ELFV2;
    bool is_one = is_power && parts->leaves->len == 1 && !parts->has_union && !parts->has_flexible;
    if (!is_one && (parts->has_empty_array || (is_power && parts->has_zero_width)))
        return NULL;
    if (end == 0 || end != bytes || bytes / leaf_at(parts, 0)->bytes > most_elements)
        return NULL;
    /* Arm's wider registers are pairs of its narrower ones, so the bits lie alike. */
    if (parts->abi->family == FAMILY_ARM)
        return "floating-point registers";
    const Leaf *first = leaf_at(parts, 0);
    /* POWER keeps IBM's long double in two registers, and a quad in one for vectors. */
    bool is_pair = is_power && float_format(parts->abi, first->type) == FORMAT_EXTENDED;
    if (is_pair && bytes / 8 > most_elements)
        return NULL;
    return intern_take(
        g_strdup_printf("%s registers, %u bytes in each",
                        is_power && first->bytes == 16 && !is_pair ? "vector" : "floating-point",
                        is_pair ? 8 : (unsigned)first->bytes));
}

/* RISC-V psABI, hardware floating-point convention: one or two fields, at least one a float. */
static const char *on_riscv(const Parts *parts, uint64_t bytes)
{
    guint count = parts->leaves->len;
    g_autoptr(Strings) words = g_ptr_array_new();
    bool floats = false;
    for (guint i = 0; count <= 2 && !parts->has_union && !parts->has_flexible &&
                      (!parts->has_empty_array || count == 1) && i < count;
         i++) {
        const Leaf *leaf = leaf_at(parts, i);
        if (leaf->bytes > 8 || leaf->vector || leaf->type->kind == TYPE_POINTER ||
            (leaf->type->kind == TYPE_COMPLEX && !leaf->floating))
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
        !parts->has_array && !parts->has_zero_width && !parts->has_empty_record)
        return "a floating-point register";
    return fits_one_register(bytes) ? INTEGER_REGISTERS : MEMORY;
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

const char *record_passing(const Abi *abi, const Type *record, bool is_result, const Type *function)
{
    /* Itanium C++ ABI, 3.1.2 and 3.1.3. Such a result goes where one too large for registers does.
     */
    if (record->class_ && record->class_->by_reference)
        return is_result ? MEMORY : "memory that a hidden pointer leads to";
    g_autoptr(GArray) leaves = g_array_new(FALSE, FALSE, sizeof(Leaf));
    Parts parts = {leaves, .abi = abi};
    uint64_t bytes = type_size(record);
    add_leaves(&parts, record, 0);
    switch (abi->family) {
    case FAMILY_X86_64:
        return follows_microsoft(abi, function) ? on_windows_x64(&parts, bytes)
                                                : on_x86_64(&parts, bytes, is_result);
    case FAMILY_RISCV64:
        return on_riscv(&parts, bytes);
    case FAMILY_S390X:
        return is_result ? MEMORY : on_s390x(&parts, bytes);
    case FAMILY_I386:
        return is_result && abi->system == SYSTEM_WINDOWS ? result_on_windows_x86(&parts, record)
                                                          : MEMORY;
    case FAMILY_MIPS_O32:
        return is_result ? MEMORY : INTEGER_REGISTERS;
    case FAMILY_OTHER:
        return is_result && leaves->len == 0 ? MEMORY : on_other(&parts);
    case FAMILY_ARM:
    case FAMILY_AARCH64:
    case FAMILY_POWER_ELFV2:
        break;
    }
    /* AAPCS gives a variadic function the base convention, for its named arguments too. */
    const char *floating =
        abi->soft_float || (function && function->variadic && abi->family == FAMILY_ARM)
            ? NULL
            : homogeneous(&parts, bytes, abi->family == FAMILY_POWER_ELFV2 ? 8 : 4);
    if (floating)
        return floating;
    return is_result && bytes > (abi->family == FAMILY_ARM ? 4 : 16) ? MEMORY : INTEGER_REGISTERS;
}

bool result_is_ignorable(const Abi *abi, const Type *result)
{
    const Type *type = type_core(result);
    if (type_is_record(type)) {
        const char *place = type_unknown(type) ? MEMORY : record_passing(abi, type, true, NULL);
        return strstr(place, "register") && !strstr(place, "whatever");
    }
    /* A value left on the x87 stack is never popped, and the ninth one is a NaN. */
    if (type->kind == TYPE_FLOAT &&
        (abi->family == FAMILY_I386 ||
         (abi->family == FAMILY_X86_64 && float_format(abi, type) == FORMAT_EXTENDED)))
        return false;
    return type->kind != TYPE_COMPLEX && type->kind != TYPE_VECTOR && type->kind != TYPE_FOREIGN &&
           (type_size(type) <= 8 || abi->family != FAMILY_S390X);
}
