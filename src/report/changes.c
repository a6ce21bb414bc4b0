#include "report/changes.h"

#include "base/words.h"
#include "report/rows.h"
#include "report/table.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_ROWS = 24
};

static void add_line(Arena *arena, Table *table, const ChangedRow *line)
{
    table_row(table);
    if (line->folded) {
        table_cell(table, INK_FAINT, "  (%u more row%s)", line->folded, plural(line->folded));
        return;
    }
    const Row *const pair[] = {line->old, line->new};
    const Row *row = line->new ? line->new : line->old;
    Ink ink = line->mark == '+'   ? INK_GREEN
              : line->mark == '-' ? INK_RED
              : line->mark == '*' ? INK_YELLOW
                                  : INK_PLAIN;
    table_cell(table, ink, "%c %s", line->mark, row->kind == ROW_MEMBER ? row->name : "(padding)");
    for (int side = 0; side < 2; side++) {
        g_autofree char *type =
            pair[side] && pair[side]->type ? type_spelling(pair[side]->type) : g_strdup("");
        table_cell(table, INK_FAINT, "%.32s%s", type, strlen(type) > 32 ? "..." : "");
        table_cell(table, ink, "%s", pair[side] ? row_offset_text(arena, pair[side]) : "");
        table_cell(table, ink, "%s", pair[side] ? row_size_text(arena, pair[side]) : "");
    }
}

void print_layouts(Terminal *terminal, const Finding *finding)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Table) table = table_new("llrrlrr");
    const GPtrArray *lines = changed_rows(arena, finding->old_type, finding->new_type, MOST_ROWS);
    static const char *const headings[] = {"old", "offset", "size", "new", "offset", "size"};
    table_row(table);
    table_cell(table, INK_FAINT, "  %s", finding->target);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        table_cell(table, INK_FAINT, "%s", headings[i]);
    EACH (const ChangedRow, line, lines)
        add_line(arena, table, line);
    table_row(table);
    table_cell(table, INK_BOLD, "  size");
    for (int side = 0; side < 2; side++) {
        const Type *type = side ? finding->new_type : finding->old_type;
        table_cell(table, INK_FAINT, "aligned to %" PRIu32, type_align(type));
        table_cell(table, INK_PLAIN, "%s", "");
        table_cell(table, INK_BOLD, "%" PRIu64, type_size(type));
    }
    terminal_print(terminal, INK_PLAIN, "\n");
    table_print(table, terminal, "    ");
    terminal_print(terminal, INK_PLAIN, "\n");
}

void print_comparisons(Terminal *terminal, const Outcome *outcome)
{
    g_autoptr(Strings) configurations = outcome_configurations(outcome);
    g_autoptr(Table) table = table_new("lll");
    EACH (const Comparison, comparison, outcome->comparisons) {
        Change change = comparison->change;
        table_row(table);
        if (configurations->len > 1)
            table_cell(table, INK_PLAIN, "%s", comparison->new->configuration);
        table_cell(table, INK_PLAIN, "%s", comparison->new->target);
        table_cell(table,
                   change == CHANGE_BREAKING  ? INK_RED
                   : change == CHANGE_UNKNOWN ? INK_YELLOW
                                              : INK_GREEN,
                   "%s", comparison_verdict(comparison));
        for (guint i = 0; comparison->libraries && comparison->libraries->len > 1 &&
                          i < comparison->libraries->len;
             i++) {
            const Comparison *library = comparison->libraries->pdata[i];
            table_row(table);
            if (configurations->len > 1)
                table_cell(table, INK_PLAIN, "%s", "");
            table_cell(table, INK_PLAIN, "  %s", library_name(library->old));
            table_cell(table, library->change == CHANGE_BREAKING ? INK_RED : INK_PLAIN, "%s",
                       library_verdict(library));
        }
    }
    table_print(table, terminal, "  ");
    if (outcome->soname_advice)
        terminal_print(terminal, INK_PLAIN, "\nadvice: %s; libtool -version-info %s\n",
                       outcome->soname_advice, outcome->libtool_advice);
}
