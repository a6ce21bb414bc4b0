#include "headers/instance_values.h"

#include "headers/expressions.h"
#include "headers/size_operand.h"
#include "clang/operators.h"

#include <string.h>

enum {
    MOST_STEPS = 512
};

typedef struct {
    const Translation *parsed;
    CXCursor instance;
    unsigned steps;
} Evaluation;

CXCursor instance_pattern(CXCursor instance)
{
    /* A member template of an instance is itself made from the one in the class template. */
    CXCursor pattern = libclang.getNullCursor();
    for (CXCursor from = libclang.getSpecializedCursorTemplate(instance);
         !libclang.Cursor_isNull(from); from = libclang.getSpecializedCursorTemplate(from)) {
        CXCursor definition = libclang.getCursorDefinition(from);
        pattern = libclang.Cursor_isNull(definition) ? from : definition;
        if (from.kind == CXCursor_ClassTemplatePartialSpecialization)
            break;
    }
    return pattern;
}

static bool same_name(CXCursor a, CXCursor b)
{
    g_autofree char *first = cursor_name(a);
    g_autofree char *second = cursor_name(b);
    return strcmp(first, second) == 0;
}

/* Moves *scope out to the instance that has the parameter's argument. Each declaration of a
 * template has its own parameters, so they are matched by name. Those of a partial specialization
 * do not line up with the arguments. */
static bool find_argument(CXCursor *scope, CXCursor parameter, unsigned *position)
{
    for (; cursor_is_record(*scope) || cursor_is_function(*scope);
         *scope = libclang.getCursorSemanticParent(*scope)) {
        CXCursor pattern = instance_pattern(*scope);
        if (pattern.kind != CXCursor_ClassTemplate && pattern.kind != CXCursor_FunctionTemplate)
            continue;
        g_autoptr(GArray) children = cursor_children(pattern);
        *position = 0;
        for (guint i = 0; i < children->len; i++) {
            CXCursor child = g_array_index(children, CXCursor, i);
            if (child.kind == parameter.kind && same_name(child, parameter)) {
                /* libclang gives no arguments for the kinds of a method or a union. */
                scope->kind =
                    cursor_is_record(*scope) ? CXCursor_StructDecl : CXCursor_FunctionDecl;
                return true;
            }
            *position += child.kind >= CXCursor_TemplateTypeParameter &&
                         child.kind <= CXCursor_TemplateTemplateParameter;
        }
    }
    return false;
}

static CXType member_type(CXCursor instance, CXCursor member)
{
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    if (cursor_is_record(instance))
        libclang.Type_visitFields(libclang.getCursorType(instance), cursor_collect, fields);
    for (guint i = 0; i < fields->len; i++)
        if (same_name(g_array_index(fields, CXCursor, i), member))
            return libclang.getCursorType(g_array_index(fields, CXCursor, i));
    return (CXType){0};
}

/* Looks through `using value_type = T`, but through no alias that makes another type of T. */
static CXCursor without_alias(CXCursor named)
{
    if (!cursor_is_typedef(named))
        return named;
    CXCursor inner = libclang.getCursorReferenced(last_name_in(named));
    g_autofree char *name = cursor_name(inner);
    g_autofree char *meaning =
        take_string(libclang.getTypeSpelling(libclang.getTypedefDeclUnderlyingType(named)));
    return strcmp(name, meaning) == 0 ? inner : named;
}

CXType instance_operand(CXCursor instance, CXCursor size)
{
    CXCursor named = without_alias(libclang.getCursorReferenced(last_name_in(size)));
    unsigned position = 0;
    CXType type = {0};
    if (named.kind == CXCursor_FieldDecl)
        type = member_type(instance, named);
    else if (named.kind == CXCursor_TemplateTypeParameter &&
             find_argument(&instance, named, &position))
        type = libclang.Cursor_getTemplateArgumentType(instance, position);
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference
               ? libclang.getPointeeType(type)
               : type;
}

static enum CXChildVisitResult find_size_of(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                            CXClientData name)
{
    return cursor.kind == CXCursor_UnaryExpr &&
                   same_name(last_name_in(cursor), *(CXCursor *)name) &&
                   !cursor_integer(cursor, &(Number){0})
               ? CXChildVisit_Break
               : CXChildVisit_Recurse;
}

bool budget_grows_with(const Translation *parsed, CXCursor budget, CXCursor payload)
{
    CXCursor member = libclang.getCursorReferenced(last_name_in(budget));
    CXCursor name = last_name_in(expression_first_size(parsed, payload));
    return budget.kind == CXCursor_UnaryExpr && member.kind == CXCursor_FieldDecl &&
           libclang.visitChildren(member, find_size_of, &name);
}

static bool evaluate(Evaluation *evaluation, CXCursor expression, uint64_t *value);

static bool evaluate_size(Evaluation *evaluation, CXCursor size, uint64_t *value)
{
    CXCursor member = size_measured_name(evaluation->parsed, size);
    if (libclang.Cursor_isNull(member))
        return false;
    long long bytes = libclang.Type_getSizeOf(instance_operand(evaluation->instance, size));
    *value = (uint64_t)bytes;
    if (bytes >= 0)
        return true;
    /* A class whose assertion has failed shows no members. */
    CXType array = libclang.getCursorType(member);
    if (member.kind != CXCursor_FieldDecl || array.kind != CXType_DependentSizedArray)
        return false;
    long long element_bytes = libclang.Type_getSizeOf(libclang.getArrayElementType(array));
    return element_bytes > 0 && evaluate(evaluation, cursor_expression(member), value) &&
           g_uint64_checked_mul(value, *value, (uint64_t)element_bytes);
}

static bool evaluate_parameter(CXCursor instance, CXCursor parameter, uint64_t *value)
{
    unsigned position = 0;
    if (parameter.kind != CXCursor_NonTypeTemplateParameter ||
        !find_argument(&instance, parameter, &position) ||
        libclang.Cursor_getTemplateArgumentKind(instance, position) !=
            CXTemplateArgumentKind_Integral)
        return false;
    *value = libclang.Cursor_getTemplateArgumentUnsignedValue(instance, position);
    enum CXTypeKind kind = libclang.getCanonicalType(libclang.getCursorType(parameter)).kind;
    bool is_unsigned = kind >= CXType_Bool && kind <= CXType_UInt128;
    return is_unsigned || libclang.Cursor_getTemplateArgumentValue(instance, position) >= 0;
}

static bool compute(const char *sign, uint64_t a, uint64_t b, uint64_t *value)
{
    const struct {
        const char *sign;
        bool is_valid;
        uint64_t value;
    } results[] = {
        {"+", a + b >= a, a + b},
        {"-", a >= b, a - b},
        {"*", b == 0 || a <= UINT64_MAX / b, a * b},
        {"/", b != 0, b ? a / b : 0},
        {"%", b != 0, b ? a % b : 0},
        {"<<", b < 32 && a <= UINT32_MAX, a << (b & 63)},
        {">>", b < 64, a >> (b & 63)},
        {"&", true, a & b},
        {"|", true, a | b},
        {"<", true, a < b},
        {"<=", true, a <= b},
        {">", true, a > b},
        {">=", true, a >= b},
        {"==", true, a == b},
        {"!=", true, a != b},
        {"&&", true, a && b},
        {"||", true, a || b},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++)
        if (strcmp(results[i].sign, sign) == 0) {
            *value = results[i].value;
            return results[i].is_valid;
        }
    return false;
}

static bool evaluate(Evaluation *evaluation, CXCursor expression, uint64_t *value)
{
    Number number;
    if (libclang.Cursor_isNull(expression) || ++evaluation->steps > MOST_STEPS)
        return false;
    CXCursor core = expression_core(evaluation->parsed, expression);
    if (cursor_integer(expression, &number) || cursor_integer(core, &number)) {
        *value = number.bits;
        return !number.negative;
    }
    if (core.kind == CXCursor_DeclRefExpr)
        return evaluate_parameter(evaluation->instance, libclang.getCursorReferenced(core), value);
    if (core.kind == CXCursor_UnaryExpr)
        return evaluate_size(evaluation, core, value);
    g_autoptr(GArray) children = cursor_children(core);
    const CXCursor *operands = (void *)children->data;
    const char *sign = operator_of(evaluation->parsed, core);
    uint64_t a = 0;
    uint64_t b = 0;
    if (children->len == 0 || !evaluate(evaluation, operands[0], &a))
        return false;
    if (core.kind == CXCursor_ConditionalOperator && children->len == 3)
        return evaluate(evaluation, operands[a ? 1 : 2], value);
    if (strcmp(sign, "!") == 0)
        return compute("==", a, 0, value);
    return children->len == 2 && evaluate(evaluation, operands[1], &b) &&
           compute(sign, a, b, value);
}

bool instance_value(const Translation *parsed, CXCursor instance, CXCursor expression,
                    uint64_t *value)
{
    return evaluate(&(Evaluation){parsed, instance, 0}, expression, value);
}
