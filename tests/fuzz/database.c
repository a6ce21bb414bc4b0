/* The input is the compile_commands.json of the current folder. */
#include "fuzz.h"

#include "base/paths.h"
#include "buildtree/command.h"
#include "buildtree/database.h"
#include "buildtree/tree.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(Arena) arena = arena_new();
    Description *build = description_new(arena);
    Tree tree = {.site.build_folder = path_real("."), .source_is_guessed = true, .build = build};
    g_autoptr(GError) error = NULL;
    bool parsed = database_parse(build, DATABASE_FILE, text, &error);
    fuzz_expect_result_or_error(parsed, error);
    if (!parsed)
        return 0;
    EACH (const Compile, compile, build->compiles) {
        g_clear_error(&error);
        Flags *flags = flags_new(arena);
        bool added = command_add_flags(flags, compile->arguments, compile->folder, &error);
        fuzz_expect_result_or_error(added, error);
        command_program(compile->arguments, compile->folder);
    }
    tree.site.source_folder = database_guess_source_folder(build, tree.site.build_folder);
    tree_add_roots(&tree, arena_list(arena));
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    return fuzz_mutate_json(data, size, max_size, seed);
}
