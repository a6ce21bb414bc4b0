#include "binary/scalars.h"

#include "binary/units.h"

#include <string.h>

uint32_t natural_align(uint64_t size_bytes, uint32_t limit_bytes)
{
    uint64_t lowest_bit = size_bytes & (0 - size_bytes);
    return (uint32_t)MAX(MIN(lowest_bit, limit_bytes), 1);
}

static const char *integer_name(const char *name, bool is_signed)
{
    static const char *const names[][3] = {
        {"__int128", "__int128", "unsigned __int128"},
        {"long long", "long long", "unsigned long long"},
        {"long", "long", "unsigned long"},
        {"short", "short", "unsigned short"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strstr(name, names[i][0]))
            return names[i][is_signed ? 1 : 2];
    return name;
}

/* clang calls every complex type "complex". */
static const char *complex_name(const char *name, uint64_t size_bytes)
{
    if (strstr(name, "_Float128") || strstr(name, "_Float16"))
        return strstr(name, "16") ? "_Complex _Float16" : "_Complex __float128";
    return size_bytes == 8                             ? "_Complex float"
           : size_bytes == 16 && !strstr(name, "long") ? "_Complex double"
                                                       : "_Complex long double";
}

Type base_type_of(Dwarf_Die *die, const Machine *machine)
{
    uint64_t encoding = 0;
    Type type = {.kind = TYPE_INTEGER, .name = die_name(die) ? die_name(die) : "?"};
    die_number(die, DW_AT_encoding, &encoding);
    die_number(die, DW_AT_byte_size, &type.size_bytes);
    uint64_t order = 0;
    die_number(die, DW_AT_endianity, &order);
    type.swaps_bytes = order == (machine->big_endian ? DW_END_little : DW_END_big);
    uint64_t part_bytes = type.size_bytes;
    uint32_t limit = machine->abi->scalar_align_bytes;
    switch (encoding) {
    case DW_ATE_boolean:
        type.kind = TYPE_BOOL;
        type.name = "_Bool";
        break;
    case DW_ATE_float:
    case DW_ATE_decimal_float:
        type.kind = TYPE_FLOAT;
        type.name = strcmp(type.name, "_Float128") == 0 ? "__float128" : type.name;
        break;
    case DW_ATE_complex_float:
    case DW_ATE_lo_user: /* complex integers */
        type.kind = TYPE_COMPLEX;
        type.name =
            encoding == DW_ATE_lo_user ? "_Complex int" : complex_name(type.name, type.size_bytes);
        part_bytes /= 2;
        break;
    default:
        type.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
        type.name = integer_name(type.name, type.is_signed);
    }
    /* i386 lowers only the types that it had from the start. */
    type.align_bytes = natural_align(part_bytes, limit == 4 && part_bytes == 16 ? 16 : limit);
    return type;
}

static bool straddles_its_unit(const Member *member, uint32_t align_bytes)
{
    uint64_t unit_bits = (uint64_t)MAX(align_bytes, 1) * 8;
    return member->offset_bits % unit_bits + member->bitfield_width > type_size(member->type) * 8;
}

/* The least alignment that explains the gap from `end_bits` to `start_bytes`; 1 when none does. */
static uint32_t align_shown_by_gap(uint64_t end_bits, uint64_t start_bytes, uint32_t limit)
{
    uint64_t end = (end_bits + 7) / 8;
    for (uint64_t align = 1; end < start_bytes && align <= limit; align *= 2)
        if (round_up(end, align) == start_bytes)
            return (uint32_t)align;
    return 1;
}

/* The members' greatest alignment, lowered as far as their offsets show the record to be packed. */
static uint32_t inferred_align(const Type *record, const uint32_t *aligns)
{
    uint32_t greatest = 1;
    uint32_t limit =
        record->size_bytes ? natural_align(record->size_bytes, UINT32_MAX / 2 + 1) : UINT32_MAX;
    bool straddles = false;
    uint32_t shown = 1;
    uint64_t end_bits = 0;
    for (uint32_t i = 0; i < record->count; i++) {
        const Member *member = &record->members[i];
        greatest = MAX(greatest, aligns[i]);
        if (member->bitfield_width) {
            straddles |= straddles_its_unit(member, aligns[i]);
        } else {
            shown = MAX(shown, align_shown_by_gap(end_bits, member->offset_bits / 8, aligns[i]));
            if (member->offset_bits / 8 % aligns[i] != 0)
                limit = natural_align(member->offset_bits / 8, limit);
        }
        end_bits = MAX(end_bits, member->offset_bits + member_size_bits(member));
    }
    /* Bit-fields straddle under `packed` and under any #pragma pack; only gaps tell which. */
    shown = MAX(shown, align_shown_by_gap(end_bits, record->size_bytes, greatest));
    return MIN(MIN(greatest, limit), straddles ? shown : limit);
}

/* gcc states a record's whole alignment. clang states what the attribute asked for, which the
 * members may exceed. */
void settle_align(Type *record, Dwarf_Die *die, const uint32_t *aligns)
{
    uint64_t stated = 0;
    die_number(die, DW_AT_alignment, &stated);
    record->align_bytes = stated <= UINT32_MAX ? (uint32_t)stated : 0;
    record->align_stated_bytes = record->align_bytes;
    record->align_unrecorded = unit_omits_alignment(die);
    record->align_guessed =
        record->align_bytes == 0 || !g_str_has_prefix(producer_of(die), "GNU C");
    if (record->align_guessed)
        record->align_bytes = MAX(record->align_bytes, inferred_align(record, aligns));
}

GArray *inferred_fillers(const Type *record, const uint32_t *aligns)
{
    GArray *fillers = NULL;
    uint64_t end_bits = 0;
    for (uint32_t i = 0; i <= record->count && record->size_bytes <= 64; i++) {
        const Member *member = i < record->count ? &record->members[i] : NULL;
        uint64_t start_bits = member ? member->offset_bits : record->size_bytes * 8;
        uint64_t align_bits = 8ULL * MAX(member ? aligns[i] : record->align_bytes, 1);
        if (start_bits >= end_bits + align_bits) {
            Filler filler = {end_bits, (uint32_t)(start_bits - end_bits)};
            fillers = fillers ? fillers : g_array_new(FALSE, FALSE, sizeof(Filler));
            g_array_append_val(fillers, filler);
        }
        end_bits = member ? MAX(end_bits, start_bits + member_size_bits(member)) : end_bits;
    }
    return fillers;
}
