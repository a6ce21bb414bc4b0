#include "buildtree/copied_times.h"

#include "base/files.h"
#include "base/paths.h"

static int oldest_first(const void *left, const void *right)
{
    return file_times_compare((*(const Mirrored *const *)left)->modified,
                              (*(const Mirrored *const *)right)->modified);
}

/* NULL if the file lies where the tree was configured. */
static const char *original_of(const Site *site, const char *path)
{
    for (guint i = 0; i + 1 < site->aliases->len; i += 2) {
        const char *below = path_below(path, site->aliases->pdata[i + 1]);
        if (below && site->aliases->pdata[i] != site->aliases->pdata[i + 1])
            return path_from(site->aliases->pdata[i], below);
    }
    return NULL;
}

/* The first file that differs marks where work on the copy began. From there on each file keeps its
 * time, since an edit may have been undone after a build. */
void copied_times_restore(const Site *site, const GPtrArray *files, GPtrArray *changed)
{
    g_autoptr(GPtrArray) copied = g_ptr_array_new();
    EACH (Mirrored, file, files)
        if (file->stamp.identity && original_of(site, file->stamp.path))
            g_ptr_array_add(copied, file);
    g_ptr_array_sort(copied, oldest_first);
    EACH (Mirrored, file, copied) {
        const char *original = original_of(site, file->stamp.path);
        struct stat status;
        int order =
            stat(original, &status) == 0 ? file_times_compare(status.st_mtim, file->modified) : 1;
        if (order > 0 || (order < 0 && stamp_of_path(original).content != file->stamp.content))
            return;
        file->modified = status.st_mtim;
        if (order < 0)
            g_ptr_array_add(changed, file);
    }
}
