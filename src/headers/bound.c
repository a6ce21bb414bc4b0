#include "headers/bound.h"

#include "base/words.h"
#include "model/pad_unions.h"
#include "clang/operators.h"

#include <string.h>

enum {
    DEEPEST_EXPRESSION = 512
};

typedef struct {
    char sign; /* '\0' when the expression is not one of + - * / % & */
    CXCursor left, right;
    uint64_t left_value, right_value;
} Operation;

/* NULL for a type that is no record. */
static char *record_name(CXType type)
{
    CXType canonical = libclang.getCanonicalType(type);
    if (canonical.kind != CXType_Record)
        return NULL;
    /* The declaration's type has no qualifiers. */
    CXType bare = libclang.getCursorType(libclang.getTypeDeclaration(canonical));
    return take_string(libclang.getTypeSpelling(bare));
}

bool is_std_array(CXType type)
{
    g_autofree char *name = record_name(type);
    return name_is_std_array(name) && g_str_has_suffix(name, ">");
}

bool is_std_storage(CXType type)
{
    g_autofree char *name = record_name(type);
    return name_is_std_storage(name) || is_std_array(type);
}

bool array_class_of(CXType type, ArrayClass *array)
{
    CXType canonical = libclang.getCanonicalType(type);
    CXCursor class = libclang.getTypeDeclaration(canonical);
    if (is_std_array(type)) {
        *array = (ArrayClass){libclang.Type_getTemplateArgumentAsType(canonical, 0),
                              libclang.Cursor_getTemplateArgumentUnsignedValue(class, 1)};
        return true;
    }
    g_autofree char *name = record_name(type);
    if (!name || !g_str_has_suffix(name, ">"))
        return false;
    g_autoptr(GArray) members = cursor_members(class);
    CXType only =
        members->len == 1 ? libclang.getCursorType(g_array_index(members, CXCursor, 0)) : canonical;
    *array = (ArrayClass){libclang.getElementType(only), (uint64_t)libclang.getNumElements(only)};
    return only.kind == CXType_ConstantArray;
}

/* A member's initializer is among its children too. */
static bool is_length(CXCursor child)
{
    enum CXTypeKind kind = libclang.getCanonicalType(libclang.getCursorType(child)).kind;
    return libclang.isExpression(child.kind) && kind != CXType_ConstantArray &&
           kind != CXType_Record;
}

/* An alias template may compute the length from its argument, so the value has to match. */
static CXCursor bound_of_array_class(CXCursor declaration, uint64_t length)
{
    CXType type = libclang.getCursorType(declaration);
    for (unsigned depth = 0; depth < DEEPEST_EXPRESSION; depth++) {
        g_autoptr(GArray) children = cursor_children(declaration);
        for (guint i = children->len; i-- > 0;) {
            CXCursor child = g_array_index(children, CXCursor, i);
            Number value;
            if (is_length(child) && cursor_integer(child, &value) && value.bits == length)
                return child;
        }
        declaration = libclang.getTypeDeclaration(type);
        if (!cursor_is_typedef(declaration))
            break;
        type = libclang.getTypedefDeclUnderlyingType(declaration);
    }
    return libclang.getNullCursor();
}

CXCursor bound_of_member(CXCursor field, unsigned dimension)
{
    CXCursor declaration = field;
    CXType type = libclang.getCursorType(field);
    ArrayClass array;
    if (dimension == 0 && array_class_of(type, &array))
        return bound_of_array_class(field, array.length);
    guint from_last = 0;
    while (libclang.getCanonicalType(type).kind == CXType_ConstantArray) {
        CXCursor named = type.kind == CXType_Typedef || type.kind == CXType_Elaborated
                             ? libclang.getTypeDeclaration(type)
                             : libclang.getNullCursor();
        if (cursor_is_typedef(named)) {
            declaration = named;
            type = libclang.getTypedefDeclUnderlyingType(named);
            from_last = 0;
        } else if (dimension-- > 0) {
            type = libclang.getElementType(type);
            from_last++;
        } else {
            /* libclang lists the innermost length first. */
            g_autoptr(GArray) children = cursor_children(declaration);
            for (guint i = children->len; i-- > 0;)
                if (is_length(g_array_index(children, CXCursor, i)) && from_last-- == 0)
                    return g_array_index(children, CXCursor, i);
            break;
        }
    }
    return libclang.getNullCursor();
}

static bool is_offsetof(const Translation *parsed, CXCursor expression)
{
    /* Nearly all are implicit conversions, whose text is slow to find. */
    g_autoptr(GArray) children = cursor_children(expression);
    if (children->len == 1 && libclang.isExpression(g_array_index(children, CXCursor, 0).kind))
        return false;
    Spot spot = spot_spelled(parsed->unit, libclang.getCursorLocation(expression));
    return g_str_has_prefix(spot.text.start + spot.offset, "__builtin_offsetof");
}

/* The expression after a template's parameter is only its default. */
static CXCursor value_named_by(CXCursor reference)
{
    CXCursor declaration = libclang.getCursorReferenced(reference);
    if (declaration.kind == CXCursor_UnexposedDecl) /* an instance of a variable template */
        return libclang.Cursor_getVarDeclInitializer(declaration);
    return declaration.kind == CXCursor_VarDecl || declaration.kind == CXCursor_EnumConstantDecl
               ? cursor_expression(declaration)
               : libclang.getNullCursor();
}

static enum CXChildVisitResult find_difference(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                               CXClientData parsed)
{
    return *operator_of(parsed, cursor) == '-' && cursor.kind == CXCursor_BinaryOperator
               ? CXChildVisit_Break
               : CXChildVisit_Recurse;
}

typedef struct {
    const Translation *parsed;
    uint64_t value; /* of the call */
    CXCursor found;
} Returns;

static enum CXChildVisitResult find_return(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                           CXClientData data)
{
    Returns *returns = data;
    Number number = {0};
    if (cursor.kind != CXCursor_ReturnStmt || !cursor_integer(cursor_expression(cursor), &number))
        return cursor.kind == CXCursor_LambdaExpr ? CXChildVisit_Continue : CXChildVisit_Recurse;
    bool is_negative =
        returns->parsed->pointer_bytes == 4 ? (int32_t)number.bits < 0 : (int64_t)number.bits < 0;
    bool is_guarded =
        is_negative && libclang.visitChildren(cursor, find_difference, (void *)returns->parsed);
    if (is_guarded || number.bits == returns->value)
        returns->found = cursor_expression(cursor);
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
    Returns returns = {parsed, number.bits, libclang.getNullCursor()};
    libclang.visitChildren(function, find_return, &returns);
    return returns.found;
}

/* libclang has no kind for __builtin_choose_expr. */
static bool is_conditional(CXCursor expression)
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
        if (expression.kind == CXCursor_DeclRefExpr)
            inner = value_named_by(expression);
        else if (expression.kind == CXCursor_CallExpr && parsed->compiler->is_cxx)
            inner = value_returned_by(parsed, expression);
        else if (expression.kind == CXCursor_ParenExpr ||
                 expression.kind == CXCursor_CStyleCastExpr ||
                 expression.kind == CXCursor_CXXStaticCastExpr ||
                 expression.kind == CXCursor_CXXFunctionalCastExpr ||
                 (expression.kind == CXCursor_UnexposedExpr && !is_offsetof(parsed, expression) &&
                  !is_conditional(expression)))
            inner = cursor_expression(expression);
        if (libclang.Cursor_isNull(inner))
            break;
        expression = inner;
    }
    return expression;
}

static uint64_t value_of(CXCursor expression)
{
    Number number = {0};
    cursor_integer(expression, &number);
    return number.bits;
}

static bool is_sizeof(const Translation *parsed, CXCursor expression)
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
    if (is_sizeof(parsed, expression) ||
        (expression.kind == CXCursor_UnexposedExpr && is_offsetof(parsed, expression)))
        return expression;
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

static Operation operation_of(const Translation *parsed, CXCursor expression)
{
    Operation operation = {0};
    g_autoptr(GArray) operands = cursor_children(expression);
    if (expression.kind != CXCursor_BinaryOperator || operands->len != 2)
        return operation;
    operation.left = g_array_index(operands, CXCursor, 0);
    operation.right = g_array_index(operands, CXCursor, 1);
    operation.left_value = value_of(operation.left);
    operation.right_value = value_of(operation.right);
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

static bool subtracts_size(const GArray *terms)
{
    for (guint i = 0; i < terms->len; i++)
        if (g_array_index(terms, Term, i).subtracted && g_array_index(terms, Term, i).is_size)
            return true;
    return false;
}

static void add_term(Scale scale, CXCursor expression, const Operation *operation, GArray *terms)
{
    Term term = {expression,
                 value_of(expression) * scale.times / scale.over,
                 scale.subtracted,
                 false,
                 is_sizeof(scale.parsed, expression) && scale.times == scale.over,
                 .operand = {0}};
    /* A remainder only rounds up to a boundary, and a comparison only asserts: neither can outgrow
     * the budget as a payload does. */
    uint64_t mask = operation->right_value;
    bool remainder = operation->sign == '%' ||
                     (operation->sign == '&' && mask < INT32_MAX && (mask & (mask + 1)) == 0);
    unsigned budget = DEEPEST_EXPRESSION;
    CXCursor size = first_size(scale.parsed, expression, &budget);
    term.is_size = !remainder && !libclang.Cursor_isNull(size) &&
                   (term.bytes + scale.times > value_of(size) || term.bytes > 2 * scale.times);
    g_array_append_val(terms, term);
}

static void collect(Scale scale, CXCursor expression, GArray *terms);

/* The two values of a conditional, or of a call of a max or a min. A conditional's chosen one is
 * first. */
static bool arms_of_choice(const Translation *parsed, CXCursor choice, CXCursor arms[2])
{
    g_autofree char *called = choice.kind == CXCursor_CallExpr ? cursor_name(choice) : NULL;
    if (!is_conditional(choice) &&
        !(called && (name_has_word(called, "max") || name_has_word(called, "min"))))
        return false;
    /* In both forms, they are the last of three parts. */
    g_autoptr(GArray) parts = cursor_children(choice);
    if (parts->len != 3)
        return false;
    guint first = !called && value_of(g_array_index(parts, CXCursor, 0)) == 0 ? 2 : 1;
    arms[0] = expression_core(parsed, g_array_index(parts, CXCursor, first));
    arms[1] = expression_core(parsed, g_array_index(parts, CXCursor, 3 - first));
    return true;
}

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

/* Adds the terms of an operand that is itself a pad's bound, or one sizeof being divided. */
static bool collect_inner(Scale scale, CXCursor operand, uint64_t divisor, GArray *terms)
{
    g_autoptr(GArray) inner = g_array_new(FALSE, FALSE, sizeof(Term));
    collect(scale, operand, inner);
    bool one_sizeof = divisor > 1 && inner->len == 1 && g_array_index(inner, Term, 0).is_sizeof;
    if (!one_sizeof && (scale.subtracted || !subtracts_size(inner)))
        return false;
    if (divisor > 1)
        drop_rounding(inner, scale, divisor);
    g_array_append_vals(terms, inner->data, inner->len);
    return true;
}

/* `(sizeof(T) < N) * (N - sizeof(T))` is a guard, which must not hide the overflow. */
static uint64_t factor_of(const Translation *parsed, CXCursor factor)
{
    uint64_t value = value_of(factor);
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
    if (!arms_of_choice(scale.parsed, choice, arms))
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

/* The tree of `sizeof(T *)` is that of `sizeof(T)`, and the two sizes may be equal. */
static bool is_pointed_to(CXCursor type)
{
    Lexer lexer = lexer_for_fragment(spot_rest(
        spot_spelled(libclang.Cursor_getTranslationUnit(type), libclang.getCursorLocation(type))));
    lexer_next(&lexer);
    Token next = lexer_next(&lexer);
    while (slice_is(next.text, "const") || slice_is(next.text, "volatile"))
        next = lexer_next(&lexer);
    return token_is(next, '*');
}

/* The type or the expression in a sizeof, past the scopes that name it; else the null cursor. */
static CXCursor operand_of(CXCursor size)
{
    g_autoptr(GArray) children = cursor_children(size);
    for (guint i = 0; i + 1 < children->len; i++) {
        CXCursor scope = g_array_index(children, CXCursor, i);
        if (scope.kind != CXCursor_NamespaceRef && scope.kind != CXCursor_TypeRef)
            return libclang.getNullCursor();
    }
    CXCursor last = children->len ? g_array_index(children, CXCursor, children->len - 1)
                                  : libclang.getNullCursor();
    return last.kind == CXCursor_TypeRef && is_pointed_to(last) ? libclang.getNullCursor() : last;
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

/* The struct or union that a sizeof measures, or the null cursor. */
static CXCursor record_measured(const Translation *parsed, CXCursor size)
{
    if (!is_sizeof(parsed, size))
        return libclang.getNullCursor();
    CXType type = libclang.getCanonicalType(libclang.getCursorType(operand_of(size)));
    return type.kind == CXType_Record && libclang.Type_getSizeOf(type) == (long long)value_of(size)
               ? libclang.getTypeDeclaration(type)
               : libclang.getNullCursor();
}

/* In a template's instance, the tree does not show the type that has replaced a parameter. */
static bool measures_payload(const Translation *parsed, CXCursor size, CXCursor payload)
{
    if (!is_sizeof(parsed, size) || !is_sizeof(parsed, payload) ||
        value_of(size) != value_of(payload))
        return false;
    if (parsed->compiler->is_cxx && libclang.Cursor_isNull(operand_of(size)) &&
        libclang.Cursor_isNull(operand_of(payload))) {
        g_autofree char *own = term_operand_text(parsed, &(Term){size, .is_sizeof = true});
        g_autofree char *other = term_operand_text(parsed, &(Term){payload, .is_sizeof = true});
        return g_strcmp0(own, other) == 0;
    }
    CXCursor record = record_measured(parsed, payload);
    return !libclang.Cursor_isNull(record) &&
           libclang.equalCursors(record_measured(parsed, size), record);
}

/* The size that is all the bound subtracts, or the null cursor. */
static CXCursor only_payload(const GArray *terms)
{
    const Term *payload = NULL;
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        if (payload && term->subtracted && term->is_size)
            return libclang.getNullCursor();
        payload = term->subtracted && term->is_size ? term : payload;
    }
    return payload ? payload->expression : libclang.getNullCursor();
}

static bool is_same_size(const Translation *parsed, const Term *a, const Term *b)
{
    if (value_of(a->expression) != value_of(b->expression))
        return false;
    g_autofree char *one = term_operand_text(parsed, a);
    g_autofree char *other = term_operand_text(parsed, b);
    return strcmp(one, other) == 0 || measures_payload(parsed, a->expression, b->expression);
}

/* Whether the sum has sizes, and the bound subtracts each of them. */
static bool is_subtracted(const Translation *parsed, CXCursor sum, const GArray *terms)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Term));
    terms_add_sum(parsed, sum, true, parts);
    for (guint i = 0; i < parts->len; i++) {
        const Term *part = &g_array_index(parts, Term, i);
        bool is_found = !part->is_size;
        for (guint at = 0; at < terms->len && !is_found; at++) {
            const Term *term = &g_array_index(terms, Term, at);
            is_found = term->subtracted && term->is_size && is_same_size(parsed, part, term);
        }
        if (!is_found)
            return false;
    }
    return subtracts_size(parts);
}

static bool is_added(CXCursor limit, const GArray *terms)
{
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        if (!term->subtracted && value_of(term->expression) == value_of(limit))
            return true;
    }
    return false;
}

/* `MAX(N, sizeof(T)) - sizeof(T)` and `N - MIN(N, sizeof(T))` hide an overflow from every compiler.
 * One arm repeats the other side of the difference, and the term becomes the arm that does not. */
static void unwrap_guard(const Translation *parsed, Term *term, const GArray *terms)
{
    CXCursor arms[2];
    uint64_t value = value_of(term->expression);
    if (value == 0 || !arms_of_choice(parsed, term->expression, arms))
        return;
    for (unsigned i = 0; i < 2; i++) {
        CXCursor kept = arms[1 - i];
        if (term->subtracted ? is_added(arms[i], terms) && expression_has_size(parsed, kept)
                             : is_subtracted(parsed, arms[i], terms)) {
            term->bytes = term->bytes * value_of(kept) / value;
            term->expression = kept;
            term->is_size = expression_has_size(parsed, kept);
            term->is_sizeof =
                term->subtracted && is_sizeof(parsed, kept) && term->bytes == value_of(kept);
            return;
        }
    }
}

/* `ROUND_UP(sizeof(T), 64) - sizeof(T)` grows with its payload, and so is no fixed pad. */
static bool is_budget_fixed(const Translation *parsed, const GArray *terms)
{
    CXCursor payload = only_payload(terms);
    for (guint i = 0; !libclang.Cursor_isNull(payload) && i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        if (!term->subtracted && term->expression.kind != CXCursor_ConditionalOperator &&
            measures_payload(parsed, expression_first_size(parsed, term->expression), payload))
            return false;
    }
    return true;
}

GArray *bound_terms(const Translation *parsed, CXCursor bound, uint64_t element_bytes)
{
    if (libclang.Cursor_isNull(bound) || !expression_has_size(parsed, bound))
        return NULL;
    g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(Term));
    collect((Scale){parsed, element_bytes, 1, false, 0}, bound, terms);
    for (guint i = 0; i < terms->len; i++)
        unwrap_guard(parsed, &g_array_index(terms, Term, i), terms);
    return subtracts_size(terms) && is_budget_fixed(parsed, terms) ? g_steal_pointer(&terms) : NULL;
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

void terms_add_sum(const Translation *parsed, CXCursor sum, bool subtracted, GArray *terms)
{
    collect((Scale){parsed, 1, 1, subtracted, 0}, sum, terms);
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
                : libclang.getCursorType(operand_of(term->expression));
    CXType plain = libclang.getCanonicalType(*type);
    if (plain.kind == CXType_LValueReference || plain.kind == CXType_RValueReference)
        *type = libclang.getPointeeType(plain);
    return libclang.Type_getSizeOf(*type) == (long long)term->bytes;
}

char *term_operand_text(const Translation *parsed, const Term *term)
{
    unsigned budget = DEEPEST_EXPRESSION;
    CXCursor size = first_size(parsed, term->expression, &budget);
    Spot spot = spot_spelled(parsed->unit, libclang.getCursorLocation(size));
    Lexer lexer = lexer_for_fragment(spot_rest(spot));
    lexer_next(&lexer);
    GString *text = g_string_new("");
    unsigned depth = token_is(lexer_next(&lexer), '(');
    for (Token token; depth > 0 && (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        depth += (unsigned)(token_is(token, '(') - token_is(token, ')'));
        if (depth == 0 || slice_is(token.text, "struct") || slice_is(token.text, "union"))
            continue;
        if (text->len > 0 && g_ascii_isspace(token.text.start[-1]))
            g_string_append_c(text, ' ');
        g_string_append_len(text, token.text.start, (gssize)token.text.length);
    }
    return g_string_free(text, FALSE);
}
