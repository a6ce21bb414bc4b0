#include "plan/public_headers.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/words.h"
#include "buildtree/command.h"
#include "headers/request.h"
#include "model/conventions.h"
#include "model/visibility.h"
#include "plan/bundled.h"

#include <string.h>

static void note_unreadable(Project *project, const char *path, Role role)
{
    Entry *entry = ledger_enter_file(project->inventory->ledger, path);
    if (role == ROLE_CXX_HEADER) {
        strings_add_once(project->unread_headers, path);
        entry_skip(entry, path_is_other_language(path) ? LANGUAGE_IS_ONLY_WATCHED
                                                       : FRAGMENT_IS_ONLY_WATCHED);
    } else {
        entry_refuse(entry, "it is public, and the build has not generated it yet",
                     "run the step of the build that generates it");
    }
}

static bool is_pending_header(const Inventory *inventory, const char *template)
{
    return !role_is_source(path_role(template_output(template))) &&
           !inventory_has_output(inventory, template);
}

/* An installed file whose name does not show what it is: <vector>, or table.def. */
static bool has_directives(const Project *project, const char *path)
{
    const Source *source = source_load(project->workspace->sources, path, NULL);
    return source && (source->guard.length > 0 ||
                      slice_matches(source->text, "(?m)^\\s*#\\s*(pragma\\s+once|include\\b)"));
}

void note_listed_headers(Project *project)
{
    const Inventory *inventory = project->inventory;
    const Strings *public = project->contract->public;
    for (guint i = project->public_headers->len; project->tree && i-- > 0;) {
        const char *path = project->public_headers->pdata[i];
        if (path_is_other_language(path) ||
            (path_role(path) == ROLE_NONE && !has_directives(project, path)))
            note_unreadable(project, g_ptr_array_steal_index(project->public_headers, i),
                            ROLE_CXX_HEADER);
    }
    EACH (const char, path, inventory->files[ROLE_CXX_HEADER])
        if (path_is_other_language(path) &&
            path_matches_any(inventory_relative(inventory, path), public))
            note_unreadable(project, path, ROLE_CXX_HEADER);
    EACH (const char, path, inventory->files[ROLE_TEMPLATE])
        if (is_pending_header(inventory, path) &&
            path_matches_any(
                inventory_relative(inventory, path_from(path_folder(path), template_output(path))),
                public))
            note_unreadable(project, path, ROLE_TEMPLATE);
}

/* Returns whether it is a header. `name` is its installed one. */
static bool add_installed(Project *project, const char *path, const char *name)
{
    const char *relative = inventory_relative(project->inventory, path);
    Role role = path_role(name);
    const Source *source = source_load(project->workspace->sources, path, NULL);
    bool is_binary = source && strlen(source->text.start) < source->text.length;
    /* A commit may have had no such header, and a file of another kind may be made later. */
    if (role_is_source(role) || role == ROLE_TEMPLATE || is_binary ||
        (!source && (role == ROLE_NONE || project->workspace->borrows_trees)))
        return false;
    Entry *entry = ledger_enter_file(project->inventory->ledger, path);
    if (path_matches_any(relative, project->exclude))
        entry_exclude(entry, "the contract excludes it");
    else if (path_matches_any(relative, project->contract->internal))
        entry_skip(entry, "it is no part of the interface");
    else if (!source && !g_hash_table_contains(project->tree->unmade, path))
        note_unreadable(project, path, ROLE_TEMPLATE);
    else if (path_is_other_language(name) || (role == ROLE_NONE && !has_directives(project, path)))
        note_unreadable(project, path, ROLE_CXX_HEADER);
    else if (source)
        strings_add_once(project->public_headers, path);
    return role != ROLE_NONE || has_directives(project, path);
}

/* Returns whether any of them is the project's own. */
static bool add_all_installed(Project *project)
{
    bool has_own = false;
    EACH (const InstalledFile, file, project->installed) {
        const char *path = path_real(file->path);
        has_own |=
            add_installed(project, path, file->destination) && !bundled_folder_of(project, path);
    }
    strings_sort(project->public_headers);
    return has_own;
}

/* Where nothing says which headers are public, the first of these that takes any. */
typedef enum {
    GUESS_BY_FOLDER, /* the project's own, in a folder that clients are likely to search */
    GUESS_OWN,
    GUESS_ALL,
    GUESS_COUNT
} Guess;

static bool is_test(const char *relative)
{
    g_auto(GStrv) parts = g_strsplit(relative, "/", -1);
    for (char **part = parts; *part && part[1]; part++)
        if (is_one_of(*part, hint_words(HINT_TEST_FOLDER)))
            return true;
    return false;
}

static bool is_guessed(const Project *project, Guess guess, const Strings *client_folders,
                       const char *path)
{
    const char *relative = inventory_relative(project->inventory, path);
    if (guess == GUESS_ALL || bundled_folder_of(project, path) || is_test(relative))
        return guess == GUESS_ALL;
    EACH (const char, folder, client_folders)
        if (path_folder(path) == folder ||
            (path_below(path, folder) && !strings_have(project->roots, folder)))
            return true;
    return guess == GUESS_OWN || path_matches(relative, "include") ||
           path_matches(path_folder(path), "include");
}

static bool guesses_any(const Project *project, Guess guess, const Strings *client_folders)
{
    EACH (const char, path, project->all_headers)
        if (is_guessed(project, guess, client_folders, path) &&
            site_source_for(&project->tree->site, path) == path)
            return true;
    return false;
}

/* A name such as foo_internal.h says that a header is private, unless it is installed. */
static void add_guessed(Project *project, Guess guess, const Strings *client_folders)
{
    const Inventory *inventory = project->inventory;
    const Strings *internal = project->contract->internal;
    g_autoptr(Strings) none = g_ptr_array_new();
    Visibility visibility = {none, internal};
    for (Role role = ROLE_C_HEADER; role <= ROLE_TEMPLATE; role++)
        EACH (const char, path, inventory->files[role]) {
            const char *relative = inventory_relative(inventory, path);
            if (role_is_source(role) || !is_guessed(project, guess, client_folders, path) ||
                (role == ROLE_TEMPLATE && !is_pending_header(inventory, path)) ||
                (project->tree && role == ROLE_C_HEADER &&
                 (strcmp(path_name(path), "config.h") == 0 || !g_str_has_suffix(path, ".h"))) ||
                (project_is_installed(project) ? path_matches_any(relative, internal)
                                               : visibility_hides(&visibility, relative)))
                continue;
            if (role == ROLE_TEMPLATE || path_is_other_language(path))
                note_unreadable(project, path, role);
            else if (project->installed->len == 0 || !strings_have(project->public_headers, path))
                strings_add(project->public_headers, path);
        }
}

void guess_public_headers(Project *project)
{
    g_autoptr(Arena) arena = arena_new();
    Flags *client = flags_new(arena);
    if (!project->tree) {
        add_guessed(project, GUESS_ALL, client->include_folders);
        return;
    }
    if (add_all_installed(project)) {
        project->public_choice = "the public headers are those that the build installs";
        return;
    }
    EACH (const ClientFlags, flags, project->tree->build->clients)
        command_add_flags(client, flags->flags, project->tree->site.build_folder, NULL);
    Guess guess = GUESS_BY_FOLDER;
    while (guess != GUESS_ALL && !guesses_any(project, guess, client->include_folders))
        guess++;
    add_guessed(project, guess, client->include_folders);
    static const char *const choices[GUESS_COUNT] = {
        "the build installs no header of its own, so those of its include folders are taken as "
        "public",
        "the build installs no header of its own, so all but those of tests and bundled projects "
        "are taken as public",
        "the build installs no header of its own, so all are taken as public"};
    project->public_choice = choices[guess];
}

bool installs_all_public(const Project *project)
{
    EACH (const char, path, project->public_headers)
        if (!g_hash_table_contains(project->installed_by_path, path_real(path)) &&
            !project->workspace->borrows_trees)
            return false;
    return project->installed->len > 0;
}

void state_public_headers(const Project *project, Outcome *outcome)
{
    if (!project->public_choice)
        return;
    /* A report is the same from a tree as from its baselines, which do not record this. */
    strings_add_once(outcome->kind == OUTCOME_REPORT ? outcome->log : outcome->ledger->limits,
                     project->public_choice);
    g_autoptr(GHashTable) places = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    EACH (const InstalledFile, file, project->installed) {
        const char *path = path_real(file->path);
        const char *earlier = g_hash_table_lookup(places, path);
        g_hash_table_insert(places, (void *)path,
                            g_strconcat(earlier ? earlier : ", installed", earlier ? " and" : "",
                                        " as ", file->destination, NULL));
    }
    const Strings *const lists[] = {project->public_headers, project->unread_headers};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        EACH (const char, path, lists[i])
            strings_add(outcome->log,
                        intern_take(g_strconcat(
                            "public header: ", inventory_relative(project->inventory, path),
                            g_hash_table_lookup(places, path_real(path)), NULL)));
}
