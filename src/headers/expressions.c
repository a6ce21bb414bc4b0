#include "headers/expressions.h"

#include "base/words.h"
#include "clang/operators.h"

uint64_t expression_value(CXCursor expression)
{
    Number number = {0};
    cursor_integer(expression, &number);
    return number.bits;
}

static bool is_negative(const Translation *parsed, uint64_t bits)
{
    return parsed->pointer_bytes == 4 ? (int32_t)bits < 0 : (int64_t)bits < 0;
}

bool expression_is_negative(const Translation *parsed, CXCursor expression)
{
    return is_negative(parsed, expression_value(expression));
}

static enum CXChildVisitResult find_member(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                           CXClientData found)
{
    if (cursor.kind != CXCursor_MemberRefExpr)
        return CXChildVisit_Recurse;
    *(CXCursor *)found = cursor;
    return CXChildVisit_Break;
}

CXCursor expression_addressed_member(CXCursor expression)
{
    CXCursor member = libclang.getNullCursor();
    bool makes_number =
        expression.kind == CXCursor_CStyleCastExpr || expression.kind == CXCursor_BinaryOperator;
    if (makes_number &&
        libclang.getCanonicalType(libclang.getCursorType(cursor_expression(expression))).kind ==
            CXType_Pointer &&
        cursor_integer(expression, &(Number){0}))
        libclang.visitChildren(expression, find_member, &member);
    return member;
}

static bool is_offsetof(const Translation *parsed, CXCursor expression)
{
    if (expression.kind != CXCursor_UnexposedExpr)
        return !libclang.Cursor_isNull(expression_addressed_member(expression));
    /* Nearly all are implicit conversions, whose text is slow to find. */
    g_autoptr(GArray) children = cursor_children(expression);
    if (children->len == 1 && libclang.isExpression(g_array_index(children, CXCursor, 0).kind))
        return false;
    Spot spot = spot_spelled(parsed->unit, libclang.getCursorLocation(expression));
    return g_str_has_prefix(spot.text.start + spot.offset, "__builtin_offsetof");
}

static enum CXChildVisitResult find_cursor(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                           CXClientData wanted)
{
    return libclang.equalLocations(libclang.getCursorLocation(cursor), *(CXSourceLocation *)wanted)
               ? CXChildVisit_Break
               : CXChildVisit_Recurse;
}

static bool is_in_initialiser(CXCursor reference, CXCursor variable)
{
    CXSourceLocation place = libclang.getCursorLocation(reference);
    return libclang.visitChildren(variable, find_cursor, &place);
}

static enum CXChildVisitResult find_inherited_size(CXCursor cursor, CXCursor parent,
                                                   CXClientData found)
{
    if (cursor.kind == CXCursor_TemplateRef && parent.kind == CXCursor_DeclRefExpr)
        libclang.visitChildren(libclang.getCursorDefinition(cursor), find_inherited_size, found);
    if (cursor.kind == CXCursor_UnaryExpr && parent.kind == CXCursor_CXXBaseSpecifier)
        *(CXCursor *)found = cursor;
    return cursor.kind == CXCursor_CXXBaseSpecifier ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

/* An instance shows its arguments only as numbers. So for a `Trait<T>::value` that comes from a
 * base such as `integral_constant<size_t, sizeof(T)>`, this is the template's own sizeof. */
static CXCursor inherited_size(CXCursor reference)
{
    CXCursor size = libclang.getNullCursor();
    if (reference.kind == CXCursor_DeclRefExpr)
        libclang.visitChildren(reference, find_inherited_size, &size);
    g_autofree char *name = libclang.Cursor_isNull(size) ? NULL : cursor_name(reference);
    return g_strcmp0(name, "value") == 0 ? size : libclang.getNullCursor();
}

/* The expression after a template's parameter is only its default. */
static CXCursor value_named_by(CXCursor reference)
{
    CXCursor declaration = libclang.getCursorReferenced(reference);
    if (declaration.kind == CXCursor_UnexposedDecl) /* an instance of a variable template */
        return libclang.Cursor_getVarDeclInitializer(declaration);
    bool has_value =
        declaration.kind == CXCursor_EnumConstantDecl ||
        (declaration.kind == CXCursor_VarDecl && !is_in_initialiser(reference, declaration));
    return has_value ? cursor_expression(declaration) : libclang.getNullCursor();
}

static enum CXChildVisitResult find_difference(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                               CXClientData parsed)
{
    return *operator_of(parsed, cursor) == '-' && cursor.kind == CXCursor_BinaryOperator
               ? CXChildVisit_Break
               : CXChildVisit_Recurse;
}

static enum CXChildVisitResult find_assignment(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                               CXClientData parsed)
{
    return cursor.kind == CXCursor_CompoundAssignOperator ||
                   is_one_of(operator_of(parsed, cursor), "= ++ --")
               ? CXChildVisit_Break
               : CXChildVisit_Recurse;
}

typedef struct {
    const Translation *parsed;
    uint64_t value;       /* of the call */
    bool keeps_variables; /* each has the value with which it is declared */
    CXCursor found;
} Returns;

/* libclang gives no value to a variable that is not const, nor to a sum with one in it. */
static bool fold(const Returns *returns, CXCursor expression, unsigned *budget, uint64_t *value)
{
    Number number = {0};
    bool is_constant = cursor_integer(expression, &number);
    if (!is_constant && (!returns->keeps_variables || *budget == 0))
        return false;
    *budget -= !is_constant;
    CXCursor core = is_constant ? expression : expression_core(returns->parsed, expression);
    if (is_constant || cursor_integer(core, &number)) {
        *value = number.bits;
        return true;
    }
    const char *sign = operator_of(returns->parsed, core);
    g_autoptr(GArray) operands = cursor_children(core);
    uint64_t right = 0;
    if (operands->len != 2 || !is_one_of(sign, "+ -") ||
        !fold(returns, g_array_index(operands, CXCursor, 0), budget, value) ||
        !fold(returns, g_array_index(operands, CXCursor, 1), budget, &right))
        return false;
    *value += sign[0] == '+' ? right : 0 - right;
    return true;
}

static enum CXChildVisitResult find_return(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                           CXClientData data)
{
    Returns *returns = data;
    if (cursor.kind != CXCursor_ReturnStmt)
        return cursor.kind == CXCursor_LambdaExpr ? CXChildVisit_Continue : CXChildVisit_Recurse;
    CXCursor result = cursor_expression(cursor);
    uint64_t value = 0;
    if (!fold(returns, result, &(unsigned){DEEPEST_EXPRESSION}, &value)) {
        /* A choice is opened later, and may be the function's whole result. */
        if (returns->keeps_variables && libclang.Cursor_isNull(returns->found) &&
            expression_is_conditional(expression_core(returns->parsed, result)))
            returns->found = result;
        return CXChildVisit_Continue;
    }
    bool is_guarded = is_negative(returns->parsed, value) &&
                      libclang.visitChildren(cursor, find_difference, (void *)returns->parsed);
    if (is_guarded || value == returns->value)
        returns->found = result;
    return is_guarded ? CXChildVisit_Break : CXChildVisit_Continue;
}

/* What a function without parameters returns; or else the difference that it would have returned,
 * had that not been negative. */
static CXCursor value_returned_by(const Translation *parsed, CXCursor call)
{
    CXCursor function = libclang.getCursorDefinition(call);
    Number number = {0};
    if (libclang.Cursor_getNumArguments(function) != 0 || !cursor_integer(call, &number))
        return libclang.getNullCursor();
    Returns returns = {parsed, number.bits,
                       !libclang.visitChildren(function, find_assignment, (void *)parsed),
                       libclang.getNullCursor()};
    libclang.visitChildren(function, find_return, &returns);
    return returns.found;
}

/* libclang has no kind for __builtin_choose_expr. */
bool expression_is_conditional(CXCursor expression)
{
    if (expression.kind != CXCursor_UnexposedExpr)
        return expression.kind == CXCursor_ConditionalOperator;
    g_autoptr(GArray) parts = cursor_children(expression);
    return parts->len == 3 && libclang.isExpression(g_array_index(parts, CXCursor, 0).kind);
}

CXCursor expression_core(const Translation *parsed, CXCursor expression)
{
    for (unsigned depth = 0; depth < DEEPEST_EXPRESSION; depth++) {
        CXCursor inner = libclang.getNullCursor();
        if (is_offsetof(parsed, expression) || !libclang.Cursor_isNull(inherited_size(expression)))
            break;
        if (expression.kind == CXCursor_DeclRefExpr)
            inner = value_named_by(expression);
        else if (expression.kind == CXCursor_CallExpr && parsed->compiler->is_cxx)
            inner = value_returned_by(parsed, expression);
        else if (expression.kind == CXCursor_ParenExpr ||
                 expression.kind == CXCursor_CStyleCastExpr ||
                 expression.kind == CXCursor_CXXStaticCastExpr ||
                 expression.kind == CXCursor_CXXFunctionalCastExpr ||
                 (expression.kind == CXCursor_UnexposedExpr &&
                  !expression_is_conditional(expression)))
            inner = cursor_expression(expression);
        if (libclang.Cursor_isNull(inner))
            break;
        expression = inner;
    }
    return expression;
}

bool expression_is_sizeof(const Translation *parsed, CXCursor expression)
{
    if (expression.kind != CXCursor_UnaryExpr)
        return false;
    Spot spot = spot_spelled(parsed->unit, libclang.getCursorLocation(expression));
    return !spot.file || g_str_has_prefix(spot.text.start + spot.offset, "sizeof");
}

/* The first sizeof or offsetof in the expression, or the null cursor. */
static CXCursor first_size(const Translation *parsed, CXCursor expression, unsigned *budget)
{
    expression = expression_core(parsed, expression);
    if (expression_is_sizeof(parsed, expression) || is_offsetof(parsed, expression))
        return expression;
    CXCursor inherited = inherited_size(expression);
    if (!libclang.Cursor_isNull(inherited))
        return inherited;
    g_autoptr(GArray) children = cursor_children(expression);
    for (guint i = 0; *budget > 0 && i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        --*budget;
        CXCursor found = libclang.isExpression(child.kind) ? first_size(parsed, child, budget)
                                                           : libclang.getNullCursor();
        if (!libclang.Cursor_isNull(found))
            return found;
    }
    return libclang.getNullCursor();
}

CXCursor expression_first_size(const Translation *parsed, CXCursor expression)
{
    unsigned budget = DEEPEST_EXPRESSION;
    return first_size(parsed, expression, &budget);
}

bool expression_has_size(const Translation *parsed, CXCursor expression)
{
    return !libclang.Cursor_isNull(expression_first_size(parsed, expression));
}

bool expression_arms(const Translation *parsed, CXCursor choice, CXCursor arms[2])
{
    g_autofree char *called = choice.kind == CXCursor_CallExpr ? cursor_name(choice) : NULL;
    if (!expression_is_conditional(choice) &&
        !(called && (name_has_word(called, "max") || name_has_word(called, "min"))))
        return false;
    /* They are the last two parts, of three or of the list in braces that is the only argument. */
    CXCursor list = called && libclang.Cursor_getNumArguments(choice) == 1
                        ? expression_core(parsed, libclang.Cursor_getArgument(choice, 0))
                        : choice;
    g_autoptr(GArray) parts = cursor_children(list);
    if (parts->len != (list.kind == CXCursor_InitListExpr ? 2 : 3))
        return false;
    bool is_swapped = !called && expression_value(g_array_index(parts, CXCursor, 0)) == 0;
    arms[is_swapped] = expression_core(parsed, g_array_index(parts, CXCursor, parts->len - 2));
    arms[!is_swapped] = expression_core(parsed, g_array_index(parts, CXCursor, parts->len - 1));
    return true;
}
