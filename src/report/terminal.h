/* Text for a terminal: colour, aligned tables, and the input's text made harmless. */
#pragma once

#include "base/arena.h"
#include "model/rule.h"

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

/* Control characters other than newline and tab, and invalid UTF-8, are replaced. */
void terminal_print(Terminal *terminal, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Breaks `text` at spaces and newlines. The first line continues the current one; the rest are
 * indented to where it started. */
void terminal_wrap(Terminal *terminal, const char *text);

Ink severity_ink(Severity severity);

typedef struct Table Table;

/* `alignment` has an l or an r for each column; its last letter stands for any further ones. */
Table *table_new(const char *alignment);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

void table_row(Table *table);
void table_cell(Table *table, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);
void table_print(const Table *table, Terminal *terminal, const char *indent);
