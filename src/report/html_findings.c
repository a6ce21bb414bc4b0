/* Findings in the HTML report: the serious ones in full, the rest folded by rule. */
#include "report/headroom.h"
#include "report/html_page.h"
#include "report/rows.h"

#include <inttypes.h>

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
    markup(
        out,
        "<div class=\"scroll\"><table class=\"layout change\">\n<tr><th colspan=\"2\">%s</th><th "
        "class=\"edge\">old</th><th class=\"n\">offset</th><th class=\"n\">size</th>"
        "<th class=\"edge\">new</th><th class=\"n\">offset</th><th class=\"n\">size</th></tr>\n",
        target_heading(finding->target));
    EACH (const ChangedRow, line, lines) {
        if (line->folded) {
            markup(out, "<tr class=\"gap\"><td></td><td colspan=\"7\">%u more</td></tr>\n",
                   line->folded);
            continue;
        }
        const Row *row = line->new ? line->new : line->old;
        markup(out, "<tr class=\"%s\"><td>%s</td><td class=\"name\">%s</td>",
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
           "<tr class=\"total\"><td></td><td>size</td><td class=\"edge\" colspan=\"2\">aligned to "
           "%u</td><td class=\"n\">%" PRIu64
           "</td><td class=\"edge\" colspan=\"2\">aligned to %u</td><td class=\"n\">%" PRIu64
           "</td></tr>\n</table></div>\n",
           type_align(finding->old_type), type_size(finding->old_type),
           type_align(finding->new_type), type_size(finding->new_type));
}

static void write_card(const Page *page, const Group *group, bool changes)
{
    GString *out = page->out;
    const Finding *lead = group->lead;
    const char *badge = lead->waiver                           ? "waived"
                        : lead->severity == SEVERITY_UNCHECKED ? "not checked"
                        : changes && (lead->change_class == CLASS_BREAK ||
                                      rules[lead->rule].severity == SEVERITY_ERROR)
                            ? "breaking"
                            : severity_name(lead->severity);
    markup(out,
           "<article class=\"finding %s\">\n<p><span class=\"badge\">%s</span> %s <span "
           "class=\"rule\" title=\"%s\">%s</span></p>\n",
           severity_name(lead->severity), badge, group->headline, rules[lead->rule].summary,
           rules[lead->rule].name);
    if (lead->old_type)
        write_layouts(page, lead);
    g_string_append(out, "<dl>");
    if (lead->place.file) {
        markup(out, "<dt>place</dt><dd>%s", outcome_path(page->outcome, lead->place.file));
        markup(out, lead->place.line ? ":%u</dd>" : "</dd>", lead->place.line);
    }
    if (lead->waiver)
        markup(out, "<dt>reason</dt><dd>%s</dd>", lead->waiver);
    for (guint i = 0; lead->details && i < lead->details->len; i++) {
        const Detail *detail = lead->details->pdata[i];
        markup(out, "<dt>%s</dt><dd>%s</dd>", detail->label, detail->text);
    }
    g_string_append(out, "</dl>\n</article>\n");
}

static bool deserves_card(const Finding *finding)
{
    return finding->severity <= SEVERITY_UNCHECKED ||
           rules[finding->rule].severity == SEVERITY_ERROR || finding->waiver;
}

static void write_folded(const Page *page, const GPtrArray *groups, RuleId rule)
{
    enum {
        OPEN_UP_TO = 8
    };
    g_autoptr(GString) items = g_string_new("");
    guint count = 0;
    EACH (const Group, group, groups)
        if (group->lead->rule == rule) {
            const GPtrArray *details = group->lead->difference ? group->lead->details : NULL;
            markup(items, "<li>%s", group->headline);
            for (guint i = 0; details && i < details->len; i++) {
                const Detail *detail = details->pdata[i];
                markup(items, "<br>%s: %s", detail->label, detail->text);
            }
            g_string_append(items, "</li>\n");
            count++;
        }
    if (count == 0)
        return;
    markup(page->out,
           "<details class=\"finding %s\"%s><summary><span class=\"badge\">%s</span> %s (%u) <span "
           "class=\"rule\">%s</span></summary>\n<ul>\n",
           severity_name(rules[rule].severity), count <= OPEN_UP_TO ? " open" : "",
           severity_name(rules[rule].severity), rules[rule].summary, count, rules[rule].name);
    g_string_append(g_string_append(page->out, items->str), "</ul></details>\n");
}

void html_findings(const Page *page, const GPtrArray *groups, bool changes)
{
    g_autoptr(GPtrArray) mild = g_ptr_array_new();
    EACH (Group, group, groups) {
        if (is_about_change(page->outcome, group->lead) != changes)
            continue;
        if (deserves_card(group->lead))
            write_card(page, group, changes);
        else
            g_ptr_array_add(mild, group);
    }
    for (Severity severity = SEVERITY_WARNING; severity <= SEVERITY_NOTE; severity++)
        for (RuleId rule = 0; rule < RULE_COUNT; rule++)
            if (rules[rule].severity == severity)
                write_folded(page, mild, rule);
    if (changes && page->outcome->comparisons->len > 0 && page->out->len == 0)
        g_string_append(page->out, "<p>Nothing changed.</p>\n");
}
