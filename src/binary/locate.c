#include "binary/locate.h"

#include "base/error.h"
#include "base/paths.h"
#include "binary/supplement.h"

#include <elfutils/libdwelf.h>
#include <libdeflate.h>
#include <string.h>

#define SYSTEM_DEBUG_FOLDER "/usr/lib/debug"

static char *hex_of(const void *bytes, size_t length)
{
    GString *hex = g_string_new("");
    for (size_t i = 0; i < length; i++)
        g_string_append_printf(hex, "%02x", ((const unsigned char *)bytes)[i]);
    return g_string_free(hex, FALSE);
}

/* Empty when the file has none. */
static char *build_id_of(const ElfImage *image)
{
    const void *bytes = NULL;
    ssize_t length = dwelf_elf_gnu_build_id(image->elf, &bytes);
    const char *name = NULL;
    size_t checksum_bytes = 0;
    /* A DWARF 5 supplementary file names no other, and goes by its checksum. */
    if (length <= 0 && supplement_link(image, &name, &bytes, &checksum_bytes) && !*name)
        return hex_of(bytes, checksum_bytes);
    return hex_of(bytes, (size_t)MAX(length, 0));
}

/* A package unpacked anywhere keeps its debug files under its own usr/lib/debug. */
static Strings *search_folders(const Strings *given, const char *near)
{
    Strings *folders = g_ptr_array_new();
    EACH (const char, folder, given) {
        strings_add(folders, path_from(NULL, folder));
        if (folder_has(folder, SYSTEM_DEBUG_FOLDER))
            strings_add(folders, path_from(path_from(NULL, folder), &SYSTEM_DEBUG_FOLDER[1]));
    }
    const char *usr = strstr(near, "/usr/");
    if (usr && usr != near)
        strings_add_once(folders, intern_take(g_strdup_printf("%.*s" SYSTEM_DEBUG_FOLDER,
                                                              (int)(usr - near), near)));
    strings_add_once(folders, SYSTEM_DEBUG_FOLDER);
    return folders;
}

static void add_by_build_id(const Strings *folders, const char *id, Strings *candidates)
{
    EACH (const char, folder, folders)
        if (strlen(id) > 2)
            strings_add_once(candidates, intern_take(g_strdup_printf("%s/.build-id/%.2s/%s.debug",
                                                                     folder, id, id + 2)));
}

static uint32_t checksum_of(const ElfImage *image)
{
    size_t size = 0;
    const char *bytes = elf_rawfile(image->elf, &size);
    return libdeflate_crc32(0, bytes, size);
}

/* The first candidate with this build id or, where there is no id, this checksum. */
static bool first_matching(Arena *arena, const ElfImage *owner, const Strings *candidates,
                           const char *id, uint32_t checksum, const ElfImage **found,
                           GError **error)
{
    g_autoptr(GError) problem = NULL;
    *found = NULL;
    EACH (const char, path, candidates) {
        if (!path_is_file(path) || path_real(path) == path_real(owner->name))
            continue;
        const ElfImage *image = elf_open(arena, path, problem ? NULL : &problem);
        g_autofree char *other = image ? build_id_of(image) : NULL;
        if (image && (*id ? strcmp(id, other) == 0 : checksum_of(image) == checksum)) {
            *found = image;
            return true;
        }
        if (image && !problem)
            fail(&problem,
                 "%s: belongs to another build than %s: %s%s%s%s\n"
                 "  use the debug file that was made with it",
                 path, owner->name,
                 *id ? "its build id is " : "its checksum is not the debug link's",
                 *id ? (*other ? other : "missing") : "", *id ? ", not " : "", id);
    }
    return !problem || fail(error, "%s", problem->message);
}

bool locate_debug_file(Arena *arena, const ElfImage *image, const Strings *folders,
                       const ElfImage **found, Strings *looked, GError **error)
{
    *found = image;
    if (elf_has_debug_info(image))
        return true;
    const char *path = path_real(image->name);
    g_autoptr(Strings) roots = search_folders(folders, path);
    g_autofree char *id = build_id_of(image);
    add_by_build_id(roots, id, looked);

    GElf_Word checksum = 0;
    const char *link = dwelf_elf_gnu_debuglink(image->elf, &checksum);
    g_autofree char *usual = g_strconcat(path_name(path), ".debug", NULL);
    const char *name = link ? path_name(link) : *id ? usual : NULL;
    if (name) {
        strings_add_once(looked, path_from(path_folder(path), name));
        strings_add_once(looked, path_from(path_from(path_folder(path), ".debug"), name));
        EACH (const char, root, roots) {
            strings_add_once(looked,
                             intern_take(g_build_filename(root, path_folder(path), name, NULL)));
            if (folders->len > 0)
                strings_add_once(looked, path_from(root, name));
        }
    }
    if (!first_matching(arena, image, looked, id, checksum, found, error))
        return false;
    if (*found && !elf_has_debug_info(*found))
        *found = NULL;
    return true;
}

const ElfImage *locate_alternate(Arena *arena, const ElfImage *debug, const char *name,
                                 const void *build_id, size_t build_id_bytes,
                                 const Strings *folders, GError **error)
{
    const char *path = path_real(debug->name);
    g_autofree char *id = hex_of(build_id, build_id_bytes);
    g_autoptr(Strings) roots = search_folders(folders, path);
    g_autoptr(Strings) candidates = g_ptr_array_new();
    const char *below = path_below(name, SYSTEM_DEBUG_FOLDER);
    EACH (const char, root, roots)
        strings_add_once(candidates, path_from(root, below ? below : path_name(name)));
    strings_add_once(candidates, path_from(path_folder(path), name));
    strings_add_once(candidates, path_from(path_folder(path), path_name(name)));
    add_by_build_id(roots, id, candidates);
    const ElfImage *found = NULL;
    if (first_matching(arena, debug, candidates, id, 0, &found, error) && !found) {
        g_autofree char *list = strings_join(candidates, "\n    ");
        fail(error,
             "%s: its shared debug file %s (from dwz) is missing\n  looked for:\n    %s\n"
             "  name its folder with --debug-dir",
             debug->name, name, list);
    }
    return found;
}
