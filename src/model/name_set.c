#include "model/name_set.h"

#include "model/cxx_names.h"
#include "model/type.h"

#include <string.h>

NameSet name_set_new(Arena *arena)
{
    return (NameSet){arena_table(arena, g_str_hash, g_str_equal), arena_list(arena)};
}

void name_set_add(NameSet *set, const char *pattern)
{
    if (pattern && strpbrk(pattern, "*?"))
        strings_add(set->wild, pattern);
    else if (pattern)
        g_hash_table_add(set->plain, (void *)name_without_keyword(pattern));
}

bool name_set_matches(const NameSet *set, const char *name)
{
    for (const char *rest = name; rest; rest = name_after_scope(rest))
        if (g_hash_table_contains(set->plain, rest))
            return true;
    return type_name_matches_any(name, set->wild);
}
