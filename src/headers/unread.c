#include "headers/unread.h"

#include "base/paths.h"
#include "base/words.h"
#include "headers/advice.h"
#include "headers/tokens.h"
#include "headers/values.h"

#include <string.h>

enum {
    ERRORS_SHOWN = 3
};

void record_failure(const HeaderJob *job, const char *header, Finding *finding)
{
    if (finding->severity == SEVERITY_UNCHECKED)
        job->model->partial = true;
    if (finding->severity == SEVERITY_UNCHECKED || !g_hash_table_contains(job->failures, header))
        g_hash_table_insert(job->failures, (void *)header, finding);
}

void watch_unread(const HeaderJob *job, const char *path, DefinitionKind kind, const char *part)
{
    g_autoptr(Strings) none = g_ptr_array_new();
    const Source *source = source_load(job->request->sources, path, NULL);
    const char *below = g_strrstr(path, "/include/");
    Constant like = {below ? below + strlen("/include/") : path_name(path), .place = {path, 0, 0}};
    g_autoptr(GHashTable) no_names = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const char, root, job->request->roots)
        if (path_below(path, root) && !(below && below >= path + strlen(root)))
            like.name = path_below(path, root);
    if (g_hash_table_contains(job->request->installed_names, path))
        like.name = g_hash_table_lookup(job->request->installed_names, path);
    if (source)
        model_add_definition(job->model, like, kind,
                             tokens_normalised(job->model->arena,
                                               part ? (Slice){part, strlen(part)} : source->text,
                                               none, no_names));
}

bool is_watched(const char *reason)
{
    return g_strcmp0(reason, PRIVATE_IS_ONLY_WATCHED) == 0 ||
           g_strcmp0(reason, FRAGMENT_IS_ONLY_WATCHED) == 0 ||
           g_strcmp0(reason, OPTIONAL_IS_ONLY_WATCHED) == 0 ||
           g_strcmp0(reason, INCOMPLETE_IS_ONLY_WATCHED) == 0;
}

void report_skipped(const HeaderJob *job, const Reading *reading, const char *reason)
{
    record_failure(job, reading->header,
                   findings_add(job->findings, RULE_HEADER_SKIPPED, job->model,
                                path_name(reading->header), (Place){reading->header, 0, 0},
                                NOT_CHECKED "%s", reason));
    if (is_watched(reason))
        watch_unread(job, reading->header,
                     strcmp(reason, INCOMPLETE_IS_ONLY_WATCHED) == 0 ? DEFINITION_INCOMPLETE
                                                                     : DEFINITION_UNREAD,
                     NULL);
}

Finding *unit_lacks_made_file(const HeaderJob *job, const Unit *unit)
{
    EACH (const ParseError, error, unit->parsed->errors)
        if (g_hash_table_contains(job->request->unmade, error->place.file))
            return g_hash_table_lookup(job->request->unmade, error->place.file);
    return NULL;
}

void report_errors(const HeaderJob *job, GHashTable *reported, const Unit *unit,
                   const Reading *reading)
{
    const GPtrArray *errors = unit->parsed->errors;
    const char *name = path_name(reading->header);
    /* An error in a file that many headers include is reported once, and so is a missing file. */
    const ParseError *first = errors->pdata[0];
    const char *key =
        error_is_missing_file(first)
            ? g_intern_string(first->message)
            : intern_take(g_strdup_printf("%s:%u:%s", first->place.file ? first->place.file : name,
                                          first->place.line, first->message));
    Finding *earlier = g_hash_table_lookup(reported, key);
    if (earlier) {
        record_failure(job, reading->header, earlier);
        return;
    }
    EACH (const ParseError, error, errors) {
        Place place = error->place.file ? error->place : (Place){reading->header, 0, 0};
        Finding *finding = findings_add(job->findings, RULE_PARSE_ERROR, job->model, name, place,
                                        "%s", error->message);
        record_failure(job, reading->header, finding);
        g_hash_table_insert(reported, (void *)key, finding);
        if (strcmp(path_name(place.file), name) != 0)
            findings_detail(job->findings, finding, "while reading", "%s", name);
        /* What follows a missing file is mostly its echo. */
        guint left = errors->len - error_index - 1;
        if (left > 0 && !error->fatal && error_index + 1 < ERRORS_SHOWN)
            continue;
        if (left > 0)
            findings_detail(job->findings, finding, "not shown", "%u more error%s", left,
                            plural(left));
        findings_detail(job->findings, finding, "fix", "%s", failure_advice(unit, error));
        break;
    }
}

bool check_homes(const HeaderJob *job, Strings *borrowed, const Unit *unit, const Reading *reading)
{
    EACH (const char, path, unit->parsed->included) {
        Home home = setting_home_of(unit->setting, path);
        if (home == HOME_BORROWED)
            strings_add_once(borrowed, path);
        if (home != HOME_WRONG_C_LIBRARY)
            continue;
        const char *name = g_strrstr(path, ABICHECK_HOST "/");
        name = name ? name + strlen(ABICHECK_HOST "/") : path_name(path);
        Finding *finding = findings_add(job->findings, RULE_TARGET_UNAVAILABLE, job->model, name,
                                        (Place){unit->files->pdata[unit->files->len - 1], 0, 0},
                                        "includes <%s>, which the C library does not have", name);
        findings_detail(job->findings, finding, "fix",
                        "the host's copy is never used; include it only where it exists, or set "
                        "the macro that guards it under target_settings in the contract");
        record_failure(job, reading->header, finding);
        return false;
    }
    return true;
}

void report_failure(const HeaderJob *job, const char *header, const GError *error)
{
    Finding *finding = findings_add(job->findings, RULE_TARGET_UNAVAILABLE, job->model,
                                    header ? path_name(header) : job->target->name,
                                    (Place){header, 0, 0}, "%s", error->message);
    finding->names_target = true;
    record_failure(job, header, finding);
}
