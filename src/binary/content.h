/* What kind of file a path holds. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define THIN_MAGIC "!<thin>\n"

typedef enum {
    CONTENT_TEXT,
    CONTENT_ELF,
    CONTENT_ARCHIVE,
    CONTENT_UNSUPPORTED,
} Content;

/* Tells by the first bytes. For CONTENT_UNSUPPORTED the error says what the file is. */
Content file_content(const char *path, GError **error);

bool text_is_linker_script(const char *text);
