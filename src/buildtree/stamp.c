#include "buildtree/stamp.h"

#include "base/files.h"
#include "base/limits.h"

#include <libdeflate.h>
#include <string.h>

/* A folder with more entries than this never has the same stamp twice. */
enum {
    MOST_ENTRIES = 50 * 1000
};

static uint64_t digest(uint64_t before, const void *data, size_t length)
{
    return (uint64_t)libdeflate_crc32((uint32_t)(before >> 32), data, length) << 32 |
           libdeflate_adler32((uint32_t)before % 65521, data, length);
}

static uint64_t identity_of(const struct stat *status)
{
    const int64_t fields[] = {(int64_t)status->st_ino, status->st_size,
                              status->st_mtim.tv_sec,  status->st_mtim.tv_nsec,
                              status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
    return digest(1, fields, sizeof fields);
}

Stamp stamp_of_bytes(const char *path, const struct stat *status, const char *data, size_t length)
{
    /* Whether a script may be run decides a step as much as its text does. */
    return (Stamp){path, identity_of(status),
                   digest(1 + (status->st_mode & S_IXUSR), data, length)};
}

static uint64_t digest_folder(uint64_t sum, const char *folder, guint *entries)
{
    g_autoptr(Strings) names = folder_entries(folder);
    EACH (const char, name, names) {
        if (++*entries > MOST_ENTRIES)
            return g_random_int();
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status = {0};
        (void)lstat(path, &status);
        uint64_t identity = identity_of(&status);
        sum = digest(digest(sum, name, strlen(name)), &identity, sizeof identity);
        sum = S_ISDIR(status.st_mode) ? digest_folder(sum, path, entries) : sum;
    }
    return sum;
}

Stamp stamp_of_path(const char *path)
{
    struct stat status;
    guint entries = 0;
    if (stat(path, &status) != 0)
        return (Stamp){path, 0, 0};
    if (S_ISDIR(status.st_mode))
        return (Stamp){path, 0, digest_folder(1, path, &entries)};
    size_t length = 0;
    g_autofree char *data = file_read(path, LIMIT_SOURCE_BYTES, &length, NULL);
    return data ? stamp_of_bytes(path, &status, data, length)
                : (Stamp){path, identity_of(&status), identity_of(&status)};
}

bool stamp_holds(const Stamp *stamp)
{
    struct stat status;
    return (stat(stamp->path, &status) == 0 && identity_of(&status) == stamp->identity) ||
           stamp_of_path(stamp->path).content == stamp->content;
}
