#include "binary/die.h"

const char *die_name(Dwarf_Die *die)
{
    const char *name = dwarf_diename(die);
    return name && *name ? name : NULL;
}

const char *die_label(Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    const char *label = dwarf_formstring(dwarf_attr_integrate(die, DW_AT_linkage_name, &attribute));
    return label ? label
                 : dwarf_formstring(dwarf_attr_integrate(die, DW_AT_MIPS_linkage_name, &attribute));
}

bool die_name_is_lost(Dwarf_Die *die)
{
    return dwarf_hasattr(die, DW_AT_name) && !dwarf_diename(die);
}

bool die_file_is_lost(Dwarf_Die *die)
{
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    return dwarf_diecu(die, &unit, NULL, NULL) && dwarf_hasattr(&unit, DW_AT_stmt_list) &&
           dwarf_getsrcfiles(&unit, &files, NULL) != 0;
}

bool die_flag(Dwarf_Die *die, unsigned attribute)
{
    Dwarf_Attribute found;
    bool set = false;
    return dwarf_attr_integrate(die, attribute, &found) && dwarf_formflag(&found, &set) == 0 && set;
}

/* Damaged entries may refer to one another in a circle. */
static Dwarf_Die end_of_chain(Dwarf_Die at, unsigned attribute)
{
    Dwarf_Die next;
    Dwarf_Attribute link;
    for (int hops = 0; hops < 8 && dwarf_formref_die(dwarf_attr(&at, attribute, &link), &next);
         hops++)
        at = next;
    return at;
}

Dwarf_Die die_origin(Dwarf_Die *die)
{
    return end_of_chain(*die, DW_AT_abstract_origin);
}

Dwarf_Die die_declaration(Dwarf_Die *die)
{
    return end_of_chain(die_origin(die), DW_AT_specification);
}

bool die_number(Dwarf_Die *die, unsigned attribute, uint64_t *value)
{
    Dwarf_Attribute found;
    Dwarf_Word number = 0;
    if (!dwarf_attr(die, attribute, &found) || dwarf_formudata(&found, &number) != 0)
        return false;
    *value = number;
    return true;
}

const char *die_file(Dwarf_Die *die, GHashTable *cache)
{
    /* dwarf_decl_file takes file 0 for none, though DWARF 5 uses it. */
    Dwarf_Attribute attribute;
    Dwarf_Word index = 0;
    Dwarf_Die unit;
    Dwarf_Half version = 0;
    Dwarf_Files *files = NULL;
    if (!dwarf_attr_integrate(die, DW_AT_decl_file, &attribute) ||
        dwarf_formudata(&attribute, &index) != 0 ||
        !dwarf_cu_die(attribute.cu, &unit, &version, NULL, NULL, NULL, NULL, NULL) ||
        (index == 0 && version < 5) || dwarf_getsrcfiles(&unit, &files, NULL) != 0)
        return NULL;
    const char *name = dwarf_filesrc(files, index, NULL, NULL);
    const char *path = name ? g_hash_table_lookup(cache, name) : NULL;
    if (path || !name)
        return path;
    /* The first folder of the table is where the compiler ran. */
    const char *const *folders = NULL;
    size_t folder_count = 0;
    const char *base = dwarf_getsrcdirs(files, &folders, &folder_count) == 0 && folder_count > 0
                           ? folders[0]
                           : NULL;
    path = name[0] == '/' || (base && base[0] == '/')
               ? intern_take(g_canonicalize_filename(name, name[0] == '/' ? "/" : base))
               : g_intern_string(name + (g_str_has_prefix(name, "./") ? 2 : 0));
    g_hash_table_insert(cache, (void *)name, (void *)path);
    return path;
}

uint32_t die_small_number(Dwarf_Die *die, unsigned attribute)
{
    uint64_t value = 0;
    die_number(die, attribute, &value);
    return (uint32_t)MIN(value, INT32_MAX);
}

/* A fixed-size form says nothing of sign; compilers use a signed form for negative values. */
Number attribute_constant(Dwarf_Attribute *attribute)
{
    Dwarf_Sword value = 0;
    Dwarf_Word bits = 0;
    if (attribute->form == DW_FORM_sdata || attribute->form == DW_FORM_implicit_const) {
        dwarf_formsdata(attribute, &value);
        return (Number){(uint64_t)value, value < 0};
    }
    dwarf_formudata(attribute, &bits);
    return (Number){bits, false};
}

/* By LLVM's numbers; gcc records none. */
const char *die_convention(Dwarf_Die *die)
{
    uint32_t number = die_small_number(die, DW_AT_calling_convention);
    switch (number) {
    case 0xb1:
        return "stdcall";
    case 0xb3:
        return "fastcall";
    case 0xb5:
        return "thiscall";
    case 0xc1:
        return "ms_abi";
    case 0xc3:
        return "aapcs";
    case 0xc2: /* sysv_abi */
    case 0xc4: /* aapcs-vfp */
        return NULL;
    default:
        return number > DW_CC_lo_user ? intern_take(g_strdup_printf("convention %u", number))
                                      : NULL;
    }
}
