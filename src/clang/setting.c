#include "clang/setting.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "clang/compiler.h"

#include <string.h>

#define HOST_INCLUDE "/usr/include"
#define HOST_MULTIARCH_INCLUDE HOST_INCLUDE "/" ABICHECK_HOST

static char *setting_libc_advice(const Target *target)
{
    const char *package = target_is_host(target) ? "libc6-dev" : target->libc_package;
    if (target->sysroot)
        return g_strdup_printf("  its sysroot %s has none under usr/include or include; correct it "
                               "in abicheck.yaml",
                               target->sysroot);
    if (!package)
        return g_strdup_printf("  %s has none; give the target a sysroot or libc_include in "
                               "abicheck.yaml, or set freestanding",
                               target->libc_include);
    return g_strdup_printf("  install them: apt-get install %s\n"
                           "  or name a sysroot for this target in abicheck.yaml",
                           package);
}

static void add_folder(Setting *setting, const char *parent, const char *name)
{
    const char *folder = path_from(parent, name);
    if (path_is_folder(folder))
        strings_add_once(setting->system_folders, folder);
}

static bool find_in_sysroot(Setting *setting)
{
    const Target *target = setting->target;
    add_folder(setting, path_from(target->sysroot, "usr/include"), target->multiarch);
    add_folder(setting, target->sysroot, "usr/include");
    add_folder(setting, target->sysroot, "include");
    EACH (const char, folder, setting->system_folders)
        if (folder_has(folder, "stdio.h"))
            setting->libc_folder = folder;
    return setting->libc_folder || target->freestanding;
}

/* The order of Debian's cross compilers, then the host's multiarch folder to borrow from. */
static bool find_system_folders(Setting *setting)
{
    const Target *target = setting->target;
    if (target->sysroot || target->freestanding)
        return !target->sysroot || find_in_sysroot(setting);
    bool named = !g_str_has_prefix(target->libc_include, "/usr/");
    if ((named || !target_is_host(target)) && folder_has(target->libc_include, "stdio.h")) {
        setting->libc_folder = g_intern_string(target->libc_include);
        add_folder(setting, "/", target->libc_include);
    }
    add_folder(setting, "/", "/usr/local/include");
    add_folder(setting, HOST_INCLUDE, target->multiarch);
    add_folder(setting, "/", HOST_INCLUDE);
    add_folder(setting, "/", HOST_MULTIARCH_INCLUDE);
    return setting->libc_folder ||
           (!named && folder_has(HOST_INCLUDE, "stdio.h") &&
            (folder_has(path_from(HOST_INCLUDE, target->multiarch), "bits") ||
             setting_stub(setting)));
}

Setting *setting_new(const Target *target, const Strings *c_library, const GPtrArray *macros,
                     Sources *sources, GError **error)
{
    Arena *arena = arena_new();
    g_autoptr(Setting) setting = ARENA_NEW(arena, Setting);
    *setting = (Setting){
        .arena = arena,
        .target = target,
        .c_library = c_library,
        .sources = sources,
        .macros = arena_table(arena, g_str_hash, g_str_equal),
        .macros_seen = arena_table(arena, g_str_hash, g_str_equal),
        .probes = arena_table(arena, g_str_hash, g_str_equal),
        .system_folders = arena_list(arena),
        .compiler_folders = arena_list(arena),
        .own_facts = arena_list(arena),
        .log = arena_list(arena),
    };
    EACH (MacroSetting, macro, macros)
        g_hash_table_insert(setting->macros, (void *)macro->name, macro);
    if (find_system_folders(setting))
        return g_steal_pointer(&setting);
    g_autofree char *advice = setting_libc_advice(target);
    return fail_null(error, "no C library headers for %s\n%s", target->name, advice);
}

void setting_follow_compiler(Setting *setting, const Flags *flags)
{
    const Target *target = setting->target;
    const Strings *folders = compiler_system_folders(target, flags);
    const char *libc = NULL;
    for (guint i = 0; folders && !libc && i < folders->len; i++)
        if (folder_has(folders->pdata[i], "stdio.h") && folder_has(folders->pdata[i], "sys"))
            libc = folders->pdata[i];
    if (!libc || target->sysroot || target->freestanding || strcmp(libc, HOST_INCLUDE) == 0 ||
        !g_str_has_prefix(target->libc_include, "/usr/") || libc == path_real(target->libc_include))
        return;
    g_ptr_array_set_size(setting->system_folders, 0);
    EACH (const char, folder, folders)
        if (path_below(folder, libc) || path_below(folder, path_folder(path_folder(libc))))
            strings_add(setting->system_folders, folder);
    setting->libc_folder = libc;
}

void setting_free(Setting *setting)
{
    arena_free(setting->arena);
}

const char *setting_stub(const Setting *setting)
{
    const Target *target = setting->target;
    return !setting->libc_folder && target_shares_host(target) && target->shared_stub
               ? path_from(HOST_MULTIARCH_INCLUDE, target->shared_stub)
               : NULL;
}

void setting_add_flags(const Setting *setting, const Flags *flags, Strings *out)
{
    target_add_flags(setting->target, flags, out);
    GHashTableIter each;
    const MacroSetting *macro = NULL;
    for (g_hash_table_iter_init(&each, setting->macros);
         g_hash_table_iter_next(&each, NULL, (void **)&macro);) {
        strings_add(out, intern_take(g_strconcat("-U", macro->name, NULL)));
        if (macro->value)
            strings_add(out, intern_take(g_strconcat("-D", macro->name, "=", macro->value, NULL)));
    }
}

void setting_add_clang_flags(const Setting *setting, Strings *out)
{
    /* A toolchain folder that does not exist spares the driver its search for a gcc. */
    strings_add_vector(out,
                       (char *[]){"-target", (char *)setting->target->triple,
                                  "--gcc-toolchain=/dev/null", "-nostdinc", "-Wno-everything",
                                  "-Wunknown-attributes", "-Wsystem-headers", "-ferror-limit=0",
                                  "-fmacro-backtrace-limit=0", "-fno-spell-checking", NULL});
    /* Whatever then has default visibility asked for it. */
    strings_add(out, "-fvisibility=protected");
    EACH (const char, folder, setting->system_folders) {
        strings_add(out, "-isystem");
        strings_add(out, folder);
    }
    strings_add_all(out, setting->target->flags);
}

static bool is_c_library_name(const Setting *setting, const char *relative)
{
    g_autofree char *top = g_strndup(relative, strcspn(relative, "/"));
    return strings_have(setting->c_library, top);
}

/* The part of the path below the deepest system folder that holds it, or NULL. */
static const char *below_system(const Setting *setting, const char *path, const char **folder)
{
    const char *shortest = NULL;
    EACH (const char, candidate, setting->system_folders) {
        const char *below = path_below(path, candidate);
        if (below && (!shortest || below > shortest)) {
            shortest = below;
            *folder = candidate;
        }
    }
    return shortest;
}

bool setting_is_compilers(const Setting *setting, const char *path)
{
    EACH (const char, folder, setting->compiler_folders)
        if (path_below(path, folder))
            return true;
    return path_below(path, ABICHECK_CLANG_INCLUDE) || strcmp(path, POSE_FILE) == 0;
}

Home setting_home_of(const Setting *setting, const char *path)
{
    if (setting_is_compilers(setting, path))
        return HOME_C_LIBRARY;
    const char *folder = NULL;
    const char *below = below_system(setting, path, &folder);
    if (!below)
        return HOME_PROJECT;
    bool of_host = !target_is_host(setting->target) && strcmp(folder, HOST_MULTIARCH_INCLUDE) == 0;
    if (!is_c_library_name(setting, below))
        return of_host ? HOME_BORROWED : HOME_DEPENDENCY;
    /* Packages add their own headers to folders such as sys/ and rpc/ in the shared folder. */
    bool shared = strcmp(folder, HOST_INCLUDE) == 0 && setting->libc_folder && !strchr(below, '/');
    return shared || (of_host && !setting_stub(setting)) ? HOME_WRONG_C_LIBRARY : HOME_C_LIBRARY;
}

const char *setting_own_copy(const Setting *setting, const char *path)
{
    const char *below = path_below(path, HOST_MULTIARCH_INCLUDE);
    if (!below)
        below = path_below(path, HOST_INCLUDE);
    if (below && is_c_library_name(setting, below))
        EACH (const char, folder, setting->system_folders)
            if (folder_has(folder, below))
                return path_from(folder, below);
    return path;
}
