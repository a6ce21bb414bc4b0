#include "headers/name_index.h"

struct NameIndex {
    Arena *arena;
    const Translation *parsed;
    Lexicon *lexicon;
    FileFilter *own;
    GHashTable *declarations, *members; /* a Word -> its list; NULL until they are needed */
    GPtrArray *none;
};

NameIndex *name_index_new(Arena *arena, const Translation *parsed, Lexicon *lexicon,
                          FileFilter *own)
{
    NameIndex index = {arena, parsed, lexicon, own, .none = arena_list(arena)};
    return arena_copy(arena, &index, sizeof index);
}

Word name_index_word(const NameIndex *index, CXCursor declaration)
{
    g_autofree char *name = cursor_name(declaration);
    return lexicon_word_of(index->lexicon, name);
}

static void add(const NameIndex *index, GHashTable *table, Word name, CXCursor cursor)
{
    g_ptr_array_add(arena_list_in(index->arena, table, GUINT_TO_POINTER(name)),
                    arena_copy(index->arena, &cursor, sizeof cursor));
}

static bool is_scope(CXCursor cursor)
{
    return cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec;
}

static enum CXChildVisitResult add_declaration(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                               CXClientData data)
{
    const NameIndex *index = data;
    if (!libclang.isDeclaration(cursor.kind) || cursor.kind == CXCursor_FieldDecl)
        return CXChildVisit_Continue;
    add(index, index->declarations, name_index_word(index, cursor), cursor);
    bool shows_its_names = cursor.kind == CXCursor_EnumDecl || is_scope(cursor) ||
                           (cursor_is_record(cursor) && !index->parsed->compiler->is_cxx);
    return shows_its_names ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static enum CXChildVisitResult add_member(CXCursor cursor, CXCursor parent, CXClientData data)
{
    const NameIndex *index = data;
    if (is_scope(cursor))
        return CXChildVisit_Recurse;
    if (!libclang.isDeclaration(cursor.kind) ||
        !translation_is_in(index->parsed, cursor, index->own))
        return CXChildVisit_Continue;
    if (cursor_is_record(parent))
        add(index, index->members, name_index_word(index, cursor), cursor);
    else if (cursor_is_operator(cursor) &&
             !cursor_is_record(libclang.getCursorSemanticParent(cursor)))
        add(index, index->members, WORD_OPERATOR, cursor);
    return cursor_is_record(cursor) ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static const GPtrArray *look_up(NameIndex *index, GHashTable **table, CXCursorVisitor fill,
                                Word name)
{
    if (!*table) {
        *table = arena_table(index->arena, NULL, NULL);
        libclang.visitChildren(libclang.getTranslationUnitCursor(index->parsed->unit), fill, index);
    }
    const GPtrArray *named = g_hash_table_lookup(*table, GUINT_TO_POINTER(name));
    return named ? named : index->none;
}

const GPtrArray *name_index_declarations(NameIndex *index, Word name)
{
    return look_up(index, &index->declarations, add_declaration, name);
}

const GPtrArray *name_index_members(NameIndex *index, Word name)
{
    return look_up(index, &index->members, add_member, name);
}
