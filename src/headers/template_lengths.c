#include "headers/template_lengths.h"

#include "headers/expressions.h"
#include "headers/size_operand.h"
#include "headers/terms.h"
#include "clang/operators.h"

#include <string.h>

typedef struct {
    const Translation *parsed;
    CXCursor declaration; /* the member or typedef that gives the arguments */
    CXType written;       /* the class, as that names it */
    CXCursor pattern;
    GArray *terms;
} Use;

/* Counts the parameters before it: all of them, or those that take a value. */
static bool find_position(const Use *use, CXCursor parameter, unsigned *position)
{
    g_autoptr(GArray) children = cursor_children(use->pattern);
    *position = 0;
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (libclang.equalCursors(child, parameter))
            return true;
        *position +=
            parameter.kind == CXCursor_TemplateTypeParameter || child.kind == parameter.kind;
    }
    return false;
}

/* What the declaration gives for the parameter that the expression names; or the null cursor. */
static CXCursor value_given_for(const Use *use, CXCursor expression)
{
    CXCursor parameter = libclang.getCursorReferenced(expression);
    unsigned position = 0;
    if (expression.kind != CXCursor_DeclRefExpr || !find_position(use, parameter, &position))
        return libclang.getNullCursor();
    g_autoptr(GArray) children = cursor_children(use->declaration);
    for (guint i = 0; i < children->len; i++)
        if (libclang.isExpression(g_array_index(children, CXCursor, i).kind) && position-- == 0)
            return g_array_index(children, CXCursor, i);
    return cursor_expression(parameter);
}

/* Adds the term of one side of the difference, and returns whether the expression is such a side.
 */
typedef bool Side(const Use *use, CXCursor expression);

/* The instances of a class template show a `sizeof(T)` by themselves. */
static bool add_payload(const Use *use, CXCursor payload)
{
    CXCursor given = value_given_for(use, payload);
    if (!libclang.Cursor_isNull(given) && expression_has_size(use->parsed, given)) {
        terms_add_sum(use->parsed, given, true, use->terms);
        return true;
    }
    CXCursor parameter = use->pattern.kind == CXCursor_TypeAliasTemplateDecl
                             ? size_measured_name(use->parsed, payload)
                             : libclang.getNullCursor();
    unsigned position = 0;
    if (!find_position(use, parameter, &position))
        return false;
    CXType type =
        libclang.getCanonicalType(libclang.Type_getTemplateArgumentAsType(use->written, position));
    long long bytes = libclang.Type_getSizeOf(type);
    Term term = {payload, (uint64_t)bytes, true, true, true, type};
    if (bytes > 0)
        g_array_append_val(use->terms, term);
    return bytes > 0;
}

static bool add_budget(const Use *use, CXCursor budget)
{
    CXCursor given = value_given_for(use, budget);
    CXCursor value = libclang.Cursor_isNull(given) ? budget : given;
    Number number = {0};
    if (cursor_integer(value, &number) && !expression_has_size(use->parsed, value)) {
        Term term = {.expression = value, .bytes = number.bits};
        g_array_append_val(use->terms, term);
        return true;
    }
    return false;
}

/* Either side may be an arm of a guard, such as `max(64, Used)` or `min(64, sizeof(T))`. */
static bool add_side(const Use *use, CXCursor expression, Side *add)
{
    expression = expression_core(use->parsed, expression);
    if (add(use, expression))
        return true;
    g_autoptr(GArray) parts = cursor_children(expression);
    for (guint arm = 1; parts->len == 3 && arm <= 2; arm++)
        if (add(use, expression_core(use->parsed, g_array_index(parts, CXCursor, arm))))
            return true;
    return false;
}

static enum CXChildVisitResult find_difference(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                               CXClientData data)
{
    const Use *use = data;
    if (cursor_is_function(cursor) || cursor.kind == CXCursor_FunctionTemplate)
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_BinaryOperator || *operator_of(use->parsed, cursor) != '-')
        return CXChildVisit_Recurse;
    g_autoptr(GArray) operands = cursor_children(cursor);
    g_array_set_size(use->terms, 0);
    bool is_found = operands->len == 2 &&
                    add_side(use, g_array_index(operands, CXCursor, 0), add_budget) &&
                    add_side(use, g_array_index(operands, CXCursor, 1), add_payload);
    return is_found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

/* A declaration also names the templates of its type's arguments. */
static bool is_made_from(CXType written, CXCursor pattern)
{
    g_autofree char *spelling = take_string(libclang.getTypeSpelling(written));
    g_autofree char *name = cursor_name(pattern);
    spelling[strcspn(spelling, "<")] = '\0';
    return g_str_has_suffix(spelling, name);
}

GArray *template_length_terms(const Translation *parsed, CXCursor field, CXType written)
{
    Use use = {parsed, field, .written = written};
    for (CXCursor named; cursor_is_typedef(named = libclang.getTypeDeclaration(use.written));) {
        use.declaration = named;
        use.written = libclang.getTypedefDeclUnderlyingType(named);
    }
    g_autoptr(GArray) children = cursor_children(use.declaration);
    for (guint i = 0; i < children->len; i++) {
        if (g_array_index(children, CXCursor, i).kind != CXCursor_TemplateRef)
            continue;
        use.pattern = libclang.getCursorDefinition(g_array_index(children, CXCursor, i));
        g_autoptr(GArray) terms = use.terms = g_array_new(FALSE, FALSE, sizeof(Term));
        if (is_made_from(use.written, use.pattern) &&
            libclang.visitChildren(use.pattern, find_difference, &use))
            return g_steal_pointer(&terms);
    }
    return NULL;
}
