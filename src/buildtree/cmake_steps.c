/* The File API lists a target's generated sources, and a file X.rule for each custom command whose
 * first output is X. Ninja takes such a file as a goal. Make has the rule in the target's own
 * build.make, which leaves the other targets that it needs to its caller. A custom target that
 * names no file is a step too, when code is compiled after it. */
#include "buildtree/cmake_steps.h"

#include "base/paths.h"
#include "base/roles.h"

#include <string.h>

typedef struct {
    const Twin *twin;
    const char *configuration, *program;
    bool by_ninja;
    Description *description;
} Builder;

static BuildCommand command_for(const Builder *builder, const char *makefile)
{
    Strings *words = arena_list(builder->description->arena);
    strings_add(words, builder->program);
    /* Ninja has no log in the twin, and so makes everything anew. Make is told to, as it would not
     * read the inputs of what is up to date. */
    strings_add_vector(words, builder->by_ninja ? (char *[]){"-k", "0", "-v", NULL}
                                                : (char *[]){"-k", "-B", "VERBOSE=1", NULL});
    if (builder->by_ninja && *builder->configuration)
        makefile = intern_take(g_strdup_printf("build-%s.ninja", builder->configuration));
    if (makefile && (!builder->by_ninja || *builder->configuration))
        strings_add_vector(words, (char *[]){"-f", (char *)makefile, NULL});
    return (BuildCommand){twin_site(builder->twin)->build_folder, words};
}

/* An external project would be downloaded and built. What the tree has of it is used as it is. */
static bool leads_to_download(const CmakeTarget *target, GHashTable *seen)
{
    if (!g_hash_table_add(seen, (void *)target))
        return false;
    EACH (const CmakeTarget, dependency, target->dependencies)
        if (leads_to_download(dependency, seen))
            return true;
    return g_str_equal(cmake_target_says(target, "external"), "1");
}

static bool can_run(const CmakeTarget *target)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return !leads_to_download(target, seen);
}

static void add_preparation(const Builder *builder, const CmakeTarget *target, Step *step)
{
    BuildCommand command = command_for(builder, NULL);
    guint without_goals = command.arguments->len;
    EACH (const CmakeTarget, dependency, target->dependencies)
        if ((cmake_target_is(dependency, "EXECUTABLE") || cmake_target_is(dependency, "UTILITY")) &&
            can_run(dependency))
            strings_add(command.arguments, dependency->name);
    if (command.arguments->len > without_goals)
        g_ptr_array_add(step->preparations,
                        arena_copy(builder->description->arena, &command, sizeof command));
}

/* The file that a generated source of a target is or stands for; NULL for CMake's own. */
static const char *output_of(const Builder *builder, const json_t *source)
{
    const char *path =
        path_from(twin_site(builder->twin)->source_folder, json_text(source, "path"));
    if (!json_is_true(json_object_get(source, "isGenerated")) || strstr(path, "/CMakeFiles/"))
        return NULL;
    return g_str_has_suffix(path, ".rule")
               ? intern_take(g_strndup(path, strlen(path) - strlen(".rule")))
               : path;
}

static void add_file_step(const Builder *builder, const CmakeTarget *target, const char *output)
{
    const char *build_folder = twin_site(builder->twin)->build_folder;
    Step *step = description_add_step(builder->description, output, STEP_BY_OUTPUTS);
    strings_add(step->outputs, output);
    step->goal = path_below(output, build_folder) ? path_below(output, build_folder)
                                                  : twin_path(builder->twin, output);
    step->command = command_for(
        builder, intern_take(g_strdup_printf(
                     "%s/CMakeFiles/%s.dir/build.make",
                     json_text(json_object_get(target->api, "paths"), "build"), target->name)));
    if (!builder->by_ninja)
        add_preparation(builder, target, step);
}

static int fewer_dependencies_first(const void *left, const void *right)
{
    return (int)(*(const CmakeTarget *const *)left)->dependencies->len -
           (int)(*(const CmakeTarget *const *)right)->dependencies->len;
}

/* Returns whether any of the target's outputs is code. */
static bool add_file_steps(const Builder *builder, const CmakeTarget *target, GHashTable *known)
{
    bool has_code = false;
    size_t index = 0;
    const json_t *source = NULL;
    json_array_foreach (json_object_get(target->api, "sources"), index, source) {
        const char *output = output_of(builder, source);
        has_code |= output && path_role(output) != ROLE_NONE;
        if (output && g_hash_table_add(known, (void *)output))
            add_file_step(builder, target, output);
    }
    return has_code;
}

static void add_target_step(const Builder *builder, const char *goal, StepKind kind)
{
    Step *step = description_add_step(builder->description, goal, kind);
    step->goal = step->name;
    step->command = command_for(builder, NULL);
    /* Make would build a library anew for each goal that needs it, and the twin has no object. */
    if (kind == STEP_OF_LINKER)
        g_ptr_array_remove(step->command.arguments, (void *)g_intern_string("-B"));
}

static bool installs_from_build_folder(const Builder *builder)
{
    const Site *site = twin_site(builder->twin);
    EACH (const char, folder, builder->description->installed_folders)
        if (path_below(folder, site->build_folder) && site->build_folder != site->source_folder)
            return true;
    return false;
}

void cmake_add_steps(const Twin *twin, const CmakeConfiguration *configuration, const char *program,
                     bool by_ninja, Description *description)
{
    Builder builder = {twin, configuration->name, program, by_ninja, description};
    g_autoptr(GPtrArray) targets = g_ptr_array_copy(configuration->targets, NULL, NULL);
    g_ptr_array_sort(targets, fewer_dependencies_first);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) before_code = g_hash_table_new(NULL, NULL);
    EACH (const CmakeTarget, target, targets)
        if (json_object_get(target->api, "compileGroups"))
            EACH (CmakeTarget, dependency, target->dependencies)
                g_hash_table_add(before_code, dependency);
    bool is_staged = installs_from_build_folder(&builder);
    EACH (const CmakeTarget, target, targets) {
        if (g_str_equal(cmake_target_says(target, "external"), "1") ||
            add_file_steps(&builder, target, known) || !cmake_target_is(target, "UTILITY") ||
            !can_run(target))
            continue;
        bool may_stage = is_staged && !g_str_equal(cmake_target_says(target, "excluded"), "1");
        if (target->is_of_library || may_stage)
            add_target_step(&builder, target->name, STEP_FOR_LIBRARY);
        else if (g_hash_table_contains(before_code, target))
            add_target_step(&builder, target->name, STEP_FOR_CODE);
    }
    EACH (const CmakeTarget, target, targets)
        if (target->is_of_library && (cmake_target_is(target, "SHARED_LIBRARY") ||
                                      cmake_target_is(target, "STATIC_LIBRARY")))
            add_target_step(&builder, target->name, STEP_OF_LINKER);
    add_target_step(&builder, "all", STEP_LAST_RESORT);
}
