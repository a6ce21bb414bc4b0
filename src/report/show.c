#include "report/show.h"

#include "base/paths.h"
#include "model/layout.h"
#include "report/group.h"
#include "report/headroom.h"
#include "report/rows.h"
#include "report/table.h"

#include <inttypes.h>
#include <string.h>

enum {
    USUAL_CACHE_LINE_BYTES = 64,
    LONGEST_MEANING_IN_TITLE = 60,
};

/* One table: a column for each model. */
typedef struct {
    Arena *arena;
    const Outcome *outcome;
    const GPtrArray *columns; /* ShownType */
    Table *table;
} Sheet;

static uint64_t line_bytes(const Outcome *outcome, const Model *model)
{
    guint bytes = GPOINTER_TO_UINT(g_hash_table_lookup(outcome->cache_line_bytes, model->target));
    return bytes ? bytes : USUAL_CACHE_LINE_BYTES;
}

static void add_headings(const Sheet *sheet, bool has_members)
{
    g_autoptr(Strings) configurations = outcome_configurations(sheet->outcome);
    for (int line = 0; line < 1 + has_members; line++) {
        table_row(sheet->table);
        table_cell(sheet->table, INK_FAINT, "%s", line ? "  member" : "");
        table_cell(sheet->table, INK_FAINT, "%s", line ? "type" : "");
        EACH (const ShownType, column, sheet->columns) {
            const Model *model = column->model;
            const char *where = model->origin && sheet->outcome->models->len > 1
                                    ? path_name(model->origin)
                                : configurations->len > 1 ? model->configuration
                                                          : NULL;
            if (line)
                table_cell(sheet->table, INK_FAINT, "offset");
            else
                table_cell(sheet->table, INK_BOLD, "%s%s%s", target_heading(model->target),
                           where ? " " : "", where ? where : "");
            table_cell(sheet->table, INK_FAINT, "%s", line ? "size" : "");
            table_cell(sheet->table, INK_FAINT, "%s", line ? "line" : "");
        }
    }
}

/* `lines` holds the cache line that each column has reached. */
static bool add_row(const Sheet *sheet, const Row *const *cells, uint64_t *lines)
{
    const Row *lead = NULL;
    bool differs = false;
    for (guint i = 0; i < sheet->columns->len; i++) {
        lead = lead ? lead : cells[i];
        differs |= rows_differ(cells[0], cells[i]);
    }
    if (!lead)
        return false;
    Ink ink = lead->kind == ROW_MEMBER ? INK_PLAIN : INK_YELLOW;
    g_autofree char *type = lead->type ? type_spelling(lead->type) : g_strdup("");
    table_row(sheet->table);
    table_cell(sheet->table, ink, "%c %*s%s", differs ? '*' : ' ', (int)lead->depth * 2, "",
               lead->kind == ROW_HOLE   ? "(hole)"
               : lead->kind == ROW_TAIL ? "(tail padding)"
               : lead->member.name      ? lead->member.name
                                        : "");
    table_cell(sheet->table, INK_FAINT, "%s", type);
    EACH (const ShownType, column, sheet->columns) {
        const Row *row = cells[column_index];
        table_cell(sheet->table, ink, "%s", row ? row_offset_text(sheet->arena, row) : "-");
        table_cell(sheet->table, ink, "%s", row ? row_size_text(sheet->arena, row) : "-");
        uint64_t line = row && !row->member.unplaced
                            ? row->offset_bits / 8 / line_bytes(sheet->outcome, column->model) + 1
                            : 0;
        table_cell(sheet->table, INK_CYAN, "%s",
                   line > lines[column_index] ? arena_printf(sheet->arena, "%" PRIu64, line) : "");
        lines[column_index] = MAX(line, lines[column_index]);
    }
    return differs;
}

static void add_total(const Sheet *sheet, const char *label, const uint64_t *values)
{
    bool differs = false;
    for (guint i = 0; i < sheet->columns->len; i++)
        differs |= values[i] != values[0];
    table_row(sheet->table);
    table_cell(sheet->table, INK_BOLD, "%c %s", differs ? '*' : ' ', label);
    table_cell(sheet->table, INK_PLAIN, "%s", "");
    for (guint i = 0; i < sheet->columns->len; i++) {
        table_cell(sheet->table, INK_PLAIN, "%s", "");
        table_cell(sheet->table, INK_BOLD, "%" PRIu64, values[i]);
        table_cell(sheet->table, INK_PLAIN, "%s", "");
    }
}

static void add_totals(const Sheet *sheet)
{
    enum {
        SIZE,
        ALIGNMENT,
        LINE_BYTES,
        LINES,
        SAVING,
        TOTALS
    };
    static const char *const labels[] = {"size", "alignment", "cache line size", "cache lines",
                                         "reordering saves"};
    guint count = sheet->columns->len;
    uint64_t *values = arena_alloc(sheet->arena, sizeof *values * TOTALS * count);
    bool saves = false;
    EACH (const ShownType, column, sheet->columns) {
        uint64_t line = line_bytes(sheet->outcome, column->model);
        uint64_t size = type_size(column->type);
        const uint64_t own[] = {size, type_align(column->type), line, (size + line - 1) / line,
                                layout_reorder_saving(column->type)};
        for (size_t total = 0; total < TOTALS; total++)
            values[total * count + column_index] = own[total];
        saves |= own[SAVING] > 0;
    }
    for (size_t total = 0; total < (saves ? TOTALS : SAVING); total++)
        add_total(sheet, labels[total], &values[total * count]);
}

static void print_title(Terminal *terminal, const Outcome *outcome, const Type *type, guint layout)
{
    const Type *core = type_core(type);
    g_autofree char *spelling = type_spelling(type);
    g_autofree char *meaning = type_spelling(type->kind == TYPE_TYPEDEF ? type->target : type);
    terminal_print(terminal, INK_BOLD, "%s", spelling);
    if (strcmp(spelling, meaning) != 0 && strlen(meaning) > LONGEST_MEANING_IN_TITLE) {
        terminal_print(terminal, INK_PLAIN, " = ");
        terminal_wrap(terminal, meaning);
    } else if (strcmp(spelling, meaning) != 0) {
        terminal_print(terminal, INK_PLAIN, " = %s", meaning);
    }
    if (core->place.file)
        terminal_print(terminal, INK_FAINT, "   %s:%u", outcome_path(outcome, core->place.file),
                       core->place.line);
    if (layout > 1)
        terminal_print(terminal, INK_YELLOW, "   layout %u of this name", layout);
    terminal_print(terminal, INK_PLAIN, "\n\n");
    char number[24];
    for (uint32_t i = 0; core->kind == TYPE_ENUM && i < core->count; i++)
        terminal_print(terminal, INK_PLAIN,
                       i + 1 == core->count ? "    %s = %s\n\n" : "    %s = %s\n",
                       core->enumerators[i].name, number_text(core->enumerators[i].value, number));
}

/* Once for all the columns that agree. */
static void print_vtables(Terminal *terminal, const Sheet *sheet)
{
    g_autoptr(Strings) texts = g_ptr_array_new();
    Strings *each = arena_list(sheet->arena);
    EACH (const ShownType, column, sheet->columns) {
        g_autofree char *text = strings_join(vtable_rows(sheet->arena, column->type), "\n");
        strings_add(each, text);
        strings_add_once(texts, text);
    }
    EACH (const char, text, texts) {
        g_autoptr(Strings) targets = g_ptr_array_new();
        EACH (const ShownType, column, sheet->columns)
            if (strcmp(each->pdata[column_index], text) == 0)
                strings_add_once(targets, target_heading(column->model->target));
        g_autofree char *where = strings_join(targets, ", ");
        if (!*text)
            continue;
        terminal_print(terminal, INK_FAINT, "\n    slot   virtual function%s%s\n",
                       texts->len > 1 ? " on " : "", texts->len > 1 ? where : "");
        g_auto(GStrv) slots = g_strsplit(text, "\n", -1);
        for (guint slot = 0; slots[slot]; slot++) {
            terminal_print(terminal, INK_PLAIN, "    %4u   ", slot);
            terminal_wrap(terminal, slots[slot]);
        }
    }
}

static void print_sheet(Terminal *terminal, const Outcome *outcome, const GPtrArray *columns,
                        guint layout)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Table) table = table_new("llr");
    Sheet sheet = {arena, outcome, columns, table};
    GPtrArray *layouts = arena_list(arena);
    EACH (const ShownType, column, columns)
        g_ptr_array_add(layouts, layout_rows(arena, column->type, outcome->expand));
    const GPtrArray *aligned = align_rows(arena, layouts);
    uint64_t *lines = arena_alloc(arena, columns->len * sizeof *lines);
    bool differs = false;
    add_headings(&sheet, aligned->len > 0);
    for (guint i = 0; i < aligned->len; i++)
        differs |= add_row(&sheet, aligned->pdata[i], lines);
    if (aligned->len > 0)
        table_row(table);
    add_totals(&sheet);
    print_title(terminal, outcome, ((const ShownType *)columns->pdata[0])->type, layout);
    table_fold(table, "  ");
    table_print(table, terminal, "  ");
    print_vtables(terminal, &sheet);
    bool guessed = false;
    EACH (const ShownType, column, columns)
        guessed |= type_align_is_guess(column->type);
    if (differs || guessed)
        terminal_print(terminal, INK_PLAIN, "\n");
    if (differs)
        terminal_print(terminal, INK_FAINT, "  * differs between the columns\n");
    if (guessed)
        terminal_print(terminal, INK_FAINT,
                       "  a binary does not record packing, so its alignment is inferred\n");
}

static int by_name(const void *left, const void *right)
{
    return strcmp(type_name((*(const ShownType *const *)left)->type),
                  type_name((*(const ShownType *const *)right)->type));
}

void show_text(Terminal *terminal, const Outcome *outcome)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_copy(outcome->shown, NULL, NULL);
    g_ptr_array_sort(shown, by_name);
    for (guint start = 0, end = 0; start < shown->len; start = end) {
        while (end < shown->len && by_name(&shown->pdata[start], &shown->pdata[end]) == 0)
            end++;
        /* Each model's first layout of the name goes on the first sheet, its second on the next. */
        for (guint layout = 1;; layout++) {
            g_autoptr(GPtrArray) columns = g_ptr_array_new();
            for (guint i = start, seen = 0; i < end; i++) {
                const ShownType *column = shown->pdata[i];
                seen = i > start && ((const ShownType *)shown->pdata[i - 1])->model == column->model
                           ? seen + 1
                           : 1;
                if (seen == layout)
                    g_ptr_array_add(columns, (void *)column);
            }
            if (columns->len == 0)
                break;
            if (terminal->text->len > 0)
                terminal_print(terminal, INK_PLAIN, "\n");
            print_sheet(terminal, outcome, columns, layout);
        }
    }
}
