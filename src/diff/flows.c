#include "diff/flows.h"

#include "model/class.h"
#include "model/conventions.h"

#include <string.h>

typedef struct {
    const Type *type;
    unsigned flow;
} Visit;

static void push(GArray *queue, const Type *type, unsigned flow)
{
    Visit visit = {type_core(type), flow};
    g_array_append_val(queue, visit);
}

static unsigned reversed(unsigned flow)
{
    return (flow & FLOW_OUT ? FLOW_IN : 0U) | (flow & FLOW_IN ? FLOW_OUT : 0U);
}

/* The callee sets what a `T **` parameter points to. */
static void push_parameter(GArray *queue, const Type *type, unsigned flow)
{
    const Type *core = type_core(type);
    bool is_set = core->kind == TYPE_POINTER && type_core(core->target)->kind == TYPE_POINTER &&
                  !type_is_const(core->target);
    if (is_set)
        push(queue, core->target, flow);
    else
        push(queue, core, reversed(flow) | FLOW_BY_VALUE);
}

/* A pointer beside a count points to an array. */
static void push_member(GArray *queue, const Type *record, uint32_t index, unsigned flow)
{
    const Type *type = type_core(record->members[index].type);
    push(queue, type, flow | FLOW_BY_VALUE);
    for (uint32_t i = index ? index - 1 : 0;
         type->kind == TYPE_POINTER && i <= index + 1 && i < record->count; i++)
        if (type_core(record->members[i].type)->kind == TYPE_INTEGER &&
            name_hints_at(record->members[i].name, HINT_LENGTH) &&
            type_core(type->target) != record)
            push(queue, type->target, flow | FLOW_BY_VALUE);
}

/* A container holds its argument by value, and programs both call and implement a virtual function.
 */
static void push_links(GArray *queue, const Type *class)
{
    const char *arguments = class_is_standard(class) ? strchr(class->name, '<') : NULL;
    bool is_smart_pointer = arguments && g_strstr_len(class->name, arguments - class->name, "_ptr");
    Type **link = NULL;
    for (uint32_t i = 0; (link = class_link(class, i)); i++)
        if (*link)
            push(queue, *link, FLOW_IN | FLOW_OUT | (is_smart_pointer ? 0U : FLOW_BY_VALUE));
}

GHashTable *flows_of(Arena *arena, const Model *model)
{
    GHashTable *flows = arena_table(arena, NULL, NULL);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Visit));
    EACH (const Symbol, symbol, model->symbols) {
        if (symbol->type)
            push(queue, symbol->type, FLOW_OUT | FLOW_BY_VALUE);
        if (symbol->owner)
            push(queue, symbol->owner, FLOW_IN);
    }
    EACH (const Type, type, model->declared)
        if (type_is_record(type))
            for (uint32_t i = 0; i < type->count; i++)
                push(queue, type->members[i].type, FLOW_BY_VALUE);
    for (guint next = 0; next < queue->len; next++) {
        Visit visit = g_array_index(queue, Visit, next);
        const Type *type = visit.type;
        unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(flows, type));
        if ((known | visit.flow) == known)
            continue;
        g_hash_table_insert(flows, (void *)type, GUINT_TO_POINTER(known | visit.flow));
        unsigned way = visit.flow & ~(unsigned)FLOW_BY_VALUE;
        if (type->target)
            push(queue, type->target, type->kind == TYPE_POINTER ? way : way | FLOW_BY_VALUE);
        for (uint32_t i = 0;
             type->members && !type->hidden && !class_is_standard(type) && i < type->count; i++)
            if (type->kind == TYPE_FUNCTION)
                push_parameter(queue, type->members[i].type, way);
            else
                push_member(queue, type, i, way);
        push_links(queue, type);
    }
    return flows;
}
