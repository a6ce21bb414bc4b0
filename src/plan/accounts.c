#include "plan/accounts.h"

#include "base/paths.h"
#include "base/words.h"
#include "plan/ungenerated.h"

#include <string.h>

void account_for_commands(const Project *project)
{
    EACH (const Compile, compile, project->tree->build->compiles)
        EACH (const char, source, compile->sources) {
            Entry *entry = ledger_enter(project->inventory->ledger, ENTRY_COMMAND, source, NULL);
            if (source_exists(project->workspace->sources, source))
                entry_check(entry);
            else if (source_is_replaced(project->workspace->sources, source))
                entry_skip(entry, "that revision has no such file");
            else if (path_matches_any(inventory_relative(project->inventory, source),
                                      project->exclude))
                entry_exclude(entry, "the contract excludes it");
            else if (g_hash_table_contains(project->inventory->templated,
                                           g_intern_string(path_name(source))))
                entry_skip(entry, "its template stands for it");
            else
                entry_refuse(entry, "its source does not exist yet",
                             "run the step of the build that generates it");
        }
}

/* `read` holds the real paths that were read for the purpose that the header was chosen for. */
static void account_for_header(const Project *project, const HeaderJob *job, const char *header,
                               GHashTable *read)
{
    Ledger *ledger = project->inventory->ledger;
    Entry *entry = ledger_enter_file(ledger, header);
    Finding *failure = g_hash_table_lookup(job->failures, header);
    failure = failure ? failure : g_hash_table_lookup(job->failures, path_real(header));
    failure = failure ? failure : g_hash_table_lookup(job->failures, NULL);
    if (failure && failure->severity == SEVERITY_UNCHECKED)
        ledger_blame(ledger, entry, failure);
    else if (g_hash_table_contains(read, path_real(header)) ||
             (read == job->parsed && !failure &&
              g_hash_table_contains(job->replayed, path_real(header))))
        entry_check(entry);
    else if (failure)
        entry_skip(entry, failure->message + strlen(NOT_CHECKED));
    else if (read == job->visible && strings_have(project->unread_headers, header))
        entry_skip(entry, FRAGMENT_IS_ONLY_WATCHED);
    else
        entry_refuse(entry, "no header that was read includes it",
                     "name it on the command line, or leave it out with 'exclude' in the contract");
}

static bool lies_in_include_folder(const HeaderRequest *request, const char *path)
{
    const char *own = path_folder(path);
    const Flags *seen = NULL;
    EACH (const Reading, reading, request->readings) {
        for (guint i = 0; reading->flags != seen && i < reading->flags->include_folders->len; i++)
            if (path_real(reading->flags->include_folders->pdata[i]) == own)
                return !path_below(own, "/usr/include");
        seen = reading->flags;
    }
    return strcmp(own, "/usr/local/include") == 0;
}

/* Files of one name are copies when one guard would let only the first be read. */
static bool is_other_version(const HeaderRequest *request, const char *own, const char *other)
{
    const Source *a = source_load(request->sources, own, NULL);
    const Source *b = source_load(request->sources, other, NULL);
    /* Another target has its own copy of the system's headers. */
    if (!a || !b ||
        (path_below(own, "/usr/include") && wildcard_matches("/usr/*-linux-*/include/*", other)))
        return false;
    Slice guard = a->guard;
    Slice other_guard = b->guard;
    return slice_equal(&guard, &other_guard) && !slice_equal(&a->text, &b->text) &&
           !slice_holds(a->text, "include_next") &&
           (guard.length > 0 || lies_in_include_folder(request, other) ||
            strcmp(path_name(path_folder(own)), path_name(path_folder(other))) == 0);
}

/* An include folder that is not the release's own can supply one of its headers, and so hide what
 * changed there. */
static void refuse_shadowed(const Project *project, const HeaderJob *job)
{
    g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    EACH (const char, header, project->public_headers)
        g_hash_table_add(own, (void *)path_real(header));
    GHashTableIter each;
    const char *path = NULL;
    for (g_hash_table_iter_init(&each, job->visible);
         g_hash_table_iter_next(&each, (void **)&path, NULL);) {
        if (g_hash_table_contains(own, path) || inventory_holds(project->inventory, path))
            continue;
        if (!g_hash_table_contains(by_name, path_name(path)))
            g_hash_table_insert(by_name, (void *)path_name(path), g_ptr_array_new());
        strings_add(g_hash_table_lookup(by_name, path_name(path)), path);
    }
    EACH (const char, header, project->public_headers) {
        const Strings *others = g_hash_table_lookup(by_name, path_name(header));
        for (guint i = 0; others && i < others->len; i++)
            if (is_other_version(job->request, header, others->pdata[i]))
                entry_refuse(ledger_enter_file(project->inventory->ledger, header),
                             "an include folder outside the release supplies another version of it",
                             "give the folder that the release's own includes start from as the "
                             "input, and drop the other from the flags");
    }
}

/* Every file that a command reads, in whatever folder it lies. */
static void account_for_replayed(const Project *project, const HeaderJob *job)
{
    Ledger *ledger = project->inventory->ledger;
    EACH (const char, path, job->covered) {
        Finding *failure = g_hash_table_lookup(job->failures, path);
        if (failure && failure->severity == SEVERITY_UNCHECKED)
            ledger_blame(ledger, ledger_enter_file(ledger, path), failure);
        else if (!failure)
            entry_check(ledger_enter_file(ledger, path));
    }
    EACH (const char, path, job->uncovered)
        if (path_matches_any(inventory_relative(project->inventory, path), project->exclude))
            entry_exclude(ledger_enter_file(ledger, path), "the contract excludes it");
        else if (!inventory_holds(project->inventory, path))
            entry_skip(ledger_enter_file(ledger, path), "it belongs to a dependency");
}

void account_for_job(const Project *project, const HeaderJob *job, Outcome *outcome)
{
    GHashTableIter each;
    const char *unmade = NULL;
    for (g_hash_table_iter_init(&each, project->unmade);
         g_hash_table_iter_next(&each, (void **)&unmade, NULL);)
        if (g_hash_table_contains(job->parsed, unmade) ||
            (!project->purpose.interface && g_hash_table_contains(job->replayed, unmade)))
            report_unmade(project, unmade, outcome);
    if (project->filter)
        account_for_replayed(project, job);
    EACH (const char, header, project->headers)
        account_for_header(project, job, header, job->parsed);
    EACH (const char, header, project->public_headers)
        account_for_header(project, job, header, job->visible);
    if (!project->purpose.interface)
        return;
    refuse_shadowed(project, job);
    /* What a public header includes is public too. */
    for (Role role = ROLE_C_HEADER; role <= ROLE_CXX_HEADER; role++)
        EACH (const char, path, project->inventory->files[role])
            if (g_hash_table_contains(job->visible, path))
                entry_check(ledger_enter_file(project->inventory->ledger, path));
}
