/* A test of files that is asked once for each. Belongs to one thread at a time. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef struct FileFilter FileFilter;
typedef bool FileTest(const char *path, const void *context);

/* Lives as long as the arena, and so must the context. */
FileFilter *file_filter_new(Arena *arena, FileTest *test, const void *context);
/* `path` is interned. NULL is never accepted. */
bool file_filter_accepts(FileFilter *filter, const char *path);
