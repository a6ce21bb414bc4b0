/* Each pad's use over several releases, as a small chart. */
#include "report/headroom.h"
#include "report/html_page.h"

#include <inttypes.h>

enum {
    WIDTH = 360,
    HEIGHT = 170,
    LEFT = 44,
    RIGHT = 30,
    TOP = 14,
    BOTTOM = 26,
    MOST_LABELS = 5,
    STYLES = 9,
};

typedef struct {
    const Page *page;
    const Pad *like;
    double top_share; /* of the pad, at the top of the chart */
} Chart;

static double share_used(const Pad *pad)
{
    return (double)pad->payload_bytes / (double)MAX(pad->pad_bytes, 1);
}

static double x_of(const Chart *chart, guint release)
{
    return LEFT + 8 +
           (double)release * (WIDTH - LEFT - RIGHT - 8) / (chart->page->outcome->history->len - 1);
}

static double y_of(const Chart *chart, double share)
{
    return HEIGHT - BOTTOM - share / chart->top_share * (HEIGHT - TOP - BOTTOM);
}

static void write_axes(const Chart *chart)
{
    GString *out = chart->page->out;
    const GPtrArray *history = chart->page->outcome->history;
    for (unsigned percent = 0; percent <= 100; percent += 50) {
        double y = y_of(chart, percent / 100.0);
        markup(out,
               "<path class=\"%s\" d=\"M%d %.1fH%d\"/><text x=\"%d\" y=\"%.1f\" "
               "text-anchor=\"end\">%u%%</text>",
               percent == 100 ? "full" : "grid", LEFT, y, WIDTH - 8, LEFT - 5, y + 4, percent);
    }
    guint stride = (history->len + MOST_LABELS - 1) / MOST_LABELS;
    EACH (const Milestone, milestone, history)
        if ((history->len - 1 - milestone_index) % stride == 0)
            markup(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>",
                   x_of(chart, milestone_index), HEIGHT - 8, milestone->name);
}

static void write_line(const Chart *chart, const char *target, guint style)
{
    GString *out = chart->page->out;
    g_autoptr(GString) points = g_string_new("");
    markup(out, "<g class=\"t%u\"><path d=\"", style);
    bool drawing = false;
    EACH (const Milestone, milestone, chart->page->outcome->history) {
        const Pad *pad = tightest_pad(milestone->models, NULL, target, chart->like);
        if (pad && !pad->unknown) {
            double x = x_of(chart, milestone_index);
            double y = y_of(chart, share_used(pad));
            markup(out, "%s%.1f %.1f", drawing ? "L" : "M", x, y);
            markup(points,
                   "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\"><title>%s, %s: %" PRIu64 " of %" PRIu64
                   " bytes</title></circle>",
                   x, y, milestone->name, target, pad->payload_bytes, pad->pad_bytes);
        }
        drawing = pad && !pad->unknown;
    }
    g_string_append_printf(out, "\"/>%s</g>", points->str);
}

void html_history(const Page *page)
{
    GString *out = page->out;
    g_autoptr(GPtrArray) rows = headroom_rows(page->outcome, NULL);
    if (page->outcome->history->len < 2 || rows->len == 0)
        return;
    g_string_append(
        out,
        "<p class=\"hint\">The share of each pad in use, in each target's "
        "tightest configuration among those that every release has.</p>\n<p class=\"legend\">");
    EACH (const char, target, page->targets)
        markup(out,
               "<span><svg width=\"30\" height=\"10\" aria-hidden=\"true\"><g class=\"t%u\"><path "
               "d=\"M0 "
               "5H30\"/></g></svg> %s</span> ",
               target_index % STYLES, target_heading(target));
    g_string_append(out, "</p>\n<div class=\"charts\">\n");
    EACH (const Pad, row, rows) {
        Chart chart = {page, row, 1};
        g_autofree char *label = pad_label(row);
        g_autoptr(GString) figures = g_string_new("");
        EACH (const Milestone, milestone, page->outcome->history) {
            const Pad *pad = tightest_pad(milestone->models, NULL, NULL, row);
            if (!pad || pad->unknown)
                continue;
            chart.top_share = MAX(chart.top_share, share_used(pad));
            g_string_append_printf(figures, "%s%s: %" PRIu64 " of %" PRIu64,
                                   figures->len ? "; " : "", milestone->name, pad->payload_bytes,
                                   pad->pad_bytes);
        }
        markup(out,
               "<figure><figcaption><code>%s</code></figcaption><svg viewBox=\"0 0 %d %d\" "
               "role=\"img\" aria-label=\"%s\">",
               label, WIDTH, HEIGHT, figures->str);
        write_axes(&chart);
        EACH (const char, target, page->targets)
            write_line(&chart, target, target_index % STYLES);
        markup(out, "</svg><small>%s</small></figure>\n", figures->str);
    }
    g_string_append(out, "</div>\n");
}
