#include "plan/project.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/words.h"
#include "model/visibility.h"
#include "plan/definitions.h"
#include "plan/pad_filter.h"

#include <string.h>

static bool is_c_file(const char *path, void *project G_GNUC_UNUSED)
{
    const char *suffix = strrchr(path, '.');
    return suffix && is_one_of(suffix, ".c .h .inc .inl");
}

/* Other build trees, and the build systems' own scratch files, are not the project. */
static bool belongs(const char *folder, void *data)
{
    const Project *project = data;
    if (is_one_of(path_name(folder), "CMakeFiles meson-private autom4te.cache"))
        return false;
    if (project->tree && strcmp(folder, project->tree->build_folder) == 0)
        return true;
    return !folder_has(folder, "CMakeCache.txt") && !folder_has(folder, "meson-info") &&
           (!folder_has(folder, "config.status") || folder_has(folder, "configure") ||
            (project->tree && project->tree->build_folder != project->tree->source_folder &&
             path_below(folder, project->tree->build_folder)));
}

static const char *relative_path(const Project *project, const char *path)
{
    EACH (const char, root, project->roots)
        if (path_below(path, root))
            return path_below(path, root);
    return path;
}

static bool list_files(Project *project, Strings *excluded, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH (const char, root, project->roots) {
        g_autoptr(Strings) files = g_ptr_array_new();
        if (!files_below(root, is_c_file, belongs, project, files, error))
            return false;
        EACH (const char, path, files) {
            bool header = !g_str_has_suffix(path, ".c");
            if (!g_hash_table_add(seen, (void *)path))
                continue;
            if (!path_matches_any(relative_path(project, path), project->exclude))
                g_ptr_array_add(header ? project->all_headers : project->all_sources, (void *)path);
            else if (header)
                g_ptr_array_add(excluded, (void *)path);
        }
    }
    return true;
}

/* Returns how many files match. */
static guint add_matching(const Project *project, const char *pattern, Strings *out)
{
    const char *exact = path_from(project->base, pattern);
    if (!path_is_file(exact) &&
        path_is_file(project->contract->path ? project->contract->path : ""))
        exact = path_from(project->contract->folder, pattern);
    if (path_is_file(exact) && (!project->tree || relative_path(project, exact) != exact)) {
        strings_add_once(out, exact);
        return 1;
    }
    guint count = 0;
    EACH (const char, path,
          (g_str_has_suffix(pattern, ".c") ? project->all_sources : project->all_headers))
        if (path_matches(relative_path(project, path), pattern)) {
            strings_add_once(out, path);
            count++;
        }
    return count;
}

static bool any_matches(const Strings *paths, const Strings *patterns)
{
    EACH (const char, path, paths)
        if (path_matches_any(path, patterns))
            return true;
    return false;
}

static void add_definers(Project *project, const char *name)
{
    if (!name)
        return;
    /* A private type is often defined in a source file, under a typedef from a header. */
    g_autoptr(Strings) files = g_ptr_array_copy(project->all_headers, NULL, NULL);
    strings_add_all(files, project->all_sources);
    files_defining_type(project->workspace->sources, files, name, project->headers, NULL);
}

static void note_excluded(const Project *project, const Strings *excluded, Findings *findings)
{
    g_autoptr(Strings) used = g_ptr_array_new();
    EACH (const char, pattern, project->exclude)
        EACH (const char, path, excluded)
            if (path_matches(relative_path(project, path), pattern)) {
                strings_add(used, pattern);
                break;
            }
    g_autofree char *patterns = strings_in_words(used);
    if (excluded->len > 0)
        findings_add(findings, RULE_HEADER_SKIPPED, NULL, "exclude", (Place){0},
                     "%u header%s not read: the contract excludes %s", excluded->len,
                     excluded->len == 1 ? " is" : "s are", patterns);
}

static void choose_pad_rules(Project *project, const Strings *excluded)
{
    EACH (PadRule, rule, project->contract->pads) {
        if (project->roots->len == 0) {
            PadRule *own = arena_copy(project->workspace->arena, rule, sizeof *rule);
            own->optional = rule->headers->len > 0 && !any_matches(project->headers, rule->headers);
            g_ptr_array_add(project->pad_rules, own);
            continue;
        }
        if (any_matches(excluded, rule->headers))
            continue;
        g_ptr_array_add(project->pad_rules, rule);
        EACH (const char, pattern, rule->headers)
            add_matching(project, pattern, project->headers);
        if (rule->headers->len == 0) {
            add_definers(project, rule->type);
            add_definers(project, rule->fits);
        }
    }
}

/* A source counts only where a tree compiles it: nothing else gives its flags. */
static bool discover(Project *project, GError **error)
{
    g_autoptr(Strings) files = g_ptr_array_copy(project->all_headers, NULL, NULL);
    g_autoptr(Strings) found = g_ptr_array_new();
    if (project->tree)
        g_ptr_array_extend(files, project->all_sources, NULL, NULL);
    if (!scan_for_pads(project->workspace->sources, project->workspace->workers, files, found,
                       error))
        return false;
    EACH (const char, path, found)
        if (!g_str_has_suffix(path, ".c") || tree_compiles_source(project->tree, path))
            strings_add_once(project->headers, path);
    return true;
}

static bool choose_headers(Project *project, GError **error)
{
    const Contract *contract = project->contract;
    EACH (const char, pattern, contract->headers)
        if (add_matching(project, pattern, project->headers) == 0)
            return fail(error, "%s: 'headers' names %s, which matches no file in %s",
                        contract->path, pattern, project->base);
    if (project->purpose.type_name) {
        guint named = project->headers->len;
        add_definers(project, project->purpose.type_name);
        /* The type may come from the system, or from a macro. */
        if (project->headers->len > named)
            return true;
    }
    return contract->headers->len > 0 || discover(project, error);
}

static bool find_installed(const Project *project, Strings *headers, GError **error)
{
    g_autoptr(Strings) paths = g_ptr_array_new();
    if (project->tree && !tree_add_installed(project->tree, paths, error))
        return false;
    g_autoptr(GHashTable) installed = g_hash_table_new(NULL, NULL);
    EACH (const char, path, paths)
        g_hash_table_add(installed, (void *)path_real(path));
    EACH (const char, header, project->all_headers) {
        const char *at = path_real(header);
        while (!g_hash_table_contains(installed, at) && path_folder(at) != at)
            at = path_folder(at);
        if (g_hash_table_contains(installed, at))
            strings_add(headers, header);
    }
    return true;
}

/* Without a list, a folder's headers are public, and so are those that a tree installs. Where it
 * does not say, they are those of its include folders, or all. A name such as foo_internal.h says
 * otherwise. */
static bool guess_public(Project *project, GError **error)
{
    Visibility visibility = {arena_list(project->workspace->arena), project->contract->internal};
    g_autoptr(Strings) headers = g_ptr_array_new();
    if (!find_installed(project, headers, error))
        return false;
    bool guessed = project->tree && headers->len == 0;
    EACH (const char, path, project->all_headers)
        if (guessed && path_matches(relative_path(project, path), "include"))
            strings_add(headers, path);
    if (headers->len == 0)
        strings_add_all(headers, project->all_headers);
    EACH (const char, path, headers)
        if (g_str_has_suffix(path, ".h") &&
            !(guessed && strcmp(path_name(path), "config.h") == 0) &&
            !visibility_hides(&visibility, relative_path(project, path)))
            strings_add(project->public_headers, path);
    return true;
}

static bool choose_public(const Code *code, Project *project, GError **error)
{
    const Contract *contract = project->contract;
    EACH (const char, path, code->files)
        if (!path_matches_any(path, contract->internal))
            strings_add(project->public_headers, path);
    if (project->roots->len == 0 || (code->files->len > 0 && code->folders->len == 0))
        return true;
    guint found = 0;
    EACH (const char, pattern, contract->public)
        found += add_matching(project, pattern, project->public_headers);
    if (contract->public->len == 0)
        return guess_public(project, error);
    /* One pattern may match nothing: a header is new in some release. */
    return found > 0 ||
           fail(error, "%s: 'public' matches no file in %s", contract->path, project->base);
}

/* For headers named one by one, the contract's own header paths show where its base is. */
static const char *base_of_headers(const Project *project, const Strings *headers)
{
    EACH (const PadRule, rule, project->contract->pads)
        EACH (const char, pattern, rule->headers)
            EACH (const char, header, headers) {
                g_autofree char *suffix = g_strconcat("/", pattern, NULL);
                if (g_str_has_suffix(header, suffix))
                    return intern_take(g_strndup(header, MAX(strlen(header) - strlen(suffix), 1)));
            }
    return project->contract->folder;
}

Project *project_open(Workspace *workspace, const Contract *contract, const Code *code,
                      const Purpose *purpose, Outcome *outcome, GError **error)
{
    Arena *arena = workspace->arena;
    Project *project = ARENA_NEW(arena, Project);
    *project = (Project){workspace,
                         contract,
                         *purpose,
                         code->tree,
                         NULL,
                         arena_list(arena),
                         arena_list(arena),
                         arena_list(arena),
                         arena_list(arena),
                         arena_list(arena),
                         arena_list(arena),
                         arena_list(arena)};
    strings_add_all(project->exclude, contract->always.exclude);
    strings_add_all(project->headers, code->files);
    if (code->tree) {
        tree_add_roots(code->tree, project->roots);
    } else {
        strings_add_all(project->exclude, contract->installed.exclude);
    }
    strings_add_all(project->roots, code->folders);
    project->base =
        project->roots->len ? project->roots->pdata[0] : base_of_headers(project, project->headers);

    /* Headers named beside a tree are the ones to read, with the tree's flags. */
    g_autoptr(Strings) excluded = g_ptr_array_new();
    bool named = code->files->len > 0 && code->folders->len == 0;
    if (!list_files(project, excluded, error) || (!named && !choose_headers(project, error)))
        return NULL;
    if (purpose->interface && !choose_public(code, project, error))
        return NULL;
    if (purpose->pads) {
        note_excluded(project, excluded, outcome->findings);
        choose_pad_rules(project, excluded);
    }
    strings_add_all(outcome->roots, project->roots);
    return project;
}
