#include "model/flags.h"

#include "base/words.h"

#include <string.h>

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
           a->sysroot == b->sysroot && a->is_cxx == b->is_cxx &&
           a->hides_symbols == b->hides_symbols && g_strcmp0(a->compiler, b->compiler) == 0;
}

Flags *flags_for_cxx(Arena *arena, const Flags *flags, const char *standard)
{
    Flags *copy = arena_copy(arena, flags, sizeof *flags);
    copy->is_cxx = true;
    copy->portable = arena_list(arena);
    EACH (const char, flag, flags->portable)
        if (!g_str_has_prefix(flag, "-std=") && !is_one_of(flag, "-ansi -fgnu89-inline"))
            strings_add(copy->portable, flag);
    if (standard || flags->cxx_standard)
        strings_add(copy->portable, standard ? standard : flags->cxx_standard);
    return copy;
}

/* The empty line ends a body that ends with a backslash. */
void flags_write_macro(GString *text, const char *operand)
{
    int length = (int)strcspn(operand, "=\r\n");
    const char *body = operand[length] == '=' ? operand + length + 1 : "1";
    g_string_append_printf(text, "#define %.*s %.*s\n\n", length, operand,
                           (int)strcspn(body, "\r\n"), body);
}

void flags_write_macros(GString *text, const Flags *flags)
{
    EACH (const char, flag, flags->portable)
        if (g_str_has_prefix(flag, "-D") && !strstr(flag, "/*"))
            flags_write_macro(text, flag + 2);
}
