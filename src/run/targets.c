#include "run/targets.h"

#include "clang/c_library.h"
#include "clang/compiler_choice.h"
#include "clang/cxx_library.h"

bool target_add_lacking(const Target *target, Strings *out)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    CLibrary library;
    if (!c_library_find(arena, target, &library, &error)) {
        strings_add(out, error->message);
        return false;
    }
    g_autoptr(Strings) command = g_ptr_array_new();
    if (!compiler_command(target, flags_new(arena), command, &error))
        strings_add(out, arena_printf(arena, "for --verify%s: %s",
                                      target->by_clang ? "" : " and what clang lays out otherwise",
                                      error->message));
    g_autoptr(Strings) folders = g_ptr_array_new();
    cxx_folders_find(target, folders);
    if (target->abi->microsoft_cxx)
        strings_add(out, "C++ under Microsoft's own ABI is not checked");
    else if (folders->len == 0 && !target->freestanding)
        strings_add(out, arena_printf(arena, "for C++: %s", cxx_library_advice(target)));
    return true;
}
