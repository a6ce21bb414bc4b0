#include "headers/bound.h"

#include "headers/expressions.h"
#include "headers/size_operand.h"

#include <string.h>

/* The struct or union that a sizeof measures, or the null cursor. */
static CXCursor record_measured(const Translation *parsed, CXCursor size)
{
    if (!expression_is_sizeof(parsed, size))
        return libclang.getNullCursor();
    CXType type = libclang.getCanonicalType(libclang.getCursorType(size_operand(size)));
    return type.kind == CXType_Record &&
                   libclang.Type_getSizeOf(type) == (long long)expression_value(size)
               ? libclang.getTypeDeclaration(type)
               : libclang.getNullCursor();
}

/* In a template's instance, the tree does not show the type that has replaced a parameter. */
static bool measures_payload(const Translation *parsed, CXCursor size, CXCursor payload)
{
    if (!expression_is_sizeof(parsed, size) || !expression_is_sizeof(parsed, payload) ||
        expression_value(size) != expression_value(payload))
        return false;
    if (parsed->compiler->is_cxx && libclang.Cursor_isNull(size_operand(size)) &&
        libclang.Cursor_isNull(size_operand(payload))) {
        g_autofree char *own = size_operand_text(parsed, size);
        g_autofree char *other = size_operand_text(parsed, payload);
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
    if (expression_value(a->expression) != expression_value(b->expression))
        return false;
    g_autofree char *one = size_operand_text(parsed, a->expression);
    g_autofree char *other = size_operand_text(parsed, b->expression);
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
    return terms_subtract_size(parts);
}

/* Whether the limit is what some neighbouring terms come to. */
static bool is_added(CXCursor limit, const GArray *terms)
{
    uint64_t wanted = expression_value(limit);
    for (guint first = 0; first < terms->len; first++) {
        uint64_t sum = 0;
        for (guint i = first; i < terms->len; i++) {
            const Term *term = &g_array_index(terms, Term, i);
            uint64_t value = expression_value(term->expression);
            sum += term->subtracted ? 0 - value : value;
            if (sum == wanted)
                return true;
        }
    }
    return false;
}

/* `MAX(N, sizeof(T)) - sizeof(T)` and `N - MIN(N, sizeof(T))` hide an overflow from every compiler.
 * One arm repeats the other side of the difference. Returns the arm that does not, or the null
 * cursor for a term that is no such guard. */
static CXCursor guarded_arm(const Translation *parsed, const Term *term, const GArray *terms)
{
    CXCursor arms[2];
    bool has_arms =
        expression_value(term->expression) != 0 && expression_arms(parsed, term->expression, arms);
    for (unsigned i = 0; has_arms && i < 2; i++)
        if (term->subtracted ? is_added(arms[i], terms) && expression_has_size(parsed, arms[1 - i])
                             : is_subtracted(parsed, arms[i], terms))
            return arms[1 - i];
    return libclang.getNullCursor();
}

/* Puts that arm in the term's place. A payload may be a sum of several sizes. */
static void unwrap_guard(const Translation *parsed, GArray *terms, guint position)
{
    Term *term = &g_array_index(terms, Term, position);
    CXCursor arm = guarded_arm(parsed, term, terms);
    if (libclang.Cursor_isNull(arm))
        return;
    uint64_t bytes = term->bytes * expression_value(arm) / expression_value(term->expression);
    if (term->subtracted && bytes == expression_value(arm)) {
        g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Term));
        terms_add_sum(parsed, arm, true, parts);
        g_array_remove_index(terms, position);
        g_array_insert_vals(terms, position, parts->data, parts->len);
    } else {
        *term = (Term){arm, bytes, term->subtracted, .is_size = expression_has_size(parsed, arm)};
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
    terms_add_length(parsed, bound, element_bytes, terms);
    for (guint i = 0; i < terms->len; i++)
        unwrap_guard(parsed, terms, i);
    return terms_subtract_size(terms) && is_budget_fixed(parsed, terms) ? g_steal_pointer(&terms)
                                                                        : NULL;
}
