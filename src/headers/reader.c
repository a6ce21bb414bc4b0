#include "headers/reader.h"

#include "base/paths.h"
#include "base/words.h"
#include "headers/grouping.h"
#include "headers/unit_reader.h"
#include "model/visibility.h"

#include <string.h>

enum {
    ERRORS_SHOWN = 3
};

typedef struct {
    const HeaderJob *job;
    Setting *setting;

    Strings *borrowed;
    GHashTable *reported; /* the first error of each unit that failed -> its Finding */
} Reader;

void headers_warm_up(void)
{
    libclang_load(NULL);
}

static void add_reading(Unit *unit, const Reading *reading, guint prelude, bool force)
{
    EACH (const char, path, reading->before)
        unit_add_file(unit, path, NULL);
    if (reading->user)
        unit_add_file(unit, reading->user, reading->preludes->pdata[prelude]);
    if (!reading->user || force)
        unit_add_file(unit, reading->header, NULL);
}

static bool is_of_c23(const char *message)
{
    return slice_matches(
        (Slice){message, strlen(message)},
        "'(bool|true|false|nullptr|nullptr_t|constexpr|typeof_unqual|alignas|alignof|"
        "thread_local|static_assert)'");
}

static const char *advice_for(const Unit *unit, const ParseError *error)
{
    if (ABICHECK_LLVM < LIBCLANG_WITH_C23 && !strstr(error->message, "file not found") &&
        (compiler_c_version(unit->parsed->compiler) > C17_VERSION ||
         strstr(error->message, "_Float16")))
        return "this needs a newer libclang than abicheck was built with: apt-get install "
               "libclang-19-dev or a later one, and build abicheck again";
    if (compiler_c_version(unit->parsed->compiler) <= C17_VERSION && is_of_c23(error->message))
        return "if the header is C23, give -std=c23 after --; otherwise include what declares the "
               "name first, with -include";
    if (strstr(error->message, "file not found"))
        return "add its folder with -I after --, or under include_dirs in the contract; if the "
               "build generates it, run that step first";
    if (strstr(error->message, "_Float"))
        return "libclang lacks this type of gcc's; map it to one of the same layout under macros "
               "in the "
               "contract";
    return "give the flags that the header needs after -- (-include config.h, -D...), or set "
           "flags or macros in the contract";
}

/* A note does not replace an error. */
static void record_failure(const HeaderJob *job, const char *header, Finding *finding)
{
    if (finding->severity == SEVERITY_UNCHECKED)
        job->model->partial = true;
    if (finding->severity == SEVERITY_UNCHECKED || !g_hash_table_contains(job->failures, header))
        g_hash_table_insert(job->failures, (void *)header, finding);
}

static void report_errors(const Reader *reader, const Unit *unit, const Reading *reading,
                          bool optional)
{
    const HeaderJob *job = reader->job;
    const GPtrArray *errors = unit->parsed->errors;
    const char *name = path_name(reading->header);
    if (optional) {
        record_failure(
            job, reading->header,
            findings_add(
                job->findings, RULE_HEADER_SKIPPED, job->model, name,
                (Place){reading->header, 0, 0},
                "not checked: this configuration does not build it, and it does not parse"));
        return;
    }
    /* An error in a file that many headers include is reported once. */
    const ParseError *first = errors->pdata[0];
    const char *key =
        intern_take(g_strdup_printf("%s:%u:%s", first->place.file ? first->place.file : name,
                                    first->place.line, first->message));
    Finding *earlier = g_hash_table_lookup(reader->reported, key);
    if (earlier) {
        record_failure(job, reading->header, earlier);
        return;
    }
    EACH (const ParseError, error, errors) {
        Place place = error->place.file ? error->place : (Place){reading->header, 0, 0};
        Finding *finding = findings_add(job->findings, RULE_PARSE_ERROR, job->model, name, place,
                                        "%s", error->message);
        record_failure(job, reading->header, finding);
        g_hash_table_insert(reader->reported, (void *)key, finding);
        if (strcmp(path_name(place.file), name) != 0)
            findings_detail(job->findings, finding, "while reading", "%s", name);
        /* What follows a missing file is mostly its echo. */
        guint left = errors->len - error_index - 1;
        if (left > 0 && !error->fatal && error_index + 1 < ERRORS_SHOWN)
            continue;
        if (left > 0)
            findings_detail(job->findings, finding, "not shown", "%u more error%s", left,
                            plural(left));
        findings_detail(job->findings, finding, "fix", "%s", advice_for(unit, error));
        break;
    }
}

/* The target must never be laid out with the host's C library. */
static bool check_homes(Reader *reader, const Unit *unit, const Reading *reading)
{
    const HeaderJob *job = reader->job;
    EACH (const char, path, unit->parsed->included) {
        Home home = setting_home_of(reader->setting, path);
        if (home == HOME_BORROWED)
            strings_add_once(reader->borrowed, path);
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

/* `header` is NULL when the whole target fails. */
static void report_failure(const HeaderJob *job, const char *header, const GError *error)
{
    Finding *finding = findings_add(job->findings, RULE_TARGET_UNAVAILABLE, job->model,
                                    header ? path_name(header) : job->target->name,
                                    (Place){header, 0, 0}, "%s", error->message);
    finding->names_target = true;
    record_failure(job, header, finding);
}

static void take(Reader *reader, const Reading *reading, Unit *unit, const GPtrArray *sites)
{
    EACH (const char, path, unit->parsed->included) {
        g_hash_table_add(reader->job->parsed, (void *)path_real(path));
        if (reading->public)
            g_hash_table_add(reader->job->visible, (void *)path_real(path));
    }
    /* After an error clang guesses at prototypes and values, and a guess would look like a change.
     */
    if (reading->public && unit->parsed->errors->len > 0)
        return;
    g_autoptr(GError) error = NULL;
    if (!unit_read(reader->job, reading, unit, sites, &error))
        report_failure(reader->job, reading->header, error);
}

/* Tries the leaner preludes when the fuller ones do not parse, and includes the header by force
 * when the source turns out not to reach it. */
static void read_alone(Reader *reader, const Reading *reading)
{
    guint prelude = 0;
    bool optional = reading->optional;
    bool after_main = false;
    Reading longer = *reading;
    longer.longer_preludes = NULL;
    for (bool force = false;;) {
        g_autoptr(Unit) unit = unit_new(reader->setting, reading->flags);
        g_autoptr(GError) error = NULL;
        if (after_main)
            unit_add_file(unit, reading->main_header, NULL);
        add_reading(unit, reading, prelude, force);
        const GPtrArray *sites = unit_parse_pads(reader->job, unit, &error);
        if (!sites) {
            report_failure(reader->job, reading->header, error);
            return;
        }
        bool failed = unit->parsed->errors->len > 0;
        bool foreign = false;
        EACH (const char, path, unit->parsed->included)
            foreign |= setting_home_of(reader->setting, path) == HOME_WRONG_C_LIBRARY;
        if ((failed || foreign) && prelude + 1 < reading->preludes->len) {
            prelude++;
        } else if (failed && reading->main_header && !after_main) {
            after_main = true;
        } else if (reading->longer_preludes && !unit_has_read(unit, reading->header)) {
            longer.preludes = reading->longer_preludes;
            reading = &longer;
            prelude = 0;
        } else if (!force && reading->user && !unit_has_read(unit, reading->header)) {
            force = true;
            /* The whole of the source's way there parses, and passes the header by. */
            optional |= !failed && prelude == 0;
        } else {
            if (!check_homes(reader, unit, reading))
                return;
            if (failed)
                report_errors(reader, unit, reading, optional);
            if (!failed || !optional)
                take(reader, reading, unit, sites);
            return;
        }
    }
}

/* Reads the group as one unit, and returns those that have to be read alone after all. */
static GPtrArray *read_together(Reader *reader, const GPtrArray *group)
{
    GPtrArray *left = g_ptr_array_copy((GPtrArray *)group, NULL, NULL);
    if (group->len == 1)
        return left;
    g_autoptr(Unit) unit = unit_new(reader->setting, ((const Reading *)group->pdata[0])->flags);
    EACH (const Reading, reading, group)
        add_reading(unit, reading, 0, false);
    const GPtrArray *sites = unit_parse_pads(reader->job, unit, NULL);
    if (!sites || unit->parsed->errors->len > 0)
        return left;
    EACH (const char, path, unit->parsed->included)
        if (setting_home_of(reader->setting, path) == HOME_WRONG_C_LIBRARY)
            return left;
    check_homes(reader, unit, group->pdata[0]);
    take(reader, group->pdata[0], unit, sites);
    g_ptr_array_set_size(left, 0);
    EACH (const Reading, reading, group)
        if (reading->user && !unit_has_read(unit, reading->header))
            g_ptr_array_add(left, (void *)reading);
    return left;
}

/* A spare header often refuses to be included directly, so it waits for those that include it. */
static void read_wave(Reader *reader, bool spare)
{
    const HeaderRequest *request = reader->job->request;
    g_autoptr(GPtrArray) readings = g_ptr_array_new();
    EACH (Reading, reading, request->readings)
        if (reading->spare == spare &&
            !(spare && g_hash_table_contains(reader->job->visible, path_real(reading->header))))
            g_ptr_array_add(readings, reading);
    const GPtrArray *groups = group_readings(reader->setting->arena, request->sources, readings);
    EACH (const GPtrArray, group, groups) {
        g_autoptr(GPtrArray) left = read_together(reader, group);
        EACH (const Reading, reading, left)
            if (!spare || !g_hash_table_contains(reader->job->visible, path_real(reading->header)))
                read_alone(reader, reading);
    }
}

static bool is_out_of_sight(const char *path, const void *context)
{
    const Reader *reader = context;
    return !g_hash_table_contains(reader->job->visible, path) ||
           path_matches_any(path, reader->job->request->internal);
}

void headers_read(const HeaderJob *job)
{
    const HeaderRequest *request = job->request;
    job->model->evidence = EVIDENCE_HEADERS;
    g_autoptr(GError) error = NULL;
    g_autoptr(Setting) setting =
        setting_new(job->target, request->c_library, job->macros, request->sources, &error);
    if (!setting) {
        report_failure(job, NULL, error);
        return;
    }
    if (request->readings->len > 0)
        setting_follow_compiler(setting, ((const Reading *)request->readings->pdata[0])->flags);
    Reader reader = {job, setting, arena_list(setting->arena),
                     arena_table(setting->arena, NULL, NULL)};
    read_wave(&reader, false);
    read_wave(&reader, true);
    /* The target's copy of a header of the C library is read in the host's place. */
    EACH (const Reading, reading, request->readings) {
        const char *copy = path_real(setting_own_copy(setting, reading->header));
        if (g_hash_table_contains(job->parsed, copy))
            g_hash_table_add(job->parsed, (void *)path_real(reading->header));
        if (g_hash_table_contains(job->visible, copy))
            g_hash_table_add(job->visible, (void *)path_real(reading->header));
    }
    if (request->interface)
        model_mark_hidden(job->model, is_out_of_sight, &reader);
    EACH (const PadRule, rule, request->pad_rules)
        if (rule->type)
            model_add_named_pad(job->model, rule);
    model_settle_pads(job->model);

    EACH (const char, path, reader.borrowed) {
        const char *name = path_below(path, "/usr/include/" ABICHECK_HOST);
        findings_add(job->findings, RULE_HEADER_BORROWED, job->model, name, (Place){0},
                     "the host's <%s> is used, with its machine facts recomputed,", name);
    }
    strings_add_all(job->log, setting->log);
    EACH (const MacroSetting, macro, job->macros)
        if (g_hash_table_contains(setting->macros_seen, macro->name))
            strings_add(job->macros_seen, macro->name);
}
