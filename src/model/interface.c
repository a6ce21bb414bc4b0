#include "model/interface.h"

#include "model/class.h"
#include "model/pad.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    UNSEEN,
    POINTED_TO, /* by a hidden type, or hidden itself: only its name matters */
    PRIVATE,    /* held by a hidden type: its layout matters, and nothing that it points to */
    PUBLIC,
} Reach;

typedef struct {
    Model *model;
    Arena *scratch;

    unsigned char *reach; /* Reach, by type id */
    bool *held;           /* by type id: some record, object or pad holds it by value */
    GPtrArray *named;     /* in the order met */
    GPtrArray *queue;     /* records whose members are still to be visited */
} Settler;

static int symbol_compare(const Symbol *a, const Symbol *b)
{
    int order = strcmp(a->name, b->name);
    return order ? order : g_strcmp0(a->version, b->version);
}

static int by_symbol(const void *a, const void *b)
{
    return symbol_compare(*(const Symbol *const *)a, *(const Symbol *const *)b);
}

static int by_constant(const void *a, const void *b)
{
    return strcmp((*(const Constant *const *)a)->name, (*(const Constant *const *)b)->name);
}

static int by_constant_and_value(const void *left, const void *right)
{
    uint64_t a = (*(const Constant *const *)left)->value.bits;
    uint64_t b = (*(const Constant *const *)right)->value.bits;
    int order = by_constant(left, right);
    return order ? order : (a > b) - (a < b);
}

static int by_definition(const void *a, const void *b)
{
    return strcmp((*(const Definition *const *)a)->name, (*(const Definition *const *)b)->name);
}

static int by_reference(const void *a, const void *b)
{
    return strcmp((*(const Type *const *)a)->reference, (*(const Type *const *)b)->reference);
}

static void sort_unique(GPtrArray *items, GCompareFunc compare)
{
    g_ptr_array_sort(items, compare);
    guint kept = 0;
    for (guint i = 0; i < items->len; i++)
        if (kept == 0 || compare(&items->pdata[kept - 1], &items->pdata[i]) != 0)
            items->pdata[kept++] = items->pdata[i];
    g_ptr_array_set_size(items, (gint)kept);
}

static guint hash_tag(const void *type)
{
    return g_str_hash(((const Type *)type)->name);
}

static gboolean same_tag(const void *left, const void *right)
{
    const Type *a = left;
    const Type *b = right;
    return a->kind == b->kind && strcmp(a->name, b->name) == 0;
}

static const char *without_signs(Arena *arena, const char *name, const char *signs)
{
    return strpbrk(name, signs) ? g_strdelimit((char *)arena_string(arena, name), signs, '_')
                                : name;
}

/* These characters have a meaning in a type's spelling. */
static const char *plain_name(Arena *arena, const char *name)
{
    return without_signs(arena, name, "*&()[]{},#`\"\\");
}

/* A C++ name keeps its punctuation, as its reference is quoted wherever that could mislead. */
static const char *quotable_name(Arena *arena, const char *name)
{
    return without_signs(arena, name, "`{}#\"\\");
}

static bool needs_reference(const Type *type)
{
    return type->kind != TYPE_POINTER && type->kind != TYPE_ARRAY && type->kind != TYPE_FUNCTION &&
           type->kind != TYPE_CONST && type->kind != TYPE_VOLATILE;
}

/* `owner` and `part` say where an anonymous type was met. */
static const char *first_reference(Arena *arena, const Type *type, const char *owner,
                                   const char *part)
{
    if (type->kind == TYPE_ATOMIC || type->kind == TYPE_VECTOR ||
        type->kind == TYPE_MEMBER_POINTER) {
        g_autofree char *spelling = type_spelling(type);
        return arena_printf(arena, "{%s}", plain_name(arena, spelling));
    }
    if (!type_is_tagged_kind(type))
        return quotable_name(arena, type->name);
    if (type->name)
        return arena_printf(arena, "%s %s", type_keyword(type), quotable_name(arena, type->name));
    if (type->alias || (type->kind == TYPE_ENUM && type->count > 0))
        return arena_printf(
            arena, "%s {%s}", type_keyword(type),
            plain_name(arena, type->alias ? type->alias : type->enumerators[0].name));
    owner = name_without_keyword(owner);
    g_autofree char *path =
        g_strdup_printf("%.*s%s%s", (int)strcspn(owner + (*owner == '{'), "}"),
                        owner + (*owner == '{'), part ? "." : "", part ? part : "");
    return arena_printf(arena, "%s {%s}", type_keyword(type), plain_name(arena, path));
}

static void visit(Settler *settler, Type *type, Reach reach, bool by_value, const char *owner,
                  const char *part)
{

    if (type_is_tagged_kind(type) && !by_value && (reach < PUBLIC || type->hidden))
        reach = POINTED_TO;
    if (needs_reference(type)) {
        if (settler->reach[type->id] >= reach && (settler->held[type->id] || !by_value))
            return;
        if (settler->reach[type->id] == UNSEEN) {
            type->reference = first_reference(settler->model->arena, type, owner, part);
            g_ptr_array_add(settler->named, type);
        }
        settler->held[type->id] |= by_value;
        settler->reach[type->id] = (unsigned char)MAX(reach, settler->reach[type->id]);
        owner = type->reference;
        part = NULL;
    }
    if (type_is_record(type) && reach > POINTED_TO)
        g_ptr_array_add(settler->queue, type);
    /* What a public function passes by value is public, wherever it is defined. */
    bool passes = type->kind == TYPE_FUNCTION && reach == PUBLIC;
    for (uint32_t i = 0; type->kind == TYPE_FUNCTION && i < type->count; i++)
        visit(settler, type->members[i].type, reach, passes, owner, part);
    if (type->target)
        visit(settler, type->target, reach,
              type->kind == TYPE_FUNCTION
                  ? passes
                  : by_value && type->kind != TYPE_POINTER && type->kind != TYPE_MEMBER_POINTER,
              owner, part);
}

static bool is_payload(const Model *model, const Type *record, const Member *member)
{
    EACH (const Pad, pad, model->pads)
        if (pad->wrapper_type == record && (pad_hides_payload(pad) || pad->kind == PAD_NAMED) &&
            pad->payload_type && type_core(pad->payload_type) == type_core(member->type))
            return true;
    return false;
}

static void visit_queued(Settler *settler)
{
    EACH (Type, record, settler->queue) {
        unsigned anonymous = 0;
        Reach reach = settler->reach[record->id];
        bool is_sealed = class_is_standard(record);
        for (uint32_t i = 0; i < record->count; i++) {
            Member *member = &record->members[i];
            char ordinal[16];
            if (!member->name)
                g_snprintf(ordinal, sizeof ordinal, "%u", ++anonymous);
            bool secret =
                type_core(member->type)->hidden && is_payload(settler->model, record, member);
            visit(settler, member->type, secret || is_sealed ? PRIVATE : reach, true,
                  record->reference, member->name ? member->name : ordinal);
        }
        Type **link = NULL;
        for (uint32_t i = 0; (link = class_link(record, i)); i++)
            if (*link)
                visit(settler, *link,
                      is_sealed && i >= record->class_->argument_count ? PRIVATE : reach, false,
                      record->reference, NULL);
    }
    g_ptr_array_set_size(settler->queue, 0);
}

static void visit_roots(Settler *settler)
{
    Model *model = settler->model;
    EACH (Symbol, symbol, model->symbols) {
        if (symbol->owner)
            visit(settler, symbol->owner, PUBLIC, false, symbol->name, NULL);
        if (!symbol->type)
            continue;
        visit(settler, symbol->type, type_element(symbol->type)->hidden ? PRIVATE : PUBLIC, true,
              symbol->name, NULL);

        if (model->evidence == EVIDENCE_HEADERS && symbol->kind == SYMBOL_OBJECT &&
            !type_unknown(symbol->type))
            symbol->size_bytes = type_size(symbol->type);
    }
    EACH (Type, type, model->declared)
        visit(settler, type, PUBLIC, !type_element(type)->hidden, "", NULL);
    EACH (Pad, pad, model->pads) {
        if (pad->wrapper_type)
            visit(settler, (Type *)pad->wrapper_type, PRIVATE, true, pad->wrapper, NULL);
        if (pad->payload_type)
            visit(settler, (Type *)pad->payload_type, PRIVATE, true, pad->wrapper, "payload");
    }
    visit_queued(settler);
}

static void append_spelling(GString *text, const Type *type)
{
    g_autofree char *spelling = type_reference_spelling(type);
    g_string_append(g_string_append_c(text, '|'), spelling);
}

static char *signature_of(const Type *type)
{
    GString *text = g_string_new("");
    g_string_append_printf(text, "%" PRIu64 " %" PRIu32 " %d", type->size_bytes, type->align_bytes,
                           type->is_signed);
    if (type->target)
        append_spelling(text, type->target);
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->kind == TYPE_ENUM) {
            g_string_append_printf(text, "|%s=%" PRIu64, type->enumerators[i].name,
                                   type->enumerators[i].value.bits);
            continue;
        }
        const Member *member = &type->members[i];
        append_spelling(text, member->type);
        g_string_append_printf(text, " %s %" PRIu64 ":%" PRIu32, member->name ? member->name : "",
                               member->offset_bits, member->bitfield_width);
    }
    const Class *class = type->class_;
    if (class && (class->by_reference || class->as_base.bytes != type->size_bytes))
        g_string_append_printf(text, "|%d %" PRIu64, class->by_reference, class->as_base.bytes);
    for (uint32_t i = 0; class && i < class->virtual_count; i++)
        g_string_append_printf(text, "|%s %" PRIu32, class->virtuals[i].name,
                               class->virtuals[i].slot);
    return g_string_free(text, FALSE);
}

/* Of the types in [start, end), which share a reference, those unlike the first get a new one.
 * `renamed` receives each such type, followed by its new reference. */
static bool split_group(Settler *settler, guint start, guint end, GHashTable *counts,
                        GPtrArray *renamed)
{
    g_autoptr(GHashTable) references = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = start; i < end; i++) {
        Type *type = settler->named->pdata[i];
        if (type->incomplete)
            continue;
        char *signature = signature_of(type);
        const char *reference = g_hash_table_lookup(references, signature);
        if (!reference && g_hash_table_size(references) > 0) {
            const char *base = arena_printf(settler->scratch, "%.*s",
                                            (int)strcspn(type->reference, "#"), type->reference);
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, base)) + 1;
            g_hash_table_insert(counts, (void *)base, GUINT_TO_POINTER(count));
            reference = arena_printf(settler->model->arena, "%s#%u", base, count + 1);
        }
        g_hash_table_insert(references, signature,
                            (void *)(reference ? reference : type->reference));
        if (reference && reference != type->reference && strcmp(reference, type->reference) != 0) {
            g_ptr_array_add(renamed, type);
            g_ptr_array_add(renamed, (void *)reference);
        }
    }
    return g_hash_table_size(references) > 1;
}

/* Types start in one group for each name, and a group splits until its types are alike. */
static void separate_namesakes(Settler *settler)
{
    GPtrArray *named = settler->named;
    GHashTable *counts = arena_table(settler->scratch, g_str_hash, g_str_equal);
    for (bool split = true; split;) {
        split = false;
        g_autoptr(GPtrArray) renamed = g_ptr_array_new();
        g_ptr_array_sort(named, by_reference);
        for (guint start = 0, end = 0; start < named->len; start = end) {
            while (end < named->len && by_reference(&named->pdata[start], &named->pdata[end]) == 0)
                end++;
            split |= end - start > 1 && split_group(settler, start, end, counts, renamed);
        }
        for (guint i = 0; i < renamed->len; i += 2)
            ((Type *)renamed->pdata[i])->reference = renamed->pdata[i + 1];
    }
}

static void redirect(Type *const *chosen, Type **slot)
{
    if (*slot && chosen[(*slot)->id])
        *slot = chosen[(*slot)->id];
}

static void redirect_all(Model *model, Type *const *chosen)
{
    EACH (Type, type, model->types) {
        redirect(chosen, &type->target);
        for (uint32_t i = 0; type->members && i < type->count; i++)
            redirect(chosen, &type->members[i].type);
        Type **link = NULL;
        for (uint32_t i = 0; (link = class_link(type, i)); i++)
            redirect(chosen, link);
    }
    EACH (Symbol, symbol, model->symbols) {
        redirect(chosen, &symbol->type);
        redirect(chosen, &symbol->owner);
    }
    for (guint i = 0; i < model->declared->len; i++)
        redirect(chosen, (Type **)&model->declared->pdata[i]);
    EACH (Pad, pad, model->pads) {
        redirect(chosen, (Type **)&pad->wrapper_type);
        redirect(chosen, (Type **)&pad->payload_type);
    }
}

/* Keeps one type of each reference, and points everything at it. */
static void merge_copies(Settler *settler)
{
    Model *model = settler->model;
    GPtrArray *named = settler->named;
    Type **chosen = arena_alloc(settler->scratch, model->types->len * sizeof *chosen);
    guint kept = 0;
    for (guint start = 0, end = 0; start < named->len; start = end) {
        Type *best = named->pdata[start];
        for (; end < named->len && by_reference(&named->pdata[start], &named->pdata[end]) == 0;
             end++) {
            Type *type = named->pdata[end];
            if (!type->incomplete &&
                (best->incomplete || settler->reach[type->id] > settler->reach[best->id]))
                best = type;
        }
        for (guint i = start; i < end; i++)
            chosen[((Type *)named->pdata[i])->id] = best;
        named->pdata[kept++] = best;
    }
    g_ptr_array_set_size(named, (gint)kept);
    redirect_all(model, chosen);
}

/* The headers of one unit may only declare what those of another define. */
static void link_declarations(Settler *settler)
{
    Model *model = settler->model;
    GHashTable *definitions = arena_table(settler->scratch, hash_tag, same_tag);
    Type **chosen = arena_alloc(settler->scratch, model->types->len * sizeof *chosen);
    EACH (Type, type, model->types)
        if (type_is_tagged_kind(type) && type->name && !type->incomplete &&
            !g_hash_table_contains(definitions, type))
            g_hash_table_add(definitions, type);
    EACH (Type, type, model->types)
        if (type_is_tagged_kind(type) && type->name && type->incomplete && !model->partial)
            chosen[type->id] = g_hash_table_lookup(definitions, type);
    redirect_all(model, chosen);
}

/* Constants of one name and different values are told apart by their headers. */
static void mark_constant_namesakes(const GPtrArray *sorted)
{
    EACH (Constant, constant, sorted) {
        void **at = &sorted->pdata[constant_index];
        bool has_namesake = (constant_index > 0 && by_constant(at - 1, at) == 0) ||
                            (constant_index + 1 < sorted->len && by_constant(at, at + 1) == 0);
        if (has_namesake && !constant->header)
            constant->header = header_key(constant->place.file);
    }
}

void interface_sort(Model *model)
{
    sort_unique(model->symbols, by_symbol);
    sort_unique(model->constants, by_constant_and_value);
    mark_constant_namesakes(model->constants);
    sort_unique(model->definitions, by_definition);
    strings_sort(model->versions);
}

void interface_settle(Model *model)
{
    g_autoptr(Arena) scratch = arena_new();
    Settler settler = {model,
                       scratch,
                       arena_alloc(scratch, model->types->len),
                       arena_alloc(scratch, model->types->len * sizeof(bool)),
                       arena_list(model->arena),
                       arena_list(scratch)};
    interface_sort(model);
    /* The binary reader has already chosen among a name's definitions. */
    if (model->evidence == EVIDENCE_HEADERS)
        link_declarations(&settler);
    visit_roots(&settler);
    EACH (Type, type, settler.named)
        if (type_is_tagged_kind(type) &&
            (settler.reach[type->id] == POINTED_TO || type->incomplete))
            *type = (Type){type->kind,
                           type->id,
                           type->name,
                           type->alias,
                           type->reference,
                           .place = type->place,
                           .is_cxx = type->is_cxx,
                           .inner_layout = type->inner_layout,
                           .incomplete = true};
    separate_namesakes(&settler);
    merge_copies(&settler);
    sort_unique(model->declared, by_reference);
    model->interface_types = settler.named;
}

static const void *find(const GPtrArray *items, const void *like, GCompareFunc compare)
{
    void *const *found =
        items->len ? bsearch(&like, items->pdata, items->len, sizeof(void *), compare) : NULL;
    return found ? *found : NULL;
}

const Definition *model_definition(const Model *model, const char *name)
{
    return find(model->definitions, &(Definition){.name = name}, by_definition);
}

const Type *model_type(const Model *model, const char *reference)
{
    return find(model->interface_types, &(Type){.reference = reference}, by_reference);
}

const Constant *model_constant(const Model *model, const char *name)
{
    return find(model->constants, &(Constant){.name = name}, by_constant);
}
