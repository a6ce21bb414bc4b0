/* HTML and XML in which the input's text stays text. */
#pragma once

#include "base/list.h"

/* Appends `format` as it is, with each %s argument escaped. Also takes %d, %u and %f, with flags,
 * a precision and l or ll. */
void markup(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Valid UTF-8 with no control character but newline and tab. */
char *printable_text(const char *text);

/* Appends the text as a YAML scalar, quoted where it needs to be. */
void yaml_append_scalar(GString *out, const char *text);
/* The same for a list on one line: [a, b]. */
void yaml_append_list(GString *out, const Strings *items);
