/* A unit is a walk from stretch to stretch: replay a file up to its next live include, enter the
 * file that this names, and go on after the include when that ends. */
#include "preprocess/replay.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/paths.h"

#include <string.h>

/* In the unit's count of steps, so that includes which multiply meet the limit as soon. */
enum {
    STEPS_OF_INCLUDE = 64
};

struct ReplayCommand {
    const SearchPath *path;
    const LexedFile *preamble;
};

/* What happened when a replay last started at one place of a file, and is likely to again. */
typedef struct {
    const Stretch *stretch;
    const SearchPath *path; /* NULL unless `found` holds */
    uint32_t next;          /* the file's own */
    Found found;
} Resumption;

typedef struct {
    const LexedFile *lexed; /* NULL where it cannot be read */
    Resumption *resumptions;
    const Macro *path, *name;     /* for __FILE__ and __FILE_NAME__ */
    uint32_t entered_in, once_in; /* the last unit that has read it, and that may not again */
} FileState;

struct Replayer {
    Arena *arena;
    Lexicon *lexicon;
    ReplayHost host;
    IncludeFinder *finder;
    ConditionOracle oracle;
    StretchReader *reader;
    Expander *expander;
    const Macro *levels[LIMIT_NESTING + 1]; /* for __INCLUDE_LEVEL__ */
    uint32_t predefined_changes;

    uint32_t unit;
    const ReplayCommand *command;
    const GArray *replacements;
    Found current;
    VECTOR(Visit) visits;
    VECTOR(const ReachedFile *) files;
    bool has_gap;
};

static const Macro *macro_spelled(Lexicon *lexicon, const char *format, ...) G_GNUC_PRINTF(2, 3);
static const Macro *macro_spelled(Lexicon *lexicon, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *spelling = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return macro_new(lexicon, &(Macro){.kind = MACRO_OBJECT},
                     &(PpToken){.word = lexicon_word_of(lexicon, spelling)}, 1);
}

static FileState *state_for(Replayer *replayer, const ReachedFile *file, const LexedFile *lexed)
{
    FileState *state = ARENA_NEW(replayer->arena, FileState);
    *state = (FileState){
        lexed,
        arena_alloc(replayer->arena, lexed ? lexed->resumption_count * sizeof(Resumption) : 0),
        macro_spelled(replayer->lexicon, "\"%s\"", file->path),
        .name = macro_spelled(replayer->lexicon, "\"%s\"", path_name(file->path))};
    return state;
}

static FileState *own_state(Replayer *replayer, ReachedFile *file)
{
    if (!file->state) {
        Slice text = replayer->host.read(replayer->host.files.context, file->path);
        file->state =
            state_for(replayer, file, text.start ? lexed_file(replayer->lexicon, text) : NULL);
    }
    return file->state;
}

static FileState *state_in_unit(Replayer *replayer, ReachedFile *file)
{
    for (guint i = 0; replayer->replacements && i < replayer->replacements->len; i++) {
        const Replacement *replacement = &g_array_index(replayer->replacements, Replacement, i);
        if (replacement->real == file->real)
            return state_for(replayer, file, lexed_file(replayer->lexicon, replacement->text));
    }
    return own_state(replayer, file);
}

static void add_visit(Replayer *replayer, Visit visit)
{
    replayer->has_gap |= visit.stretch->has_gap;
    if (visit.stretch->occurrence_count > 0 || visit.stop_line > 0)
        VECTOR_ADD(&replayer->visits, visit);
}

/* These change from file to file, and need not be taken back. */
static void set_place(Replayer *replayer, Found file, const FileState *state, uint32_t level)
{
    const Macro **values = replayer->expander->macros->values;
    if (!replayer->levels[level])
        replayer->levels[level] = macro_spelled(replayer->lexicon, "%u", level);
    values[WORD_FILE / 2] = state->path;
    values[WORD_FILE_NAME / 2] = state->name;
    values[WORD_INCLUDE_LEVEL / 2] = replayer->levels[level];
    replayer->current = file;
}

static Found find_included(Replayer *replayer, Found includer, const Line *line, Resumption *last)
{
    if (last->stretch->header.name == WORD_END)
        return (Found){0};
    if (last->path != replayer->command->path || last->next != includer.next) {
        last->path = replayer->command->path;
        last->next = includer.next;
        last->found = search_path_find(replayer->finder, last->path, includer,
                                       last->stretch->header, line->kind == LINE_INCLUDE_NEXT);
    }
    return last->found;
}

static bool enter(Replayer *replayer, Found file, bool is_import, uint32_t level);

static void read_file(Replayer *replayer, Found file, const FileState *state, uint32_t level,
                      bool is_source)
{
    Expander *expander = replayer->expander;
    const LexedFile *lexed = state->lexed;
    for (uint32_t position = 0, resumption = 0; !expander->is_over_limit;) {
        set_place(replayer, file, state, level);
        Resumption *last = &state->resumptions[resumption];
        Visit visit = {NULL, file.file, 0, stretch_reader_is_inside(replayer->reader)};
        visit.stretch = stretch_replay(replayer->reader, lexed, position, last->stretch);
        if (!last->stretch || visit.stretch != last->stretch)
            *last = (Resumption){.stretch = visit.stretch};
        const Line *line = &lexed->lines[visit.stretch->stop];
        visit.stop_line = is_source ? line->number : 0;
        add_visit(replayer, visit);
        if (visit.stretch->is_once)
            own_state(replayer, file.file->first)->once_in = replayer->unit;
        if (line->kind == LINE_END || expander->is_over_limit)
            return;
        position = visit.stretch->stop + 1;
        resumption = line->resumption;
        Found included = find_included(replayer, file, line, last);
        if (!included.file || !enter(replayer, included, line->kind == LINE_IMPORT, level + 1))
            add_visit(replayer,
                      (Visit){stretch_for_missing(replayer->reader, line, visit.stretch->header),
                              .file = file.file});
    }
}

/* False where the file cannot be read. */
static bool enter(Replayer *replayer, Found file, bool is_import, uint32_t level)
{
    Expander *expander = replayer->expander;
    expander->steps += STEPS_OF_INCLUDE;
    if (level > LIMIT_NESTING || expander->steps > LIMIT_REPLAY_STEPS) {
        expander->is_over_limit = true;
        expander->outermost = WORD_END;
        return true;
    }
    FileState *identity = own_state(replayer, file.file->first);
    bool is_new = identity->entered_in != replayer->unit;
    if (identity->once_in == replayer->unit || (is_import && !is_new))
        return true;
    const FileState *state = state_in_unit(replayer, file.file);
    if (!state->lexed)
        return false;
    if (is_new)
        VECTOR_ADD(&replayer->files, file.file);
    identity->entered_in = replayer->unit;
    identity->once_in = is_import ? replayer->unit : identity->once_in;
    read_file(replayer, file, state, level, level == 0);
    return true;
}

/* Reads text that is no file. */
static void read_directives(Replayer *replayer, const LexedFile *lexed)
{
    ReachedFile *file = include_finder_file(replayer->finder, "/<command line>");
    g_autofree Resumption *resumptions = g_new0(Resumption, lexed->resumption_count);
    read_file(replayer, (Found){.file = file}, &(FileState){lexed, .resumptions = resumptions}, 0,
              false);
}

static bool has_include(void *context, HeaderName header, bool is_next)
{
    Replayer *replayer = context;
    return search_path_find(replayer->finder, replayer->command->path, replayer->current, header,
                            is_next)
               .file != NULL;
}

static bool answer(void *context, const char *question, int64_t *value)
{
    const Replayer *replayer = context;
    return replayer->host.answer(replayer->host.files.context, question, value);
}

static void free_replayer(void *data)
{
    Replayer *replayer = data;
    stretch_reader_free(replayer->reader);
    g_free(replayer->visits.items);
    g_free(replayer->files.items);
}

static void define_built_in(Replayer *replayer, const LexedFile *predefined)
{
    Lexicon *lexicon = replayer->lexicon;
    MacroTable *macros = replayer->expander->macros;
    macro_table_set(macros, WORD_LINE, macro_new(lexicon, &(Macro){.kind = MACRO_LINE}, NULL, 0));
    macro_table_set(macros, WORD_COUNTER,
                    macro_new(lexicon, &(Macro){.kind = MACRO_COUNTER}, NULL, 0));
    /* An #ifdef sees it, and it stays as it is. */
    macro_table_set(macros, WORD_PRAGMA,
                    macro_new(lexicon, &(Macro){.kind = MACRO_STATE}, NULL, 0));
    /* Only their lengths can matter. */
    static const char *const moments[][2] = {{"__DATE__", "Jan  1 1970"},
                                             {"__TIME__", "00:00:00"},
                                             {"__TIMESTAMP__", "Thu Jan  1 00:00:00 1970"}};
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
        Word word = lexicon_word_of(lexicon, moments[i][0]);
        macro_table_reserve(macros, word / 2 + 1);
        macro_table_set(macros, word, macro_spelled(lexicon, "\"%s\"", moments[i][1]));
    }
    const Macro *search = macro_new(lexicon, &(Macro){.kind = MACRO_OPERATOR}, NULL, 0);
    macro_table_set(macros, WORD_HAS_INCLUDE, search);
    macro_table_set(macros, WORD_HAS_INCLUDE_NEXT, search);
    /* A stretch that asks a question holds for the compilers that predefine the same. */
    const Macro *compiler = macro_spelled(lexicon, "<%p>", (const void *)predefined);
    const Macro *question = macro_new(lexicon, &(Macro){compiler, .kind = MACRO_OPERATOR}, NULL, 0);
    EACH (const char, name, replayer->host.operators) {
        Word word = lexicon_word_of(lexicon, name);
        macro_table_reserve(macros, word / 2 + 1);
        macro_table_set(macros, word, question);
    }
}

Replayer *replayer_new(Arena *arena, Lexicon *lexicon, const ReplayHost *host)
{
    Replayer *replayer = ARENA_NEW(arena, Replayer);
    *replayer = (Replayer){arena, lexicon, *host, include_finder_new(arena, lexicon, host->files),
                           .oracle = {has_include, answer, replayer}};
    replayer->reader = stretch_reader_new(lexicon, &replayer->oracle);
    replayer->expander = stretch_reader_expander(replayer->reader);
    const LexedFile *predefined =
        lexed_file(lexicon, (Slice){host->predefined, strlen(host->predefined)});
    define_built_in(replayer, predefined);
    replayer->command = replay_command_new(replayer, &(SearchFolder){0}, 0, "");
    read_directives(replayer, predefined);
    stretch_reader_finish(replayer->reader);
    replayer->predefined_changes = replayer->expander->macros->undo.count;
    return arena_own(arena, replayer, free_replayer);
}

const ReplayCommand *replay_command_new(Replayer *replayer, const SearchFolder *folders,
                                        size_t count, const char *preamble)
{
    ReplayCommand command = {search_path_new(replayer->finder, folders, count),
                             lexed_file(replayer->lexicon, (Slice){preamble, strlen(preamble)})};
    return arena_copy(replayer->arena, &command, sizeof command);
}

static bool refuse(const Replayer *replayer, GError **error)
{
    const Expander *expander = replayer->expander;
    const char *path = replayer->current.file->path;
    if (expander->outermost == WORD_END || expander->steps > LIMIT_REPLAY_STEPS)
        return fail(error,
                    "%s: its includes nest more than %d deep, or come to more than %d million "
                    "tokens\n  look for a header that includes itself without a guard",
                    path, LIMIT_NESTING, LIMIT_REPLAY_STEPS >> 20);
    return fail(error,
                "%s:%u: the macro %s expands to more than %d million tokens, or nests more than %d "
                "deep\n  simplify it, or leave the file out with 'exclude' in the contract",
                path, expander->line,
                lexicon_spelling(replayer->lexicon, expander->outermost).start,
                LIMIT_MACRO_TOKENS >> 20, LIMIT_MACRO_DEPTH);
}

const Trace *replay(Replayer *replayer, const ReplayCommand *command, const char *source,
                    const GArray *replacements, Arena *arena, GError **error)
{
    MacroTable *macros = replayer->expander->macros;
    macro_table_rewind(macros, replayer->predefined_changes);
    replayer->unit++;
    replayer->command = command;
    replayer->replacements = replacements;
    replayer->visits.count = replayer->files.count = 0;
    replayer->has_gap = false;
    ReachedFile *file = include_finder_file(replayer->finder, source);
    macro_table_set(macros, WORD_BASE_FILE, own_state(replayer, file)->path);
    read_directives(replayer, command->preamble);
    enter(replayer, (Found){.file = file}, false, 0);
    bool is_whole = !replayer->expander->is_over_limit || refuse(replayer, error);
    stretch_reader_finish(replayer->reader);
    if (!is_whole)
        return NULL;
    Trace trace = {
        arena_copy(arena, replayer->visits.items, replayer->visits.count * sizeof(Visit)),
        replayer->visits.count,
        arena_copy(arena, replayer->files.items, replayer->files.count * sizeof(void *)),
        replayer->files.count, replayer->has_gap};
    return arena_copy(arena, &trace, sizeof trace);
}

GPtrArray *trace_occurrences_at(const Trace *trace, const char *real, uint32_t line)
{
    GPtrArray *found = g_ptr_array_new();
    for (const Visit *visit = trace->visits; visit < trace->visits + trace->visit_count; visit++)
        for (uint32_t i = 0; visit->file->real == real && i < visit->stretch->occurrence_count;
             i++) {
            Occurrence *at = &visit->stretch->occurrences[i];
            if (at->first_line <= line && line <= at->last_line)
                g_ptr_array_add(found, at);
        }
    return found;
}
