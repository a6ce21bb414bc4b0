#include "buildtree/compiles.h"

Compile *compile_new(Arena *arena, const char *folder, bool is_cxx)
{
    Compile *compile = ARENA_NEW(arena, Compile);
    *compile = (Compile){folder, arena_list(arena), arena_list(arena), is_cxx};
    return compile;
}
