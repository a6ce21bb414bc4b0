#include "baseline/soundness.h"

#include "base/limits.h"
#include "model/class.h"

enum {
    OPEN = UINT16_MAX,
    TOO_DEEP = 4 * LIMIT_TYPE_DEPTH,
};

/* How deep the type is, or TOO_DEEP. With `by_value` the walk goes through members and stops at
 * pointers; without, it goes through pointers and stops at records. */
static unsigned height_of(const Type *type, bool by_value, uint16_t *heights, unsigned depth)
{
    if (heights[type->id] == OPEN || depth >= TOO_DEEP)
        return TOO_DEEP;
    if (heights[type->id])
        return heights[type->id];
    heights[type->id] = OPEN;
    unsigned below = 0;
    bool indirect = type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER ||
                    type->kind == TYPE_FUNCTION;
    if (by_value ? !indirect : !type_is_record(type)) {
        below = type->target ? height_of(type->target, by_value, heights, depth + 1) : 0;
        if (type->class_ && type->class_->primary)
            below = height_of(type->class_->primary, by_value, heights, depth + 1);
        for (uint32_t i = 0; type->members && i < type->count && below < TOO_DEEP; i++) {
            unsigned member = height_of(type->members[i].type, by_value, heights, depth + 1);
            below = MAX(below, member);
        }
    }
    heights[type->id] = (uint16_t)MIN(below + 1, TOO_DEEP);
    return heights[type->id];
}

const char *types_unsound(const Model *model)
{
    for (int by_value = 0; by_value < 2; by_value++) {
        g_autofree uint16_t *heights = g_new0(uint16_t, model->types->len);
        EACH (const Type, type, model->types)
            if (height_of(type, by_value, heights, 0) >= TOO_DEEP)
                return "a type holds itself, or nests deeper than the stated limit";
    }
    /* An anonymous member belongs to one place; sharing one could multiply a record's members. */
    EACH (const Type, type, model->types) {
        g_autoptr(GHashTable) inner = NULL;
        for (uint32_t i = 0; type_is_record(type) && i < type->count; i++) {
            const Type *held = type_core(type->members[i].type);
            if (type->members[i].name)
                continue;
            inner = inner ? inner : g_hash_table_new(NULL, NULL);
            if (!type_is_record(held) ||
                (held->count > 0 && !g_hash_table_add(inner, (void *)held)))
                return "a member has no name";
        }
    }
    return NULL;
}
