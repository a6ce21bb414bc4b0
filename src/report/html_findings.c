/* Findings in the HTML report: the serious ones in full, the rest folded by rule. */
#include "model/change.h"
#include "report/headroom.h"
#include "report/html_page.h"
#include "report/rows.h"

#include <inttypes.h>
#include <string.h>

static void write_side(const Page *page, const Row *row)
{
    if (!row) {
        g_string_append(page->out, "<td class=\"edge\"></td><td></td><td></td>");
        return;
    }
    g_autofree char *type = row->type ? type_spelling(row->type) : g_strdup("");
    markup(page->out,
           "<td class=\"edge\"><code>%s</code></td><td class=\"n\">%s</td><td class=\"n\">%s</td>",
           type, row_offset_text(page->arena, row), row_size_text(page->arena, row));
}

static void write_layouts(const Page *page, const Finding *finding)
{
    GString *out = page->out;
    const GPtrArray *lines = changed_rows(page->arena, finding->old_type, finding->new_type, 60);
    markup(out,
           "<div class=\"scroll\"><table class=\"layout change\">\n<tr><th>%s</th><th "
           "class=\"edge\">old</th><th class=\"n\">offset</th><th class=\"n\">size</th>"
           "<th class=\"edge\">new</th><th class=\"n\">offset</th><th class=\"n\">size</th></tr>\n",
           target_heading(finding->target));
    EACH (const ChangedRow, line, lines) {
        if (line->folded) {
            markup(out, "<tr class=\"gap\"><td colspan=\"7\">%u more</td></tr>\n", line->folded);
            continue;
        }
        const Row *row = line->new ? line->new : line->old;
        markup(out, "<tr class=\"%s\"><td class=\"name\"><span class=\"mark\">%s</span>%s</td>",
               line->mark == '+'   ? "added"
               : line->mark == '-' ? "removed"
               : line->mark == '*' ? "changed"
                                   : "",
               (char[]){line->mark, '\0'}, row->kind == ROW_MEMBER ? row->name : "(padding)");
        write_side(page, line->old);
        write_side(page, line->new);
        g_string_append(out, "</tr>\n");
    }
    markup(out,
           "<tr class=\"total\"><td>size</td><td class=\"edge\" colspan=\"2\">aligned to "
           "%u</td><td class=\"n\">%" PRIu64
           "</td><td class=\"edge\" colspan=\"2\">aligned to %u</td><td class=\"n\">%" PRIu64
           "</td></tr>\n</table></div>\n",
           type_align(finding->old_type), type_size(finding->old_type),
           type_align(finding->new_type), type_size(finding->new_type));
}

static const char *public_name(const Page *page, const Finding *finding)
{
    const Strings *names = finding->difference && finding->difference->kind == SUBJECT_TYPE
                               ? g_hash_table_lookup(page->typedefs, finding->subject)
                               : NULL;
    for (guint i = 0; names && i < names->len; i++)
        if (strcmp(names->pdata[i], finding->subject) != 0 && *(char *)names->pdata[i] != '_')
            return names->pdata[i];
    return NULL;
}

static int rank_of(const Cause *cause)
{
    const Finding *lead = cause->lead;
    return 3 * (int)lead->severity + (lead->rule == RULE_PAD_CHANGED ? 0 : lead->pad ? 1 : 2);
}

static int most_serious_first(const void *left, const void *right)
{
    return rank_of(*(const Cause *const *)left) - rank_of(*(const Cause *const *)right);
}

GPtrArray *html_causes(const Page *page, const GPtrArray *groups)
{
    Arena *arena = page->arena;
    GPtrArray *causes = arena_list(arena);
    GHashTable *by_key = arena_table(arena, g_str_hash, g_str_equal);
    GHashTable *anchors = arena_table(arena, g_str_hash, g_str_equal);
    EACH (Group, group, groups) {
        const Finding *lead = group->lead;
        const char *name = arena_printf(arena, "%s %s", rules[lead->rule].name, lead->subject);
        const char *member = lead->difference ? finding_member(lead) : group->headline;
        const char *key = arena_printf(arena, "%s\n%d\n%s\n%s", name, lead->severity,
                                       member ? member : "", lead->waiver ? lead->waiver : "");
        Cause *cause = g_hash_table_lookup(by_key, key);
        if (!cause) {
            guint before = GPOINTER_TO_UINT(g_hash_table_lookup(anchors, name));
            g_hash_table_insert(anchors, (void *)name, GUINT_TO_POINTER(before + 1));
            const char *unique = before ? arena_printf(arena, "%s %u", name, before + 1) : name;
            cause = ARENA_NEW(arena, Cause);
            *cause = (Cause){lead, arena_list(arena), html_anchor(page, "finding-", unique),
                             public_name(page, lead)};
            g_hash_table_insert(by_key, (void *)key, cause);
            g_ptr_array_add(causes, cause);
        }
        g_ptr_array_add(cause->groups, group);
    }
    g_ptr_array_sort(causes, most_serious_first);
    return causes;
}

/* `told` holds what the card or the list has said already. */
static void write_detail(const Page *page, GHashTable *told, const char *label, const char *text)
{
    if (text && g_hash_table_add(told, (void *)arena_printf(page->arena, "%s\n%s", label, text)))
        markup(page->out, "<dt>%s</dt><dd>%s</dd>", label, text);
}

static void write_details(const Page *page, GHashTable *told, const Finding *lead)
{
    const char *path = lead->place.file ? outcome_path(page->outcome, lead->place.file) : NULL;
    g_autofree char *libraries =
        lead->libraries && lead->libraries->len ? strings_in_words(lead->libraries) : NULL;
    write_detail(page, told, "place",
                 path && lead->place.line
                     ? arena_printf(page->arena, "%s:%u", path, lead->place.line)
                     : path);
    write_detail(page, told, "concerns", libraries);
    write_detail(page, told, "reason", lead->waiver);
    for (guint i = 0; lead->details && i < lead->details->len; i++) {
        const Detail *detail = lead->details->pdata[i];
        write_detail(page, told, detail->label, detail->text);
    }
}

static void write_headline(const Page *page, const Cause *cause, const Group *group)
{
    if (cause->public_name)
        markup(page->out, "<b>%s</b>: ", cause->public_name);
    markup(page->out, "%s", group->headline);
}

static const char *badge_of(const Page *page, const Finding *lead)
{
    bool breaks = lead->change_class == CLASS_BREAK || rules[lead->rule].severity == SEVERITY_ERROR;
    return lead->waiver                                     ? "waived"
           : lead->severity == SEVERITY_UNCHECKED           ? "not checked"
           : breaks && is_about_change(page->outcome, lead) ? "breaking"
                                                            : severity_name(lead->severity);
}

static void write_card(const Page *page, const Cause *cause)
{
    GString *out = page->out;
    const Finding *lead = cause->lead;
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    markup(out, "<article class=\"finding %s\" id=\"%s\">\n",
           lead->severity == SEVERITY_UNCHECKED ? "unknown" : severity_name(lead->severity),
           cause->anchor);
    EACH (const Group, group, cause->groups) {
        markup(out, "<p><span class=\"badge\">%s</span> ", badge_of(page, lead));
        write_headline(page, cause, group);
        markup(out, " <span class=\"rule\" title=\"%s\">%s</span></p>\n", rules[lead->rule].summary,
               rules[lead->rule].name);
        if (group->lead->old_type)
            write_layouts(page, group->lead);
        if (lead->pad && !lead->difference)
            html_pad_figures(page, lead->pad);
    }
    g_string_append(out, "<dl>");
    EACH (const Group, group, cause->groups)
        write_details(page, told, group->lead);
    g_string_append(out, "</dl>\n</article>\n");
}

static bool deserves_card(const Finding *finding)
{
    return finding->severity <= SEVERITY_UNCHECKED ||
           rules[finding->rule].severity == SEVERITY_ERROR || finding->waiver;
}

static void write_folded(const Page *page, const GPtrArray *causes)
{
    enum {
        OPEN_UP_TO = 8
    };
    GString *out = page->out;
    const Finding *first = ((const Cause *)causes->pdata[0])->lead;
    const char *severity = severity_name(first->severity);
    markup(out,
           "<details class=\"finding %s\"%s><summary><span class=\"badge\">%s</span> %s (%u) <span "
           "class=\"rule\">%s</span></summary>\n<ul>\n",
           severity, causes->len <= OPEN_UP_TO ? " open" : "", severity, rules[first->rule].summary,
           causes->len, rules[first->rule].name);
    EACH (const Cause, cause, causes) {
        g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
        EACH (const Group, group, cause->groups) {
            g_string_append(out, "<li>");
            write_headline(page, cause, group);
            g_string_append(out, "<dl>");
            if (group->lead->difference)
                write_details(page, told, group->lead);
            g_string_append(out, "</dl></li>\n");
        }
    }
    g_string_append(out, "</ul></details>\n");
}

typedef enum {
    PART_FINDINGS,
    PART_CHANGES,
    PART_ASSUMPTIONS,
} ReportPart;

static ReportPart part_of(const Page *page, const Finding *finding)
{
    return finding_is_assumption(finding)            ? PART_ASSUMPTIONS
           : is_about_change(page->outcome, finding) ? PART_CHANGES
                                                     : PART_FINDINGS;
}

static void write_part(const Page *page, ReportPart part)
{
    GPtrArray *mild[SEVERITY_NOTE + 1][RULE_COUNT] = {0};
    EACH (Cause, cause, page->causes) {
        const Finding *lead = cause->lead;
        if (part_of(page, lead) != part)
            continue;
        if (deserves_card(lead)) {
            write_card(page, cause);
            continue;
        }
        GPtrArray **list = &mild[lead->severity][lead->rule];
        *list = *list ? *list : arena_list(page->arena);
        g_ptr_array_add(*list, cause);
    }
    for (Severity severity = SEVERITY_WARNING; severity <= SEVERITY_NOTE; severity++)
        for (RuleId rule = 0; rule < RULE_COUNT; rule++)
            if (mild[severity][rule])
                write_folded(page, mild[severity][rule]);
}

void html_findings(const Page *page)
{
    write_part(page, PART_FINDINGS);
}

void html_changes(const Page *page)
{
    write_part(page, PART_CHANGES);
    bool same = page->outcome->comparisons->len > 0;
    EACH (const Comparison, comparison, page->outcome->comparisons)
        same &= comparison->change == CHANGE_NONE;
    if (same && page->out->len == 0)
        g_string_append(page->out, "<p>Nothing changed.</p>\n");
}

void html_assumptions(const Page *page)
{
    write_part(page, PART_ASSUMPTIONS);
    if (page->out->len > 0)
        g_string_prepend(page->out,
                         "<p class=\"hint\">These changes are harmless only if the library keeps a "
                         "convention that its declarations cannot prove.</p>\n");
}
