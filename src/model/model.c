#include "model/model.h"

#include "model/layout.h"

#include <string.h>

Model *model_new(const char *target, const char *configuration)
{
    Arena *arena = arena_new();
    Model *model = ARENA_NEW(arena, Model);
    *model = (Model){
        .arena = arena,
        .target = g_intern_string(target),
        .configuration = g_intern_string(configuration),
        .types = arena_list(arena),
        .declared = arena_list(arena),
        .symbols = arena_list(arena),
        .constants = arena_list(arena),
        .pads = arena_list(arena),
        .versions = arena_list(arena),
    };
    model_add_type(model, (Type){.kind = TYPE_VOID, .name = "void"});
    return model;
}

void model_free(Model *model)
{
    arena_free(model->arena);
}

Type *model_add_type(Model *model, Type type)
{
    type.id = model->types->len;
    Type *added = arena_copy(model->arena, &type, sizeof type);
    g_ptr_array_add(model->types, added);
    return added;
}

Type *model_void(const Model *model)
{
    return model->types->pdata[0];
}

static bool goes_by(const Type *type, const char *name)
{
    const char *space = strchr(name, ' ');
    if (space && type_is_tagged_kind(type))
        return g_str_has_prefix(name, type_keyword(type)) && g_strcmp0(type->name, space + 1) == 0;
    return (type_is_tagged_kind(type) || type->kind == TYPE_TYPEDEF) &&
           g_strcmp0(type_name(type), name) == 0;
}

static bool is_defined(const Type *type)
{
    const Type *element = type_element(type);
    return !(type_is_tagged_kind(element) && element->incomplete);
}

static gboolean same_layout(const void *a, const void *b)
{
    return layout_equal(a, b);
}

GPtrArray *model_types_named(const Model *model, const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    Type *declaration = NULL;
    EACH (Type, type, model->types) {
        if (!goes_by(type, name))
            continue;
        if (!is_defined(type))
            declaration = type;
        else if (!g_ptr_array_find_with_equal_func(found, type, same_layout, NULL))
            g_ptr_array_add(found, type);
    }
    if (found->len == 0 && declaration)
        g_ptr_array_add(found, declaration);
    return found;
}
