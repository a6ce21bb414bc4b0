/* Headers are read in groups, and one that fails there is read alone. One that still fails waits
 * for the others, and is then tried after what it seems to need. */
#include "headers/waves.h"

#include "base/paths.h"
#include "base/roles.h"
#include "headers/excuses.h"
#include "headers/failures.h"
#include "headers/grouping.h"
#include "headers/lead.h"
#include "headers/mentions.h"
#include "headers/unit_reader.h"
#include "headers/unread.h"
#include "model/cxx_names.h"

#include <string.h>

struct Reader {
    const HeaderJob *job;
    Setting *setting;
    Strings *borrowed;
    GHashTable *reported;      /* the first error of each unit that failed -> its Finding */
    GHashTable *leaders;       /* as failure_add_context takes it */
    guint most_led;            /* how many files the best leader led to */
    GPtrArray *postponed;      /* Reading: headers that failed alone, and wait for the others */
    GHashTable *seen[2];       /* the real paths that public units led to: as C, and as C++ */
    GHashTable *names;         /* for sized_names_find */
    const Flags *naming_flags; /* of a unit of C++ that has added to those; or NULL */
    GHashTable *faulty; /* a file where C++ failed -> the Finding, or NULL while context may help */
};

static void add_reading(Unit *unit, const Reading *reading)
{
    EACH (const char, path, reading->before)
        unit_add_file(unit, path, NULL);
    unit_add_file(unit, reading->header, NULL);
}

static const GPtrArray *parse(const Reader *reader, Unit *unit, GError **error)
{
    return unit_parse_pads(reader->job, unit, reader->job->request->asserting, error);
}

static void take(Reader *reader, const Reading *reading, Unit *unit, const GPtrArray *sites)
{
    const char *leader = NULL;
    guint led = 0;
    EACH (const char, path, unit->parsed->included) {
        if (strings_have(unit->files, path)) {
            /* What a source includes is no part of the interface. */
            leader = role_is_source(path_role(path)) && !reading->public ? NULL : path;
            led = 0;
        }
        if (leader && unit->parsed->errors->len == 0 &&
            !g_hash_table_contains(reader->leaders, path_real(path)))
            g_hash_table_insert(reader->leaders, (void *)path_real(path), (void *)leader);
        if (g_hash_table_contains(reader->job->request->headers, path_real(path)) &&
            ++led > reader->most_led && unit->parsed->errors->len == 0) {
            reader->most_led = led;
            g_hash_table_insert(reader->leaders, NULL, (void *)leader);
        }
        g_hash_table_add(reader->job->parsed, (void *)path_real(path));
        if (reading->public)
            g_hash_table_add(reader->job->visible, (void *)path_real(path));
        if (reading->public && unit->parsed->errors->len == 0)
            g_hash_table_add(reader->seen[unit->flags->is_cxx], (void *)path_real(path));
    }
    /* After an error clang guesses at prototypes and values, and a guess would look like a change.
     */
    if (reading->public && unit->parsed->errors->len > 0)
        return;
    const HeaderRequest *request = reader->job->request;
    bool needs_names = !reading->public && (unit->flags->is_cxx || request->commands->len > 0);
    if (needs_names && unit_find_sized_names(reader->job, unit, reader->names) &&
        unit->flags->is_cxx)
        reader->naming_flags = unit->flags;
    g_autoptr(GError) error = NULL;
    if (!unit_read(reader->job, reading, unit, sites, &error))
        report_failure(reader->job, reading->header, error);
}

static bool reads_wrong_c_library(const Reader *reader, const Unit *unit)
{
    EACH (const char, path, unit->parsed->included)
        if (setting_home_of(reader->setting, path) == HOME_WRONG_C_LIBRARY)
            return true;
    return false;
}

/* A C header need not be valid C++ on every target, nor its users have a C++ library for each. */
static bool watch_cxx_part(const Reader *reader, const Reading *reading)
{
    if (!reading->cxx_part || (!reading->public && (strstr(reading->cxx_part, "sizeof") ||
                                                    strstr(reading->cxx_part, "assert"))))
        return false;
    strings_add_once(
        reader->job->log,
        intern_take(g_strdup_printf("%s: its part for C++ cannot be read, and is only watched",
                                    path_name(reading->header))));
    if (reading->public)
        watch_unread(reader->job, reading->header, DEFINITION_UNREAD, reading->cxx_part);
    return true;
}

static const char *first_error_file(const Unit *unit)
{
    return ((const ParseError *)unit->parsed->errors->pdata[0])->place.file;
}

/* A parse of C++ takes seconds, so a fault in a file that all headers include is met only once. */
static bool shares_faults(const Reading *reading)
{
    return reading->flags->is_cxx && !reading->cxx_part && !reading->optional;
}

static bool meets_known_fault(Reader *reader, const Reading *reading, bool may_postpone)
{
    const HeaderJob *job = reader->job;
    const char *file = shares_faults(reading)
                           ? reading_leads_to(job->request->sources, reading, reader->faulty)
                           : NULL;
    Finding *finding = file ? g_hash_table_lookup(reader->faulty, file) : NULL;
    if (finding)
        record_failure(job, reading->header, finding);
    else if (file && may_postpone)
        g_ptr_array_add(reader->postponed, (void *)reading);
    return finding || (file && may_postpone);
}

static void conclude(Reader *reader, const Reading *reading, Unit *unit, const GPtrArray *sites)
{
    bool optional = reading->optional;
    bool failed = unit->parsed->errors->len > 0;
    if (failed && watch_cxx_part(reader, reading))
        return;
    Finding *unmade = optional ? NULL : unit_lacks_made_file(reader->job, unit);
    if (unmade) {
        record_failure(reader->job, reading->header, unmade);
        take(reader, reading, unit, sites);
        return;
    }
    /* A header that was named is one that the user means. */
    const char *excuse = !failed    ? NULL
                         : optional ? "this configuration does not build it, and it does not parse"
                         : reading->public && reader->job->request->roots->len > 0
                             ? failure_excuse(reader->job, unit, reading->header)
                             : NULL;
    if (excuse) {
        report_skipped(reader->job, reading, excuse);
    } else if (check_homes(reader->job, reader->borrowed, unit, reading)) {
        if (failed)
            report_errors(reader->job, reader->reported, unit, reading);
        if (failed && shares_faults(reading))
            g_hash_table_insert(reader->faulty, (void *)first_error_file(unit),
                                g_hash_table_lookup(reader->job->failures, reading->header));
        take(reader, reading, unit, sites);
    }
}

static void read_alone(Reader *reader, const Reading *reading, bool may_postpone);

static bool read_if_valid(Reader *reader, const Reading *reading, const Flags *flags)
{
    g_autoptr(Unit) unit = unit_new(reader->setting, flags);
    add_reading(unit, reading);
    const GPtrArray *sites = parse(reader, unit, NULL);
    if (!sites || unit->parsed->errors->len > 0)
        return false;
    conclude(reader, reading, unit, sites);
    return true;
}

/* Nothing but the parser says that a header is C++, or which standard it needs. */
static bool read_in_other_language(Reader *reader, const Reading *reading, const Unit *failed,
                                   bool may_postpone)
{
    Arena *arena = reader->setting->arena;
    if (reading->flags->is_cxx) {
        const char *standard =
            reading->flags->cxx_standard || reading->cxx_part ? NULL : failure_standard(failed);
        return standard &&
               read_if_valid(reader, reading, flags_for_cxx(arena, reading->flags, standard));
    }
    if (!reading->cxx_flags)
        return false;
    if (g_hash_table_contains(reader->seen[true], path_real(reading->header)) &&
        (failure_shows_cxx(failed) || failure_may_be_cxx(failed)))
        return true;
    if (!failure_shows_cxx(failed))
        return failure_may_be_cxx(failed) && read_if_valid(reader, reading, reading->cxx_flags);
    Reading *as_cxx = arena_copy(arena, reading, sizeof *reading);
    as_cxx->flags = reading->cxx_flags;
    read_alone(reader, as_cxx, may_postpone);
    return true;
}

static void read_alone(Reader *reader, const Reading *reading, bool may_postpone)
{
    if (meets_known_fault(reader, reading, may_postpone))
        return;
    g_autoptr(Unit) unit = unit_new(reader->setting, reading->flags);
    g_autoptr(GError) error = NULL;
    add_reading(unit, reading);
    const GPtrArray *sites = parse(reader, unit, &error);
    if (!sites) {
        if (!watch_cxx_part(reader, reading))
            report_failure(reader->job, reading->header, error);
        return;
    }
    bool failed = unit->parsed->errors->len > 0;
    if (failed && read_in_other_language(reader, reading, unit, may_postpone))
        return;
    if (failed && shares_faults(reading) &&
        !g_hash_table_contains(reader->faulty, first_error_file(unit)))
        g_hash_table_insert(reader->faulty, (void *)first_error_file(unit), NULL);
    bool needs_context =
        failed && (reading->spare || !error_is_missing_file(unit->parsed->errors->pdata[0])) &&
        !role_is_source(path_role(reading->header));
    if (needs_context && may_postpone && !reading->optional)
        g_ptr_array_add(reader->postponed, (void *)reading);
    else
        conclude(reader, reading, unit, sites);
}

/* A header that is not self-contained is read after what it needs. Where that fails too, the try
 * with the fewest errors is reported. */
static void read_in_context(Reader *reader, const Reading *reading)
{
    enum {
        MOST_TRIES = 10
    };
    g_autoptr(Strings) before = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(Unit) best = NULL;
    const GPtrArray *best_sites = NULL;
    if (meets_known_fault(reader, reading, false))
        return;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        g_autoptr(Unit) unit = unit_new(reader->setting, reading->flags);
        if (text->len > 0)
            unit_add_file(unit, LEAD_FILE, text->str);
        EACH (const char, path, before)
            unit_add_file(unit, path, NULL);
        add_reading(unit, reading);
        const GPtrArray *sites = parse(reader, unit, NULL);
        if (!sites)
            break;
        const GPtrArray *errors = unit->parsed->errors;
        const char *excuse = errors->len > 0 && reading->public
                                 ? failure_excuse(reader->job, unit, reading->header)
                                 : NULL;
        bool goes_on =
            errors->len > 0 &&
            (!is_watched(excuse) || g_strcmp0(excuse, PRIVATE_IS_ONLY_WATCHED) == 0) &&
            failure_add_context(reader->job, unit, reading, reader->leaders, &(Lead){text, before});
        if (errors->len == 0 || (!goes_on && excuse && reader->job->request->roots->len > 0)) {
            conclude(reader, reading, unit, sites);
            return;
        }
        /* An error in what was put before it is not the header's own, and an #error says what it
         * wants. */
        bool is_own =
            ((const ParseError *)errors->pdata[0])->place.file == path_real(reading->header);
        if (!best ||
            (is_own && errors->len < best->parsed->errors->len && !failure_is_request(best))) {
            g_clear_pointer(&best, unit_free);
            best = g_steal_pointer(&unit);
            best_sites = sites;
        }
        if (!goes_on)
            break;
    }
    if (best)
        conclude(reader, reading, best, best_sites);
    else
        read_alone(reader, reading, false);
}

/* Moves the readings in whose files an error arose from the group to `left`. */
static void set_aside_failures(const Unit *unit, GPtrArray *group, GPtrArray *left)
{
    g_autoptr(GHashTable) faulty = g_hash_table_new(NULL, NULL);
    EACH (const ParseError, error, unit->parsed->errors)
        g_hash_table_add(faulty, (void *)error->place.file);
    const Reading *current = NULL;
    guint before = group->len;
    EACH (const char, path, unit->parsed->included) {
        EACH (const Reading, reading, group)
            current = path == reading->header ? reading : current;
        if (current && g_hash_table_remove(faulty, path_real(path)) &&
            g_ptr_array_remove(group, (void *)current))
            g_ptr_array_add(left, (void *)current);
    }
    while (group->len == before && before-- > 0)
        g_ptr_array_add(left, g_ptr_array_steal_index(group, 0));
}

static void set_aside_includers(const Reader *reader, const char *file, GPtrArray *group,
                                GPtrArray *left)
{
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    g_hash_table_add(files, (void *)file);
    for (guint i = 0; i < group->len;)
        if (shares_faults(group->pdata[i]) &&
            reading_leads_to(reader->job->request->sources, group->pdata[i], files))
            g_ptr_array_add(left, g_ptr_array_steal_index(group, i));
        else
            i++;
}

/* Reads the group as one unit, and returns those that have to be read alone after all. */
static GPtrArray *read_together(Reader *reader, const GPtrArray *whole)
{
    GPtrArray *left = g_ptr_array_new();
    g_autoptr(GPtrArray) group = g_ptr_array_copy((GPtrArray *)whole, NULL, NULL);
    for (const char *last_fault = NULL; group->len > 1;) {
        g_autoptr(Unit) unit = unit_new(reader->setting, ((const Reading *)group->pdata[0])->flags);
        EACH (const Reading, reading, group)
            add_reading(unit, reading);
        const GPtrArray *sites = parse(reader, unit, NULL);
        if (!sites || reads_wrong_c_library(reader, unit))
            break;
        if (unit->parsed->errors->len > 0) {
            set_aside_failures(unit, group, left);
            if (last_fault == first_error_file(unit))
                set_aside_includers(reader, last_fault, group, left);
            last_fault = first_error_file(unit);
            continue;
        }
        check_homes(reader->job, reader->borrowed, unit, group->pdata[0]);
        take(reader, group->pdata[0], unit, sites);
        return left;
    }
    g_ptr_array_extend(left, group, NULL, NULL);
    return left;
}

static bool declares_cxx_symbols(const Model *model, const char *path)
{
    EACH (const Symbol, symbol, model->symbols)
        if (symbol->place.file == path && name_is_mangled(symbol->name))
            return true;
    return false;
}

/* A reading as C++ stands for one as C where the header turns out to have C++ linkage. */
static bool has_been_seen(const Reader *reader, const Reading *reading)
{
    const char *path = path_real(reading->header);
    return reading->public &&
           (g_hash_table_contains(reader->seen[reading->flags->is_cxx], path) ||
            (!reading->cxx_part && g_hash_table_contains(reader->seen[true], path) &&
             declares_cxx_symbols(reader->job->model, path)));
}

/* A unit that led to it has failed, and has been reported. */
static bool has_failed_within(const Reader *reader, const Reading *reading)
{
    const char *path = path_real(reading->header);
    return g_hash_table_contains(reader->job->visible, path) &&
           !g_hash_table_contains(reader->seen[false], path) &&
           !g_hash_table_contains(reader->seen[true], path);
}

/* A spare header often refuses to be included directly, so it waits for those that include it. */
static void read_wave(Reader *reader, const GPtrArray *all, bool spare)
{
    const HeaderRequest *request = reader->job->request;
    g_autoptr(GPtrArray) readings = g_ptr_array_new();
    EACH (Reading, reading, all)
        if (reading->spare == spare &&
            (reading->public ||
             !g_hash_table_contains(reader->job->replayed, path_real(reading->header))) &&
            !(spare && (has_been_seen(reader, reading) || has_failed_within(reader, reading))))
            g_ptr_array_add(readings, reading);
    const GPtrArray *groups = group_readings(reader->setting->arena, request->sources, readings);
    EACH (const GPtrArray, group, groups) {
        g_autoptr(GPtrArray) unseen = g_ptr_array_new();
        EACH (Reading, reading, group)
            if (!spare || !has_been_seen(reader, reading))
                g_ptr_array_add(unseen, reading);
        g_autoptr(GPtrArray) left = read_together(reader, unseen);
        EACH (const Reading, reading, left)
            if (!spare || !has_been_seen(reader, reading))
                read_alone(reader, reading, true);
    }
    EACH (const Reading, reading, reader->postponed)
        if (!has_been_seen(reader, reading) &&
            (reading->cxx_part ||
             !g_hash_table_contains(reader->seen[true], path_real(reading->header))))
            read_in_context(reader, reading);
    g_ptr_array_set_size(reader->postponed, 0);
}

/* A header may use a template or a constant of another, and so hold a pad that its text hides. */
static void read_mentioning(Reader *reader)
{
    const HeaderRequest *request = reader->job->request;
    Arena *arena = reader->setting->arena;
    while (reader->naming_flags) {
        const Flags *flags = g_steal_pointer(&reader->naming_flags);
        Strings *headers = arena_list(arena);
        GPtrArray *readings = arena_list(arena);
        mentions_find(reader->job, reader->names, headers);
        EACH (const char, header, headers) {
            /* No command reads it, so only a client can. */
            if (request->commands->len > 0 && g_hash_table_size(request->installed_names) > 0 &&
                !g_hash_table_contains(request->installed_names, path_real(header)))
                continue;
            Reading reading = {header, flags, .before = arena_list(arena), .pads = true,
                               .optional = request->commands->len > 0 || !path_is_cxx(header)};
            g_ptr_array_add(readings, arena_copy(arena, &reading, sizeof reading));
        }
        read_wave(reader, readings, false);
    }
}

Reader *reader_new(const HeaderJob *job, Setting *setting, GHashTable *names, Strings *borrowed)
{
    Arena *arena = setting->arena;
    Reader reader = {job,
                     setting,
                     borrowed,
                     .reported = arena_table(arena, NULL, NULL),
                     .leaders = arena_table(arena, NULL, NULL),
                     .postponed = arena_list(arena),
                     .seen = {arena_table(arena, NULL, NULL), arena_table(arena, NULL, NULL)},
                     .names = names,
                     .faulty = arena_table(arena, NULL, NULL)};
    return arena_copy(arena, &reader, sizeof reader);
}

void reader_take(void *reader, const Reading *reading, Unit *unit, const GPtrArray *sites)
{
    conclude(reader, reading, unit, sites);
}

void reader_read_headers(Reader *reader)
{
    read_wave(reader, reader->job->request->readings, false);
    read_wave(reader, reader->job->request->readings, true);
    read_mentioning(reader);
}
