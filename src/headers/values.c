#include "headers/values.h"

#include "base/lexer.h"
#include "headers/tokens.h"
#include "model/conventions.h"

#include <string.h>

void model_add_definition(Model *model, Constant like, DefinitionKind kind, const char *text)
{
    Definition definition = {like.name, kind, text, like.place, like.signs};
    g_ptr_array_add(model->definitions, arena_copy(model->arena, &definition, sizeof definition));
}

/* Spells an address as its object, members and indexes, whatever casts surround it. */
static enum CXChildVisitResult spell_address(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData data)
{
    GString *text = data;
    Number number;
    char digits[24];
    if (!libclang.isExpression(cursor.kind))
        return CXChildVisit_Continue;
    if (cursor_integer(cursor, &number)) {
        if (number.bits != 0)
            g_string_append_printf(text, " + %s", number_text(number, digits));
        return CXChildVisit_Continue;
    }
    libclang.visitChildren(cursor, spell_address, text);
    g_autofree char *name = cursor_name(cursor);
    if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr)
        g_string_append_printf(text, "%s%s", cursor.kind == CXCursor_DeclRefExpr ? "&" : ".", name);
    return CXChildVisit_Continue;
}

static enum CXChildVisitResult spell_string(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                            CXClientData text)
{
    g_autofree char *literal = cursor.kind == CXCursor_StringLiteral ? cursor_name(cursor) : NULL;
    if (literal)
        g_string_append(text, literal);
    return CXChildVisit_Recurse;
}

static bool add_real(Model *model, CXCursor expression, Constant like)
{
    CXEvalResult result = libclang.Cursor_Evaluate(expression);
    bool real = result && libclang.EvalResult_getKind(result) == CXEval_Float;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (real)
        model_add_definition(
            model, like, DEFINITION_REAL,
            arena_string(model->arena, g_ascii_dtostr(digits, sizeof digits,
                                                      libclang.EvalResult_getAsDouble(result))));
    if (result)
        libclang.EvalResult_dispose(result);
    return real;
}

bool model_add_value(Model *model, CXCursor expression, Constant like)
{
    if (cursor_integer(expression, &like.value)) {
        g_ptr_array_add(model->constants, arena_copy(model->arena, &like, sizeof like));
        return true;
    }
    if (add_real(model, expression, like))
        return true;
    g_autoptr(GString) text = g_string_new("");
    libclang.visitChildren(expression, spell_string, text);
    DefinitionKind kind = text->len ? DEFINITION_STRING : DEFINITION_ADDRESS;
    if (kind == DEFINITION_ADDRESS)
        libclang.visitChildren(expression, spell_address, text);
    /* What names two objects computes something. */
    if (kind == DEFINITION_ADDRESS &&
        (!strchr(text->str, '&') || text_matches(text->str, "&(\\w+)\\b.*&(?!\\1\\b)")))
        return false;
    model_add_definition(model, like, kind, text_or_digest(model->arena, text->str));
    return true;
}

Slice text_between(const Translation *parsed, CXSourceLocation from, CXSourceLocation to)
{
    CXFile file = NULL;
    CXFile other = NULL;
    unsigned start = 0;
    unsigned end = 0;
    size_t length = 0;
    libclang.getExpansionLocation(from, &file, NULL, NULL, &start);
    libclang.getExpansionLocation(to, &other, NULL, NULL, &end);
    const char *text = file ? libclang.getFileContents(parsed->unit, file, &length) : NULL;
    return text && file == other && start <= end && end <= length
               ? (Slice){text + start, end - start}
               : (Slice){"", 0};
}

void model_add_inline(Model *model, const Translation *parsed, CXCursor declaration,
                      GHashTable *globals)
{
    g_autoptr(Strings) parameters = g_ptr_array_new();
    CXSourceRange extent = libclang.getCursorExtent(declaration);
    Slice code = {"", 0};
    CXCursor value = libclang.getNullCursor();
    if (declaration.kind == CXCursor_FunctionDecl) {
        /* The parser skips the body, which follows what it read. */
        Spot end = spot_written(parsed->unit, libclang.getRangeEnd(extent));
        code = block_at(spot_rest(end));
        for (int i = 0; code.length > 0 && i < libclang.Cursor_getNumArguments(declaration); i++)
            strings_add(parameters, intern_take(cursor_name(
                                        libclang.Cursor_getArgument(declaration, (unsigned)i))));
    } else if (libclang.getCursorLinkage(declaration) == CXLinkage_Internal) {
        value = cursor_expression(declaration);
        extent = libclang.getCursorExtent(value);
        code = text_between(parsed, libclang.getRangeStart(extent), libclang.getRangeEnd(extent));
    }
    if (code.length == 0)
        return;
    /* The same body means something else with other parameters. */
    g_autofree char *type =
        take_string(libclang.getTypeSpelling(libclang.getCursorType(declaration)));
    g_autofree char *typed = g_strdup_printf("%.*s %s", (int)code.length, code.start, type);
    code = libclang.Cursor_isNull(value) && !strstr(type, " at ") ? (Slice){typed, strlen(typed)}
                                                                  : code;
    g_autofree char *name = cursor_name(declaration);
    Constant like = {arena_string(model->arena, name),
                     .place = translation_place(parsed, declaration)};
    if (libclang.Cursor_isNull(value) || value.kind == CXCursor_InitListExpr ||
        !model_add_value(model, declaration, like))
        model_add_definition(model, like, DEFINITION_CODE,
                             tokens_normalised(model->arena, code, parameters, globals));
}

static bool is_next(const Constant *a, const Constant *b)
{
    const char *last = strrchr(a->name, '_');
    size_t prefix = last ? strcspn(a->name, "_") + 1 : 0;
    return prefix > 0 && a->place.file == b->place.file && strncmp(a->name, b->name, prefix) == 0 &&
           (b->value.bits == a->value.bits + 1 ||
            (a->value.bits > 0 && b->value.bits == 2 * a->value.bits));
}

void mark_series(const GPtrArray *constants, guint first)
{
    /* Two neighbours may follow each other by chance, as a major and a minor version do. */
    for (guint i = first; i + 2 < constants->len; i++) {
        Constant *const *three = (Constant *const *)constants->pdata + i;
        if (!is_next(three[0], three[1]) || !is_next(three[1], three[2]))
            continue;
        int releases = 0;
        for (int k = 0; k < 3; k++)
            releases += name_is_of_release(three[k]->name);
        for (int k = 0; k < 3 && releases < 2; k++)
            three[k]->signs |= SIGN_IN_SERIES;
    }
}
