#include "run/init.h"

#include "base/paths.h"
#include "plan/bundled.h"
#include "plan/file_choice.h"
#include "run/release_reader.h"

#include <string.h>

static const char *contract_path(const Project *project, const char *path)
{
    const char *below = project->tree ? site_relative(&project->tree->site, path) : NULL;
    return below ? below : inventory_relative(project->inventory, path);
}

static bool takes_only(const Project *project, const char *pattern, GHashTable *public)
{
    guint count = 0;
    EACH (const char, path, project->all_headers) {
        if (!path_matches(inventory_relative(project->inventory, path), pattern))
            continue;
        if (!g_hash_table_contains(public, path_real(path)))
            return false;
        count++;
    }
    return count > 1;
}

/* A folder of nothing but public headers gets a pattern, which will take a new header too. */
static void add_public(const Project *project, const Strings *headers, Strings *patterns)
{
    g_autoptr(GHashTable) public = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) refused = g_hash_table_new(NULL, NULL);
    EACH (const char, path, headers)
        g_hash_table_add(public, (void *)path_real(path));
    EACH (const char, path, headers) {
        const char *name = contract_path(project, path);
        const char *pattern =
            strchr(name, '/') && role_is_header(path_role(name))
                ? intern_take(g_strconcat(path_folder(name), "/*", strrchr(name, '.'), NULL))
                : NULL;
        if (pattern && !strings_have(patterns, pattern) &&
            (g_hash_table_contains(refused, pattern) || !takes_only(project, pattern, public))) {
            g_hash_table_add(refused, (void *)pattern);
            pattern = NULL;
        }
        strings_add_once(patterns, pattern ? pattern : name);
    }
    strings_sort(patterns);
}

/* A bundled project whose headers are installed is a part of the interface. */
static void add_bundled(const Project *project, const Strings *public, Strings *patterns)
{
    g_autoptr(Strings) folders = g_ptr_array_new();
    const Strings *const lists[] = {project->all_headers, project->all_sources};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        EACH (const char, path, lists[i])
            if (bundled_folder_of(project, path))
                strings_add_once(folders, bundled_folder_of(project, path));
    EACH (const char, folder, folders) {
        const char *pattern = contract_path(project, folder);
        bool holds_public = false;
        EACH (const char, path, public)
            holds_public |= path_matches(inventory_relative(project->inventory, path), pattern);
        if (!holds_public)
            strings_add_once(patterns, pattern);
    }
    strings_sort(patterns);
}

static bool survey_tree(Run *run, const Code *code, Starter *starter, GError **error)
{
    /* What this finds is written down, and not judged. */
    Outcome *unjudged = arena_own(run->arena, outcome_new(), (GDestroyNotify)outcome_free);
    const Project *project =
        project_open(run->workspace, run->selection, code, &(Purpose){.interface = true},
                     arena_list(run->arena), unjudged, error);
    if (!project)
        return false;
    g_autoptr(Strings) public = g_ptr_array_copy(project->public_headers, NULL, NULL);
    strings_add_all(public, project->unread_headers);
    add_public(project, public, starter->public);
    add_bundled(project, public, starter->exclude);
    starter->public_choice = project->public_choice;
    return true;
}

bool init_run(Run *run, Starter *starter, GError **error)
{
    ReleaseOptions options = release_options(run, run->options->inputs);
    options.purpose = (Purpose){.pads = true, .configures_targets = true};
    Release *release = release_open(run, &options, error);
    if (!release)
        return false;
    const Tree *tree = release->inputs.code.tree;
    /* The contract belongs with the sources, where it is kept under version control. */
    *starter =
        (Starter){.folder = tree ? tree->site.source_folder : path_real(options.paths->pdata[0]),
                  .bases = arena_list(run->arena),
                  .flags = run->options->flags,
                  .public = arena_list(run->arena),
                  .exclude = run->contract->always.exclude};
    if (tree)
        strings_add(starter->bases, tree->site.build_folder);
    strings_add(starter->bases, starter->folder);
    if ((tree && !survey_tree(run, &release->inputs.code, starter, error)) ||
        !release_finish(release, NULL, error))
        return false;
    starter->same_values = release->host_values.same;
    starter->assumed_values = release->host_values.assumed;
    starter->needs_configure = release->host_values.needs_configure;
    g_ptr_array_extend(run->outcome->models, release->models, NULL, NULL);
    return true;
}
