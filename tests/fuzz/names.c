/* The input is a symbol, or a C++ name as its source spells it. */
#include "fuzz.h"

#include "model/cxx_names.h"

#include <string.h>

static void take_apart(Arena *arena, const char *name)
{
    const char *own = name_unscoped(name);
    g_assert(own >= name && own <= name + strlen(name) && !name_after_scope(own));
    g_assert(strlen(name_of_template(arena, name)) <= strlen(name));
    g_assert(!name_is_standard(name) || own != name);
}

/* name_demangled is left out, because it keeps every result. cxx_name demangles in the same way. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(Arena) arena = arena_new();
    take_apart(arena, text);
    if (name_is_mangled(text)) {
        CxxName name = cxx_name(arena, text);
        g_assert(g_str_has_prefix(name.path, name.scope) && strstr(name.path, name.own));
        take_apart(arena, name.path);
    }
    return 0;
}
