#include "clang/setting.h"

#include "base/files.h"
#include "base/paths.h"
#include "clang/compiler.h"
#include "clang/view.h"
#include "clang/zig.h"

#include <string.h>

Setting *setting_new(const Target *target, const Strings *c_library, const GPtrArray *macros,
                     Sources *sources, Lexicon *lexicon, GError **error)
{
    Arena *arena = arena_new();
    g_autoptr(Setting) setting = ARENA_NEW(arena, Setting);
    *setting = (Setting){
        .arena = arena,
        .target = target,
        .c_library = c_library,
        .sources = sources,
        .lexicon =
            lexicon ? lexicon : arena_own(arena, lexicon_new(), (GDestroyNotify)lexicon_free),
        .dialects = arena_table(arena, g_str_hash, g_str_equal),
        .prepared = arena_table(arena, NULL, NULL),
        .macros = arena_table(arena, g_str_hash, g_str_equal),
        .macros_unseen = arena_table(arena, g_str_hash, g_str_equal),
        .surveyed = arena_table(arena, NULL, NULL),
        .limits = arena_list(arena),
        .unwritten_facts = arena_list(arena),
        .compiler_folders = arena_list(arena),
        .own_facts = arena_list(arena),
        .log = arena_list(arena),
        .supplied = arena_list(arena),
    };
    if (sources)
        sources_list_supplied(sources, setting->supplied);
    EACH (MacroSetting, macro, macros) {
        g_hash_table_insert(setting->macros, (void *)macro->name, macro);
        if (!macro->shipped)
            g_hash_table_add(setting->macros_unseen, (void *)macro->name);
    }
    return c_library_find(arena, target, &setting->library, error) ? g_steal_pointer(&setting)
                                                                   : NULL;
}

void setting_follow_compiler(Setting *setting, const Flags *flags)
{
    const Target *target = setting->target;
    c_library_follow_compiler(&setting->library, target, flags);
    setting->assumes_toolchain = c_library_lacks_compiler(&setting->library, target, flags);
    g_autofree char *assumed = strings_join(target->toolchain_flags, " ");
    if (setting->assumes_toolchain)
        strings_add(setting->limits,
                    intern_take(g_strdup_printf(
                        "%s has no compiler at hand, and is read as on current Debian: %s",
                        target->name, assumed)));
}

void setting_free(Setting *setting)
{
    arena_free(setting->arena);
}

void setting_add_flags(const Setting *setting, const Flags *flags, Strings *out)
{
    if (setting->assumes_toolchain)
        strings_add_all(out, setting->target->toolchain_flags);
    if (target_uses_zig(setting->target))
        strings_add_all(out, zig_library(setting->target, flags->is_cxx)->flags);
    if (setting->is_configured)
        strings_add_all(out, setting->unwritten_facts);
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

bool setting_names_c_library(const Setting *setting, const char *relative)
{
    g_autofree char *top = g_strndup(relative, strcspn(relative, "/"));
    return strings_have(setting->c_library, top);
}

bool setting_hides_part_of(const Setting *setting, guint folder_index)
{
    return folder_index >= setting->library.own_count &&
           setting->target->abi->system != SYSTEM_GLIBC;
}

static bool add_without_c_library(const Setting *setting, const char *folder, Strings *out,
                                  GError **error)
{
    g_autoptr(Strings) entries = folder_entries(folder);
    for (guint i = entries->len; i-- > 0;)
        if (setting_names_c_library(setting, entries->pdata[i]) ||
            strcmp(entries->pdata[i], ABICHECK_HOST) == 0)
            g_ptr_array_remove_index(entries, i);
    return view_add_flags(intern_take(g_strconcat("/abicheck-host", folder, ".view", NULL)), folder,
                          entries, out, error);
}

void sysroot_add_folders(const char *sysroot, Strings *folders)
{
    const char *const below[] = {"usr/local/include", ("usr/include/" ABICHECK_HOST),
                                 "usr/include"};
    for (size_t i = 0; sysroot && i < G_N_ELEMENTS(below); i++)
        if (folder_has(sysroot, below[i]))
            strings_add(folders, path_from(sysroot, below[i]));
}

bool setting_add_clang_flags(const Setting *setting, const char *sysroot, Strings *out,
                             GError **error)
{
    /* The build's sysroot has its dependencies. The C library is still the target's own. */
    g_autoptr(Strings) dependencies = g_ptr_array_new();
    sysroot_add_folders(sysroot, dependencies);
    EACH (const char, folder, dependencies)
        if (!add_without_c_library(setting, folder, out, error))
            return false;
    /* A toolchain folder that does not exist spares the driver its search for a gcc. */
    strings_add_vector(out,
                       (char *[]){"-target", (char *)setting->target->triple,
                                  "--gcc-toolchain=/dev/null", "-nostdinc", "-Wno-everything",
                                  "-Wunknown-attributes", "-Wsystem-headers", "-ferror-limit=0",
                                  "-fmacro-backtrace-limit=0", "-fno-spell-checking", NULL});
    /* Whatever then has default visibility asked for it. */
    strings_add(out, "-fvisibility=protected");
    EACH (const char, folder, setting->library.folders)
        if (!setting_hides_part_of(setting, folder_index))
            strings_add_vector(out, (char *[]){"-isystem", (char *)folder, NULL});
        else if (!add_without_c_library(setting, folder, out, error))
            return false;
    strings_add_all(out, setting->target->flags);
    return true;
}

/* The part of the path below the deepest system folder that holds it, or NULL. */
static const char *below_system(const Setting *setting, const char *path, const char **folder)
{
    const char *shortest = NULL;
    EACH (const char, candidate, setting->library.folders) {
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
    const CLibrary *library = &setting->library;
    guint position = 0;
    g_ptr_array_find(library->folders, folder, &position);
    bool is_own = position < library->own_count;
    if (is_own && target_uses_zig(setting->target))
        return HOME_C_LIBRARY;
    bool of_host = !target_is_host(setting->target) && strcmp(folder, HOST_MULTIARCH_INCLUDE) == 0;
    if (!setting_names_c_library(setting, below))
        return of_host ? HOME_BORROWED : HOME_DEPENDENCY;
    if (is_own || !library->folder)
        return of_host && !library->stub ? HOME_WRONG_C_LIBRARY : HOME_C_LIBRARY;
    /* Packages add their own headers to folders such as sys/ and rpc/ in the shared folder. Without
     * a multiarch folder, the host's own are there too. */
    bool shared = strcmp(folder, HOST_INCLUDE) == 0 &&
                  (!strchr(below, '/') || folder_has(HOST_INCLUDE, "bits/types.h"));
    return shared || of_host ? HOME_WRONG_C_LIBRARY : HOME_C_LIBRARY;
}

bool setting_has_own_header(const Setting *setting, const char *name)
{
    for (guint i = 0; i < setting->library.own_count; i++)
        if (folder_has(setting->library.folders->pdata[i], name))
            return true;
    return false;
}

const char *setting_own_copy(const Setting *setting, const char *path)
{
    const char *below = path_below(path, HOST_MULTIARCH_INCLUDE);
    if (!below)
        below = path_below(path, HOST_INCLUDE);
    if (below && setting_names_c_library(setting, below))
        EACH (const char, folder, setting->library.folders)
            if (folder_has(folder, below))
                return path_from(folder, below);
    return path;
}
