/* Tests that are data: one for each folder. */
#include "support/support.h"

struct criterion_test_params folders_in(const char *parent)
{
    GArray *folders = g_array_new(FALSE, TRUE, sizeof(Folder));
    g_autoptr(GDir) dir = g_dir_open(parent, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        Folder folder = {{0}};
        g_strlcpy(folder.name, name, sizeof folder.name);
        g_array_append_val(folders, folder);
    }
    if (folders->len == 0)
        g_error("nothing in %s; run the tests from the top of the repository", parent);
    return cr_make_param_array(Folder, folders->data, folders->len);
}

void copy_folder(const char *parent, const Folder *folder)
{
    must("cp -R \"$ROOT/%s/%s\" .", parent, folder->name);
}
