#include "base/shipped.h"

#include <string.h>

const char *shipped_text(const char *name)
{
    for (const ShippedFile *file = shipped_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file->text;
    return NULL;
}
