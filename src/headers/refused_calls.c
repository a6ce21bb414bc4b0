#include "headers/refused_calls.h"

typedef struct {
    GuardTaker *take;
    void *context;
    bool in_template; /* a condition may be constant in each instance */
} Guards;

static bool is_choice(CXCursor cursor)
{
    return cursor.kind == CXCursor_IfStmt || cursor.kind == CXCursor_ConditionalOperator;
}

static enum CXChildVisitResult find_call(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                         CXClientData data G_GNUC_UNUSED)
{
    if (cursor.kind != CXCursor_DeclRefExpr)
        return CXChildVisit_Recurse;
    CXCursor named = libclang.getCursorReferenced(cursor);
    bool is_refused = named.kind == CXCursor_FunctionDecl && libclang.Cursor_hasAttrs(named) &&
                      cursor_prints(named, "error(\"");
    return is_refused ? CXChildVisit_Break : CXChildVisit_Continue;
}

static enum CXChildVisitResult find_unguarded_call(CXCursor cursor, CXCursor parent,
                                                   CXClientData data)
{
    return is_choice(parent) || parent.kind == CXCursor_SwitchStmt
               ? CXChildVisit_Continue
               : find_call(cursor, parent, data);
}

/* Each of these returns whether the code after it can be reached. */
static bool walk(const Guards *guards, CXCursor cursor);

static bool walk_choice(const Guards *guards, CXCursor choice, const GArray *parts)
{
    CXCursor condition = g_array_index(parts, CXCursor, 0);
    Number number = {0};
    bool is_constant = cursor_integer(condition, &number);
    bool goes_on = walk(guards, condition) && parts->len < 3 && !(is_constant && number.bits);
    for (guint i = 1; i < parts->len; i++) {
        CXCursor arm = g_array_index(parts, CXCursor, i);
        if ((is_constant || guards->in_template) &&
            libclang.visitChildren(arm, find_unguarded_call, NULL))
            guards->take(guards->context, choice, condition, i == 2);
        if (!is_constant || (number.bits != 0) == (i == 1))
            goes_on |= walk(guards, arm);
    }
    return goes_on;
}

/* In a switch on a constant, only the label with that value is reached. */
static bool is_reached(CXCursor label, const Number *chosen)
{
    if (label.kind == CXCursor_LabelStmt)
        return true;
    if (!chosen || label.kind != CXCursor_CaseStmt)
        return !chosen && (label.kind == CXCursor_CaseStmt || label.kind == CXCursor_DefaultStmt);
    g_autoptr(GArray) parts = cursor_children(label);
    Number value = {0};
    return (cursor_integer(g_array_index(parts, CXCursor, 0), &value) &&
            value.bits == chosen->bits) ||
           is_reached(g_array_index(parts, CXCursor, parts->len - 1), chosen);
}

static bool walk_in_turn(const Guards *guards, const GArray *parts, bool is_live,
                         const Number *chosen)
{
    for (guint i = 0; i < parts->len; i++) {
        CXCursor part = g_array_index(parts, CXCursor, i);
        if (is_live || is_reached(part, chosen))
            is_live = walk(guards, part);
    }
    return is_live;
}

static bool walk(const Guards *guards, CXCursor cursor)
{
    g_autoptr(GArray) parts = cursor_children(cursor);
    if (is_choice(cursor) && parts->len >= 2)
        return walk_choice(guards, cursor, parts);
    if (cursor.kind == CXCursor_SwitchStmt && parts->len == 2) {
        Number chosen = {0};
        bool is_constant = cursor_integer(g_array_index(parts, CXCursor, 0), &chosen);
        g_autoptr(GArray) cases = cursor_children(g_array_index(parts, CXCursor, 1));
        walk_in_turn(guards, cases, false, is_constant ? &chosen : NULL);
        return true;
    }
    bool goes_on = walk_in_turn(guards, parts, true, NULL);
    if (cursor.kind == CXCursor_CompoundStmt || cursor.kind == CXCursor_CaseStmt ||
        cursor.kind == CXCursor_DefaultStmt || cursor.kind == CXCursor_LabelStmt)
        return goes_on;
    return cursor.kind != CXCursor_ReturnStmt && cursor.kind != CXCursor_GotoStmt &&
           cursor.kind != CXCursor_BreakStmt && cursor.kind != CXCursor_ContinueStmt;
}

void refused_calls_find(CXCursor function, CXCursor body, GuardTaker *take, void *context)
{
    if (libclang.visitChildren(body, find_call, NULL))
        walk(&(Guards){take, context, cursor_is_templated(function)}, body);
}
