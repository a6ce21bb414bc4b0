/* The interface's types in the HTML report, each with its layout on every target. */
#include "model/class.h"
#include "model/cxx_names.h"
#include "report/headroom.h"
#include "report/html_catalogue.h"
#include "report/rows.h"

#include <inttypes.h>
#include <string.h>

static bool names_a_tag(const Type *type)
{
    return type->kind == TYPE_TYPEDEF && type_is_tagged_kind(type_core(type)) &&
           type_name(type_core(type));
}

static bool has_entry(const Type *type)
{
    if (!type->reference || (type->of_system && type->name && name_is_standard(type->name)))
        return false;
    return type_is_tagged_kind(type) || (type->kind == TYPE_TYPEDEF && !names_a_tag(type) &&
                                         !g_str_has_prefix(type->name, "__"));
}

static GPtrArray *types_of(const Page *page, const Model *model)
{
    GPtrArray *types = arena_list(page->arena);
    const GPtrArray *parts = html_interface_parts(page, model);
    EACH (const Model, part, parts)
        g_ptr_array_extend(types, part->interface_types, NULL, NULL);
    return types;
}

void html_index_types(Page *page)
{
    page->listed = arena_table(page->arena, g_str_hash, g_str_equal);
    page->typedefs = arena_table(page->arena, g_str_hash, g_str_equal);
    EACH (const Model, model, page->columns) {
        const GPtrArray *types = types_of(page, model);
        EACH (const Type, type, types) {
            if (has_entry(type))
                g_hash_table_add(page->listed, (void *)type->reference);
            if (!names_a_tag(type))
                continue;
            const char *tag = type_name(type_core(type));
            strings_add_once(arena_list_in(page->arena, page->typedefs, tag), type->name);
        }
    }
}

static const char *size_figure(Arena *arena, const void *type)
{
    if (type_is_tagged_kind(type) && ((const Type *)type)->incomplete)
        return "opaque";
    return type_unknown(type) || type_size(type) == 0
               ? ""
               : arena_printf(arena, "%" PRIu64 " B", type_size(type));
}

static bool layouts_agree(const GPtrArray *a, const GPtrArray *b)
{
    if (a->len != b->len)
        return false;
    EACH (const Row, row, a)
        if (rows_differ(row, b->pdata[row_index]) ||
            strcmp(row->key, ((const Row *)b->pdata[row_index])->key) != 0)
            return false;
    return true;
}

/* Targets that agree share a column. Writes the headings, and returns each column's rows. */
static GPtrArray *write_columns(const Page *page, const Named *entry)
{
    GPtrArray *layouts = arena_list(page->arena);
    Strings *headings = arena_list(page->arena);
    EACH (const Model, model, page->columns) {
        const Type *type = entry->items[model_index];
        if (!type || type->incomplete)
            continue;
        GPtrArray *rows = layout_rows(page->arena, type, false);
        guint column = 0;
        while (column < layouts->len && !layouts_agree(rows, layouts->pdata[column]))
            column++;
        const char *heading = target_heading(model->target);
        if (column == layouts->len) {
            g_ptr_array_add(layouts, rows);
            strings_add(headings, heading);
        } else {
            headings->pdata[column] = (void *)arena_printf(
                page->arena, "%s, %s", (const char *)headings->pdata[column], heading);
        }
    }
    g_string_append(page->out, "<thead><tr><th rowspan=\"2\">member</th>");
    EACH (const char, heading, headings)
        markup(page->out, "<th class=\"edge\" colspan=\"2\">%s</th>", heading);
    g_string_append(page->out, "</tr><tr>");
    for (guint i = 0; i < layouts->len; i++)
        g_string_append(page->out, "<th class=\"n edge\">offset</th><th class=\"n\">size</th>");
    g_string_append(page->out, "</tr></thead>\n");
    return layouts;
}

static void write_member(const Page *page, const Row *row)
{
    GString *out = page->out;
    if (!row->type || strcmp(row->name, VTABLE_POINTER) == 0) {
        markup(out, "<tr class=\"gap\"><td class=\"name\">%s</td>",
               row->type               ? "vtable pointer"
               : row->kind == ROW_HOLE ? "hole"
                                       : "tail padding");
        return;
    }
    g_string_append(out, "<tr><td class=\"name\">");
    if (member_is_base(&row->member)) {
        markup(out, "<i>%sbase</i> ", member_is_virtual_base(&row->member) ? "virtual " : "");
        html_type(page, row->type);
    } else {
        html_declaration(page, row->type, row->name);
        if (row->member.bitfield_width)
            markup(out, " : %" PRIu64, row->size_bits);
        g_string_append_c(out, ';');
    }
    g_string_append(out, "</td>");
}

static void write_members(const Page *page, const Named *entry)
{
    const GPtrArray *layouts = write_columns(page, entry);
    const GPtrArray *aligned = align_rows(page->arena, layouts);
    for (guint line = 0; line < aligned->len; line++) {
        const Row *const *cells = aligned->pdata[line];
        const Row *const *lead = cells;
        while (!*lead)
            lead++;
        write_member(page, *lead);
        for (guint i = 0; i < layouts->len; i++)
            markup(page->out, "<td class=\"n edge\">%s</td><td class=\"n\">%s</td>",
                   cells[i] ? row_offset_text(page->arena, cells[i]) : "",
                   cells[i] ? row_size_text(page->arena, cells[i]) : "");
        g_string_append(page->out, "</tr>\n");
    }
}

static void write_vtable(const Page *page, const Type *type)
{
    const Strings *slots = vtable_rows(page->arena, type);
    if (slots->len > 0)
        g_string_append(page->out, "</table><table class=\"layout\">\n<thead><tr><th>virtual "
                                   "function</th><th class=\"n edge\">slot</th></tr></thead>\n");
    EACH (const char, slot, slots)
        markup(page->out, "<tr><td class=\"name\">%s</td><td class=\"n edge\">%u</td></tr>\n", slot,
               slot_index);
}

static void write_bases(const Page *page, const Type *type)
{
    const char *separator = " : ";
    for (uint32_t i = 0; type->class_ && i < type->count; i++) {
        const Member *member = &type->members[i];
        if (member->role != MEMBER_BASE && member->role != MEMBER_VIRTUAL_BASE)
            continue;
        markup(page->out, "%s%s", separator, member->role == MEMBER_BASE ? "" : "virtual ");
        html_type(page, member->type);
        separator = ", ";
    }
}

/* "typedef struct tag {...} name;". Neither reader tells a class from a struct. */
static void write_head(const Page *page, const Type *type)
{
    GString *out = page->out;
    const Strings *names =
        type_name(type) ? g_hash_table_lookup(page->typedefs, type_name(type)) : NULL;
    g_autofree char *typedefs =
        names ? strings_join(names, ", ") : g_strdup(type->name ? NULL : type->alias);
    bool is_class = type->is_cxx && type->kind == TYPE_STRUCT && type->class_ &&
                    (type->class_->slot_count > 0 || class_has_bases(type));
    markup(out, "<code>%s%s", typedefs ? "typedef " : "", is_class ? "class" : type_keyword(type));
    if (type->name)
        markup(out, " <b>%s</b>", type->name);
    write_bases(page, type);
    g_string_append(out, type->incomplete ? "" : " {\u2026}");
    if (typedefs)
        markup(out, " <b>%s</b>", typedefs);
    g_string_append_c(out, ';');
    /* The reference of a type with no name has its first enumerator or its place in braces. */
    const char *brace = type_name(type) ? NULL : strchr(type->reference, '{');
    if (brace)
        markup(out, " /* <b>%s</b> */",
               arena_printf(page->arena, "%.*s", (int)strcspn(brace + 1, "}"), brace + 1));
    g_string_append(out, "</code>");
}

static void write_body(const Page *page, const Named *entry, const Type *type)
{
    char number[24];
    g_string_append(page->out, "<div class=\"scroll\"><table class=\"layout\">\n");
    for (uint32_t i = 0; type->kind == TYPE_ENUM && i < type->count; i++)
        markup(page->out, "<tr><td class=\"name\"><b>%s</b> = %s</td></tr>\n",
               type->enumerators[i].name, number_text(type->enumerators[i].value, number));
    if (type->kind != TYPE_ENUM)
        write_members(page, entry);
    write_vtable(page, type);
    g_string_append(page->out, "</table></div>");
}

static void write_type(const Page *page, const Named *entry)
{
    GString *out = page->out;
    const Type *type = entry->first;
    const char *anchor = html_anchor(page, "type-", entry->name);
    bool has_body = type->kind != TYPE_TYPEDEF && !type->incomplete;
    markup(out,
           has_body ? "<details class=\"entry\" id=\"%s\"><summary>"
                    : "<p class=\"entry\" id=\"%s\">",
           anchor);
    if (type->kind == TYPE_TYPEDEF) {
        g_string_append(out, "<code>typedef ");
        html_declaration(page, type->target, type->name);
        g_string_append(out, ";</code>");
    } else {
        write_head(page, type);
    }
    catalogue_write_figures(page, entry, size_figure);
    g_string_append(out, has_body && type->hidden ? " <small>(private)</small>" : "");
    catalogue_write_address(page, anchor);
    g_string_append(out, has_body ? "</summary>\n" : "</p>\n");
    if (has_body) {
        write_body(page, entry, type);
        g_string_append(out, "</details>\n");
    }
}

void html_types(const Page *page)
{
    Catalogue catalogue = catalogue_new(page);
    /* Definitions go first, since one library may define what another only declares. */
    for (int opaque = 0; opaque <= 1; opaque++)
        EACH (const Model, model, page->columns) {
            const GPtrArray *types = types_of(page, model);
            EACH (const Type, type, types)
                if (has_entry(type) && type->incomplete == opaque)
                    catalogue_add(&catalogue, type->reference, model_index, type);
        }
    catalogue_write(&catalogue, "Types", write_type);
}
