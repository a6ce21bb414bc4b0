#include "headers/template_pads.h"

#include "headers/bound.h"

typedef struct {
    const Assertion *assertion;
    CXCursor template;
    unsigned payload, budget; /* their positions among its parameters */
    GArray *sites;
} Search;

/* The parameter of a class template that the expression names, or that it measures. */
static CXCursor parameter_in(CXCursor expression)
{
    for (;;) {
        if (expression.kind == CXCursor_DeclRefExpr || expression.kind == CXCursor_TypeRef)
            return libclang.getCursorReferenced(expression);
        g_autoptr(GArray) children = cursor_children(expression);
        if (children->len != 1)
            return libclang.getNullCursor();
        expression = g_array_index(children, CXCursor, 0);
    }
}

static bool find_position(CXCursor template, CXCursor parameter, unsigned *position)
{
    g_autoptr(GArray) children = cursor_children(template);
    *position = 0;
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (libclang.equalCursors(child, parameter))
            return true;
        *position += child.kind >= CXCursor_TemplateTypeParameter &&
                     child.kind <= CXCursor_TemplateTemplateParameter;
    }
    return false;
}

static void add_site(const Search *search, CXCursor holder, CXType instance)
{
    const Assertion *assertion = search->assertion;
    CXType payload = libclang.Type_getTemplateArgumentAsType(instance, search->payload);
    long long payload_bytes = libclang.Type_getSizeOf(payload);
    if (payload_bytes < 0)
        return;
    uint64_t budget_bytes = libclang.Cursor_getTemplateArgumentUnsignedValue(
        libclang.getTypeDeclaration(instance), search->budget);
    Term terms[] = {{libclang.getNullCursor(), budget_bytes, .operand = {0}},
                    {assertion->payload, (uint64_t)payload_bytes, true, true, true, payload}};
    bool fails = assertion->exact ? terms[1].bytes != budget_bytes
                                  : terms[1].bytes + assertion->strict > budget_bytes;
    PadSite site = {
        assertion->exact ? PAD_EXACT : PAD_ASSERTED,
        libclang.getNullCursor(),
        holder,
        assertion->holder,
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Term)), terms, G_N_ELEMENTS(terms)),
        .strict = assertion->strict,
        .fails = fails};
    g_array_append_val(search->sites, site);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                     CXClientData data)
{
    const Search *search = data;
    if (cursor.kind == CXCursor_FieldDecl || cursor.kind == CXCursor_VarDecl ||
        cursor.kind == CXCursor_CXXBaseSpecifier) {
        CXType type = libclang.getCanonicalType(libclang.getCursorType(cursor));
        CXCursor template =
            libclang.getSpecializedCursorTemplate(libclang.getTypeDeclaration(type));
        if (type.kind == CXType_Record &&
            libclang.equalCursors(libclang.getCanonicalCursor(template), search->template))
            add_site(search, cursor, type);
    }
    return cursor_is_record(cursor) || cursor.kind == CXCursor_Namespace ||
                   cursor.kind == CXCursor_LinkageSpec
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
}

GArray *template_pads_find(const Assertion *assertion, CXCursor unit)
{
    Search search = {assertion, .sites = g_array_new(FALSE, FALSE, sizeof(PadSite))};
    CXCursor payload = parameter_in(assertion->payload);
    CXCursor budget = parameter_in(assertion->budget);
    CXCursor template = libclang.getCursorSemanticParent(payload);
    if (assertion->payload.kind != CXCursor_UnaryExpr ||
        payload.kind != CXCursor_TemplateTypeParameter ||
        budget.kind != CXCursor_NonTypeTemplateParameter ||
        template.kind != CXCursor_ClassTemplate ||
        !find_position(template, payload, &search.payload) ||
        !find_position(template, budget, &search.budget))
        return search.sites;
    search.template = libclang.getCanonicalCursor(template);
    libclang.visitChildren(unit, visit, &search);
    return search.sites;
}
