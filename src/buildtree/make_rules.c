#include "buildtree/make_rules.h"

#include "base/paths.h"
#include "base/roles.h"
#include "base/slice.h"
#include "base/words.h"

#include <string.h>

typedef struct {
    const char *target;
    const char *prerequisites; /* with spaces between them */
    bool has_recipe, is_phony;
    bool is_goal; /* it was named on a command line */
} MakeRule;

struct MakeRules {
    const char *folder, *makefile;
    GPtrArray *all;        /* MakeRule */
    GHashTable *by_target; /* the same */
    GStrv search_path;     /* VPATH */
};

static int by_target(const void *left, const void *right)
{
    return strcmp((*(const MakeRule *const *)left)->target,
                  (*(const MakeRule *const *)right)->target);
}

/* Each file has a paragraph: a line "TARGET: PREREQUISITES", comments, and then its recipe. */
MakeRules *make_rules_read(Arena *arena, char *database, const char *folder, const char *makefile)
{
    const char *vpath = strstr(database, "\n# General ('VPATH' variable) search path:\n# ");
    vpath = vpath ? strstr(vpath + 1, "\n# ") + strlen("\n# ") : "";
    g_autofree char *folders = g_strndup(vpath, strcspn(vpath, "\n"));
    MakeRules *rules = ARENA_NEW(arena, MakeRules);
    *rules = (MakeRules){
        folder, makefile, arena_list(arena), arena_table(arena, g_str_hash, g_str_equal),
        arena_own(arena, g_strsplit(folders, ":", -1), (GDestroyNotify)g_strfreev)};
    MakeRule *rule = NULL;
    for (char *rest = strstr(database, "\n# Files\n"), *line; (line = strsep(&rest, "\n"));) {
        char *colon = !rule && !strchr("#\t", *line) ? strchr(line, ':') : NULL;
        if (!*line) {
            rule = NULL;
        } else if (rule) {
            rule->has_recipe |= g_str_has_prefix(line, "#  recipe to execute");
            rule->is_goal |= g_str_has_prefix(line, "#  Command line target");
            rule->is_phony |= g_str_has_prefix(line, "#  Phony target");
        } else if (colon && !strstr(colon, "= ")) {
            *colon = '\0';
            rule = ARENA_NEW(arena, MakeRule);
            *rule = (MakeRule){line, colon + 1 + (colon[1] == ':'), false, false, false};
            g_ptr_array_add(rules->all, rule);
            g_hash_table_insert(rules->by_target, line, rule);
        }
    }
    g_ptr_array_sort(rules->all, by_target);
    return rules;
}

bool make_rules_have(const MakeRules *rules, const char *target)
{
    const MakeRule *rule = g_hash_table_lookup(rules->by_target, target);
    return rule && (rule->has_recipe || *rule->prerequisites);
}

static bool is_there(const MakeRules *rules, const Twin *twin, const char *name)
{
    bool found = g_file_test(twin_path(twin, path_from(rules->folder, name)), G_FILE_TEST_EXISTS);
    for (char **folder = rules->search_path; !found && *folder; folder++)
        found = folder_has(twin_path(twin, path_from(rules->folder, *folder)), name);
    return found;
}

void make_rules_add_prerequisites(const MakeRules *rules, Strings *names)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    bool from_makefile = strings_have(names, "Makefile");
    EACH (const char, name, names) {
        const MakeRule *rule = g_hash_table_lookup(rules->by_target, name);
        if (!rule || (!from_makefile && is_one_of(path_name(name), "Makefile config.status")))
            continue;
        g_auto(GStrv) words = g_strsplit(rule->prerequisites, " ", -1);
        for (char **word = words; *word; word++)
            if (**word && **word != '|' && g_hash_table_add(seen, (void *)g_intern_string(*word)))
                strings_add(names, *word);
    }
}

static BuildCommand make_in(Arena *arena, const char *folder, const char *makefile)
{
    Strings *words = arena_list(arena);
    strings_add_vector(
        words, (char *[]){"make", "-k", "--trace", makefile ? "-f" : NULL, (char *)makefile, NULL});
    return (BuildCommand){folder, words};
}

/* A recursive build has made a generator in another folder by the time that it comes here. */
static void prepare_elsewhere(const MakeRules *rules, const Twin *twin, const char *name,
                              Arena *arena, Step *step)
{
    const char *path = path_from(rules->folder, name);
    const char *home = path_folder(path);
    while (path_below(home, twin_site(twin)->build_folder) &&
           !folder_has(twin_path(twin, home), "Makefile"))
        home = path_folder(home);
    if (home == rules->folder || !path_below(home, twin_site(twin)->build_folder))
        return;
    BuildCommand command = make_in(arena, home, NULL);
    strings_add(command.arguments, path_below(path, home));
    g_ptr_array_add(step->preparations, arena_copy(arena, &command, sizeof command));
}

static Step *add_step(const MakeRules *rules, const Twin *twin, const char *goal, StepKind kind,
                      Description *description)
{
    const char *path = path_from(rules->folder, goal);
    Step *step = description_add_step(description, path, kind);
    step->command = make_in(description->arena, rules->folder, rules->makefile);
    step->goal = g_path_is_absolute(goal) && (path_below(goal, twin_site(twin)->build_folder) ||
                                              path_below(goal, twin_site(twin)->source_folder))
                     ? twin_path(twin, goal)
                     : g_intern_string(goal);
    if (kind != STEP_LAST_RESORT)
        strings_add(step->prerequisites, goal);
    make_rules_add_prerequisites(rules, step->prerequisites);
    EACH (const char, name, step->prerequisites)
        if (name_index > 0 && strchr(name, '/') && !make_rules_have(rules, name) &&
            !is_there(rules, twin, name))
            prepare_elsewhere(rules, twin, name, description->arena, step);
    return step;
}

void make_rules_add_goal(const MakeRules *rules, const Twin *twin, const char *goal, StepKind kind,
                         Description *description)
{
    add_step(rules, twin, goal, kind, description);
}

static bool may_be_included(const char *target)
{
    const char *name = path_name(target);
    const char *suffix = strrchr(name, '.');
    return suffix && name[0] != '.' && path_role(name) != ROLE_LIBRARY &&
           !is_one_of(suffix, ".o .lo .obj .la .Po .Plo .d .log .trs .in .m4 .status") &&
           !g_ascii_isdigit(suffix[1]);
}

/* An implicit rule may make a source or a header that is only mentioned: x.c, from x.y. Without
 * such a rule, Automake names the sources of every configuration too. */
static bool may_be_implied(const MakeRules *rules, const Twin *twin, const MakeRule *rule)
{
    Role role = path_role(rule->target);
    return (role_is_header(role) || role_is_source(role)) &&
           (*rule->prerequisites || !is_there(rules, twin, rule->target));
}

/* A set of Slice. */
static GHashTable *all_prerequisites(const MakeRules *rules)
{
    GHashTable *names = g_hash_table_new_full(slice_hash, slice_equal, g_free, NULL);
    EACH (const MakeRule, rule, rules->all)
        for (const char *at = rule->prerequisites; *(at += strspn(at, " "));) {
            Slice name = {at, strcspn(at, " ")};
            if (!g_hash_table_contains(names, &name))
                g_hash_table_add(names, g_memdup2(&name, sizeof name));
            at += name.length;
        }
    return names;
}

/* An object may wait for a stamp, whose rule writes a header that it does not name. */
static void add_stamps(const MakeRules *rules, const MakeRule *object, const Twin *twin,
                       GHashTable *stamps, Description *description)
{
    g_auto(GStrv) names = g_strsplit(object->prerequisites, " ", -1);
    for (char **name = names; *name; name++) {
        const MakeRule *rule =
            path_role(*name) == ROLE_NONE ? g_hash_table_lookup(rules->by_target, *name) : NULL;
        if (rule && rule->has_recipe &&
            !text_matches(*name, "(\\.(dirstamp|l?o|la|P?l?o|d)|Makefile)$") &&
            g_hash_table_add(stamps, (void *)rule))
            add_step(rules, twin, *name, STEP_FOR_LIBRARY, description)->name =
                intern_take(g_strconcat("stamp ", path_from(rules->folder, *name), NULL));
    }
}

void make_rules_add_steps(const MakeRules *rules, Twin *twin, GHashTable *known,
                          Description *description)
{
    g_autoptr(Strings) inputs = g_ptr_array_new();
    strings_add(inputs, "Makefile");
    make_rules_add_prerequisites(rules, inputs);
    EACH (const char, input, inputs)
        twin_note_prerequisite(twin, input);
    g_autoptr(GHashTable) needed = all_prerequisites(rules);
    g_autoptr(GHashTable) stamps = g_hash_table_new(NULL, NULL);
    EACH (const MakeRule, rule, rules->all) {
        if (g_str_has_suffix(rule->target, ".o") || g_str_has_suffix(rule->target, ".lo"))
            add_stamps(rules, rule, twin, stamps, description);
        if (rule->is_phony || !may_be_included(rule->target) ||
            !(rule->has_recipe || may_be_implied(rules, twin, rule)))
            continue;
        /* No build runs the rule for a missing file that nothing depends on, and it may long have
         * stopped working. Objects come to depend on a file that is there when they are compiled.
         */
        Slice name = {rule->target, strlen(rule->target)};
        if (!rule->is_goal && !g_hash_table_contains(needed, &name) &&
            !is_there(rules, twin, rule->target))
            continue;
        const char *path = path_from(rules->folder, rule->target);
        Step *earlier = g_hash_table_lookup(known, path);
        if (earlier && !rule->has_recipe)
            continue;
        g_ptr_array_remove(description->steps, earlier);
        Step *step = add_step(rules, twin, rule->target, STEP_BY_OUTPUTS, description);
        strings_add(step->outputs, path);
        g_hash_table_insert(known, (void *)path, step);
    }
}
