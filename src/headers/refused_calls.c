/* The walk follows the code as the compiler keeps it. Where a condition on a size drops an arm, it
 * follows that arm too, to see whether the condition is all that keeps a refused call out. */
#include "headers/refused_calls.h"

#include "headers/expressions.h"
#include "clang/operators.h"

#include <string.h>

typedef struct {
    const Translation *parsed;
    GuardTaker *take;
    void *context;
    bool in_template; /* a condition may be constant in each instance */
    Guard guard;      /* that decides on the current code; zero where that is not known */
    bool is_dropped;  /* by the guard */
} Walk;

/* A choice with its condition, and its arms by the value that leads to them. */
typedef struct {
    CXCursor whole, condition, arms[2];
} Choice;

static bool is_refused(CXCursor cursor)
{
    if (cursor.kind != CXCursor_CallExpr)
        return false;
    CXCursor called = libclang.getCursorReferenced(cursor);
    return cursor_is_function(called) && libclang.Cursor_hasAttrs(called) &&
           cursor_prints(called, "error(\"");
}

static enum CXChildVisitResult find_refused(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                            CXClientData data G_GNUC_UNUSED)
{
    return is_refused(cursor) ? CXChildVisit_Break : CXChildVisit_Recurse;
}

static bool read_choice(const Walk *walk, CXCursor cursor, const GArray *parts, Choice *choice)
{
    const char *sign =
        cursor.kind == CXCursor_BinaryOperator ? operator_of(walk->parsed, cursor) : "";
    bool is_or = strcmp(sign, "||") == 0;
    if (!is_or && strcmp(sign, "&&") != 0 && cursor.kind != CXCursor_IfStmt &&
        cursor.kind != CXCursor_ConditionalOperator)
        return false;
    /* In C++ a declaration may come first. */
    const CXCursor *part = (const void *)parts->data;
    const CXCursor *end = part + parts->len;
    while (part < end && !libclang.isExpression(part->kind))
        part++;
    if (end - part < 2)
        return false;
    *choice = (Choice){cursor, part[0], {libclang.getNullCursor(), libclang.getNullCursor()}};
    choice->arms[!is_or] = part[1];
    if (end - part > 2)
        choice->arms[0] = part[2];
    return true;
}

/* The optimiser also knows a variable that has only its first value. */
static bool find_value(const Walk *walk, CXCursor condition, bool *value)
{
    CXCursor core = expression_core(walk->parsed, condition);
    Number number = {0};
    bool is_known = cursor_integer(condition, &number) || cursor_integer(core, &number);
    *value = number.bits != 0;
    if (is_known || strcmp(operator_of(walk->parsed, core), "!") != 0)
        return is_known;
    is_known = find_value(walk, cursor_expression(core), value);
    *value = !*value;
    return is_known;
}

/* Each of these returns whether the code after it can be reached. */
static bool walk_code(Walk *walk, CXCursor cursor);

static bool walk_choice(Walk *walk, const Choice *choice)
{
    bool value = false;
    bool is_constant = find_value(walk, choice->condition, &value);
    bool is_guard = (is_constant || walk->in_template) && !walk->is_dropped &&
                    expression_has_size(walk->parsed, choice->condition);
    bool goes_on[2] = {false, false};
    for (int arm = 0; arm < 2; arm++) {
        Walk inner = *walk;
        bool is_dead = is_constant && arm != value;
        inner.is_dropped |= is_dead;
        if (is_guard || !is_constant)
            inner.guard = is_guard ? (Guard){choice->whole, choice->condition, !arm} : (Guard){0};
        if (is_guard || !is_dead)
            goes_on[arm] =
                libclang.Cursor_isNull(choice->arms[arm]) || walk_code(&inner, choice->arms[arm]);
    }
    /* After `if (...) return;` the rest of the block is the other arm. */
    if (goes_on[0] != goes_on[1] && (is_guard || !is_constant)) {
        walk->guard = is_guard ? (Guard){choice->whole, choice->condition, goes_on[0]} : (Guard){0};
        walk->is_dropped |= is_constant && !goes_on[value];
    }
    return goes_on[0] || goes_on[1];
}

/* In a switch on a constant, only the label with that value is reached. */
static bool is_reached(CXCursor label, const Number *chosen)
{
    if (label.kind != CXCursor_CaseStmt && label.kind != CXCursor_DefaultStmt)
        return label.kind == CXCursor_LabelStmt;
    g_autoptr(GArray) parts = cursor_children(label);
    Number value = {0};
    return !chosen ||
           (cursor_integer(g_array_index(parts, CXCursor, 0), &value) &&
            value.bits == chosen->bits) ||
           is_reached(g_array_index(parts, CXCursor, parts->len - 1), chosen);
}

static bool walk_in_turn(Walk *walk, const GArray *parts, bool is_live, const Number *chosen)
{
    Walk first = *walk;
    for (guint i = 0; i < parts->len; i++) {
        CXCursor part = g_array_index(parts, CXCursor, i);
        bool is_entry = is_reached(part, chosen);
        if (is_entry)
            *walk = first;
        if (is_live || is_entry)
            is_live = walk_code(walk, part);
    }
    return is_live;
}

static void walk_switch(Walk walk, CXCursor subject, CXCursor body)
{
    Number chosen = {0};
    bool is_constant = cursor_integer(subject, &chosen);
    g_autoptr(GArray) cases = cursor_children(body);
    walk_in_turn(&walk, cases, false, is_constant ? &chosen : NULL);
}

static bool walk_code(Walk *walk, CXCursor cursor)
{
    if (walk->guard.choice.kind && is_refused(cursor))
        walk->take(walk->context, &walk->guard);
    g_autoptr(GArray) parts = cursor_children(cursor);
    Choice choice;
    if (read_choice(walk, cursor, parts, &choice))
        return walk_choice(walk, &choice);
    switch (cursor.kind) {
    case CXCursor_CompoundStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
        return walk_in_turn(walk, parts, true, NULL);
    case CXCursor_SwitchStmt:
        if (parts->len >= 2)
            walk_switch(*walk, g_array_index(parts, CXCursor, parts->len - 2),
                        g_array_index(parts, CXCursor, parts->len - 1));
        return true;
    case CXCursor_LambdaExpr: /* it is a function of its own */
        return true;
    default: {
        Walk inner = *walk;
        walk_in_turn(&inner, parts, true, NULL);
        return cursor.kind != CXCursor_ReturnStmt && cursor.kind != CXCursor_GotoStmt &&
               cursor.kind != CXCursor_BreakStmt && cursor.kind != CXCursor_ContinueStmt;
    }
    }
}

void refused_calls_find(const Translation *parsed, CXCursor function, CXCursor body,
                        GuardTaker *take, void *context)
{
    if (libclang.visitChildren(body, find_refused, NULL))
        walk_code(&(Walk){parsed, take, context, .in_template = cursor_is_templated(function)},
                  body);
}
