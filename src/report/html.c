/* The HTML report: one file, which needs no network and no script. */
#include "base/shipped.h"
#include "report/coverage.h"
#include "report/formats.h"
#include "report/headroom.h"
#include "report/html_page.h"
#include "report/listings.h"

const char *html_anchor(const Page *page, const char *prefix, const char *name)
{
    g_autoptr(GString) id = g_string_new(prefix);
    for (const char *at = name; *at; at++) {
        if (g_ascii_isalnum(*at) || *at == '_')
            g_string_append_c(id, *at);
        else
            g_string_append_printf(id, *at == ' ' ? "-" : ".%02x", (unsigned char)*at);
    }
    return arena_string(page->arena, id->str);
}

static void write_listing(const Page *page, const Listing *listing)
{
    GString *out = page->out;
    markup(out, "<h3>%s</h3>\n<div class=\"scroll\"><table>\n", listing->title);
    EACH (const GPtrArray, row, listing->rows) {
        g_string_append(out, "<tr>");
        EACH (const char, cell, row)
            markup(out,
                   row_index == 0    ? "<th scope=\"col\">%s</th>"
                   : cell_index == 0 ? "<td class=\"name\">%s</td>"
                                     : "<td>%s</td>",
                   cell);
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</table></div>\n");
    if (listing->conclusion)
        markup(out, "<p>%s</p>\n", listing->conclusion);
}

static void write_comparisons(const Page *page)
{
    const Outcome *outcome = page->outcome;
    const Listing *listing = comparison_listing(page->arena, outcome);
    markup(page->out, "<p class=\"against\">%s:</p>\n<ul class=\"chips\">\n", listing->title);
    EACH (const Comparison, comparison, outcome->comparisons)
        markup(page->out, "<li class=\"%s\">%s%s%s <b>%s</b></li>\n",
               change_name(comparison->change), target_heading(comparison->new->target),
               page->configurations->len > 1 ? ", " : "",
               page->configurations->len > 1 ? comparison->new->configuration : "",
               comparison_verdict(comparison));
    EACH (const Comparison, comparison, outcome->comparisons)
        for (guint i = 0; comparison->libraries && comparison->libraries->len > 1 &&
                          i < comparison->libraries->len;
             i++) {
            const Comparison *library = comparison->libraries->pdata[i];
            markup(page->out, "<li class=\"%s\">%s <b>%s</b></li>\n", change_name(library->change),
                   library_name(library->old), library_verdict(library));
        }
    g_string_append(page->out, "</ul>\n");
    if (listing->conclusion)
        markup(page->out, "<p>%s</p>\n", listing->conclusion);
}

/* The reason for the verdict, which the headroom tables would push off the first screen. */
static void write_reasons(const Page *page, const GPtrArray *groups)
{
    enum {
        SHOWN = 3
    };
    g_autoptr(GString) items = g_string_new("");
    guint count = 0;
    EACH (const Group, group, groups)
        if (group->lead->severity <= SEVERITY_UNCHECKED && ++count <= SHOWN)
            markup(items, "<li><a href=\"#%s\">%s</a></li>\n",
                   is_about_change(page->outcome, group->lead) ? "changes" : "findings",
                   group->headline);
    if (count > SHOWN)
        markup(items, "<li>and %u more</li>\n", count - SHOWN);
    if (count > 0)
        g_string_append_printf(page->out, "<ul class=\"reasons\">\n%s</ul>\n", items->str);
}

static void write_head(const Page *page, const GPtrArray *groups)
{
    static const char *const words[] = {"&#10003; Pass", "&#10007; Fail", "? Incomplete"};
    GString *out = page->out;
    g_autofree char *subject = summary_subject(page->outcome);
    g_autofree char *counts = summary_counts(page->outcome, groups);
    Verdict verdict = outcome_verdict(page->outcome);
    markup(out,
           "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src "
           "data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
           "<link rel=\"icon\" href=\"data:,\">\n<title>%s%sABI report</title>\n<style>\n",
           subject, *subject ? ": " : "");
    g_string_append(out, shipped_text("report.css"));
    markup(out,
           "</style>\n</head>\n<body>\n<header>\n<h1>%s%s<span>ABI report</span></h1>\n<div "
           "class=\"verdict %s\">\n<p><strong>",
           subject, *subject ? " " : "", verdict_name(verdict));
    g_string_append(out, words[verdict]);
    markup(out, "</strong> %s</p>\n", counts);
    g_autofree char *scope = coverage_scope(page->outcome);
    markup(out, "<p class=\"scope\">Scope: %s</p>\n", scope);
    write_reasons(page, groups);
    if (page->outcome->comparisons->len > 0)
        write_comparisons(page);
    g_string_append(out, "</div>\n");
}

typedef struct {
    const char *id, *title;
    GString *body;
} Section;

static void write_sections(Page *page, const GPtrArray *groups)
{
    Section sections[] = {{"headroom", "Headroom", NULL},         {"changes", "Changes", NULL},
                          {"commits", "Commits", NULL},           {"findings", "Findings", NULL},
                          {"dependencies", "Dependencies", NULL}, {"pads", "Byte maps", NULL},
                          {"history", "Over releases", NULL},     {"interface", "Interface", NULL}};
    enum {
        HEADROOM,
        CHANGES,
        COMMITS,
        FINDINGS,
        DEPENDENCIES,
        MAPS,
        HISTORY,
        INTERFACE,
        COUNT
    };
    GString *out = page->out;
    Page parts[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        parts[i] = *page;
        parts[i].out = sections[i].body = g_string_new("");
    }
    html_headroom(&parts[HEADROOM]);
    html_findings(&parts[CHANGES], groups, true);
    html_findings(&parts[FINDINGS], groups, false);
    EACH (const Listing, listing, page->outcome->listings)
        write_listing(&parts[DEPENDENCIES], listing);
    html_commits(&parts[COMMITS]);
    html_byte_maps(&parts[MAPS]);
    html_history(&parts[HISTORY]);
    html_interface(&parts[INTERFACE]);

    g_string_append(out, "<nav>");
    for (size_t i = 0; i < COUNT; i++)
        if (sections[i].body->len > 0)
            markup(out, "<a href=\"#%s\">%s</a>", sections[i].id, sections[i].title);
    g_string_append(out, "</nav>\n</header>\n<main>\n");
    for (size_t i = 0; i < COUNT; i++) {
        if (sections[i].body->len > 0)
            g_string_append_printf(out, "<section id=\"%s\">\n<h2>%s</h2>\n%s</section>\n",
                                   sections[i].id, sections[i].title, sections[i].body->str);
        g_string_free(sections[i].body, TRUE);
    }
}

void write_html(GString *out, const Outcome *outcome)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Strings) targets = outcome_targets(outcome);
    g_autoptr(Strings) configurations = outcome_configurations(outcome);
    Page page = {out, arena, outcome, targets, configurations, NULL};
    page.listed = html_listed_types(&page);
    const GPtrArray *groups = group_findings(arena, outcome);
    write_head(&page, groups);
    write_sections(&page, groups);
    g_autofree char *list = strings_join(targets, ", ");
    markup(out,
           "</main>\n<footer>Made by abicheck " ABICHECK_VERSION
           "%s%s. Sizes and offsets are in bytes.</footer>\n<script>\n",
           *list ? " for " : "", list);
    g_string_append(g_string_append(out, shipped_text("report.js")),
                    "</script>\n</body>\n</html>\n");
}
