#include "report/terminal.h"

#include "base/list.h"
#include "report/markup.h"

#include <string.h>

enum {
    LINE_COLUMNS = 100,
    COLUMN_GAP = 3,
};

void terminal_print(Terminal *terminal, Ink ink, const char *format, ...)
{
    static const char *const codes[] = {"", "1", "2", "1;31", "1;33", "1;32", "1;36"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = printable_text(raw);
    if (terminal->colour && ink != INK_PLAIN)
        g_string_append_printf(terminal->text, "\033[%sm%s\033[0m", codes[ink], text);
    else
        g_string_append(terminal->text, text);
}

/* How far the current line has got, not counting colour codes. */
static size_t current_column(const GString *text)
{
    const char *newline = memrchr(text->str, '\n', text->len);
    size_t column = 0;
    for (const char *at = newline ? newline + 1 : text->str; *at; at++) {
        if (*at == '\033')
            at += strcspn(at, "m");
        else
            column++;
    }
    return column;
}

void terminal_wrap(Terminal *terminal, const char *text)
{
    size_t indent = current_column(terminal->text);
    size_t room = indent + 40 < LINE_COLUMNS ? LINE_COLUMNS - indent : 40;
    for (size_t line = 0; *text; line++) {
        size_t length = strcspn(text, "\n");
        const char *space = length > room ? memrchr(text, ' ', room + 1) : NULL;
        if (space && space > text)
            length = (size_t)(space - text);
        terminal_print(terminal, INK_PLAIN, "%*s%.*s\n", line ? (int)indent : 0, "", (int)length,
                       text);
        text += length + (text[length] != '\0');
    }
}

Ink severity_ink(Severity severity)
{
    return severity == SEVERITY_NOTE      ? INK_CYAN
           : severity == SEVERITY_WARNING ? INK_YELLOW
                                          : INK_RED;
}

typedef struct {
    const char *text;
    Ink ink;
    int width;
} Cell;

struct Table {
    Arena *arena;
    const char *alignment;
    GPtrArray *rows; /* each a list of Cell */
    GArray *widths;  /* int */
};

Table *table_new(const char *alignment)
{
    Arena *arena = arena_new();
    Table *table = ARENA_NEW(arena, Table);
    *table = (Table){
        arena, arena_string(arena, alignment), arena_list(arena),
        arena_own(arena, g_array_new(FALSE, TRUE, sizeof(int)), (GDestroyNotify)g_array_unref)};
    return table;
}

void table_free(Table *table)
{
    arena_free(table->arena);
}

void table_row(Table *table)
{
    g_ptr_array_add(table->rows, arena_list(table->arena));
}

void table_cell(Table *table, Ink ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Cell *cell = ARENA_NEW(table->arena, Cell);
    cell->text = arena_own(table->arena, g_strdelimit(printable_text(raw), "\n\t", ' '), g_free);
    cell->ink = ink;
    cell->width = (int)g_utf8_strlen(cell->text, -1);
    GPtrArray *row = table->rows->pdata[table->rows->len - 1];
    g_ptr_array_add(row, cell);
    if (table->widths->len < row->len)
        g_array_set_size(table->widths, row->len);
    int *width = &g_array_index(table->widths, int, row->len - 1);
    *width = MAX(*width, cell->width);
}

void table_print(const Table *table, Terminal *terminal, const char *indent)
{
    size_t last = strlen(table->alignment) - 1;
    EACH (const GPtrArray, row, table->rows) {
        int pending = (int)strlen(indent);
        EACH (const Cell, cell, row) {
            int slack = g_array_index(table->widths, int, cell_index) - cell->width;
            bool right = table->alignment[MIN(cell_index, last)] == 'r';
            pending += right ? slack : 0;
            if (*cell->text) {
                g_string_append_printf(terminal->text, "%*s", pending, "");
                terminal_print(terminal, cell->ink, "%s", cell->text);
                pending = 0;
            }
            pending += (right ? 0 : slack) + COLUMN_GAP;
        }
        g_string_append_c(terminal->text, '\n');
    }
}
