/* What a file's directives can do to the layouts that follow them. */
#pragma once

#include "base/source.h"

/* What a line does that sets a name which the C or C++ library may read. */
typedef enum {
    RESERVED_NONE,
    RESERVED_FEATURE, /* it shows or hides declarations and macros, as _GNU_SOURCE does */
    RESERVED_LAYOUT,  /* it changes types, as _FILE_OFFSET_BITS does */
} Reserved;

Reserved reserved_setting(const Directive *line);
/* A macro's parameters, with their first bracket; empty if it takes none. */
Slice macro_parameters(const Directive *line);
/* Whether the file declares something for only one of C and C++. */
bool declares_by_language(const Source *file);
/* Whether a #pragma pack of the file still holds at `end`, one of its directives or their end. */
bool leaves_packing_changed(const Source *file, const Directive *end);
