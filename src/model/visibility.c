#include "model/visibility.h"

#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"
#include "model/class.h"
#include "model/conventions.h"

#include <string.h>

bool visibility_lists(const Visibility *visibility, const char *path)
{
    return path && path_matches_any(path, visibility->public) &&
           !path_matches_any(path, visibility->internal);
}

static bool is_source(const char *path)
{
    const char *extension = strrchr(path_name(path), '.');
    return role_is_source(path_role(path)) ||
           (extension && is_one_of(extension, ".inc .y .l .yy .ll"));
}

static bool looks_private(const char *path)
{
    const char *name = path_name(path);
    return is_source(path) || name_hints_at(name, HINT_INTERNAL_HEADER) || strstr(name, "_p.h") ||
           g_str_has_suffix(name, "_int.h") ||
           is_one_of(path_name(path_folder(path)), hint_words(HINT_INTERNAL_VERSION));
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

static const char *digest_of(Arena *arena, const Type *record)
{
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GArray) members = type_flat_members(record);
    g_string_printf(text, "%" G_GUINT64_FORMAT, record->size_bytes);
    for (guint i = 0; i < members->len; i++) {
        const Member *member = &g_array_index(members, Member, i);
        g_string_append_printf(text, " %s %d %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                               member->name, type_element(member->type)->kind, member->offset_bits,
                               member_size_bits(member));
    }
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    return arena_printf(arena, "%.16s", sum);
}

void model_hide_inner_state(Model *model, const Strings *internal)
{
    g_autoptr(GHashTable) tags = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const Type, type, model->types)
        if (type->opaque_in_some_unit && type_is_record(type) && type->name && type->place.file &&
            !type->of_system && !path_matches(type->place.file, "include") &&
            (!type->class_ || type->class_->is_pod))
            g_hash_table_add(tags, (void *)type->name);
    g_autoptr(GHashTable) homes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH (const Symbol, symbol, model->symbols) {
        add_homes(symbol->type, homes, seen);
        add_homes(symbol->owner, homes, seen);
    }
    EACH (Type, type, model->types) {
        const char *path = type->place.file;
        if (!type_is_record(type) || !type->name || type->incomplete || !path)
            continue;
        type->hidden |=
            g_hash_table_contains(tags, type->name) && !g_hash_table_contains(homes, path);
        if (type->hidden && !type->of_system && !is_source(path) &&
            !path_matches_any(path, internal))
            type->inner_layout = digest_of(model->arena, type);
    }
}
