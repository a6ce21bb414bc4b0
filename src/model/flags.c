#include "model/flags.h"

Flags *flags_new(Arena *arena)
{
    Flags *flags = ARENA_NEW(arena, Flags);
    *flags = (Flags){.portable = arena_list(arena),
                     .x86 = arena_list(arena),
                     .machine = arena_list(arena),
                     .gcc_only = arena_list(arena),
                     .unknown = arena_list(arena),
                     .include_folders = arena_list(arena)};
    return flags;
}

bool flags_equal(const Flags *a, const Flags *b)
{
    return strings_equal(a->portable, b->portable) && strings_equal(a->x86, b->x86) &&
           strings_equal(a->machine, b->machine) && strings_equal(a->gcc_only, b->gcc_only) &&
           strings_equal(a->unknown, b->unknown) && a->by_clang == b->by_clang &&
           a->hides_symbols == b->hides_symbols && g_strcmp0(a->compiler, b->compiler) == 0;
}
