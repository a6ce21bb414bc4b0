/* The names that a source passes to dlsym: directly, through wrappers, and from tables.
 *
 * Every string that can flow into the argument is taken. That may be too many, as from a table with
 * a column of descriptions, and does no harm: only names that the dependency exports count. */
#include "base/words.h"
#include "headers/surveyor.h"

#include <string.h>

enum {
    DEEPEST_FLOW = 64
};

typedef struct {
    Surveyor *surveyor;
    GHashTable *flows;  /* variable or parameter -> array of the expressions that it is given */
    GArray *arguments;  /* CXCursor: the name in each call */
    GHashTable *traced; /* variables that the present trace has passed */
    guint strings;
    bool computed;
    unsigned depth;
} Tracer;

static void add_flow(Tracer *tracer, CXCursor variable, CXCursor value)
{
    CXCursor key = libclang.getCanonicalCursor(variable);
    GArray *values = g_hash_table_lookup(tracer->flows, &key);
    if (libclang.Cursor_isNull(variable) || libclang.Cursor_isNull(value))
        return;
    if (!values) {
        values =
            arena_own(tracer->surveyor->survey->arena, g_array_new(FALSE, FALSE, sizeof(CXCursor)),
                      (GDestroyNotify)g_array_unref);
        g_hash_table_insert(tracer->flows, g_memdup2(&key, sizeof key), values);
    }
    g_array_append_val(values, value);
}

static void record_call(Tracer *tracer, CXCursor call)
{
    CXCursor callee = libclang.getCursorReferenced(call);
    g_autofree char *name = cursor_name(callee);
    int count = libclang.Cursor_getNumArguments(call);
    if (count >= 2 && is_one_of(name, "dlsym dlvsym lt_dlsym")) {
        CXCursor argument = libclang.Cursor_getArgument(call, 1);
        g_array_append_val(tracer->arguments, argument);
    }
    CXCursor definition = libclang.getCursorDefinition(callee);
    for (int i = 0; definition.kind == CXCursor_FunctionDecl &&
                    i < MIN(count, libclang.Cursor_getNumArguments(definition));
         i++)
        add_flow(tracer, libclang.Cursor_getArgument(definition, (unsigned)i),
                 libclang.Cursor_getArgument(call, (unsigned)i));
}

static enum CXChildVisitResult record_flows(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                            CXClientData data)
{
    Tracer *tracer = data;
    if (cursor.kind == CXCursor_CallExpr) {
        record_call(tracer, cursor);
    } else if (cursor.kind == CXCursor_VarDecl) {
        CXCursor value = cursor_expression(cursor);
        add_flow(tracer, cursor, value);
    } else if (cursor.kind == CXCursor_BinaryOperator) {
        /* Only an assignment takes a variable as it is; other operators convert it to its value. */
        g_autoptr(GArray) operands = cursor_children(cursor);
        if (operands->len == 2 && g_array_index(operands, CXCursor, 0).kind == CXCursor_DeclRefExpr)
            add_flow(tracer, libclang.getCursorReferenced(g_array_index(operands, CXCursor, 0)),
                     g_array_index(operands, CXCursor, 1));
    }
    return CXChildVisit_Recurse;
}

static void add_string(Tracer *tracer, CXCursor literal)
{
    g_autofree char *spelling = cursor_name(literal);
    const char *open = strchr(spelling, '"');
    size_t length = open ? strspn(open + 1, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_$.") : 0;
    tracer->strings++;
    if (length == 0 || open[length + 1] != '"')
        return;
    /* A name made by # in a macro is spelled nowhere, so it goes by where the macro is used. */
    Place site = translation_place(tracer->surveyor->unit->parsed, literal);
    Survey *survey = tracer->surveyor->survey;
    Usage use = {NEED_DLSYM, intern_take(g_strndup(open + 1, length)), site, site};
    g_ptr_array_add(survey->uses, arena_copy(survey->arena, &use, sizeof use));
}

static bool is_buffer(CXType type)
{
    CXType array = libclang.getCanonicalType(type);
    enum CXTypeKind element = libclang.getElementType(array).kind;
    return (element == CXType_Char_S || element == CXType_Char_U) &&
           !libclang.isConstQualifiedType(array) &&
           !libclang.isConstQualifiedType(libclang.getElementType(array));
}

static enum CXChildVisitResult trace(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                     CXClientData data)
{
    Tracer *tracer = data;
    if (cursor.kind == CXCursor_StringLiteral)
        add_string(tracer, cursor);
    tracer->computed |= cursor.kind == CXCursor_CallExpr;
    if (cursor.kind == CXCursor_CallExpr || cursor.kind == CXCursor_UnaryExpr)
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_DeclRefExpr)
        return CXChildVisit_Recurse;

    /* An index carries no name, and nor does the slot that a table row points to. */
    CXCursor variable = libclang.getCanonicalCursor(libclang.getCursorReferenced(cursor));
    CXType type = libclang.getCanonicalType(libclang.getCursorType(variable));
    bool scalar = type.kind <= CXType_LastBuiltin || type.kind == CXType_Enum;
    bool code =
        libclang.getResultType(type.kind == CXType_Pointer ? libclang.getPointeeType(type) : type)
            .kind != CXType_Invalid;
    bool slot = type.kind == CXType_Pointer && libclang.getPointeeType(type).kind == CXType_Void;
    if (scalar || code || slot ||
        !g_hash_table_add(tracer->traced, g_memdup2(&variable, sizeof variable)))
        return CXChildVisit_Continue;
    const GArray *values = g_hash_table_lookup(tracer->flows, &variable);
    tracer->computed |=
        is_buffer(type) || (!values && type.kind != CXType_Record) || tracer->depth == DEEPEST_FLOW;
    tracer->depth++;
    for (guint i = 0;
         values && !is_buffer(type) && tracer->depth <= DEEPEST_FLOW && i < values->len; i++) {
        CXCursor value = g_array_index(values, CXCursor, i);
        if (trace(value, value, tracer) == CXChildVisit_Recurse)
            libclang.visitChildren(value, trace, tracer);
    }
    tracer->depth--;
    return CXChildVisit_Continue;
}

void survey_dlsym_names(Surveyor *surveyor, const GArray *cursors)
{
    g_autoptr(GHashTable) flows = cursor_table_new();
    g_autoptr(GHashTable) traced = cursor_table_new();
    g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    Tracer tracer = {surveyor, flows, arguments, traced, 0, false, 0};
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        record_flows(cursor, cursor, &tracer);
        libclang.visitChildren(cursor, record_flows, &tracer);
    }
    for (guint i = 0; i < arguments->len; i++) {
        CXCursor argument = g_array_index(arguments, CXCursor, i);
        g_hash_table_remove_all(traced);
        tracer.strings = 0;
        tracer.computed = false;
        if (trace(argument, argument, &tracer) == CXChildVisit_Recurse)
            libclang.visitChildren(argument, trace, &tracer);
        Place place = translation_place(surveyor->unit->parsed, argument);
        if (tracer.computed || tracer.strings == 0)
            g_ptr_array_add(surveyor->survey->uses,
                            arena_copy(surveyor->survey->arena,
                                       &(Usage){NEED_DLSYM, NULL, place, place}, sizeof(Usage)));
    }
}
