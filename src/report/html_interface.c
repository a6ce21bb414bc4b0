/* The interface in the HTML report: types with their layouts, symbols and constants. */
#include "model/cxx_names.h"
#include "report/headroom.h"
#include "report/html_page.h"
#include "report/rows.h"

#include <inttypes.h>
#include <string.h>

/* One name, as each target has it. */
typedef struct {
    const char *name;
    const void **items; /* for each column; NULL where that target lacks it */
    const void *first;
} Named;

typedef struct {
    const Page *page;
    GPtrArray *columns; /* the Models of the first configuration */
    GHashTable *by_name;
    GPtrArray *entries;
} Catalogue;

static GPtrArray *columns_of(const Page *page)
{
    GPtrArray *columns = arena_list(page->arena);
    EACH (Model, model, page->outcome->models)
        if (model->interface_types && model->configuration == page->configurations->pdata[0])
            g_ptr_array_add(columns, model);
    return columns;
}

static Catalogue catalogue_new(const Page *page)
{
    return (Catalogue){page, columns_of(page), arena_table(page->arena, g_str_hash, g_str_equal),
                       arena_list(page->arena)};
}

static void catalogue_add(Catalogue *catalogue, const char *name, guint column, const void *item)
{
    Arena *arena = catalogue->page->arena;
    Named *entry = g_hash_table_lookup(catalogue->by_name, name);
    if (!entry) {
        entry = ARENA_NEW(arena, Named);
        *entry = (Named){name, arena_alloc(arena, catalogue->columns->len * sizeof(void *)), item};
        g_hash_table_insert(catalogue->by_name, (void *)name, entry);
        g_ptr_array_add(catalogue->entries, entry);
    }
    entry->items[column] = item;
}

static bool has_entry(const Type *type)
{
    if (type->of_system && name_is_standard(type->name))
        return false;
    return type_is_tagged_kind(type)
               ? !type->incomplete
               : type->kind == TYPE_TYPEDEF && !type_is_tagged_kind(type_core(type)) &&
                     !g_str_has_prefix(type->name, "__");
}

GHashTable *html_listed_types(const Page *page)
{
    GHashTable *listed = arena_table(page->arena, g_str_hash, g_str_equal);
    const GPtrArray *columns = columns_of(page);
    EACH (const Model, model, columns)
        EACH (const Type, type, model->interface_types)
            if (has_entry(type))
                g_hash_table_add(listed, (void *)type->reference);
    return listed;
}

void html_type(const Page *page, const Type *type)
{
    g_autofree char *spelling = type_spelling(type);
    const Type *linked = type;
    while (linked && !(linked->reference && g_hash_table_contains(page->listed, linked->reference)))
        linked = linked->kind == TYPE_FUNCTION ? NULL : linked->target;
    if (linked)
        markup(page->out, "<a href=\"#%s\"><code>%s</code></a>",
               html_anchor(page, "type-", linked->reference), spelling);
    else
        markup(page->out, "<code>%s</code>", spelling);
}

/* Appends "a / b" where the targets disagree, or names the targets that have the entry. */
static void write_figures(const Catalogue *catalogue, const Named *entry,
                          const char *(*figure)(Arena *, const void *))
{
    g_autoptr(Strings) figures = g_ptr_array_new();
    g_autoptr(Strings) targets = g_ptr_array_new();
    EACH (const Model, model, catalogue->columns) {
        const void *item = entry->items[model_index];
        if (item) {
            strings_add_once(figures, figure(catalogue->page->arena, item));
            strings_add(targets, target_heading(model->target));
        }
    }
    g_autofree char *values = strings_join(figures, " / ");
    g_autofree char *only = strings_join(targets, ", ");
    bool partly = targets->len < catalogue->columns->len;
    markup(catalogue->page->out, " <small>%s%s%s</small>", values, partly ? " only on " : "",
           partly ? only : "");
}

static const char *size_figure(Arena *arena, const void *type)
{
    return type_unknown(type) || type_size(type) == 0
               ? ""
               : arena_printf(arena, "%" PRIu64 " B", type_size(type));
}

static void write_members(const Catalogue *catalogue, const Named *entry)
{
    const Page *page = catalogue->page;
    GString *out = page->out;
    GPtrArray *layouts = arena_list(page->arena);
    g_string_append(out, "<tr><th>member</th><th>type</th>");
    EACH (const Model, model, catalogue->columns) {
        const Type *type = entry->items[model_index];
        g_ptr_array_add(layouts,
                        type ? layout_rows(page->arena, type, false) : arena_list(page->arena));
        markup(out, "<th class=\"n edge\">%s<br>offset</th><th class=\"n\">size</th>",
               target_heading(model->target));
    }
    g_string_append(out, "</tr>\n");
    const GPtrArray *aligned = align_rows(page->arena, layouts);
    for (guint line = 0; line < aligned->len; line++) {
        const Row *const *cells = aligned->pdata[line];
        const Row *const *lead = cells;
        while (!*lead)
            lead++;
        markup(out, "<tr class=\"%s\"><td class=\"name\">%s</td><td>", (*lead)->type ? "" : "gap",
               (*lead)->type               ? (*lead)->name
               : (*lead)->kind == ROW_HOLE ? "hole"
                                           : "tail padding");
        if ((*lead)->type)
            html_type(page, (*lead)->type);
        g_string_append(out, "</td>");
        for (guint i = 0; i < layouts->len; i++)
            markup(out, "<td class=\"n edge\">%s</td><td class=\"n\">%s</td>",
                   cells[i] ? row_offset_text(page->arena, cells[i]) : "",
                   cells[i] ? row_size_text(page->arena, cells[i]) : "");
        g_string_append(out, "</tr>\n");
    }
}

static void write_vtable(const Page *page, const Type *type)
{
    const Strings *slots = vtable_rows(page->arena, type);
    if (slots->len > 0)
        g_string_append(page->out, "</table><table class=\"layout\">\n<tr><th "
                                   "class=\"n\">slot</th><th>virtual function</th></tr>\n");
    EACH (const char, slot, slots)
        markup(page->out, "<tr><td class=\"n\">%s</td><td class=\"name\">%s</td></tr>\n",
               arena_printf(page->arena, "%u", slot_index), slot);
}

static void write_type(const Catalogue *catalogue, const Named *entry, GHashTable *typedefs)
{
    const Page *page = catalogue->page;
    GString *out = page->out;
    const Type *type = entry->first;
    const char *anchor = html_anchor(page, "type-", entry->name);
    if (type->kind == TYPE_TYPEDEF) {
        markup(out, "<p class=\"entry\" id=\"%s\"><code><b>%s</b></code> = ", anchor, entry->name);
        html_type(page, type->target);
        write_figures(catalogue, entry, size_figure);
        g_string_append(out, "</p>\n");
        return;
    }
    const char *alias = g_hash_table_lookup(typedefs, entry->name);
    markup(out, "<details class=\"entry\" id=\"%s\"><summary><code><b>%s</b>%s%s</code>", anchor,
           type->is_cxx && type->name ? type->name : entry->name, alias ? ", " : "",
           alias ? alias : "");
    write_figures(catalogue, entry, size_figure);
    markup(out, "%s</summary>\n<div class=\"scroll\"><table class=\"layout\">\n",
           type->hidden ? " (private)" : "");
    char number[24];
    for (uint32_t i = 0; type->kind == TYPE_ENUM && i < type->count; i++)
        markup(out, "<tr><td class=\"name\">%s</td><td class=\"n\">%s</td></tr>\n",
               type->enumerators[i].name, number_text(type->enumerators[i].value, number));
    if (type->kind != TYPE_ENUM)
        write_members(catalogue, entry);
    write_vtable(page, type);
    g_string_append(out, "</table></div></details>\n");
}

static bool open_group(const Catalogue *catalogue, const char *title)
{
    if (catalogue->entries->len > 0)
        markup(catalogue->page->out,
               "<details class=\"group\"%s><summary>%s <small>%u</small></summary>\n",
               catalogue->entries->len <= 150 ? " open" : "", title, catalogue->entries->len);
    return catalogue->entries->len > 0;
}

static void write_types(const Page *page)
{
    Catalogue catalogue = catalogue_new(page);
    GHashTable *typedefs = arena_table(page->arena, g_str_hash, g_str_equal);
    EACH (const Model, model, catalogue.columns)
        EACH (const Type, type, model->interface_types) {
            if (has_entry(type))
                catalogue_add(&catalogue, type->reference, model_index, type);
            else if (type->kind == TYPE_TYPEDEF && type_core(type)->reference &&
                     g_strcmp0(type_name(type_core(type)), type->name) != 0)
                g_hash_table_insert(typedefs, (void *)type_core(type)->reference,
                                    (void *)type->name);
        }
    if (!open_group(&catalogue, "Types"))
        return;
    EACH (const Named, entry, catalogue.entries)
        write_type(&catalogue, entry, typedefs);
    g_string_append(page->out, "</details>\n");
}

static const char *symbol_figure(Arena *arena, const void *item)
{
    const Symbol *symbol = item;
    return symbol->size_bytes ? arena_printf(arena, "%" PRIu64 " B", symbol->size_bytes) : "";
}

static void write_symbol(const Catalogue *catalogue, const Named *entry)
{
    const Page *page = catalogue->page;
    const Symbol *symbol = entry->first;
    const Type *function = symbol->type && type_core(symbol->type)->kind == TYPE_FUNCTION
                               ? type_core(symbol->type)
                               : NULL;
    g_string_append(page->out, "<p class=\"entry\">");
    if (symbol->type)
        html_type(page, function ? function->target : symbol->type);
    /* A mangled name holds the parameters. */
    if (name_is_mangled(entry->name))
        function = NULL;
    markup(page->out, " <code><b>%s</b></code>%s", name_demangled(entry->name),
           function ? "(" : "");
    for (uint32_t i = 0; function && i < function->count; i++) {
        g_string_append(page->out, i ? ", " : "");
        html_type(page, function->members[i].type);
    }
    g_string_append(page->out, !function ? "" : function->variadic ? ", ...)" : ")");
    write_figures(catalogue, entry, symbol_figure);
    g_string_append(page->out, "</p>\n");
}

static void write_symbols(const Page *page, SymbolKind kind)
{
    Catalogue catalogue = catalogue_new(page);
    EACH (const Model, model, catalogue.columns)
        EACH (const Symbol, symbol, model->symbols)
            if (symbol->kind == kind && symbol->copy != COPY_SURE)
                catalogue_add(&catalogue,
                              symbol->version ? arena_printf(page->arena, "%s@%s", symbol->name,
                                                             symbol->version)
                                              : symbol->name,
                              model_index, symbol);
    if (!open_group(&catalogue, kind == SYMBOL_FUNCTION ? "Functions" : "Objects"))
        return;
    EACH (const Named, entry, catalogue.entries)
        write_symbol(&catalogue, entry);
    g_string_append(page->out, "</details>\n");
}

static const char *value_figure(Arena *arena, const void *constant)
{
    char number[24];
    return arena_string(arena, number_text(((const Constant *)constant)->value, number));
}

static void write_macros(const Page *page)
{
    Catalogue catalogue = catalogue_new(page);
    EACH (const Model, model, catalogue.columns)
        EACH (const Constant, constant, model->constants)
            catalogue_add(&catalogue, constant->name, model_index, constant);
    if (!open_group(&catalogue, "Macros"))
        return;
    EACH (const Named, entry, catalogue.entries) {
        markup(page->out, "<p class=\"entry\"><code><b>%s</b></code>", entry->name);
        write_figures(&catalogue, entry, value_figure);
        g_string_append(page->out, "</p>\n");
    }
    g_string_append(page->out, "</details>\n");
}

void html_interface(const Page *page)
{
    if (page->configurations->len == 0)
        return;
    write_types(page);
    write_symbols(page, SYMBOL_FUNCTION);
    write_symbols(page, SYMBOL_OBJECT);
    write_macros(page);
    if (page->out->len == 0)
        return;
    g_autoptr(GString) top = g_string_new("");
    if (page->configurations->len > 1)
        markup(top, "<p class=\"hint\">In the configuration %s.</p>\n",
               (const char *)page->configurations->pdata[0]);
    g_string_append(
        top, "<p class=\"filter\" hidden><input id=\"filter\" type=\"search\" placeholder=\"Filter "
             "by name or member\" "
             "aria-label=\"Filter by name or member\"> <output id=\"matches\"></output></p>\n");
    g_string_prepend(page->out, top->str);
}
