#include "package/installed.h"

#include "base/files.h"
#include "base/paths.h"

#include <string.h>

Strings *installed_include_roots(void)
{
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    Strings *roots = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *value = g_getenv(variables[i]);
        g_auto(GStrv) folders = g_strsplit(value ? value : "", ":", -1);
        for (char **folder = folders; *folder; folder++)
            strings_add_once(roots, path_from(NULL, *folder));
    }
    strings_add_vector(roots, (char *[]){"/usr/local/include", "/usr/include/" ABICHECK_HOST,
                                         "/usr/include", NULL});
    return roots;
}

void installed_add_beside(const char *header, Strings *folders)
{
    const char *include = g_strrstr(path_folder(header), "/include/");
    g_autoptr(Strings) roots = installed_include_roots();
    EACH (const char, root, roots) {
        const char *folder = include ? path_from(root, include + strlen("/include/")) : NULL;
        if (folder && path_is_folder(folder))
            strings_add_once(folders, folder);
    }
}

static void find_below(const char *folder, const char *name, int levels, Strings *found)
{
    g_autoptr(Strings) entries = folder_entries(folder);
    EACH (const char, entry, entries) {
        const char *inner = path_from(folder, entry);
        /* The compiler and the other targets have folders here too. */
        if (strcmp(entry, "c++") == 0 || strstr(entry, "-linux-") || !path_is_folder(inner))
            continue;
        if (folder_has(inner, name))
            strings_add_once(found, path_real(inner));
        else if (levels > 1)
            find_below(inner, name, levels - 1, found);
    }
}

const char *installed_find_folder(const char *name)
{
    g_autoptr(Strings) roots = installed_include_roots();
    g_autoptr(Strings) found = g_ptr_array_new();
    for (guint i = 0; i < roots->len && found->len == 0; i++)
        if (path_is_folder(roots->pdata[i]))
            find_below(roots->pdata[i], name, 2, found);
    return found->len == 1 ? found->pdata[0] : NULL;
}
