#include "buildtree/compiles.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"

Compile *compile_new(Arena *arena, const char *folder, bool is_cxx)
{
    Compile *compile = ARENA_NEW(arena, Compile);
    *compile = (Compile){folder, arena_list(arena), arena_list(arena), is_cxx};
    return compile;
}

const char *source_twin_of(const Tree *tree, const char *build_folder)
{
    return path_from(tree->source_folder, path_below(build_folder, tree->build_folder));
}

char *makefile_read(const char *folder)
{
    return file_read(path_from(folder, "Makefile"), LIMIT_SOURCE_BYTES, NULL, NULL);
}
