/* Each pad's use from commit to commit, as bars. */
#include "report/commits.h"
#include "report/html_page.h"
#include "report/markup.h"

#include <inttypes.h>

static void write_figures(GString *out, uint64_t payload_bytes, uint64_t pad_bytes)
{
    markup(out,
           "<td>%" PRIu64 " of %" PRIu64 "<span class=\"meter\" style=\"--tone:var(--%s)\"><i "
           "style=\"width:%.0f%%\"></i></span></td>",
           payload_bytes, pad_bytes, payload_bytes > pad_bytes ? "over" : "ok",
           MIN(100.0 * (double)payload_bytes / (double)MAX(pad_bytes, 1), 100.0));
}

void html_commits(const Page *page)
{
    GString *out = page->out;
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *growths = growths_to_show(arena, page->outcome, true);
    EACH (const Growth, growth, growths) {
        g_autofree char *title = growth_title(growth);
        markup(out,
               "<h3>%s</h3>\n<div class=\"scroll\"><table>\n<tr><th scope=\"col\">commit</th><th "
               "scope=\"col\">bytes in use</th><th scope=\"col\" "
               "class=\"name\">change</th></tr>\n<tr><td class=\"name\">%s</td>",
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
            markup(out, "<td class=\"name\">%s</td></tr>\n", words);
        }
        g_string_append(out, "</table></div>\n");
    }
}
