#include "clang/cxx_library.h"

#include "base/files.h"
#include "base/packages.h"
#include "base/paths.h"
#include "clang/zig.h"

#include <string.h>

bool cxx_folders_are_whole(const Strings *folders)
{
    EACH (const char, folder, folders)
        if (folder_has(folder, "bits/c++config.h") || folder_has(folder, "__config"))
            return true;
    return false;
}

/* The target's part lies in `before`/c++/VERSION/`after`, below the include folder. */
static void add_newest(const char *include, const char *before, const char *after, Strings *folders)
{
    g_autoptr(Strings) versions = folder_entries(path_from(include, "c++"));
    const char *newest = NULL;
    EACH (const char, version, versions) {
        g_autofree char *config =
            g_strdup_printf("%s/c++/%s/%s/bits/c++config.h", before, version, after);
        if (folder_has(include, config) && (!newest || strverscmp(version, newest) > 0))
            newest = version;
    }
    if (!newest || folders->len > 0)
        return;
    const char *common = path_from(path_from(include, "c++"), newest);
    strings_add(folders, common);
    strings_add(folders, path_from(include, intern_take(g_strdup_printf("%s/c++/%s/%s", before,
                                                                        newest, after))));
    strings_add(folders, path_from(common, "backward"));
}

void cxx_folders_find(const Target *target, Strings *folders)
{
    g_ptr_array_set_size(folders, 0);
    if (target_uses_zig(target)) {
        strings_add_all(folders, zig_library(target, true)->cxx_folders);
        return;
    }
    const char *include = path_from(target->sysroot ? target->sysroot : "/", "usr/include");
    if (!target->sysroot)
        add_newest(target->libc_include, ".", target->name, folders);
    if (target->sysroot && folder_has(include, "c++/v1/__config"))
        strings_add(folders, path_from(include, "c++/v1"));
    add_newest(include, target->multiarch, ".", folders);
    add_newest(include, ".", target->name, folders);
    if (target_shares_host(target) && target->shared_gcc_flag)
        add_newest(include, target->shares_host, target->shared_gcc_flag + strlen("-m"), folders);
}

const char *cxx_library_advice(const Target *target)
{
    if (target->sysroot)
        return "install the C++ library's headers in the target's sysroot";
    if (target_is_host(target) || !target->gcc_package)
        return intern_take(
            g_strconcat("install the C++ library's headers: ", install_command("g++"), NULL));
    g_autoptr(Strings) versions = folder_entries("/usr/include/c++");
    g_autoptr(GString) package = g_string_new(
        versions->len > 0 && target->libc_package ? target->libc_package : target->gcc_package);
    g_autofree char *library =
        versions->len > 0 ? g_strconcat("libstdc++-", versions->pdata[versions->len - 1], NULL)
                          : g_strdup("");
    g_string_replace(package, "libc6", library, 1);
    g_string_replace(package, "gcc-", "g++-", 1);
    return intern_take(g_strconcat(
        "install the C++ library's headers for the target: ", install_command(package->str), NULL));
}
