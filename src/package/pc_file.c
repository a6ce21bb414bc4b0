#include "package/pc_file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "buildtree/command.h"

#include <libpkgconf/libpkgconf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pkgconf_client_t, pkgconf_client_free)

/* Version 1.9 took the const from a handler's data. */
#if LIBPKGCONF_VERSION < 10900
typedef const void *HandlerData;
#else
typedef void *HandlerData;
#endif

static const pkgconf_cross_personality_t *host_personality(void)
{
    static pkgconf_cross_personality_t *personality;
    if (g_once_init_enter(&personality))
        g_once_init_leave(&personality, pkgconf_cross_personality_default());
    return personality;
}

static pkgconf_client_t *client_new(void)
{
    pkgconf_client_t *client = pkgconf_client_new(NULL, NULL, host_personality());
    pkgconf_client_set_flags(
        client,
        PKGCONF_PKG_PKGF_NO_CACHE |
            (g_getenv("PKG_CONFIG_DISABLE_UNINSTALLED") ? PKGCONF_PKG_PKGF_NO_UNINSTALLED : 0));
    return client;
}

/* libpkgconf drops a field that it cannot split into words, and only warns. */
static bool note_dropped_field(const char *message, const pkgconf_client_t *client G_GNUC_UNUSED,
                               HandlerData dropped)
{
    const char *cause = strstr(message, "unable to parse field");
    if (cause)
        *(const char **)dropped = intern_take(g_strchomp(g_strdup(cause)));
    return true;
}

static bool has_field(const char *text, const char *names)
{
    g_autofree char *pattern = g_strdup_printf("^(%s):", names);
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS,
                                0);
}

/* libpkgconf refuses a file that lacks a Name, a Description or a Version, though its flags are
 * clear. It reads only from a path, so a copy is given empty ones. */
static pkgconf_pkg_t *load_completed(pkgconf_client_t *client, const char *path, const char *text,
                                     GError **error)
{
    if (!has_field(text, "Name|Version|Cflags|(Libs|Requires)[.a-z]*"))
        return fail_null(error, "%s: not a pkg-config file", path);
    g_autofree char *copy = NULL;
    int descriptor = g_file_open_tmp("abicheck-XXXXXX.pc", &copy, error);
    if (descriptor < 0)
        return NULL;
    close(descriptor);
    g_autofree char *whole =
        g_strconcat(has_field(text, "Name") ? "" : "Name:\n",
                    has_field(text, "Description") ? "" : "Description:\n",
                    has_field(text, "Version") ? "" : "Version:\n", text, NULL);
    pkgconf_tuple_add_global(client, "pcfiledir", path_folder(path));
    bool written = file_write(copy, whole, strlen(whole), error);
    pkgconf_pkg_t *package = written ? pkgconf_pkg_find(client, copy) : NULL;
    unlink(copy);
    return package || !written ? package : fail_null(error, "%s: not a pkg-config file", path);
}

/* How fragments are grouped differs between versions of the library; their text does not. */
static void add_words(const pkgconf_list_t *fragments, Strings *words)
{
    char *line = pkgconf_fragment_render(fragments, true, NULL);
    command_split(line ? line : "", words, NULL);
    free(line);
}

static void add_requirements(Arena *arena, const pkgconf_list_t *list, GPtrArray *out)
{
    for (const pkgconf_node_t *node = list->head; node; node = node->next) {
        const pkgconf_dependency_t *dependency = node->data;
        const char *name = dependency->package;
        Requirement requirement = {
            intern_take(g_strconcat(name, g_str_has_suffix(name, ".pc") ? "" : ".pc", NULL)),
            intern_take(dependency->version
                            ? g_strjoin(" ", name, pkgconf_pkg_get_comparator(dependency),
                                        dependency->version, NULL)
                            : g_strdup(name)),
            dependency->flags & PKGCONF_PKG_DEPF_INTERNAL};
        g_ptr_array_add(out, arena_copy(arena, &requirement, sizeof requirement));
    }
}

static const PcFile *read_package(Arena *arena, const char *path, const char *text, bool is_on_disk,
                                  GError **error)
{
    const char *dropped = NULL;
    g_autoptr(pkgconf_client_t) client = client_new();
    pkgconf_client_set_warn_handler(client, note_dropped_field, (void *)&dropped);
    const char *plain = skip_byte_order_mark(text);
    pkgconf_pkg_t *package = is_on_disk && plain == text && g_str_has_suffix(path, ".pc")
                                 ? pkgconf_pkg_find(client, path)
                                 : NULL;
    package = package ? package : load_completed(client, path, plain, error);
    if (!package)
        return NULL;
    PcFile *file = ARENA_NEW(arena, PcFile);
    *file = (PcFile){*package->version ? g_intern_string(package->version) : NULL,
                     g_intern_string(pkgconf_tuple_find(client, &package->vars, "prefix")),
                     arena_list(arena), arena_list(arena), arena_list(arena)};
    add_words(&package->libs, file->libs);
    add_words(&package->libs_private, file->libs);
    add_words(&package->cflags, file->cflags);
    add_requirements(arena, &package->required, file->requirements);
    add_requirements(arena, &package->requires_private, file->requirements);
    pkgconf_pkg_unref(client, package);
    return dropped ? fail_null(error, "%s: %s\n  close the quotes in that field", path, dropped)
                   : file;
}

const PcFile *pc_file_read(Arena *arena, const char *path, GError **error)
{
    /* libpkgconf cuts a longer line short without a word. */
    g_autofree char *text = file_read_text(path, PKGCONF_BUFSIZE, NULL, error);
    return text ? read_package(arena, path, text, true, error) : NULL;
}

const PcFile *pc_file_parse(Arena *arena, const char *path, const char *text, GError **error)
{
    return read_package(arena, path, text, false, error);
}

static void add_path_list(const char *list, Strings *folders)
{
    g_auto(GStrv) parts = g_strsplit(list ? list : "", ":", -1);
    for (char **part = parts; *part; part++)
        if (**part)
            strings_add_once(folders, path_from(NULL, *part));
}

/* A sysroot may be of any distribution and any machine. */
static void add_sysroot_folders(const char *sysroot, const char *prefix, Strings *folders)
{
    const char *base = path_from(path_from(NULL, sysroot), prefix);
    const char *lib = path_from(base, "lib");
    g_autoptr(Strings) places = g_ptr_array_new();
    g_autoptr(Strings) names = folder_entries(lib);
    if (strings_have(names, ABICHECK_HOST))
        strings_add(places, path_from(lib, ABICHECK_HOST));
    EACH (const char, name, names)
        if (strstr(name, "-linux-"))
            strings_add(places, path_from(lib, name));
    strings_add(places, path_from(base, "lib64"));
    strings_add(places, lib);
    strings_add(places, path_from(base, "share"));
    EACH (const char, place, places)
        strings_add_once(folders, path_from(place, "pkgconfig"));
}

void pc_file_add_search_path(const char *sysroot, Strings *folders)
{
    add_path_list(g_getenv("PKG_CONFIG_PATH"), folders);
    if (g_getenv("PKG_CONFIG_LIBDIR")) {
        add_path_list(g_getenv("PKG_CONFIG_LIBDIR"), folders);
    } else if (sysroot && !g_str_equal(path_real(sysroot), "/")) {
        add_sysroot_folders(sysroot, "usr/local", folders);
        add_sysroot_folders(sysroot, "usr", folders);
    } else {
        for (const pkgconf_node_t *node = host_personality()->dir_list.head; node;
             node = node->next)
            add_path_list(((const pkgconf_path_t *)node->data)->path, folders);
    }
}

/* A file that libpkgconf passes over may still be read, or else gives an error that names it. */
static PcMatch find_incomplete(const Requirement *requirement, const Strings *folders)
{
    EACH (const char, folder, folders)
        if (folder_has(folder, requirement->file))
            return (PcMatch){path_from(folder, requirement->file), true};
    return (PcMatch){0};
}

PcMatch pc_file_find(const Requirement *requirement, const Strings *folders)
{
    g_autoptr(pkgconf_client_t) client = client_new();
    EACH (const char, folder, folders)
        pkgconf_path_add(folder, &client->dir_list, false);
    pkgconf_list_t wanted = PKGCONF_LIST_INITIALIZER;
    pkgconf_dependency_parse_str(client, &wanted, requirement->written, 0);
    unsigned faults = 0;
    pkgconf_pkg_t *package =
        wanted.head ? pkgconf_pkg_verify_dependency(client, wanted.head->data, &faults) : NULL;
    PcMatch match = package
                        ? (PcMatch){package->filename ? path_from(NULL, package->filename) : NULL,
                                    faults == PKGCONF_PKG_ERRF_OK}
                        : find_incomplete(requirement, folders);
    if (package)
        pkgconf_pkg_unref(client, package);
    pkgconf_dependency_free(&wanted);
    return match;
}
