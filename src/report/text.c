#include "report/text.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/words.h"
#include "report/bundle.h"
#include "report/changes.h"
#include "report/commits.h"
#include "report/coverage.h"
#include "report/headroom.h"
#include "report/listings.h"
#include "report/show.h"
#include "report/summary.h"
#include "report/table.h"
#include "report/waiver_lines.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_QUOTE = 200,
    MILD_PER_RULE = 8,
};

typedef struct {
    Terminal *terminal;
    const Outcome *outcome;
    GHashTable *files; /* path -> its lines */
} Printer;

static void end_paragraph(Terminal *terminal)
{
    if (terminal->text->len > 0 && !g_str_has_suffix(terminal->text->str, "\n\n"))
        terminal_print(terminal, INK_PLAIN, "\n");
}

static const char *line_at(Printer *printer, Place place)
{
    GPtrArray *lines = g_hash_table_lookup(printer->files, place.file);
    if (!lines) {
        lines = g_ptr_array_new_with_free_func(g_free);
        g_autofree char *text = file_read(place.file, LIMIT_SOURCE_BYTES, NULL, NULL);
        for (const char *at = text ? skip_byte_order_mark(text) : ""; *at;) {
            size_t length = strcspn(at, "\n");
            g_ptr_array_add(lines, g_strchomp(g_strndup(at, MIN(length, LONGEST_QUOTE))));
            at += length + (at[length] != '\0');
        }
        g_hash_table_insert(printer->files, (void *)place.file, lines);
    }
    return place.line <= lines->len ? lines->pdata[place.line - 1] : NULL;
}

static Ink room_ink(const Pad *pad)
{
    return pad_is_broken(pad) ? INK_RED : pad_is_low(pad) ? INK_YELLOW : INK_PLAIN;
}

static void print_pad_figures(const Printer *printer, const Pad *like)
{
    g_autoptr(Strings) configurations = outcome_configurations(printer->outcome);
    bool several = configurations->len > 1;
    g_autoptr(Table) table = table_new(several ? "llr" : "lr");
    static const char *const headings[] = {"configuration", "target", "payload", "pad", "free"};
    table_row(table);
    for (size_t i = !several; i < G_N_ELEMENTS(headings); i++)
        table_cell(table, INK_FAINT, "%s", headings[i]);
    EACH (const Model, model, printer->outcome->models) {
        const Pad *pad = model_find_pad(model, like);
        if (!pad || pad->unknown)
            continue;
        table_row(table);
        if (several)
            table_cell(table, INK_PLAIN, "%s", model->configuration);
        table_cell(table, INK_PLAIN, "%s", model->target);
        table_cell(table, INK_PLAIN, "%" PRIu64, pad->payload_bytes);
        table_cell(table, INK_PLAIN, "%" PRIu64, pad->pad_bytes);
        table_cell(table, room_ink(pad), "%" PRId64, pad_free_bytes(pad));
    }
    terminal_print(printer->terminal, INK_PLAIN, "\n");
    table_print(table, printer->terminal, "    ");
    terminal_print(printer->terminal, INK_PLAIN, "\n");
}

static void print_headline(const Printer *printer, const Group *group)
{
    Terminal *terminal = printer->terminal;
    const Finding *lead = group->lead;
    if (lead->place.file) {
        terminal_print(terminal, INK_BOLD, "%s:", outcome_path(printer->outcome, lead->place.file));
        terminal_print(terminal, INK_BOLD, lead->place.line ? "%u: " : " ", lead->place.line);
    }
    terminal_print(terminal, severity_ink(lead->severity), "%s: ", severity_name(lead->severity));
    terminal_message(terminal, group->headline, rules[lead->rule].name);
}

static void print_group(Printer *printer, const Group *group)
{
    Terminal *terminal = printer->terminal;
    const Finding *lead = group->lead;
    bool serious = lead->severity <= SEVERITY_UNCHECKED;
    print_headline(printer, group);
    const char *line =
        serious && lead->place.file && lead->place.line ? line_at(printer, lead->place) : NULL;
    if (line)
        terminal_print(terminal, INK_PLAIN, "%5u | %s\n", lead->place.line, line);
    if (serious && lead->pad)
        print_pad_figures(printer, lead->pad);
    if (lead->old_type && !lead->waiver)
        print_layouts(terminal, lead);
    if (lead->waiver) {
        terminal_print(terminal, INK_BOLD, "  waived: ");
        /* It is not wrapped, so that no part of it starts a line. */
        terminal_print(terminal, INK_PLAIN, "%s\n", lead->waiver);
    }
    for (guint i = 0; lead->details && i < lead->details->len; i++) {
        const Detail *detail = lead->details->pdata[i];
        if (lead->waiver && strcmp(detail->label, DETAIL_ALSO) != 0)
            continue;
        terminal_print(terminal, INK_BOLD, "  %s: ", detail->label);
        /* A line to paste into the contract must stay one line. */
        if (strcmp(detail->label, DETAIL_SETTLE) == 0)
            terminal_print(terminal, INK_PLAIN, "%s\n", detail->text);
        else
            terminal_wrap(terminal, detail->text);
    }
    if (serious)
        end_paragraph(terminal);
}

static void print_groups(Terminal *terminal, const Outcome *outcome, const GPtrArray *groups,
                         bool checked, bool unchecked)
{
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    Printer printer = {terminal, outcome, files};
    guint mild[RULE_COUNT] = {0};
    EACH (const Group, group, groups) {
        const Finding *lead = group->lead;
        if (lead->severity == SEVERITY_UNCHECKED ? !unchecked : !checked)
            continue;
        if (lead->severity <= SEVERITY_UNCHECKED || lead->waiver || terminal->verbose ||
            mild[lead->rule]++ < MILD_PER_RULE)
            print_group(&printer, group);
    }
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (mild[rule] > MILD_PER_RULE)
            terminal_print(terminal, INK_FAINT, "... and %u more [%s]; --verbose lists them\n",
                           mild[rule] - MILD_PER_RULE, rules[rule].name);
}

static void print_headroom(Terminal *terminal, const Outcome *outcome, const GPtrArray *rows)
{
    g_autoptr(Strings) targets = outcome_targets(outcome);
    g_autoptr(Strings) configurations = outcome_configurations(outcome);
    g_autoptr(Table) table = table_new("lr");
    table_row(table);
    table_cell(table, INK_FAINT,
               configurations->len > 1 ? "least free / pad, in bytes" : "free / pad, in bytes");
    EACH (const char, target, targets)
        table_cell(table, INK_FAINT, "%s", target_heading(target));
    EACH (const Pad, row, rows) {
        g_autofree char *label = pad_label(row);
        table_row(table);
        table_cell(table, INK_PLAIN, "%s", label);
        EACH (const char, target, targets) {
            const Pad *pad = headroom_cell(outcome, NULL, target, row);
            if (pad && !pad->unknown)
                table_cell(table, room_ink(pad), "%" PRId64 " / %" PRIu64, pad_free_bytes(pad),
                           pad->pad_bytes);
            else
                table_cell(table, INK_FAINT, pad ? "unknown" : "-");
        }
    }
    end_paragraph(terminal);
    table_print(table, terminal, "  ");
}

static void print_entries(Terminal *terminal, const Outcome *outcome)
{
    if (!terminal->verbose || outcome->ledger->entries->len == 0)
        return;
    end_paragraph(terminal);
    coverage_print(terminal, outcome);
    end_paragraph(terminal);
}

static void print_scope(Terminal *terminal, const Outcome *outcome)
{
    g_autofree char *scope = coverage_scope(outcome);
    terminal_print(terminal, INK_PLAIN, "scope: %s\n", scope);
}

static void print_summary(Terminal *terminal, const Outcome *outcome, const GPtrArray *groups)
{
    Verdict verdict = outcome_verdict(outcome);
    g_autofree char *counts = summary_counts(outcome, groups);
    terminal_print(terminal, verdict == VERDICT_PASS ? INK_GREEN : INK_RED,
                   "%s:", verdict_name(verdict));
    terminal_print(terminal, INK_PLAIN, " %s\n", counts);
}

static void print_listings(Terminal *terminal, const GPtrArray *listings)
{
    EACH (const Listing, listing, listings) {
        g_autoptr(Table) table = table_new(listing->numeric ? "lr" : "l");
        EACH (const GPtrArray, row, listing->rows) {
            table_row(table);
            EACH (const char, cell, row)
                table_cell(table, row_index ? INK_PLAIN : INK_FAINT, "%s", cell);
        }
        end_paragraph(terminal);
        terminal_print(terminal, INK_BOLD, "%s\n", listing->title);
        table_print(table, terminal, "  ");
        if (listing->conclusion)
            terminal_print(terminal, INK_PLAIN, "%s\n", listing->conclusion);
    }
}

void text_outcome(Terminal *terminal, const Outcome *outcome, bool unchecked)
{
    if (outcome->kind == OUTCOME_SHOW) {
        show_text(terminal, outcome);
        print_entries(terminal, outcome);
        return;
    }
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *groups = group_findings(arena, outcome);
    g_autofree char *subject = summary_subject(outcome);
    if (outcome->kind == OUTCOME_REPORT && outcome->models->len > 0)
        terminal_print(terminal, INK_BOLD, "ABI report%s%s\n\n", *subject ? " for " : "", subject);
    print_groups(terminal, outcome, groups, true, unchecked);
    print_entries(terminal, outcome);
    EACH (const char, path, outcome->files_written)
        terminal_print(terminal, INK_PLAIN, "wrote %s\n", path);
    EACH (const char, path, outcome->files_removed)
        terminal_print(terminal, INK_PLAIN, "removed %s\n", path);
    EACH (const char, path, outcome->files_kept)
        terminal_print(terminal, INK_PLAIN, "unchanged: %s\n", path);
    if (outcome->models->len + outcome->tallies->len + outcome->ledger->entries->len == 0)
        return;
    if (outcome->kind == OUTCOME_BASELINE) {
        print_scope(terminal, outcome);
        return;
    }
    g_autoptr(GPtrArray) rows = headroom_rows(outcome, NULL);
    if (outcome->kind == OUTCOME_REPORT)
        print_listings(terminal, pad_listings(arena, outcome));
    else if (outcome_verdict(outcome) != VERDICT_FAIL && rows->len > 0 &&
             outcome->kind != OUTCOME_DIFF)
        print_headroom(terminal, outcome, rows);
    print_listings(terminal, commit_listings(arena, outcome, terminal->verbose));
    print_listings(terminal, outcome->listings);
    end_paragraph(terminal);
    print_waivers(terminal, outcome,
                  outcome->kind == OUTCOME_DIFF || outcome->kind == OUTCOME_CHECK);
    end_paragraph(terminal);
    print_comparisons(terminal, outcome);
    print_scope(terminal, outcome);
    print_summary(terminal, outcome, groups);
}

void text_unchecked(Terminal *terminal, const Outcome *outcome)
{
    g_autoptr(Arena) arena = arena_new();
    print_groups(terminal, outcome, group_findings(arena, outcome), false, true);
}
