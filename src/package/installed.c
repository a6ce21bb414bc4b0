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
