#include "binary/system_files.h"

#include "base/paths.h"
#include "base/words.h"

#include <string.h>

static const char include_folder[] = "/usr/include/";

/* DWARF does not mark system headers, so these are the folders that compilers search unasked. */
static bool is_in_default_folder(const char *path)
{
    static const char *const folders[] = {"/usr/include/*", "/usr/*-linux-*/include/*",
                                          "*/lib/gcc/*/include*/*", "*/lib/gcc-cross/*/include*/*",
                                          "*/lib/clang/*/include/*"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        if (wildcard_matches(folders[i], path))
            return true;
    return false;
}

/* C libraries and the kernel keep their basic types in these folders. */
static bool is_in_c_library(const char *path)
{
    return path_matches(path, "bits") || path_matches(path, "asm-generic");
}

/* A usr/include below some other folder is a sysroot's if the unit took its C library from there.
 * Otherwise it is a staged or unpacked copy of the project. */
static bool is_in_sysroot(const char *path, Dwarf_Die *die)
{
    const char *found = g_strrstr(path, include_folder);
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    const char *const *folders = NULL;
    size_t count = 0;
    if (!found || !dwarf_diecu(die, &unit, NULL, NULL) ||
        dwarf_getsrcfiles(&unit, &files, NULL) != 0 ||
        dwarf_getsrcdirs(files, &folders, &count) != 0)
        return false;
    size_t length = (size_t)(found - path) + strlen(include_folder);
    /* The first folder of the table is where the compiler ran. */
    const char *base = count > 0 && folders[0] && folders[0][0] == '/' ? folders[0] : NULL;
    for (size_t i = 1; i < count; i++) {
        if (!folders[i])
            continue;
        g_autofree char *folder = base || folders[i][0] == '/'
                                      ? g_canonicalize_filename(folders[i], base)
                                      : g_strdup(folders[i]);
        if (strncmp(folder, path, length) == 0 && is_in_c_library(folder + length))
            return true;
    }
    return false;
}

bool file_is_of_system(const char *path, Dwarf_Die *die, const Visibility *visibility)
{
    if (!path)
        return false;
    if (path_name(path)[0] == '<' && strcmp(path_name(path), "<stdin>") != 0) /* <built-in> */
        return true;
    if (!strstr(path, "/include") || (!is_in_default_folder(path) && !is_in_sysroot(path, die)))
        return false;
    /* Public headers are listed by name, and a project's socket.h is not bits/socket.h. */
    return !visibility || !visibility_lists(visibility, path) || is_in_c_library(path);
}
