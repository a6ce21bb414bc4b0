#include "base/paths.h"

#include <fnmatch.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* realpath asks the kernel about every folder on the way, and a run asks about each file often. */
static const char *resolve(const char *path)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static GHashTable *known;
    pthread_mutex_lock(&lock);
    known = known ? known : g_hash_table_new(g_str_hash, g_str_equal);
    const char *real = g_hash_table_lookup(known, path);
    pthread_mutex_unlock(&lock);
    if (real)
        return real;

    struct stat status;
    if (lstat(path, &status) != 0)
        return NULL;
    const char *folder = S_ISREG(status.st_mode) ? resolve(path_folder(path)) : NULL;
    real = intern_take(folder ? g_build_filename(folder, path_name(path), NULL)
                              : realpath(path, NULL));
    if (real) {
        const char *key = g_intern_string(path);
        pthread_mutex_lock(&lock);
        g_hash_table_insert(known, (void *)key, (void *)real);
        pthread_mutex_unlock(&lock);
    }
    return real;
}

const char *path_from(const char *folder, const char *path)
{
    /* Only the file system knows where .. leads from a linked folder. */
    if (strstr(path, "..")) {
        g_autofree char *joined = folder && !g_path_is_absolute(path)
                                      ? g_build_filename(folder, path, NULL)
                                      : g_strdup(path);
        const char *real = resolve(joined);
        if (real)
            return real;
    }
    return intern_take(g_canonicalize_filename(path, folder));
}

const char *path_real(const char *path)
{
    const char *real = resolve(path);
    return real ? real : path_from(NULL, path);
}

const char *path_folder(const char *path)
{
    return intern_take(g_path_get_dirname(path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_below(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] != '/' && path[length] != '\0'))
        return NULL;
    return path + length + (path[length] == '/');
}

const char *path_below_any(const char *path, const Strings *folders)
{
    EACH (const char, folder, folders)
        if (path_below(path, folder))
            return path_below(path, folder);
    return NULL;
}

const char *path_common(const char *folder, const char *path)
{
    while (!path_below(path, folder) && strchr(folder, '/') && strcmp(folder, "/") != 0)
        folder = path_folder(folder);
    return g_intern_string(folder);
}

const char *path_relative(const char *path, const char *folder)
{
    GString *way = g_string_new("");
    for (; !path_below(path, folder); folder = path_folder(folder))
        g_string_append(way, "../");
    g_string_append(way, path_below(path, folder));
    if (g_str_has_suffix(way->str, "/"))
        g_string_truncate(way, way->len - 1);
    return intern_take(g_string_free(way->len > 0 ? way : g_string_append(way, "."), FALSE));
}

bool path_is_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool path_is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool folder_has(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool path_matches(const char *path, const char *pattern)
{
    g_autofree char *trimmed = g_strdup(g_str_has_prefix(pattern, "./") ? pattern + 2 : pattern);
    if (g_str_has_suffix(trimmed, "/"))
        trimmed[strlen(trimmed) - 1] = '\0';
    const char *glob = g_str_has_prefix(trimmed, "**/") ? trimmed + 3 : trimmed;
    int flags = FNM_LEADING_DIR | (strstr(glob, "**") ? 0 : FNM_PATHNAME);
    for (const char *tail = path; tail;) {
        if (fnmatch(glob, tail, flags) == 0)
            return true;
        tail = strchr(tail, '/');
        tail = tail ? tail + 1 : NULL;
    }
    return false;
}

bool path_matches_any(const char *path, const Strings *patterns)
{
    EACH (const char, pattern, patterns)
        if (path_matches(path, pattern))
            return true;
    return false;
}
