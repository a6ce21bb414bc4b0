#include "headers/names.h"

#include <string.h>

static bool is_class_template(CXCursor cursor)
{
    return cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

static void prepend_scopes(GString *name, CXCursor declaration)
{
    for (CXCursor scope = libclang.getCursorSemanticParent(declaration);;
         scope = libclang.getCursorSemanticParent(scope)) {
        bool is_namespace = scope.kind == CXCursor_Namespace;
        bool is_enum = scope.kind == CXCursor_EnumDecl;
        if (!is_namespace && !is_enum && scope.kind != CXCursor_LinkageSpec &&
            !cursor_is_record(scope) && !is_class_template(scope))
            return;
        bool is_anonymous = libclang.Cursor_isAnonymous(scope);
        if (scope.kind == CXCursor_LinkageSpec ||
            (is_enum ? !libclang.EnumDecl_isScoped(scope) : is_anonymous && !is_namespace))
            continue;
        g_autofree char *own = is_anonymous ? g_strdup("(anonymous namespace)")
                                            : take_string(libclang.getCursorDisplayName(scope));
        g_string_prepend(g_string_prepend(name, "::"), own);
    }
}

static char *with_scopes(const Translation *parsed, CXCursor declaration, char *own)
{
    if (!parsed->compiler->is_cxx)
        return own;
    GString *name = g_string_new(own);
    g_free(own);
    prepend_scopes(name, declaration);
    return g_string_free(name, FALSE);
}

char *scoped_name(const Translation *parsed, CXCursor declaration)
{
    return with_scopes(parsed, declaration, cursor_name(declaration));
}

static char *class_name(const Translation *parsed, CXCursor declaration, bool *is_tag)
{
    *is_tag = false;
    if (libclang.Cursor_isAnonymous(declaration))
        return NULL;
    char *own = take_string(libclang.getCursorDisplayName(declaration));
    /* Only the identifier that libclang makes for it tells a typedef's name from a tag. */
    g_autofree char *identifier =
        strchr(own, '<') ? NULL : take_string(libclang.getCursorUSR(declaration));
    g_autofree char *of_typedef = g_strconcat("A@", own, NULL);
    *is_tag = !identifier || !g_str_has_suffix(identifier, of_typedef);
    return with_scopes(parsed, declaration, own);
}

char *declaration_name(const Translation *parsed, CXCursor declaration, bool *is_tag)
{
    if (parsed->compiler->is_cxx)
        return class_name(parsed, declaration, is_tag);
    /* The cursor's own spelling of an untagged type differs between libclang versions. */
    g_autofree char *spelling =
        take_string(libclang.getTypeSpelling(libclang.getCursorType(declaration)));
    const char *space = strchr(spelling, ' ');
    *is_tag = space != NULL;
    return strchr(spelling, '(') ? NULL : g_strdup(space ? space + 1 : spelling);
}

bool declaration_is_private(CXCursor declaration)
{
    for (CXCursor parent; cursor_is_record(parent = libclang.getCursorSemanticParent(declaration));
         declaration = parent)
        if (libclang.getCXXAccessSpecifier(declaration) == CX_CXXPrivate)
            return true;
    return false;
}
