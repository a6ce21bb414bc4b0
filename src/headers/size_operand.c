#include "headers/size_operand.h"

#include "headers/expressions.h"

/* The tree of `sizeof(T *)` is that of `sizeof(T)`, so only the text tells them apart. */
static Token token_after(CXCursor name)
{
    Lexer lexer = lexer_for_fragment(spot_rest(
        spot_spelled(libclang.Cursor_getTranslationUnit(name), libclang.getCursorLocation(name))));
    lexer_next(&lexer);
    Token next = lexer_next(&lexer);
    while (slice_is(next.text, "const") || slice_is(next.text, "volatile"))
        next = lexer_next(&lexer);
    return next;
}

CXCursor size_operand(CXCursor size)
{
    g_autoptr(GArray) children = cursor_children(size);
    for (guint i = 0; i + 1 < children->len; i++) {
        CXCursor scope = g_array_index(children, CXCursor, i);
        if (scope.kind != CXCursor_NamespaceRef && scope.kind != CXCursor_TypeRef)
            return libclang.getNullCursor();
    }
    CXCursor last = children->len ? g_array_index(children, CXCursor, children->len - 1)
                                  : libclang.getNullCursor();
    return last.kind == CXCursor_TypeRef && token_is(token_after(last), '*')
               ? libclang.getNullCursor()
               : last;
}

/* The macro offsetof has the text, and the tree has its arguments: the type, then the members. */
static char *offset_text(CXCursor offset)
{
    g_autoptr(GArray) children = cursor_children(offset);
    GString *text = g_string_new("the part before ");
    const char *separator = "";
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind != CXCursor_TypeRef && child.kind != CXCursor_MemberRef)
            continue;
        g_autofree char *name = cursor_name(libclang.getCursorReferenced(child));
        /* A member with no name is spelt as its type. */
        if (!text_matches(name, "^\\w+$"))
            continue;
        g_string_append_printf(text, "%s%s", separator, name);
        separator = ".";
    }
    return g_string_free(text, FALSE);
}

char *size_operand_text(const Translation *parsed, CXCursor expression)
{
    CXCursor size = expression_first_size(parsed, expression);
    CXCursor member = expression_addressed_member(size);
    if (!libclang.Cursor_isNull(member))
        return cursor_name(member);
    if (size.kind == CXCursor_UnexposedExpr)
        return offset_text(size);
    Spot spot = spot_spelled(parsed->unit, libclang.getCursorLocation(size));
    Lexer lexer = lexer_for_fragment(spot_rest(spot));
    lexer_next(&lexer);
    GString *text = g_string_new("");
    unsigned depth = token_is(lexer_next(&lexer), '(');
    for (Token token; depth > 0 && (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        depth += (unsigned)(token_is(token, '(') - token_is(token, ')'));
        if (depth == 0 || slice_is(token.text, "struct") || slice_is(token.text, "union"))
            continue;
        if (text->len > 0 && g_ascii_isspace(token.text.start[-1]))
            g_string_append_c(text, ' ');
        g_string_append_len(text, token.text.start, (gssize)token.text.length);
    }
    return g_string_free(text, FALSE);
}

static enum CXChildVisitResult keep_name(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                         CXClientData last)
{
    if (cursor.kind == CXCursor_TypeRef || cursor.kind == CXCursor_DeclRefExpr ||
        cursor.kind == CXCursor_MemberRefExpr)
        *(CXCursor *)last = cursor;
    return CXChildVisit_Recurse;
}

CXCursor last_name_in(CXCursor parent)
{
    CXCursor name = libclang.getNullCursor();
    libclang.visitChildren(parent, keep_name, &name);
    return name;
}

CXCursor size_measured_name(const Translation *parsed, CXCursor size)
{
    if (size.kind != CXCursor_UnaryExpr || !expression_has_size(parsed, size))
        return libclang.getNullCursor();
    /* Where X is a macro's argument, a star may stand in the macro or in the argument. */
    g_autofree char *operand = size_operand_text(parsed, size);
    CXCursor name = last_name_in(size);
    Token next = token_after(name);
    return text_matches(operand, "^\\w+$") && (token_is(next, ')') || token_is(next, ','))
               ? libclang.getCursorReferenced(name)
               : libclang.getNullCursor();
}
