#include "headers/pads.h"

#include "headers/bound.h"
#include "headers/gcc/divergence.h"
#include "headers/operand_types.h"
#include "model/pad.h"
#include "clang/clamp.h"

#include <string.h>

typedef struct {
    const Translation *parsed;
    FileFilter wanted;
    const void *context;
    GHashTable *verdicts; /* path -> whether it is wanted */
    GPtrArray *sites;
} Search;

static bool is_record(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl;
}

bool pad_site_wrapped(const PadSite *site)
{
    CXType array = libclang.getCanonicalType(libclang.getCursorType(site->field));
    /* libclang extends the sign of a 32-bit element count, so only the size shows the wrap. */
    return !libclang.Cursor_isNull(site->bound) &&
           libclang.Type_getSizeOf(array) >= WRAPPED_ELEMENTS;
}

static void add_site(Search *search, PadSite site, const char *wrapper)
{
    Arena *arena = search->parsed->arena;
    site.wrapper = arena_string(arena, wrapper);
    arena_own(arena, site.terms, (GDestroyNotify)g_array_unref);
    g_ptr_array_add(search->sites, arena_copy(arena, &site, sizeof site));
}

static void search_field(Search *search, CXCursor record, CXCursor field, const char *wrapper)
{
    CXCursor bound = bound_of_member(field);
    if (libclang.Cursor_isNull(bound))
        return;
    CXType array = libclang.getCanonicalType(libclang.getCursorType(field));
    long long element_bytes = libclang.Type_getSizeOf(libclang.getElementType(array));
    GArray *terms = bound_terms(search->parsed, bound, (uint64_t)MAX(element_bytes, 1));
    g_autofree char *name = cursor_name(field);
    if (terms || (search->parsed->pointer_bytes == 4 && libclang.Type_getSizeOf(array) > INT32_MAX))
        add_site(search, (PadSite){record, field, bound, terms, NULL}, wrapper);
    else if (record.kind == CXCursor_UnionDecl && name_is_storage(name))
        add_site(search, (PadSite){record, field, libclang.getNullCursor(), NULL, NULL}, wrapper);
}

/* The variable, member or typedef that follows an untagged record and is declared with it. */
static char *declarator_after(const GArray *siblings, guint index)
{
    if (index + 1 == siblings->len)
        return NULL;
    CXCursor next = g_array_index(siblings, CXCursor, index + 1);
    bool anonymous =
        libclang.Cursor_isAnonymousRecordDecl(g_array_index(siblings, CXCursor, index));
    return anonymous || is_record(next) ? NULL : cursor_name(next);
}

static bool is_wanted(Search *search, CXCursor record)
{
    const char *path = translation_place(search->parsed, record).file;
    void *verdict = NULL;
    if (path && !g_hash_table_lookup_extended(search->verdicts, path, NULL, &verdict)) {
        verdict = search->wanted(path, search->context) ? search : NULL;
        g_hash_table_insert(search->verdicts, (void *)path, verdict);
    }
    return verdict != NULL;
}

/* An untagged record goes by its place in its parent: "outer.member". */
static void search_in(Search *search, CXCursor parent, const char *parent_name)
{
    g_autoptr(GArray) children = cursor_children(parent);
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_FieldDecl)
            search_field(search, parent, child, parent_name);
        if (!is_record(child) || !libclang.isCursorDefinition(child) || !is_wanted(search, child))
            continue;
        bool is_tag = false;
        g_autofree char *name = declaration_name(child, &is_tag);
        g_autofree char *declarator = name ? NULL : declarator_after(children, i);
        if (!name)
            name = parent_name && declarator ? g_strconcat(parent_name, ".", declarator, NULL)
                   : declarator              ? g_strdup(declarator)
                                             : g_strdup(parent_name ? parent_name : "(anonymous)");
        search_in(search, child, name);
    }
}

GPtrArray *pad_sites_find(const Translation *parsed, FileFilter wanted, const void *context)
{
    g_autoptr(GHashTable) verdicts = g_hash_table_new(NULL, NULL);
    Search search = {parsed, wanted, context, verdicts, arena_list(parsed->arena)};
    search_in(&search, libclang.getTranslationUnitCursor(parsed->unit), NULL);
    return search.sites;
}

void pad_site_import(Importer *importer, const PadSite *site)
{
    import_type(importer, libclang.getCursorType(site->record));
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
    strings_add(names, intern_take(operand ? type_bare_spelling(operand)
                                           : term_operand_text(importer->unit->parsed, term)));
}

/* Where the bound depends on the compiler, the room left is the length that gcc gave the array. */
static void take_gccs_budget(const Type *wrapper, Pad *pad)
{
    if (type_unknown(wrapper)) {
        pad->unknown = type_unknown(wrapper);
        return;
    }
    for (uint32_t i = 0; i < wrapper->count; i++) {
        if (g_strcmp0(wrapper->members[i].name, pad->member) != 0)
            continue;
        const Type *array = wrapper->members[i].type;
        int64_t free_bytes = (int64_t)type_size(array);
        int64_t rest = pad_free_bytes(pad) - free_bytes;
        if (rest >= 0 && rest < (int64_t)type_size(type_element(array)))
            return;
        if (free_bytes > 0)
            pad->pad_bytes = pad->payload_bytes + (uint64_t)free_bytes;
        else if (rest > 0)
            pad->unknown =
                "its budget depends on the compiler, and gcc's leaves no room or too little";
    }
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
    if (!pad.unknown && dispute_in_object(importer->unit, site->field))
        take_gccs_budget(wrapper, &pad);
    g_autofree char *payload = strings_join(names, " + ");
    pad.payload = arena_string(arena, *payload ? payload : "the payload");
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

/* `char storage[sizeof(T)]` beside a T grows with it, and so is no fixed pad. */
static bool grows_with_a_member(const PadSite *site)
{
    CXCursor bound = bound_of_member(site->field);
    g_autoptr(GArray) members = cursor_children(site->record);
    for (guint i = 0; i < members->len; i++) {
        CXType type = libclang.getCursorType(g_array_index(members, CXCursor, i));
        CXCursor declaration = libclang.getTypeDeclaration(type);
        if (libclang.getCanonicalType(type).kind == CXType_Record &&
            libclang.visitChildren(bound, find_type, &declaration))
            return true;
    }
    return false;
}

void pad_site_add(Importer *importer, const PadSite *site)
{
    Model *model = importer->model;
    const Type *wrapper = import_type(importer, libclang.getCursorType(site->record));
    Pad pad;
    if (libclang.Cursor_isNull(site->bound)) {
        g_autofree char *member = cursor_name(site->field);
        if (!pad_from_union(model, wrapper, &pad) || strcmp(pad.member, member) != 0 ||
            grows_with_a_member(site))
            return;
    } else {
        pad = array_pad(importer, site, wrapper);
    }
    pad.wrapper = arena_string(model->arena, site->wrapper);
    pad.place = translation_place(importer->unit->parsed, site->field);
    model_add_pad(model, pad);
}
