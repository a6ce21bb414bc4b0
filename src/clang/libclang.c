#include "clang/libclang.h"

#include "base/error.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

Libclang libclang;
static const char *load_problem;

static void *resolve(void *library, const char *name)
{
    void *function = dlsym(library, name);
    if (!function)
        load_problem = g_intern_string(dlerror());
    return function;
}

static void load(void)
{
    void *library = dlopen(ABICHECK_LIBCLANG, RTLD_LAZY);
    if (!library) {
        load_problem = g_intern_string(dlerror());
        return;
    }
#define RESOLVE(name) *(void **)&libclang.name = resolve(library, "clang_" #name);
    LIBCLANG_FUNCTIONS(RESOLVE)
#if ABICHECK_LLVM >= LIBCLANG_WITH_CXX
    LIBCLANG_CXX_FUNCTIONS(RESOLVE)
#endif
#undef RESOLVE
    /* The first index registers LLVM's targets, which is not safe to race. */
    if (!load_problem)
        libclang.disposeIndex(libclang.createIndex(0, 0));
}

bool libclang_load(GError **error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return !load_problem ||
           fail(error,
                "cannot load libclang: %s\n  install the libclang that abicheck was built "
                "with, or build abicheck again",
                load_problem);
}

char *take_string(CXString string)
{
    const char *text = libclang.getCString(string);
    char *copy = g_strdup(text ? text : "");
    libclang.disposeString(string);
    return copy;
}

char *cursor_name(CXCursor cursor)
{
    return take_string(libclang.getCursorSpelling(cursor));
}

static enum CXChildVisitResult collect(CXCursor child, CXCursor parent G_GNUC_UNUSED,
                                       CXClientData children)
{
    g_array_append_val((GArray *)children, child);
    return CXChildVisit_Continue;
}

enum CXVisitorResult cursor_collect(CXCursor cursor, CXClientData cursors)
{
    g_array_append_val((GArray *)cursors, cursor);
    return CXVisit_Continue;
}

GArray *cursor_children(CXCursor cursor)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    libclang.visitChildren(cursor, collect, children);
    return children;
}

static void add_valid_type(GArray *out, CXType type)
{
    if (type.kind != CXType_Invalid)
        g_array_append_val(out, type);
}

void type_add_parts(CXType type, GArray *out)
{
    /* For an `auto` that is not deduced, libclang gives the type itself as what it points to. */
    if (type.kind == CXType_Pointer || type.kind == CXType_MemberPointer ||
        type.kind == CXType_LValueReference || type.kind == CXType_RValueReference)
        add_valid_type(out, libclang.getPointeeType(type));
    add_valid_type(out, libclang.getElementType(type));
    add_valid_type(out, libclang.getResultType(type));
    for (int i = 0; i < libclang.getNumArgTypes(type); i++)
        add_valid_type(out, libclang.getArgType(type, (unsigned)i));
}

static enum CXChildVisitResult collect_through_scopes(CXCursor child, CXCursor parent,
                                                      CXClientData children)
{
    return child.kind == CXCursor_Namespace || child.kind == CXCursor_LinkageSpec
               ? CXChildVisit_Recurse
               : collect(child, parent, children);
}

GArray *cursor_declarations(CXCursor cursor)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    libclang.visitChildren(cursor, collect_through_scopes, children);
    return children;
}

GArray *cursor_members(CXCursor record)
{
    GArray *members = cursor_children(record);
    if (members->len == 0)
        libclang.Type_visitFields(libclang.getCursorType(record), cursor_collect, members);
    return members;
}

bool cursor_is_record(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl ||
           cursor.kind == CXCursor_ClassDecl;
}

bool cursor_is_typedef(CXCursor cursor)
{
    return cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl;
}

bool cursor_is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
           cursor.kind == CXCursor_ConversionFunction;
}

bool cursor_is_templated(CXCursor cursor)
{
    for (; !libclang.Cursor_isNull(cursor) && cursor.kind != CXCursor_TranslationUnit &&
           cursor.kind != CXCursor_InvalidFile;
         cursor = libclang.getCursorSemanticParent(cursor))
        if (cursor.kind == CXCursor_ClassTemplate || cursor.kind == CXCursor_FunctionTemplate ||
            cursor.kind == CXCursor_ClassTemplatePartialSpecialization ||
            cursor.kind == CXCursor_TypeAliasTemplateDecl)
            return true;
    return false;
}

static enum CXChildVisitResult keep_expression(CXCursor child, CXCursor parent G_GNUC_UNUSED,
                                               CXClientData last)
{
    if (libclang.isExpression(child.kind))
        *(CXCursor *)last = child;
    return CXChildVisit_Continue;
}

CXCursor cursor_expression(CXCursor cursor)
{
    CXCursor last = libclang.getNullCursor();
    libclang.visitChildren(cursor, keep_expression, &last);
    return last;
}

bool cursor_integer(CXCursor expression, Number *value)
{
    CXEvalResult result = libclang.Cursor_Evaluate(expression);
    if (!result)
        return false;
    bool integer = libclang.EvalResult_getKind(result) == CXEval_Int;
    if (integer && libclang.EvalResult_isUnsignedInt(result)) {
        *value = (Number){libclang.EvalResult_getAsUnsigned(result), false};
    } else if (integer) {
        long long number = libclang.EvalResult_getAsLongLong(result);
        *value = (Number){(uint64_t)number, number < 0};
    }
    libclang.EvalResult_dispose(result);
    return integer;
}

static guint hash_cursor(const void *cursor)
{
    return libclang.hashCursor(*(const CXCursor *)cursor);
}

static gboolean equal_cursors(const void *a, const void *b)
{
    return libclang.equalCursors(*(const CXCursor *)a, *(const CXCursor *)b) != 0;
}

GHashTable *cursor_table_new(void)
{
    return g_hash_table_new_full(hash_cursor, equal_cursors, g_free, NULL);
}

bool cursor_table_add(GHashTable *table, CXCursor cursor)
{
    return g_hash_table_add(table, g_memdup2(&cursor, sizeof cursor));
}

Spot spot_written_near(CXTranslationUnit unit, CXSourceLocation location, Spot near)
{
    Spot spot = {0};
    unsigned offset = 0;
    libclang.getFileLocation(location, &spot.file, NULL, NULL, &offset);
    if (spot.file && spot.file == near.file)
        spot.text = near.text;
    else if (spot.file)
        spot.text.start = libclang.getFileContents(unit, spot.file, &spot.text.length);
    spot.offset = offset;
    return spot.text.start && offset <= spot.text.length ? spot : (Spot){NULL, {"", 0}, 0};
}

Spot spot_written(CXTranslationUnit unit, CXSourceLocation location)
{
    return spot_written_near(unit, location, (Spot){0});
}

Spot spot_spelled(CXTranslationUnit unit, CXSourceLocation location)
{
    /* Before version 19 clang_getSpellingLocation gives the macro's use; the tokenizer does not. */
    CXToken *tokens = NULL;
    unsigned count = 0;
    libclang.tokenize(unit, libclang.getRange(location, location), &tokens, &count);
    Spot spot = spot_written(unit, count ? libclang.getTokenLocation(unit, tokens[0]) : location);
    libclang.disposeTokens(unit, tokens, count);
    return spot;
}

Slice spot_rest(Spot spot)
{
    return (Slice){spot.text.start + spot.offset, spot.text.length - spot.offset};
}

char spot_previous(Spot spot)
{
    for (size_t i = spot.offset; i-- > 0;)
        if (!g_ascii_isspace(spot.text.start[i]) && spot.text.start[i] != '\\')
            return spot.text.start[i];
    return '\0';
}

bool cursor_has_attribute(CXCursor declaration, enum CXCursorKind kind)
{
    if (!libclang.Cursor_hasAttrs(declaration))
        return false;
    g_autoptr(GArray) children = cursor_children(declaration);
    for (guint i = 0; i < children->len; i++)
        if (g_array_index(children, CXCursor, i).kind == kind)
            return true;
    return false;
}

char *cursor_printed(CXCursor declaration)
{
    CXPrintingPolicy policy = libclang.getCursorPrintingPolicy(declaration);
    libclang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    char *text = take_string(libclang.getCursorPrettyPrinted(declaration, policy));
    libclang.PrintingPolicy_dispose(policy);
    return text;
}

bool cursor_prints(CXCursor declaration, const char *text)
{
    g_autofree char *printed = cursor_printed(declaration);
    return strstr(printed, text) != NULL;
}

bool typedef_changes_alignment(CXType type)
{
    return libclang.Type_getAlignOf(type) !=
           libclang.Type_getAlignOf(libclang.getCanonicalType(type));
}

bool cursor_is_operator(CXCursor cursor)
{
    bool is_function = cursor_is_function(cursor) || cursor.kind == CXCursor_FunctionTemplate;
    g_autofree char *name = is_function ? cursor_name(cursor) : NULL;
    return name && g_str_has_prefix(name, "operator") && name[strlen("operator")] &&
           !g_ascii_isalnum(name[strlen("operator")]) && name[strlen("operator")] != '_';
}
