#include "diff/members.h"

#include "model/class.h"

bool members_alike(const Member *a, const Member *b)
{
    const Type *from = type_core(a->type);
    const Type *to = type_core(b->type);
    bool integers = (from->kind == TYPE_INTEGER || from->kind == TYPE_ENUM) &&
                    (to->kind == TYPE_INTEGER || to->kind == TYPE_ENUM);
    return a->offset_bits == b->offset_bits && member_size_bits(a) == member_size_bits(b) &&
           (integers || from->kind == to->kind);
}

GArray *member_parts(const Member *whole)
{
    enum {
        MOST_ELEMENTS = 16
    };
    const Type *type = type_core(whole->type);
    GArray *parts = type_flat_members(type);
    /* A base leaves its virtual bases to the derived class. */
    for (guint i = parts->len; member_is_base(whole) && i-- > 0;)
        if (member_is_virtual_base(&g_array_index(parts, Member, i)))
            g_array_remove_index(parts, i);
    bool few = type->kind == TYPE_ARRAY && type->length <= MOST_ELEMENTS &&
               type_core(type->target)->kind != TYPE_ARRAY;
    for (uint64_t i = 0; few && i < type->length; i++) {
        Member element = {whole->name, type->target, i * type_size(type->target) * 8,
                          .line = whole->line};
        g_array_append_val(parts, element);
    }
    for (guint i = 0; i < parts->len; i++)
        g_array_index(parts, Member, i).offset_bits += whole->offset_bits;
    return parts;
}

bool member_find_inside(const Member *wanted, const Member *holder, Member *found)
{
    if (members_alike(wanted, holder)) {
        *found = *holder;
        return true;
    }
    if (wanted->offset_bits < holder->offset_bits ||
        wanted->offset_bits >= holder->offset_bits + member_size_bits(holder))
        return false;
    g_autoptr(GArray) members = member_parts(holder);
    /* A member that kept its name must have kept its place. */
    for (guint i = 0; i < members->len; i++)
        if (g_strcmp0(g_array_index(members, Member, i).name, wanted->name) == 0)
            return member_find_inside(wanted, &g_array_index(members, Member, i), found);
    for (guint i = 0; i < members->len; i++)
        if (member_find_inside(wanted, &g_array_index(members, Member, i), found))
            return true;
    return false;
}

bool members_overlap(const Member *a, const Member *b)
{
    return a->offset_bits < b->offset_bits + MAX(member_size_bits(b), 1) &&
           b->offset_bits < a->offset_bits + MAX(member_size_bits(a), 1);
}

static bool add_scalars(Member member, GArray *out)
{
    enum {
        MOST_SCALARS = 4096
    };
    const Type *type = type_core(member.type);
    bool fits = type->kind != TYPE_UNION && !class_has_bases(type) && out->len < MOST_SCALARS &&
                !type_unknown(type) && type_size(type) > 0;
    for (uint64_t i = 0; fits && type->kind == TYPE_ARRAY && i < type->length; i++)
        fits = add_scalars(
            (Member){member.name, type->target,
                     .offset_bits = member.offset_bits + i * type_size(type->target) * 8},
            out);
    for (uint32_t i = 0; fits && type->kind == TYPE_STRUCT && i < type->count; i++) {
        Member inner = type->members[i];
        inner.offset_bits += member.offset_bits;
        fits = add_scalars(inner, out);
    }
    if (type->kind != TYPE_ARRAY && !type_is_record(type))
        g_array_append_val(out, member);
    return fits;
}

GArray *member_scalars(const Member *whole)
{
    g_autoptr(GArray) scalars = g_array_new(FALSE, FALSE, sizeof(Member));
    return add_scalars(*whole, scalars) ? g_steal_pointer(&scalars) : NULL;
}
