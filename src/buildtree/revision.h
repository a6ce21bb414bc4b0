/* Another state of a tree's sources than that on disk. */
#pragma once

#include "base/list.h"

typedef struct {
    const char *path;
    const char *copy; /* a file or a link with what the revision has there; NULL for nothing */
} RevisedFile;

typedef struct {
    const char *identity; /* it changes with the contents of any of the revision's files */
    GPtrArray *files;     /* RevisedFile: all that differ from the disk's */
} Revision;
