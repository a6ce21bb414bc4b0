#include "model/growth.h"

#include <inttypes.h>

enum {
    DEEPEST_PART = 4,
    SHOWN = 5
};

static GPtrArray *parts_to_depth(Arena *arena, const Type *type, int depth)
{
    GPtrArray *parts = arena_list(arena);
    if (!type || !type_is_record(type_core(type)) || type_unknown(type))
        return parts;
    g_autoptr(GArray) members = type_flat_members(type_core(type));
    for (guint i = 0; i < members->len; i++) {
        const Member *member = &g_array_index(members, Member, i);
        bool opens = depth > 1 && type_is_record(type_core(member->type));
        Part part = {g_intern_string(member->name), (member_size_bits(member) + 7) / 8,
                     opens ? parts_to_depth(arena, member->type, depth - 1) : NULL};
        g_ptr_array_add(parts, arena_copy(arena, &part, sizeof part));
    }
    return parts;
}

GPtrArray *parts_of(Arena *arena, const Type *type)
{
    return parts_to_depth(arena, type, DEEPEST_PART);
}

static GHashTable *by_name(const GPtrArray *parts)
{
    GHashTable *table = g_hash_table_new(NULL, NULL);
    EACH (Part, part, parts)
        g_hash_table_insert(table, (void *)part->name, part);
    return table;
}

static const char *cause_within(Arena *arena, const Part *old, const Part *new)
{
    const GPtrArray *inner =
        old->parts && new->parts ? members_grown(arena, old->parts, new->parts) : NULL;
    const MemberGrowth *only = inner && inner->len == 1 ? inner->pdata[0] : NULL;
    return !only          ? NULL
           : only->within ? arena_printf(arena, "%s.%s", only->name, only->within)
                          : only->name;
}

static void add(Arena *arena, GPtrArray *members, MemberGrowth member)
{
    g_ptr_array_add(members, arena_copy(arena, &member, sizeof member));
}

GPtrArray *members_grown(Arena *arena, const GPtrArray *old, const GPtrArray *new)
{
    GPtrArray *members = arena_list(arena);
    g_autoptr(GHashTable) olds = by_name(old);
    g_autoptr(GHashTable) news = by_name(new);
    g_autoptr(GHashTable) replaced = g_hash_table_new(NULL, NULL);
    guint next = 0; /* the old member that follows the last one that both have */
    EACH (const Part, part, new) {
        const Part *before = g_hash_table_lookup(olds, part->name);
        const Part *displaced = !before && next < old->len ? old->pdata[next] : NULL;
        displaced = displaced && !g_hash_table_contains(news, displaced->name) &&
                            g_hash_table_add(replaced, (void *)displaced)
                        ? displaced
                        : NULL;
        if (before && (next >= old->len || old->pdata[next] != before))
            g_ptr_array_find((GPtrArray *)old, before, &next);
        next += before || displaced;
        uint64_t bytes_before = before ? before->bytes : displaced ? displaced->bytes : 0;
        if (bytes_before != part->bytes)
            add(arena, members,
                (MemberGrowth){part->name, bytes_before, part->bytes,
                               displaced ? displaced->name : NULL,
                               before ? cause_within(arena, before, part) : NULL});
    }
    EACH (const Part, part, old)
        if (!g_hash_table_contains(news, part->name) && !g_hash_table_contains(replaced, part))
            add(arena, members, (MemberGrowth){part->name, .bytes_before = part->bytes});
    return members;
}

static const char holes[] = "(holes)";

void members_add_holes(Arena *arena, GPtrArray *members, const GPtrArray *old,
                       uint64_t bytes_before, uint64_t bytes)
{
    uint64_t used = 0;
    EACH (const Part, part, old)
        used += part->bytes;
    uint64_t rest = bytes - bytes_before;
    EACH (const MemberGrowth, member, members)
        rest -= member->bytes - member->bytes_before;
    /* The members of a union overlap. */
    if (rest != 0 && used > 0 && used <= bytes_before && (int64_t)(bytes_before - used + rest) >= 0)
        add(arena, members,
            (MemberGrowth){holes, bytes_before - used, .bytes = bytes_before - used + rest});
}

char *members_in_words(const GPtrArray *members)
{
    GString *text = g_string_new("");
    for (guint i = 0; i < MIN(members->len, SHOWN); i++) {
        const MemberGrowth *member = members->pdata[i];
        g_string_append_printf(text, "%s%s %+" PRId64, i ? "; " : "", member->name,
                               (int64_t)(member->bytes - member->bytes_before));
        if (member->replaces)
            g_string_append_printf(text, ", in place of %s", member->replaces);
        else if (member->within)
            g_string_append_printf(text, ", through %s", member->within);
        else if (member->name != holes && (member->bytes == 0 || member->bytes_before == 0))
            g_string_append(text, member->bytes ? ", new" : ", gone");
    }
    if (members->len > SHOWN)
        g_string_append_printf(text, "; %u more", members->len - SHOWN);
    return g_string_free(text, FALSE);
}
