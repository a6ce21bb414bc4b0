#include "headers/sized_names.h"

#include "headers/member_bound.h"

#include <string.h>

/* What a declaration holds, beside the marks of the names in it. */
enum {
    HOLDS_CHECK = 1 << 8, /* an assertion, a union, or a member or a bound with a size */
};

typedef struct {
    const Translation *parsed;
    GHashTable *names;
    bool has_grown;
} Naming;

typedef struct Part {
    Naming *naming;
    unsigned held;
    bool in_template, in_code;
    const struct Part *outer;
    const char *class_name; /* where it is a class template */
} Part;

static unsigned marks_of_cursor(const Naming *naming, CXCursor cursor)
{
    g_autofree char *name = cursor_name(cursor);
    return GPOINTER_TO_UINT(g_hash_table_lookup(naming->names, name));
}

static void add_name(Naming *naming, CXCursor declaration, unsigned marks)
{
    if (!marks)
        return;
    g_autofree char *spelling = cursor_name(declaration);
    /* An operator is used by its sign, and a constructor by its class's name. */
    const char *start = spelling + (cursor_is_operator(declaration) ? strlen("operator") : 0);
    start += *start == ' ';
    const char *name = intern_take(g_strndup(
        start, g_ascii_ispunct(*start) && *start != '_' ? strlen(start) : strcspn(start, "<[")));
    unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(naming->names, name));
    if (!*name || (known & marks) == marks)
        return;
    g_hash_table_insert(naming->names, (void *)name, GUINT_TO_POINTER(known | marks));
    naming->has_grown = true;
}

static bool is_template(CXCursor cursor)
{
    return cursor.kind == CXCursor_ClassTemplate || cursor.kind == CXCursor_FunctionTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization ||
           cursor.kind == CXCursor_TypeAliasTemplateDecl;
}

static bool is_union(CXCursor cursor)
{
    return cursor.kind == CXCursor_UnionDecl ||
           (is_template(cursor) && libclang.getTemplateCursorKind(cursor) == CXCursor_UnionDecl);
}

static bool may_be_storage(CXCursor field)
{
    CXType type = libclang.getCanonicalType(libclang.getCursorType(field));
    g_autofree char *name = cursor_name(field);
    bool is_array = libclang.getElementType(type).kind != CXType_Invalid;
    /* The type of a template's member may be anything in its instances. */
    return is_array || is_storage_type(type) || type.kind == CXType_Unexposed ||
           name_is_storage(name);
}

/* Within its own class, a template's name is the instance that is there already. */
static bool is_enclosing(const Part *part, CXCursor named)
{
    g_autofree char *name = cursor_name(named);
    for (; part; part = part->outer)
        if (g_strcmp0(part->class_name, name) == 0)
            return true;
    return false;
}

/* A member's name within offsetof is a reference, and any other is an expression. In a constant of
 * C, that too can only be an offset. */
static unsigned held_by_itself(const Part *outer, CXCursor cursor, CXCursor parent)
{
    const Naming *naming = outer->naming;
    bool is_offsetof = (cursor.kind == CXCursor_MemberRef && libclang.isExpression(parent.kind)) ||
                       (cursor.kind == CXCursor_MemberRefExpr && !naming->parsed->compiler->is_cxx);
    if (cursor.kind == CXCursor_UnaryExpr || is_offsetof)
        return MARK_SIZED;
    if (cursor.kind == CXCursor_FieldDecl && is_union(parent) && may_be_storage(cursor))
        return HOLDS_CHECK;
    bool is_name = cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr ||
                   libclang.isReference(cursor.kind);
    if (!is_name || g_hash_table_size(naming->names) == 0)
        return 0;
    CXCursor named = libclang.getCursorReferenced(cursor);
    unsigned marks = marks_of_cursor(naming, libclang.isDeclaration(named.kind) ? named : cursor);
    return marks && cursor.kind == CXCursor_TypeRef && is_enclosing(outer, named) ? 0 : marks;
}

static bool is_constant(CXCursor cursor)
{
    if (cursor.kind == CXCursor_VarDecl)
        return libclang.isConstQualifiedType(libclang.getCursorType(cursor));
    if (cursor_is_function(cursor) || cursor.kind == CXCursor_FunctionTemplate)
        return cursor_prints(cursor, "constexpr") || cursor_prints(cursor, "consteval");
    return cursor.kind == CXCursor_EnumConstantDecl || cursor_is_typedef(cursor) ||
           cursor.kind == CXCursor_TypeAliasTemplateDecl;
}

static unsigned marks_for(const Part *part, CXCursor declaration)
{
    bool is_cxx = part->naming->parsed->compiler->is_cxx;
    /* A function with a body that is no template makes its instances by itself. */
    bool is_complete = !part->in_template && cursor_is_function(declaration) &&
                       libclang.isCursorDefinition(declaration);
    unsigned marks = is_complete ? 0 : part->held & MARK_TEMPLATE;
    if (part->in_template && (part->held & HOLDS_CHECK))
        marks |= MARK_TEMPLATE;
    /* libclang shows nothing of a variable template. */
    if (is_cxx && declaration.kind == CXCursor_UnexposedDecl)
        marks |= MARK_SIZED;
    bool is_field = declaration.kind == CXCursor_FieldDecl || declaration.kind == CXCursor_ParmDecl;
    if ((part->held & MARK_SIZED) && is_constant(declaration) &&
        (is_cxx || declaration.kind != CXCursor_VarDecl || cursor_prints(declaration, "constexpr")))
        marks |= MARK_SIZED;
    return is_field ? 0 : marks;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Part *outer = data;
    bool is_body = cursor.kind == CXCursor_CompoundStmt;
    /* A lambda may be a template, and nothing shows that. */
    bool is_lambda = is_body && parent.kind == CXCursor_LambdaExpr;
    if (is_body && !is_lambda && !outer->in_template && !outer->in_code && !is_constant(parent))
        return CXChildVisit_Continue;
    Part part = {outer->naming, held_by_itself(outer, cursor, parent), outer->in_template,
                 outer->in_code || is_body, .outer = outer};
    bool takes_constant = cursor.kind == CXCursor_StaticAssert ||
                          cursor.kind == CXCursor_FieldDecl || cursor_is_typedef(cursor) ||
                          cursor.kind == CXCursor_CXXBaseSpecifier;
    if (!libclang.isDeclaration(cursor.kind) && !is_body && !takes_constant) {
        outer->held |= part.held;
        return CXChildVisit_Recurse;
    }
    part.in_template |= is_template(cursor) ||
                        (part.naming->parsed->compiler->is_cxx && cursor_is_templated(cursor));
    g_autofree char *name = cursor.kind == CXCursor_ClassTemplate ? cursor_name(cursor) : NULL;
    part.class_name = name;
    libclang.visitChildren(cursor, visit, &part);
    /* An enumerator without a value goes on from the one before. */
    if (cursor.kind == CXCursor_EnumConstantDecl)
        part.held |= outer->held & MARK_SIZED;
    /* A size can reach a template's assertion in too many ways to follow. */
    if ((takes_constant && (part.held & MARK_SIZED)) || cursor.kind == CXCursor_StaticAssert)
        part.held |= HOLDS_CHECK;
    if (is_lambda && (part.held & HOLDS_CHECK))
        part.held |= MARK_TEMPLATE;
    unsigned marks = libclang.isDeclaration(cursor.kind) ? marks_for(&part, cursor) : 0;
    enum CXCursorKind kind = cursor.kind == CXCursor_FunctionTemplate
                                 ? libclang.getTemplateCursorKind(cursor)
                                 : CXCursor_NoDeclFound;
    bool is_method = kind == CXCursor_CXXMethod;
    bool is_called_unnamed = kind == CXCursor_Constructor || kind == CXCursor_ConversionFunction ||
                             (is_method && cursor_is_operator(cursor));
    if (is_called_unnamed && (marks & MARK_TEMPLATE))
        add_name(part.naming, libclang.getCursorSemanticParent(cursor), MARK_TEMPLATE);
    else if (!part.in_code)
        add_name(part.naming, cursor, marks);
    /* A member template that is called by its name makes no instance where only its class is named.
     */
    bool is_called_by_name = is_method && !is_called_unnamed;
    if (!is_called_by_name)
        outer->held |= part.held | (marks & MARK_TEMPLATE);
    return CXChildVisit_Continue;
}

bool sized_names_find(const Translation *parsed, FileFilter *wanted, GHashTable *names)
{
    Naming naming = {parsed, names, false};
    CXCursor unit = libclang.getTranslationUnitCursor(parsed->unit);
    g_autoptr(GArray) cursors = translation_declarations(parsed, unit);
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        if (!parsed->compiler->is_cxx &&
            (cursor.kind == CXCursor_FunctionDecl ||
             (cursor.kind == CXCursor_VarDecl && !is_constant(cursor))))
            continue;
        if (translation_is_in(parsed, cursor, wanted))
            visit(cursor, unit, &(Part){.naming = &naming});
    }
    return naming.has_grown;
}

Marks unit_marks(const Unit *unit, FileFilter *wanted)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    Marks marks = {unit->setting->lexicon,
                   arena_own(unit->arena, g_byte_array_new(), (GDestroyNotify)g_byte_array_unref)};
    sized_names_find(unit->parsed, wanted, names);
    marks_add_names(&marks, names);
    return marks;
}
