#include "clang/c_library.h"

#include "base/error.h"
#include "base/packages.h"
#include "base/paths.h"
#include "base/source.h"
#include "clang/compiler_choice.h"
#include "clang/sysroot.h"
#include "clang/zig.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_GLIBC_WITH_TIME_BITS = 34
};

static char *advice(const Target *target)
{
    const char *package = target_is_host(target) ? "libc6-dev" : target->libc_package;
    if (target->sysroot)
        return g_strdup_printf(
            "its sysroot %s has none under usr/include or include; correct it in abicheck.yaml",
            target->sysroot);
    if (!package && !target->zig)
        return g_strdup_printf("%s has none; give the target a sysroot or libc_include in "
                               "abicheck.yaml, or set freestanding",
                               target->libc_include);
    return g_strconcat(target->zig ? "" : "install them: ",
                       target->zig ? zig_library(target, false)->problem : install_command(package),
                       "\n  or name a sysroot for this target in abicheck.yaml", NULL);
}

static void add_folder(CLibrary *library, const char *parent, const char *name)
{
    const char *folder = path_from(parent, name);
    if (path_is_folder(folder))
        strings_add_once(library->folders, folder);
}

/* All folders so far are the target's own. */
static bool close_own_folders(CLibrary *library)
{
    library->own_count = library->folders->len;
    EACH (const char, folder, library->folders)
        if (folder_has(folder, "stdio.h"))
            library->folder = folder;
    return library->folder != NULL;
}

static bool is_named_by_contract(const Target *target)
{
    return !g_str_has_prefix(target->libc_include, "/usr/");
}

/* The folder of a compiler's list that holds a C library, or NULL. */
static const char *library_among(const Strings *folders)
{
    for (guint i = 0; folders && i < folders->len; i++)
        if (folder_has(folders->pdata[i], "stdio.h") && folder_has(folders->pdata[i], "sys"))
            return folders->pdata[i];
    return NULL;
}

static void take_from_compiler(CLibrary *library, const Strings *folders, const char *own)
{
    g_ptr_array_set_size(library->folders, 0);
    EACH (const char, folder, folders)
        if (path_below(folder, own) || path_below(folder, path_folder(path_folder(own))))
            strings_add(library->folders, folder);
    library->own_count = library->folders->len;
    library->folder = own;
}

/* glibc for x86_64 serves its siblings too, but for one header that may be empty. */
static void find_stub(CLibrary *library, const Target *target)
{
    library->stub = NULL;
    if (!target->shared_stub || (!library->folder && !target_shares_host(target)))
        return;
    const char *first = NULL;
    EACH (const char, folder, library->folders)
        if (!first && folder_has(folder, "gnu/stubs.h"))
            first = folder;
    library->stub = first ? path_from(first, target->shared_stub) : NULL;
}

/* The order of Debian's cross compilers, then the host's multiarch folder to borrow from. */
static bool find_folders(CLibrary *library, const Target *target)
{
    if (target->sysroot) {
        add_folder(library, path_from(target->sysroot, "usr/include"), target->multiarch);
        add_folder(library, target->sysroot, "usr/include");
        add_folder(library, target->sysroot, "include");
    }
    if (target->sysroot || target->freestanding)
        return close_own_folders(library) || target->freestanding;
    bool named = is_named_by_contract(target);
    if (target->zig)
        strings_add_all(library->folders, zig_library(target, false)->folders);
    else if ((named || !target_is_host(target)) && folder_has(target->libc_include, "stdio.h"))
        add_folder(library, "/", target->libc_include);
    bool has_own = close_own_folders(library);
    add_folder(library, "/", "/usr/local/include");
    add_folder(library, HOST_INCLUDE, target->multiarch);
    add_folder(library, "/", HOST_INCLUDE);
    add_folder(library, "/", HOST_MULTIARCH_INCLUDE);
    if (has_own || named || target->zig)
        return has_own;
    if (folder_has(HOST_INCLUDE, "stdio.h") &&
        (target_is_host(target) || (target_shares_host(target) && target->shared_stub) ||
         folder_has(path_from(HOST_INCLUDE, target->multiarch), "bits")))
        return true;
    /* A compiler may bring its own, as conda's and many cross compilers do. */
    const Strings *folders = compiler_usual_folders(target);
    const char *own = library_among(folders);
    if (!own || strcmp(own, HOST_INCLUDE) == 0)
        return false;
    take_from_compiler(library, folders, own);
    return true;
}

bool c_library_find(Arena *arena, const Target *target, CLibrary *library, GError **error)
{
    *library = (CLibrary){.folders = arena_list(arena)};
    if (find_folders(library, target)) {
        find_stub(library, target);
        const char *misfit = target->sysroot ? sysroot_misfit(target, library) : NULL;
        return !misfit ||
               fail(error,
                    "the sysroot %s is for %s, and not for %s\n  correct it in abicheck.yaml",
                    target->sysroot, misfit, target->name);
    }
    g_autofree char *fix = advice(target);
    return fail(error, "no C library headers for %s\n  %s", target->name, fix);
}

void c_library_follow_compiler(CLibrary *library, const Target *target, const Flags *flags)
{
    const Strings *folders = compiler_system_folders(target, flags);
    const char *own = library_among(folders);
    if (!own || target->sysroot || target->freestanding || strcmp(own, HOST_INCLUDE) == 0 ||
        is_named_by_contract(target) || own == path_real(target->libc_include))
        return;
    take_from_compiler(library, folders, own);
    find_stub(library, target);
}

/* 36 for glibc 2.36, and 0 for another library. */
static long glibc_release(const char *folder)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path_from(folder, "features.h"), &text, NULL, NULL))
        return 0;
    g_autoptr(Source) source = source_from_text("features.h", (Slice){text, strlen(text)});
    for (const Directive *line = source->directives;
         line < source->directives + source->directive_count; line++)
        if (line->kind == DIRECTIVE_DEFINE && slice_is(line->name, "__GLIBC_MINOR__"))
            return strtol(line->body.start, NULL, 10);
    return 0;
}

bool c_library_lacks_compiler(const CLibrary *library, const Target *target, const Flags *flags)
{
    if (target->toolchain_flags->len == 0 || compiler_system_folders(target, flags) ||
        !compiler_is_usual(target))
        return false;
    long release = glibc_release(library->folder ? library->folder : HOST_INCLUDE);
    const char *of_compiler = library_among(compiler_usual_folders(target));
    return release >= FIRST_GLIBC_WITH_TIME_BITS &&
           (!of_compiler || release > glibc_release(of_compiler));
}
