#include "report/terminal.h"

#include "base/list.h"
#include "report/markup.h"

#include <string.h>

enum {
    LINE_COLUMNS = 100,
    COLUMN_GAP = 3,
    NARROWEST_FOLD = 24,
    LONGEST_UNBROKEN = 40,
};

static size_t start_of_line(const GString *text)
{
    const char *newline = memrchr(text->str, '\n', text->len);
    return newline ? (size_t)(newline + 1 - text->str) : 0;
}

/* GitHub's runner obeys a line of a job's log that starts with :: after any Unicode spaces, or that
 * holds ##[ anywhere. */
static void disarm_commands(GString *text, size_t line_start)
{
    bool blank = true;
    for (size_t i = line_start; i < text->len;
         i = (size_t)(g_utf8_next_char(text->str + i) - text->str)) {
        if ((blank && g_str_has_prefix(text->str + i, "::")) ||
            g_str_has_prefix(text->str + i, "##["))
            g_string_insert_c(text, (gssize)i + 1, ' ');
        blank =
            text->str[i] == '\n' || (blank && g_unichar_isspace(g_utf8_get_char(text->str + i)));
    }
}

/* Only the format breaks lines. Formatting once more without its breaks shows the arguments'. */
G_GNUC_PRINTF(1, 0) static char *format_lines(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *flat_format = g_strdelimit(g_strdup(format), "\n", ' ');
    g_autofree char *flat = g_strdup_vprintf(flat_format, again);
    va_end(again);
    for (const char *at = flat; (at = strchr(at, '\n')); at++)
        text[at - flat] = ' ';
    return text;
}

void terminal_print(Terminal *terminal, Ink ink, const char *format, ...)
{
    static const char *const codes[] = {"", "1", "2", "1;31", "1;33", "1;32", "1;36"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = format_lines(format, arguments);
    va_end(arguments);
    g_autofree char *text = printable_text(raw);
    size_t line_start = start_of_line(terminal->text);
    if (terminal->colour && ink != INK_PLAIN)
        g_string_append_printf(terminal->text, "\033[%sm%s\033[0m", codes[ink], text);
    else
        g_string_append(terminal->text, text);
    disarm_commands(terminal->text, line_start);
}

void terminal_message(Terminal *terminal, const char *message, const char *tag)
{
    g_auto(GStrv) lines = g_strsplit(message, "\n  ", -1);
    terminal_print(terminal, INK_PLAIN, "%s", *lines ? *lines : "");
    if (tag)
        terminal_print(terminal, INK_FAINT, " [%s]", tag);
    for (char **line = lines; *line && line[1]; line++)
        terminal_print(terminal, INK_PLAIN, "\n  %s", line[1]);
    terminal_print(terminal, INK_PLAIN, "\n");
}

/* How far the current line has got, not counting colour codes. */
static size_t current_column(const GString *text)
{
    size_t column = 0;
    for (const char *at = text->str + start_of_line(text); *at; at++) {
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
