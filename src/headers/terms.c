/* The sum is opened from the outside. A product or a quotient is opened only where it holds a
 * difference with a size, and then scales the terms within it. */
#include "headers/terms.h"

#include "headers/expressions.h"
#include "headers/size_operand.h"
#include "clang/operators.h"

#include <string.h>

typedef struct {
    char sign; /* '\0' when the expression is not one of + - * / % & */
    CXCursor left, right;
    uint64_t left_value, right_value;
} Operation;

static Operation operation_of(const Translation *parsed, CXCursor expression)
{
    Operation operation = {0};
    g_autoptr(GArray) operands = cursor_children(expression);
    if (expression.kind != CXCursor_BinaryOperator || operands->len != 2 ||
        !libclang.Cursor_isNull(expression_addressed_member(expression)))
        return operation;
    operation.left = g_array_index(operands, CXCursor, 0);
    operation.right = g_array_index(operands, CXCursor, 1);
    operation.left_value = expression_value(operation.left);
    operation.right_value = expression_value(operation.right);
    const char *sign = operator_of(parsed, expression);
    if (strcmp(sign, ">>") == 0 && operation.right_value < 16) {
        operation.sign = '/';
        operation.right_value = UINT64_C(1) << operation.right_value;
    } else if (strlen(sign) == 1 && strchr("+-*/%&", sign[0])) {
        operation.sign = sign[0];
    }
    return operation;
}

typedef struct {
    const Translation *parsed;
    uint64_t times, over; /* one unit of the expression is times/over bytes */
    bool subtracted;
    unsigned depth;
} Scale;

bool terms_subtract_size(const GArray *terms)
{
    for (guint i = 0; i < terms->len; i++)
        if (g_array_index(terms, Term, i).subtracted && g_array_index(terms, Term, i).is_size)
            return true;
    return false;
}

static void add_term(Scale scale, CXCursor expression, const Operation *operation, GArray *terms)
{
    Term term = {expression,
                 expression_value(expression) * scale.times / scale.over,
                 scale.subtracted,
                 false,
                 expression_is_sizeof(scale.parsed, expression) && scale.times == scale.over,
                 .operand = {0}};
    /* A remainder only rounds up to a boundary, and a comparison only asserts: neither can outgrow
     * the budget as a payload does. */
    uint64_t mask = operation->right_value;
    bool remainder = operation->sign == '%' ||
                     (operation->sign == '&' && mask < INT32_MAX && (mask & (mask + 1)) == 0);
    CXCursor size = expression_first_size(scale.parsed, expression);
    term.is_size =
        !remainder && !libclang.Cursor_isNull(size) &&
        (term.bytes + scale.times > expression_value(size) || term.bytes > 2 * scale.times);
    g_array_append_val(terms, term);
}

static void collect(Scale scale, CXCursor expression, GArray *terms);

/* Drops the "+ d - 1" that rounds a division by d up. */
static void drop_rounding(GArray *terms, Scale scale, uint64_t divisor)
{
    uint64_t sum = 0;
    for (guint i = terms->len; i-- > 1;) {
        const Term *term = &g_array_index(terms, Term, i);
        if (term->subtracted && term->is_size)
            return;
        sum += term->subtracted ? 0 - term->bytes : term->bytes;
        if (sum == (divisor - 1) * scale.times / scale.over) {
            g_array_set_size(terms, i);
            return;
        }
    }
}

/* Adds the terms of an operand that is itself a pad's bound, or one size being divided. That may be
 * guarded, as in `MAX(N, sizeof(T))`. */
static bool collect_inner(Scale scale, CXCursor operand, uint64_t divisor, GArray *terms)
{
    g_autoptr(GArray) inner = g_array_new(FALSE, FALSE, sizeof(Term));
    collect(scale, operand, inner);
    const Term *only = divisor > 1 && inner->len == 1 ? &g_array_index(inner, Term, 0) : NULL;
    CXCursor arms[2];
    bool is_one_size =
        only && (only->is_sizeof ||
                 (only->is_size && expression_arms(scale.parsed, only->expression, arms)));
    if (!is_one_size && (scale.subtracted || !terms_subtract_size(inner)))
        return false;
    if (divisor > 1)
        drop_rounding(inner, scale, divisor);
    g_array_append_vals(terms, inner->data, inner->len);
    return true;
}

/* `(sizeof(T) < N) * (N - sizeof(T))` is a guard, which must not hide the overflow. */
static uint64_t factor_of(const Translation *parsed, CXCursor factor)
{
    uint64_t value = expression_value(factor);
    return value == 0 && expression_has_size(parsed, factor) ? 1 : value;
}

static bool collect_scaled(Scale scale, const Operation *operation, GArray *terms)
{
    Scale by_right = scale;
    Scale by_left = scale;
    if (operation->sign != '*' && operation->sign != '/')
        return false;
    if (operation->sign == '/' && operation->right_value <= UINT16_MAX &&
        scale.over <= UINT32_MAX) {
        by_right.over *= operation->right_value;
        return collect_inner(by_right, operation->left, operation->right_value, terms);
    }
    by_right.times *= factor_of(scale.parsed, operation->right);
    by_left.times *= factor_of(scale.parsed, operation->left);
    return operation->sign == '*' && !scale.subtracted &&
           (collect_inner(by_right, operation->left, 1, terms) ||
            collect_inner(by_left, operation->right, 1, terms));
}

/* `N > sizeof(T) ? N - sizeof(T) : 1` hides an overflow from every compiler. So where a size has
 * turned the choice away from a pad's bound, that bound still counts. */
static bool collect_chosen(Scale scale, CXCursor choice, GArray *terms)
{
    CXCursor arms[2];
    if (!expression_arms(scale.parsed, choice, arms))
        return false;
    if (collect_inner(scale, arms[0], 1, terms))
        return true;
    g_autoptr(GArray) parts = cursor_children(choice);
    return (choice.kind == CXCursor_CallExpr ||
            expression_has_size(scale.parsed, g_array_index(parts, CXCursor, 0))) &&
           collect_inner(scale, arms[1], 1, terms);
}

static void collect(Scale scale, CXCursor expression, GArray *terms)
{
    expression = expression_core(scale.parsed, expression);
    Operation operation = {0};
    if (++scale.depth < DEEPEST_EXPRESSION && terms->len < 8 * DEEPEST_EXPRESSION) {
        operation = operation_of(scale.parsed, expression);
        if (collect_chosen(scale, expression, terms))
            return;
        if (expression.kind == CXCursor_UnaryOperator &&
            *operator_of(scale.parsed, expression) == '-') {
            scale.subtracted = !scale.subtracted;
            collect(scale, cursor_expression(expression), terms);
            return;
        }
    }
    if (operation.sign == '+' || operation.sign == '-') {
        collect(scale, operation.left, terms);
        scale.subtracted ^= operation.sign == '-';
        collect(scale, operation.right, terms);
    } else if (!collect_scaled(scale, &operation, terms)) {
        add_term(scale, expression, &operation, terms);
    }
}

void terms_add_sum(const Translation *parsed, CXCursor sum, bool subtracted, GArray *terms)
{
    collect((Scale){parsed, 1, 1, subtracted, 0}, sum, terms);
}

void terms_add_length(const Translation *parsed, CXCursor length, uint64_t element_bytes,
                      GArray *terms)
{
    collect((Scale){parsed, element_bytes, 1, false, 0}, length, terms);
}

bool terms_overflow(const GArray *terms)
{
    uint64_t left = 0;
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        left += term->subtracted ? 0 - term->bytes : term->bytes;
    }
    return (int64_t)left < 0;
}

bool term_operand_type(const Term *term, CXType *type)
{
    if (!term->is_sizeof)
        return false;
    /* For `sizeof(T[4])` the child is T, whose size is another. */
    *type = term->operand.kind != CXType_Invalid
                ? term->operand
                : libclang.getCursorType(size_operand(term->expression));
    CXType plain = libclang.getCanonicalType(*type);
    if (plain.kind == CXType_LValueReference || plain.kind == CXType_RValueReference)
        *type = libclang.getPointeeType(plain);
    return libclang.Type_getSizeOf(*type) == (long long)term->bytes;
}

bool term_measures_unnamed(const Term *term)
{
    g_autoptr(GArray) children = cursor_children(term->expression);
    for (guint i = 0; term->is_sizeof && i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_TemplateRef || (i > 0 && libclang.isExpression(child.kind)))
            return true;
    }
    return false;
}
