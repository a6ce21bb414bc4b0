#include "model/visibility.h"

#include "base/paths.h"
#include "base/words.h"

#include <string.h>

bool visibility_lists(const Visibility *visibility, const char *path)
{
    return path && path_matches_any(path, visibility->public) &&
           !path_matches_any(path, visibility->internal);
}

static bool looks_private(const char *path)
{
    const char *name = path_name(path);
    const char *extension = strrchr(name, '.');
    if (extension && is_one_of(extension, ".c .cc .cpp .cxx .C .inc .y .l"))
        return true;
    if (name_has_word(name, "priv private internal internals impl") ||
        g_str_has_suffix(name, "_p.h") || g_str_has_suffix(name, "_int.h"))
        return true;
    return is_one_of(path_name(path_folder(path)), "private internal");
}

bool visibility_hides(const Visibility *visibility, const char *path)
{
    if (!path)
        return false;
    if (path_matches_any(path, visibility->internal))
        return true;
    if (visibility_lists(visibility, path))
        return false;
    return visibility->public->len > 0 || looks_private(path);
}

void model_mark_hidden(Model *model, bool (*hides)(const char *path, const void *context),
                       const void *context)
{
    g_autoptr(GHashTable) verdicts = g_hash_table_new(NULL, NULL);
    EACH (Type, type, model->types) {
        const char *path = type->place.file;
        if (!type_is_record(type) || type->incomplete || !path)
            continue;
        void *hidden = NULL;
        if (!g_hash_table_lookup_extended(verdicts, path, NULL, &hidden)) {
            hidden = hides(path, context) ? type : NULL;
            g_hash_table_insert(verdicts, (void *)path, hidden);
        }
        /* A binary's clients can include the system's headers, listed as public or not. */
        if (type->of_system && (model->evidence & EVIDENCE_SYMBOLS))
            hidden = NULL;
        type->hidden =
            hidden || (type->of_system && type->name && g_str_has_prefix(type->name, "_IO_"));
    }
}

/* The files that define the records which a declaration names, at any depth of pointers. */
static void add_homes(const Type *type, GHashTable *homes, GHashTable *seen)
{
    for (; type && g_hash_table_add(seen, (void *)type); type = type->target) {
        if (type_is_record(type) && !type->incomplete)
            g_hash_table_add(homes, (void *)type->place.file);
        for (uint32_t i = 0; type->kind == TYPE_FUNCTION && i < type->count; i++)
            add_homes(type->members[i].type, homes, seen);
    }
}

void model_hide_inner_state(Model *model)
{
    g_autoptr(GHashTable) tags = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const Type, type, model->types)
        if (type->opaque_in_some_unit && type_is_record(type) && type->name && type->place.file &&
            !type->of_system && !path_matches(type->place.file, "include"))
            g_hash_table_add(tags, (void *)type->name);
    g_autoptr(GHashTable) homes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH (const Symbol, symbol, model->symbols)
        add_homes(symbol->type, homes, seen);
    EACH (Type, type, model->types)
        type->hidden |= type_is_record(type) && type->name && !type->incomplete &&
                        g_hash_table_contains(tags, type->name) &&
                        !g_hash_table_contains(homes, type->place.file);
}
