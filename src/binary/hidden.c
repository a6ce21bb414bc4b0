#include "binary/hidden.h"

#include "base/paths.h"
#include "binary/die.h"
#include "binary/system_files.h"

#include <string.h>

static bool class_is_hidden(Expander *expander, Dwarf_Die *class)
{
    const char *name = expander_name(expander, class);
    return name ? tag_is_hidden(expander, name) : type_is_hidden(expander, class);
}

static bool has_hidden_argument(Expander *expander, Dwarf_Die *instance)
{
    for (Dwarf_Die child = {0}; expander_next_child(expander, instance, &child);) {
        int tag = dwarf_tag(&child);
        Dwarf_Attribute attribute;
        Dwarf_Die argument;
        if (tag == DW_TAG_template_type_parameter
                ? dwarf_formref_die(dwarf_attr(&child, DW_AT_type, &attribute), &argument) &&
                      dwarf_peel_type(&argument, &argument) == 0 &&
                      tag_is_record(dwarf_tag(&argument)) && class_is_hidden(expander, &argument)
                : tag == DW_TAG_GNU_template_parameter_pack && dwarf_tag(instance) != tag &&
                      has_hidden_argument(expander, &child))
            return true;
    }
    return false;
}

bool type_is_hidden(Expander *expander, Dwarf_Die *definition)
{
    const Visibility *visibility = expander->visibility;
    if (!visibility || dwarf_tag(definition) == DW_TAG_enumeration_type)
        return false;
    const char *path = expander_place(expander, definition).file;
    if (visibility_hides(visibility, path) && (!file_is_of_system(path, definition, visibility) ||
                                               path_matches_any(path, visibility->internal)))
        return true;
    const char *name = die_name(definition);
    return name && strchr(name, '<') && has_hidden_argument(expander, definition);
}

bool tag_is_hidden(Expander *expander, const char *tag)
{
    void *known = NULL;
    if (g_hash_table_lookup_extended(expander->hidden_tags, tag, NULL, &known))
        return known != NULL;
    /* A class may be among its own base's arguments. */
    g_hash_table_insert(expander->hidden_tags, g_strdup(tag), NULL);
    Dwarf_Die die;
    guint count = 0;
    for (; expander->find_definition(expander->context, tag, count, &die); count++)
        if (!type_is_hidden(expander, &die))
            return false;
    g_hash_table_insert(expander->hidden_tags, g_strdup(tag), count > 0 ? expander : NULL);
    return count > 0;
}

bool symbol_is_hidden(Expander *expander, Dwarf_Die *die)
{
    Dwarf_Die class;
    Dwarf_Die origin = die_origin(die);
    const char *name = die_name(die);
    return expander->visibility &&
           ((scopes_class_of(expander->scopes, die, &class) && class_is_hidden(expander, &class)) ||
            (name && strchr(name, '<') && has_hidden_argument(expander, &origin)));
}
