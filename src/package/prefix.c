#include "package/prefix.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/paths.h"
#include "package/pkgconfig.h"

#include <string.h>

static void add_existing(Strings *folders, const char *base, const char *name)
{
    if (path_is_folder(path_from(base, name)))
        strings_add_once(folders, path_real(path_from(base, name)));
}

Prefix *prefix_open(Arena *arena, const Selection *selection, const char *path, GError **error)
{
    if (!path_is_folder(path))
        return fail_null(error, "%s: no such folder; a prefix holds include/ and perhaps lib/",
                         path);
    Prefix *prefix = ARENA_NEW(arena, Prefix);
    *prefix = (Prefix){
        .given = path,
        .path = path_real(path),
        .label = path_name(path_from(NULL, path)),
        .is_environment = folder_has(path, "conda-meta"),
        .include_folders = arena_list(arena),
        .library_folders = arena_list(arena),
        .top_names = arena_list(arena),
    };
    const Target *target = selection->targets->pdata[0];
    const char *multiarch = target->multiarch ? target->multiarch : "";
    g_autoptr(Strings) bases = g_ptr_array_new();
    add_existing(bases, prefix->path, ".");
    add_existing(bases, prefix->path, "usr");
    /* Toolkits for several machines keep each one's files under targets/. */
    g_autoptr(Strings) machines = folder_entries(path_from(prefix->path, "targets"));
    EACH (const char, machine, machines)
        add_existing(bases, path_from(prefix->path, "targets"), machine);
    EACH (const char, base, bases) {
        add_existing(prefix->include_folders, base, "include");
        add_existing(prefix->include_folders, path_from(base, "include"), multiarch);
        const char *const libraries[] = {"lib", "lib64", "lib/stubs", "lib64/stubs"};
        for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
            add_existing(prefix->library_folders, base, libraries[i]);
        add_existing(prefix->library_folders, path_from(base, "lib"), multiarch);
    }
    EACH (const char, folder, prefix->include_folders) {
        g_autoptr(Strings) names = folder_entries(folder);
        prefix->is_system |=
            strings_have(names, "stdio.h") || strcmp(folder, "/usr/local/include") == 0;
        EACH (const char, name, names)
            if (strcmp(name, multiarch) != 0 &&
                !strings_have(selection->contract->known_targets.c_library, name))
                strings_add(prefix->top_names, name);
    }
    if (prefix->top_names->len == 0)
        return fail_null(error,
                         "%s: the prefix has no headers under include/, so it lacks the "
                         "dependency\n  unpack the development package there too",
                         path);
    return prefix;
}

const char *prefix_header_name(const Prefix *prefix, const char *path)
{
    const char *name = NULL;
    EACH (const char, folder, prefix->include_folders) {
        const char *below = path_below(path, folder);
        if (below && (!name || strlen(below) < strlen(name)))
            name = below;
    }
    return name;
}

bool prefix_has_header(const Prefix *prefix, const char *name)
{
    EACH (const char, folder, prefix->include_folders)
        if (folder_has(folder, name))
            return true;
    return false;
}

/* conda keeps a record of each package, with the list of its files. */
static const char *conda_version(const Prefix *prefix, const char *header)
{
    const char *folder = path_from(prefix->path, "conda-meta");
    g_autoptr(Strings) records = folder_entries(folder);
    g_autofree char *listed = g_strconcat("include/", header, "\"", NULL);
    EACH (const char, name, records) {
        g_autofree char *text = file_read(path_from(folder, name), LIMIT_JSON_BYTES, NULL, NULL);
        g_autoptr(json_t) record =
            text && strstr(text, listed) ? json_parse(name, text, strlen(text), NULL) : NULL;
        if (json_text(record, "version"))
            return g_intern_string(json_text(record, "version"));
    }
    return NULL;
}

void prefix_find_version(Prefix *prefix, const char *header)
{
    const char *version = conda_version(prefix, header);
    g_autofree char *stem = g_strndup(path_name(header), strcspn(path_name(header), "."));
    EACH (const char, folder, prefix->library_folders) {
        g_autoptr(Strings) files = folder_entries(path_from(folder, "pkgconfig"));
        EACH (const char, file, files) {
            g_autofree char *package = g_strndup(file, strcspn(file, "."));
            if (!version &&
                (files->len == 1 ||
                 strcmp(package + (g_str_has_prefix(package, "lib") ? 3 : 0), stem) == 0))
                version = pkgconfig_version(path_from(path_from(folder, "pkgconfig"), file));
        }
    }
    prefix->has_version = version && *version;
    prefix->label = prefix->has_version ? version : prefix->label;
}
