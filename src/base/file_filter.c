#include "base/file_filter.h"

struct FileFilter {
    FileTest *test;
    const void *context;
    GHashTable *answers; /* a path -> the filter, or NULL */
};

FileFilter *file_filter_new(Arena *arena, FileTest *test, const void *context)
{
    FileFilter filter = {test, context, arena_table(arena, NULL, NULL)};
    return arena_copy(arena, &filter, sizeof filter);
}

bool file_filter_accepts(FileFilter *filter, const char *path)
{
    void *answer = NULL;
    if (path && !g_hash_table_lookup_extended(filter->answers, path, NULL, &answer)) {
        answer = filter->test(path, filter->context) ? filter : NULL;
        g_hash_table_insert(filter->answers, (void *)path, answer);
    }
    return answer != NULL;
}
