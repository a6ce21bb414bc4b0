#include "headers/cxx_code.h"

#include "headers/names.h"
#include "headers/tokens.h"
#include "headers/values.h"
#include "model/cxx_names.h"

#include <string.h>

typedef struct {
    Model *model;
    const Translation *parsed;
    GHashTable *globals;
    Arena *arena;
    GHashTable *definitions; /* name -> its Definition, which overloads of one name share */
    GHashTable *undefined;   /* the first cursor of a templated function -> its name, or NULL */
} Reader;

static void add_words(Model *model, Slice code)
{
    Lexer lexer = lexer_for_fragment(code);
    for (Slice text; lexer_next_word(&lexer, &text);) {
        g_autofree char *word = g_strndup(text.start, text.length);
        if (!g_hash_table_contains(model->inline_words, word))
            g_hash_table_add(model->inline_words, (void *)arena_string(model->arena, word));
    }
}

static Slice text_of(const Reader *reader, CXCursor cursor)
{
    CXSourceRange extent = libclang.getCursorExtent(cursor);
    return text_between(reader->parsed, libclang.getRangeStart(extent),
                        libclang.getRangeEnd(extent));
}

/* The parser skips a body, which follows what it read. A constructor's starts at its colon. */
static Slice skipped_body(const Reader *reader, CXCursor function)
{
    Spot end = spot_written(reader->parsed->unit,
                            libclang.getRangeEnd(libclang.getCursorExtent(function)));
    Lexer lexer = lexer_for_fragment(spot_rest(end));
    Token token = lexer_next(&lexer);
    while (token.kind == TOKEN_WORD || token.kind == TOKEN_DIRECTIVE)
        token = lexer_next(&lexer);
    const char *start = token.text.start;
    if (!token_is(token, '{') && !token_is(token, ':'))
        return (Slice){"", 0};
    for (int depth = 0; token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        depth += (token_is(token, '{') || token_is(token, '(')) -
                 (token_is(token, '}') || token_is(token, ')'));
        Lexer ahead = lexer;
        Token next = depth <= 0 && token_is(token, '}') ? lexer_next(&ahead) : token;
        if (depth <= 0 && token_is(token, '}') && !token_is(next, ',') && !token_is(next, '{') &&
            !slice_is(next.text, "catch"))
            break;
    }
    return (Slice){start, (size_t)(lexer.at - start)};
}

/* It does read the body of a constexpr function, and of one whose result is deduced. */
static Slice body_of(const Reader *reader, CXCursor function)
{
    Slice whole = text_of(reader, function);
    if (whole.length == 0 || whole.start[whole.length - 1] != '}')
        return skipped_body(reader, function);
    const char *brace =
        memchr(whole.start, function.kind == CXCursor_Constructor ? ')' : '{', whole.length);
    return brace ? (Slice){brace, whole.length - (size_t)(brace - whole.start)} : whole;
}

static void add_code(Reader *reader, CXCursor cursor, const char *name, Slice code,
                     const Strings *parameters)
{
    Arena *arena = reader->model->arena;
    const char *text = tokens_normalised(arena, code, parameters, reader->globals);
    add_words(reader->model, code);
    Definition *earlier = g_hash_table_lookup(reader->definitions, name);
    if (earlier) {
        earlier->text =
            text_or_digest(arena, arena_printf(reader->arena, "%s %s", earlier->text, text));
        return;
    }
    GPtrArray *all = reader->model->definitions;
    name = arena_string(arena, name);
    model_add_definition(reader->model,
                         (Constant){name, .place = translation_place(reader->parsed, cursor),
                                    .signs = declaration_is_private(cursor) ? SIGN_PRIVATE : 0},
                         DEFINITION_CODE, text);
    g_hash_table_insert(reader->definitions, (void *)name, all->pdata[all->len - 1]);
}

static const char *name_of(const Reader *reader, CXCursor cursor)
{
    return arena_own(reader->arena, scoped_name(reader->parsed, cursor), g_free);
}

/* A function of a template that has no body anywhere comes from the library. */
static void note_body(Reader *reader, CXCursor function, bool has_body)
{
    CXCursor first = libclang.getCanonicalCursor(function);
    Spot written = spot_written(reader->parsed->unit,
                                libclang.getRangeStart(libclang.getCursorExtent(function)));
    Spot spelled = spot_spelled(reader->parsed->unit, libclang.getCursorLocation(function));
    bool by_macro = written.file != spelled.file || spelled.offset < written.offset;
    if (has_body || by_macro || libclang.Cursor_isFunctionInlined(function))
        g_hash_table_insert(reader->undefined, g_memdup2(&first, sizeof first), NULL);
    else if (!g_hash_table_contains(reader->undefined, &first))
        g_hash_table_insert(reader->undefined, g_memdup2(&first, sizeof first),
                            (void *)name_of(reader, function));
}

static void read_function(Reader *reader, CXCursor function, bool in_template)
{
    Slice body = body_of(reader, function);
    bool is_templated = in_template || cursor_is_templated(function);
    if (is_templated)
        note_body(reader, function, body.length > 0);
    if (in_template)
        return;
    g_autoptr(Strings) parameters = g_ptr_array_new();
    g_autoptr(GArray) children = cursor_children(function);
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind != CXCursor_ParmDecl)
            continue;
        strings_add(parameters, intern_take(cursor_name(child)));
        add_words(reader->model, text_of(reader, cursor_expression(child)));
    }
    if (body.length == 0)
        return;
    /* `return {1};` calls a constructor that it does not name. */
    CXType result =
        libclang.getCanonicalType(libclang.getResultType(libclang.getCursorType(function)));
    const char *class = result.kind == CXType_Record
                            ? intern_take(cursor_name(libclang.getTypeDeclaration(result)))
                            : "";
    add_words(reader->model, (Slice){class, strlen(class)});
    const char *symbol = is_templated ? NULL : translation_symbol(reader->parsed, function);
    add_code(reader, function,
             symbol && *symbol ? name_demangled(symbol) : name_of(reader, function), body,
             parameters);
}

static void read_variable(Reader *reader, CXCursor variable)
{
    static const Strings none;
    CXCursor value = variable.kind == CXCursor_VarDecl
                         ? libclang.Cursor_getVarDeclInitializer(variable)
                         : cursor_expression(variable);
    Slice code = text_of(reader, value);
    if (libclang.Cursor_isNull(value) || cursor_is_templated(variable))
        return;
    add_words(reader->model, code);
    Constant like = {arena_string(reader->model->arena, name_of(reader, variable)),
                     .place = translation_place(reader->parsed, variable),
                     .signs = declaration_is_private(variable) ? SIGN_PRIVATE : 0};
    bool is_constant = variable.kind == CXCursor_VarDecl &&
                       libclang.isConstQualifiedType(
                           libclang.getCanonicalType(libclang.getCursorType(variable))) &&
                       !slice_holds(code, ",");
    if (variable.kind == CXCursor_VarDecl &&
        !(is_constant && model_add_value(reader->model, variable, like)) && code.length > 0)
        add_code(reader, variable, like.name, code, &none);
}

static void open_namespace(Reader *reader, CXCursor directive)
{
    g_autoptr(GArray) scopes = cursor_children(directive);
    g_autofree char *name =
        scopes->len > 0 ? cursor_name(g_array_index(scopes, CXCursor, scopes->len - 1)) : NULL;
    if (name)
        g_hash_table_add(reader->model->inline_words,
                         (void *)arena_printf(reader->model->arena, "%s::", name));
}

static void read_declaration(Reader *reader, CXCursor cursor, bool in_template)
{
    static const Strings none;
    bool is_template = cursor.kind == CXCursor_ClassTemplate ||
                       cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
    if (cursor_is_function(cursor) || cursor.kind == CXCursor_FunctionTemplate)
        read_function(reader, cursor, in_template);
    else if (!in_template && (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_FieldDecl))
        read_variable(reader, cursor);
    else if (cursor.kind == CXCursor_UsingDeclaration)
        add_words(reader->model, text_of(reader, cursor));
    else if (cursor.kind == CXCursor_UsingDirective || cursor.kind == CXCursor_NamespaceAlias)
        open_namespace(reader, cursor);
    if (is_template && !in_template && libclang.isCursorDefinition(cursor))
        add_code(reader, cursor, name_of(reader, cursor), text_of(reader, cursor), &none);
    g_autoptr(GArray) children =
        is_template || cursor_is_record(cursor) || cursor.kind == CXCursor_FriendDecl
            ? cursor_children(cursor)
            : NULL;
    for (guint i = 0; children && i < children->len; i++)
        read_declaration(reader, g_array_index(children, CXCursor, i), in_template || is_template);
}

void model_add_cxx_code(Model *model, const Translation *parsed, FileFilter *public,
                        GHashTable *globals)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) undefined = cursor_table_new();
    Reader reader = {model,    parsed, globals, arena, arena_table(arena, g_str_hash, g_str_equal),
                     undefined};
    g_autoptr(GArray) cursors =
        translation_declarations(parsed, libclang.getTranslationUnitCursor(parsed->unit));
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        bool is_directive =
            cursor.kind >= CXCursor_FirstPreprocessing && cursor.kind <= CXCursor_LastPreprocessing;
        if (!is_directive && translation_is_in(parsed, cursor, public))
            read_declaration(&reader, cursor, false);
    }
    GHashTableIter each;
    const char *name = NULL;
    for (g_hash_table_iter_init(&each, undefined);
         g_hash_table_iter_next(&each, NULL, (void **)&name);)
        if (name)
            g_hash_table_add(model->linked_templates, (void *)name_of_template(model->arena, name));
}

/* libclang has no cursor for the explicit instance of a function, so its tokens are all that is
 * known. Its name is the last word before its arguments or its parameters. */
static void add_extern_template(Model *model, const Source *source, Lexer lexer)
{
    Slice name = {0};
    int depth = 0;
    bool is_function = false;
    g_autoptr(GString) spelling = g_string_new("extern template");
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END && !token_is(token, ';');) {
        bool is_apart =
            token.kind == TOKEN_WORD && !strchr("<(:", spelling->str[spelling->len - 1]);
        g_string_append_printf(spelling, "%s%.*s", is_apart ? " " : "", (int)token.text.length,
                               token.text.start);
        depth += token_is(token, '<') - token_is(token, '>') - 2 * slice_is(token.text, ">>");
        if (depth == 0 && token_is(token, '(') && name.start && !slice_holds(name, "__")) {
            is_function = true;
            g_hash_table_add(
                model->linked_templates,
                (void *)arena_printf(model->arena, "%.*s", (int)name.length, name.start));
        }
        if (depth == 0 && token.kind == TOKEN_WORD && !slice_is(name, "operator"))
            name = token.text;
    }
    if (is_function && source)
        model_add_definition(
            model,
            (Constant){arena_string(model->arena, spelling->str), .place = {source->path, 0, 0}},
            DEFINITION_INSTANCE, "extern");
}

void model_add_cxx_text(Model *model, const Source *source)
{
    for (size_t i = 0; i < source->directive_count; i++)
        if (source->directives[i].kind == DIRECTIVE_DEFINE)
            add_words(model, source->directives[i].body);
    if (!slice_matches(source->text, "\\bextern[\\s\\\\]+template\\b"))
        return;
    Lexer lexer = lexer_for_fragment(source->text);
    for (Token token, previous = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END;
         previous = token) {
        const char *inside =
            token.kind == TOKEN_DIRECTIVE
                ? g_strstr_len(token.text.start, (gssize)token.text.length, "extern template")
                : NULL;
        if (inside)
            add_extern_template(
                model, NULL,
                lexer_for_fragment(
                    (Slice){inside, token.text.length - (size_t)(inside - token.text.start)}));
        else if (slice_is(token.text, "template") && slice_is(previous.text, "extern"))
            add_extern_template(model, source, lexer);
    }
}

static bool is_unused(const Model *model, const char *name, unsigned signs)
{
    g_autofree char *own = signs & SIGN_PRIVATE
                               ? g_strndup(name_unscoped(name), strcspn(name_unscoped(name), "(<"))
                               : NULL;
    return own && *own != '~' && !g_str_has_prefix(own, "operator") &&
           !g_hash_table_contains(model->inline_words, own);
}

void model_drop_unused_private(Model *model)
{
    guint kept = 0;
    EACH (Constant, constant, model->constants)
        if (!is_unused(model, constant->name, constant->signs))
            model->constants->pdata[kept++] = constant;
    g_ptr_array_set_size(model->constants, (gint)kept);
    kept = 0;
    EACH (Definition, definition, model->definitions)
        if (!is_unused(model, definition->name, definition->signs))
            model->definitions->pdata[kept++] = definition;
    g_ptr_array_set_size(model->definitions, (gint)kept);
}
