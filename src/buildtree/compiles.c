#include "buildtree/compiles.h"

Compile *compile_new(Arena *arena, const char *folder)
{
    Compile *compile = ARENA_NEW(arena, Compile);
    *compile = (Compile){folder, arena_list(arena), arena_list(arena)};
    return compile;
}
