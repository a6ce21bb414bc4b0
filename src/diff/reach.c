#include "diff/reach.h"

#include "model/change.h"
#include "model/class.h"

#include <string.h>

Reach reach_new(Arena *arena)
{
    return (Reach){arena_table(arena, g_str_hash, g_str_equal),
                   arena_table(arena, g_str_hash, g_str_equal),
                   arena_table(arena, g_str_hash, g_str_equal)};
}

void reach_add(Reach *reach, const Model *model, GHashTable *names)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    EACH (const Symbol, symbol, model->symbols) {
        if (!g_hash_table_contains(names, g_intern_string(symbol->name)))
            continue;
        g_hash_table_add(reach->symbols, (void *)symbol->name);
        if (symbol->version)
            g_hash_table_add(reach->versions, (void *)symbol->version);
        g_ptr_array_add(queue, symbol->type);
        g_ptr_array_add(queue, symbol->owner);
    }
    EACH (Type, type, queue) {
        if (!type || !g_hash_table_add(seen, type))
            continue;
        if (type_name(type) || type->reference)
            g_hash_table_add(reach->types,
                             (void *)(type_name(type) ? type_name(type) : type->reference));
        g_ptr_array_add(queue, type->target);
        for (uint32_t i = 0; type->members && i < type->count; i++)
            g_ptr_array_add(queue, type->members[i].type);
        Type **link = NULL;
        for (uint32_t i = 0; (link = class_link(type, i)); i++)
            g_ptr_array_add(queue, *link);
    }
}

bool reach_has(const Reach *reach, const Finding *finding)
{
    const Difference *change = finding->difference;
    SubjectKind kind = change ? change->kind : SUBJECT_PAD;
    if (kind == SUBJECT_FUNCTION || kind == SUBJECT_OBJECT)
        return g_hash_table_contains(reach->symbols, change->symbol);
    if (kind == SUBJECT_VERSION)
        return g_hash_table_contains(reach->versions, finding->subject);
    if (kind == SUBJECT_CONSTANT)
        return change->enumeration && g_hash_table_contains(reach->types, change->enumeration);
    /* An anonymous record goes by "outer.member", where the outer one may be an object. */
    g_autofree char *outer = g_strndup(finding->subject, strcspn(finding->subject, "."));
    return g_hash_table_contains(reach->types, outer) ||
           g_hash_table_contains(reach->symbols, outer);
}
