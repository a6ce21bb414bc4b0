/* Text for a terminal: colour, wrapped lines, and the input's text made harmless. */
#pragma once

#include "base/arena.h"
#include "model/rule.h"

enum {
    LINE_COLUMNS = 100
};

typedef enum {
    INK_PLAIN,
    INK_BOLD,
    INK_FAINT,
    INK_RED,
    INK_YELLOW,
    INK_GREEN,
    INK_CYAN,
} Ink;

typedef struct {
    GString *text;
    bool colour;
    bool verbose; /* leave nothing out */
} Terminal;

/* Only the format can break a line: an argument's newlines become spaces. Other control characters
 * but the tab are replaced, as is invalid UTF-8, and no line is a command to a CI runner. */
void terminal_print(Terminal *terminal, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Prints the message of an error or a finding, whose lines of advice start with two spaces. The
 * `tag`, unless it is NULL, ends the first line in brackets. */
void terminal_message(Terminal *terminal, const char *message, const char *tag);

/* Breaks `text` at spaces and newlines. The first line continues the current one; the rest are
 * indented to where it started. */
void terminal_wrap(Terminal *terminal, const char *text);

Ink severity_ink(Severity severity);
