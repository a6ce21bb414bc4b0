/* What CMake has said of a twin: through its File API, and through report_targets.cmake. */
#pragma once

#include "base/json.h"
#include "buildtree/twin.h"

#define CMAKE_REPORTS "reports"

typedef struct CmakeTarget {
    const char *name, *type;
    json_t *api;             /* NULL for an interface library, which the File API leaves out */
    GPtrArray *reports;      /* for C and for C++, a table from each key to its text */
    GPtrArray *dependencies; /* CmakeTarget */
    bool is_installed;
    bool is_of_library; /* it is an installed library, or is built before one */
} CmakeTarget;

typedef struct {
    const char *name; /* "" where the tree has only one */
    GPtrArray *targets;
} CmakeConfiguration;

/* Asks for the replies, before CMake runs. */
bool cmake_reply_request(const Twin *twin, GError **error);
/* A list of CmakeConfiguration. Notes the files that CMake has read. */
GPtrArray *cmake_reply_read(Arena *arena, Twin *twin, GError **error);

/* The text under the key in the target's first report, or "". */
const char *cmake_target_says(const CmakeTarget *target, const char *key);
bool cmake_target_is(const CmakeTarget *target, const char *type);
