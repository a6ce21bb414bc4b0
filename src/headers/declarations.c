#include "headers/declarations.h"

static void add_symbol(Importer *importer, CXCursor cursor)
{
    Model *model = importer->model;
    g_autofree char *name = cursor_name(cursor);
    Symbol *symbol = ARENA_NEW(model->arena, Symbol);
    *symbol = (Symbol){
        .name = arena_string(model->arena, name),
        .kind = SYMBOL_OBJECT,
        .type = import_type(importer, libclang.getCursorType(cursor)),
        .place = translation_place(importer->unit->parsed, cursor),
    };
    g_ptr_array_add(model->symbols, symbol);
}

void declare_wrapped_objects(Importer *importer, const GPtrArray *sites)
{
    g_autoptr(GHashTable) wrappers = cursor_table_new();
    EACH (const PadSite, site, sites)
        g_hash_table_add(wrappers, g_memdup2(&site->record, sizeof site->record));
    g_autoptr(GArray) cursors =
        cursor_children(libclang.getTranslationUnitCursor(importer->unit->parsed->unit));
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        if (cursor.kind != CXCursor_VarDecl)
            continue;
        CXType type = libclang.getCanonicalType(libclang.getCursorType(cursor));
        while (type.kind == CXType_ConstantArray)
            type = libclang.getCanonicalType(libclang.getElementType(type));
        CXCursor record = libclang.getTypeDeclaration(type);
        if (g_hash_table_contains(wrappers, &record))
            add_symbol(importer, cursor);
    }
}
