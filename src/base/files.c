#include "base/files.h"

#include "base/error.h"
#include "base/paths.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

char *file_read(const char *path, size_t limit_bytes, size_t *length, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_null(error, "%s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail_null(error, "%s: not a regular file", path);
    if ((size_t)status.st_size > limit_bytes)
        return fail_null(error, "%s: larger than the limit of %zu MiB for a file of its kind", path,
                         limit_bytes >> 20);
    char *text = NULL;
    g_file_get_contents(path, &text, length, error);
    return text;
}

bool text_is_utf16(const char *text)
{
    return g_str_has_prefix(text, "\xFF\xFE") || g_str_has_prefix(text, "\xFE\xFF");
}

char *file_read_text(const char *path, size_t limit_bytes, size_t *length, GError **error)
{
    g_autofree char *text = file_read(path, limit_bytes, length, error);
    if (text && text_is_utf16(text))
        return fail_null(error, "%s: the file is UTF-16 text; save it as UTF-8", path);
    return g_steal_pointer(&text);
}

const char *skip_byte_order_mark(const char *text)
{
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

static bool write_stream(FILE *stream, const char *name, const char *data, size_t length,
                         GError **error)
{
    if (!stream || fwrite(data, 1, length, stream) != length || fflush(stream) != 0)
        return fail(error, "%s: cannot write: %s", name, g_strerror(errno));
    return true;
}

bool file_write(const char *path, const char *data, size_t length, GError **error)
{
    if (!path)
        return write_stream(stdout, "standard output", data, length, error);

    /* A rename would replace a device or a pipe, not write to it. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        FILE *stream = fopen(path, "w");
        bool written = write_stream(stream, path, data, length, error);
        if (stream)
            (void)fclose(stream);
        return written;
    }

    /* Signals wait until the temporary file is renamed or removed. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool written = g_file_set_contents_full(
        path_real(path), data, (gssize)length,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!written)
        g_prefix_error(error, "%s: cannot write: ", path);
    return written;
}

typedef struct {
    PathFilter wanted, enter;
    void *context;
    Strings *out;
    Strings *dangling;        /* may be NULL */
    Strings *folders, *links; /* still to visit */
} Walk;

static bool list_folder(Walk *walk, const char *folder, GError **error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return fail(error, "%s: cannot list: %s", folder, g_strerror(errno));
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
        g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
        bool plain = entry->d_type == DT_REG;
        if (entry->d_type == DT_DIR || (!plain && path_is_folder(path))) {
            if (!walk->enter || walk->enter(path, walk->context))
                strings_add(entry->d_type == DT_DIR ? walk->folders : walk->links, path);
        } else if ((plain || path_is_file(path)) &&
                   (!walk->wanted || walk->wanted(path, walk->context))) {
            strings_add(walk->out, path);
        } else if (!plain && walk->dangling && !g_file_test(path, G_FILE_TEST_EXISTS)) {
            strings_add(walk->dangling, path);
        }
    }
    closedir(listing);
    return true;
}

bool files_below(const char *folder, PathFilter wanted, PathFilter enter, void *context,
                 Strings *out, GError **error)
{
    return files_and_dangling_below(folder, wanted, enter, context, out, NULL, error);
}

bool files_and_dangling_below(const char *folder, PathFilter wanted, PathFilter enter,
                              void *context, Strings *out, Strings *dangling, GError **error)
{
    g_autoptr(Strings) folders = g_ptr_array_new();
    g_autoptr(Strings) links = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Walk walk = {wanted, enter, context, out, dangling, folders, links};
    strings_add(folders, folder);
    while (folders->len > 0 || links->len > 0) {
        /* Links come last, so that a folder is listed under its own name where it has one. */
        if (folders->len == 0)
            strings_sort(links);
        Strings *from = folders->len > 0 ? folders : links;
        const char *next = g_ptr_array_steal_index(from, from->len - 1);
        struct stat status;
        if (stat(next, &status) != 0)
            return fail(error, "%s: %s", next, g_strerror(errno));
        if (from == links && path_below(path_real(folder), path_real(next)))
            continue;
        if (g_hash_table_add(seen, g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev,
                                                   (uintmax_t)status.st_ino)) &&
            !list_folder(&walk, next, error))
            return false;
    }
    strings_sort(out);
    if (dangling)
        strings_sort(dangling);
    return true;
}

int file_times_compare(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? (a.tv_sec > b.tv_sec) - (a.tv_sec < b.tv_sec)
                                : (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

Strings *folder_entries(const char *folder)
{
    Strings *names = g_ptr_array_new();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        strings_add(names, name);
    strings_sort(names);
    return names;
}
