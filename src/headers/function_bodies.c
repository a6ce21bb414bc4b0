#include "headers/function_bodies.h"

#include "base/paths.h"
#include "headers/sized_names.h"
#include "headers/suspects.h"

typedef struct {
    const Unit *unit;
    GHashTable *asserting;
    FileFilter *own;
    Marks marks;
} Bodies;

bool unit_needs_bodies(const Unit *unit, GHashTable *asserting)
{
    if (!(unit->options & CXTranslationUnit_SkipFunctionBodies))
        return false;
    for (uint32_t i = 0; i < unit->trace->visit_count; i++)
        if (unit->trace->visits[i].stretch->packs_inside)
            return true;
    if (g_hash_table_size(asserting) == 0)
        return false;
    EACH (const char, path, unit->parsed->included)
        if (g_hash_table_contains(asserting, path_real(path)))
            return true;
    return false;
}

static enum CXChildVisitResult find_assertion(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                              CXClientData error)
{
    return cursor.kind == CXCursor_StaticAssert && error_lies_in(error, cursor)
               ? CXChildVisit_Break
               : CXChildVisit_Recurse;
}

typedef bool DeclarationTest(const Bodies *bodies, const Declaration *declaration);

static bool is_suspect(const Bodies *bodies, const Declaration *declaration)
{
    return suspicion_of(&bodies->marks, declaration, bodies->unit->flags->is_cxx) != 0;
}

static bool may_make_instance(const Bodies *bodies, const Declaration *declaration)
{
    return marks_may_make_instance(&bodies->marks, declaration);
}

static bool lies_in(const Bodies *bodies, Place place, DeclarationTest *test)
{
    const Trace *trace = bodies->unit->trace;
    for (const Visit *visit = trace->visits; visit < trace->visits + trace->visit_count; visit++)
        for (uint32_t i = 0;
             visit->file->real == place.file && i < visit->stretch->occurrence_count; i++) {
            const Occurrence *at = &visit->stretch->occurrences[i];
            if (at->first_line <= place.line && place.line <= at->last_line &&
                test(bodies, at->declaration))
                return true;
        }
    return false;
}

static bool is_in_statement_with_size(const Bodies *bodies, const ParseError *error)
{
    size_t length = 0;
    const char *text = libclang.getFileContents(bodies->unit->parsed->unit, error->file, &length);
    size_t start = MIN(error->offset, length);
    while (start > 0 && !strchr(";{}", text[start - 1]))
        start--;
    Lexer lexer = lexer_for_fragment((Slice){text + start, length - start});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END && !token_is(token, ';');) {
        Word word = lexicon_word(bodies->marks.lexicon, token.text);
        /* A later size may be that of a type which this statement fails to deduce. */
        if (marks_is_size(&bodies->marks, word) || word_class(word) == IS_TYPEOF ||
            word == WORD_AUTO || slice_is(token.text, "__auto_type"))
            return true;
    }
    return false;
}

/* A project's macro may hold a size. The macros of gcc's own headers, such as <stdatomic.h>, assert
 * none, and libclang refuses some of them. */
static bool may_rest_on_size(const Bodies *bodies, const ParseError *error)
{
    const char *file = error->macro_file;
    if (file && setting_is_compilers(bodies->unit->setting, file))
        return false;
    return (file && file_filter_accepts(bodies->own, file)) ||
           is_in_statement_with_size(bodies, error);
}

static bool may_be_of_assertion(const Bodies *bodies, const ParseError *error, CXCursor body)
{
    /* gcc has things that libclang lacks. Objects of a run-time size, its older builtins on an
     * _Atomic and its jumps assert nothing; a nested function, which libclang skips, may. */
    if (text_matches(error->message, "variable length array in structure|variable-sized object|"
                                     "address argument to atomic|cannot jump from"))
        return false;
    if (!bodies->unit->flags->is_cxx &&
        strstr(error->message, "function definition is not allowed"))
        return lies_in(bodies, error->place, is_suspect);
    /* What is refused has no type, so the code that uses it makes no instance. */
    if (lies_in(bodies, error->place, may_make_instance))
        return true;
    if (lies_in(bodies, error->place, is_suspect) &&
        (may_rest_on_size(bodies, error) || strstr(error->message, "constant expression")))
        return true;
    return !error->of_meaning || error->bracket.file ||
           text_matches(error->message, "static.assert|sizeof|negative|duplicate case") ||
           libclang.visitChildren(body, find_assertion, (void *)error);
}

static void drop_errors_in(const Bodies *bodies, CXCursor parent)
{
    Translation *parsed = bodies->unit->parsed;
    g_autoptr(GArray) cursors = cursor_declarations(parent);
    for (guint i = 0; i < cursors->len && parsed->errors->len > 0; i++) {
        CXCursor function = g_array_index(cursors, CXCursor, i);
        if (!translation_error_in(parsed, function))
            continue;
        if (!cursor_is_function(function) && function.kind != CXCursor_FunctionTemplate) {
            if (parsed->compiler->is_cxx &&
                (cursor_is_record(function) || cursor_is_templated(function)))
                drop_errors_in(bodies, function);
            continue;
        }
        g_autoptr(GArray) parts = cursor_children(function);
        CXCursor body = parts->len ? g_array_index(parts, CXCursor, parts->len - 1) : function;
        for (guint at = parsed->errors->len; body.kind == CXCursor_CompoundStmt && at-- > 0;) {
            const ParseError *error = parsed->errors->pdata[at];
            if (!error->fatal && error_lies_in(error, body) &&
                !(g_hash_table_contains(bodies->asserting, error->place.file) &&
                  may_be_of_assertion(bodies, error, body)))
                g_ptr_array_remove_index(parsed->errors, at);
        }
    }
}

void drop_errors_in_bodies(const Unit *unit, GHashTable *asserting, FileFilter *own)
{
    if (unit->parsed->errors->len == 0)
        return;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GByteArray) by_word = g_byte_array_new();
    Bodies bodies = {unit, asserting, own, {unit->setting->lexicon, by_word}};
    sized_names_find(unit->parsed, own, names);
    marks_add_names(&bodies.marks, names);
    drop_errors_in(&bodies, libclang.getTranslationUnitCursor(unit->parsed->unit));
}
