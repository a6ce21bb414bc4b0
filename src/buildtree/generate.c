/* The files to be read name others in their includes, and those are followed by name alone, through
 * every file that the tree has or that a step says it writes. Each step that is met runs, and the
 * search starts again, as the new files have includes too. A build need not declare all that it
 * writes. So while a file is still missing, more of it runs: the steps that write a namesake under
 * another suffix, then those that write a library's sources, and for an installed header at last
 * the whole build. */
#include "buildtree/generate.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/roles.h"

#include <string.h>

typedef struct {
    const char *path;
    const Step *step; /* that writes it; NULL for a file that is only there */
} Candidate;

typedef struct {
    Arena *arena;
    Sources *sources;
    const Tree *tree;
    GHashTable *by_name;  /* a file's name -> its Candidate list */
    GHashTable *done;     /* the names of the steps that have run or are due */
    GHashTable *followed; /* the names in includes */
    GHashTable *seen;     /* paths */
    Strings *queue;
    Strings *due;     /* the names of steps */
    Strings *missing; /* names that nothing in the tree answers to */
    bool lacks_installed;
} Needs;

static void add_candidate(const Needs *needs, const char *path, const Step *step)
{
    g_ptr_array_add(arena_list_in(needs->arena, needs->by_name, path_name(path)),
                    arena_copy(needs->arena, &(Candidate){path, step}, sizeof(Candidate)));
}

static void add_due(const Needs *needs, const Step *step)
{
    if (step && g_hash_table_add(needs->done, (void *)step->name))
        strings_add(needs->due, step->name);
}

static void enqueue(const Needs *needs, const char *path)
{
    if (g_hash_table_add(needs->seen, (void *)path))
        g_ptr_array_add(needs->queue, (void *)path);
}

/* Takes the files whose path ends in the name. If none does, a link may lead to any namesake. */
static bool follow_name(const Needs *needs, const char *name)
{
    const GPtrArray *namesakes = g_hash_table_lookup(needs->by_name, path_name(name));
    const char *last_up = g_strrstr(name, "./");
    g_autofree char *ending =
        g_strconcat(*name == '/' ? "" : "/", last_up ? last_up + 2 : name, NULL);
    bool any = false;
    for (int round = 0; namesakes && round < 2 && !any; round++)
        EACH (const Candidate, candidate, namesakes)
            if (round == 1 || g_str_has_suffix(candidate->path, ending)) {
                add_due(needs, candidate->step);
                enqueue(needs, candidate->path);
                any = true;
            }
    return any;
}

/* A macro that stands for a file's name may be included. */
static Slice name_in(const Directive *line)
{
    if (line->kind == DIRECTIVE_INCLUDE)
        return line->name;
    const char *start = line->body.start + strspn(line->body.start, " \t");
    bool is_named = line->kind == DIRECTIVE_DEFINE && (*start == '"' || *start == '<');
    Slice name = {start + is_named, is_named ? strcspn(start + 1, "\"> \n") : 0};
    return memchr(name.start, '.', name.length) ? name : (Slice){"", 0};
}

static void follow_includes(const Needs *needs, const Source *source)
{
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        Slice name = name_in(line);
        if (name.length == 0 || g_hash_table_contains(needs->followed, &name))
            continue;
        const char *written = intern_take(g_strndup(name.start, name.length));
        bool is_certain = line->quoted && !source_condition(source, line);
        bool is_found = follow_name(needs, written);
        if (is_found || is_certain)
            g_hash_table_add(needs->followed, arena_copy(needs->arena, &name, sizeof name));
        if (!is_found && is_certain)
            strings_add(needs->missing, written);
    }
}

static void want(const Needs *needs, const char *path)
{
    const GPtrArray *namesakes = g_hash_table_lookup(needs->by_name, path_name(path));
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        const Candidate *candidate = namesakes->pdata[i];
        /* Make finds in the source folder what its rule would write in the build folder. */
        if (candidate->step && (candidate->path == path ||
                                site_source_for(&needs->tree->site, candidate->path) == path))
            add_due(needs, candidate->step);
    }
    enqueue(needs, path);
}

static bool is_empty(const Needs *needs, const char *folder)
{
    EACH (const InstalledFile, file, needs->tree->build->installed)
        if (path_below(file->path, folder))
            return false;
    return path_below(folder, needs->tree->site.build_folder) != NULL;
}

/* Returns whether any header is installed. */
static bool want_installed(Needs *needs)
{
    const Description *build = needs->tree->build;
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    tree_add_installed_headers(needs->tree, headers);
    EACH (const InstalledFile, file, headers) {
        if (path_role(file->destination) == ROLE_NONE &&
            strchr(path_name(file->destination), '.') && !path_is_file(file->path))
            continue;
        want(needs, file->path);
        if (!source_exists(needs->sources, file->path) &&
            !g_hash_table_contains(needs->tree->unmade, file->path)) {
            strings_add(needs->missing, file->path);
            needs->lacks_installed = true;
        }
    }
    EACH (const InstalledFile, file, build->installed)
        if (g_str_has_suffix(file->destination, ".pc"))
            want(needs, file->path);
    EACH (const char, folder, build->installed_folders)
        needs->lacks_installed |= is_empty(needs, folder);
    return headers->len > 0;
}

/* As the contract's patterns see it. */
static const char *within_tree(const Tree *tree, const char *path)
{
    const char *below = site_relative(&tree->site, path);
    return below ? below : path;
}

static bool is_excluded(const Needs *needs, Demand demand, const char *path)
{
    return demand.exclude && path_matches_any(within_tree(needs->tree, path), demand.exclude);
}

static void want_all(Needs *needs, Demand demand)
{
    const Description *build = needs->tree->build;
    bool wants_any_header = !want_installed(needs) || demand.kind == DEMAND_CODE;
    EACH (const char, path, needs->tree->files->files)
        if (wants_any_header && role_is_header(path_role(path)) &&
            !is_excluded(needs, demand, path))
            enqueue(needs, path);
    EACH (const Step, step, build->steps) {
        if (step->kind == STEP_FOR_LIBRARY ||
            (step->kind == STEP_FOR_CODE && demand.kind == DEMAND_CODE))
            add_due(needs, step);
        EACH (const char, path, step->outputs)
            if (wants_any_header && role_is_header(path_role(path)) &&
                path_matches(within_tree(needs->tree, path), "include"))
                add_due(needs, step);
    }
    EACH (const Compile, compile, build->compiles)
        for (guint i = 0; demand.kind == DEMAND_CODE && i < compile->sources->len; i++)
            if (!is_excluded(needs, demand, compile->sources->pdata[i]))
                want(needs, compile->sources->pdata[i]);
}

static bool same_stem(const char *a, const char *b)
{
    size_t length = strcspn(path_name(a), ".");
    return length == strcspn(path_name(b), ".") && strncmp(path_name(a), path_name(b), length) == 0;
}

static bool is_of_library(const Tree *tree, const char *source)
{
    const GPtrArray *compiles = tree_compiles_of(tree, source);
    return compiles && ((const Compile *)compiles->pdata[0])->of_library;
}

static void widen(const Needs *needs, Demand demand)
{
    const GPtrArray *steps = needs->tree->build->steps;
    EACH (const Step, step, steps)
        EACH (const char, output, step->outputs)
            EACH (const char, name, needs->missing)
                if (path_role(output) != ROLE_NONE && same_stem(output, name))
                    add_due(needs, step);
    bool found_none = needs->due->len == 0;
    EACH (const Step, step, steps)
        EACH (const char, output, step->outputs)
            if (found_none && needs->missing->len > 0 && is_of_library(needs->tree, output) &&
                !is_excluded(needs, demand, output))
                add_due(needs, step);
    EACH (const Step, step, steps)
        if (needs->due->len == 0 && needs->lacks_installed && step->kind == STEP_LAST_RESORT)
            add_due(needs, step);
}

static void load(void *path, void *sources)
{
    source_load(sources, path, NULL);
}

/* Those of the project's folders that are neither the source folder nor the build folder. */
static Strings *files_beside(Arena *arena, const Tree *tree)
{
    Strings *roots = arena_list(arena);
    Strings *files = arena_list(arena);
    tree_add_roots(tree, roots);
    EACH (const char, root, roots)
        if (root != tree->site.source_folder && root != tree->site.build_folder)
            files_below(root, NULL, NULL, NULL, files, NULL);
    return files;
}

static Needs find_needs(Arena *arena, const Workspace *workspace, const Tree *tree, Demand demand)
{
    Needs needs = {arena,
                   workspace->sources,
                   tree,
                   arena_table(arena, g_str_hash, g_str_equal),
                   arena_table(arena, NULL, NULL),
                   arena_table(arena, slice_hash, slice_equal),
                   arena_table(arena, NULL, NULL),
                   arena_list(arena),
                   arena_list(arena),
                   arena_list(arena),
                   false};
    EACH (char, name, tree->steps)
        g_hash_table_add(needs.done, name);
    Strings *revised = arena_list(arena);
    sources_list_replaced(workspace->sources, revised);
    const Strings *const present[] = {tree->files->files, tree->files->links, revised,
                                      files_beside(arena, tree)};
    for (size_t i = 0; i < G_N_ELEMENTS(present); i++)
        EACH (const char, path, present[i])
            add_candidate(&needs, path, NULL);
    EACH (const MadeFile, file, tree->build->made)
        add_candidate(&needs, file->path, NULL);
    EACH (const Step, step, tree->build->steps)
        EACH (const char, path, step->outputs)
            add_candidate(&needs, path, step);
    EACH (const char, path, demand.files)
        want(&needs, path);
    if (demand.kind != DEMAND_FILES)
        want_all(&needs, demand);
    parallel_map(workspace->workers, "reading files", needs.queue, load, needs.sources);
    EACH (const char, path, needs.queue)
        follow_includes(&needs, source_load(needs.sources, path, NULL));
    if (needs.due->len == 0)
        widen(&needs, demand);
    return needs;
}

static void supply_made(const Workspace *workspace, Tree *tree)
{
    EACH (const MadeFile, file, tree->build->made)
        if (file->text)
            sources_supply(workspace->sources, file->path, file->text);
        else if (!role_is_source(path_role(file->path)))
            sources_supply_link(workspace->sources, file->path, file->original);
    EACH (const StepFailure, failure, tree->build->failures)
        EACH (const Step, step, tree->build->steps)
            for (guint i = 0; step->name == failure->step && i < step->outputs->len; i++) {
                g_hash_table_insert(tree->unmade, step->outputs->pdata[i],
                                    (void *)failure->message);
                sources_supply(workspace->sources, step->outputs->pdata[i],
                               "#error the build cannot make this file\n");
            }
}

/* A step that does not say what it writes is taken to have owed whatever is still missing. */
static void blame_undeclared(const Needs *needs, Tree *tree)
{
    EACH (const StepFailure, failure, tree->build->failures)
        EACH (const Step, step, tree->build->steps)
            for (guint i = 0;
                 step->name == failure->step && step->outputs->len == 0 && i < needs->missing->len;
                 i++)
                g_hash_table_insert(tree->unmade, needs->missing->pdata[i],
                                    (void *)failure->message);
}

bool tree_generate(Workspace *workspace, Tree *tree, Demand demand, GError **error)
{
    if (!tree->inquiry || workspace->borrows_trees)
        return true;
    /* The steps that today's tree has run since may have read a file that differs. */
    bool asked = !tree->today || tree_run_steps(tree, tree->steps, error);
    for (bool is_whole = false; asked && !is_whole;) {
        supply_made(workspace, tree);
        g_autoptr(Arena) arena = arena_new();
        Needs needs = find_needs(arena, workspace, tree, demand);
        is_whole = needs.due->len == 0;
        if (is_whole)
            blame_undeclared(&needs, tree);
        asked = is_whole || tree_run_steps(tree, needs.due, error);
    }
    inquiry_end(tree->inquiry);
    return asked;
}

void tree_add_matching(const Tree *tree, const Strings *patterns, Strings *out)
{
    if (!tree->files || patterns->len == 0)
        return;
    EACH (const char, path, tree->files->files)
        if (path_matches_any(path, patterns))
            strings_add(out, path);
    EACH (const Step, step, tree->build->steps)
        EACH (const char, path, step->outputs)
            if (path_matches_any(path, patterns))
                strings_add(out, path);
}
