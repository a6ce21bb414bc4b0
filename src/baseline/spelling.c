#include "baseline/spelling.h"

#include "base/limits.h"

#include <string.h>

typedef struct {
    Model *model;
    GHashTable *named;
    const char *at;
    unsigned depth; /* derivations on the way here */
} Parser;

static bool accept(Parser *parser, const char *text)
{
    parser->at += strspn(parser->at, " ");
    size_t length = strlen(text);
    if (strncmp(parser->at, text, length) != 0 ||
        (g_ascii_isalpha(*text) && !strchr(" *&()[,", parser->at[length])))
        return false;
    parser->at += length;
    return true;
}

static Type *derive(Parser *parser, Type type, Type *target)
{
    type.target = target;
    return target && ++parser->depth < LIMIT_TYPE_DEPTH ? model_add_type(parser->model, type)
                                                        : NULL;
}

static Type *pointer_to(Parser *parser, Type *target, uint64_t length)
{
    uint32_t bytes = parser->model->pointer_bytes;
    return derive(parser,
                  (Type){TYPE_POINTER, .size_bytes = bytes, .align_bytes = bytes, .length = length},
                  target);
}

static unsigned read_qualifiers(Parser *parser)
{
    for (unsigned found = 0;;) {
        if (accept(parser, "const"))
            found |= 1U << TYPE_CONST;
        else if (accept(parser, "volatile"))
            found |= 1U << TYPE_VOLATILE;
        else
            return found;
    }
}

static Type *qualify(Parser *parser, unsigned qualifiers, Type *type)
{
    if (qualifiers & (1U << TYPE_VOLATILE))
        type = derive(parser, (Type){.kind = TYPE_VOLATILE}, type);
    return qualifiers & (1U << TYPE_CONST) ? derive(parser, (Type){.kind = TYPE_CONST}, type)
                                           : type;
}

static Type *read_type(Parser *parser);

static bool read_parameters(Parser *parser, Type *function)
{
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(Member));
    function->incomplete = accept(parser, ")");
    for (bool more = !function->incomplete && !accept(parser, "void)"); more;) {
        function->variadic = accept(parser, "...");
        Parser inner = *parser;
        inner.depth++;
        Member parameter = {.type = function->variadic || inner.depth >= LIMIT_TYPE_DEPTH
                                        ? NULL
                                        : read_type(&inner)};
        parser->at = inner.at;
        if (parameter.type && parameter.type->kind == TYPE_ARRAY)
            parameter.type = pointer_to(&inner, parameter.type->target, parameter.type->length);
        if (parameter.type)
            g_array_append_val(parameters, parameter);
        more = parameter.type && accept(parser, ",");
        if ((!parameter.type && !function->variadic) || (!more && !accept(parser, ")")))
            return false;
    }
    function->count = parameters->len;
    function->members =
        arena_copy(parser->model->arena, parameters->data, parameters->len * sizeof(Member));
    if (accept(parser, "{")) {
        size_t length = strcspn(parser->at, "}");
        function->convention = intern_take(g_strndup(parser->at, length));
        parser->at += length;
        return accept(parser, "}");
    }
    return true;
}

static Type *read_suffixes(Parser *parser, Type *type)
{
    Type derived = {.kind = TYPE_ARRAY};
    if (accept(parser, "[")) {
        derived.incomplete = !g_ascii_isdigit(*parser->at);
        derived.length = g_ascii_strtoull(parser->at, (char **)&parser->at, 10);
        if (!accept(parser, "]"))
            return NULL;
    } else if (accept(parser, "(")) {
        derived.kind = TYPE_FUNCTION;
        if (!read_parameters(parser, &derived))
            return NULL;
    } else {
        return type;
    }
    return ++parser->depth < LIMIT_TYPE_DEPTH ? derive(parser, derived, read_suffixes(parser, type))
                                              : NULL;
}

static const char *past_group(const char *at)
{
    for (unsigned open = 1; *at; at++) {
        if (*at == '`' && strchr(at + 1, '`'))
            at = strchr(at + 1, '`');
        open += (unsigned)((*at == '(') - (*at == ')'));
        if (open == 0)
            return at + 1;
    }
    return at;
}

static Type *read_pointer(Parser *parser, Type *target)
{
    PointerKind kind = accept(parser, "*")    ? POINTER_PLAIN
                       : accept(parser, "&&") ? POINTER_RVALUE_REFERENCE
                                              : POINTER_LVALUE_REFERENCE;
    parser->at += kind == POINTER_LVALUE_REFERENCE;
    Type *pointer = pointer_to(parser, target, 0);
    if (pointer)
        pointer->pointer_kind = kind;
    return qualify(parser, read_qualifiers(parser), pointer);
}

static bool starts_pointer(const char *at)
{
    at += strspn(at, " ");
    return *at == '*' || *at == '&';
}

/* In `(*)[4]` the suffix applies first, and then what stands in the brackets. */
static Type *read_declarator(Parser *parser, Type *type)
{
    while (type && starts_pointer(parser->at))
        type = read_pointer(parser, type);
    parser->at += strspn(parser->at, " ");
    if (!type || *parser->at != '(' || !starts_pointer(parser->at + 1))
        return type ? read_suffixes(parser, type) : NULL;
    const char *inside = parser->at + 1;
    parser->at = past_group(inside);
    type = read_suffixes(parser, type);
    const char *end = parser->at;
    parser->at = inside;
    type = read_declarator(parser, type);
    if (!accept(parser, ")"))
        return NULL;
    parser->at = end;
    return type;
}

static Type *read_type(Parser *parser)
{
    unsigned qualifiers = read_qualifiers(parser);
    bool is_quoted = accept(parser, "`");
    size_t length = strcspn(parser->at, is_quoted ? "`" : "*&()[,");
    g_autofree char *name = g_strchomp(g_strndup(parser->at, length));
    parser->at += length + (is_quoted && parser->at[length]);
    return read_declarator(parser,
                           qualify(parser, qualifiers, g_hash_table_lookup(parser->named, name)));
}

Type *spelling_parse(Model *model, GHashTable *named, const char *text)
{
    Parser parser = {model, named, text, 0};
    Type *type = read_type(&parser);
    return *parser.at ? NULL : type;
}
