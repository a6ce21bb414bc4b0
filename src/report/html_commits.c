/* Each pad's use from commit to commit, as bars. */
#include "report/commits.h"
#include "report/html_page.h"

#include <inttypes.h>

static void write_figures(GString *out, uint64_t payload_bytes, uint64_t pad_bytes)
{
    markup(out,
           "<td class=\"%s\"><b>%" PRId64 "</b> <small>%s %" PRIu64
           "</small><span class=\"meter\"><i style=\"width:%.0f%%\"></i></span></td>",
           payload_bytes > pad_bytes ? "over" : "ok", (int64_t)(pad_bytes - payload_bytes),
           payload_bytes > pad_bytes ? "OVER, of" : "free of", pad_bytes,
           MIN(100.0 * (double)payload_bytes / (double)MAX(pad_bytes, 1), 100.0));
}

static void write_growth(GString *out, const Growth *growth)
{
    g_autofree char *title = growth_title(growth);
    markup(out,
           "<h3>%s</h3>\n<div class=\"scroll\"><table class=\"commits\">\n<tr><th>commit</th>"
           "<th>free bytes</th><th>change</th></tr>\n<tr><td class=\"name\">%s</td>",
           title, growth->since);
    write_figures(out, growth->before->payload_bytes, growth->before->pad_bytes);
    g_string_append(out, "<td></td></tr>\n");
    EACH (const GrowthStep, step, growth->steps) {
        g_autofree char *words = step_in_words(step);
        markup(out, "<tr><td class=\"name\">%s</td>", step_name(step));
        if (step->unknown)
            g_string_append(out, "<td>unknown</td>");
        else
            write_figures(out, step->payload_bytes, step->pad_bytes);
        markup(out, "<td>%s</td></tr>\n", words);
    }
    g_string_append(out, "</table></div>\n");
}

void html_commits(const Page *page)
{
    GPtrArray *tightest = growths_to_show(page->arena, page->outcome, false);
    const GPtrArray *all = growths_to_show(page->arena, page->outcome, true);
    EACH (const Growth, growth, tightest)
        write_growth(page->out, growth);
    if (all->len == tightest->len)
        return;
    g_string_append(page->out, "<details class=\"more\"><summary>On the other targets and "
                               "configurations</summary>\n");
    EACH (const Growth, growth, all)
        if (!g_ptr_array_find(tightest, growth, NULL))
            write_growth(page->out, growth);
    g_string_append(page->out, "</details>\n");
}
