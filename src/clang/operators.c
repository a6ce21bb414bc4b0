#include "clang/operators.h"

#include "base/words.h"

#include <string.h>

#if ABICHECK_LLVM >= 17

static const char *binary_operator(const Translation *parsed G_GNUC_UNUSED, CXCursor expression)
{
    return intern_take(take_string(
        libclang.getBinaryOperatorKindSpelling(libclang.getCursorBinaryOperatorKind(expression))));
}

#else

static bool gives(const char *sign, uint64_t a, uint64_t b, uint64_t result, uint64_t mask)
{
    const struct {
        const char *sign;
        uint64_t as_unsigned, as_signed;
    } results[] = {
        {"-", a - b, a - b},
        {"+", a + b, a + b},
        {"*", a * b, a * b},
        {"/", b ? a / b : ~result,
         b && b < INT64_MAX ? (uint64_t)((int64_t)a / (int64_t)b) : ~result},
        {"%", b ? a % b : ~result, ~result},
        {"&", a & b, a & b},
        {"|", a | b, a | b},
        {"^", a ^ b, a ^ b},
        {"<<", a << (b & 63), a << (b & 63)},
        {">>", a >> (b & 63), (uint64_t)((int64_t)a >> (b & 63))},
        {"<", a < b, (int64_t)a < (int64_t)b},
        {"<=", a <= b, (int64_t)a <= (int64_t)b},
        {">", a > b, (int64_t)a > (int64_t)b},
        {">=", a >= b, (int64_t)a >= (int64_t)b},
        {"==", a == b, a == b},
        {"!=", a != b, a != b},
        {"&&", a && b, a && b},
        {"||", a || b, a || b},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++)
        if (strcmp(results[i].sign, sign) == 0)
            return ((results[i].as_unsigned - result) & mask) == 0 ||
                   ((results[i].as_signed - result) & mask) == 0;
    return false;
}

static const char *sign_before(Spot spot)
{
    const char *end = spot.text.start + spot.offset;
    while (end > spot.text.start && (g_ascii_isspace(end[-1]) || end[-1] == '\\'))
        end--;
    const char *pair = intern_take(
        g_strndup(end - MIN(end - spot.text.start, 2), (size_t)MIN(end - spot.text.start, 2)));
    return is_one_of(pair, "<< >> <= >= == != && ||") || strlen(pair) < 2
               ? pair
               : g_intern_string(pair + 1);
}

/* For `sizeof(T) <= N` in a macro whose argument is N. */
static const char *sign_after_sizeof(Spot spot)
{
    Lexer lexer = lexer_for_fragment(spot_rest(spot));
    if (!slice_is(lexer_next(&lexer).text, "sizeof"))
        return "";
    int depth = 0;
    do {
        Token token = lexer_next(&lexer);
        depth = token.kind == TOKEN_END ? 0 : depth + token_is(token, '(') - token_is(token, ')');
    } while (depth > 0);
    const char *start = lexer_next(&lexer).text.start;
    return intern_take(g_strndup(start, strspn(start, "<>=!")));
}

/* libclang does not say before version 17. The text beside the operands does, unless macros part
 * them, and the values tell whether it is right. */
static const char *binary_operator(const Translation *parsed, CXCursor expression)
{
    g_autoptr(GArray) operands = cursor_children(expression);
    Number a = {0};
    Number b = {0};
    Number result = {0};
    if (operands->len != 2)
        return "";
    CXCursor left = g_array_index(operands, CXCursor, 0);
    CXCursor right = g_array_index(operands, CXCursor, 1);
    cursor_integer(left, &a);
    cursor_integer(right, &b);
    cursor_integer(expression, &result);
    uint64_t mask =
        libclang.Type_getSizeOf(libclang.getCursorType(expression)) == 4 ? UINT32_MAX : UINT64_MAX;
    CXSourceLocation start = libclang.getRangeStart(libclang.getCursorExtent(right));
    const char *const signs[] = {
        sign_before(spot_spelled(parsed->unit, start)),
        sign_before(spot_written(parsed->unit, start)),
        left.kind == CXCursor_UnaryExpr
            ? sign_after_sizeof(spot_spelled(parsed->unit, libclang.getCursorLocation(left)))
            : "",
        "-",
        "+",
        "/",
        "*",
        "%",
        "&"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (gives(signs[i], a.bits, b.bits, result.bits, mask))
            return g_intern_string(signs[i]);
    return "";
}

#endif

const char *operator_of(const Translation *parsed, CXCursor expression)
{
    if (expression.kind == CXCursor_BinaryOperator)
        return binary_operator(parsed, expression);
    if (expression.kind != CXCursor_UnaryOperator)
        return "";
    Spot spot = spot_spelled(parsed->unit, libclang.getCursorLocation(expression));
    return intern_take(g_strndup(spot.text.start + spot.offset, 1));
}
