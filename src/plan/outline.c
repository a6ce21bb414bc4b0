#include "plan/outline.h"

#include "plan/directives.h"
#include "plan/traits.h"

#include <string.h>

/* One declaration, as far as it has been read. */
typedef struct {
    const char *start;
    guint words;
    int braces, brackets;
    Slice function; /* the second or a later word, where the first round bracket follows it */
    bool opened, has_tag, is_enum, is_namespace, is_value, may_assert;
    bool after_tag;          /* the last word but one starts a type */
    bool measures, compares; /* of the current statement */
    bool in_call, is_extern;
    bool has_body; /* of a type */
} Declaration;

static bool starts_type(Slice word)
{
    return slice_is(word, "struct") || slice_is(word, "union") || slice_is(word, "enum") ||
           slice_is(word, "class") || slice_is(word, "typedef");
}

bool word_precedes_type(Slice word)
{
    return starts_type(word) || slice_is(word, "const") || slice_is(word, "volatile") ||
           slice_is(word, "typename");
}

bool word_is_keyword(Slice word)
{
    static const char *const types[] = {"void",  "char",   "short",  "int",      "long",
                                        "float", "double", "signed", "unsigned", "bool"};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (slice_is(word, types[i]))
            return true;
    return word_precedes_type(word);
}

static bool is_attribute(Slice word)
{
    return slice_is(word, "__attribute__") || slice_is(word, "__declspec") ||
           slice_is(word, "alignas") || slice_is(word, "_Alignas");
}

static void follow_word(Declaration *declaration, Slice word, Token before)
{
    declaration->words++;
    declaration->has_tag |=
        declaration->braces == 0 && declaration->brackets == 0 && starts_type(word);
    declaration->after_tag = starts_type(before.text);
    declaration->is_extern |= slice_is(word, "extern");
    declaration->is_enum |= slice_is(word, "enum");
    declaration->is_namespace |= slice_is(word, "namespace");
    declaration->measures |= slice_is(word, "sizeof");
    /* A statement that starts with a macro may compare inside that. */
    declaration->compares |= before.kind == TOKEN_PUNCTUATION &&
                             strchr(";{}", before.text.start[0]) && looks_like_macro(word);
}

static void follow_statement(Declaration *declaration, Token sign, Token before)
{
    declaration->compares |=
        (declaration->braces == 0 && token_is(sign, '[')) || token_is(sign, '<') ||
        token_is(sign, '>') ||
        (token_is(sign, '=') && (token_is(before, '=') || token_is(before, '!')));
    if (token_is(sign, ';')) {
        declaration->may_assert |= declaration->measures && declaration->compares;
        declaration->measures = declaration->compares = false;
    }
}

/* Whether the word before this sign is one that the declaration declares. A macro's first argument
 * may be. */
static bool names_what_precedes(const Declaration *declaration, char sign)
{
    if (declaration->brackets > 0)
        return declaration->in_call && declaration->brackets == 1;
    if (declaration->function.length > 0 && !declaration->has_tag)
        return false;
    return !declaration->is_value && strchr(declaration->braces == 0 ? "{;[=,:"
                                            : declaration->after_tag ? "{"
                                            : declaration->is_enum   ? "=,}"
                                                                     : "",
                                            sign);
}

static bool starts_call(const Declaration *declaration, Token before, char sign)
{
    return sign == '(' && !declaration->is_value && declaration->braces == 0 &&
           declaration->brackets == 0 && before.kind == TOKEN_WORD &&
           (declaration->words == 1 || looks_like_macro(before.text));
}

/* Returns whether the sign ends the declaration. A type's goes on after its brace. */
static bool follow_sign(Declaration *declaration, char sign, Token before)
{
    bool is_outermost = declaration->braces == 0 && declaration->brackets == 0;
    if (sign == '{' && is_outermost && (before.kind == TOKEN_LITERAL || declaration->is_namespace))
        return true;
    /* The body of a function that returns a struct. */
    if (sign == '{' && is_outermost && token_is(before, ')') && declaration->function.length > 0)
        declaration->has_tag = false;
    if (sign == '(' && is_outermost) {
        bool after_word = before.kind == TOKEN_WORD;
        declaration->in_call = starts_call(declaration, before, sign);
        if (after_word && !declaration->opened && !declaration->in_call &&
            !is_attribute(before.text))
            declaration->function = before.text;
    }
    declaration->has_body |= sign == '{' && declaration->has_tag;
    declaration->opened |=
        sign == '{' || (sign == '(' && is_outermost && !is_attribute(before.text));
    declaration->in_call &= sign == '(';
    declaration->is_value = declaration->brackets > 0
                                ? declaration->is_value
                                : sign == '=' || (declaration->is_value && !strchr(",;}>", sign));
    declaration->braces = MAX(declaration->braces + (sign == '{') - (sign == '}'), 0);
    declaration->brackets =
        MAX(declaration->brackets + (sign == '(' || sign == '[') - (sign == ')' || sign == ']'), 0);
    return declaration->braces == 0 && declaration->brackets == 0 &&
           (sign == ';' || (sign == '}' && !declaration->has_tag));
}

/* A declared name is followed by a sign, or by an attribute. */
static bool names_before(const Declaration *declaration, Token token)
{
    if (token.kind == TOKEN_PUNCTUATION)
        return names_what_precedes(declaration, token.text.start[0]);
    return token.kind == TOKEN_WORD && declaration->has_tag && declaration->braces == 0 &&
           declaration->brackets == 0 &&
           (is_attribute(token.text) || slice_is(token.text, "final"));
}

/* `token` has not been followed yet. */
static void note_name(const Declaration *declaration, Token before, Token token, GArray *names)
{
    bool is_outermost = declaration->braces == 0 && declaration->brackets == 0;
    NamedPassage named = {before.text, NULL,
                          names_before(declaration, token) ? NAME_DECLARED
                          : is_outermost && declaration->after_tag && token_is(token, '<')
                              ? NAME_SPECIALISED
                              : NAME_POSSIBLE};
    if (named.kind == NAME_DECLARED && declaration->brackets > 0)
        named.kind = NAME_ARGUMENT;
    if (token.kind == TOKEN_PUNCTUATION && starts_call(declaration, before, token.text.start[0]))
        named.kind = NAME_CALLED;
    if (before.kind == TOKEN_WORD &&
        (named.kind != NAME_POSSIBLE || (is_outermost && declaration->has_tag)) &&
        !word_is_keyword(before.text))
        g_array_append_val(names, named);
}

static void add_named(Arena *arena, Outline *outline, NamedPassage named)
{
    g_ptr_array_add(outline->named, arena_copy(arena, &named, sizeof named));
}

/* One that the file ends in may have swallowed others, through branches that each open a block. */
static void add_declaration(Arena *arena, Outline *outline, const Declaration *declaration,
                            Passage *passage, const GArray *names, bool is_cut)
{
    bool is_forward = declaration->has_tag && declaration->words == 2 && !declaration->opened;
    if (is_forward || declaration->words == 0)
        return;
    bool is_function = declaration->function.length > 0;
    bool is_named = is_function;
    for (guint i = 0; i < names->len; i++) {
        NamedPassage named = g_array_index(names, NamedPassage, i);
        if (named.kind == NAME_POSSIBLE && is_function && !declaration->has_tag)
            continue;
        named.passage = passage;
        g_ptr_array_add(named.kind == NAME_CALLED ? outline->calls : outline->named,
                        arena_copy(arena, &named, sizeof named));
        is_named |= named.kind != NAME_POSSIBLE;
    }
    if (is_function && !word_is_keyword(declaration->function))
        add_named(arena, outline, (NamedPassage){declaration->function, passage, NAME_OF_FUNCTION});
    if (is_cut || declaration->is_namespace || !is_named)
        g_ptr_array_add(outline->unnamed, passage);
    if ((!is_function && !declaration->is_extern) || declaration->may_assert ||
        declaration->has_body)
        g_ptr_array_add(outline->own, passage);
    g_ptr_array_add(outline->all, passage);
    for (size_t i = 0; i < passage->line_count; i++)
        if (passage->lines[i].kind == DIRECTIVE_INCLUDE &&
            (declaration->opened || declaration->has_tag))
            g_ptr_array_add(outline->fragments, (void *)&passage->lines[i]);
}

static void add_declarations(Arena *arena, Outline *outline, const Source *file, Slice text)
{
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(NamedPassage));
    Declaration declaration = {0};
    const Directive *next = file->directives;
    const Directive *first = next;
    Lexer lexer = lexer_for_file(text);
    for (Token token = {TOKEN_NUMBER, {"", 0}}, before = token; token.kind != TOKEN_END;
         before = token) {
        while ((token = lexer_next(&lexer)).kind == TOKEN_DIRECTIVE)
            next++;
        if (!declaration.start) {
            declaration.start = token.text.start;
            first = next;
        }
        note_name(&declaration, before, token, names);
        if (token.kind == TOKEN_WORD)
            follow_word(&declaration, token.text, before);
        else
            follow_statement(&declaration, token, before);
        if (token.kind != TOKEN_END && (token.kind != TOKEN_PUNCTUATION ||
                                        !follow_sign(&declaration, token.text.start[0], before)))
            continue;
        Passage passage = {file,
                           {declaration.start, (size_t)(lexer.at - declaration.start)},
                           first,
                           (size_t)(next - first)};
        add_declaration(arena, outline, &declaration, arena_copy(arena, &passage, sizeof passage),
                        names,
                        token.kind == TOKEN_END && declaration.braces + declaration.brackets > 0);
        g_array_set_size(names, 0);
        declaration = (Declaration){0};
    }
}

bool macro_may_declare(const Directive *macro)
{
    Lexer lexer = lexer_for_fragment(macro->body);
    bool has_type = false;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (slice_is(token.text, "_Pragma") || slice_is(token.text, "typedef") ||
            slice_is(token.text, "using") || (has_type && token_is(token, '{')))
            return true;
        has_type = (token.kind == TOKEN_WORD && starts_type(token.text)) ||
                   (has_type && !token_is(token, '*') && !token_is(token, ';'));
    }
    return false;
}

static void add_directive(Arena *arena, Outline *outline, const Source *file, const Directive *line)
{
    Passage *passage =
        arena_copy(arena, &(Passage){file, .lines = line, .line_count = 1}, sizeof(Passage));
    if (line->kind == DIRECTIVE_DEFINE || line->kind == DIRECTIVE_UNDEF)
        add_named(arena, outline, (NamedPassage){line->name, passage, NAME_DECLARED});
    if (line->kind == DIRECTIVE_INCLUDE || line->kind == DIRECTIVE_PRAGMA ||
        reserved_setting(line) == RESERVED_LAYOUT ||
        (line->kind == DIRECTIVE_DEFINE && macro_may_declare(line)))
        g_ptr_array_add(outline->unnamed, passage);
}

const Outline *outline_of(Arena *arena, const Source *file, const Directive *end)
{
    Outline *outline = ARENA_NEW(arena, Outline);
    *outline = (Outline){arena_list(arena), arena_list(arena), arena_list(arena),
                         arena_list(arena), arena_list(arena), arena_list(arena)};
    add_declarations(arena, outline, file,
                     end ? (Slice){file->text.start, (size_t)(end->line.start - file->text.start)}
                         : file->text);
    for (const Directive *line = file->directives;
         line < (end ? end : file->directives + file->directive_count); line++)
        add_directive(arena, outline, file, line);
    return outline;
}
