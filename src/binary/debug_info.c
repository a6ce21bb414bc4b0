#include "binary/debug_info.h"

#include "base/error.h"
#include "binary/locate.h"
#include "binary/sections.h"
#include "binary/split_package.h"
#include "binary/supplement.h"
#include "binary/units.h"

#include <elfutils/libdwelf.h>

/* Below this, starting a thread costs more than it saves. */
enum {
    UNITS_PER_THREAD = 8
};

static void end_dwarf(void *dwarf)
{
    dwarf_end(dwarf);
}

static Dwarf *new_handle(Arena *arena, const ElfImage *image, const ElfImage *alternate,
                         GError **error)
{
    Dwarf *shared = alternate ? new_handle(arena, alternate, NULL, error) : NULL;
    if (alternate && !shared)
        return NULL;
    Dwarf *dwarf = arena_own(arena, dwarf_begin_elf(image->elf, DWARF_C_READ, NULL), end_dwarf);
    if (!dwarf)
        fail_corrupt(error, image->name, dwarf_errmsg(-1));
    else if (shared)
        dwarf_setalt(dwarf, shared);
    /* A handle finds a DIE by its address only in the units that it has met. */
    for (Dwarf_CU *unit = NULL;
         dwarf && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, NULL, NULL) == 0;)
        continue;
    return dwarf;
}

static bool refuse_missing_split(const DebugInfo *info, Dwarf_Die *skeleton, GError **error)
{
    Dwarf_Attribute attribute;
    const char *name = dwarf_formstring(dwarf_attr(skeleton, DW_AT_dwo_name, &attribute));
    if (!name)
        name = dwarf_formstring(dwarf_attr(skeleton, DW_AT_GNU_dwo_name, &attribute));
    const char *folder = dwarf_formstring(dwarf_attr(skeleton, DW_AT_comp_dir, &attribute));
    return fail(error,
                "%s: its split debug file %s is missing, or is from another build\n"
                "  looked for it beside the file and in %s\n"
                "  not read: -gsplit-dwarf=single and split type units",
                info->name, name ? name : "(unnamed)", folder ? folder : ".");
}

/* libdw reads only the first of a split file's type units. */
static bool has_type_units(Dwarf_Die *split)
{
    ElfImage image = {.elf = dwarf_getelf(dwarf_cu_getdwarf(split->cu))};
    GElf_Shdr section;
    for (Elf_Scn *at = NULL; (at = elf_nextscn(image.elf, at)) && gelf_getshdr(at, &section);)
        if (g_str_has_suffix(elf_section_name(&image, &section), "debug_types.dwo"))
            return true;
    return false;
}

static bool list_units(DebugInfo *info, Dwarf *dwarf, bool *split, bool *partial, GError **error)
{
    Dwarf_CU *unit = NULL;
    uint8_t type = 0;
    Dwarf_Die top;
    Dwarf_Die below;
    int status = 0;
    while ((status = dwarf_get_units(dwarf, unit, &unit, NULL, &type, &top, &below)) == 0) {
        if (!top.addr)
            return fail(error, "%s: corrupt, or in a DWARF version after 5", info->name);
        *partial |= type == DW_UT_partial;
        if (type != DW_UT_skeleton) {
            g_ptr_array_add(info->units, top.addr);
        } else if (!below.addr) {
            return refuse_missing_split(info, &top, error);
        } else if (has_type_units(&below)) {
            return fail_with(error, ERROR_UNSUPPORTED,
                             "%s: not supported: its split debug files hold type units\n  build it "
                             "without -fdebug-types-section",
                             info->name);
        } else {
            *split = true;
            g_ptr_array_add(info->units, below.addr);
        }
    }
    return status > 0 || fail_corrupt(error, info->name, dwarf_errmsg(-1));
}

DebugInfo *debug_info_open(Arena *arena, const ElfImage *debug, const Strings *folders,
                           const Workers *workers, GError **error)
{
    DebugInfo *info = ARENA_NEW(arena, DebugInfo);
    *info =
        (DebugInfo){debug->name, arena_list(arena), arena_list(arena), arena_list(arena), false};
    const ElfImage *given = debug;
    debug = split_package_open(arena, given, folders, workers, error);
    Dwarf *first = debug && (debug != given || sections_prepare(arena, debug, workers, error))
                       ? new_handle(arena, debug, NULL, error)
                       : NULL;
    if (!first)
        return NULL;
    const char *link = NULL;
    const void *id = NULL;
    const ElfImage *alternate = NULL;
    ssize_t id_bytes = dwelf_dwarf_gnu_debugaltlink(first, &link, &id);
    size_t checksum_bytes = 0;
    if (id_bytes <= 0 && supplement_link(debug, &link, &id, &checksum_bytes))
        id_bytes = (ssize_t)checksum_bytes;
    if (id_bytes > 0) {
        alternate = locate_alternate(arena, debug, link, id, (size_t)id_bytes, folders, error);
        if (!alternate || !sections_prepare(arena, alternate, workers, error))
            return NULL;
        alternate = supplement_complete(arena, alternate);
        first = new_handle(arena, debug, alternate, error);
    }
    bool split = false;
    bool partial = alternate != NULL;
    if (!first || !list_units(info, first, &split, &partial, error))
        return NULL;
    g_ptr_array_add(info->handles, first);
    Dwarf_Die unit;
    EACH (void, address, info->units) {
        g_ptr_array_add(info->readers, first);
        info->shares_cxx =
            info->shares_cxx || (partial && dwarf_die_addr_die(first, address, &unit) &&
                                 unit_language(&unit) == LANGUAGE_CPP);
    }
    /* Each handle would map the split files again, at other addresses. */
    guint wanted = split ? 1 : MIN(workers->jobs, info->units->len / UNITS_PER_THREAD);
    while (info->handles->len < wanted) {
        Dwarf *another = new_handle(arena, debug, alternate, error);
        if (!another)
            return NULL;
        g_ptr_array_add(info->handles, another);
    }
    return info;
}
