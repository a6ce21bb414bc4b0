/* The interface in the HTML report: its filter, symbols and macros. */
#include "model/cxx_names.h"
#include "report/html_catalogue.h"

#include <inttypes.h>

/* A symbol, and the libraries of a release that export it. */
typedef struct {
    const Symbol *symbol;
    const Strings *libraries; /* NULL unless the release has several */
} Export;

static const char *symbol_figure(Arena *arena, const void *item)
{
    const Symbol *symbol = ((const Export *)item)->symbol;
    return symbol->size_bytes ? arena_printf(arena, "%" PRIu64 " B", symbol->size_bytes) : "";
}

static void write_symbol(const Page *page, const Named *entry)
{
    const Export *export = entry->first;
    const Symbol *symbol = export->symbol;
    const char *anchor =
        html_anchor(page, symbol->kind == SYMBOL_FUNCTION ? "function-" : "object-", entry->name);
    markup(page->out, "<p class=\"entry\" id=\"%s\"><code>", anchor);
    html_symbol(page, symbol);
    g_string_append(page->out, "</code>");
    catalogue_write_figures(page, entry, symbol_figure);
    if (symbol->version)
        markup(page->out, " <small class=\"name\">@%s</small>", symbol->version);
    g_autofree char *libraries = export->libraries ? strings_join(export->libraries, ", ") : NULL;
    if (libraries)
        markup(page->out, " <small>in <span class=\"name\">%s</span></small>", libraries);
    catalogue_write_address(page, anchor);
    g_string_append(page->out, "</p>\n");
}

/* The variants of a constructor or a destructor have one name, and so one entry. */
static void add_symbols(Catalogue *catalogue, guint column, const Model *model, SymbolKind kind)
{
    Arena *arena = catalogue->page->arena;
    g_autoptr(GHashTable) libraries = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; model->libraries && model->libraries->len > 1 && i < model->libraries->len;
         i++) {
        const Model *library = model->libraries->pdata[i];
        EACH (const Symbol, symbol, library->symbols) {
            strings_add_once(arena_list_in(arena, libraries, symbol->name), library_name(library));
        }
    }
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    const GPtrArray *parts = html_interface_parts(catalogue->page, model);
    EACH (const Model, part, parts)
        g_ptr_array_extend(symbols, part->symbols, NULL, NULL);
    EACH (const Symbol, symbol, symbols) {
        if (symbol->kind != kind || symbol->copy == COPY_SURE)
            continue;
        const char *name = name_demangled(symbol->name);
        Export export = {symbol, g_hash_table_lookup(libraries, symbol->name)};
        catalogue_add(catalogue,
                      symbol->version ? arena_printf(arena, "%s@%s", name, symbol->version) : name,
                      column, arena_copy(arena, &export, sizeof export));
    }
}

static void write_symbols(const Page *page, SymbolKind kind, const char *title)
{
    Catalogue catalogue = catalogue_new(page);
    EACH (const Model, model, page->columns)
        add_symbols(&catalogue, model_index, model, kind);
    catalogue_write(&catalogue, title, write_symbol);
}

static const char *as_it_is(G_GNUC_UNUSED Arena *arena, const void *text)
{
    return text;
}

static void write_macro(const Page *page, const Named *entry)
{
    const char *anchor = html_anchor(page, "macro-", entry->name);
    markup(page->out, "<p class=\"entry\" id=\"%s\"><code><b>%s</b></code>", anchor, entry->name);
    catalogue_write_figures(page, entry, as_it_is);
    catalogue_write_address(page, anchor);
    g_string_append(page->out, "</p>\n");
}

/* A definition's text serves only to compare it. */
static void write_macros(const Page *page)
{
    static const char *const kinds[DEFINITION_KIND_COUNT] = {
        [DEFINITION_ADDRESS] = "an address",
        [DEFINITION_REAL] = "a floating-point number",
        [DEFINITION_STRING] = "a string",
        [DEFINITION_CODE] = "code",
    };
    Catalogue catalogue = catalogue_new(page);
    char number[24];
    EACH (const Model, model, page->columns) {
        EACH (const Constant, constant, model->constants)
            catalogue_add(&catalogue, constant->name, model_index,
                          arena_printf(page->arena, "= %s", number_text(constant->value, number)));
        EACH (const Definition, definition, model->definitions)
            if (kinds[definition->kind])
                catalogue_add(&catalogue, name_demangled(definition->name), model_index,
                              kinds[definition->kind]);
    }
    catalogue_write(&catalogue, "Macros, constants and inline code", write_macro);
}

void html_interface(const Page *page)
{
    html_types(page);
    write_symbols(page, SYMBOL_FUNCTION, "Functions");
    write_symbols(page, SYMBOL_OBJECT, "Objects");
    write_macros(page);
    if (page->out->len == 0)
        return;
    g_autoptr(GString) top = g_string_new("");
    if (page->configurations->len > 1)
        markup(top, "<p class=\"hint\">In the configuration %s.</p>\n",
               (const char *)page->configurations->pdata[0]);
    g_string_append(top, "<p class=\"filter\" hidden><input id=\"filter\" type=\"search\" "
                         "placeholder=\"Filter by name or member\" aria-label=\"Filter by name or "
                         "member\"> <output id=\"matches\"></output></p>\n");
    g_string_prepend(page->out, top->str);
}
