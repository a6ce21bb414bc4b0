#include "headers/doubts.h"

#include "headers/disputes.h"

typedef struct {
    Importer *importer;
    const char **unknown, **disputed;
} Doubts;

static enum CXChildVisitResult gather_doubts(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData data)
{
    const Doubts *doubts = data;
    if (cursor.kind == CXCursor_UnaryExpr && !*doubts->disputed)
        *doubts->disputed = dispute_in_sizeof(doubts->importer->unit, cursor);
    if (cursor.kind != CXCursor_TypeRef && cursor.kind != CXCursor_DeclRefExpr)
        return CXChildVisit_Recurse;
    CXCursor referenced = libclang.getCursorReferenced(cursor);
    if (referenced.kind == CXCursor_VarDecl && !*doubts->disputed)
        *doubts->disputed = dispute_in_object(doubts->importer->unit, referenced);
    if (referenced.kind == CXCursor_EnumConstantDecl)
        referenced = libclang.getCursorSemanticParent(referenced);
    const Type *type = import_type(doubts->importer, libclang.getCursorType(referenced));
    /* An undefined type can only be here as sizeof(T *). */
    if (!*doubts->unknown && !type_element(type)->incomplete)
        *doubts->unknown = type_unknown(type);
    if (!*doubts->disputed)
        *doubts->disputed = type_disputed(type);
    return CXChildVisit_Continue;
}

void import_expression_doubts(Importer *importer, CXCursor expression, const char **unknown,
                              const char **disputed)
{
    Doubts doubts = {importer, unknown, disputed};
    if (!libclang.Cursor_isNull(expression) &&
        gather_doubts(expression, expression, &doubts) == CXChildVisit_Recurse)
        libclang.visitChildren(expression, gather_doubts, &doubts);
}

void import_declarator_doubts(Importer *importer, CXCursor declaration, CXType type, Type *owner)
{
    CXType element = type;
    while (element.kind == CXType_ConstantArray || element.kind == CXType_IncompleteArray)
        element = libclang.getElementType(element);
    if (element.kind == CXType_Atomic)
        element = libclang.Type_getValueType(element);
    bool by_typeof = element.kind == CXType_Unexposed && libclang.Type_getSizeOf(element) >= 0 &&
                     libclang.getCanonicalType(element).kind != CXType_Pointer;
    if (!by_typeof && element.kind == type.kind && !libclang.Cursor_isBitField(declaration))
        return;
    g_autoptr(GArray) children = cursor_children(declaration);
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (libclang.isExpression(child.kind) || (by_typeof && child.kind == CXCursor_TypeRef))
            import_expression_doubts(importer, child, &owner->unknown, &owner->disputed);
    }
}
