/* What a file's name says that it is. */
#pragma once

#include <stdbool.h>

typedef enum {
    ROLE_NONE,
    ROLE_C_HEADER,
    ROLE_C_SOURCE,
    ROLE_CXX_HEADER,
    ROLE_CXX_SOURCE, /* CUDA and Objective-C too: they include C headers, and are not C */
    ROLE_TEMPLATE,   /* the build makes one of the above from it */
    ROLE_LIBRARY,
    ROLE_COUNT
} Role;

Role path_role(const char *path);
bool role_is_header(Role role);
bool role_is_source(Role role);
bool role_is_cxx(Role role);
/* CUDA, HIP, Objective-C and modules have the roles of C++, and are not read. */
bool path_is_other_language(const char *path);
bool path_is_cxx(const char *path);

/* The name of the file that a template is for: "api.h" for "src/api.h.in". Interned. */
const char *template_output(const char *path);
