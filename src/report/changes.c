#include "report/changes.h"

#include "base/words.h"
#include "report/rows.h"
#include "report/starter.h"

#include <inttypes.h>
#include <string.h>

enum {
    CONTEXT_ROWS = 2,
    MOST_ROWS = 24,
    MOST_WAIVERS = 20,
};

static bool row_changed(const Row *const *pair)
{
    if (rows_differ(pair[0], pair[1]) || !pair[0]->type)
        return rows_differ(pair[0], pair[1]);
    g_autofree char *before = type_spelling(pair[0]->type);
    g_autofree char *after = type_spelling(pair[1]->type);
    return strcmp(before, after) != 0;
}

static bool is_near_change(const GPtrArray *aligned, guint index)
{
    for (guint i = index > CONTEXT_ROWS ? index - CONTEXT_ROWS : 0;
         i < MIN(aligned->len, index + CONTEXT_ROWS + 1); i++)
        if (row_changed(aligned->pdata[i]))
            return true;
    return aligned->len <= 4 * CONTEXT_ROWS;
}

static void add_pair(Arena *arena, Table *table, const Row *const *pair)
{
    const Row *row = pair[1] ? pair[1] : pair[0];
    bool changed = row_changed(pair);
    Ink ink = !pair[0] ? INK_GREEN : !pair[1] ? INK_RED : changed ? INK_YELLOW : INK_PLAIN;
    table_row(table);
    table_cell(table, ink, "%c %s",
               !pair[0]   ? '+'
               : !pair[1] ? '-'
               : changed  ? '*'
                          : ' ',
               row->kind == ROW_MEMBER ? row->name : "(padding)");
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
    GPtrArray *layouts = arena_list(arena);
    g_ptr_array_add(layouts, layout_rows(arena, finding->old_type, false));
    g_ptr_array_add(layouts, layout_rows(arena, finding->new_type, false));
    const GPtrArray *aligned = align_rows(arena, layouts);
    static const char *const headings[] = {"old", "offset", "size", "new", "offset", "size"};
    table_row(table);
    table_cell(table, INK_FAINT, "  %s", finding->target);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        table_cell(table, INK_FAINT, "%s", headings[i]);
    guint shown = 0;
    guint folded = 0;
    for (guint i = 0; i <= aligned->len; i++) {
        if (i < aligned->len && (shown >= MOST_ROWS || !is_near_change(aligned, i))) {
            folded++;
            continue;
        }
        if (folded > 0) {
            table_row(table);
            table_cell(table, INK_FAINT, "  (%u more row%s)", folded, plural(folded));
        }
        folded = 0;
        shown++;
        if (i < aligned->len)
            add_pair(arena, table, aligned->pdata[i]);
    }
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
    g_autoptr(Table) table = table_new("l");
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
                   "%s", change_name(change));
        if (comparison->untyped_symbols)
            table_cell(table, INK_FAINT,
                       "%u symbol%s with no recorded type, compared by name and size",
                       comparison->untyped_symbols, plural(comparison->untyped_symbols));
    }
    table_print(table, terminal, "  ");
    if (outcome->soname_advice)
        terminal_print(terminal, INK_PLAIN, "\nadvice: %s; libtool -version-info %s\n",
                       outcome->soname_advice, outcome->libtool_advice);
}

void print_waivers(Terminal *terminal, const GPtrArray *groups)
{
    g_autoptr(Arena) arena = arena_new();
    GHashTable *targets_of = arena_table(arena, g_str_hash, g_str_equal);
    Strings *starts = arena_list(arena);
    EACH (const Group, group, groups) {
        if (group->lead->severity != SEVERITY_ERROR)
            continue;
        GString *line = g_string_new("");
        g_string_printf(line, "{rule: %s, subject: ", rules[group->lead->rule].name);
        yaml_append_scalar(line, group->lead->subject);
        char *start = arena_own(arena, g_string_free(line, FALSE), g_free);
        Strings *targets = g_hash_table_lookup(targets_of, start);
        if (!targets) {
            targets = arena_list(arena);
            g_hash_table_insert(targets_of, start, targets);
            g_ptr_array_add(starts, start);
        }
        EACH (const Finding, finding, group->findings)
            if (finding->target)
                strings_add_once(targets, finding->target);
    }
    if (starts->len == 0)
        return;
    terminal_print(terminal, INK_FAINT,
                   "To accept %s, add to abicheck.yaml and give the reason:\nwaivers:\n",
                   starts->len == 1 ? "this" : "one of these");
    EACH (const char, start, starts) {
        g_autofree char *targets = strings_join(g_hash_table_lookup(targets_of, start), ", ");
        if (start_index < MOST_WAIVERS || terminal->verbose)
            terminal_print(terminal, INK_PLAIN, "  - %s, targets: [%s], reason: \"say why\"}\n",
                           start, targets);
    }
    if (starts->len > MOST_WAIVERS && !terminal->verbose)
        terminal_print(terminal, INK_FAINT, "  # %u more with --verbose\n",
                       starts->len - MOST_WAIVERS);
}
