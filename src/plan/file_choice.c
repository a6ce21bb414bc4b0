#include "plan/file_choice.h"

#include "base/error.h"
#include "base/paths.h"
#include "buildtree/command.h"
#include "buildtree/generate.h"
#include "headers/request.h"
#include "model/type_lookup.h"
#include "plan/candidates.h"
#include "plan/declarers.h"
#include "plan/installed_view.h"
#include "plan/public_headers.h"
#include "plan/ungenerated.h"

#include <string.h>

/* Returns how many files match. */
static guint add_matching(const Project *project, const char *pattern, Strings *out)
{
    const char *exact = path_from(project->base, pattern);
    const Sources *sources = project->workspace->sources;
    if (!source_exists(sources, exact) &&
        path_is_file(project->contract->path ? project->contract->path : ""))
        exact = path_from(project->contract->folder, pattern);
    /* A release may ship a copy of what its build generates. */
    if (project->tree &&
        source_exists(sources, path_from(project->tree->site.build_folder, pattern)))
        exact = path_from(project->tree->site.build_folder, pattern);
    if (source_exists(sources, exact) &&
        (!project->tree || inventory_holds(project->inventory, exact))) {
        strings_add_once(out, exact);
        return 1;
    }
    guint count = 0;
    EACH (const char, path,
          (role_is_source(path_role(pattern)) ? project->all_sources : project->all_headers))
        if (path_matches(inventory_relative(project->inventory, path), pattern)) {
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

static void add_definers(Project *project, const Strings *names)
{
    /* A private type is often defined in a source file, under a typedef from a header. */
    g_autoptr(Strings) files = g_ptr_array_copy(project->all_headers, NULL, NULL);
    strings_add_all(files, project->all_sources);
    files_defining_types(project->workspace, files, names, project->headers, NULL);
}

static void note_excluded(const Project *project, const Strings *excluded, Findings *findings)
{
    g_autoptr(Strings) used = g_ptr_array_new();
    EACH (const char, pattern, project->exclude)
        EACH (const char, path, excluded)
            if (path_matches(inventory_relative(project->inventory, path), pattern)) {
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
    g_autoptr(Strings) types = g_ptr_array_new();
    EACH (PadRule, rule, project->contract->pads) {
        if (project->roots->len == 0) {
            PadRule *own = arena_copy(project->workspace->arena, rule, sizeof *rule);
            own->optional = rule->headers->len > 0 && !any_matches(project->headers, rule->headers);
            g_ptr_array_add(project->pad_rules, own);
            continue;
        }
        if (any_matches(excluded, rule->headers) || any_matches(rule->headers, project->exclude)) {
            strings_add_once(project->excluded_pads, rule->wrapper ? rule->wrapper : rule->type);
            continue;
        }
        g_ptr_array_add(project->pad_rules, rule);
        EACH (const char, pattern, rule->headers)
            add_matching(project, pattern, project->headers);
        if (rule->headers->len == 0 && rule->type)
            strings_add_vector(types, (char *[]){(char *)rule->type, (char *)rule->fits, NULL});
    }
    add_definers(project, types);
}

#define LEAVE_OUT "leave it out with 'exclude' in the contract"

static Entry *entry_of(const Project *project, const char *path)
{
    return ledger_enter_file(project->inventory->ledger, path);
}

static void add_guess(const Project *project, const char *path)
{
    if (strings_have(project->headers, path))
        return;
    strings_add(project->headers, path);
    g_hash_table_add(project->guesses, (void *)path);
}

/* A file whose text may hold a pad is read, unless the build does not use it. */
static void take_candidate(Project *project, const char *path, Role role)
{
    Tree *tree = project->tree;
    Entry *entry = entry_of(project, path);
    bool is_header =
        role == ROLE_C_HEADER || (role == ROLE_CXX_HEADER && !path_is_other_language(path));
    bool built = !tree || is_header ||
                 (role_is_source(role) ? tree_compiles_source(tree, path)
                                       : tree_builds_folder_of(tree, path));
    if (!built)
        entry_skip(entry, "this configuration does not build it");
    else if (role == ROLE_TEMPLATE)
        entry_refuse(entry, "it may hold a pad, and the build has not made a file from it yet",
                     "run the step of the build that generates the file");
    else if (path_is_other_language(path))
        entry_refuse(entry, "it may hold a pad, and its language is not read", LEAVE_OUT);
    else if (tree || is_header)
        add_guess(project, path);
    else if (!strings_have(project->headers, path))
        entry_refuse(entry, "it may hold a pad, and a folder does not give a source's flags",
                     "name it on the command line with its flags, or give the build tree");
}

static bool discover(Project *project, GError **error)
{
    g_autoptr(Strings) files = g_ptr_array_new();
    g_autoptr(GArray) roles = g_array_new(FALSE, FALSE, sizeof(Role));
    for (Role role = ROLE_C_HEADER; role <= ROLE_TEMPLATE; role++)
        EACH (const char, path, project->inventory->files[role]) {
            if (role == ROLE_TEMPLATE && inventory_has_output(project->inventory, path)) {
                entry_skip(entry_of(project, path), "the file that was made from it stands for it");
                continue;
            }
            /* A source is seen with its macros expanded, in each command that reads it. */
            if (project->tree && role_is_source(role) && !path_is_other_language(path)) {
                entry_skip(entry_of(project, path), "this configuration does not build it");
                continue;
            }
            g_ptr_array_add(files, (void *)path);
            g_array_append_val(roles, role);
        }
    g_autoptr(Strings) found = g_ptr_array_new();
    project->filter = choose_candidates(project, files, found, error);
    if (!project->filter)
        return false;
    guint next = 0;
    EACH (const char, path, files) {
        if (next < found->len && found->pdata[next] == path) {
            take_candidate(project, path, g_array_index(roles, Role, path_index));
            next++;
        } else if (entry_of(project, path)->state != STATE_SKIPPED) {
            entry_check(entry_of(project, path));
            if (role_is_header(path_role(path)) && !path_is_other_language(path))
                strings_add(project->other_headers, path);
        }
    }
    return true;
}

/* Settles the entries of all the code that nothing else will judge. */
static void leave_code_out(const Project *project, void (*leave)(Entry *, const char *),
                           const char *reason)
{
    for (Role role = ROLE_C_HEADER; role <= ROLE_TEMPLATE; role++)
        EACH (const char, path, project->inventory->files[role])
            leave(entry_of(project, path), reason);
}

static bool choose_headers(Project *project, GError **error)
{
    const Contract *contract = project->contract;
    EACH (const char, pattern, contract->headers)
        if (add_matching(project, pattern, project->headers) == 0 && !project->workspace->is_past)
            return fail(error, "%s: 'headers' names %s, which matches no file in %s",
                        contract_file_listing(contract, "headers", pattern), pattern,
                        project->base);
    if (project->purpose.type_name) {
        leave_code_out(project, entry_skip, "it does not define the type");
        guint named = project->headers->len;
        g_autoptr(Strings) types = g_ptr_array_new();
        strings_add(types, project->purpose.type_name);
        add_definers(project, types);
        /* The type may come from the system, or from a macro. */
        if (project->headers->len > named)
            return true;
    }
    if (contract->headers->len > 0) {
        leave_code_out(project, entry_exclude, "the contract's 'headers' does not name it");
        return true;
    }
    if (project->purpose.interface) {
        leave_code_out(project, entry_skip, "it is no part of the interface");
        return true;
    }
    if (project->tree && !project->purpose.type_name)
        enter_ungenerated(project);
    return discover(project, error);
}

static bool generate_all(const Project *project, GError **error)
{
    return !project->tree ||
           tree_generate(project->workspace, project->tree,
                         (Demand){DEMAND_CODE, project->headers, project->exclude}, error);
}

/* A public header may declare an object whose type, with its pad, only a private file defines. */
static bool add_wrappers_of_objects(Project *project, GError **error)
{
    const Workspace *workspace = project->workspace;
    g_autoptr(Arena) arena = arena_new();
    Strings *types = arena_list(arena);
    Strings *definers = arena_list(arena);
    Strings *with_arrays = arena_list(arena);
    opaque_types_of_objects(workspace, project->public_headers, types);
    files_defining_types(workspace, project->all_headers, types, definers, with_arrays);
    if (project->tree && (types->len > 1 || definers->len < types->len)) {
        if (!generate_all(project, error))
            return false;
        Strings *others = arena_list(arena);
        sources_list_supplied(workspace->sources, others);
        for (guint i = others->len; i-- > 0;)
            if (!inventory_holds(project->inventory, others->pdata[i]))
                g_ptr_array_remove_index(others, i);
        strings_add_all(others, project->all_sources);
        files_defining_types(workspace, others, types, definers, with_arrays);
    }
    Strings *found = arena_list(arena);
    /* Such a file is read through a source, which may include any other. */
    if (with_arrays->len > 0 &&
        !(generate_all(project, error) && choose_candidates(project, with_arrays, found, error)))
        return false;
    EACH (const char, path, found)
        take_candidate(project, path, path_role(path));
    return true;
}

static bool choose_public(const Code *code, Project *project, GError **error)
{
    const Contract *contract = project->contract;
    EACH (const char, path, code->files)
        if (!path_matches_any(path, contract->internal) &&
            source_exists(project->workspace->sources, path))
            strings_add(project->public_headers, path);
    if (project->roots->len == 0 || (code->files->len > 0 && code->folders->len == 0))
        return true;
    guint found = 0;
    EACH (const char, pattern, contract->public)
        found += add_matching(project, pattern, project->public_headers);
    if (contract->public->len == 0) {
        guess_public_headers(project);
        return true;
    }
    project->public_choice =
        project->tree ? "the public headers are those that the contract lists" : NULL;
    for (guint i = project->public_headers->len; i-- > 0;)
        if (path_matches_any(project->public_headers->pdata[i], contract->internal))
            g_ptr_array_remove_index(project->public_headers, i);
    note_listed_headers(project);
    /* One pattern may match nothing: a header is new in some release. */
    return found + project->unread_headers->len > 0 ||
           fail(error, "%s: 'public' matches no file in %s",
                contract_file_listing(contract, "public", contract->public->pdata[0]),
                project->base);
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

static Strings *search_folders_of(const Project *project, const Selection *selection)
{
    Flags *flags = flags_new(project->workspace->arena);
    command_add_flags(flags, selection->flags, path_real("."), NULL);
    command_add_flags(flags, project->contract->always.flags, project->base, NULL);
    Strings *folders = flags->include_folders;
    EACH (const char, folder, project->contract->always.include_dirs)
        strings_add(folders, path_from(project->base, folder));
    strings_add_all(folders, project->roots);
    strings_add_vector(folders, (char *[]){"/usr/local/include", ("/usr/include/" ABICHECK_HOST),
                                           "/usr/include", ABICHECK_CLANG_INCLUDE, NULL});
    return folders;
}

static Strings *files_of(const Project *project, Role of_c, Role of_cxx)
{
    Strings *files = arena_list(project->workspace->arena);
    g_ptr_array_extend(files, project->inventory->files[of_c], NULL, NULL);
    EACH (char, path, project->inventory->files[of_cxx])
        if (!path_is_other_language(path))
            g_ptr_array_add(files, path);
    return files;
}

static bool generate_for(const Project *project, const Code *code, Outcome *outcome, GError **error)
{
    const Contract *contract = project->contract;
    bool names_private_files = contract->pads->len + contract->headers->len > 0;
    DemandKind kind =
        project->purpose.interface && !names_private_files ? DEMAND_INTERFACE : DEMAND_CODE;
    g_autoptr(Strings) files = g_ptr_array_copy(code->files, NULL, NULL);
    if (kind == DEMAND_INTERFACE)
        tree_add_matching(code->tree, contract->public, files);
    if (!tree_generate(project->workspace, code->tree, (Demand){kind, files, project->exclude},
                       error))
        return false;
    tree_add_installed_headers(code->tree, project->installed);
    EACH (InstalledFile, file, project->installed)
        g_hash_table_insert(project->installed_by_path, (void *)path_real(file->path), file);
    enter_missing_commands(code->tree, outcome->ledger);
    return true;
}

Project *project_open(Workspace *workspace, const Selection *selection, const Code *code,
                      const Purpose *purpose, const Strings *exclude, Outcome *outcome,
                      GError **error)
{
    Arena *arena = workspace->arena;
    const Contract *contract = selection->contract;
    Project *project = ARENA_NEW(arena, Project);
    *project = (Project){
        .workspace = workspace,
        .contract = contract,
        .purpose = *purpose,
        .tree = code->tree,
        .roots = arena_list(arena),
        .headers = arena_list(arena),
        .guesses = arena_table(arena, NULL, NULL),
        .other_headers = arena_list(arena),
        .public_headers = arena_list(arena),
        .unread_headers = arena_list(arena),
        .exclude = arena_list(arena),
        .pad_rules = arena_list(arena),
        .excluded_pads = arena_list(arena),
        .asserting = arena_table(arena, NULL, NULL),
        .installed = arena_list(arena),
        .installed_by_path = arena_table(arena, NULL, NULL),
        .client_kinds = arena_list(arena),
        .bundled = arena_table(arena, NULL, NULL),
        .unmade = arena_table(arena, NULL, NULL),
    };
    if (purpose->type_name)
        project->purpose.type_name = name_for_headers(purpose->type_name);
    strings_add_all(project->exclude, exclude);
    strings_add_all(project->exclude, contract->always.exclude);
    if (code->tree && !generate_for(project, code, outcome, error))
        return NULL;
    EACH (const char, path, code->files)
        if (source_exists(workspace->sources, path))
            strings_add(project->headers, path);
    if (code->tree) {
        tree_add_roots(code->tree, project->roots);
    } else {
        strings_add_all(project->exclude, contract->installed.exclude);
    }
    strings_add_all(project->roots, code->folders);
    project->base =
        project->roots->len ? project->roots->pdata[0] : base_of_headers(project, project->headers);

    project->inventory = inventory_take(workspace, project->roots, code->tree, project->exclude,
                                        outcome->ledger, error);
    if (!project->inventory)
        return NULL;
    project->search_folders = search_folders_of(project, selection);
    project->all_headers = files_of(project, ROLE_C_HEADER, ROLE_CXX_HEADER);
    project->all_sources = files_of(project, ROLE_C_SOURCE, ROLE_CXX_SOURCE);
    const Strings *excluded = project->inventory->excluded_headers;

    /* Headers named beside a tree are the ones to read, with the tree's flags. */
    if (code->files->len > 0 && code->folders->len == 0)
        leave_code_out(project, entry_exclude, "the command line names other files");
    else if (!choose_headers(project, error))
        return NULL;
    if (purpose->interface &&
        (!choose_public(code, project, error) ||
         (project->roots->len > 0 && !add_wrappers_of_objects(project, error))))
        return NULL;
    if (purpose->pads) {
        note_excluded(project, excluded, outcome->findings);
        choose_pad_rules(project, excluded);
        if (((code->files->len > 0 && code->folders->len == 0) || contract->headers->len > 0 ||
             purpose->interface) &&
            !find_asserting(project, error))
            return NULL;
    }
    if (code->tree)
        enter_unmade(project, outcome);
    project->installs_headers = purpose->interface && installs_all_public(project);
    if (project->installs_headers)
        installed_view_open(project);
    state_public_headers(project, outcome);
    strings_add_all(outcome->roots, project->roots);
    return project;
}
