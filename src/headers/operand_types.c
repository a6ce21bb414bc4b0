#include "headers/operand_types.h"

#include "headers/gcc/divergence.h"

typedef struct {
    Importer *importer;
    const char **unknown, **disputed;
    unsigned calls; /* that lead to this expression */
} Inherited;

static enum CXChildVisitResult inherit_from_operand(CXCursor cursor, CXCursor parent,
                                                    CXClientData data);

/* `sizeof *f()` measures a type that nothing in it names. A constexpr function may measure what its
 * argument points to, or anything else. */
static void inherit_from_value(const Inherited *inherited, CXCursor expression)
{
    enum {
        MOST_CALLS = 4
    };
    CXType type = libclang.getCursorType(expression);
    CXType pointee = libclang.getPointeeType(type);
    if (inherited->calls > 0 && pointee.kind != CXType_Invalid)
        type = pointee;
    enum CXTypeKind kind = libclang.getCanonicalType(type).kind;
    if ((kind == CXType_Record || kind == CXType_ConstantArray) &&
        libclang.Type_getSizeOf(type) >= 0)
        *inherited->disputed = type_disputed(import_type(inherited->importer, type));
    if (expression.kind != CXCursor_CallExpr || inherited->calls == MOST_CALLS)
        return;
    const char *unknown = NULL;
    Inherited inner = {inherited->importer, &unknown, inherited->disputed, inherited->calls + 1};
    libclang.visitChildren(expression, inherit_from_operand, &inner);
    CXCursor function = libclang.getCursorDefinition(expression);
    if (cursor_prints(function, "constexpr"))
        libclang.visitChildren(function, inherit_from_operand, &inner);
}

static enum CXChildVisitResult inherit_from_operand(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                                    CXClientData data)
{
    const Inherited *inherited = data;
    if (cursor.kind == CXCursor_UnaryExpr && !*inherited->disputed)
        *inherited->disputed = dispute_in_sizeof(inherited->importer->unit, cursor);
    if (libclang.isExpression(cursor.kind) && !*inherited->disputed)
        inherit_from_value(inherited, cursor);
    if (cursor.kind != CXCursor_TypeRef && cursor.kind != CXCursor_DeclRefExpr)
        return CXChildVisit_Recurse;
    CXCursor referenced = libclang.getCursorReferenced(cursor);
    if (inherited->importer->unit->flags->is_cxx &&
        (cursor_is_templated(referenced) || cursor_is_function(referenced)))
        return CXChildVisit_Continue;
    if (referenced.kind == CXCursor_EnumConstantDecl)
        referenced = libclang.getCursorSemanticParent(referenced);
    const Type *type = import_type(inherited->importer, libclang.getCursorType(referenced));
    /* An undefined type can only be here as sizeof(T *). */
    if (!*inherited->unknown && !type_element(type)->incomplete)
        *inherited->unknown = type_unknown(type);
    if (!*inherited->disputed)
        *inherited->disputed = type_disputed(type);
    return CXChildVisit_Continue;
}

void import_operand_types(Importer *importer, CXCursor expression, const char **unknown,
                          const char **disputed)
{
    Inherited inherited = {importer, unknown, disputed, 0};
    if (!libclang.Cursor_isNull(expression) &&
        inherit_from_operand(expression, expression, &inherited) == CXChildVisit_Recurse)
        libclang.visitChildren(expression, inherit_from_operand, &inherited);
}

void import_declarator_operands(Importer *importer, CXCursor declaration, CXType type, Type *owner)
{
    CXType element = type;
    while (element.kind == CXType_ConstantArray || element.kind == CXType_IncompleteArray)
        element = libclang.getElementType(element);
    if (element.kind == CXType_Atomic)
        element = libclang.Type_getValueType(element);
    bool by_typeof = element.kind == CXType_Unexposed && !importer->unit->flags->is_cxx &&
                     libclang.Type_getSizeOf(element) >= 0 &&
                     libclang.getCanonicalType(element).kind != CXType_Pointer;
    if (!by_typeof && element.kind == type.kind && !libclang.Cursor_isBitField(declaration))
        return;
    g_autoptr(GArray) children = cursor_children(declaration);
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (libclang.isExpression(child.kind) || (by_typeof && child.kind == CXCursor_TypeRef))
            import_operand_types(importer, child, &owner->unknown, &owner->disputed);
    }
}
