#include "headers/grouping.h"

#include "base/paths.h"
#include "base/roles.h"

#include <string.h>

static void add_tested(const Directive *condition, GHashTable *names)
{
    Lexer lexer = lexer_for_fragment(
        (Slice){condition->name.start, condition->name.length + condition->body.length});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind == TOKEN_WORD)
            g_hash_table_add(names,
                             g_strdup_printf("?%.*s", (int)token.text.length, token.text.start));
}

static void add_defined(const Source *source, GHashTable *names, bool *changes_system)
{
    Slice guard = source->guard;
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        *changes_system |= line->kind == DIRECTIVE_PRAGMA && slice_is(line->name, "pack");
        if (line->kind == DIRECTIVE_IF || line->kind == DIRECTIVE_ELSE)
            add_tested(line, names);
        if (line->kind != DIRECTIVE_DEFINE)
            continue;
        char *name = g_strndup(line->name.start, line->name.length);
        *changes_system |= name[0] == '_' && !slice_equal(&line->name, &guard) &&
                           (g_str_has_suffix(name, "_BITS") || g_str_has_suffix(name, "_SOURCE"));
        g_hash_table_add(names, name);
    }
}

/* The macros that a reading's own files define, and with a ? before them those that they test.
 * Returns whether it needs a unit of its own: what a source, a feature-test macro or a #pragma pack
 * sets would reach the headers that follow it. */
static bool own_macros(Sources *sources, const Reading *reading, GHashTable *names)
{
    bool alone = reading->optional || role_is_source(path_role(reading->header));
    /* A second reading of one header in a unit would stop at its #pragma once. */
    g_hash_table_add(names, g_strdup(reading->header));
    const Source *header = source_load(sources, reading->header, NULL);
    if (header)
        add_defined(header, names, &alone);
    return alone;
}

typedef struct {
    GPtrArray *readings;
    GHashTable *macros; /* NULL when no other reading may join */
} Group;

static bool can_join(const Group *group, const Reading *reading, GHashTable *macros)
{
    const Reading *first = group->readings->pdata[0];
    if (!group->macros || first->public != reading->public || first->pads != reading->pads ||
        !flags_equal(first->flags, reading->flags))
        return false;
    GHashTableIter each;
    const char *name = NULL;
    for (g_hash_table_iter_init(&each, macros);
         g_hash_table_iter_next(&each, (void **)&name, NULL);) {
        g_autofree char *tested = g_strconcat("?", name, NULL);
        if (g_hash_table_contains(group->macros, name + (name[0] == '?')) ||
            g_hash_table_contains(group->macros, tested))
            return false;
    }
    return true;
}

GPtrArray *group_readings(Arena *arena, Sources *sources, const GPtrArray *readings)
{
    GPtrArray *groups = arena_list(arena);
    EACH (const Reading, reading, readings) {
        GHashTable *macros =
            arena_own(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      (GDestroyNotify)g_hash_table_unref);
        bool alone = own_macros(sources, reading, macros);
        Group *joined = NULL;
        EACH (Group, group, groups)
            if (!joined && !alone && can_join(group, reading, macros))
                joined = group;
        if (joined) {
            GHashTableIter each;
            char *name = NULL;
            for (g_hash_table_iter_init(&each, macros);
                 g_hash_table_iter_next(&each, (void **)&name, NULL);)
                g_hash_table_add(joined->macros, g_strdup(name));
        } else {
            joined = ARENA_NEW(arena, Group);
            *joined = (Group){arena_list(arena), alone ? NULL : macros};
            g_ptr_array_add(groups, joined);
        }
        g_ptr_array_add(joined->readings, (void *)reading);
    }
    GPtrArray *lists = arena_list(arena);
    EACH (const Group, group, groups)
        g_ptr_array_add(lists, group->readings);
    return lists;
}

const char *reading_leads_to(Sources *sources, const Reading *reading, GHashTable *files)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(Strings) queue = g_ptr_array_new();
    strings_add(queue, reading->header);
    for (guint next = 0; next < queue->len && g_hash_table_size(files) > 0; next++) {
        const Source *source = source_load(sources, queue->pdata[next], NULL);
        for (size_t i = 0; source && i < source->directive_count; i++) {
            const Directive *line = &source->directives[i];
            const char *path =
                line->kind == DIRECTIVE_INCLUDE && line->depth <= (source->guard.length > 0)
                    ? source_resolve(sources, source->path, line, reading->flags->include_folders)
                    : NULL;
            if (path && g_hash_table_contains(files, path_real(path)))
                return path_real(path);
            if (path && g_hash_table_add(seen, (void *)path))
                strings_add(queue, path);
        }
    }
    return NULL;
}
