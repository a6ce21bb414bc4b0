/* The instances of templates that a unit of C++ makes. */
#pragma once

#include "clang/translation.h"

typedef struct {
    CXCursor cursor; /* the definition of a class or a function, or a member or a constant */
    CXCursor use;    /* the code outside any instance that leads to it */
} Instance;

/* An array of those to which the code in the accepted files leads, wherever their templates are. */
GArray *instances_find(const Translation *parsed, FileFilter *wanted);
