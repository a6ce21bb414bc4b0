#include "headers/template_pads.h"

#include "base/words.h"
#include "headers/expressions.h"
#include "headers/instance_values.h"
#include "headers/terms.h"
#include "clang/operators.h"

#include <string.h>

enum {
    MOST_OPERANDS = 512
};

typedef struct {
    const Translation *parsed;
    const GArray *assertions; /* Assertion, of the templates */
    FileFilter *wanted;
    CXCursor use; /* of the instance that is being searched */
    GArray *sites;
} Search;

static bool same_place(CXCursor a, CXCursor b)
{
    return libclang.equalLocations(libclang.getCursorLocation(a), libclang.getCursorLocation(b));
}

/* Only a class can grow: that a char has one byte is worth reporting only where it fails. */
static void add_site(Search *search, CXCursor instance, const Assertion *assertion, GArray *terms)
{
    bool grows = false;
    bool measures = false;
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        grows |= term->subtracted && term->is_size && term->operand.kind == CXType_Record;
        measures |= term->is_size;
    }
    if (!grows && (assertion->holds || !measures))
        return;
    PadSite site = {assertion->exact ? PAD_EXACT : PAD_ASSERTED,
                    libclang.getNullCursor(),
                    search->use,
                    assertion->holder,
                    g_array_ref(terms),
                    .instance = instance,
                    .strict = assertion->strict,
                    .fails = !assertion->holds};
    g_array_append_val(search->sites, site);
}

/* The sizeof in a template's expression that stands where an instance has `size`. */
static CXCursor size_in_template(const Translation *parsed, CXCursor expression, CXCursor size,
                                 unsigned *operands)
{
    expression = expression_core(parsed, expression);
    if (expression.kind == CXCursor_UnaryExpr && same_place(expression, size))
        return expression;
    g_autoptr(GArray) children = cursor_children(expression);
    CXCursor found = libclang.getNullCursor();
    for (guint i = 0; i < children->len && libclang.Cursor_isNull(found); i++)
        if (++*operands < MOST_OPERANDS)
            found = size_in_template(parsed, g_array_index(children, CXCursor, i), size, operands);
    return found;
}

/* Gives the term the type that its sizeof measures, by the argument's name and not by an alias
 * that all instances share. `written` is the template's condition. */
static void name_operand(const Translation *parsed, CXCursor instance, CXCursor written, Term *term)
{
    CXCursor size = expression_first_size(parsed, term->expression);
    Number bytes = {0};
    if (!term->is_size || !cursor_integer(size, &bytes))
        return;
    CXType type;
    if (!term_operand_type(&(Term){size, bytes.bits, .is_sizeof = true}, &type))
        type = instance_operand(instance, size_in_template(parsed, written, size, &(unsigned){0}));
    if (libclang.Type_getSizeOf(type) == (long long)bytes.bits)
        term->operand = libclang.getCanonicalType(type);
}

/* An instance's member as its template has it; or the null cursor. */
static CXCursor member_in_template(CXCursor field)
{
    g_autoptr(GArray) members =
        cursor_children(instance_pattern(libclang.getCursorSemanticParent(field)));
    for (guint i = 0; i < members->len; i++) {
        CXCursor written = g_array_index(members, CXCursor, i);
        if (written.kind == CXCursor_FieldDecl && same_place(written, field))
            return written;
    }
    return libclang.getNullCursor();
}

void template_name_operands(const Translation *parsed, CXCursor field, GArray *terms)
{
    CXCursor written = member_in_template(field);
    for (guint i = 0; !libclang.Cursor_isNull(written) && i < terms->len; i++)
        name_operand(parsed, libclang.getCursorSemanticParent(field), written,
                     &g_array_index(terms, Term, i));
}

static const Assertion *assertion_in_template(const Search *search, const Assertion *own)
{
    for (guint i = 0; i < search->assertions->len; i++)
        if (same_place(g_array_index(search->assertions, Assertion, i).holder, own->holder))
            return &g_array_index(search->assertions, Assertion, i);
    return NULL;
}

static void search_function(Search *search, CXCursor function)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Assertion));
    if (translation_is_in(search->parsed, function, search->wanted))
        assertions_find(search->parsed, function, found);
    for (guint i = 0; i < found->len; i++) {
        const Assertion *own = &g_array_index(found, Assertion, i);
        const Assertion *written = assertion_in_template(search, own);
        if (!written || own->in_template)
            continue;
        g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(Term));
        terms_add_sum(search->parsed, own->budget, false, terms);
        if (!libclang.Cursor_isNull(own->payload))
            terms_add_sum(search->parsed, own->payload, true, terms);
        for (guint at = 0; at < terms->len; at++)
            name_operand(search->parsed, function, written->condition,
                         &g_array_index(terms, Term, at));
        add_site(search, function, own, terms);
    }
}

/* Adds a term for each operand of a sum in a template. */
static bool add_sum(const Translation *parsed, CXCursor instance, CXCursor sum, bool subtracted,
                    GArray *terms)
{
    Term term = {expression_core(parsed, sum), .subtracted = subtracted};
    g_autoptr(GArray) operands = cursor_children(term.expression);
    const char *sign = operator_of(parsed, term.expression);
    if (operands->len == 2 && is_one_of(sign, "+ -"))
        return add_sum(parsed, instance, g_array_index(operands, CXCursor, 0), subtracted, terms) &&
               add_sum(parsed, instance, g_array_index(operands, CXCursor, 1),
                       subtracted != (sign[0] == '-'), terms);
    if (!instance_value(parsed, instance, term.expression, &term.bytes))
        return false;
    CXCursor size = expression_first_size(parsed, term.expression);
    term.is_size = !libclang.Cursor_isNull(size);
    term.is_sizeof = term.expression.kind == CXCursor_UnaryExpr;
    if (term.is_size)
        term.operand = libclang.getCanonicalType(instance_operand(instance, size));
    g_array_append_val(terms, term);
    return true;
}

/* The default of the parameter that is the member's length in its template; or the null cursor. */
static CXCursor default_length_of(const Translation *parsed, CXCursor field)
{
    CXCursor length = expression_core(parsed, cursor_expression(member_in_template(field)));
    CXCursor parameter = libclang.getCursorReferenced(length);
    return parameter.kind == CXCursor_NonTypeTemplateParameter
               ? expression_core(parsed, cursor_expression(parameter))
               : libclang.getNullCursor();
}

GArray *template_default_terms(const Translation *parsed, CXCursor field)
{
    CXCursor instance = libclang.getCursorSemanticParent(field);
    CXType array = libclang.getCanonicalType(libclang.getCursorType(field));
    CXCursor length = default_length_of(parsed, field);
    if (libclang.Cursor_isNull(length) ||
        libclang.Type_getSizeOf(libclang.getElementType(array)) != 1)
        return NULL;
    /* An instance with another length has been given one. A negative default has no value. */
    uint64_t value = 0;
    if (instance_value(parsed, instance, length, &value)
            ? value != (uint64_t)libclang.getNumElements(array)
            : libclang.Type_getSizeOf(array) <= INT32_MAX)
        return NULL;
    CXCursor arms[2] = {length, length};
    expression_arms(parsed, length, arms);
    for (unsigned i = 0; i < 2; i++) {
        g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(Term));
        if (add_sum(parsed, instance, arms[i], false, terms) && terms_subtract_size(terms))
            return g_steal_pointer(&terms);
    }
    return NULL;
}

/* Returns false where the assertion has no value, or is a difference that is not negative. */
static bool add_terms(const Translation *parsed, CXCursor instance, const Assertion *assertion,
                      GArray *terms)
{
    if (libclang.Cursor_isNull(assertion->payload))
        return add_sum(parsed, instance, assertion->budget, false, terms) && terms_overflow(terms);
    Term budget = {.expression = assertion->budget};
    if (!instance_value(parsed, instance, assertion->budget, &budget.bytes))
        return false;
    g_array_append_val(terms, budget);
    return add_sum(parsed, instance, assertion->payload, true, terms);
}

/* Adds the pads that a declaration in a class template asserts for one instance. */
static void evaluate_for(Search *search, CXCursor instance, CXCursor holder)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Assertion));
    assertions_find_for(search->parsed, holder, instance, found);
    /* The evaluation knows nothing of narrowing, so where the compiler has judged, it decides. */
    bool is_accepted = holder.kind == CXCursor_StaticAssert &&
                       !cursor_is_function(libclang.getCursorSemanticParent(holder)) &&
                       !translation_error_in(search->parsed, holder);
    for (guint i = 0; i < found->len; i++) {
        const Assertion *assertion = &g_array_index(found, Assertion, i);
        g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(Term));
        if (assertion->in_template && !(is_accepted && !assertion->holds) &&
            add_terms(search->parsed, instance, assertion, terms))
            add_site(search, instance, assertion, terms);
    }
}

/* The same for the template's members, or for a body's statements outside any branch. */
static void evaluate_within(Search *search, CXCursor instance, CXCursor parent)
{
    g_autoptr(GArray) children = cursor_children(parent);
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_CompoundStmt || child.kind == CXCursor_DeclStmt)
            evaluate_within(search, instance, child);
        else if (assertion_in_template(search, &(Assertion){.holder = child}))
            evaluate_for(search, instance, child);
    }
}

static bool makes_new_object(CXCursor function)
{
    bool is_constructor = function.kind == CXCursor_Constructor ||
                          (function.kind == CXCursor_FunctionTemplate &&
                           libclang.getTemplateCursorKind(function) == CXCursor_Constructor);
    return is_constructor && !libclang.CXXConstructor_isCopyConstructor(function) &&
           !libclang.CXXConstructor_isMoveConstructor(function);
}

static bool is_destructor(CXCursor function)
{
    return function.kind == CXCursor_Destructor;
}

/* Every object goes through a constructor or a destructor that has no rival. Their assertions count
 * even in a header that only declares a member of the class. */
static bool is_unavoidable(CXCursor method, CXCursor pattern)
{
    bool (*is_of_its_kind)(CXCursor) = is_destructor(method) ? is_destructor : makes_new_object;
    g_autoptr(GArray) members = cursor_children(pattern);
    unsigned count = 0;
    for (guint i = 0; i < members->len; i++)
        count += is_of_its_kind(g_array_index(members, CXCursor, i));
    return is_of_its_kind(method) && count == 1;
}

/* To libclang, `template <> struct Box<int> {}` is an instance like any other. */
static bool is_specialized_by_hand(const Translation *parsed, CXCursor instance)
{
    CXSourceLocation start = libclang.getRangeStart(libclang.getCursorExtent(instance));
    Lexer lexer = lexer_for_fragment(spot_rest(spot_spelled(parsed->unit, start)));
    return slice_is(lexer_next(&lexer).text, "template") && token_is(lexer_next(&lexer), '<') &&
           token_is(lexer_next(&lexer), '>');
}

static void search_class(Search *search, CXCursor instance)
{
    CXType type = libclang.getCursorType(instance);
    CXCursor pattern = instance_pattern(instance);
    if (!translation_is_in(search->parsed, pattern, search->wanted))
        return;
    if (!is_specialized_by_hand(search->parsed, instance))
        evaluate_within(search, instance, pattern);
    g_autoptr(GArray) methods = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    libclang.visitCXXMethods(type, cursor_collect, methods);
    for (guint i = 0; i < methods->len; i++) {
        CXCursor method = g_array_index(methods, CXCursor, i);
        CXCursor written = instance_pattern(method);
        if (libclang.Cursor_isNull(libclang.getCursorDefinition(method)) &&
            !libclang.Cursor_isNull(written) && is_unavoidable(method, pattern))
            evaluate_within(search, instance, written);
    }
}

GArray *template_pads_find(const Translation *parsed, const GArray *instances,
                           const GArray *assertions, FileFilter *wanted)
{
    Search search = {parsed, assertions, wanted,
                     .sites = g_array_new(FALSE, FALSE, sizeof(PadSite))};
    for (guint i = 0; i < instances->len; i++) {
        Instance instance = g_array_index(instances, Instance, i);
        search.use = instance.use;
        if (cursor_is_record(instance.cursor))
            search_class(&search, instance.cursor);
        else if (cursor_is_function(instance.cursor))
            search_function(&search, instance.cursor);
    }
    return search.sites;
}
