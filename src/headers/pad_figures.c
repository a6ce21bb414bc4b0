#include "headers/pad_figures.h"

#include "headers/expressions.h"
#include "headers/member_bound.h"
#include "headers/names.h"
#include "headers/operand_types.h"
#include "headers/size_operand.h"
#include "headers/terms.h"
#include "model/conventions.h"
#include "model/pad_unions.h"

#include <inttypes.h>
#include <string.h>

void pad_site_import(Importer *importer, const PadSite *site)
{
    CXType operand;
    for (guint i = 0; site->terms && i < site->terms->len; i++)
        if (term_operand_type(&g_array_index(site->terms, Term, i), &operand))
            import_type(importer, operand);
    if (libclang.Cursor_isNull(site->record))
        return;
    /* A record with no tag is reached through the one that holds it. */
    CXCursor record = site->record;
    for (bool is_tag = false;;) {
        g_autofree char *name = declaration_name(importer->unit->parsed, record, &is_tag);
        CXCursor parent = libclang.getCursorSemanticParent(record);
        if (name || !cursor_is_record(parent))
            break;
        record = parent;
    }
    import_type(importer, libclang.getCursorType(record));
}

/* The member just before the array, where it alone is as large as the payload. */
static const Type *payload_before(const Type *wrapper, const char *array, uint64_t bytes)
{
    for (uint32_t i = 1; i < wrapper->count; i++) {
        const Type *before = wrapper->members[i - 1].type;
        if (g_strcmp0(wrapper->members[i].name, array) == 0 && !type_unknown(before) &&
            type_size(before) == bytes)
            return before;
    }
    return NULL;
}

/* Adds one term to the pad's figures, and its name to `names` when it is part of the payload. */
static void add_term(Importer *importer, const Term *term, Pad *pad, Strings *names)
{
    uint64_t bytes = term->bytes;
    const char *disputed = NULL;
    const Type *operand = NULL;
    CXType written;
    if (term_operand_type(term, &written)) {
        operand = import_type(importer, written);
        bytes = type_size(operand);
        pad->unknown = pad->unknown ? pad->unknown : type_unknown(operand);
    } else {
        import_operand_types(importer, term->expression, &pad->unknown, &disputed);
    }
    if (disputed && !pad->unknown)
        pad->unknown = arena_printf(importer->model->arena,
                                    "its bound computes with the size of a type that holds %s, "
                                    "which gcc and clang lay out differently; subtract a plain "
                                    "sizeof",
                                    disputed);
    *(term->subtracted ? &pad->payload_bytes : &pad->pad_bytes) += bytes;
    if (!term->subtracted || !term->is_size)
        return;
    pad->payload_type = operand;
    /* A multiple of `sizeof(T)` goes by T's argument, or all instances would be one pad. */
    if (!operand && term->operand.kind != CXType_Invalid)
        operand = import_type(importer, term->operand);
    strings_add(names,
                intern_take(operand ? type_bare_spelling(operand)
                                    : size_operand_text(importer->unit->parsed, term->expression)));
}

/* The text of such a size has the template's parameter, which says nothing of this instance. */
static bool measures_unknown_argument(const PadSite *site)
{
    if (!site->terms || libclang.Cursor_isNull(libclang.getSpecializedCursorTemplate(site->record)))
        return false;
    for (guint i = 0; i < site->terms->len; i++) {
        const Term *term = &g_array_index(site->terms, Term, i);
        if (term->subtracted && term->is_size && term->operand.kind == CXType_Invalid &&
            !term_operand_type(term, &(CXType){0}))
            return true;
    }
    return false;
}

static Pad array_pad(Importer *importer, const PadSite *site, const Type *wrapper)
{
    Arena *arena = importer->model->arena;
    g_autofree char *member = cursor_name(site->field);
    Pad pad = {.kind = PAD_ARRAY,
               .member = arena_string(arena, member),
               .wrapper_type = wrapper,
               .unknown = importer->broken};
    const ParseError *error = translation_error_in(importer->unit->parsed, site->field);
    if (error || !site->terms)
        pad.unknown = error ? arena_string(arena, error->message) : "its bound is negative";
    g_autoptr(Strings) names = g_ptr_array_new();
    for (guint i = 0; site->terms && i < site->terms->len; i++)
        add_term(importer, &g_array_index(site->terms, Term, i), &pad, names);
    g_autofree char *payload = strings_join(names, " + ");
    pad.payload = measures_unknown_argument(site)
                      ? arena_printf(arena, "the payload of %s", site->wrapper)
                      : arena_string(arena, *payload ? payload : "the payload");
    if (names->len != 1 || !pad.payload_type)
        pad.payload_type = payload_before(wrapper, member, pad.payload_bytes);
    return pad;
}

static enum CXChildVisitResult find_type(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                         CXClientData wanted)
{
    bool found = cursor.kind == CXCursor_TypeRef &&
                 libclang.equalCursors(libclang.getCursorReferenced(cursor), *(CXCursor *)wanted);
    return found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

/* A built-in type has no cursor, so it is known by its spelling. */
static bool is_size_of_scalar(const Translation *parsed, CXCursor bound, CXCursor member)
{
    g_autofree char *name = cursor_name(member);
    CXCursor size = expression_core(parsed, bound);
    if (member.kind != CXCursor_FieldDecl || size.kind != CXCursor_UnaryExpr ||
        name_hints_at(name, HINT_ALIGNER))
        return false;
    g_autofree char *operand = size_operand_text(parsed, size);
    g_autofree char *type = take_string(libclang.getTypeSpelling(libclang.getCursorType(member)));
    return strcmp(operand, type) == 0;
}

/* In an instance, the tree does not show the type that has replaced a parameter. */
static bool is_size_of_argument(const Translation *parsed, CXCursor bound, CXCursor member)
{
    CXType type = libclang.getCursorType(member);
    CXCursor size = expression_first_size(parsed, bound);
    if (type.kind != CXType_Unexposed || size.kind != CXCursor_UnaryExpr)
        return false;
    g_autoptr(GArray) operands = cursor_children(size);
    Number bytes = {0};
    return operands->len == 0 && cursor_integer(size, &bytes) &&
           (long long)bytes.bits == libclang.Type_getSizeOf(type);
}

/* `char storage[sizeof(T)]` beside a T grows with it, and so is no fixed pad. */
static bool grows_with_a_member(const Translation *parsed, const PadSite *site)
{
    CXCursor bound = bound_of_member(site->field, 0);
    /* The size of a std::aligned_storage is somewhere in the member's declaration. */
    if (libclang.Cursor_isNull(bound))
        bound = site->field;
    g_autoptr(GArray) members = cursor_members(site->record);
    for (guint i = 0; i < members->len; i++) {
        CXCursor member = g_array_index(members, CXCursor, i);
        if (libclang.equalCursors(member, site->field))
            continue;
        CXType type = libclang.getCursorType(member);
        CXCursor declaration = libclang.getTypeDeclaration(type);
        if (libclang.getCanonicalType(type).kind == CXType_Record &&
            libclang.visitChildren(bound, find_type, &declaration))
            return true;
        if (is_size_of_scalar(parsed, bound, member) || is_size_of_argument(parsed, bound, member))
            return true;
    }
    return false;
}

/* The pad goes by the type that is its budget, or else by its payload. */
static Pad asserted_pad(Importer *importer, const PadSite *site)
{
    Arena *arena = importer->model->arena;
    Pad pad = {.kind = site->kind, .unknown = importer->broken};
    g_autoptr(Strings) names = g_ptr_array_new();
    guint budget_terms = 0;
    CXType budget;
    for (guint i = 0; i < site->terms->len; i++) {
        const Term *term = &g_array_index(site->terms, Term, i);
        add_term(importer, term, &pad, names);
        if (!term->subtracted)
            pad.wrapper_type = budget_terms++ == 0 && term_operand_type(term, &budget)
                                   ? import_type(importer, budget)
                                   : NULL;
    }
    pad.pad_bytes -= site->strict && pad.pad_bytes > 0;
    g_autofree char *payload = names->len ? strings_join(names, " + ")
                               : site->terms->len == 1
                                   ? g_strdup("an array")
                                   : g_strdup_printf("a size of %" PRIu64, pad.payload_bytes);
    pad.payload = arena_string(arena, payload);
    if (names->len != 1)
        pad.payload_type = NULL;
    if (pad.wrapper_type && names->len > 0 && !type_name(pad.wrapper_type))
        pad.wrapper_type = NULL;
    g_autofree char *wrapper = pad.wrapper_type ? type_bare_spelling(pad.wrapper_type) : NULL;
    pad.wrapper = wrapper ? arena_string(arena, wrapper) : pad.payload;
    return pad;
}

void pad_site_add(Importer *importer, const PadSite *site)
{
    Model *model = importer->model;
    Pad pad;
    if (libclang.Cursor_isNull(site->record)) {
        pad = asserted_pad(importer, site);
        /* SIZE_MAX and its like stand for no limit. */
        if (!site->fails && pad.pad_bytes >= INT32_MAX)
            return;
    } else {
        const Type *wrapper = import_type(importer, libclang.getCursorType(site->record));
        g_autofree char *member = cursor_name(site->field);
        if (site->kind == PAD_ARRAY)
            pad = array_pad(importer, site, wrapper);
        else if (!pad_from_union(model, wrapper, &pad) || strcmp(pad.member, member) != 0 ||
                 grows_with_a_member(importer->unit->parsed, site))
            return;
        pad.wrapper = arena_string(model->arena, site->wrapper);
    }
    pad.of_failed_parse = importer->unit->parsed->errors->len > 0;
    pad.unknown = pad.unknown ? pad.unknown : site->doubt;
    pad.place = translation_place(importer->unit->parsed, site->field);
    model_add_pad(model, pad);
}
