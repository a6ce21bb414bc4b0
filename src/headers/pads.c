#include "headers/pads.h"

#include "headers/assertions.h"
#include "headers/bound.h"
#include "headers/instance_values.h"
#include "headers/member_bound.h"
#include "headers/names.h"
#include "headers/template_lengths.h"
#include "headers/template_pads.h"
#include "headers/terms.h"
#include "clang/clamp.h"
#include "clang/operators.h"

typedef struct {
    const Translation *parsed;
    FileFilter *wanted;
    GPtrArray *sites;
} Search;

bool pad_site_wrapped(const PadSite *site)
{
    CXType array = libclang.getCanonicalType(libclang.getCursorType(site->field));
    /* libclang extends the sign of a 32-bit element count, so only the size shows the wrap. */
    return site->kind != PAD_UNION && libclang.Type_getSizeOf(array) >= WRAPPED_ELEMENTS;
}

static void add_site(Search *search, PadSite site, const char *wrapper)
{
    Arena *arena = search->parsed->arena;
    site.wrapper = arena_string(arena, wrapper);
    arena_own(arena, site.terms, (GDestroyNotify)g_array_unref);
    g_ptr_array_add(search->sites, arena_copy(arena, &site, sizeof site));
}

static bool holds_record(CXCursor record)
{
    g_autoptr(GArray) children = cursor_members(record);
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        CXType type = libclang.getCanonicalType(libclang.getCursorType(child));
        if ((type.kind == CXType_Atomic ? libclang.Type_getValueType(type) : type).kind ==
            CXType_Record)
            return true;
    }
    return false;
}

/* The terms of the first of an array's lengths that is a pad's, which becomes *bound; or NULL. */
static GArray *find_terms(const Search *search, CXCursor field, CXCursor *bound)
{
    CXType written = libclang.getCursorType(field);
    uint64_t rows = 1;
    for (unsigned dimension = 0; rows > 0; dimension++) {
        CXType plain = libclang.getCanonicalType(written);
        ArrayClass array = {
            libclang.getElementType(written.kind == CXType_ConstantArray ? written : plain),
            (uint64_t)libclang.getNumElements(plain)};
        bool is_class = plain.kind != CXType_ConstantArray;
        if (is_class && !array_class_of(written, &array))
            break;
        CXCursor length = is_class ? bound_of_array_class(field, array.length)
                                   : bound_of_member(field, dimension);
        GArray *terms =
            bound_terms(search->parsed, length,
                        rows * (uint64_t)MAX(libclang.Type_getSizeOf(array.element), 1));
        if (!terms && (is_class || libclang.Cursor_isNull(length))) {
            terms = template_length_terms(search->parsed, field, written);
            length = libclang.getNullCursor();
        }
        if (terms) {
            *bound = length;
            return terms;
        }
        rows *= array.length;
        written = array.element;
    }
    return NULL;
}

static void search_field(Search *search, CXCursor record, CXCursor field, const char *wrapper)
{
    CXType array = libclang.getCanonicalType(libclang.getCursorType(field));
    if (!is_storage_type(array))
        return;
    CXCursor bound = bound_of_member(field, 0);
    GArray *terms = find_terms(search, field, &bound);
    if (!terms && search->parsed->compiler->is_cxx &&
        (terms = template_default_terms(search->parsed, field)))
        bound = libclang.getNullCursor();
    g_autofree char *name = cursor_name(field);
    if (terms || (search->parsed->pointer_bytes == 4 && libclang.Type_getSizeOf(array) > INT32_MAX))
        add_site(search, (PadSite){PAD_ARRAY, record, field, bound, .terms = terms}, wrapper);
    else if (record.kind == CXCursor_UnionDecl && (name_is_storage(name) || holds_record(record)))
        add_site(search, (PadSite){PAD_UNION, record, field, .bound = libclang.getNullCursor()},
                 wrapper);
}

/* The variable, member or typedef that follows an untagged record and is declared with it. */
static char *declarator_after(const GArray *siblings, guint index)
{
    if (index + 1 == siblings->len)
        return NULL;
    CXCursor next = g_array_index(siblings, CXCursor, index + 1);
    bool anonymous =
        libclang.Cursor_isAnonymousRecordDecl(g_array_index(siblings, CXCursor, index));
    return anonymous || cursor_is_record(next) ? NULL : cursor_name(next);
}

static enum CXVisitorResult search_instance_field(CXCursor field, CXClientData search)
{
    CXCursor instance = libclang.getCursorSemanticParent(field);
    bool is_tag = false;
    g_autofree char *name = declaration_name(((Search *)search)->parsed, instance, &is_tag);
    const GPtrArray *sites = ((Search *)search)->sites;
    guint known = sites->len;
    search_field(search, instance, field, name ? name : "(anonymous)");
    const PadSite *site = sites->len > known ? sites->pdata[known] : NULL;
    if (site && site->terms)
        template_name_operands(((Search *)search)->parsed, field, site->terms);
    return CXVisit_Continue;
}

/* An untagged record goes by its place in its parent: "outer.member". */
static void search_in(Search *search, CXCursor parent, const char *parent_name)
{
    g_autoptr(GArray) children = translation_declarations(search->parsed, parent);
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_FieldDecl)
            search_field(search, parent, child, parent_name);
        if (!cursor_is_record(child) || !libclang.isCursorDefinition(child) ||
            !translation_is_in(search->parsed, child, search->wanted) || cursor_is_templated(child))
            continue;
        bool is_tag = false;
        g_autofree char *name = declaration_name(search->parsed, child, &is_tag);
        g_autofree char *declarator = name ? NULL : declarator_after(children, i);
        if (!name)
            name = parent_name && declarator ? g_strconcat(parent_name, ".", declarator, NULL)
                   : declarator              ? g_strdup(declarator)
                                             : g_strdup(parent_name ? parent_name : "(anonymous)");
        search_in(search, child, name);
    }
}

/* Whether the term measures a type that the project could let grow. */
static bool can_grow(Search *search, const Term *term)
{
    CXType type;
    if (!term_operand_type(term, &type))
        return term->is_size && (*operator_of(search->parsed, term->expression) == '*' ||
                                 term_measures_unnamed(term));
    enum CXTypeKind kind = libclang.getCanonicalType(type).kind;
    CXCursor declaration = libclang.getTypeDeclaration(type);
    return kind == CXType_Record ||
           (cursor_is_typedef(declaration) &&
            translation_is_in(search->parsed, declaration, search->wanted));
}

static bool is_bound_of_pad(const Search *search, CXCursor length)
{
    EACH (const PadSite, site, search->sites)
        if (site->kind == PAD_ARRAY &&
            translation_place(search->parsed, site->bound).line ==
                translation_place(search->parsed, length).line &&
            translation_file(search->parsed, site->bound) ==
                translation_file(search->parsed, length))
            return true;
    return false;
}

/* That a long has eight bytes, or a buffer at least sixteen, is worth reporting only where it
 * fails. */
static void add_assertion(Search *search, const Assertion *assertion)
{
    bool is_difference = libclang.Cursor_isNull(assertion->payload);
    if (is_difference && is_bound_of_pad(search, assertion->condition))
        return;
    g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(Term));
    terms_add_sum(search->parsed, assertion->budget, false, terms);
    if (!is_difference)
        terms_add_sum(search->parsed, assertion->payload, true, terms);
    bool grows = false;
    bool measures = false;
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        grows |= term->subtracted && can_grow(search, term);
        measures |= is_difference ? term->is_size : term->is_sizeof;
    }
    bool is_unexplained = is_difference && !terms_overflow(terms);
    if (grows || is_unexplained || (measures && !assertion->holds))
        add_site(search,
                 (PadSite){assertion->exact ? PAD_EXACT : PAD_ASSERTED, libclang.getNullCursor(),
                           assertion->holder, assertion->condition, g_steal_pointer(&terms),
                           .strict = assertion->strict, .fails = !assertion->holds,
                           .doubt = is_unexplained ? "its bound is negative" : NULL},
                 "");
}

static void search_instances(Search *search, const GArray *assertions)
{
    g_autoptr(GArray) instances = instances_find(search->parsed, search->wanted);
    for (guint i = 0; i < instances->len; i++) {
        CXCursor instance = g_array_index(instances, Instance, i).cursor;
        if (cursor_is_record(instance) &&
            translation_is_in(search->parsed, instance, search->wanted))
            libclang.Type_visitFields(libclang.getCursorType(instance), search_instance_field,
                                      search);
    }
    g_autoptr(GArray) sites = assertions->len > 0 ? template_pads_find(search->parsed, instances,
                                                                       assertions, search->wanted)
                                                  : NULL;
    for (guint i = 0; sites && i < sites->len; i++)
        add_site(search, g_array_index(sites, PadSite, i), "");
}

static void search_assertions(Search *search, CXCursor unit)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Assertion));
    g_autoptr(GArray) children = translation_declarations(search->parsed, unit);
    for (guint i = 0; i < children->len; i++)
        if (translation_is_in(search->parsed, g_array_index(children, CXCursor, i), search->wanted))
            assertions_find(search->parsed, g_array_index(children, CXCursor, i), found);
    g_autoptr(GArray) of_templates = g_array_new(FALSE, FALSE, sizeof(Assertion));
    for (guint i = 0; i < found->len; i++) {
        const Assertion *assertion = &g_array_index(found, Assertion, i);
        if (!assertion->in_template)
            add_assertion(search, assertion);
        else if (libclang.Cursor_isNull(assertion->payload) ||
                 !budget_grows_with(search->parsed, assertion->budget, assertion->payload))
            g_array_append_vals(of_templates, assertion, 1);
    }
    if (search->parsed->compiler->is_cxx)
        search_instances(search, of_templates);
}

GPtrArray *pad_sites_find(const Translation *parsed, FileFilter *wanted)
{
    Search search = {parsed, wanted, arena_list(parsed->arena)};
    search_in(&search, libclang.getTranslationUnitCursor(parsed->unit), NULL);
    search_assertions(&search, libclang.getTranslationUnitCursor(parsed->unit));
    return search.sites;
}
