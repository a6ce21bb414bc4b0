#include "binary/interner.h"

#include "model/class.h"

#include <string.h>

static guint mix(guint hash, uint64_t value)
{
    return (guint)(((hash ^ value) * 0x9E3779B97F4A7C15U) >> 32);
}

static guint hash_type(const void *data)
{
    const Type *type = data;
    guint hash = mix(type->kind, type_name(type) ? g_str_hash(type_name(type)) : 0);
    hash = mix(mix(hash, type->size_bytes + type->length),
               type->place.line + ((uint64_t)type->count << 32));
    hash = mix(hash, (uintptr_t)type->target);
    for (uint32_t i = 0; type->members && i < type->count; i++)
        hash = mix(hash, (uintptr_t)type->members[i].type + type->members[i].offset_bits);
    if (type->enumerators && type->count > 0)
        hash = mix(hash, g_str_hash(type->enumerators[0].name));
    return hash;
}

static bool same_member(const Member *a, const Member *b)
{
    return a->type == b->type && a->offset_bits == b->offset_bits &&
           a->bitfield_width == b->bitfield_width && g_strcmp0(a->name, b->name) == 0;
}

static bool same_class(const Class *a, const Class *b)
{
    if (!a || !b)
        return a == b;
    bool same = a->by_reference == b->by_reference && a->as_base.bytes == b->as_base.bytes &&
                a->virtual_count == b->virtual_count;
    for (uint32_t i = 0; same && i < a->virtual_count; i++)
        same = a->virtuals[i].slot == b->virtuals[i].slot &&
               strcmp(a->virtuals[i].name, b->virtuals[i].name) == 0;
    return same;
}

static gboolean same_type(const void *left, const void *right)
{
    const Type *a = left;
    const Type *b = right;
    if (a->kind != b->kind || a->target != b->target || a->size_bytes != b->size_bytes ||
        a->align_bytes != b->align_bytes || a->align_stated_bytes != b->align_stated_bytes ||
        a->align_unrecorded != b->align_unrecorded || a->length != b->length ||
        a->count != b->count || a->incomplete != b->incomplete || a->is_signed != b->is_signed ||
        a->variadic != b->variadic || a->swaps_bytes != b->swaps_bytes ||
        g_strcmp0(a->convention, b->convention) != 0 || a->unknown != b->unknown ||
        a->pointer_kind != b->pointer_kind || a->member_of != b->member_of ||
        a->is_cxx != b->is_cxx || !same_class(a->class_, b->class_) ||
        a->place.line != b->place.line || g_strcmp0(a->name, b->name) != 0 ||
        g_strcmp0(a->alias, b->alias) != 0)
        return FALSE;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->kind == TYPE_ENUM
                ? !number_equal(a->enumerators[i].value, b->enumerators[i].value) ||
                      strcmp(a->enumerators[i].name, b->enumerators[i].name) != 0
                : !same_member(&a->members[i], &b->members[i]))
            return FALSE;
    return TRUE;
}

Interner interner_new(Model *model)
{
    return (Interner){model, g_hash_table_new(hash_type, same_type)};
}

void interner_clear(Interner *interner)
{
    g_clear_pointer(&interner->types, g_hash_table_unref);
}

Type *intern_type(Interner *interner, const Type *type)
{
    Type *kept = g_hash_table_lookup(interner->types, type);

    if (kept)
        return kept;
    Arena *arena = interner->model->arena;
    kept = model_add_type(interner->model, *type);
    kept->name = arena_string(arena, type->name);
    if (type->filler_count > 0)
        kept->fillers = arena_copy(arena, type->fillers, type->filler_count * sizeof(Filler));
    kept->alias = arena_string(arena, type->alias);
    if (type->kind == TYPE_ENUM)
        kept->enumerators = arena_copy(arena, type->enumerators, type->count * sizeof(Enumerator));
    else
        kept->members = arena_copy(arena, type->members, type->count * sizeof(Member));
    for (uint32_t i = 0; i < type->count; i++) {
        const char **name =
            type->kind == TYPE_ENUM ? &kept->enumerators[i].name : &kept->members[i].name;
        *name = arena_string(arena, *name);
    }
    g_hash_table_add(interner->types, kept);
    return kept;
}
