#include "headers/gcc/measure.h"

#include "headers/gcc/compile.h"
#include "model/class.h"
#include "model/cxx_names.h"

#include <string.h>

#define BASE_PROBE "past_abicheck_"

typedef struct {
    Model *model;
    GHashTable *settled; /* Type */
} Court;

static bool is_disputed(const Type *type)
{
    return type_disputed(type) && !type_unknown(type);
}

static void adopt(Court *court, Type *ours, const Type *theirs);

static bool is_number(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_FLOAT || type->kind == TYPE_BOOL;
}

/* Ours, unless gcc sees another kind of number there. */
static Type *gccs_number(Court *court, Type *ours, const Type *theirs)
{
    const Type *mine = ours ? type_core(ours) : NULL;
    const Type *real = type_core(theirs);
    if (!is_number(real) ||
        (mine && mine->kind == real->kind && mine->size_bytes == real->size_bytes &&
         mine->is_signed == real->is_signed))
        return ours;
    Type number = *real;
    number.name = arena_string(court->model->arena, real->name);
    number.reference = NULL;
    return model_add_type(court->model, number);
}

/* Any other member that only gcc sees, as bytes. */
static Member foreign_member(Court *court, const Member *theirs)
{
    Model *model = court->model;
    Type *byte = model_add_type(
        model, (Type){.kind = TYPE_FOREIGN, .name = "byte", .size_bytes = 1, .align_bytes = 1});
    Type bytes = {.kind = TYPE_ARRAY,
                  .target = byte,
                  .length = type_size(theirs->type),
                  .align_bytes = type_align(theirs->type)};
    return (Member){.name = arena_string(model->arena, theirs->name),
                    .type = model_add_type(model, bytes)};
}

static void adopt_members(Court *court, Type *ours, const Type *theirs)
{
    Member *members = arena_alloc(court->model->arena, theirs->count * sizeof(Member));
    uint32_t next = 0;
    for (uint32_t i = 0; i < theirs->count; i++) {
        const Member *real = &theirs->members[i];
        uint32_t found = next;
        while (found < ours->count && g_strcmp0(ours->members[found].name, real->name) != 0)
            found++;
        if (found < ours->count)
            adopt(court, ours->members[found].type, real->type);
        members[i] = found < ours->count
                         ? ours->members[found]
                         : (Member){.name = arena_string(court->model->arena, real->name)};
        members[i].type = gccs_number(court, members[i].type, real->type);
        if (!members[i].type || type_size(members[i].type) != type_size(real->type))
            members[i] = foreign_member(court, real);
        members[i].offset_bits = real->offset_bits;
        members[i].bitfield_width = real->bitfield_width;
        next = found < ours->count ? found + 1 : next;
    }
    ours->swaps_bytes = theirs->swaps_bytes;
    ours->members = members;
    ours->count = theirs->count;
}

/* Both readers list a class's parts in one order, though they spell its bases differently. */
static bool adopt_class(Court *court, Type *ours, const Type *theirs)
{
    if (!theirs->class_ || ours->count != theirs->count)
        return false;
    for (uint32_t i = 0; i < ours->count; i++) {
        Member *member = &ours->members[i];
        adopt(court, member->type, theirs->members[i].type);
        member->offset_bits = theirs->members[i].offset_bits;
        member->bitfield_width = theirs->members[i].bitfield_width;
    }
    return true;
}

static void adopt_enumerators(Court *court, Type *ours, const Type *theirs)
{
    Arena *arena = court->model->arena;
    Enumerator *enumerators = arena_alloc(arena, theirs->count * sizeof(Enumerator));
    for (uint32_t i = 0; i < theirs->count; i++) {
        const Enumerator *real = &theirs->enumerators[i];
        bool in_step = i < ours->count && g_strcmp0(ours->enumerators[i].name, real->name) == 0;
        enumerators[i] = (Enumerator){arena_string(arena, real->name), real->value,
                                      in_step ? ours->enumerators[i].line : 0};
    }
    ours->enumerators = enumerators;
    ours->count = theirs->count;
    ours->is_signed = theirs->is_signed;
}

/* An array type belongs to the one declaration that spells it, whose bounds may be disputed. */
static void adopt_bounds(Type *ours, const Type *theirs)
{
    for (; ours->target && ours->kind != TYPE_TYPEDEF; ours = ours->target) {
        if (ours->kind == TYPE_CONST || ours->kind == TYPE_VOLATILE)
            continue;
        theirs = type_core(theirs);
        if (ours->kind != TYPE_ARRAY || theirs->kind != TYPE_ARRAY)
            return;
        ours->length = theirs->length;
        theirs = theirs->target;
    }
}

/* Under a test of the compiler, one name may stand for two types. */
static bool is_another_type(const Type *ours, const Type *real)
{
    if (ours->kind == TYPE_INTEGER)
        return real->kind != TYPE_INTEGER || real->size_bytes != ours->size_bytes;
    /* For Windows, clang makes up a name for a type with no tag. */
    if (!ours->name && real->name && real->kind == ours->kind &&
        (*real->name == '<' || g_strcmp0(real->name, ours->alias) == 0))
        return false;
    return type_is_tagged_kind(ours) && !is_compilers_own(ours) &&
           (real->kind != ours->kind || (!ours->is_cxx && g_strcmp0(ours->name, real->name) != 0));
}

/* Copies gcc's figures down through both graphs. */
static void adopt(Court *court, Type *ours, const Type *theirs)
{
    const Type *real = type_core(theirs);
    adopt_bounds(ours, theirs);
    if (!is_disputed(ours) || is_another_type(ours, real) ||
        !g_hash_table_add(court->settled, ours))
        return;
    if (type_is_record(ours) && type_is_record(real)) {
        if (!ours->class_)
            adopt_members(court, ours, real);
        else if (!adopt_class(court, ours, real))
            g_hash_table_remove(court->settled, ours);
        theirs = real;
    } else if (ours->kind == TYPE_ENUM && real->kind == TYPE_ENUM) {
        adopt_enumerators(court, ours, real);
        theirs = real;
    } else if (ours->kind == TYPE_INTEGER) {
        theirs = real;
    } else if (ours->kind == TYPE_ARRAY && real->kind == TYPE_ARRAY) {
        adopt(court, ours->target, real->target);
        return;
    } else if (ours->target && ours->kind != TYPE_VECTOR) {
        adopt(court, ours->target, theirs);
        if (!ours->disputed)
            return;
        if (ours->kind == TYPE_TYPEDEF)
            ours->target = gccs_number(court, ours->target, theirs);
    }
    ours->size_bytes = type_size(theirs);
    ours->align_bytes = type_align(theirs);
}

/* An enum with no name is spelled again in a parameter list, where `A = A` takes the outer A. */
static void write_enum_probe(GString *probes, const Type *type, guint id)
{
    for (uint32_t i = 0; i < type->count; i++)
        g_string_append_printf(probes, "#undef %s\n", type->enumerators[i].name);
    g_string_append(probes, "struct { char align[_Alignof(int)]; void (*it)(enum {");
    for (uint32_t i = 0; i < type->count; i++)
        g_string_append_printf(probes, "%1$s = %1$s, ", type->enumerators[i].name);
    g_string_append_printf(probes, "}); } abicheck_%u " PROBE_OBJECT ";\n", id);
}

/* Debug information does not show where an unnamed bit-field or a no_unique_address member ends. */
static bool needs_base_probe(const Type *type)
{
    bool hides_its_end = type->filler_count > 0;
    for (uint32_t i = 0; type->class_ && i < type->count; i++)
        hides_its_end |= type->members[i].shares_room;
    return hides_its_end && type->kind == TYPE_STRUCT && type->class_ && !type->class_->is_pod &&
           !type->class_->is_final;
}

/* DWARF has no alignment for most types, so each probe has it as the length of an array. */
static char *write_probes(const Model *model, guint first_type, GHashTable *objects)
{
    GString *probes = g_string_new("");
    append_member_undefs(probes, model, first_type);
    for (guint i = first_type; i < model->types->len; i++) {
        const Type *type = model->types->pdata[i];
        const char *object = g_hash_table_lookup(objects, type);
        if (object && type_name(type) && is_disputed(type))
            g_string_append_printf(
                probes,
                "struct abicheck_probe_%2$u { char align[_Alignof(__typeof__(%1$s))]; "
                "__typeof__(%1$s) *it; } abicheck_%2$u " PROBE_OBJECT ";\n",
                object, i);
        else if (!object && type->kind == TYPE_ENUM && !type->is_cxx && !type_name(type) &&
                 is_disputed(type))
            write_enum_probe(probes, type, i);
        if (object && type_name(type) && is_disputed(type) && needs_base_probe(type))
            g_string_append_printf(
                probes,
                "typedef __typeof__(%1$s) abicheck_base_%2$u; "
                "struct abicheck_heir_%2$u : abicheck_base_%2$u { char abicheck_next; }; "
                "char " BASE_PROBE
                "%2$u[__builtin_offsetof(abicheck_heir_%2$u, abicheck_next) + 1] " PROBE_OBJECT
                ";\n",
                object, i);
    }
    return g_string_free(probes, FALSE);
}

static void adopt_all(Court *court, const Model *measured)
{
    /* Nested types are adopted with a guessed alignment first, which their own probes correct. */
    for (int pass = 0; pass < 2; pass++)
        EACH (const Symbol, symbol, measured->symbols) {
            const Type *probe = symbol->type && g_str_has_prefix(symbol->name, "abicheck_")
                                    ? type_core(symbol->type)
                                    : NULL;
            guint64 id = probe ? g_ascii_strtoull(symbol->name + strlen("abicheck_"), NULL, 10) : 0;
            if (!probe || probe->kind != TYPE_STRUCT || probe->count != 2 ||
                id >= court->model->types->len)
                continue;
            Type *ours = court->model->types->pdata[id];
            const Type *theirs = probe->members[1].type->target;
            if (ours->kind == TYPE_ENUM && theirs->kind == TYPE_FUNCTION && theirs->count == 1)
                theirs = theirs->members[0].type;
            if (pass == 0 && !type_unknown(theirs) && type_element(theirs)->kind != TYPE_VOID)
                adopt(court, ours, theirs);
            else
                ours->align_bytes = (uint32_t)type_size(probe->members[0].type);
        }
}

/* The header shows what debug information hides, such as which classes are PODs, so what follows
 * from gcc's offsets is derived here. A class comes after its parts. */
static void settle_again(Court *court, const Type *type, GHashTable *base_bytes, GHashTable *done)
{
    Type *record = (Type *)type_element(type);
    if (!record->class_ || !g_hash_table_contains(court->settled, record) ||
        !g_hash_table_add(done, record))
        return;
    for (uint32_t i = 0; i < record->count; i++)
        settle_again(court, record->members[i].type, base_bytes, done);
    class_settle_again(
        record, GPOINTER_TO_SIZE(g_hash_table_lookup(base_bytes, GUINT_TO_POINTER(record->id))));
}

static void settle_classes_again(Court *court, const Model *measured)
{
    g_autoptr(GHashTable) base_bytes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    EACH (const Symbol, symbol, measured->symbols)
        if (symbol->type && g_str_has_prefix(symbol->name, BASE_PROBE))
            g_hash_table_insert(
                base_bytes,
                GSIZE_TO_POINTER(g_ascii_strtoull(symbol->name + strlen(BASE_PROBE), NULL, 10)),
                GSIZE_TO_POINTER(type_size(symbol->type) - 1));
    EACH (const Type, type, court->model->types)
        settle_again(court, type, base_bytes, done);
}

static bool measure(const HeaderJob *job, const Unit *unit, guint first_type, Court *court,
                    GError **error)
{
    g_autoptr(GHashTable) objects = objects_of_types(job->model, first_type);
    g_autofree char *probes = write_probes(job->model, first_type, objects);
    g_autoptr(Scratch) scratch = scratch_new(error);
    const char *object = scratch ? unit_compile(unit, probes, scratch, error) : NULL;
    g_autoptr(Model) measured = object ? job->request->read_object(object, error) : NULL;
    if (!measured)
        return false;
    adopt_all(court, measured);
    settle_classes_again(court, measured);
    return true;
}

void measure_with_gcc(const HeaderJob *job, const Unit *unit, guint first_type)
{
    Model *model = job->model;
    g_autoptr(GPtrArray) disputed = g_ptr_array_new();
    for (guint i = first_type; i < model->types->len; i++) {
        Type *type = model->types->pdata[i];
        /* A bare vector or atomic has no layout but its size, on which the compilers agree. */
        bool is_own_typedef = type->kind == TYPE_TYPEDEF &&
                              !(type_core(type)->is_cxx && name_is_standard(type->name));
        if (is_disputed(type) && (type_is_tagged_kind(type) || is_own_typedef))
            g_ptr_array_add(disputed, type);
    }
    if (disputed->len == 0)
        return;
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
    g_autoptr(GError) error = NULL;
    measure(job, unit, first_type, &(Court){model, settled}, &error);
    EACH (Type, type, disputed)
        if (!g_hash_table_contains(settled, type))
            type->unknown = arena_printf(
                model->arena, "it holds %s, which gcc and clang lay out differently, and %s",
                type_disputed(type),
                error             ? error->message
                : type_name(type) ? "gcc's debug information does not describe it"
                                  : "it has no name to ask gcc by");
}
