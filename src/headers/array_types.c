#include "headers/array_types.h"

#include "headers/expressions.h"

static void add_type(GArray *types, CXType type)
{
    g_array_append_val(types, type);
}

/* The canonical types of which the cursor's is composed, and that itself. A name stands for its
 * template arguments. */
static GArray *types_of(CXCursor cursor)
{
    GArray *types = g_array_new(FALSE, FALSE, sizeof(CXType));
    if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr) {
        CXCursor named = libclang.getCursorReferenced(cursor);
        for (int i = 0; i < libclang.Cursor_getNumTemplateArguments(named); i++)
            add_type(types, libclang.Cursor_getTemplateArgumentType(named, (unsigned)i));
    } else {
        add_type(types, libclang.getCursorType(cursor));
    }
    for (guint i = 0; i < types->len && i < DEEPEST_EXPRESSION; i++) {
        CXType type = libclang.getCanonicalType(g_array_index(types, CXType, i));
        g_array_index(types, CXType, i) = type;
        type_add_parts(type, types);
        for (int at = 0; at < libclang.Type_getNumTemplateArguments(type); at++)
            add_type(types, libclang.Type_getTemplateArgumentAsType(type, (unsigned)at));
    }
    return types;
}

static bool spells_type(CXCursor cursor)
{
    enum CXCursorKind kind = cursor.kind;
    return kind == CXCursor_VarDecl || kind == CXCursor_ParmDecl || kind == CXCursor_FieldDecl ||
           cursor_is_typedef(cursor) || cursor_is_function(cursor) ||
           kind == CXCursor_CXXBaseSpecifier || kind == CXCursor_CStyleCastExpr ||
           kind == CXCursor_CompoundLiteralExpr ||
           (kind >= CXCursor_CXXStaticCastExpr && kind <= CXCursor_CXXFunctionalCastExpr) ||
           kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr;
}

static CXSourceLocation end_of(CXCursor cursor)
{
    return libclang.getRangeEnd(libclang.getCursorExtent(cursor));
}

bool is_array_length(const Translation *parsed, CXCursor holder, CXCursor expression)
{
    /* A sizeof shows no type. Its operand ends where it does, and has the size that it gives. */
    if (holder.kind == CXCursor_UnaryExpr)
        return !libclang.equalLocations(end_of(holder), end_of(expression)) ||
               !cursor_integer(expression, &(Number){0}) ||
               expression_value(holder) !=
                   (uint64_t)libclang.Type_getSizeOf(libclang.getCursorType(expression));
    g_autoptr(GArray) types = spells_type(holder) ? types_of(holder) : NULL;
    uint64_t mask = parsed->pointer_bytes == 4 ? UINT32_MAX : UINT64_MAX;
    for (guint i = 0; types && i < types->len; i++) {
        CXType type = g_array_index(types, CXType, i);
        Number value = {0};
        if (type.kind == CXType_DependentSizedArray ||
            (type.kind == CXType_ConstantArray && cursor_integer(expression, &value) &&
             ((value.bits ^ (uint64_t)libclang.getNumElements(type)) & mask) == 0))
            return true;
    }
    return false;
}

static enum CXChildVisitResult find_wrapped(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                            CXClientData found)
{
    g_autoptr(GArray) types = spells_type(cursor) ? types_of(cursor) : NULL;
    for (guint i = 0; types && i < types->len; i++) {
        CXType type = g_array_index(types, CXType, i);
        if (type.kind == CXType_ConstantArray && libclang.Type_getSizeOf(type) > INT32_MAX) {
            *(CXCursor *)found = cursor;
            return CXChildVisit_Break;
        }
    }
    return CXChildVisit_Recurse;
}

CXCursor find_wrapped_array(const Translation *parsed, FileFilter *wanted)
{
    CXCursor found = libclang.getNullCursor();
    CXCursor unit = libclang.getTranslationUnitCursor(parsed->unit);
    g_autoptr(GArray) declarations = translation_declarations(parsed, unit);
    for (guint i = 0; parsed->pointer_bytes == 4 && i < declarations->len; i++) {
        CXCursor declaration = g_array_index(declarations, CXCursor, i);
        if (translation_is_in(parsed, declaration, wanted) &&
            (find_wrapped(declaration, unit, &found) == CXChildVisit_Break ||
             libclang.visitChildren(declaration, find_wrapped, &found)))
            break;
    }
    return found;
}
