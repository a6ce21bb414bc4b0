/* The files of abi/, the scripts that question build systems, and the HTML report's style and
 * script. scripts/embed builds them into the program. */
#pragma once

typedef struct {
    const char *name;
    const char *text;
} ShippedFile;

/* Ends with a NULL name. */
extern const ShippedFile shipped_files[];

/* NULL when no such file is shipped. */
const char *shipped_text(const char *name);
