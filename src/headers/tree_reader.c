/* The replay has the tokens of every command. Those with the most suspects go first, and a command
 * is parsed only if it has a suspect for which no earlier parse stands, and only as far as the last
 * of those. A command that does not parse waits until the others have been tried, as its errors
 * need have nothing to do with the pad. Each parse checks the replay by the files that both have
 * read; after one difference, every command is parsed in whole. */
#include "headers/tree_reader.h"

#include "base/digest.h"
#include "base/packages.h"
#include "base/paths.h"
#include "base/roles.h"
#include "headers/preludes.h"
#include "headers/replayed_tree.h"
#include "headers/unit_reader.h"
#include "headers/unread.h"

typedef struct {
    const HeaderJob *job;
    Setting *setting;
    GHashTable *names;
    UnitTaker take;
    void *context;
    ReplayedTree tree;
    GHashTable *shown; /* the real paths that a parse without errors has read */
    GHashTable *tried; /* those that any parse was for, in this round */
    GHashTable *taken; /* the places, as text, of the sites that such a parse has had */
    FileFilter *covered;
    Suspects open;
    bool has_waiting, is_last_round;
    const char *distrust; /* why every command is parsed; or NULL */
} TreeReader;

/* What one command is to be parsed for. */
typedef struct {
    const TreeUnit *unit;
    Strings *files;        /* real paths, the one that comes last at the end */
    GHashTable *asserting; /* those whose function bodies count */
    bool is_refusable;     /* as in a Reading */
    unsigned last_line;    /* of the source's include that leads to the last; 0 for all of it */
} Errand;

static unsigned last_line_for(const Trace *trace, uint32_t last)
{
    unsigned line = 0;
    for (uint32_t i = 0; i < trace->visit_count; i++) {
        const Visit *visit = &trace->visits[i];
        if (visit->stop_line == 0)
            continue;
        if (i > last && !visit->starts_inside)
            return line;
        line = visit->stop_line;
    }
    return 0;
}

static bool is_required(const TreeReader *reader, const char *real)
{
    return g_hash_table_contains(reader->tree.required, real) &&
           !g_hash_table_contains(reader->shown, real) &&
           !g_hash_table_contains(reader->tried, real);
}

static void add_file(Errand *errand, const char *real)
{
    g_ptr_array_remove(errand->files, (void *)real);
    g_ptr_array_add(errand->files, (void *)real);
}

static Errand errand_for(TreeReader *reader, Arena *arena, const TreeUnit *unit)
{
    const Trace *trace = unit->replayed.trace;
    Errand errand = {unit, arena_list(arena), .asserting = arena_table(arena, NULL, NULL)};
    uint32_t last = 0;
    for (uint32_t i = 0; i < trace->visit_count && unit->flags; i++) {
        const Visit *visit = &trace->visits[i];
        if (unit->replayed.is_wanted[i] && visit->stretch->occurrence_count > 0 &&
            is_required(reader, visit->file->real)) {
            add_file(&errand, visit->file->real);
            last = i;
        }
    }
    witnesses_find_open(unit->witnesses, &unit->replayed, &reader->open);
    for (const Suspect *at = reader->open.items; at && at < reader->open.items + reader->open.count;
         at++) {
        const char *real = trace->visits[at->visit].file->real;
        add_file(&errand, real);
        last = at->suspicion & SUSPECT_AT_END ? trace->visit_count : MAX(last, at->visit);
        errand.is_refusable |= (at->suspicion & SUSPECT_REFUSABLE) != 0;
        if (at->suspicion & SUSPECT_IN_CODE)
            g_hash_table_add(errand.asserting, (void *)real);
    }
    /* An instance's assertion lies in its template, wherever that is. */
    for (uint32_t i = 0; last == trace->visit_count && i < trace->visit_count; i++)
        if (unit->replayed.is_wanted[i])
            g_hash_table_add(errand.asserting, (void *)trace->visits[i].file->real);
    errand.last_line = last_line_for(trace, last);
    return errand;
}

static bool has_failed(const Unit *unit)
{
    EACH (const char, path, unit->parsed->included)
        if (setting_home_of(unit->setting, path) == HOME_WRONG_C_LIBRARY)
            return true;
    return unit->parsed->errors->len > 0;
}

static Unit *parse(const TreeReader *reader, const Errand *errand, PreludeKind kind,
                   const GPtrArray **sites, GError **error)
{
    const SourceCommand *command = errand->unit->command;
    g_autoptr(Unit) unit = unit_new(reader->setting, errand->unit->flags);
    Sources *sources = reader->setting->sources;
    const Source *source = source_load(sources, command->source, error);
    if (!source)
        return NULL;
    bool is_cut = errand->last_line > 0 || command->foreign_flags;
    unit_add_file(unit, command->source,
                  is_cut ? prelude_of(unit->arena, sources, source, errand->last_line,
                                      command->flags->include_folders, kind)
                         : NULL);
    if (g_hash_table_size(errand->asserting) > 0)
        unit->options &= ~(unsigned)CXTranslationUnit_SkipFunctionBodies;
    *sites = unit_parse_pads(reader->job, unit, errand->asserting, error);
    return *sites ? g_steal_pointer(&unit) : NULL;
}

/* NULL unless it has no error and reads all of the errand's files. */
static Unit *parse_cleanly(const TreeReader *reader, const Errand *errand, PreludeKind kind,
                           const GPtrArray **sites)
{
    const GPtrArray *own_sites = NULL;
    g_autoptr(Unit) unit = parse(reader, errand, kind, &own_sites, NULL);
    bool is_clean = unit && !has_failed(unit);
    EACH (const char, path, errand->files)
        is_clean = is_clean && unit_has_read(unit, path);
    *sites = is_clean ? own_sites : *sites;
    return is_clean ? g_steal_pointer(&unit) : NULL;
}

static bool defines_function(const Declaration *declaration)
{
    return declaration->words[declaration->count - 1] == WORD_CLOSE_BRACE;
}

static bool is_open(const TreeReader *reader, const Occurrence *occurrence)
{
    for (uint32_t i = 0; i < reader->open.count; i++)
        if (reader->open.items[i].occurrence->number == occurrence->number)
            return true;
    return false;
}

/* Of the project's declarations, as far as the include on that line of the source. */
static uint64_t digest_up_to(const TreeReader *reader, const Trace *trace, unsigned line)
{
    uint64_t digest = 0;
    for (const Visit *visit = trace->visits;
         visit < trace->visits + trace->visit_count && visit->stop_line <= line; visit++) {
        if (!file_filter_accepts(reader->covered, visit->file->real))
            continue;
        const Stretch *stretch = visit->stretch;
        for (const Occurrence *at = stretch->occurrences;
             at < stretch->occurrences + stretch->occurrence_count; at++) {
            const Declaration *declaration = at->declaration;
            if (declaration_is_gap(declaration) ||
                (defines_function(declaration) && !is_open(reader, at)))
                continue;
            for (uint64_t i = 0; i < declaration->count; i++)
                digest = digest_with(digest, declaration->words[i]);
        }
    }
    return digest;
}

/* A header that is left out may have set a macro that the project's declarations use. */
static bool reads_as_command(const TreeReader *reader, const Errand *errand, const Unit *lean)
{
    return digest_up_to(reader, lean->trace, UINT_MAX) ==
           digest_up_to(reader, errand->unit->replayed.trace, errand->last_line);
}

/* The source itself may need a header that the target lacks, or its C++ library. Or its first part
 * may need the rest, as a tentative definition does. */
static Unit *parse_somehow(const TreeReader *reader, const Errand *errand, const GPtrArray **sites,
                           GError **error)
{
    if (errand->unit->command->foreign_flags)
        return parse(reader, errand, PRELUDE_DIRECTIVES, sites, error);
    g_autoptr(Unit) first = parse(reader, errand, PRELUDE_WHOLE, sites, error);
    if (!first || !has_failed(first) || errand->last_line == 0)
        return g_steal_pointer(&first);
    Errand uncut = *errand;
    uncut.last_line = 0;
    Unit *other = errand->unit->replayed.trace->has_gap
                      ? NULL
                      : parse_cleanly(reader, &uncut, PRELUDE_WHOLE, sites);
    if (other)
        return other;
    const GPtrArray *lean_sites = NULL;
    g_autoptr(Unit) lean = parse_cleanly(reader, errand, PRELUDE_LEAN, &lean_sites);
    if (!lean || !reads_as_command(reader, errand, lean))
        return g_steal_pointer(&first);
    *sites = lean_sites;
    return g_steal_pointer(&lean);
}

static void check_replay(TreeReader *reader, const Unit *unit, const char *source)
{
    const char *file =
        reader->distrust || unit->trace->has_gap ? NULL : unit_file_unlike_replay(unit);
    EACH (const ParseError, error, unit->parsed->errors)
        file = error->fatal ? NULL : file;
    if (file)
        reader->distrust =
            intern_take(g_strdup_printf("%s: every command is parsed, as the parser and the replay "
                                        "differ on whether %s reads %s",
                                        reader->job->target->name, source, file));
}

/* A tree that is configured on Linux builds parts that other systems do not have. */
static bool is_stood_for(const TreeReader *reader, const Errand *errand)
{
    const HeaderJob *job = reader->job;
    if (job->target->abi->system == SYSTEM_GLIBC)
        return false;
    EACH (const char, path, errand->files)
        if (!g_hash_table_contains(reader->shown, path))
            return false;
    strings_add_once(
        job->limits,
        intern_take(g_strdup_printf("%s does not parse on %s, where other sources stand for it",
                                    path_name(errand->unit->command->source), job->target->name)));
    return true;
}

static void share_failure(const TreeReader *reader, const Errand *errand, const char *file)
{
    Finding *finding = g_hash_table_lookup(reader->job->failures, file);
    EACH (const char, path, errand->files)
        if (finding)
            record_failure(reader->job, path, finding);
}

static bool covers(const char *path, const void *context)
{
    const TreeReader *reader = context;
    return job_covers_file(reader->job, reader->setting, path);
}

static bool lies_in_open_suspect(const TreeReader *reader, const Trace *trace, Place place)
{
    for (uint32_t i = 0; i < reader->open.count; i++) {
        const Suspect *suspect = &reader->open.items[i];
        if (suspect->suspicion & SUSPECT_UNREAD)
            return true;
        if (suspect->occurrence->first_line <= place.line &&
            place.line <= suspect->occurrence->last_line &&
            trace->visits[suspect->visit].file->real == place.file)
            return true;
    }
    return false;
}

/* To measure a site may take a run of gcc, and a witness says that an earlier parse has done so. */
static const GPtrArray *new_sites(const TreeReader *reader, const TreeUnit *own, const Unit *unit,
                                  const GPtrArray *sites)
{
    if (reader->distrust || reader->job->request->every_file || unit->flags->is_cxx ||
        has_failed(unit))
        return sites;
    GPtrArray *kept = arena_list(unit->arena);
    g_autoptr(Strings) places = g_ptr_array_new();
    EACH (PadSite, site, sites) {
        Place place = translation_place(unit->parsed, site->field);
        const char *key = arena_printf(unit->arena, "%u:%s", place.line, place.file);
        bool is_taken = g_hash_table_contains(reader->taken, key);
        if (!is_taken || lies_in_open_suspect(reader, own->replayed.trace, place))
            g_ptr_array_add(kept, site);
        if (!is_taken)
            g_ptr_array_add(places, (void *)key);
    }
    EACH (const char, key, places)
        g_hash_table_add(reader->taken, (void *)arena_string(reader->setting->arena, key));
    return kept;
}

static void refuse_language(const TreeReader *reader, const char *source)
{
    if (g_hash_table_contains(reader->job->failures, source))
        return;
    Finding *finding = findings_add(
        reader->job->findings, RULE_NOT_CHECKED, NULL, path_name(source), (Place){source, 0, 0},
        NOT_CHECKED "it reads a pad in a language that is not read, which "
                    "may give it another layout");
    if (path_is_cxx(source))
        findings_detail(reader->job->findings, finding, "fix",
                        "for C++, %s, and build abicheck again",
                        install_command("libclang-22-dev"));
    else
        findings_detail(reader->job->findings, finding, "fix",
                        "waive it if that language cannot change the padded types");
    record_failure(reader->job, source, finding);
}

static void run_errand(TreeReader *reader, const Errand *errand)
{
    const TreeUnit *own = errand->unit;
    const char *last_file = errand->files->pdata[errand->files->len - 1];
    EACH (char, path, errand->files)
        g_hash_table_add(reader->tried, path);
    g_autoptr(GError) error = NULL;
    const GPtrArray *sites = NULL;
    g_autoptr(Unit) unit = parse_somehow(reader, errand, &sites, &error);
    if (!unit) {
        report_failure(reader->job, last_file, error);
        share_failure(reader, errand, last_file);
        return;
    }
    check_replay(reader, unit, own->command->source);
    bool failed = has_failed(unit);
    bool waits = failed && !reader->is_last_round;
    reader->has_waiting |= waits;
    if (!reader->distrust) {
        /* Under a flag that only gcc knows, the syntax tree may lack a member. */
        g_autoptr(Closures) closures =
            unit->flags->is_cxx || unit->flags->gcc_only->len > 0
                ? NULL
                : closures_new(unit->parsed, own->replayed.trace, reader->setting->lexicon,
                               reader->covered);
        witnesses_add(own->witnesses, &own->replayed, &reader->open, closures, waits);
    }
    if (waits || (failed && is_stood_for(reader, errand)))
        return;
    if (failed && own->command->foreign_flags) {
        refuse_language(reader, own->command->source);
        return;
    }
    EACH (const char, path, unit->parsed->included)
        if (!failed)
            g_hash_table_add(reader->shown, (void *)path_real(path));
    reader->take(reader->context,
                 &(Reading){last_file, own->flags, .pads = true, .optional = own->command->optional,
                            .is_refusable = errand->is_refusable},
                 unit, new_sites(reader, own, unit, sites));
    if (failed)
        share_failure(reader, errand, last_file);
}

static bool mark(const TreeReader *reader)
{
    bool in_c = witnesses_mark(reader->tree.of_c, reader->names);
    return witnesses_mark(reader->tree.of_cxx, reader->names) || in_c;
}

static void read_round(TreeReader *reader)
{
    g_hash_table_remove_all(reader->tried);
    EACH (const TreeUnit, unit, reader->tree.units) {
        if (!unit->flags || reader->distrust)
            continue;
        g_autoptr(Arena) arena = arena_new();
        Errand errand = errand_for(reader, arena, unit);
        if (errand.files->len > 0)
            run_errand(reader, &errand);
    }
}

static void read_every_command(TreeReader *reader)
{
    reader->is_last_round = true;
    EACH (const TreeUnit, unit, reader->tree.units) {
        g_autoptr(Arena) arena = arena_new();
        Errand errand = {unit, arena_list(arena), .asserting = arena_table(arena, NULL, NULL)};
        const Trace *trace = unit->replayed.trace;
        for (uint32_t i = 0; i < trace->file_count; i++)
            if (file_filter_accepts(reader->covered, trace->files[i]->real))
                g_hash_table_add(errand.asserting, (void *)trace->files[i]->real);
        strings_add(errand.files, path_real(unit->command->source));
        witnesses_find_open(unit->witnesses, &unit->replayed, &reader->open);
        if (unit->flags)
            run_errand(reader, &errand);
    }
}

/* C comes first, so that a type which both languages see has its name in C. */
static int most_suspects_first(const void *left, const void *right)
{
    const TreeUnit *a = *(const TreeUnit *const *)left;
    const TreeUnit *b = *(const TreeUnit *const *)right;
    int order = a->command->flags->is_cxx - b->command->flags->is_cxx;
    return order ? order
                 : (a->suspect_count < b->suspect_count) - (a->suspect_count > b->suspect_count);
}

static void read_by_witnesses(TreeReader *reader)
{
    EACH (TreeUnit, unit, reader->tree.units) {
        witnesses_find_open(unit->witnesses, &unit->replayed, &reader->open);
        unit->suspect_count = reader->open.count;
    }
    g_ptr_array_sort(reader->tree.units, most_suspects_first);
    do
        read_round(reader);
    while (mark(reader));
    reader->is_last_round = true;
    witnesses_withdraw_provisional(reader->tree.of_c);
    witnesses_withdraw_provisional(reader->tree.of_cxx);
    for (bool goes_on = reader->has_waiting; goes_on; goes_on = mark(reader))
        read_round(reader);
}

void tree_read(const HeaderJob *job, Setting *setting, GHashTable *names, UnitTaker take,
               void *context)
{
    Arena *arena = setting->arena;
    TreeReader reader = {job,
                         setting,
                         names,
                         take,
                         context,
                         tree_replay(job, setting),
                         arena_table(arena, NULL, NULL),
                         .taken = arena_table(arena, g_str_hash, g_str_equal),
                         .tried = arena_table(arena, NULL, NULL),
                         .covered = file_filter_new(arena, covers, &reader)};
    mark(&reader);
    if (!job->request->every_file)
        read_by_witnesses(&reader);
    if (reader.distrust)
        strings_add(job->log, reader.distrust);
    if (job->request->every_file || reader.distrust)
        read_every_command(&reader);
    EACH (const TreeUnit, unit, reader.tree.units) {
        if (!unit->flags)
            witnesses_find_open(unit->witnesses, &unit->replayed, &reader.open);
        if (!unit->flags && reader.open.count > 0)
            refuse_language(&reader, unit->command->source);
    }
    g_free(reader.open.items);
}
