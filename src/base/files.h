/* Reading, writing and listing files. */
#pragma once

#include "base/list.h"

#include <time.h>

/* The file's bytes with a NUL after them. A file above `limit_bytes` is refused unread. */
char *file_read(const char *path, size_t limit_bytes, size_t *length, GError **error);

/* The same for text that must not be UTF-16, which would seem to end at its first zero byte. */
char *file_read_text(const char *path, size_t limit_bytes, size_t *length, GError **error);

/* Whether the text starts with a UTF-16 byte order mark. */
bool text_is_utf16(const char *text);

/* `text` past its UTF-8 byte order mark, if it has one. */
const char *skip_byte_order_mark(const char *text);

/* Replaces the file as a whole or not at all. A NULL path is standard output. */
bool file_write(const char *path, const char *data, size_t length, GError **error);

/* Negative, zero or positive, as the first of two file times is earlier, the same or later. */
int file_times_compare(struct timespec a, struct timespec b);

/* The names in a folder, sorted; none when it cannot be read. */
Strings *folder_entries(const char *folder);

typedef bool (*PathFilter)(const char *path, void *context);

/* Adds the files below `folder` that `wanted` accepts, or all for NULL, sorted. Hidden entries and
 * folders that `enter` rejects are passed over; links are followed, and each folder is visited
 * once. */
bool files_below(const char *folder, PathFilter wanted, PathFilter enter, void *context,
                 Strings *out, GError **error);

/* The same, and adds the links that lead nowhere to `dangling`. */
bool files_and_dangling_below(const char *folder, PathFilter wanted, PathFilter enter,
                              void *context, Strings *out, Strings *dangling, GError **error);
