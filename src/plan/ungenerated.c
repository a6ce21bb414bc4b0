#include "plan/ungenerated.h"

#include "base/paths.h"
#include "base/roles.h"
#include "buildtree/command.h"

#include <string.h>

void enter_missing_commands(const Tree *tree, Ledger *ledger)
{
    const char *gap = tree->build->gap;
    if (gap && tree->build->compiles->len > 0)
        strings_add_once(ledger->limits, "make could not list all of its commands, so a source "
                                         "without one has the flags of its neighbour");
    else if (gap)
        entry_refuse(ledger_enter(ledger, ENTRY_FOLDER, tree->site.build_folder, NULL),
                     "its Makefile gives no compile command, and so no flags",
                     intern_take(g_strdup_printf(
                         "set in the environment what the Makefile needs, or record a build with "
                         "`bear -- make GOAL`, or give the flags after --\n  make -n says: %s",
                         gap)));
}

static bool is_found_by_its_command(const Project *project, const Source *source,
                                    const Directive *include)
{
    g_autoptr(Arena) arena = arena_new();
    Flags *flags = flags_new(arena);
    EACH (const Compile, compile, tree_compiles_of(project->tree, source->path)) {
        strings_add_once(flags->include_folders, compile->folder);
        command_add_flags(flags, compile->arguments, compile->folder, NULL);
    }
    return source_resolve(project->workspace->sources, source->path, include,
                          flags->include_folders);
}

/* Only an include in quotes and under no condition is sure to be read, and to be the project's. */
static void enter_missing_includes(const Project *project, const Source *source)
{
    const Inventory *inventory = project->inventory;
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *include = &source->directives[i];
        if (include->kind != DIRECTIVE_INCLUDE || !include->quoted || include->depth > 0)
            continue;
        const char *written = intern_take(g_strndup(include->name.start, include->name.length));
        const char *name = g_intern_string(path_name(written));
        if (!g_hash_table_contains(inventory->names, name) &&
            !g_hash_table_contains(inventory->templated, name) &&
            !g_hash_table_contains(project->tree->unmade, written) &&
            !source_resolve(project->workspace->sources, source->path, include,
                            project->search_folders) &&
            !is_found_by_its_command(project, source, include))
            entry_refuse(
                ledger_enter(inventory->ledger, ENTRY_HEADER, written, NULL),
                "a source includes it, and it does not exist yet",
                "run the step of the build that generates it, or install the package that has it");
    }
}

void enter_ungenerated(const Project *project)
{
    EACH (const char, path, project->all_sources)
        if (tree_compiles_of(project->tree, path))
            enter_missing_includes(project, source_load(project->workspace->sources, path, NULL));
}

/* A .pc file counts too. */
static bool is_installed(const Tree *tree, const char *path)
{
    EACH (const InstalledFile, file, tree->build->installed)
        if (file->path == path)
            return true;
    return false;
}

void enter_unmade(const Project *project, Outcome *outcome)
{
    Findings *kept = arena_own(outcome->arena, findings_new(), (GDestroyNotify)findings_free);
    g_autoptr(Strings) paths = g_ptr_array_new();
    GHashTableIter each;
    const char *file = NULL;
    for (g_hash_table_iter_init(&each, project->tree->unmade);
         g_hash_table_iter_next(&each, (void **)&file, NULL);)
        strings_add(paths, file);
    strings_sort(paths);
    g_autoptr(GHashTable) by_message = g_hash_table_new(NULL, NULL);
    EACH (const char, path, paths) {
        const char *relative = inventory_relative(project->inventory, path);
        const char *message = g_hash_table_lookup(project->tree->unmade, path);
        Finding *finding = g_hash_table_lookup(by_message, message);
        if (!finding) {
            finding = findings_add(kept, RULE_NOT_CHECKED, NULL, path_name(path), (Place){0},
                                   "the build cannot make %s", relative);
            findings_detail(kept, finding, "it says", "%s", message);
            findings_detail(kept, finding, "fix",
                            "mend that step of the build, or install the tool that it lacks");
            g_hash_table_insert(by_message, (void *)message, finding);
        }
        g_hash_table_insert(project->unmade, (void *)path, finding);
        /* The replay and the parser tell whether any other header is read. */
        bool may_be_unread =
            project->purpose.interface || (project->filter && role_is_header(path_role(path)));
        bool is_needed = may_be_unread
                             ? is_installed(project->tree, path) || !g_path_is_absolute(path)
                             : project->purpose.pads;
        if (is_needed && !path_matches_any(relative, project->exclude))
            report_unmade(project, path, outcome);
    }
}

void report_unmade(const Project *project, const char *path, Outcome *outcome)
{
    Finding *finding = g_hash_table_lookup(project->unmade, path);
    Entry *entry = ledger_enter_file(outcome->ledger, path);
    if (entry->causes)
        return;
    if (!finding->entry)
        g_ptr_array_add(outcome->findings->items, finding);
    finding->entry = entry;
    ledger_blame(outcome->ledger, entry, finding);
}
