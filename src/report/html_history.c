/* Each pad's use over several releases, as tables and small charts. */
#include "base/words.h"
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

static const Pad *pad_in(const Milestone *release, const char *target, const Pad *like)
{
    const Pad *pad = tightest_pad(release->models, NULL, target, like);
    return pad && !pad->unknown ? pad : NULL;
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
        const Pad *pad = pad_in(milestone, target, chart->like);
        if (pad) {
            double x = x_of(chart, milestone_index);
            double y = y_of(chart, html_percent_used(pad) / 100);
            markup(out, "%s%.1f %.1f", drawing ? "L" : "M", x, y);
            markup(points,
                   "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\"><title>%s, %s: %" PRIu64 " of %" PRIu64
                   " bytes</title></circle>",
                   x, y, milestone->name, target, pad->payload_bytes, pad->pad_bytes);
        }
        drawing = pad != NULL;
    }
    g_string_append_printf(out, "\"/>%s</g>", points->str);
}

static void open_table(const Page *page, const char *corner)
{
    markup(page->out, "<div class=\"scroll\"><table class=\"trend\">\n<thead><tr><th>%s</th>",
           corner);
    EACH (const char, target, page->targets)
        markup(page->out, "<th class=\"n\">%s</th>", target_heading(target));
    g_string_append(page->out, "</tr></thead>\n");
}

static void write_step(GString *out, const Pad *before, const Pad *now)
{
    int64_t gain = before && now ? pad_free_bytes(now) - pad_free_bytes(before) : 0;
    markup(out, "<td class=\"n%s\">", gain < 0 ? " lost" : "");
    if (gain != 0)
        markup(out, "%" PRId64 " \u2192 ", pad_free_bytes(before));
    if (now)
        markup(out, "<b>%" PRId64 "</b>", pad_free_bytes(now));
    if (gain != 0)
        markup(out, " <small>%s %" PRId64 "</small>", gain < 0 ? "lost" : "won", ABS(gain));
    else if (now && !before)
        g_string_append(out, " <small>new</small>");
    g_string_append(out, "</td>");
}

static bool lost_room(const Page *page, const Milestone *old, const Milestone *new, const Pad *row)
{
    EACH (const char, target, page->targets) {
        const Pad *before = pad_in(old, target, row);
        const Pad *now = pad_in(new, target, row);
        if (before && now && pad_free_bytes(now) < pad_free_bytes(before))
            return true;
    }
    return false;
}

static void write_last_step(const Page *page, const GPtrArray *rows)
{
    GString *out = page->out;
    const GPtrArray *history = page->outcome->history;
    const Milestone *old = history->pdata[history->len - 2];
    const Milestone *new = history->pdata[history->len - 1];
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    guint losers = 0;
    EACH (Pad, row, rows)
        g_ptr_array_insert(ordered, lost_room(page, old, new, row) ? (gint)losers++ : -1, row);
    markup(out,
           "<p><b>%u of %u pad%s lost room</b> between %s and %s.</p>\n<p class=\"hint\">Free "
           "bytes on each target, in its tightest configuration among those that every release "
           "has.</p>\n",
           losers, rows->len, plural(rows->len), old->name, new->name);
    open_table(page, "pad");
    EACH (const Pad, row, ordered) {
        g_autofree char *label = pad_label(row);
        g_string_append(out, "<tr><th scope=\"row\">");
        html_name(page, label);
        g_string_append(out, "</th>");
        EACH (const char, target, page->targets)
            write_step(out, pad_in(old, target, row), pad_in(new, target, row));
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</table></div>\n");
}

static void write_chart(const Page *page, const Pad *row)
{
    GString *out = page->out;
    Chart chart = {page, row, 1};
    g_autofree char *label = pad_label(row);
    EACH (const Milestone, milestone, page->outcome->history)
        if (pad_in(milestone, NULL, row))
            chart.top_share =
                MAX(chart.top_share, html_percent_used(pad_in(milestone, NULL, row)) / 100);
    markup(out,
           "<figure><figcaption><code>%s</code></figcaption><svg viewBox=\"0 0 %d %d\" "
           "role=\"img\" aria-label=\"The share in use; the table below has the figures\">",
           label, WIDTH, HEIGHT);
    write_axes(&chart);
    EACH (const char, target, page->targets)
        write_line(&chart, target, target_index % STYLES);
    g_string_append(out, "</svg>\n");
    open_table(page, "free in");
    EACH (const Milestone, milestone, page->outcome->history) {
        markup(out, "<tr><th scope=\"row\">%s</th>", milestone->name);
        EACH (const char, target, page->targets)
            write_step(out, pad_in(milestone, target, row), pad_in(milestone, target, row));
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</table></div></figure>\n");
}

void html_history(const Page *page)
{
    GString *out = page->out;
    g_autoptr(GPtrArray) rows = headroom_rows(page->outcome, NULL);
    if (page->outcome->history->len < 2 || rows->len == 0)
        return;
    write_last_step(page, rows);
    if (page->outcome->history->len == 2)
        return;
    g_string_append(out, "<h3>The share of each pad in use</h3>\n<p class=\"legend\">");
    EACH (const char, target, page->targets)
        markup(out,
               "<span><svg width=\"30\" height=\"10\" aria-hidden=\"true\"><g class=\"t%u\"><path "
               "d=\"M0 5H30\"/></g></svg> %s</span> ",
               target_index % STYLES, target_heading(target));
    g_string_append(out, "</p>\n<div class=\"charts\">\n");
    EACH (const Pad, row, rows)
        write_chart(page, row);
    g_string_append(out, "</div>\n");
}
