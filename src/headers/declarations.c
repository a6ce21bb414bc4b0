#include "headers/declarations.h"

#include "headers/cxx_declarations.h"

#include <stdlib.h>
#include <string.h>

static uint32_t pointers_among(const Type *function)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < MIN(function->count, 31); i++)
        bits |= (uint32_t)(type_core(function->members[i].type)->kind == TYPE_POINTER) << i;
    return bits;
}

/* libclang shows these attributes only in the printed declaration. */
static void read_attributes(Symbol *symbol, CXCursor cursor)
{
    g_autofree char *text = cursor_printed(cursor);
    symbol->promises =
        (strstr(text, "((noreturn") || strstr(text, "_Noreturn") || strstr(text, "noreturn]]")
             ? PROMISE_NO_RETURN
             : 0U) |
        (strstr(text, "((returns_nonnull") ? PROMISE_NOT_NULL : 0U) |
        (strstr(text, "((pure") ? PROMISE_PURE : 0U) |
        (strstr(text, "((const)") ? PROMISE_PURE | PROMISE_CONST : 0U);
    for (char *at = text; (at = strstr(at, "((nonnull"));) {
        at += strlen("((nonnull");
        uint32_t named = 0;
        for (unsigned long number;
             *at && strchr("(,", *at) && (number = strtoul(at + 1, &at, 10)) > 0;)
            named |= number < 32 ? 1U << (number - 1) : 0;
        symbol->not_null |= named ? named : pointers_among(type_core(symbol->type));
    }
}

static void read_export_mark(const Unit *unit, CXCursor cursor, Symbol *symbol)
{
    if (unit->setting->target->abi->system == SYSTEM_WINDOWS) {
        CXCursor class = libclang.getCursorSemanticParent(cursor);
        CXCursor holders[] = {cursor, cursor_is_record(class) ? class : cursor};
        for (size_t i = 0; i < G_N_ELEMENTS(holders); i++)
            if (cursor_has_attribute(holders[i], CXCursor_DLLImport) ||
                cursor_has_attribute(holders[i], CXCursor_DLLExport))
                symbol->mark = MARK_EXPORTED;
        return;
    }
    bool is_default = libclang.getCursorVisibility(cursor) == CXVisibility_Default;
    bool is_stated = is_default || cursor_has_attribute(cursor, CXCursor_VisibilityAttr);
    symbol->mark = is_stated                    ? MARK_EXPORTED
                   : unit->flags->hides_symbols ? MARK_MISSING
                                                : MARK_NONE;
    symbol->binds_locally = symbol->kind == SYMBOL_OBJECT && is_stated && !is_default;
}

Symbol *declare_symbol(Importer *importer, CXCursor cursor)
{
    Model *model = importer->model;
    /* An asm label gives the symbol another name than the declaration. */
    g_autofree char *name = importer->unit->flags->is_cxx || libclang.Cursor_hasAttrs(cursor)
                                ? g_strdup(translation_symbol(importer->unit->parsed, cursor))
                                : cursor_name(cursor);
    bool object = cursor.kind == CXCursor_VarDecl;
    Symbol *symbol = ARENA_NEW(model->arena, Symbol);
    *symbol = (Symbol){
        .name = arena_string(model->arena, name),
        .kind = object ? SYMBOL_OBJECT : SYMBOL_FUNCTION,
        .type = import_type(importer, libclang.getCursorType(cursor)),
        .thread_local = object && libclang.getCursorTLSKind(cursor) != CXTLS_None,
        .place = translation_place(importer->unit->parsed, cursor),
    };
    read_export_mark(importer->unit, cursor, symbol);
    symbol->parameters = parameter_names(model->arena, cursor, type_spelled_function(symbol->type));
    symbol->read_only = object && type_is_const(symbol->type);
    if (!object && (!importer->unit->flags->is_cxx || libclang.Cursor_hasAttrs(cursor)))
        read_attributes(symbol, cursor);
    g_ptr_array_add(model->symbols, symbol);
    return symbol;
}

bool declaration_is_linked(CXCursor cursor)
{
    return libclang.getCursorLinkage(cursor) == CXLinkage_External &&
           libclang.getCursorVisibility(cursor) != CXVisibility_Hidden;
}

const Type *declare_type(Importer *importer, CXCursor cursor)
{
    if (!cursor_is_typedef(cursor) && !libclang.isCursorDefinition(cursor))
        return NULL;
    Type *type = import_type(importer, libclang.getCursorType(cursor));
    if (type->kind == TYPE_ENUM ||
        (type_name(type) && (type->kind == TYPE_TYPEDEF || type_is_record(type))))
        g_ptr_array_add(importer->model->declared, type);
    return type;
}

static void declare_types_in(Importer *importer, CXCursor cursor)
{
    const Type *type = declare_type(importer, cursor);
    /* In C a type that is defined inside a struct belongs to the file. */
    g_autoptr(GArray) children = cursor_children(cursor);
    for (guint i = 0; type && type_is_record(type) && i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_StructDecl || child.kind == CXCursor_UnionDecl ||
            child.kind == CXCursor_EnumDecl)
            declare_types_in(importer, child);
    }
}

void declare_interface(Importer *importer, FileFilter *public)
{
    const Translation *parsed = importer->unit->parsed;
    g_autoptr(GArray) cursors =
        translation_declarations(parsed, libclang.getTranslationUnitCursor(parsed->unit));
    g_autoptr(GHashTable) declared = cursor_table_new();
    /* The last declaration of a symbol has the most complete type. */
    for (guint i = cursors->len; i-- > 0;) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        CXCursor first = libclang.getCanonicalCursor(cursor);
        if (!translation_is_in(parsed, cursor, public))
            continue;
        if (importer->unit->flags->is_cxx)
            declare_cxx(importer, cursor, declared);
        else if (cursor_is_record(cursor) || cursor.kind == CXCursor_EnumDecl ||
                 cursor.kind == CXCursor_TypedefDecl)
            declare_types_in(importer, cursor);
        else if ((cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_VarDecl) &&
                 declaration_is_linked(cursor) && cursor_table_add(declared, first))
            declare_symbol(importer, cursor);
    }
    import_pointees(importer);
}

void declare_wrapped_objects(Importer *importer, const GPtrArray *sites)
{
    g_autoptr(GHashTable) wrappers = cursor_table_new();
    EACH (const PadSite, site, sites)
        cursor_table_add(wrappers, site->record);
    g_autoptr(GArray) cursors = translation_declarations(
        importer->unit->parsed, libclang.getTranslationUnitCursor(importer->unit->parsed->unit));
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        if (cursor.kind != CXCursor_VarDecl)
            continue;
        CXType type = libclang.getCanonicalType(libclang.getCursorType(cursor));
        while (type.kind == CXType_ConstantArray)
            type = libclang.getCanonicalType(libclang.getElementType(type));
        CXCursor record = libclang.getTypeDeclaration(type);
        if (g_hash_table_contains(wrappers, &record))
            declare_symbol(importer, cursor);
    }
}
