#include "plan/definitions.h"

#include "model/conventions.h"
#include "model/cxx_names.h"
#include "model/name_set.h"

#include "model/type.h"
#include "plan/traits.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *tag; /* what a typedef stands for; NULL when it has none */
} Definition;

static const char *intern_word(Token token)
{
    return intern_take(g_strndup(token.text.start, token.text.length));
}

static bool is_keyword(Token token)
{
    return slice_is(token.text, "struct") || slice_is(token.text, "class") ||
           slice_is(token.text, "union") || slice_is(token.text, "enum");
}

static GArray *definitions_in(const Source *source)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Definition));
    Lexer lexer = lexer_for_file(source->text);
    unsigned depth = 0;
    bool in_typedef = false;
    bool in_namespace_head = false;
    bool in_head = false; /* of a class, up to its bases */
    Token tag = {0};
    Token before = {0}; /* the token before the previous one */
    for (Token token, previous = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END;
         previous = token) {
        bool ends_declarator = token_is(token, ';') || token_is(token, '[') ||
                               token_is(token, ',') || token_is(token, ')') ||
                               slice_is(token.text, "__attribute__");
        bool has_bases = in_head && (slice_is(token.text, "final") ||
                                     (token_is(token, ':') && token.text.start[1] != ':'));
        bool is_alias = token_is(token, '=') && slice_is(before.text, "using");
        in_head = is_keyword(token) ||
                  (in_head && (token.kind == TOKEN_WORD || *token.text.start == ':'));
        before = previous;
        if (previous.kind == TOKEN_WORD && !is_keyword(previous) &&
            (token_is(token, '{') || has_bases || is_alias ||
             (in_typedef && depth == 0 && ends_declarator))) {
            Definition definition = {
                intern_word(previous),
                tag.kind == TOKEN_WORD && !token_is(token, '{') ? intern_word(tag) : NULL};
            g_array_append_val(found, definition);
        }
        if (in_typedef && depth == 0 && is_keyword(previous))
            tag = token;
        /* The brace of extern "C" opens no scope, and a namespace's none that matters here. */
        depth += token_is(token, '{') && previous.kind != TOKEN_LITERAL && !in_namespace_head;
        in_namespace_head = slice_is(token.text, "namespace") ||
                            (in_namespace_head && !token_is(token, '{') && !token_is(token, ';'));
        depth -= token_is(token, '}') && depth > 0;
        if (depth == 0 && (token_is(token, ';') || slice_is(token.text, "typedef"))) {
            in_typedef = token.kind == TOKEN_WORD;
            tag = (Token){0};
        }
    }
    return found;
}

static bool mentions(const Source *source, const char *word)
{
    return source && slice_holds(source->text, word);
}

/* Searching for a few names is quicker than reading every file's definitions. */
static bool may_define(const Source *source, const Strings *names)
{
    enum {
        FEW = 32
    };
    EACH (const char, name, names)
        if (names->len > FEW || strpbrk(name, "*?") || mentions(source, name))
            return source != NULL;
    return false;
}

/* Adds to `tags`, unless it is NULL, what the typedefs among the names stand for. */
static void find_definers(Sources *sources, const Strings *files, const Strings *names,
                          Strings *tags, Strings *out, GPtrArray *seen)
{
    g_autoptr(Arena) arena = arena_new();
    NameSet wanted = name_set_new(arena);
    EACH (const char, name, names)
        name_set_add(&wanted, name);
    for (guint file = 0; names->len > 0 && file < files->len; file++) {
        const Source *source = source_load(sources, files->pdata[file], NULL);
        g_autoptr(GArray) definitions =
            source && (seen || may_define(source, names)) ? definitions_in(source) : NULL;
        bool defines = false;
        for (guint i = 0; definitions && i < definitions->len; i++) {
            const Definition *definition = &g_array_index(definitions, Definition, i);
            if (seen)
                g_ptr_array_add(seen, (void *)definition->name);
            if (!name_set_matches(&wanted, definition->name))
                continue;
            defines = true;
            if (tags && definition->tag && !name_set_matches(&wanted, definition->tag))
                strings_add(tags, definition->tag);
        }
        if (defines)
            strings_add_once(out, files->pdata[file]);
    }
}

void files_defining_types(Sources *sources, const Strings *files, const Strings *names,
                          Strings *out, GPtrArray *seen)
{
    g_autoptr(Strings) bare = g_ptr_array_new();
    g_autoptr(Strings) tags = g_ptr_array_new();
    EACH (const char, name, names) {
        const char *own = name_unscoped(name_without_keyword(name));
        strings_add(bare, intern_take(g_strndup(own, strcspn(own, "<"))));
    }
    find_definers(sources, files, bare, tags, out, seen);
    find_definers(sources, files, tags, NULL, out, NULL);
}

/* A declaration at file scope, as far as it has been read. */
typedef struct {
    bool has_type, is_static, is_typedef;
    bool derived; /* this declarator has a star, a bound or an initialiser behind it */
    Token name;
} Declaration;

static bool is_qualifier(Token token)
{
    return slice_is(token.text, "const") || slice_is(token.text, "volatile");
}

static void read_declaration(Declaration *it, Token token, const char *type, Strings *typedefs,
                             Strings *objects)
{
    if (token_is(token, ';') || token_is(token, ',') || token_is(token, '=') ||
        slice_is(token.text, "__attribute__")) {
        if (it->name.kind == TOKEN_WORD && !it->derived && !it->is_static)
            strings_add_once(it->is_typedef ? typedefs : objects, intern_word(it->name));
        it->name = (Token){0};
        it->derived = token_is(token, '=') || (it->derived && !token_is(token, ','));
        if (token_is(token, ';'))
            *it = (Declaration){0};
    } else if (!it->has_type) {
        it->is_static |= slice_is(token.text, "static");
        it->is_typedef |= slice_is(token.text, "typedef");
        it->has_type = slice_is(token.text, type);
        it->derived = false;
        it->name = (Token){0};
    } else if (token_is(token, '*') || token_is(token, '[')) {
        it->derived = true;
    } else if (token.kind == TOKEN_WORD && it->name.kind != TOKEN_WORD && !is_qualifier(token)) {
        it->name = token;
    }
}

static void objects_in(const Source *source, const char *type, Strings *typedefs, Strings *objects)
{
    Lexer lexer = lexer_for_file(source->text);
    Declaration declaration = {0};
    unsigned depth = 0;
    for (Token token, previous = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END;
         previous = token) {
        /* A function's body ends its declaration; the brace of extern "C" opens no scope. */
        if (depth == 0 && token_is(token, '{') && token_is(previous, ')'))
            declaration = (Declaration){0};
        depth += token_is(token, '(') || (token_is(token, '{') && previous.kind != TOKEN_LITERAL);
        if (depth == 0)
            read_declaration(&declaration, token, type, typedefs, objects);
        depth -= depth > 0 && (token_is(token, ')') || token_is(token, '}'));
    }
}

void objects_of_type(Sources *sources, const Strings *files, const char *type, Strings *out)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    strings_add(names, type);
    EACH (const char, name, names)
        EACH (const char, path, files) {
            const Source *source = source_load(sources, path, NULL);
            if (mentions(source, name))
                objects_in(source, name, names, out);
        }
}

/* Adds each word that stands at file scope between the start of a declaration and a name. */
static void add_object_types(const Source *source, Strings *tags, GHashTable *others)
{
    Lexer lexer = lexer_for_file(source->text);
    unsigned depth = 0;
    bool is_typedef = false;
    for (Token keyword = {0}, type = {0}, name = {0}, next;
         (next = lexer_next(&lexer)).kind != TOKEN_END; keyword = type, type = name, name = next) {
        bool ends_name = !token_is(next, '(') && !token_is(next, '*') && !token_is(next, '{');
        if (depth == 0 && !is_typedef && type.kind == TOKEN_WORD && name.kind == TOKEN_WORD &&
            ends_name && !is_qualifier(name)) {
            if (is_keyword(keyword))
                strings_add_once(tags, intern_word(type));
            else
                g_hash_table_add(others, (void *)intern_word(type));
        }
        is_typedef =
            slice_is(next.text, "typedef") || (is_typedef && !(depth == 0 && token_is(next, ';')));
        depth += token_is(next, '(') || (token_is(next, '{') && name.kind != TOKEN_LITERAL);
        depth -= depth > 0 && (token_is(next, ')') || token_is(next, '}'));
    }
}

void opaque_types_of_objects(Sources *sources, const Strings *files, Strings *out)
{
    g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Definition));
    EACH (const char, path, files) {
        const Source *source = source_load(sources, path, NULL);
        g_autoptr(GArray) own = source ? definitions_in(source) : NULL;
        if (!own)
            continue;
        g_array_append_vals(all, own->data, own->len);
        add_object_types(source, out, others);
    }
    for (guint i = 0; i < all->len; i++) {
        const Definition *definition = &g_array_index(all, Definition, i);
        if (definition->tag && g_hash_table_contains(others, definition->name))
            strings_add_once(out, definition->tag);
    }
    for (guint i = 0; i < all->len; i++)
        if (!g_array_index(all, Definition, i).tag)
            g_ptr_array_remove(out, (void *)g_array_index(all, Definition, i).name);
}

/* An array may also be written through a macro, or a typedef of a name such as pad_t. */
static bool may_be_array(Token token)
{
    g_autofree char *word =
        token.kind == TOKEN_WORD ? g_strndup(token.text.start, token.text.length) : NULL;
    return token_is(token, '[') || token.kind == TOKEN_DIRECTIVE ||
           (word && (looks_like_macro(token.text) || name_hints_at(word, HINT_STORAGE)));
}

bool definition_may_hold_array(const Source *source, const Strings *tags)
{
    Lexer lexer = lexer_for_file(source->text);
    unsigned depth = 0;
    for (Token token, previous = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END;
         previous = token) {
        if (depth > 0 && may_be_array(token))
            return true;
        depth += token_is(token, '{') && (depth > 0 || (previous.kind == TOKEN_WORD &&
                                                        strings_have(tags, intern_word(previous))));
        depth -= depth > 0 && token_is(token, '}');
    }
    return false;
}
