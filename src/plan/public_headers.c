#include "plan/public_headers.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "headers/request.h"
#include "model/visibility.h"

#include <string.h>

static void note_unreadable(Project *project, const char *path, Role role)
{
    Entry *entry = ledger_enter_file(project->inventory->ledger, path);
    if (role == ROLE_CXX_HEADER) {
        strings_add_once(project->unread_headers, path);
        entry_skip(entry, LANGUAGE_IS_ONLY_WATCHED);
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

void note_listed_headers(Project *project)
{
    const Inventory *inventory = project->inventory;
    const Strings *public = project->contract->public;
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

typedef struct {
    const Inventory *inventory;
    GHashTable *installed; /* real paths of files and folders */
    enum {
        BY_INSTALL,
        BY_FOLDER,
        ALL
    } rule;
} Guess;

static bool is_guessed_public(const Guess *guess, const char *header)
{
    if (guess->rule != BY_INSTALL)
        return guess->rule == ALL ||
               path_matches(inventory_relative(guess->inventory, header), "include");
    const char *at = path_real(header);
    while (!g_hash_table_contains(guess->installed, at) && path_folder(at) != at)
        at = path_folder(at);
    return g_hash_table_contains(guess->installed, at);
}

static bool guesses_any(const Guess *guess)
{
    for (Role role = ROLE_C_HEADER; role <= ROLE_CXX_HEADER; role++)
        EACH (const char, path, guess->inventory->files[role])
            if (!role_is_source(role) && is_guessed_public(guess, path))
                return true;
    return false;
}

/* Today's build may no longer list a header, so the build files of its revision are asked. */
static void add_once_installed(const Project *project, GHashTable *installed)
{
    Sources *sources = project->workspace->sources;
    g_autoptr(Strings) replaced = g_ptr_array_new();
    sources_list_replaced(sources, replaced);
    EACH (const char, path, replaced) {
        if (role_is_header(path_role(path)) && !path_is_file(path) &&
            path_matches(inventory_relative(project->inventory, path), "include"))
            g_hash_table_add(installed, (void *)path);
        const Source *build =
            text_matches(path, "(?i)(makefile|\\.(am|mk|cmake)|CMakeLists\\.txt|meson\\.build)$")
                ? source_load(sources, path, NULL)
                : NULL;
        g_autofree char *today = build ? file_read(path, LIMIT_CONTRACT_BYTES, NULL, NULL) : NULL;
        for (guint i = 0; build && i < project->all_headers->len; i++) {
            const char *header = project->all_headers->pdata[i];
            if (!slice_holds(build->text, path_name(header)) ||
                (today && strstr(today, path_name(header))))
                continue;
            g_autofree char *name = g_regex_escape_string(path_name(header), -1);
            g_autofree char *pattern =
                g_strdup_printf("(?m)(^(?!\\w*(?i:noinst|priv|intern))\\w*(HEADERS|HDRS)\\s*[:+]?=("
                                "\\\\\\n|.)*?|(install\\w*|\\w*(?i:public)\\w*)\\b[^)]*?)\\b%s\\b",
                                name);
            if (slice_matches(build->text, pattern))
                g_hash_table_add(installed, (void *)path_real(header));
        }
    }
}

/* A folder's headers are public, and so are those that a tree installs. Where it does not say,
 * they are those of its include folders, or all. Unless it is installed, a name such as
 * foo_internal.h says otherwise. */
bool guess_public_headers(Project *project, GError **error)
{
    Tree *tree = project->tree;
    const Inventory *inventory = project->inventory;
    const Strings *internal = project->contract->internal;
    g_autoptr(Strings) paths = g_ptr_array_new();
    g_autoptr(Strings) none = g_ptr_array_new();
    g_autoptr(GHashTable) installed = g_hash_table_new(NULL, NULL);
    if (tree && !tree_add_installed(tree, paths, error))
        return false;
    EACH (const char, path, paths) {
        Role role = path_role(path);
        g_hash_table_add(installed, (void *)path_real(path));
        if ((role == ROLE_C_HEADER || role == ROLE_CXX_HEADER) && !path_is_file(path) &&
            !path_matches_any(path, internal) && !tree_will_link(tree, path, path_name(path)))
            note_unreadable(project, path, ROLE_TEMPLATE);
    }
    if (g_hash_table_size(installed) > 0)
        add_once_installed(project, installed);
    Guess guess = {inventory, installed, tree ? BY_INSTALL : ALL};
    while (guess.rule != ALL && !guesses_any(&guess))
        guess.rule++;
    project->installs_headers = guess.rule == BY_INSTALL;
    Visibility visibility = {none, internal};
    for (Role role = ROLE_C_HEADER; role <= ROLE_TEMPLATE; role++)
        EACH (const char, path, inventory->files[role]) {
            const char *relative = inventory_relative(inventory, path);
            if (role_is_source(role) || !is_guessed_public(&guess, path) ||
                (role == ROLE_TEMPLATE && !is_pending_header(inventory, path)) ||
                (tree && guess.rule != BY_INSTALL && role == ROLE_C_HEADER &&
                 (strcmp(path_name(path), "config.h") == 0 || !g_str_has_suffix(path, ".h"))) ||
                (project->installs_headers || project_is_installed(project)
                     ? path_matches_any(relative, internal)
                     : visibility_hides(&visibility, relative)))
                continue;
            if (role == ROLE_TEMPLATE || path_is_other_language(path))
                note_unreadable(project, path, role);
            else
                strings_add(project->public_headers, path);
        }
    return true;
}
