#include "report/table.h"

#include "base/list.h"
#include "report/markup.h"

#include <string.h>

enum {
    COLUMN_GAP = 3,
    NARROWEST_FOLD = 24,
    LONGEST_UNBROKEN = 40,
};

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

static bool is_right_aligned(const Table *table, guint column)
{
    return table->alignment[MIN(column, strlen(table->alignment) - 1)] == 'r';
}

/* How many bytes of a C or C++ type stay together. */
static int word_length(const char *text)
{
    int length = (int)strcspn(text, " <:");
    return length + (int)strspn(text + length, " <:");
}

static int narrowest_width(const Table *table, guint column)
{
    int width = NARROWEST_FOLD;
    EACH (const GPtrArray, row, table->rows)
        for (const char *at = column < row->len ? ((const Cell *)row->pdata[column])->text : "";
             *at; at += word_length(at))
            width = MAX(width, word_length(at) + COLUMN_GAP);
    return MIN(width, LONGEST_UNBROKEN);
}

/* Leaves in the cell what fits, and returns the rest, indented. */
static const char *cut_cell(Arena *arena, Cell *cell, int width)
{
    if (cell->width <= width)
        return "";
    const char *text = cell->text;
    const char *limit = g_utf8_offset_to_pointer(text, width);
    const char *start = text + strspn(text, "* ");
    const char *end = start;
    while (end + word_length(end) <= limit)
        end += word_length(end);
    end = end > start ? end : limit;
    cell->text = g_strchomp((char *)arena_printf(arena, "%.*s", (int)(end - text), text));
    cell->width = (int)g_utf8_strlen(cell->text, -1);
    return arena_printf(arena, "%*s%s", COLUMN_GAP, "", end + strspn(end, " "));
}

/* Adds the row to `rows`, and further ones for as long as a cell is wider than its column. */
static void fold_row(const Table *table, GPtrArray *row, GPtrArray *rows)
{
    for (bool more = true; more;) {
        GPtrArray *next = arena_list(table->arena);
        more = false;
        EACH (Cell, cell, row) {
            Cell rest = {
                cut_cell(table->arena, cell, g_array_index(table->widths, int, cell_index)),
                cell->ink, 0};
            rest.width = (int)g_utf8_strlen(rest.text, -1);
            more |= rest.width > 0;
            g_ptr_array_add(next, arena_copy(table->arena, &rest, sizeof rest));
        }
        g_ptr_array_add(rows, row);
        row = next;
    }
}

void table_fold(Table *table, const char *indent)
{
    int *widths = &g_array_index(table->widths, int, 0);
    int excess = (int)strlen(indent) - COLUMN_GAP - LINE_COLUMNS;
    for (guint column = 0; column < table->widths->len; column++)
        excess += widths[column] + COLUMN_GAP;
    for (guint column = 0; column < table->widths->len && excess > 0; column++) {
        int spare =
            is_right_aligned(table, column) ? 0 : widths[column] - narrowest_width(table, column);
        spare = CLAMP(spare, 0, excess);
        widths[column] -= spare;
        excess -= spare;
    }
    GPtrArray *rows = arena_list(table->arena);
    EACH (GPtrArray, row, table->rows)
        fold_row(table, row, rows);
    table->rows = rows;
}

void table_print(const Table *table, Terminal *terminal, const char *indent)
{
    EACH (const GPtrArray, row, table->rows) {
        int pending = (int)strlen(indent);
        EACH (const Cell, cell, row) {
            int slack = g_array_index(table->widths, int, cell_index) - cell->width;
            bool right = is_right_aligned(table, cell_index);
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
