#include "report/html_catalogue.h"

#include "report/headroom.h"

#include <string.h>

enum {
    OPEN_UP_TO = 150
};

Catalogue catalogue_new(const Page *page)
{
    return (Catalogue){page, arena_table(page->arena, g_str_hash, g_str_equal),
                       arena_list(page->arena)};
}

void catalogue_add(Catalogue *catalogue, const char *name, guint column, const void *item)
{
    const Page *page = catalogue->page;
    Named *entry = g_hash_table_lookup(catalogue->by_name, name);
    if (!entry) {
        entry = ARENA_NEW(page->arena, Named);
        *entry = (Named){name, arena_alloc(page->arena, page->columns->len * sizeof(void *)), item};
        g_hash_table_insert(catalogue->by_name, (void *)name, entry);
        g_ptr_array_add(catalogue->entries, entry);
    }
    if (!entry->items[column])
        entry->items[column] = item;
}

void catalogue_write(const Catalogue *catalogue, const char *title,
                     void (*write_entry)(const Page *, const Named *))
{
    guint count = catalogue->entries->len;
    if (count == 0)
        return;
    markup(catalogue->page->out,
           "<details class=\"group\"%s><summary>%s <small>%u</small></summary>\n",
           count <= OPEN_UP_TO ? " open" : "", title, count);
    EACH (const Named, entry, catalogue->entries)
        write_entry(catalogue->page, entry);
    g_string_append(catalogue->page->out, "</details>\n");
}

void catalogue_write_figures(const Page *page, const Named *entry,
                             const char *(*figure)(Arena *, const void *))
{
    g_autoptr(Strings) figures = g_ptr_array_new();
    for (guint i = 0; i < page->columns->len; i++)
        if (entry->items[i])
            strings_add_once(figures, figure(page->arena, entry->items[i]));
    g_autoptr(GString) text = g_string_new("");
    EACH (const char, value, figures) {
        g_autoptr(Strings) targets = g_ptr_array_new();
        EACH (const Model, model, page->columns)
            if (entry->items[model_index] &&
                strcmp(value, figure(page->arena, entry->items[model_index])) == 0)
                strings_add(targets, target_heading(model->target));
        g_autofree char *list = strings_join(targets, ", ");
        g_string_append_printf(text, "%s%s", value_index ? "; " : "", value);
        if (targets->len < page->columns->len)
            g_string_append_printf(text, " %son %s", figures->len == 1 ? "only " : "", list);
    }
    if (text->len > 0)
        markup(page->out, " <small>%s</small>", text->str);
}

void catalogue_write_address(const Page *page, const char *anchor)
{
    markup(page->out, " <a class=\"self\" href=\"#%s\" title=\"Link here\">#</a>", anchor);
}
