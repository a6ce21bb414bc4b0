/* The libraries of a release in the HTML report, each with its verdict or its exports. */
#include "report/headroom.h"
#include "report/html_page.h"

#include <string.h>

static int worst_first(const void *left, const void *right)
{
    return (int)(*(const Comparison *const *)right)->change -
           (int)(*(const Comparison *const *)left)->change;
}

static void open_table(const Page *page, const Model *model, const char *second, const char *third)
{
    if (page->outcome->models->len > 1)
        markup(page->out, "<h3>%s, %s</h3>\n", target_heading(model->target), model->configuration);
    markup(page->out,
           "<div class=\"scroll\"><table class=\"libraries\">\n<thead><tr><th>library</th>"
           "<th>%s</th><th>%s</th></tr></thead>\n",
           second, third);
}

static void write_verdicts(const Page *page, const Comparison *comparison)
{
    GString *out = page->out;
    g_autoptr(GPtrArray) libraries = g_ptr_array_new();
    g_ptr_array_extend(libraries, comparison->libraries, NULL, NULL);
    g_ptr_array_sort(libraries, worst_first);
    open_table(page, comparison->new, "verdict", "advice");
    EACH (const Comparison, library, libraries) {
        const char *name = library_name(library->old);
        markup(out, "<tr class=\"%s\"><td class=\"name\">%s", change_name(library->change), name);
        if (strcmp(name, library_name(library->new)) != 0)
            markup(out, " \u2192 %s", library_name(library->new));
        markup(out, "</td><td><b>%s</b></td><td>%s", comparison_verdict(library),
               library->soname_advice ? library->soname_advice : "");
        if (library->libtool_advice)
            markup(out, " <small>libtool -version-info %s</small>", library->libtool_advice);
        g_string_append(out, "</td></tr>\n");
    }
    g_string_append(out, "</table></div>\n");
}

static void write_exports(const Page *page, const Model *model)
{
    open_table(page, model, "exports", "loads");
    EACH (const Model, library, model->libraries) {
        g_autofree char *needed = library->needed ? strings_join(library->needed, ", ") : NULL;
        markup(page->out, "<tr><td class=\"name\">%s</td><td class=\"n\">%u</td><td>%s</td></tr>\n",
               library_name(library), library->symbols->len, needed ? needed : "");
    }
    g_string_append(page->out, "</table></div>\n");
}

void html_libraries(const Page *page)
{
    EACH (const Comparison, comparison, page->outcome->comparisons)
        if (comparison->libraries && comparison->libraries->len > 0)
            write_verdicts(page, comparison);
    if (page->out->len > 0)
        return;
    EACH (const Model, model, page->outcome->models)
        if (model->libraries && model->libraries->len > 0)
            write_exports(page, model);
}
