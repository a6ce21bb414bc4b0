#include "diff/registers.h"

#include "model/class.h"

#include <string.h>

#define MEMORY "memory"
#define INTEGER_REGISTERS "integer registers"

typedef enum {
    IN_NONE,
    IN_SSE,
    IN_X87,
    IN_INTEGER,
    IN_MEMORY
} Eightbyte;

static Eightbyte merged(Eightbyte a, Eightbyte b)
{
    return MIN(a, b) == IN_SSE && MAX(a, b) == IN_X87 ? IN_MEMORY : MAX(a, b);
}

static Eightbyte class_of_vector(const Abi *abi, const Leaf *leaf)
{
    bool of_floats = type_core(leaf->type->target)->kind == TYPE_FLOAT;
    bool is_one = leaf->type->length == 1;
    if (abi->by_clang && leaf->bytes <= 4)
        return IN_INTEGER;
    /* gcc has no mode for a vector of one float, and takes a small one of integers for one. */
    if (of_floats)
        return is_one ? IN_MEMORY : IN_SSE;
    return leaf->bytes <= 4 ||
                   (is_one && (abi->system == SYSTEM_MACOS || abi->system == SYSTEM_FREEBSD))
               ? IN_INTEGER
               : IN_SSE;
}

typedef struct {
    Eightbyte halves[2];
} Classes;

static void merge_leaf(const Abi *abi, const Leaf *leaf, Classes *classes)
{
    Eightbyte own = leaf->vector                                       ? class_of_vector(abi, leaf)
                    : float_format(abi, leaf->type) == FORMAT_EXTENDED ? IN_X87
                    : leaf->floating                                   ? IN_SSE
                                                                       : IN_INTEGER;
    uint64_t end = leaf->offset_bytes + leaf->bytes;
    if ((leaf->misaligned && !abi->by_clang) || end > 16)
        classes->halves[0] = IN_MEMORY;
    /* clang counts a scalar only where it starts, even if a lowered alignment lets it straddle. */
    if (abi->by_clang && leaf->type->size_bytes > 0 && leaf->bytes <= 8 && !leaf->vector)
        end = leaf->offset_bytes + 1;
    for (uint64_t at = leaf->offset_bytes / 8; at <= MIN((end - 1) / 8, 1); at++)
        classes->halves[at] = merged(classes->halves[at], own);
}

/* A record is classified by itself, and then merged into what holds it. The upper half of a long
 * double cannot stand alone, except in the early draft that Apple keeps. */
static void close_record(const Abi *abi, GArray *open)
{
    Classes inner = g_array_index(open, Classes, open->len - 1);
    g_array_set_size(open, open->len - 1);
    if (inner.halves[1] == IN_X87 && inner.halves[0] != IN_X87 && abi->system != SYSTEM_MACOS)
        inner.halves[1] = IN_MEMORY;
    Classes *outer = &g_array_index(open, Classes, open->len - 1);
    for (size_t i = 0; i < 2; i++)
        outer->halves[i] = merged(outer->halves[i], inner.halves[i]);
}

static Classes classify(const Parts *parts)
{
    g_autoptr(GArray) open = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Classes)), 1);
    for (guint i = 0; i < parts->leaves->len; i++) {
        const Leaf *leaf = leaf_at(parts, i);
        g_array_set_size(open, open->len + leaf->opens);
        merge_leaf(parts->abi, leaf, &g_array_index(open, Classes, open->len - 1));
        for (unsigned closed = 0;
             open->len > 1 && (closed < leaf->closes || i + 1 == parts->leaves->len); closed++)
            close_record(parts->abi, open);
    }
    return g_array_index(open, Classes, 0);
}

/* System V AMD64 psABI, 3.2.3: each eightbyte has the strongest class of what lies in it. */
static const char *on_x86_64(const Parts *parts, uint64_t bytes, bool is_result)
{
    static const char *const words[] = {"nothing", "an SSE register", "the x87 stack",
                                        "an integer register"};
    if (bytes > 16 || (parts->abi->by_clang &&
                       (parts->has_flexible || parts->has_atomic || parts->has_misaligned_member)))
        return MEMORY;
    Classes classes = classify(parts);
    Eightbyte low = classes.halves[0];
    Eightbyte high = classes.halves[1] == IN_X87 && low == IN_INTEGER ? IN_SSE : classes.halves[1];
    if (low == IN_MEMORY || high == IN_MEMORY)
        return MEMORY;
    if (low == IN_X87 || high == IN_X87)
        return is_result && low == high ? words[IN_X87] : MEMORY;
    bool wide = low == IN_SSE && high == IN_SSE;
    for (guint i = 0; i < parts->leaves->len; i++)
        wide &= leaf_at(parts, i)->bytes == 16 ||
                leaf_at(parts, i)->offset_bytes + leaf_at(parts, i)->bytes <= 8;
    return high == IN_NONE || wide
               ? words[low]
               : intern_take(g_strdup_printf("%s and %s", words[low], words[high]));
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

static bool has_flexible_member(const Type *type)
{
    for (uint32_t i = 0; type_is_record(type) && i < type->count; i++)
        if (has_flexible_member(type_plain(type->members[i].type)))
            return true;
    return type->kind == TYPE_ARRAY && type->incomplete;
}

/* Microsoft's x64 calling convention: only the size counts. */
static const char *on_windows_x64(const Abi *abi, const Type *record)
{
    return fits_one_register(type_size(record)) && !(abi->by_clang && has_flexible_member(record))
               ? "an integer register"
               : MEMORY;
}

static bool is_returned_in_registers(const Type *outer)
{
    const Type *type = type_core(outer);
    uint64_t bytes = type_size(type);
    if (type->kind == TYPE_ARRAY && !type->incomplete && bytes == 0)
        return true;
    if (!fits_one_register(bytes) || type_plain(outer)->kind == TYPE_ATOMIC ||
        (type->kind == TYPE_VECTOR && bytes == 8))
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
    if (parts->leaves->len == 0 && !parts->has_flexible && !parts->has_atomic &&
        type_size(record) <= LARGEST_BYTES)
        return "nothing";
    if (parts->has_flexible || !is_returned_in_registers(record))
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
    if (parts->abi->by_clang && parts->has_atomic)
        return NULL;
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
        if (follows_microsoft(abi, function))
            return on_windows_x64(abi, record);
        return on_x86_64(&parts, bytes, is_result);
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
    /* clang returns nothing for a record that has only padding. */
    if (abi->by_clang && leaves->len == parts.filler_count && !parts.has_flexible &&
        bytes <= LARGEST_BYTES)
        return INTEGER_REGISTERS;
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
