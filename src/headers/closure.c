/* The walk follows every name to its declaration, but enters a record only where its layout is
 * needed: a pointer to it does not count. libclang shows no operand of an attribute, and nothing
 * that a template leaves to its instances, so the words of each declaration are looked up too. */
#include "headers/closure.h"

#include "base/spans.h"
#include "headers/declared_names.h"
#include "headers/name_index.h"

/* A declaration of the tree, or one of the trace. What it needs directly is found once. */
typedef struct Node {
    CXCursor cursor;
    Placed placed; /* without an occurrence for one of the tree */
    VECTOR(struct Node *) needs;
    Words names;
    bool is_followed;
    bool is_doubtful; /* the trace lacks it, or what it needs is only guessed */
    uint32_t walk;    /* the last that has met it */
} Node;

/* The declarations of one file by their lines. */
typedef struct {
    Spans traced, parsed; /* Node */
    GPtrArray *unplaced;  /* the CXCursor of those that `parsed` still lacks */
} FileIndex;

struct Closures {
    Arena *arena;
    const Translation *parsed;
    NameIndex *named;
    FileFilter *wanted;
    GHashTable *files; /* a real path -> its FileIndex */
    GHashTable *nodes; /* a cursor -> its Node */
    Node *current;     /* the one that is being followed */
    uint32_t walk;
    Closure closure;
};

static void clear_node(void *data)
{
    Node *node = data;
    g_free(node->needs.items);
    g_free(node->names.items);
}

static Node *node_new(const Closures *closures, Node node)
{
    return arena_own(closures->arena, arena_copy(closures->arena, &node, sizeof node), clear_node);
}

static void clear_index(void *data)
{
    FileIndex *index = data;
    g_free(index->traced.list.items);
    g_free(index->parsed.list.items);
}

static FileIndex *index_of(const Closures *closures, const char *file)
{
    FileIndex *index = g_hash_table_lookup(closures->files, file);
    if (!index) {
        index = arena_own(closures->arena, ARENA_NEW(closures->arena, FileIndex), clear_index);
        index->unplaced = arena_list(closures->arena);
        g_hash_table_insert(closures->files, (void *)file, index);
    }
    return index;
}

static Node *node_of(const Closures *closures, CXCursor cursor)
{
    Node *node = g_hash_table_lookup(closures->nodes, &cursor);
    if (!node) {
        node = node_new(closures, (Node){.cursor = cursor});
        g_hash_table_insert(closures->nodes, g_memdup2(&cursor, sizeof cursor), node);
    }
    return node;
}

/* Returns whether there is any declaration in these lines. */
static bool need_lines(const Closures *closures, Spans *spans, unsigned first, unsigned last)
{
    uint32_t before = closures->current->needs.count;
    for (const Span *span = NULL; (span = spans_next(spans, span, first, last));)
        VECTOR_ADD(&closures->current->needs, span->item);
    return closures->current->needs.count > before;
}

static void add_extent(Closures *closures, CXCursor cursor)
{
    CXSourceRange extent = libclang.getCursorExtent(cursor);
    Place start = translation_place_at(closures->parsed, libclang.getRangeStart(extent));
    Place end = translation_place_at(closures->parsed, libclang.getRangeEnd(extent));
    /* What the compiler has built in has no file, and abicheck's own text is in none. */
    if (start.file && !g_str_has_prefix(start.file, "/abicheck"))
        closures->current->is_doubtful =
            !need_lines(closures, &index_of(closures, start.file)->traced, start.line,
                        start.file == end.file ? end.line : start.line);
}

static void need(Closures *closures, CXCursor declaration)
{
    if (libclang.isDeclaration(declaration.kind) && declaration.kind != CXCursor_Namespace &&
        declaration.kind != CXCursor_LinkageSpec)
        VECTOR_ADD(&closures->current->needs, node_of(closures, declaration));
}

static void need_layout(Closures *closures, CXType used)
{
    CXType type = libclang.getCanonicalType(used);
    for (CXType inner = type; inner.kind != CXType_Invalid;) {
        type = libclang.getCanonicalType(inner);
        inner = type.kind == CXType_Atomic ? libclang.Type_getValueType(type)
                                           : libclang.getElementType(type);
    }
    if (type.kind == CXType_Record || type.kind == CXType_Enum)
        need(closures, libclang.getTypeDeclaration(type));
}

/* A template can take a type apart, and so reach what it points to, returns or is passed. */
static void need_parts(Closures *closures, CXType used)
{
    g_autoptr(GArray) types = g_array_new(FALSE, FALSE, sizeof(CXType));
    g_array_append_val(types, used);
    for (guint i = 0; i < types->len; i++) {
        CXType type = libclang.getCanonicalType(g_array_index(types, CXType, i));
        need_layout(closures, type);
        type_add_parts(type, types);
    }
}

/* Whether the declaration is of a pointer or a reference to that very type, and not to a member. */
static bool only_points(CXCursor declaration, CXCursor name)
{
    CXType type = libclang.getCanonicalType(libclang.getCursorType(declaration));
    bool points = false;
    for (; type.kind == CXType_Pointer || type.kind == CXType_LValueReference ||
           type.kind == CXType_RValueReference;
         points = true)
        type = libclang.getCanonicalType(libclang.getPointeeType(type));
    CXType named = libclang.getCanonicalType(libclang.getCursorType(name));
    return points && (type.kind == CXType_FunctionProto ||
                      libclang.equalCursors(libclang.getTypeDeclaration(type),
                                            libclang.getTypeDeclaration(named)));
}

static bool is_own(const Closures *closures, CXCursor cursor)
{
    return translation_is_in(closures->parsed, cursor, closures->wanted);
}

/* A member function counts once something names it. A template can call some without that. */
static void visit_member_function(Closures *closures, CXCursor function)
{
    bool is_unnamed = function.kind == CXCursor_Constructor || cursor_is_operator(function);
    if (!is_unnamed || !is_own(closures, function))
        return;
    need(closures, function);
    need_parts(closures, libclang.getResultType(libclang.getCursorType(function)));
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Closures *closures = data;
    if (cursor_is_function(cursor) && cursor_is_record(parent) && !cursor_is_templated(parent)) {
        visit_member_function(closures, cursor);
        return CXChildVisit_Continue;
    }
    bool is_reference = libclang.isExpression(cursor.kind) || libclang.isReference(cursor.kind);
    CXCursor named = is_reference ? libclang.getCursorReferenced(cursor) : libclang.getNullCursor();
    if (!cursor_is_record(named))
        need(closures, named);
    bool is_expression = libclang.isExpression(cursor.kind);
    bool is_type_name = cursor.kind == CXCursor_TypeRef;
    bool is_object = cursor.kind == CXCursor_FieldDecl || cursor.kind == CXCursor_VarDecl ||
                     cursor.kind == CXCursor_CXXBaseSpecifier;
    bool is_operand = is_expression || (is_type_name && libclang.isExpression(parent.kind));
    /* In C++ the type may be a scope, or the argument of a template. */
    if (closures->parsed->compiler->is_cxx &&
        (is_operand || (is_type_name && !only_points(parent, cursor))))
        need_parts(closures, libclang.getCursorType(cursor));
    else if (is_operand || is_object)
        need_layout(closures, libclang.getCursorType(cursor));
    return CXChildVisit_Recurse;
}

static enum CXVisitorResult need_part(CXCursor part, CXClientData closures)
{
    need_layout(closures, libclang.getCursorType(part));
    return CXVisit_Continue;
}

static void need_instance(Closures *closures, CXCursor instance)
{
    CXCursor template = libclang.getSpecializedCursorTemplate(instance);
    need(closures, template);
    CXType type = libclang.getCursorType(instance);
    if (libclang.Cursor_isNull(template) || !cursor_is_record(instance))
        return;
    libclang.visitCXXBaseClasses(type, need_part, closures);
    for (int i = 0; i < libclang.Type_getNumTemplateArguments(type); i++)
        need_parts(closures, libclang.Type_getTemplateArgumentAsType(type, (unsigned)i));
}

static bool is_first(CXCursor declaration)
{
    return libclang.equalCursors(declaration, libclang.getCanonicalCursor(declaration));
}

/* Which class a template takes a member from is known only to its instances. */
static void need_members(Closures *closures, Word name)
{
    const GPtrArray *members = name_index_members(closures->named, name);
    EACH (const CXCursor, member, members) {
        need(closures, *member);
        need_parts(closures, libclang.getCursorType(*member));
    }
}

/* A declaration inherits lengths, attributes and default arguments from those before it. */
static void need_redeclarations(Closures *closures, CXCursor declaration)
{
    CXCursor first = libclang.getCanonicalCursor(declaration);
    /* Each unit has its own `struct tag;` lines, and they say nothing. */
    bool is_tag = declaration.kind == CXCursor_EnumDecl || cursor_is_record(declaration);
    if (is_first(declaration) || (is_tag && !libclang.Cursor_hasAttrs(first)))
        return;
    need(closures, first);
    const GPtrArray *named =
        name_index_declarations(closures->named, name_index_word(closures->named, declaration));
    EACH (const CXCursor, other, named)
        if (libclang.equalCursors(libclang.getCanonicalCursor(*other), first))
            need(closures, *other);
}

static void follow(Closures *closures, CXCursor declaration)
{
    add_extent(closures, declaration);
    VECTOR_ADD(&closures->current->names, name_index_word(closures->named, declaration));
    need(closures, libclang.getCursorDefinition(declaration));
    need_redeclarations(closures, declaration);
    if (declaration.kind == CXCursor_FieldDecl || declaration.kind == CXCursor_EnumConstantDecl)
        need(closures, libclang.getCursorSemanticParent(declaration));
    if (declaration.kind == CXCursor_VarDecl)
        need_layout(closures, libclang.getCursorType(declaration));
    if (closures->parsed->compiler->is_cxx) {
        need_instance(closures, declaration);
        /* A template of the system leads to all of its library, and its instances say enough. */
        if (cursor_is_templated(declaration) && !is_own(closures, declaration))
            return;
    }
    /* A member without a name is no child. */
    if (cursor_is_record(declaration))
        libclang.Type_visitFields(libclang.getCursorType(declaration), need_part, closures);
    libclang.visitChildren(declaration, visit, closures);
}

static void look_up(Closures *closures, Word word, bool in_attribute, bool in_template)
{
    const GPtrArray *named = name_index_declarations(closures->named, word);
    for (guint i = 0; i < named->len; i++) {
        CXCursor cursor = *(const CXCursor *)named->pdata[i];
        bool may_be_meant = in_attribute || (in_template && is_own(closures, cursor));
        if (may_be_meant || cursor_is_typedef(cursor) || cursor.kind == CXCursor_EnumConstantDecl)
            need(closures, cursor);
        if (may_be_meant)
            need_parts(closures, libclang.getCursorType(cursor));
    }
}

static bool may_precede_member(Word word)
{
    return word == WORD_DOT || word == WORD_ARROW || word == WORD_COLONS || word == WORD_TEMPLATE;
}

static void follow_words(Closures *closures, Placed placed)
{
    const Declaration *declaration = placed.occurrence->declaration;
    bool is_cxx = closures->parsed->compiler->is_cxx;
    bool in_template = is_cxx && declaration_has(declaration, WORD_TEMPLATE);
    if (in_template && !file_filter_accepts(closures->wanted, placed.file))
        return;
    if (in_template)
        need_members(closures, WORD_OPERATOR);
    int depth = 0; /* within an attribute, or a _Generic, whose types are hidden too */
    for (const Word *at = declaration->words + 1; at < declaration->words + declaration->count;
         at++) {
        bool opens = word_class(at[-1]) == IS_ATTRIBUTE || word_class(at[-1]) == IS_TYPEOF ||
                     at[-1] == WORD_GENERIC ||
                     (at[-1] == WORD_OPEN_SQUARE && *at == WORD_OPEN_SQUARE);
        opens |= *at == WORD_OPEN && (at[-1] == WORD_NOEXCEPT || at[-1] == WORD_EXPLICIT);
        if (depth > 0 || opens)
            depth += (word_class(*at) == IS_OPENING) - (word_class(*at) == IS_CLOSING);
        if (!word_may_be_name(*at))
            continue;
        look_up(closures, *at, depth > 0, in_template);
        if ((in_template || depth > 0) && may_precede_member(at[-1])) {
            need_members(closures, *at);
            closures->current->is_doubtful = true;
        }
    }
}

static Spans *parsed_spans(const Closures *closures, const char *file)
{
    FileIndex *index = index_of(closures, file);
    EACH (const CXCursor, cursor, index->unplaced) {
        CXSourceRange extent = libclang.getCursorExtent(*cursor);
        Place start = translation_place_at(closures->parsed, libclang.getRangeStart(extent));
        Place end = translation_place_at(closures->parsed, libclang.getRangeEnd(extent));
        spans_add(&index->parsed, start.file == file ? start.line : 1,
                  end.file == file ? end.line : G_MAXUINT, node_of(closures, *cursor));
    }
    g_ptr_array_set_size(index->unplaced, 0);
    return &index->parsed;
}

static void follow_once(Closures *closures, Node *node)
{
    closures->current = node;
    if (!node->is_followed && node->placed.occurrence)
        follow_words(closures, node->placed);
    else if (!node->is_followed)
        follow(closures, node->cursor);
    node->is_followed = true;
}

/* Takes the nodes off the list, and puts on it what they need. */
static void gather(Closures *closures, Node *pending)
{
    Closure *closure = &closures->closure;
    closures->walk++;
    while (pending->needs.count > 0) {
        Node *node = pending->needs.items[--pending->needs.count];
        if (node->walk == closures->walk)
            continue;
        node->walk = closures->walk;
        follow_once(closures, node);
        closure->is_whole &= !node->is_doubtful;
        if (node->placed.occurrence)
            VECTOR_ADD(&closure->declarations, node->placed);
        for (uint32_t i = 0; i < node->names.count; i++)
            VECTOR_ADD(&closure->names, node->names.items[i]);
        for (uint32_t i = 0; i < node->needs.count; i++)
            if (node->needs.items[i]->walk != closures->walk)
                VECTOR_ADD(&pending->needs, node->needs.items[i]);
    }
}

static enum CXChildVisitResult need_function(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData closures)
{
    if (cursor_is_function(cursor))
        need(closures, cursor);
    return cursor_is_record(cursor) ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

const Closure *closure_of(Closures *closures, const char *file, unsigned first_line,
                          unsigned last_line)
{
    Closure *closure = &closures->closure;
    closure->declarations.count = closure->names.count = 0;
    Node start = {0};
    closures->current = &start;
    closure->is_whole = need_lines(closures, parsed_spans(closures, file), first_line, last_line);
    /* It may be one of its member functions that makes a class suspect. */
    for (uint32_t i = closures->parsed->compiler->is_cxx ? start.needs.count : 0; i-- > 0;)
        if (cursor_is_record(start.needs.items[i]->cursor))
            libclang.visitChildren(start.needs.items[i]->cursor, need_function, closures);
    EACH (const ParseError, error, closures->parsed->errors)
        need_lines(closures, &index_of(closures, error->place.file)->traced, error->place.line,
                   error->place.line);
    gather(closures, &start);
    closures->current = NULL;
    clear_node(&start);
    return closure;
}

Closures *closures_new(const Translation *parsed, const Trace *trace, Lexicon *lexicon,
                       FileFilter *wanted)
{
    Arena *arena = arena_new();
    Closures *closures = ARENA_NEW(arena, Closures);
    *closures = (Closures){arena,
                           parsed,
                           name_index_new(arena, parsed, lexicon, wanted),
                           wanted,
                           arena_table(arena, NULL, NULL),
                           .nodes = cursor_table_new()};
    for (const Visit *visit = trace->visits; visit < trace->visits + trace->visit_count; visit++) {
        Spans *spans = &index_of(closures, visit->file->real)->traced;
        for (uint32_t i = 0; i < visit->stretch->occurrence_count; i++) {
            const Occurrence *at = &visit->stretch->occurrences[i];
            spans_add(spans, at->first_line, at->last_line,
                      node_new(closures, (Node){.placed = {at, visit->file->real}}));
        }
    }
    /* The translation keeps them. */
    g_autoptr(GArray) cursors =
        translation_declarations(parsed, libclang.getTranslationUnitCursor(parsed->unit));
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor *cursor = &g_array_index(cursors, CXCursor, i);
        g_ptr_array_add(index_of(closures, translation_file(parsed, *cursor))->unplaced, cursor);
    }
    return closures;
}

void closures_free(Closures *closures)
{
    g_free(closures->closure.declarations.items);
    g_free(closures->closure.names.items);
    g_hash_table_unref(closures->nodes);
    arena_free(closures->arena);
}
