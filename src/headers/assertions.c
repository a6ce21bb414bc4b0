#include "headers/assertions.h"

#include "base/words.h"
#include "headers/array_types.h"
#include "headers/expressions.h"
#include "headers/instance_values.h"
#include "clang/operators.h"

#include <string.h>

typedef struct {
    const Translation *parsed;
    CXCursor holder, condition;
    const CXCursor *instance; /* that gives values to a template's parameters; or NULL */
    GArray *out;
} Search;

static int64_t value_of(const Search *search, CXCursor expression)
{
    Number number = {0};
    if (!cursor_integer(expression, &number) && search->instance)
        instance_value(search->parsed, *search->instance, expression, &number.bits);
    return (int64_t)number.bits;
}

static bool is_unknown(const Search *search, CXCursor expression)
{
    return search->instance &&
           !instance_value(search->parsed, *search->instance, expression, &(uint64_t){0});
}

static CXCursor operand(const Search *search, CXCursor expression, guint index)
{
    g_autoptr(GArray) operands = cursor_children(expression);
    return index < operands->len
               ? expression_core(search->parsed, g_array_index(operands, CXCursor, index))
               : libclang.getNullCursor();
}

static void add_comparison(const Search *search, CXCursor comparison, const char *sign, bool wanted)
{
    bool exact = sign[0] == '=' || sign[0] == '!';
    if ((exact && wanted != (sign[0] == '=')) || is_unknown(search, comparison))
        return;
    CXCursor left = operand(search, comparison, 0);
    CXCursor right = operand(search, comparison, 1);
    bool left_fits =
        exact ? left.kind == CXCursor_UnaryExpr || !expression_has_size(search->parsed, right)
              : (sign[0] == '<') == wanted;
    Assertion assertion = {search->holder,
                           search->condition,
                           left_fits ? left : right,
                           left_fits ? right : left,
                           .strict = !exact && (sign[1] == '=') != wanted,
                           .exact = exact,
                           .holds = (value_of(search, comparison) != 0) == wanted,
                           .in_template = search->parsed->compiler->is_cxx &&
                                          !cursor_integer(comparison, &(Number){0})};
    g_array_append_val(search->out, assertion);
}

/* Adds the comparisons on which it depends that the condition is as `wanted`. */
static void demand(const Search *search, CXCursor condition, bool wanted)
{
    if (libclang.Cursor_isNull(condition) || !expression_has_size(search->parsed, condition))
        return;
    const char *sign = operator_of(search->parsed, condition);
    CXCursor first = operand(search, condition, 0);
    if (condition.kind == CXCursor_ConditionalOperator) {
        if (is_unknown(search, condition))
            return;
        bool then = value_of(search, operand(search, condition, 1)) != 0;
        if (!expression_has_size(search->parsed, first) ||
            then == (value_of(search, operand(search, condition, 2)) != 0))
            demand(search, operand(search, condition, value_of(search, first) ? 1 : 2), wanted);
        else
            demand(search, first, then == wanted);
    } else if (strcmp(sign, "!") == 0) {
        demand(search, first, !wanted);
    } else if (is_one_of(sign, "&& ||")) {
        /* One operand of || counts only while the other does not hold. */
        bool both = (sign[0] == '&') == wanted;
        for (guint side = 0; side < 2; side++) {
            CXCursor other = operand(search, condition, 1 - side);
            if (both || (!is_unknown(search, other) && (value_of(search, other) != 0) != wanted))
                demand(search, operand(search, condition, side), wanted);
        }
    } else if (is_one_of(sign, "< <= > >= == !=")) {
        add_comparison(search, condition, sign, wanted);
    }
}

static bool is_condition(const Search *search, CXCursor expression)
{
    return is_one_of(operator_of(search->parsed, expression), "! && || < <= > >= == !=");
}

/* `N > sizeof(T) ? N - sizeof(T) : 1` chooses a length, and asserts nothing unless one arm is a
 * negative number. */
static bool only_chooses(const Search *search, CXCursor conditional)
{
    bool has_size = false;
    for (guint i = 1; i <= 2; i++) {
        CXCursor arm = operand(search, conditional, i);
        if (expression_has_size(search->parsed, arm))
            has_size = true;
        else if (expression_is_negative(search->parsed, arm))
            return false;
    }
    return has_size;
}

/* The value of the expression if its condition on a size were `truth`; negative for a division by
 * zero. Sets *condition to that. */
static int64_t suppose(const Search *search, CXCursor expression, bool truth, CXCursor *condition)
{
    if (libclang.Cursor_isNull(expression) || !expression_has_size(search->parsed, expression))
        return value_of(search, expression);
    if (is_condition(search, expression)) {
        *condition = expression;
        return truth;
    }
    const char *sign = operator_of(search->parsed, expression);
    if (expression.kind != CXCursor_ConditionalOperator && !is_one_of(sign, "+ - * /"))
        return value_of(search, expression);
    bool chooses = expression.kind == CXCursor_ConditionalOperator;
    if (chooses && only_chooses(search, expression))
        return value_of(search, expression);
    int64_t a = suppose(search, operand(search, expression, 0), truth, condition);
    if (chooses)
        return value_of(search, operand(search, expression, a ? 1 : 2));
    if (expression.kind == CXCursor_UnaryOperator)
        return sign[0] == '-' ? -(int32_t)a : a;
    int64_t b = (int32_t)suppose(search, operand(search, expression, 1), truth, condition);
    a = (int32_t)a;
    return sign[0] == '+'   ? a + b
           : sign[0] == '-' ? a - b
           : sign[0] == '*' ? a * b
           : b              ? a / b
                            : -1;
}

/* `char fits[N - sizeof(T)]` may well be a buffer, so it counts only where it is negative. */
static void search_difference(const Search *search, CXCursor length)
{
    for (CXCursor arms[2];;)
        if (expression_is_conditional(length) && expression_arms(search->parsed, length, arms))
            length = arms[0];
        else if (strcmp(operator_of(search->parsed, length), "/") == 0)
            length = operand(search, length, 0);
        else
            break;
    if (!expression_has_size(search->parsed, length))
        return;
    /* An instance's members are pads by themselves. */
    bool in_template = search->parsed->compiler->is_cxx &&
                       search->holder.kind != CXCursor_FieldDecl &&
                       length.kind == CXCursor_BinaryOperator &&
                       is_one_of(operator_of(search->parsed, length), "+ -") &&
                       !cursor_integer(length, &(Number){0});
    Assertion assertion = {search->holder, search->condition, libclang.getNullCursor(),
                           .budget = length, .in_template = in_template};
    if (in_template || expression_is_negative(search->parsed, length))
        g_array_append_val(search->out, assertion);
}

static void search_constant(const Search *search, CXCursor constant)
{
    /* The clamp round a negative bound is in the main file. */
    Spot spot = spot_spelled(search->parsed->unit, libclang.getCursorLocation(constant));
    if (constant.kind == CXCursor_ConditionalOperator &&
        g_strcmp0(translation_path(search->parsed, spot.file), MAIN_FILE) == 0)
        constant = operand(search, constant, 2);
    if (search->holder.kind == CXCursor_EnumConstantDecl &&
        strcmp(operator_of(search->parsed, constant), "/") != 0)
        return;
    CXCursor condition = libclang.getNullCursor();
    bool valid_if_true = suppose(search, constant, true, &condition) >= 0;
    if (valid_if_true != (suppose(search, constant, false, &condition) >= 0))
        demand(search, condition, valid_if_true);
    else if (libclang.Cursor_isNull(condition) && search->holder.kind != CXCursor_EnumConstantDecl)
        search_difference(search, constant);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Search search = *(const Search *)data;
    if (!libclang.isExpression(cursor.kind) || cursor.kind == CXCursor_IntegerLiteral)
        return CXChildVisit_Recurse;
    search.holder = parent;
    search.condition = cursor;
    if (parent.kind == CXCursor_StaticAssert)
        demand(&search, expression_core(search.parsed, cursor), true);
    else if (parent.kind == CXCursor_EnumConstantDecl || libclang.Cursor_isBitField(parent) ||
             is_array_length(search.parsed, parent, cursor))
        search_constant(&search, expression_core(search.parsed, cursor));
    return CXChildVisit_Recurse;
}

void assertions_find(const Translation *parsed, CXCursor declaration, GArray *out)
{
    libclang.visitChildren(declaration, visit, &(Search){.parsed = parsed, .out = out});
}

void assertions_find_for(const Translation *parsed, CXCursor declaration, CXCursor instance,
                         GArray *out)
{
    libclang.visitChildren(declaration, visit,
                           &(Search){.parsed = parsed, .instance = &instance, .out = out});
}
