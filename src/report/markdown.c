/* Markdown for release notes and pull-request comments. */
#include "base/words.h"
#include "report/bundle.h"
#include "report/changes.h"
#include "report/commits.h"
#include "report/coverage.h"
#include "report/formats.h"
#include "report/listings.h"
#include "report/markup.h"
#include "report/summary.h"

#include <string.h>

/* GitHub refuses a comment above 65,536 characters. Each kind of content has its share, so that
 * a flood of findings does not push the headroom table out. */
enum {
    SERIOUS_BYTES = 30000,
    TABLE_BYTES = 46000,
    TOTAL_BYTES = 60000,
    LONGEST_TEXT = 600,
};

typedef struct {
    GString *out;
    const Outcome *outcome;
    guint rows_left_out, findings_left_out;
} Page;

static void append_text(GString *out, const char *text)
{
    g_autofree char *printable = printable_text(text);
    glong length = g_utf8_strlen(printable, -1);
    g_autofree char *cut = g_utf8_substring(printable, 0, MIN(length, LONGEST_TEXT));
    for (const char *at = cut; *at; at++) {
        /* An underscore inside a word is no emphasis, and names read better without escapes. */
        bool in_word = *at == '_' && at > cut && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (*at == '\n' || *at == '\t')
            g_string_append_c(out, ' ');
        else if (strchr("<>&", *at))
            g_string_append(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else if ((strchr("\\`*_[]|~$!#", *at) && !in_word) ||
                 (at == cut && strchr("-+=", *at) && !g_ascii_isdigit(at[1])))
            g_string_append_c(g_string_append_c(out, '\\'), *at);
        else
            g_string_append_c(out, *at);
        /* A zero-width space keeps GitHub from making a mention, a reference or a link. */
        if (*at == '@' || (*at == '#' && g_ascii_isdigit(at[1])) || g_str_has_prefix(at, "://") ||
            g_str_has_prefix(at, "www."))
            g_string_append(out, "&#8203;");
    }
    if (length > LONGEST_TEXT)
        g_string_append(out, "...");
}

static bool add_if_room(Page *page, const GString *block, size_t limit_bytes)
{
    bool fits = page->out->len + block->len <= limit_bytes;
    if (fits)
        g_string_append(page->out, block->str);
    return fits;
}

static void append_row(GString *out, const GPtrArray *cells)
{
    EACH (const char, cell, cells) {
        g_string_append(out, "| ");
        append_text(out, cell);
        g_string_append_c(out, ' ');
    }
    g_string_append(out, "|\n");
}

static void add_listing(Page *page, const Listing *listing)
{
    g_autoptr(GString) block = g_string_new("\n### ");
    append_text(block, listing->title);
    g_string_append(block, "\n\n");
    EACH (const GPtrArray, row, listing->rows) {
        append_row(block, row);
        for (guint i = 0; row_index == 0 && i <= row->len; i++)
            g_string_append(block, i == row->len               ? "|\n"
                                   : i > 0 && listing->numeric ? "| ---: "
                                                               : "| --- ");
        if (!add_if_room(page, block, TABLE_BYTES)) {
            page->rows_left_out += listing->rows->len - MAX(row_index, 1);
            return;
        }
        g_string_truncate(block, 0);
    }
    if (listing->conclusion) {
        append_text(g_string_append_c(block, '\n'), listing->conclusion);
        add_if_room(page, g_string_append_c(block, '\n'), TABLE_BYTES);
    }
}

static void append_layouts(GString *out, const Finding *finding)
{
    g_autoptr(GString) table = g_string_new("");
    print_layouts(&(Terminal){.text = table}, finding);
    /* No name may end the fence. */
    g_auto(GStrv) lines = g_strsplit(g_strdelimit(table->str, "`", '\''), "\n", -1);
    g_string_append(out, "\n  ```text\n");
    for (char **line = lines; *line; line++)
        if (**line)
            g_string_append_printf(out, "  %s\n", *line + MIN(strspn(*line, " "), 4));
    g_string_append(out, "  ```\n");
}

static void add_group(Page *page, const Group *group, size_t limit_bytes)
{
    const Finding *lead = group->lead;
    g_autoptr(GString) block = g_string_new("");
    g_string_append_printf(block, "- **%s**: ", rules[lead->rule].name);
    append_text(block, group->headline);
    if (lead->place.file) {
        append_text(g_string_append(block, " ("), outcome_path(page->outcome, lead->place.file));
        g_string_append_printf(block, lead->place.line ? ":%u)" : ")", lead->place.line);
    }
    g_string_append_c(block, '\n');
    if (lead->waiver) {
        append_text(g_string_append(block, "  - waived: "), lead->waiver);
        g_string_append_c(block, '\n');
    }
    for (guint i = 0; lead->details && i < lead->details->len; i++) {
        const Detail *detail = lead->details->pdata[i];
        if (lead->severity > SEVERITY_UNCHECKED && strcmp(detail->label, DETAIL_ALSO) != 0)
            continue;
        append_text(g_string_append(block, "  - "), detail->label);
        append_text(g_string_append(block, ": "), detail->text);
        g_string_append_c(block, '\n');
    }
    /* Layouts give way to further findings. */
    if (lead->old_type && !lead->waiver && page->out->len < SERIOUS_BYTES / 2)
        append_layouts(block, lead);
    page->findings_left_out += !add_if_room(page, block, limit_bytes);
}

static void add_section(Page *page, const GPtrArray *groups, Severity severity, bool waived,
                        const char *title)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    EACH (Group, group, groups)
        if (group->lead->severity == severity && (group->lead->waiver != NULL) == waived)
            g_ptr_array_add(chosen, group);
    bool serious = severity <= SEVERITY_UNCHECKED;
    bool folded = !serious && !waived && (chosen->len > 5 || severity == SEVERITY_NOTE);
    if (chosen->len == 0)
        return;
    g_string_append_printf(
        page->out, folded ? "\n<details><summary>%s (%u)</summary>\n\n" : "\n### %s (%u)\n\n",
        title, chosen->len);
    EACH (const Group, group, chosen)
        add_group(page, group,
                  serious ? SERIOUS_BYTES + (severity == SEVERITY_UNCHECKED ? 4000 : 0)
                          : TOTAL_BYTES);
    g_string_append(page->out, folded ? "\n</details>\n" : "");
}

void write_markdown(GString *out, const Outcome *outcome)
{
    g_autoptr(Arena) arena = arena_new();
    Page page = {out, outcome, 0, 0};
    const GPtrArray *groups = group_findings(arena, outcome);
    g_autofree char *subject = summary_subject(outcome);
    g_autofree char *counts = summary_counts(outcome, groups);
    append_text(g_string_append(out, *subject ? "## ABI of " : "## ABI"), subject);
    g_string_append_printf(out, "\n\n**%s**: ", verdict_name(outcome_verdict(outcome)));
    append_text(out, counts);
    g_autofree char *scope = coverage_scope(outcome);
    append_text(g_string_append(out, "\n\nScope: "), scope);
    g_string_append_c(out, '\n');
    if (outcome->comparisons->len > 0)
        add_listing(&page, comparison_listing(arena, outcome));
    add_section(&page, groups, SEVERITY_ERROR, false, "Errors");
    add_section(&page, groups, SEVERITY_UNCHECKED, false, "Could not be checked");
    const GPtrArray *listings = pad_listings(arena, outcome);
    EACH (const Listing, listing, listings)
        add_listing(&page, listing);
    const GPtrArray *commits = commit_listings(arena, outcome, false);
    EACH (const Listing, listing, commits)
        add_listing(&page, listing);
    EACH (const Listing, listing, outcome->listings)
        add_listing(&page, listing);
    add_section(&page, groups, SEVERITY_NOTE, true, "Waived");
    add_section(&page, groups, SEVERITY_WARNING, false, "Warnings");
    add_section(&page, groups, SEVERITY_NOTE, false, "Notes");
    if (page.findings_left_out + page.rows_left_out > 0)
        g_string_append_printf(out,
                               "\nLeft out to fit a comment: %u more finding%s and %u table row%s. "
                               "The HTML and JSON reports have them all.\n",
                               page.findings_left_out, plural(page.findings_left_out),
                               page.rows_left_out, plural(page.rows_left_out));
}
