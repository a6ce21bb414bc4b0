/* The tables of free bytes in the HTML report. */
#include "report/headroom.h"
#include "report/html_page.h"

#include <inttypes.h>

const char *html_pad_state(const Pad *pad)
{
    return pad_is_broken(pad) ? "over" : pad_is_low(pad) ? "low" : "ok";
}

double html_percent_used(const Pad *pad)
{
    return 100.0 * (double)pad->payload_bytes / (double)MAX(pad->pad_bytes, 1);
}

/* Whether some configuration leaves the pad more room on this model's target. */
static bool depends_on_configuration(const Page *page, const Model *model, const Pad *pad)
{
    EACH (const char, configuration, page->configurations) {
        const Pad *other = headroom_cell(page->outcome, configuration, model->target, pad);
        if (!other || pad_free_bytes(other) != pad_free_bytes(pad))
            return true;
    }
    return false;
}

/* A NULL configuration stands for the tightest. */
static void write_cell(const Page *page, const Pad *row, const char *configuration,
                       const char *target)
{
    const Model *model = tightest_model(page->outcome->models, configuration, target, row);
    const Pad *pad = model ? model_find_pad(model, row) : NULL;
    if (!pad || pad->unknown) {
        markup(page->out, "<td class=\"none\">%s</td>", pad ? "unknown" : "no such pad");
        return;
    }
    int64_t free_bytes = pad_free_bytes(pad);
    markup(
        page->out,
        "<td class=\"%s\" data-target=\"%s\"><a href=\"#%s\"><b>%" PRId64 "</b> <small>%s %" PRIu64
        "</small><span class=\"meter\"><i style=\"width:%.1f%%\"></i></span>",
        html_pad_state(pad), target, html_map_anchor(page, pad, model->configuration), free_bytes,
        free_bytes < 0       ? "OVER, of"
        : pad_is_broken(pad) ? "UNDER, of"
        : pad_is_low(pad)    ? "LOW, of"
                             : "free of",
        pad->pad_bytes, MIN(100.0, html_percent_used(pad)));
    if (!configuration && depends_on_configuration(page, model, pad))
        markup(page->out, "<small>%s</small>", model->configuration);
    g_string_append(page->out, "</a></td>");
}

static void open_table(const Page *page, const char *corner, bool with_share)
{
    markup(page->out,
           "<div class=\"scroll\"><table class=\"headroom\">\n<thead><tr><th scope=\"col\">%s</th>",
           corner);
    if (with_share)
        g_string_append(page->out, "<th scope=\"col\" class=\"n\">full</th>");
    EACH (const char, target, page->targets)
        markup(page->out, "<th scope=\"col\" title=\"%s\">%s</th>", target, target_heading(target));
    g_string_append(page->out, "</tr></thead>\n");
}

static void write_table(const Page *page, const GPtrArray *rows, const char *configuration)
{
    GString *out = page->out;
    open_table(page, "pad", true);
    EACH (const Pad, row, rows) {
        const Model *model = tightest_model(page->outcome->models, configuration, NULL, row);
        g_autofree char *label = pad_label(row);
        markup(out, "<tr><th scope=\"row\"><a href=\"#%s\">",
               html_map_anchor(page, row, model->configuration));
        html_name(page, label);
        markup(out, "</a></th><td class=\"n share\">%s</td>",
               row->unknown ? "?" : arena_printf(page->arena, "%.0f%%", html_percent_used(row)));
        EACH (const char, target, page->targets)
            write_cell(page, row, configuration, target);
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</table></div>\n");
}

void html_pad_figures(const Page *page, const Pad *pad)
{
    open_table(page, "configuration", false);
    EACH (const char, configuration, page->configurations) {
        markup(page->out, "<tr><th scope=\"row\">%s</th>", configuration);
        EACH (const char, target, page->targets)
            write_cell(page, pad, configuration, target);
        g_string_append(page->out, "</tr>\n");
    }
    g_string_append(page->out, "</table></div>\n");
}

static bool is_always_tightest(const Page *page, const GPtrArray *rows, const char *configuration)
{
    EACH (const Pad, row, rows)
        EACH (const char, target, page->targets) {
            const Pad *worst = headroom_cell(page->outcome, NULL, target, row);
            const Pad *own = headroom_cell(page->outcome, configuration, target, row);
            if (worst &&
                (!own || !own->unknown != !worst->unknown || own->pad_bytes != worst->pad_bytes ||
                 own->payload_bytes != worst->payload_bytes))
                return false;
        }
    return true;
}

void html_headroom(const Page *page)
{
    g_autoptr(GPtrArray) worst = headroom_rows(page->outcome, NULL);
    if (worst->len == 0)
        return;
    const char *sole = NULL;
    EACH (const char, configuration, page->configurations)
        if (!sole && is_always_tightest(page, worst, configuration))
            sole = configuration;
    g_string_append(page->out, "<p class=\"hint\">Free bytes in each pad, fullest first");
    if (!sole)
        g_string_append(page->out, ", in the configuration that leaves the fewest");
    else if (page->configurations->len > 1)
        markup(page->out, ", in configuration <b>%s</b>. No other leaves fewer", sole);
    g_string_append(page->out, ".</p>\n");
    write_table(page, worst, sole);
    EACH (const char, configuration, page->configurations) {
        g_autoptr(GPtrArray) rows = headroom_rows(page->outcome, configuration);
        if (configuration == sole || rows->len == 0)
            continue;
        markup(page->out, "<details class=\"more\"><summary>In configuration %s</summary>\n",
               configuration);
        write_table(page, rows, configuration);
        g_string_append(page->out, "</details>\n");
    }
}
