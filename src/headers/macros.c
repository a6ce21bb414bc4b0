#include "headers/macros.h"

#include "base/paths.h"
#include "base/words.h"
#include "headers/cxx_code.h"
#include "headers/tokens.h"
#include "headers/values.h"
#include "model/conventions.h"
#include "clang/fact_names.h"

#include <string.h>

#define PROBE "abicheck_probe_"

typedef struct {
    Constant like;
    bool is_object;      /* and not a macro: its alignment is asked for */
    bool may_be_value;   /* in all of its definitions */
    CXCursor definition; /* the last that the parser met */
    CXCursor value;      /* of its probe */
    bool is_defined;
    bool may_be_no_number; /* one of its definitions is more than numbers and operators */
    bool is_conditional;   /* one of its definitions stands under an #if */
} Probe;

struct Survey {
    Unit *unit;
    Model *model;
    Arena *arena;
    GPtrArray *probes;                  /* Probe */
    GHashTable *macros;                 /* name -> Probe */
    GHashTable *globals;                /* a name at file scope -> the kind of its cursor */
    GHashTable *files, *configurations; /* the public ones, and the generated ones among them */
    Spot spot;                          /* of the last macro */
};

/* A deprecated constant warns through _Pragma and keeps its value. Other pragmas have effects. */
static bool skip_warning(Lexer *lexer)
{
    lexer_next(lexer);
    Slice pragma = lexer_next(lexer).text;
    lexer_next(lexer);
    g_autofree char *text = g_strndup(pragma.start, pragma.length);
    return text && (g_str_has_prefix(text, "\"GCC warning") || g_str_has_prefix(text, "\"message"));
}

/* Text that could not be one expression might make the parser skip the probes after it. */
static bool may_be_value(Slice body)
{
    if (body.length == 0 || body.start[0] == '(')
        return false;
    Lexer lexer = lexer_for_fragment(body);
    int depth = 0;
    bool any = false;
    for (Token token; depth >= 0 && (token = lexer_next(&lexer)).kind != TOKEN_END; any = true) {
        if (slice_is(token.text, "_Pragma") && skip_warning(&lexer))
            continue;
        if (strchr("{};#", token.text.start[0]) || slice_is(token.text, "_Pragma") ||
            slice_is(token.text, "__attribute__"))
            return false;
        depth += token_is(token, '(') - token_is(token, ')');
    }
    return any && depth == 0;
}

static bool is_plain_arithmetic(Slice body)
{
    Lexer lexer = lexer_for_fragment(body);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind == TOKEN_WORD || token.kind == TOKEN_LITERAL)
            return false;
    return true;
}

/* These ask the C library for a feature; they are no constants of the interface. */
static bool is_feature_test(const char *name)
{
    return name[0] == '_' &&
           (g_str_has_suffix(name, "_SOURCE") || g_str_has_suffix(name, "_BITS") ||
            is_one_of(name, "_REENTRANT _THREAD_SAFE"));
}

static Probe *add_probe(Survey *survey, const char *name)
{
    Probe *probe = ARENA_NEW(survey->arena, Probe);
    probe->like.name = arena_string(survey->model->arena, name);
    g_ptr_array_add(survey->probes, probe);
    return probe;
}

static void add_macros(Survey *survey, const Source *source)
{
    Slice guard = source->guard;
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *macro = &source->directives[i];
        if (macro->kind != DIRECTIVE_DEFINE || macro->name.length == 0 ||
            (slice_equal(&macro->name, &guard) && i == 1))
            continue;
        g_autofree char *name = g_strndup(macro->name.start, macro->name.length);
        Probe *probe = g_hash_table_lookup(survey->macros, name);
        if (!probe && !is_feature_test(name)) {
            probe = add_probe(survey, name);
            g_hash_table_insert(survey->macros, (void *)probe->like.name, probe);
        }
        if (!probe)
            continue;
        probe->may_be_value |= may_be_value(macro->body);
        probe->may_be_no_number |= !is_plain_arithmetic(macro->body);
        probe->is_conditional |= macro->depth > (guard.length > 0);
    }
}

static void add_aligned_objects(Survey *survey)
{
    const Translation *parsed = survey->unit->parsed;
    g_autoptr(GArray) cursors = cursor_children(libclang.getTranslationUnitCursor(parsed->unit));
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        g_autofree char *name =
            cursor.kind == CXCursor_VarDecl && cursor_has_attribute(cursor, CXCursor_AlignedAttr)
                ? cursor_name(cursor)
                : NULL;
        if (name)
            add_probe(survey, name)->is_object = true;
    }
}

static void write_probes(const Survey *survey, GString *text)
{
    /* What expands one of these has no value of its own. */
    static const char *const passing[] = {"LINE", "COUNTER", "FILE", "DATE", "TIME"};
    for (size_t i = 0; i < G_N_ELEMENTS(passing); i++)
        g_string_append_printf(text, "#undef __%s__\n", passing[i]);
    EACH (const Probe, probe, survey->probes) {
        const char *name = probe->like.name;
        if (probe->is_object) {
            g_string_append_printf(text, "static const int " PROBE "%u = __alignof__(%s);\n",
                                   probe_index, name);
            continue;
        }
        if (probe->may_be_value && !probe->may_be_no_number) {
            g_string_append_printf(
                text, "#ifdef %1$s\nstatic const __auto_type " PROBE "%2$u = (%1$s);\n#endif\n",
                name, probe_index);
            continue;
        }
        g_string_append_printf(text, "#ifdef %s\ntypedef int " PROBE "%u_defined;\n", name,
                               probe_index);
        /* A handle such as ((void *)1) is a number to the program too; 5 is the class of pointers.
         */
        if (probe->may_be_value)
            g_string_append_printf(text,
                                   "static const __auto_type " PROBE "%2$u = __builtin_choose_expr("
                                   "__builtin_classify_type(%1$s) == 5, "
                                   "(__INTPTR_TYPE__)__builtin_choose_expr(__builtin_classify_type("
                                   "%1$s) == 5, (%1$s), 0), (%1$s));\n",
                                   name, probe_index);
        g_string_append(text, "#endif\n");
    }
}

/* Notes the probes and the names at file scope, and returns the functions and variables. */
static GArray *read_cursors(Survey *survey)
{
    GArray *declarations = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_autoptr(GArray) cursors = translation_declarations(
        survey->unit->parsed, libclang.getTranslationUnitCursor(survey->unit->parsed->unit));
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        if (cursor.kind == CXCursor_MacroExpansion || cursor.kind == CXCursor_InclusionDirective)
            continue;
        const char *name = arena_own(survey->arena, cursor_name(cursor), g_free);
        guint64 index = g_str_has_prefix(name, PROBE)
                            ? g_ascii_strtoull(name + strlen(PROBE), NULL, 10)
                            : G_MAXUINT64;
        Probe *probe = index < survey->probes->len ? survey->probes->pdata[index] : NULL;
        if (probe)
            probe->is_defined = true;
        if (probe && cursor.kind == CXCursor_VarDecl && !libclang.isInvalidDeclaration(cursor))
            probe->value = cursor;
        else if (!probe &&
                 (cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_VarDecl))
            g_array_append_val(declarations, cursor);
        probe = cursor.kind == CXCursor_MacroDefinition ? g_hash_table_lookup(survey->macros, name)
                                                        : NULL;
        if (probe)
            probe->definition = cursor;
        g_hash_table_insert(survey->globals, (void *)name, GINT_TO_POINTER(cursor.kind));
    }
    return declarations;
}

static bool joins_names(Slice body)
{
    Lexer lexer = lexer_for_fragment(body);
    bool any = false;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END; any |= token_is(token, '|'))
        if (token.kind != TOKEN_WORD && !strchr("()|", token.text.start[0]))
            return false;
    return any;
}

/* An attribute, a keyword or another name is no code. */
static bool is_code(Slice body, bool takes_arguments)
{
    Lexer lexer = lexer_for_fragment(body);
    Token first = lexer_next(&lexer);
    bool computes = slice_holds(body, "{") || slice_holds(body, "->") || token_is(first, '(') ||
                    token_is(first, '.');
    return (takes_arguments || computes) &&
           (slice_holds(body, "{") ||
            !slice_matches(body, "^[\\s\\\\]*(__attribute__|_Pragma|__declspec|\\[\\[)"));
}

/* A program that was built with another name for a function depends on that function alone. */
static bool renames_function(const Survey *survey, Slice body)
{
    Lexer lexer = lexer_for_fragment(body);
    Slice word = lexer_next(&lexer).text;
    g_autofree char *name = g_strndup(word.start, word.length);
    return lexer_next(&lexer).kind == TOKEN_END &&
           GPOINTER_TO_INT(g_hash_table_lookup(survey->globals, name)) == CXCursor_FunctionDecl;
}

static bool is_specifier(const char *word)
{
    g_autofree char *bare = g_strdup(word + strspn(word, "_"));
    for (size_t end = strlen(bare); end > 0 && bare[end - 1] == '_'; end--)
        bare[end - 1] = '\0';
    return is_one_of(bare, "extern static inline const volatile restrict Noreturn noreturn thread "
                           "Thread_local extension register");
}

/* Whether the macro stands for a member or a type, which code that uses it then compiles in. */
static bool names_member_or_type(const Survey *survey, Slice body)
{
    Lexer lexer = lexer_for_fragment(body);
    bool any = false;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END; any = true) {
        g_autofree char *word = g_strndup(token.text.start, token.text.length);
        int kind = GPOINTER_TO_INT(g_hash_table_lookup(survey->globals, word));
        if (token.kind != TOKEN_WORD ? !strchr("*.[]", *word) && token.kind != TOKEN_NUMBER
                                     : kind == CXCursor_MacroDefinition ||
                                           kind == CXCursor_FunctionDecl || is_specifier(word))
            return false;
    }
    return any;
}

static void add_macro(Survey *survey, Probe *probe)
{
    const Translation *parsed = survey->unit->parsed;
    CXSourceRange extent = libclang.getCursorExtent(probe->definition);
    Spot start = survey->spot =
        spot_written_near(parsed->unit, libclang.getRangeStart(extent), survey->spot);
    Spot end = spot_written_near(parsed->unit, libclang.getRangeEnd(extent), start);
    Constant like = probe->like;
    like.place = translation_place(parsed, probe->definition);
    like.place.column = 0;
    size_t after_name = MIN(start.offset + strlen(like.name), end.offset);
    Slice body = {start.text.start + after_name, end.offset - after_name};
    like.signs =
        (joins_names(body) ? SIGN_JOINS_FLAGS : 0U) |
        (g_hash_table_contains(survey->configurations, like.place.file) ? SIGN_CONFIGURATION : 0U) |
        (probe->is_conditional ? SIGN_CONDITIONAL : 0U);
    bool takes_arguments = libclang.Cursor_isMacroFunctionLike(probe->definition);
    if (!takes_arguments && probe->value.kind == CXCursor_VarDecl &&
        !renames_function(survey, body) && model_add_value(survey->model, probe->value, like))
        return;
    g_autoptr(Strings) parameters = g_ptr_array_new();
    body = takes_arguments ? macro_take_parameters(body, parameters) : body;
    if (is_code(body, takes_arguments) || names_member_or_type(survey, body))
        model_add_definition(
            survey->model, like, DEFINITION_CODE,
            tokens_normalised(survey->model->arena, body, parameters, survey->globals));
}

static void set_alignment(const Model *model, const Probe *probe)
{
    Number bytes = {0};
    if (probe->value.kind == CXCursor_VarDecl && cursor_integer(probe->value, &bytes))
        EACH (Symbol, symbol, model->symbols)
            if (strcmp(symbol->name, probe->like.name) == 0 &&
                bytes.bits > type_align(symbol->type))
                symbol->align_bytes = (uint32_t)bytes.bits;
}

static bool is_configuration(const Source *source)
{
    g_autofree char *name = g_ascii_strdown(path_name(source->path), -1);
    return (name_hints_at(name, HINT_CONFIGURATION_HEADER) || strstr(name, "conf")) &&
           source_is_generated(source);
}

Survey *macros_ask(Arena *arena, Unit *unit, Model *model, FileFilter *public)
{
    Survey *survey = ARENA_NEW(arena, Survey);
    *survey = (Survey){unit,
                       model,
                       arena,
                       arena_list(arena),
                       arena_table(arena, g_str_hash, g_str_equal),
                       arena_table(arena, g_str_hash, g_str_equal),
                       arena_table(arena, NULL, NULL),
                       arena_table(arena, NULL, NULL),
                       {0}};
    EACH (const char, path, unit->parsed->included) {
        const Source *source = file_filter_accepts(public, path_real(path))
                                   ? source_load(unit->setting->sources, path, NULL)
                                   : NULL;
        if (!source || !g_hash_table_add(survey->files, (void *)source->path))
            continue;
        add_macros(survey, source);
        if (is_configuration(source))
            g_hash_table_add(survey->configurations, (void *)source->path);
        if (unit->flags->is_cxx)
            model_add_cxx_text(model, source);
    }
    add_aligned_objects(survey);
    write_probes(survey, unit->appendix);
    unit->options |=
        CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_DetailedPreprocessingRecord;
    return survey;
}

static bool is_surveyed(const char *path, const void *survey)
{
    return g_hash_table_contains(((const Survey *)survey)->files, path);
}

void macros_take(Survey *survey)
{
    Model *model = survey->model;
    const Translation *parsed = survey->unit->parsed;
    g_autoptr(GArray) declarations = read_cursors(survey);
    guint first = model->constants->len;
    EACH (Probe, probe, survey->probes)
        if (probe->is_object)
            set_alignment(model, probe);
        else if (probe->is_defined && probe->definition.kind == CXCursor_MacroDefinition)
            add_macro(survey, probe);
    if (survey->unit->flags->is_cxx)
        model_add_cxx_code(model, parsed, file_filter_new(survey->arena, is_surveyed, survey),
                           survey->globals);
    for (guint i = 0; i < declarations->len && !survey->unit->flags->is_cxx; i++) {
        CXCursor cursor = g_array_index(declarations, CXCursor, i);
        if (is_surveyed(translation_file(parsed, cursor), survey))
            model_add_inline(model, parsed, cursor, survey->globals);
    }
    mark_series(model->constants, first);
}
