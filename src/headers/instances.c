/* libclang lists no instances, so they are found by their uses: in the project's code first, and
 * then in the instances that were found. One that is only named has no definition. */
#include "headers/instances.h"

typedef struct {
    const Translation *parsed;
    FileFilter *wanted;
    GHashTable *seen;
    GArray *instances;        /* Instance; the work list */
    CXCursor use;             /* of the instance that is being searched; else null */
    GArray *indirect;         /* Use: followed last, so that an instance goes by its plainest use */
    guint searched, followed; /* how many of the instances, and of the indirect uses */
} Search;

typedef struct {
    CXType type;
    CXCursor use;
} Use;

static CXCursor outermost(const Search *search, CXCursor use)
{
    return libclang.Cursor_isNull(search->use) ? use : search->use;
}

static void add_indirect(const Search *search, CXType type, CXCursor use)
{
    if (libclang.getCanonicalType(type).kind > CXType_LastBuiltin)
        g_array_append_val(search->indirect, ((Use){type, outermost(search, use)}));
}

static void add_instance(const Search *search, CXCursor declaration, CXCursor use)
{
    if (libclang.Cursor_isNull(libclang.getSpecializedCursorTemplate(declaration)))
        return;
    CXCursor definition = libclang.getCursorDefinition(declaration);
    bool is_made = !libclang.Cursor_isNull(definition);
    if (!cursor_table_add(search->seen, is_made ? definition : declaration))
        return;
    if (is_made)
        g_array_append_val(search->instances, ((Instance){definition, outermost(search, use)}));
    CXType type = libclang.getCursorType(declaration);
    for (int i = 0; i < libclang.Type_getNumTemplateArguments(type); i++)
        add_indirect(search, libclang.Type_getTemplateArgumentAsType(type, (unsigned)i), use);
}

static void add_type(const Search *search, CXType used, CXCursor use)
{
    CXType type = libclang.getCanonicalType(used);
    while (type.kind == CXType_ConstantArray)
        type = libclang.getCanonicalType(libclang.getElementType(type));
    if (type.kind == CXType_Record)
        add_instance(search, libclang.getTypeDeclaration(type), use);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(CXType));
    type_add_parts(type, parts);
    for (guint i = 0; i < parts->len; i++)
        add_indirect(search, g_array_index(parts, CXType, i), use);
}

/* The bounds and the initialiser of an instance's member may name further instances. */
static void add_member(const Search *search, CXCursor member, CXCursor use)
{
    if (translation_is_in(search->parsed, member, search->wanted) &&
        cursor_table_add(search->seen, member))
        g_array_append_val(search->instances, ((Instance){member, outermost(search, use)}));
}

static bool is_in_function(CXCursor cursor)
{
    CXCursor holder = libclang.getCursorSemanticParent(cursor);
    return cursor_is_function(
        holder.kind == CXCursor_VarDecl ? libclang.getCursorSemanticParent(holder) : holder);
}

/* A size that is only compared, or that a function takes, tells whether a type fits. That makes no
 * object, and neither does a function's own name for the type. */
static bool only_measures(CXCursor cursor, CXCursor parent)
{
    if (cursor.kind != CXCursor_UnaryExpr)
        return cursor_is_typedef(cursor) && is_in_function(cursor);
    return is_in_function(cursor) || (parent.kind == CXCursor_BinaryOperator &&
                                      libclang.getCursorType(parent).kind == CXType_Bool);
}

static enum CXChildVisitResult find_uses(CXCursor cursor, CXCursor parent, CXClientData search)
{
    if (only_measures(cursor, parent))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_CallExpr || cursor.kind == CXCursor_DeclRefExpr ||
        cursor.kind == CXCursor_MemberRefExpr) {
        CXCursor named = libclang.getCursorReferenced(cursor);
        if (cursor_is_function(named))
            add_instance(search, named, cursor);
        else if (named.kind == CXCursor_VarDecl || named.kind == CXCursor_EnumConstantDecl)
            add_member(search, named, cursor);
        add_type(search, libclang.getCursorType(libclang.getCursorSemanticParent(named)), cursor);
    }
    if (cursor.kind == CXCursor_FieldDecl || cursor.kind == CXCursor_VarDecl ||
        cursor.kind == CXCursor_CXXBaseSpecifier || cursor.kind == CXCursor_CallExpr ||
        cursor_is_typedef(cursor) || cursor_is_record(cursor))
        add_type(search, libclang.getCursorType(cursor), cursor);
    else
        add_indirect(search, libclang.getCursorType(cursor), cursor);
    return CXChildVisit_Recurse;
}

static enum CXVisitorResult find_use_by_member(CXCursor member, CXClientData search)
{
    add_type(search, libclang.getCursorType(member), member);
    if (member.kind == CXCursor_FieldDecl)
        add_member(search, member, member);
    return CXVisit_Continue;
}

static enum CXVisitorResult find_use_of_method(CXCursor method, CXClientData search)
{
    add_instance(search, method, method);
    return CXVisit_Continue;
}

static void search_instance(Search *search, Instance instance)
{
    CXType type = libclang.getCursorType(instance.cursor);
    search->use = instance.use;
    if (cursor_is_record(instance.cursor)) {
        libclang.Type_visitFields(type, find_use_by_member, search);
        libclang.visitCXXBaseClasses(type, find_use_by_member, search);
        if (translation_is_in(search->parsed, instance.cursor, search->wanted))
            libclang.visitCXXMethods(type, find_use_of_method, search);
    } else {
        find_uses(instance.cursor, instance.cursor, search);
        libclang.visitChildren(instance.cursor, find_uses, search);
    }
    search->use = libclang.getNullCursor();
}

static void search_work_list(Search *search)
{
    while (search->searched < search->instances->len || search->followed < search->indirect->len) {
        if (search->searched < search->instances->len) {
            search_instance(search, g_array_index(search->instances, Instance, search->searched++));
        } else {
            Use next = g_array_index(search->indirect, Use, search->followed++);
            add_type(search, next.type, next.use);
        }
    }
}

static void add_container(CXClientData data, const CXIdxEntityRefInfo *reference)
{
    const Search *search = data;
    CXCursor container = reference->container ? reference->container->cursor : reference->cursor;
    if (cursor_is_function(container) &&
        translation_is_in(search->parsed, container, search->wanted))
        add_instance(search, container, container);
}

/* No cursor leads to some functions, such as an inherited constructor or `&handle<T>` in a list in
 * braces. The indexer walks through every one that was made, but does not know its use. */
static void add_remaining_functions(Search *search)
{
    CXIndexAction action = libclang.IndexAction_create(search->parsed->index);
    IndexerCallbacks callbacks = {.indexEntityReference = add_container};
    libclang.indexTranslationUnit(action, search, &callbacks, sizeof callbacks,
                                  CXIndexOpt_IndexFunctionLocalSymbols |
                                      CXIndexOpt_IndexImplicitTemplateInstantiations,
                                  search->parsed->unit);
    libclang.IndexAction_dispose(action);
}

GArray *instances_find(const Translation *parsed, FileFilter *wanted)
{
    g_autoptr(GHashTable) seen = cursor_table_new();
    g_autoptr(GArray) indirect = g_array_new(FALSE, FALSE, sizeof(Use));
    GArray *instances = g_array_new(FALSE, FALSE, sizeof(Instance));
    Search search = {
        parsed, wanted, seen, instances, libclang.getNullCursor(), .indirect = indirect};
    CXCursor unit = libclang.getTranslationUnitCursor(parsed->unit);
    g_autoptr(GArray) declarations = translation_declarations(parsed, unit);
    for (guint i = 0; i < declarations->len; i++) {
        CXCursor declaration = g_array_index(declarations, CXCursor, i);
        if (!translation_is_in(parsed, declaration, wanted))
            continue;
        find_uses(declaration, unit, &search);
        libclang.visitChildren(declaration, find_uses, &search);
    }
    search_work_list(&search);
    add_remaining_functions(&search);
    search_work_list(&search);
    return instances;
}
