/* The HTML report: one file, which needs no network and no script. */
#include "base/shipped.h"
#include "report/formats.h"
#include "report/html_page.h"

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

void html_name(const Page *page, const char *name)
{
    g_auto(GStrv) words = g_strsplit(name, "_", -1);
    for (char **word = words; *word; word++)
        markup(page->out, word[1] ? "%s_<wbr>" : "%s", *word);
}

GPtrArray *html_interface_parts(const Page *page, const Model *model)
{
    GPtrArray *parts = arena_list(page->arena);
    if (model->libraries && !(model->evidence & EVIDENCE_HEADERS))
        EACH (Model, library, model->libraries)
            if (library->interface_types)
                g_ptr_array_add(parts, library);
    if (parts->len == 0 && model->interface_types)
        g_ptr_array_add(parts, (void *)model);
    return parts;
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

static void write_dependencies(const Page *page)
{
    EACH (const Listing, listing, page->outcome->listings)
        write_listing(page, listing);
}

static void write_head(const Page *page)
{
    GString *out = page->out;
    g_autofree char *subject = summary_subject(page->outcome);
    markup(out,
           "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src "
           "data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
           "<link rel=\"icon\" href=\"data:,\">\n<title>%s%sABI report</title>\n<style>\n",
           subject, *subject ? ": " : "");
    g_string_append(out, shipped_text("report.css"));
    markup(out, "</style>\n</head>\n<body>\n<header>\n<h1>%s%s<span>ABI report</span></h1>\n",
           subject, *subject ? " " : "");
}

static void write_sections(const Page *page)
{
    static const struct {
        const char *id, *title;
        void (*write)(const Page *);
    } sections[] = {
        {"headroom", "Headroom", html_headroom},
        {"libraries", "Libraries", html_libraries},
        {"findings", "Findings", html_findings},
        {"changes", "Changes", html_changes},
        {"assumptions", "Assumptions", html_assumptions},
        {"commits", "Commits", html_commits},
        {"history", "Over releases", html_history},
        {"dependencies", "Dependencies", write_dependencies},
        {"pads", "Byte maps", html_byte_maps},
        {"ledger", "What was checked", html_ledger},
        {"interface", "Interface", html_interface},
    };
    g_autoptr(GString) all = g_string_new("");
    g_autoptr(GString) body = g_string_new("");
    Page part = *page;
    part.out = body;
    g_string_append(page->out, "<nav>");
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        g_string_truncate(body, 0);
        sections[i].write(&part);
        if (body->len == 0)
            continue;
        markup(page->out, "<a href=\"#%s\">%s</a>", sections[i].id, sections[i].title);
        g_string_append_printf(all, "<section id=\"%s\">\n<h2>%s</h2>\n%s</section>\n",
                               sections[i].id, sections[i].title, body->str);
    }
    g_string_append(g_string_append(page->out, "</nav>\n</header>\n<main>\n"), all->str);
}

void write_html(GString *out, const Outcome *outcome)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Strings) targets = outcome_targets(outcome);
    g_autoptr(Strings) configurations = outcome_configurations(outcome);
    Page page = {out, arena, outcome, targets, configurations, .columns = arena_list(arena)};
    EACH (Model, model, outcome->models)
        if (model->configuration == configurations->pdata[0] &&
            html_interface_parts(&page, model)->len > 0)
            g_ptr_array_add(page.columns, model);
    html_index_types(&page);
    const GPtrArray *groups = group_findings(arena, outcome);
    page.causes = html_causes(&page, groups);
    write_head(&page);
    html_verdict(&page, groups);
    write_sections(&page);
    g_autofree char *list = strings_join(targets, ", ");
    markup(out,
           "</main>\n<footer>Made by abicheck " ABICHECK_VERSION
           "%s%s. Sizes and offsets are in bytes.</footer>\n<script>\n",
           *list ? " for " : "", list);
    g_string_append(g_string_append(out, shipped_text("report.js")),
                    "</script>\n</body>\n</html>\n");
}
