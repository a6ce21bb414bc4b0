/* Finds how a build tree really compiles a header. A header may depend on what its sources
 * include before it, config.h above all, so it is read through one of them. */
#pragma once

#include "plan/project.h"

typedef struct {
    const Compile *compile; /* NULL when the tree has no command at all */
    const char *source;     /* NULL when no compiled source includes the header */
    size_t include;         /* the directive in it that leads to the header */
    size_t last_include;    /* the last that does, for when the way from the first is not live */
    bool unbuilt;      /* no compiled source includes the header, and it is not meant for clients */
    bool only_on_host; /* it differs from an earlier user only in flags for the host's machine */
} User;

/* Whether the source is read as C++. Any other language but C gives only its flags and macros, and
 * so does C++ where libclang is too old for it. */
bool compile_reads_cxx(const Compile *compile, const char *source);

typedef struct Users Users;

/* Lives as long as the project. */
Users *users_new(const Project *project);

/* One User for each set of flags and earlier macros that the header is compiled with; never empty.
 * Without `for_pads`, only the first is needed. Safe to call from several threads. */
GPtrArray *users_of(Users *users, const char *header, bool for_pads);
