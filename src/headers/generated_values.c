/* The syntax tree gives the declarations that a pad rests on. A macro counts if their text mentions
 * it, or a condition under which they stand or their file is included. So does any macro that the
 * definition of such a macro mentions, in whichever branch that lies. */
#include "headers/generated_values.h"

#include "base/paths.h"
#include "headers/closure.h"
#include "model/type_lookup.h"
#include "clang/fact_names.h"

#include <string.h>

/* A directive in its file. */
typedef struct {
    const Source *source;
    const Directive *line;
} Located;

typedef struct {
    Arena *arena;
    const HeaderJob *job;
    const Unit *unit;
    GHashTable *definitions; /* a macro's name -> its Located list */
    GHashTable *includes;    /* a file's name -> the same */
    GHashTable *generated;   /* Source */
    GHashTable *line_starts; /* a Source -> its array of them */
    GHashTable *seen;        /* names, files, directives and occurrences */
    Strings *names;
} Tracing;

static const char *intern_slice(Slice text)
{
    return intern_take(g_strndup(text.start, text.length));
}

static void add_words(const Tracing *tracing, Slice text)
{
    Lexer lexer = lexer_for_fragment(text);
    for (Slice word; lexer_next_word(&lexer, &word);) {
        const char *name = intern_slice(word);
        if (g_hash_table_add(tracing->seen, (void *)name))
            g_ptr_array_add(tracing->names, (void *)name);
    }
}

/* Adds every test that decides whether the text after this directive is read. */
static void add_conditions(const Tracing *tracing, const Source *source, const Directive *last)
{
    unsigned depth = last->depth + (last->kind == DIRECTIVE_IF) - (last->kind == DIRECTIVE_ENDIF);
    for (const Directive *at = last; depth > (source->guard.length > 0); at--) {
        bool opens = at->kind == DIRECTIVE_IF && at->depth + 1 == depth;
        if (opens || (at->kind == DIRECTIVE_ELSE && at->depth == depth)) {
            if (!g_hash_table_add(tracing->seen, (void *)at))
                return;
            add_words(tracing, at->line);
        }
        depth -= opens;
        if (at == source->directives)
            return;
    }
}

static void add_file(const Tracing *tracing, const Source *source)
{
    const GPtrArray *includes =
        g_hash_table_add(tracing->seen, (void *)source)
            ? g_hash_table_lookup(tracing->includes, g_intern_string(path_name(source->path)))
            : NULL;
    for (guint i = 0; includes && i < includes->len; i++) {
        const Located *include = includes->pdata[i];
        add_conditions(tracing, include->source, include->line);
    }
}

static Slice lines_of(const Tracing *tracing, const Source *source, unsigned first, unsigned last)
{
    const char *end = source->text.start + source->text.length;
    GPtrArray *starts = g_hash_table_lookup(tracing->line_starts, source);
    if (!starts) {
        starts = arena_list(tracing->arena);
        g_hash_table_insert(tracing->line_starts, (void *)source, starts);
        for (const char *at = source->text.start; at < end; at = strchrnul(at, '\n') + 1)
            g_ptr_array_add(starts, (void *)at);
    }
    const char *start = first - 1 < starts->len ? starts->pdata[first - 1] : end;
    const char *stop = last < starts->len ? starts->pdata[last] : end;
    return (Slice){start, stop > start ? (size_t)(stop - start) : 0};
}

static void add_declaration(const Tracing *tracing, Placed placed)
{
    const HeaderRequest *request = tracing->job->request;
    if (!g_hash_table_add(tracing->seen, (void *)placed.occurrence) ||
        setting_home_of(tracing->unit->setting, placed.file) != HOME_PROJECT)
        return;
    const Source *source = source_load(request->sources, placed.file, NULL);
    if (!source)
        return;
    Slice text =
        lines_of(tracing, source, placed.occurrence->first_line, placed.occurrence->last_line);
    add_words(tracing, text);
    add_file(tracing, source);
    size_t low = 0;
    for (size_t high = source->directive_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (source->directives[middle].line.start < text.start)
            low = middle + 1;
        else
            high = middle;
    }
    if (low > 0)
        add_conditions(tracing, source, &source->directives[low - 1]);
    /* What was filled into a declaration has no name but its file's. */
    if (request->generated_folder && path_below(source->path, request->generated_folder))
        g_hash_table_insert(tracing->job->generated_values,
                            (void *)g_intern_string(path_name(source->path)), NULL);
}

static void add_pad(const Tracing *tracing, Closures *closures, Place place)
{
    const Closure *closure =
        place.file ? closure_of(closures, place.file, place.line, place.line) : NULL;
    for (uint32_t i = 0; closure && i < closure->declarations.count; i++)
        add_declaration(tracing, closure->declarations.items[i]);
}

static void add_named_type(const Tracing *tracing, Closures *closures, const char *name)
{
    g_autoptr(GPtrArray) types = name ? model_types_named(tracing->job->model, name) : NULL;
    for (guint i = 0; types && i < types->len; i++)
        add_pad(tracing, closures, type_core(types->pdata[i])->place);
}

static bool is_machine_fact(const Located *definition)
{
    Fact fact;
    return fact_recognise(definition->source, true, definition->line, &fact);
}

static bool is_generated_value(const Tracing *tracing, const Located *definition)
{
    return g_hash_table_contains(tracing->generated, definition->source) &&
           !slice_equal(&definition->line->name, &definition->source->guard);
}

static void follow_name(const Tracing *tracing, const char *name)
{
    const GPtrArray *definitions = g_hash_table_lookup(tracing->definitions, name);
    if (!definitions || g_hash_table_contains(tracing->unit->setting->macros, name))
        return;
    EACH (const Located, definition, definitions)
        if (is_generated_value(tracing, definition) && is_machine_fact(definition))
            return;
    EACH (const Located, definition, definitions) {
        const Directive *line = definition->line;
        if (is_generated_value(tracing, definition))
            g_hash_table_insert(tracing->job->generated_values, (void *)name,
                                (void *)intern_slice(line->line));
        if (line->kind == DIRECTIVE_DEFINE)
            add_words(tracing, line->body);
        add_conditions(tracing, definition->source, line);
    }
}

static void index_source(const Tracing *tracing, const Source *source)
{
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        bool includes = line->kind == DIRECTIVE_INCLUDE;
        if (!includes && line->kind != DIRECTIVE_DEFINE && line->kind != DIRECTIVE_UNDEF &&
            line->kind != DIRECTIVE_UNSET)
            continue;
        GHashTable *table = includes ? tracing->includes : tracing->definitions;
        const char *name = g_intern_string(path_name(intern_slice(line->name)));
        g_ptr_array_add(arena_list_in(tracing->arena, table, name),
                        arena_copy(tracing->arena, &(Located){source, line}, sizeof(Located)));
    }
}

static Source *source_of_flags(Arena *arena, const Flags *flags)
{
    g_autoptr(GString) text = g_string_new("");
    flags_write_macros(text, flags);
    return source_from_text("command line", (Slice){arena_string(arena, text->str), text->len});
}

/* The project's files that the unit has read, and the macros of its command. */
static GPtrArray *sort_sources(const Tracing *tracing)
{
    const HeaderRequest *request = tracing->job->request;
    GPtrArray *own = arena_list(tracing->arena);
    g_autoptr(GPtrArray) sources = unit_own_sources(tracing->unit);
    EACH (Source, source, sources) {
        if (setting_home_of(tracing->unit->setting, source->path) != HOME_PROJECT)
            continue;
        g_ptr_array_add(own, source);
        if (request->generated_folder ? path_below(source->path, request->generated_folder) != NULL
                                      : source_is_generated(source))
            g_hash_table_add(tracing->generated, source);
    }
    if (request->has_generated_flags) {
        Source *flags =
            arena_own(tracing->arena, source_of_flags(tracing->arena, tracing->unit->flags),
                      (GDestroyNotify)source_free);
        g_ptr_array_add(own, flags);
        g_hash_table_add(tracing->generated, flags);
    }
    return own;
}

void generated_values_find(const HeaderJob *job, const Unit *unit, guint first_pad,
                           FileFilter *wanted)
{
    const GPtrArray *pads = job->model->pads;
    bool names_types = false;
    EACH (const PadRule, rule, job->request->pad_rules)
        names_types |= rule->type != NULL;
    if (first_pad == pads->len && !names_types)
        return;
    g_autoptr(Arena) arena = arena_new();
    Tracing tracing = {arena,
                       job,
                       unit,
                       arena_table(arena, NULL, NULL),
                       arena_table(arena, NULL, NULL),
                       arena_table(arena, NULL, NULL),
                       arena_table(arena, NULL, NULL),
                       arena_table(arena, NULL, NULL),
                       arena_list(arena)};
    const GPtrArray *sources = sort_sources(&tracing);
    if (g_hash_table_size(tracing.generated) == 0)
        return;
    EACH (const Source, source, sources)
        index_source(&tracing, source);
    g_autoptr(Closures) closures =
        closures_new(unit->parsed, unit->trace, unit->setting->lexicon, wanted);
    for (guint i = first_pad; i < pads->len; i++)
        add_pad(&tracing, closures, ((const Pad *)pads->pdata[i])->place);
    EACH (const PadRule, rule, job->request->pad_rules) {
        add_named_type(&tracing, closures, rule->type);
        add_named_type(&tracing, closures, rule->fits);
    }
    EACH (const char, name, tracing.names)
        follow_name(&tracing, name);
}
