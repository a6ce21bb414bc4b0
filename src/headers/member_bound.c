#include "headers/member_bound.h"

#include "model/pad_unions.h"

/* NULL for a type that is no record. */
static char *record_name(CXType type)
{
    CXType canonical = libclang.getCanonicalType(type);
    if (canonical.kind != CXType_Record)
        return NULL;
    /* The declaration's type has no qualifiers. */
    CXType bare = libclang.getCursorType(libclang.getTypeDeclaration(canonical));
    return take_string(libclang.getTypeSpelling(bare));
}

bool is_std_array(CXType type)
{
    g_autofree char *name = record_name(type);
    return name_is_std_array(name) && g_str_has_suffix(name, ">");
}

bool array_class_of(CXType type, ArrayClass *array)
{
    CXType canonical = libclang.getCanonicalType(type);
    CXCursor class = libclang.getTypeDeclaration(canonical);
    g_autofree char *name = record_name(type);
    if (!name || !g_str_has_suffix(name, ">"))
        return false;
    if (name_is_std_array(name)) {
        /* An alias that is written as the argument tells how the element's length came about. */
        CXType element = libclang.Type_getTemplateArgumentAsType(canonical, 0);
        CXType written = libclang.Type_getTemplateArgumentAsType(type, 0);
        *array = (ArrayClass){
            libclang.equalTypes(libclang.getCanonicalType(written), element) ? written : element,
            libclang.Cursor_getTemplateArgumentUnsignedValue(class, 1)};
        return true;
    }
    g_autoptr(GArray) members = cursor_members(class);
    CXType only =
        members->len == 1 ? libclang.getCursorType(g_array_index(members, CXCursor, 0)) : canonical;
    *array = (ArrayClass){libclang.getElementType(only), (uint64_t)libclang.getNumElements(only)};
    return only.kind == CXType_ConstantArray;
}

bool is_storage_type(CXType type)
{
    g_autofree char *name = record_name(type);
    if (!name)
        return libclang.getCanonicalType(type).kind == CXType_ConstantArray;
    return name_is_std_storage(name) ||
           (g_str_has_suffix(name, ">") && array_class_of(type, &(ArrayClass){0}));
}

/* A member's initializer is among its children too. */
static bool is_length(CXCursor child)
{
    enum CXTypeKind kind = libclang.getCanonicalType(libclang.getCursorType(child)).kind;
    return libclang.isExpression(child.kind) && kind != CXType_ConstantArray &&
           kind != CXType_Record;
}

/* An alias template may compute the length from its argument, so the value has to match. */
CXCursor bound_of_array_class(CXCursor declaration, uint64_t length)
{
    CXType type = libclang.getCursorType(declaration);
    for (;;) {
        g_autoptr(GArray) children = cursor_children(declaration);
        for (guint i = children->len; i-- > 0;) {
            CXCursor child = g_array_index(children, CXCursor, i);
            Number value;
            if (is_length(child) && cursor_integer(child, &value) && value.bits == length)
                return child;
        }
        declaration = libclang.getTypeDeclaration(type);
        if (!cursor_is_typedef(declaration))
            return libclang.getNullCursor();
        type = libclang.getTypedefDeclUnderlyingType(declaration);
    }
}

CXCursor bound_of_member(CXCursor field, unsigned dimension)
{
    CXCursor declaration = field;
    CXType type = libclang.getCursorType(field);
    ArrayClass array;
    if (dimension == 0 && array_class_of(type, &array))
        return bound_of_array_class(field, array.length);
    guint from_last = 0;
    while (libclang.getCanonicalType(type).kind == CXType_ConstantArray) {
        CXCursor named = type.kind == CXType_Typedef || type.kind == CXType_Elaborated
                             ? libclang.getTypeDeclaration(type)
                             : libclang.getNullCursor();
        if (cursor_is_typedef(named)) {
            declaration = named;
            type = libclang.getTypedefDeclUnderlyingType(named);
            from_last = 0;
        } else if (dimension-- > 0) {
            type = libclang.getElementType(type);
            from_last++;
        } else {
            /* libclang lists the innermost length first. */
            g_autoptr(GArray) children = cursor_children(declaration);
            for (guint i = children->len; i-- > 0;)
                if (is_length(g_array_index(children, CXCursor, i)) && from_last-- == 0)
                    return g_array_index(children, CXCursor, i);
            break;
        }
    }
    return libclang.getNullCursor();
}
