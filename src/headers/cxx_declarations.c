#include "headers/cxx_declarations.h"

#include "headers/classes.h"
#include "headers/declarations.h"
#include "headers/names.h"
#include "model/cxx_names.h"

#include <string.h>

/* A constructor or destructor has several symbols. */
static void add_variants(Importer *importer, CXCursor function, const Symbol *first)
{
    Model *model = importer->model;
    CXStringSet *names =
        function.kind == CXCursor_Constructor || function.kind == CXCursor_Destructor
            ? libclang.Cursor_getCXXManglings(function)
            : NULL;
    for (unsigned i = 0; names && i < names->Count; i++) {
        const char *name = translation_plain_symbol(importer->unit->parsed,
                                                    libclang.getCString(names->Strings[i]));
        if (strcmp(name, first->name) == 0 || name_artifact(name) != ARTIFACT_NONE)
            continue;
        Symbol *variant = arena_copy(model->arena, first, sizeof *first);
        variant->name = arena_string(model->arena, name);
        g_ptr_array_add(model->symbols, variant);
    }
    if (names)
        libclang.disposeStringSet(names);
}

static void add_symbol(Importer *importer, CXCursor cursor)
{
    Symbol *symbol = declare_symbol(importer, cursor);
    CXCursor class = libclang.getCursorSemanticParent(cursor);
    symbol->read_as_cxx = true;
    symbol->is_private =
        cursor_is_record(class) && libclang.getCXXAccessSpecifier(cursor) == CX_CXXPrivate;
    if (!cursor_is_record(class) || !cursor_is_function(cursor))
        return;
    symbol->is_virtual = libclang.CXXMethod_isVirtual(cursor);
    if (!libclang.CXXMethod_isStatic(cursor))
        symbol->owner =
            import_pointer_to(importer, import_mentioned(importer, libclang.getCursorType(class)));
    add_variants(importer, cursor, symbol);
}

static bool has_no_code(CXCursor function)
{
    return libclang.getCursorAvailability(function) == CXAvailability_NotAvailable ||
           (libclang.CXXMethod_isPureVirtual(function) && function.kind != CXCursor_Destructor);
}

static bool programs_define_it(CXCursor cursor)
{
    return cursor.kind == CXCursor_VarDecl
               ? !libclang.Cursor_isNull(libclang.Cursor_getVarDeclInitializer(cursor)) ||
                     (cursor_is_record(libclang.getCursorSemanticParent(cursor)) &&
                      libclang.isCursorDefinition(cursor))
               : libclang.Cursor_isFunctionInlined(cursor) || has_no_code(cursor);
}

static void declare_value(Importer *importer, CXCursor cursor, GHashTable *declared)
{
    CXCursor first = libclang.getCanonicalCursor(cursor);
    if (cursor_table_add(declared, first) && !programs_define_it(cursor) &&
        !cursor_is_templated(cursor) && declaration_is_linked(cursor))
        add_symbol(importer, cursor);
}

/* `extern template class Box<int>;` leaves all its functions to the library, the inline ones too.
 */
static void declare_instance(Importer *importer, CXCursor instance)
{
    g_autoptr(GArray) functions = class_functions(instance);
    for (guint i = 0; i < functions->len; i++) {
        CXCursor function = g_array_index(functions, CXCursor, i);
        if (!has_no_code(function) && !libclang.CXXMethod_isDefaulted(function) &&
            declaration_is_linked(function))
            add_symbol(importer, function);
    }
}

static void declare_members(Importer *importer, CXCursor parent, GHashTable *declared)
{
    g_autoptr(GArray) children = cursor_children(parent);
    bool has_functions = false;
    for (guint i = children->len; i-- > 0;) {
        CXCursor child = g_array_index(children, CXCursor, i);
        has_functions |= cursor_is_function(child);
        declare_cxx(importer, child, declared);
    }
    if (!has_functions && cursor_is_record(parent) &&
        !libclang.Cursor_isNull(libclang.getSpecializedCursorTemplate(parent)))
        declare_instance(importer, parent);
}

void declare_cxx(Importer *importer, CXCursor cursor, GHashTable *declared)
{
    bool is_type =
        cursor_is_record(cursor) || cursor_is_typedef(cursor) || cursor.kind == CXCursor_EnumDecl;
    if (cursor_is_function(cursor) || cursor.kind == CXCursor_VarDecl)
        declare_value(importer, cursor, declared);
    else if (cursor.kind == CXCursor_FriendDecl)
        declare_members(importer, cursor, declared);
    if (!is_type || cursor_is_templated(cursor) ||
        (cursor_is_typedef(cursor) && declaration_is_private(cursor)))
        return;
    if (declare_type(importer, cursor) && cursor_is_record(cursor))
        declare_members(importer, cursor, declared);
}

static int preference(const Symbol *symbol)
{
    const Type *function = type_core(symbol->type);
    for (uint32_t i = 0;
         symbol->read_as_cxx && function->kind == TYPE_FUNCTION && i <= function->count; i++) {
        const Class *class =
            type_core(i < function->count ? function->members[i].type : function->target)->class_;
        if (class && class->by_reference)
            return 0;
    }
    return symbol->read_as_cxx ? 2 : 1;
}

static int by_preference(const void *left, const void *right)
{
    return preference(*(const Symbol *const *)left) - preference(*(const Symbol *const *)right);
}

void prefer_telling_symbols(Model *model)
{
    g_ptr_array_sort(model->symbols, by_preference);
}
