#include "binary/units.h"

#include <string.h>

Language unit_language(Dwarf_Die *unit)
{
    uint64_t language = DW_LANG_C;
    die_number(unit, DW_AT_language, &language);
    switch (language) {
    case DW_LANG_C:
    case DW_LANG_C89:
    case DW_LANG_C99:
    case DW_LANG_C11:
    case 0x2c: /* C17 */
    case 0x3e: /* C23 */
        return LANGUAGE_C;
    case DW_LANG_C_plus_plus:
    case DW_LANG_C_plus_plus_03:
    case DW_LANG_C_plus_plus_11:
    case DW_LANG_C_plus_plus_14:
    case 0x2a: /* C++17 */
    case 0x2b: /* C++20 */
        return LANGUAGE_CPP;
    case DW_LANG_Mips_Assembler: /* what assemblers write for every machine */
    case 0x31:                   /* Assembly */
        return LANGUAGE_ASSEMBLY;
    default:
        return LANGUAGE_OTHER;
    }
}

const char *producer_of(Dwarf_Die *die)
{
    Dwarf_Die unit;
    Dwarf_Attribute attribute;
    const char *producer = dwarf_diecu(die, &unit, NULL, NULL)
                               ? dwarf_formstring(dwarf_attr(&unit, DW_AT_producer, &attribute))
                               : NULL;
    return producer ? producer : "";
}

static bool is_gcc(const char *producer)
{
    return g_str_has_prefix(producer, "GNU C");
}

static bool records_switches(const char *producer)
{
    return strstr(producer, " -") != NULL;
}

/* A unit that has only `void f() {}` needs no type at any level, so the compiler must tell. */
bool unit_records_types(Dwarf_Die *unit)
{
    const char *producer = producer_of(unit);
    if (is_gcc(producer) && records_switches(producer) && !strstr(producer, " -g1") &&
        !strstr(producer, " -ggdb1"))
        return true;
    /* With line tables only, clang does not say which functions are external; gcc's -g1 does. */
    bool clang = strstr(producer, "clang");
    Dwarf_Die die;
    for (int status = dwarf_child(unit, &die); status == 0; status = dwarf_siblingof(&die, &die))
        if (dwarf_hasattr(&die, DW_AT_type) || dwarf_hasattr(&die, DW_AT_prototyped) ||
            (clang && dwarf_hasattr(&die, DW_AT_external)))
            return true;
    return false;
}

/* An omitted struct looks the same as an opaque one, so only the switches can tell them apart. */
bool unit_may_omit_structs(Dwarf_Die *unit)
{
    const char *producer = producer_of(unit);
    if (is_gcc(producer))
        return !records_switches(producer) || strstr(producer, " -femit-struct-debug-");
    /* In C++, clang by default omits a struct that the unit only points to. In C it never does. */
    return strstr(producer, "clang") && unit_language(unit) == LANGUAGE_CPP &&
           !strstr(producer, " -fstandalone-debug") && !strstr(producer, " -fno-limit-debug-info");
}

bool unit_may_omit_classes(Dwarf_Die *unit)
{
    return unit_may_omit_structs(unit) ||
           (is_gcc(producer_of(unit)) && !strstr(producer_of(unit), " -femit-class-debug-always"));
}

bool unit_omits_alignment(Dwarf_Die *die)
{
    Dwarf_Half version = 0;
    return dwarf_cu_info(die->cu, &version, NULL, NULL, NULL, NULL, NULL, NULL) == 0 &&
           version < 5 && strstr(producer_of(die), " -gstrict-dwarf");
}
