/* Each pad's bytes drawn to scale. */
#include "report/headroom.h"
#include "report/html_page.h"
#include "report/rows.h"

#include <inttypes.h>
#include <string.h>

enum {
    SHADES = 6
};

const char *html_map_anchor(const Page *page, const Pad *pad, const char *configuration)
{
    g_autofree char *key = pad_key(pad);
    return html_anchor(page, "pad-", arena_printf(page->arena, "%s %s", key, configuration));
}

typedef struct {
    const Page *page;
    uint64_t scale_bytes; /* the width of the drawing */
    GHashTable *shades;   /* member name -> its shade + 1, the same on every target */
} Map;

static void write_span(const Map *map, const char *class, const char *label, uint64_t offset_bits,
                       uint64_t size_bits)
{
    double per_bit = 100.0 / 8 / (double)map->scale_bytes;
    Row row = {.offset_bits = offset_bits, .size_bits = size_bits};
    const char *size = row_size_text(map->page->arena, &row);
    /* A label cut to a letter or two is only noise. A letter takes about 0.8% of a wide bar, and
     * 2% of one on a phone. */
    double per_letter = (double)size_bits * per_bit / (double)CLAMP(strlen(label), 3, 8);
    bool labelled = per_letter >= 0.8 && class[0] != 'h';
    markup(map->page->out,
           "<span class=\"%s%s\" style=\"left:%.4f%%;width:%.4f%%\" data-bits=\"%" PRIu64
           "\" title=\"%s: %s%s at %s\">%s</span>",
           class, labelled && per_letter < 2 ? " tight" : "", (double)offset_bits * per_bit,
           (double)size_bits * per_bit, size_bits, label, size,
           size_bits % 8    ? ""
           : size_bits == 8 ? " byte"
                            : " bytes",
           row_offset_text(map->page->arena, &row), labelled ? label : "");
}

static void write_payload(const Map *map, const Pad *pad)
{
    Arena *arena = map->page->arena;
    const GPtrArray *rows = pad->payload_type && !type_unknown(pad->payload_type) &&
                                    type_core(pad->payload_type)->kind == TYPE_STRUCT
                                ? layout_rows(arena, pad->payload_type, false)
                                : arena_list(arena);
    if (rows->len == 0)
        write_span(map, "member s0", pad->payload, 0, pad->payload_bytes * 8);
    EACH (const Row, row, rows) {
        if (row->kind == ROW_MEMBER && !g_hash_table_contains(map->shades, row->name))
            g_hash_table_insert(map->shades, (void *)row->name,
                                GUINT_TO_POINTER(g_hash_table_size(map->shades) % SHADES + 1));
        if (row->size_bits == 0)
            continue;
        if (row->kind == ROW_MEMBER)
            write_span(
                map,
                arena_printf(arena, "member s%u",
                             GPOINTER_TO_UINT(g_hash_table_lookup(map->shades, row->name)) - 1),
                row->name, row->offset_bits, row->size_bits);
        else
            write_span(map, "hole", row->kind == ROW_HOLE ? "hole" : "tail padding",
                       row->offset_bits, row->size_bits);
    }
}

static void write_bar(const Map *map, const Pad *pad, const char *target)
{
    GString *out = map->page->out;
    int64_t free_bytes = pad_free_bytes(pad);
    markup(out,
           "<div class=\"lane %s\" data-target=\"%s\"><span class=\"who\">%s</span><div "
           "class=\"bar\" role=\"img\" aria-label=\"%" PRIu64 " of %" PRIu64 " bytes used\">",
           html_pad_state(pad), target, target_heading(target), pad->payload_bytes, pad->pad_bytes);
    write_payload(map, pad);
    if (free_bytes > 0)
        write_span(map, "free", "free", pad->payload_bytes * 8, (uint64_t)free_bytes * 8);
    if (free_bytes < 0)
        write_span(map, "overflow", "over", pad->pad_bytes * 8, (uint64_t)-free_bytes * 8);
    markup(out,
           "<i class=\"limit\" style=\"left:%.4f%%\"></i></div><span class=\"sum\">%" PRIu64
           " of %" PRIu64 ", <b>%" PRId64 " %s</b></span></div>\n",
           100.0 * (double)pad->pad_bytes / (double)map->scale_bytes, pad->payload_bytes,
           pad->pad_bytes, ABS(free_bytes), free_bytes < 0 ? "over" : "free");
}

static void write_ruler(const Map *map)
{
    uint64_t step = 1;
    while (step * 8 < map->scale_bytes)
        step *= 2;
    g_string_append(
        map->page->out,
        "<div class=\"lane ruler\" aria-hidden=\"true\"><span class=\"who\"></span><div>");
    for (uint64_t at = 0; at < map->scale_bytes - map->scale_bytes / 16; at += step)
        markup(map->page->out, "<span style=\"left:%.4f%%\">%" PRIu64 "</span>",
               100.0 * (double)at / (double)map->scale_bytes, at);
    g_string_append(map->page->out, "</div></div>\n");
}

static void write_map(const Page *page, const Pad *like)
{
    GString *out = page->out;
    g_autoptr(GHashTable) shades = g_hash_table_new(g_str_hash, g_str_equal);
    Map map = {page, 1, shades};
    EACH (const Model, model, page->outcome->models) {
        const Pad *pad = model_find_pad(model, like);
        if (pad && !pad->unknown)
            map.scale_bytes = MAX(map.scale_bytes, MAX(pad->pad_bytes, pad->payload_bytes));
    }
    g_autofree char *label = pad_label(like);
    markup(out, "<article class=\"map\">\n<h3><code>%s</code> <small>holds <code>", label);
    if (like->payload_type)
        html_type(page, like->payload_type);
    else
        markup(out, "%s", like->payload);
    g_string_append(out, "</code></small></h3>\n");
    const Model *tightest = tightest_model(page->outcome->models, NULL, NULL, like);
    EACH (const char, configuration, page->configurations) {
        if (!headroom_cell(page->outcome, configuration, NULL, like))
            continue;
        if (page->configurations->len > 1)
            markup(out, "<details%s><summary>%s</summary>\n",
                   configuration == tightest->configuration ? " open" : "", configuration);
        markup(out, "<div class=\"lanes\" id=\"%s\">\n",
               html_map_anchor(page, like, configuration));
        EACH (const char, target, page->targets) {
            const Pad *pad = headroom_cell(page->outcome, configuration, target, like);
            if (pad && !pad->unknown)
                write_bar(&map, pad, target);
        }
        write_ruler(&map);
        g_string_append(out, page->configurations->len > 1 ? "</div></details>\n" : "</div>\n");
    }
    g_string_append(out, "</article>\n");
}

void html_byte_maps(const Page *page)
{
    g_autoptr(GPtrArray) rows = headroom_rows(page->outcome, NULL);
    if (rows->len > 0)
        g_string_append(page->out,
                        "<p class=\"legend\"><span><i class=\"member s0\"></i>member</span> "
                        "<span><i class=\"hole\"></i>hole</span> "
                        "<span><i class=\"free\"></i>free</span> "
                        "<span><i class=\"overflow\"></i>overflow</span> "
                        "<span><i class=\"limit\"></i>end of the pad</span></p>\n");
    EACH (const Pad, row, rows)
        write_map(page, row);
}
