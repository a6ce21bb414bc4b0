/* An entry is one file, named by the digest of its key. It holds its value and then that value's
 * checksum. It is renamed into place, so runs that share the folder need no lock. */
#include "base/cache.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"

#include <fcntl.h>
#include <libdeflate.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The user may name a folder that holds other files too, so nothing outside this one is touched. */
#define ENTRIES "builds"

static const size_t limit_bytes = (size_t)LIMIT_CACHE_MIB << 20;

typedef struct {
    const char *path;
    time_t used;
    size_t bytes;
} CacheEntry;

static const char *entry_path(const char *folder, const char *key)
{
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return path_from(path_from(path_from(NULL, folder), ENTRIES), name);
}

GVariant *cache_load(const char *folder, const char *key, const GVariantType *type)
{
    const char *path = folder ? entry_path(folder, key) : NULL;
    size_t length = 0;
    g_autofree char *data = path ? file_read(path, limit_bytes, &length, NULL) : NULL;
    uint32_t checksum = 0;
    if (!data || length <= sizeof checksum)
        return NULL;
    length -= sizeof checksum;
    memcpy(&checksum, data + length, sizeof checksum);
    if (checksum != libdeflate_crc32(0, data, length))
        return NULL;
    (void)utimensat(AT_FDCWD, path, NULL, 0);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&data), length);
    return g_variant_ref_sink(g_variant_new_from_bytes(type, bytes, FALSE));
}

static int latest_first(const void *left, const void *right)
{
    time_t a = ((const CacheEntry *)left)->used;
    time_t b = ((const CacheEntry *)right)->used;
    return (a < b) - (a > b);
}

static void make_room(const char *entries, size_t needed_bytes)
{
    g_autoptr(Strings) names = folder_entries(entries);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(CacheEntry));
    EACH (const char, name, names) {
        struct stat status;
        if (lstat(path_from(entries, name), &status) != 0 ||
            strspn(name, "0123456789abcdef") !=
                2 * (size_t)g_checksum_type_get_length(G_CHECKSUM_SHA256))
            continue;
        CacheEntry entry = {path_from(entries, name), status.st_mtime, (size_t)status.st_size};
        g_array_append_val(all, entry);
    }
    g_array_sort(all, latest_first);
    for (guint i = 0; i < all->len; i++) {
        const CacheEntry *entry = &g_array_index(all, CacheEntry, i);
        needed_bytes += entry->bytes;
        if (needed_bytes > limit_bytes)
            (void)unlink(entry->path);
    }
}

void cache_store(const char *folder, const char *key, GVariant *value)
{
    const char *path = folder ? entry_path(folder, key) : NULL;
    size_t length = g_variant_get_size(value);
    if (!path || length > limit_bytes / 2 || g_mkdir_with_parents(path_folder(path), 0700) != 0)
        return;
    if (!folder_has(path_folder(path), CACHE_TAG_FILE))
        file_write(path_from(path_folder(path), CACHE_TAG_FILE), CACHE_TAG_TEXT,
                   strlen(CACHE_TAG_TEXT), NULL);
    make_room(path_folder(path), length);
    g_autoptr(GString) data = g_string_new_len(g_variant_get_data(value), (gssize)length);
    uint32_t checksum = libdeflate_crc32(0, data->str, length);
    g_string_append_len(data, (const char *)&checksum, sizeof checksum);
    file_write(path, data->str, data->len, NULL);
}
