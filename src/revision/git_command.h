/* Runs git in a checkout, so that it writes nothing there. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

#define SUBMODULE_MODE "160000"
#define LINK_MODE "120000"
#define NO_MODE "000000"

/* Its output, which may hold any bytes. `index` is a file to use in place of the checkout's own; or
 * NULL. */
GString *git_run(const char *top, const char *index, char *const *arguments, const char *input,
                 GError **error);
GString *git_output(const char *top, char *const *arguments, GError **error);
/* The first line of that. */
const char *git_line(const char *top, char *const *arguments, GError **error);

/* Takes one field of an output whose fields end in a zero byte. */
const char *git_next_field(const char **at, const GString *output);

/* One entry of git's raw format: ":MODE MODE ID ID STATUS", then one path or two. */
typedef struct {
    const char *old_mode, *new_mode, *old_id;
    const char *path, *moved; /* absolute; the second is NULL unless it was renamed */
} RawChange;

RawChange git_next_change(Arena *arena, const char *top, const char **at, const GString *output);
