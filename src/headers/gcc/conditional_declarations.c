#include "headers/gcc/conditional_declarations.h"

#include "base/paths.h"
#include "base/words.h"
#include "headers/gcc/compile.h"
#include "headers/gcc/compiler_tests.h"

#include <string.h>

typedef struct {
    const Unit *unit;
    bool interface;
    GHashTable *seen; /* what libclang has: "name", or "struct name" for a definition */
    GString *probes;
    Strings *names;
    Place first;
} Suspects;

static void suspect(Suspects *suspects, const char *name, Place place)
{
    suspects->first = suspects->names->len ? suspects->first : place;
    strings_add(suspects->names, g_intern_string(name));
}

static GHashTable *names_seen(const Unit *unit)
{
    GHashTable *seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) cursors =
        cursor_children(libclang.getTranslationUnitCursor(unit->parsed->unit));
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        const char *keyword = cursor.kind == CXCursor_StructDecl  ? "struct "
                              : cursor.kind == CXCursor_UnionDecl ? "union "
                              : cursor.kind == CXCursor_EnumDecl  ? "enum "
                                                                  : "";
        g_autofree char *name = cursor_name(cursor);
        if (!*keyword || libclang.isCursorDefinition(cursor))
            g_hash_table_add(seen, g_strconcat(keyword, name, NULL));
    }
    return seen;
}

static bool is_keyword(const char *word)
{
    return is_one_of(word, "void char short int long signed unsigned float double const volatile "
                           "struct union enum asm typeof sizeof") ||
           (word[0] == '_' && (word[1] == '_' || g_ascii_isupper(word[1])));
}

/* Adds a declaration that gcc refuses exactly if it has the name already. */
static void probe_name(Suspects *suspects, const Source *source, Token before, Token word)
{
    g_autofree char *name = g_strndup(word.text.start, word.text.length);
    g_autofree char *keyword = g_strndup(before.text.start, before.text.length);
    bool is_tag = is_one_of(keyword, "struct union enum");
    g_autofree char *full = is_tag ? g_strconcat(keyword, " ", name, NULL) : g_strdup(name);
    if (is_keyword(name) || dialect_has_macro(suspects->unit, word.text))
        return;
    if (!suspects->seen)
        suspects->seen = names_seen(suspects->unit);
    if (!g_hash_table_add(suspects->seen, g_strdup(full)))
        return;
    uint32_t line = 1;
    for (const char *at = source->text.start; !suspects->first.file && at < word.text.start; at++)
        line += *at == '\n';
    suspect(suspects, full, (Place){source->path, line, 0});
    g_string_append_printf(suspects->probes, "#ifndef %s\n", name);
    if (!is_tag)
        g_string_append_printf(suspects->probes, "enum { %s };", name);
    else if (strcmp(keyword, "enum") == 0)
        g_string_append_printf(suspects->probes, "%s { abicheck_%s };", full, name);
    else
        g_string_append_printf(suspects->probes, "%s { int a; };", full);
    g_string_append(suspects->probes, "\n#endif\n");
}

/* One declaration at file scope. */
typedef struct {
    GArray *names; /* Token pairs: the one before a declared name, and the name */
    bool is_static, has_array_member;
} Declaration;

static void end_declaration(Suspects *suspects, const Source *source, Declaration *declaration)
{
    const Token *pairs = (const Token *)(const void *)declaration->names->data;
    if (declaration->has_array_member || (suspects->interface && !declaration->is_static))
        for (guint i = 0; i < declaration->names->len; i += 2)
            probe_name(suspects, source, pairs[i], pairs[i + 1]);
    *declaration = (Declaration){g_array_set_size(declaration->names, 0), false, false};
}

static bool is_tested(const GArray *stretches, Token token)
{
    for (guint i = 0; i < stretches->len; i++) {
        Slice stretch = g_array_index(stretches, Slice, i);
        if (token.text.start >= stretch.start && token.text.start < stretch.start + stretch.length)
            return true;
    }
    return false;
}

static bool is_declared_name(Token before, Token word, Token after)
{
    if (word.kind != TOKEN_WORD || after.kind != TOKEN_PUNCTUATION)
        return false;
    if (slice_is(before.text, "struct") || slice_is(before.text, "union") ||
        slice_is(before.text, "enum"))
        return token_is(after, '{');
    return strchr("(;[,", after.text.start[0]) != NULL;
}

static void search_text(Suspects *suspects, const Source *source, const GArray *stretches)
{
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(Token));
    Declaration declaration = {names, false, false};
    Token last[2] = {{TOKEN_END, {"", 0}}, {TOKEN_END, {"", 0}}};
    int braces = 0;
    int brackets = 0;
    bool in_function = false;
    Lexer lexer = lexer_for_file(source->text);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_DIRECTIVE)
            continue;
        if (braces + brackets == 0 && is_declared_name(last[0], last[1], token) &&
            is_tested(stretches, last[1]))
            g_array_append_vals(names, last, 2);
        declaration.is_static |= braces == 0 && slice_is(token.text, "static");
        declaration.has_array_member |= braces > 0 && !in_function && token_is(token, '[');
        brackets = MAX(brackets + token_is(token, '(') - token_is(token, ')'), 0);
        /* The brace of extern "C" opens no scope. */
        if (token_is(token, '{') && last[1].kind != TOKEN_LITERAL && braces++ == 0)
            in_function =
                token_is(last[1], '=') || (token_is(last[1], ')') && declaration.is_static);
        braces = MAX(braces - token_is(token, '}'), 0);
        if (braces == 0 && (token_is(token, ';') || in_function)) {
            end_declaration(suspects, source, &declaration);
            in_function = false;
        }
        last[0] = last[1];
        last[1] = token;
    }
}

/* gcc refuses libclang's type for a symbol exactly if it has another. */
static void probe_symbols(Suspects *suspects, FileFilter wanted, const void *context)
{
    const Translation *parsed = suspects->unit->parsed;
    g_autoptr(GArray) cursors = cursor_children(libclang.getTranslationUnitCursor(parsed->unit));
    const char *path = NULL;
    bool is_wanted = false;
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        if (cursor.kind != CXCursor_FunctionDecl && cursor.kind != CXCursor_VarDecl)
            continue;
        Place place = translation_place(parsed, cursor);
        is_wanted = place.file == path ? is_wanted : place.file && wanted(place.file, context);
        path = place.file;
        if (!is_wanted || libclang.getCursorLinkage(cursor) != CXLinkage_External ||
            !dialect_in_declaration(suspects->unit, cursor))
            continue;
        g_autofree char *name = cursor_name(cursor);
        g_autofree char *type =
            take_string(libclang.getTypeSpelling(libclang.getCursorType(cursor)));
        if (strstr(type, "(unnamed ") || strstr(type, "(anonymous "))
            continue;
        suspect(suspects, name, place);
        bool per_thread =
            cursor.kind == CXCursor_VarDecl && libclang.getCursorTLSKind(cursor) != CXTLS_None;
        g_string_append_printf(suspects->probes, "#undef %1$s\nextern %2$s__typeof__(%3$s) %1$s;\n",
                               name, per_thread ? "__thread " : "", type);
    }
}

void report_conditional_declarations(const HeaderJob *job, const Unit *unit, bool interface,
                                     FileFilter wanted, const void *context)
{
    if (unit->flags->by_clang || unit->parsed->errors->len > 0)
        return;
    g_autoptr(GString) probes = g_string_new("#define restrict __restrict\n");
    g_autoptr(Strings) names = g_ptr_array_new();
    Suspects suspects = {unit, interface, NULL, probes, names, {0}};
    EACH (const Source, source, dialect_sources(unit)) {
        g_autoptr(GArray) stretches = dialect_stretches(unit, source);
        if (stretches->len > 0 && wanted(source->path, context))
            search_text(&suspects, source, stretches);
    }
    g_clear_pointer(&suspects.seen, g_hash_table_unref);
    if (interface)
        probe_symbols(&suspects, wanted, context);
    if (names->len == 0)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Scratch) scratch = scratch_new(&error);
    if (scratch && unit_compile(unit, probes->str, scratch, &error))
        return;
    job->model->partial = true;
    Finding *finding = findings_add(
        job->findings, RULE_LAYOUT_UNKNOWN, job->model, names->pdata[0], suspects.first,
        "gcc may see %s%s otherwise than libclang, because of a test of the compiler",
        (const char *)names->pdata[0], names->len > 1 ? " or a later declaration" : "");
    findings_detail(job->findings, finding, "asking gcc", "%s", error->message);
    findings_detail(
        job->findings, finding, "fix",
        "libclang reads as clang, which calls itself gcc 4.2; declare it alike for both compilers");
}
