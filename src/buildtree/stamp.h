/* Tells whether a file or a folder is as it was when an answer was made from it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    const char *path;
    uint64_t identity; /* of its inode and times; while that stays, the content need not be read */
    uint64_t content;
} Stamp;

#define STAMP_TYPE "(aytt)"

Stamp stamp_of_bytes(const char *path, const struct stat *status, const char *data, size_t length);
/* A folder's stamp covers the names, sizes and times of all that is below it. */
Stamp stamp_of_path(const char *path);
bool stamp_holds(const Stamp *stamp);
