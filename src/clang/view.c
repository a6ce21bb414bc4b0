#include "clang/view.h"

#include "base/error.h"
#include "base/lock.h"
#include "base/paths.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/mman.h>

/* Writes a virtual file system to a file in memory, and returns its path. */
static const char *write_view(const char *view, const char *folder, const Strings *entries,
                              GError **error)
{
    json_t *contents = json_array();
    EACH (const char, name, entries) {
        const char *path = path_from(folder, name);
        json_array_append_new(contents, json_pack("{ss ss ss}", "type",
                                                  path_is_folder(path) ? "directory-remap" : "file",
                                                  "name", name, "external-contents", path));
    }
    json_auto_t *root = json_pack("{si s[{ss ss so}]}", "version", 0, "roots", "type", "directory",
                                  "name", view, "contents", contents);
    g_autofree char *text = json_dumps(root, 0);
    int file = memfd_create("headers", MFD_CLOEXEC);
    if (file < 0 || dprintf(file, "%s", text) < 0)
        return fail_null(error, "cannot write a file in memory: %s", g_strerror(errno));
    return intern_take(g_strdup_printf("/proc/self/fd/%d", file));
}

typedef struct {
    const char *folder;
    Strings *entries;
} View;

static GHashTable *written;   /* the view and its entries -> a path */
static GHashTable *described; /* that path -> its View */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

const Strings *view_entries(const char *description, const char **folder)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&lock);
    const View *view = described ? g_hash_table_lookup(described, description) : NULL;
    *folder = view ? view->folder : *folder;
    return view ? view->entries : NULL;
}

bool view_add_flags(const char *view, const char *folder, const Strings *entries, Strings *out,
                    GError **error)
{
    g_autofree char *names = strings_join(entries, "/");
    g_autofree char *key = g_strconcat(view, "/", names, NULL);
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&lock);
    if (!written) {
        written = g_hash_table_new(g_str_hash, g_str_equal);
        described = g_hash_table_new(NULL, NULL);
    }
    const char *path = g_hash_table_lookup(written, key);
    if (!path && (path = write_view(view, folder, entries, error))) {
        View made = {g_intern_string(folder), g_ptr_array_copy((Strings *)entries, NULL, NULL)};
        g_hash_table_insert(written, g_steal_pointer(&key), (void *)path);
        g_hash_table_insert(described, (void *)path, g_memdup2(&made, sizeof made));
    }
    if (path)
        strings_add_vector(
            out, (char *[]){"-ivfsoverlay", (char *)path, "-isystem", (char *)view, NULL});
    return path != NULL;
}
