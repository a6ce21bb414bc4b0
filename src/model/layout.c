#include "model/layout.h"

#include <inttypes.h>

static char *differ(const char *what, uint64_t a_bits, uint64_t b_bits)
{
    bool whole = a_bits % 8 == 0 && b_bits % 8 == 0;
    return g_strdup_printf("%s %" PRIu64 " against %" PRIu64 " %s", what,
                           whole ? a_bits / 8 : a_bits, whole ? b_bits / 8 : b_bits,
                           whole ? "bytes" : "bits");
}

static char *difference(const Type *a, const Type *b, GHashTable *agreed);

static char *member_difference(const Member *a, const Member *b, GHashTable *agreed)
{
    const char *name = a->name ? a->name : "(anonymous)";
    if (g_strcmp0(a->name, b->name) != 0)
        return g_strdup_printf("member %s against %s", name, b->name ? b->name : "(anonymous)");
    g_autofree char *found = NULL;
    if (a->offset_bits != b->offset_bits)
        found = differ("offset", a->offset_bits, b->offset_bits);
    else if (member_size_bits(a) != member_size_bits(b))
        found = differ("size", member_size_bits(a), member_size_bits(b));
    else if (!a->bitfield_width)
        found = difference(a->type, b->type, agreed);
    return found ? g_strdup_printf("%s: %s", name, found) : NULL;
}

static char *difference(const Type *a, const Type *b, GHashTable *agreed)
{
    if (a == b)
        return NULL;
    if (type_unknown(a) || type_unknown(b))
        return g_strcmp0(type_unknown(a), type_unknown(b)) ? g_strdup("layout not known") : NULL;
    if (type_size(a) != type_size(b))
        return differ("size", type_size(a) * 8, type_size(b) * 8);
    a = type_element(a);
    b = type_element(b);
    if (type_is_record(a) != type_is_record(b))
        return g_strdup("a record against a scalar");
    if (!type_is_record(a) || g_hash_table_lookup(agreed, a) == b)
        return NULL;
    for (uint32_t i = 0; i < MIN(a->count, b->count); i++) {
        char *found = member_difference(&a->members[i], &b->members[i], agreed);
        if (found)
            return found;
    }
    if (a->count != b->count)
        return g_strdup_printf("%" PRIu32 " against %" PRIu32 " members", a->count, b->count);
    g_hash_table_insert(agreed, (void *)a, (void *)b);
    return NULL;
}

char *layout_difference(const Type *a, const Type *b)
{
    g_autoptr(GHashTable) agreed = g_hash_table_new(NULL, NULL);
    return difference(a, b, agreed);
}

bool layout_equal(const Type *a, const Type *b)
{
    g_autofree char *found = layout_difference(a, b);
    return !found;
}
