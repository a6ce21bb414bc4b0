#include "model/model.h"

#include "base/paths.h"
#include "model/cxx_names.h"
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
        .index = arena_copy(arena, &(TypeIndex){arena_table(arena, g_str_hash, g_str_equal), 0},
                            sizeof(TypeIndex)),
        .declared = arena_list(arena),
        .symbols = arena_list(arena),
        .constants = arena_list(arena),
        .definitions = arena_list(arena),
        .needed = arena_list(arena),
        .excluded_pads = arena_list(arena),
        .libraries = arena_list(arena),
        .pads = arena_list(arena),
        .versions = arena_list(arena),
        .inline_words = arena_table(arena, g_str_hash, g_str_equal),
        .linked_templates = arena_table(arena, g_str_hash, g_str_equal),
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
    bool has_keyword = name_without_keyword(name) != name;
    if (!type_is_tagged_kind(type))
        return (type->kind == TYPE_TYPEDEF || type->kind == TYPE_FOREIGN) && !has_keyword &&
               type_name_matches(type->name, name);
    if (!has_keyword)
        return type_name_matches(type_name(type), name);
    return (g_str_has_prefix(name, type_keyword(type)) ||
            (type->kind == TYPE_STRUCT && g_str_has_prefix(name, "class"))) &&
           type_name_matches(type->name, name);
}

static bool is_defined(const Type *type)
{
    const Type *element = type_element(type);
    return !(type_is_tagged_kind(element) && element->incomplete);
}

static int by_name(const void *left, const void *right)
{
    const Type *a = *(const Type *const *)left;
    const Type *b = *(const Type *const *)right;
    int order = strcmp(type_name(a), type_name(b));
    return order ? order : is_defined(b) - is_defined(a);
}

/* The types that may go by the name: all for a pattern, and else those of its last part. */
static const GPtrArray *candidates_for(const Model *model, const char *name)
{
    static const GPtrArray none;
    TypeIndex *index = model->index;
    if (strpbrk(name, "*?"))
        return model->types;
    for (; index->count < model->types->len; index->count++) {
        Type *type = model->types->pdata[index->count];
        const char *own = type_name(type) ? name_unscoped(type_name(type)) : NULL;
        if (own)
            g_ptr_array_add(arena_list_in(model->arena, index->by_name, own), type);
    }
    const GPtrArray *found =
        g_hash_table_lookup(index->by_name, name_unscoped(name_without_keyword(name)));
    return found ? found : &none;
}

GPtrArray *model_types_named(const Model *model, const char *name)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    const GPtrArray *candidates = candidates_for(model, name);
    EACH (Type, type, candidates)
        if (goes_by(type, name))
            g_ptr_array_add(all, type);
    g_ptr_array_sort(all, by_name);
    GPtrArray *found = g_ptr_array_new();
    EACH (Type, type, all) {
        bool repeated = false;
        for (guint i = found->len;
             i-- > 0 && !repeated && strcmp(type_name(found->pdata[i]), type_name(type)) == 0;)
            repeated = !is_defined(type) || layout_equal(found->pdata[i], type);
        if (!repeated)
            g_ptr_array_add(found, type);
        /* The typedef that names a type with no tag may align it further. */
        guint at = 0;
        if (repeated && type->kind == TYPE_TYPEDEF && !type->target->name && is_defined(type) &&
            type_align(type) != type_align(type->target) &&
            g_ptr_array_find(found, type->target, &at))
            found->pdata[at] = type;
    }
    return found;
}

const char *header_key(const char *path)
{
    return path ? intern_take(g_strconcat(path_name(path_folder(path)), "/", path_name(path), NULL))
                : NULL;
}

const char *library_name(const Model *library)
{
    return library->soname ? library->soname : path_name(library->origin);
}
