#include "buildtree/plain_make.h"

#include "base/paths.h"
#include "base/roles.h"
#include "base/slice.h"
#include "buildtree/command.h"
#include "buildtree/database.h"
#include "buildtree/dry_install.h"
#include "buildtree/dry_run.h"
#include "buildtree/system.h"

#include <string.h>

static bool compiles(const DryCommand *command)
{
    const char *program = command_program(command->words, command->folder);
    return program && !strings_have(command->words, "-MM") && !strings_have(command->words, "-M") &&
           !strings_have(command->words, "-E") &&
           (text_matches(path_name(program),
                         "(cc|clang|\\+\\+|cxx|CC|icp?x|^c99|^zig)(-[0-9.]+)?$") ||
            (strings_have(command->words, "-c") && strings_have(command->words, "-o")));
}

static void add_compiles(Description *description, const DryCommand *command,
                         const Strings *exports, GHashTable *known)
{
    EACH (const char, word, command->words) {
        if (word[0] == '-' || command_word_sets_environment(word) ||
            !role_is_source(path_role(word)))
            continue;
        g_autoptr(Strings) arguments = g_ptr_array_new();
        strings_add_all(arguments, exports);
        strings_add_all(arguments, command->words);
        database_add(description, command->folder, word, arguments, known);
    }
}

static bool links_library(const DryCommand *command)
{
    const char *program = command_program(command->words, command->folder);
    return strings_have(command->words, "-shared") ||
           (program && text_matches(path_name(program), "(^|-)ar$"));
}

/* What the Makefile exports reaches the compiler too. */
static bool add_exports(const Twin *twin, const char *folder, Strings *out, GError **error)
{
    g_autoptr(Strings) make = g_ptr_array_new();
    strings_add_vector(
        make, (char *[]){"make", "-n", "-s", "--eval=.abicheck: ; @+env", ".abicheck", NULL});
    g_auto(Output) output = {0};
    if (!twin_run(twin, folder, make, &output, error))
        return false;
    for (char *rest = output.out, *line; (line = strsep(&rest, "\n"));) {
        g_autofree char *name = g_strndup(line, strcspn(line, "="));
        if (command_word_sets_environment(line) &&
            g_strcmp0(g_getenv(name), line + strlen(name) + 1) != 0)
            strings_add(out, line);
    }
    return true;
}

/* `goal` is NULL for the default one. The goal `install` is never run. */
static void add_link_step(const char *folder, const char *goal, Description *description)
{
    Step *step = description_add_step(description, "the libraries", STEP_OF_LINKER);
    step->command = (BuildCommand){folder, arena_list(description->arena)};
    strings_add_vector(step->command.arguments, (char *[]){"make", "-k", "--trace", NULL});
    step->goal = g_strcmp0(goal, "install") == 0 ? NULL : goal;
}

bool plain_make_describe(Twin *twin, const char *folder, Description *description, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    Strings *exports = arena_list(arena);
    description->is_volatile = true;
    if (!add_exports(twin, folder, exports, error))
        return false;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* The first goal may only print help. */
    const char *const goals[] = {NULL, "all", "install"};
    const char *complaint = NULL;
    const char *goal = NULL;
    DryRun run = {.rules = arena_list(arena)};
    for (size_t i = 0; i < G_N_ELEMENTS(goals) && g_hash_table_size(known) == 0; i++) {
        if (i > 0 && (run.rules->len == 0 ||
                      !make_rules_have(run.rules->pdata[run.rules->len - 1], goals[i])))
            continue;

        if (!dry_run(arena, twin, folder, goals[i], &run, error))
            return false;
        complaint = run.complaint;
        EACH (const DryCommand, command, run.commands) {
            if (compiles(command))
                add_compiles(description, command, exports, known);
            if (links_library(command))
                strings_add_all(description_add_link(description, command->folder), command->words);
        }
        goal = goals[i];
    }
    if (complaint || g_hash_table_size(known) == 0)
        description->gap = complaint ? complaint : "make would compile nothing";
    GHashTable *outputs = arena_table(arena, NULL, NULL);
    EACH (const MakeRules, rules, run.rules)
        make_rules_add_steps(rules, twin, outputs, description);
    if (folder == twin_site(twin)->build_folder)
        add_link_step(folder, goal, description);
    return true;
}

static bool locate(Site *site, GError **error G_GNUC_UNUSED)
{
    site->source_folder = site->build_folder;
    return true;
}

static bool describe(Twin *twin, Description *description, GError **error)
{
    return plain_make_describe(twin, twin_site(twin)->build_folder, description, error);
}

static bool list_installed(Twin *twin, Description *description, GError **error)
{
    g_ptr_array_set_size(description->installed, 0);
    return dry_install(twin, twin_site(twin)->build_folder, "install", description, error);
}

const BuildSystem makefile_system = {"Makefile",         NULL,     locate,        NULL,
                                     twin_take_revision, describe, list_installed};
