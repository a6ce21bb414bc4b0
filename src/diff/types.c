/* Decides how one type stands to another, wherever it is used. */
#include "base/words.h"
#include "diff/differ.h"
#include "diff/registers.h"
#include "model/class.h"
#include "model/cxx_names.h"

#include <string.h>

typedef enum {
    USE_VALUE,
    USE_POINTEE,
    USE_PASSING, /* only a key: the registers that a record travels in */
} Use;

typedef struct {
    const Type *old, *new;
    Use use;
    Relation relation;
    const Step *step;
} Pair;

static const Relation same = {0};

guint differ_pair_hash(const void *data)
{
    const Pair *pair = data;
    return pair->old->id * 31 + pair->new->id * 7 + pair->use;
}

gboolean differ_pair_equal(const void *left, const void *right)
{
    const Pair *a = left;
    const Pair *b = right;
    return a->old == b->old && a->new == b->new && a->use == b->use;
}

static Pair *pair_of(Differ *differ, const Type *old, const Type *new, Use use, bool *fresh)
{
    Pair key = {.old = old, .new = new, .use = use};
    Pair *pair = g_hash_table_lookup(differ->pairs, &key);
    *fresh = !pair;
    if (!pair) {
        pair = arena_copy(differ->arena, &key, sizeof key);
        g_hash_table_add(differ->pairs, pair);
    }
    return pair;
}

static Relation resized(Differ *differ, uint64_t old_bytes, uint64_t new_bytes)
{
    return differ_recounted(differ, HOW_SIZE, old_bytes, new_bytes);
}

static Difference about(RuleId rule, const Type *type, Fact fact, FactValue old, FactValue new)
{
    return (Difference){
        rule,         SUBJECT_TYPE, type_name(type) ? type_name(type) : type->reference,
        .fact = fact, .old = old,   .new = new};
}

static unsigned qualifiers_of(const Type *type)
{
    unsigned found = 0;
    for (; type != type_core(type); type = type->target)
        found |= type->kind == TYPE_TYPEDEF ? 0 : 1U << type->kind;
    return found;
}

static Relation relate(Differ *differ, const Type *old, const Type *new, Use use, const Step *step);

static bool is_integral(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL || type->kind == TYPE_ENUM;
}

/* Whether each side also has the other's type, so that this is no rename. */
static bool both_remain(const Differ *differ, const Type *old, const Type *new)
{
    return old->name && new->name &&strcmp(old->name, new->name) != 0 &&
           g_hash_table_contains(differ->new_names, old->reference) &&
           g_hash_table_contains(differ->old_names, new->reference);
}

static void match(Differ *differ, const Type *old, const Type *new)
{
    bool first = g_hash_table_add(differ->matched, (void *)old);
    g_hash_table_add(differ->matched, (void *)new);
    /* An instance is renamed with its arguments, and the readers spell those differently. */
    if (first && old->name && new->name &&strcmp(old->name, new->name) != 0 &&
        !strchr(old->name, '<') && !name_is_standard(old->name) && !old->is_private &&
        !g_hash_table_contains(differ->new_names, old->reference))
        differ_add(differ, new->place,
                   about(RULE_RENAMED, old, FACT_NAME, value_of_text(old->name),
                         value_of_text(new->name)));
}

static Relation relate_enums(Differ *differ, const Type *old, const Type *new, const Step *step)
{
    if (both_remain(differ, old, new))
        return type_size(old) == type_size(new)
                   ? differ_judge(differ, LEVEL_REINTERPRETED, HOW_OTHER_ENUM)
                   : resized(differ, type_size(old), type_size(new));
    match(differ, old, new);
    g_hash_table_insert(differ->enums, (void *)old, (void *)new);
    bool fresh = false;
    Pair *pair = pair_of(differ, old, new, USE_VALUE, &fresh);
    if (fresh && !old->incomplete && !new->incomplete && old->size_bytes != new->size_bytes) {
        pair->relation.cause =
            differ_add(differ, new->place,
                       about(RULE_TYPE_SIZE, old, FACT_SIZE_BYTES, value_of_count(old->size_bytes),
                             value_of_count(new->size_bytes)));
        differ_add_path(differ, pair->relation.cause, step);
    }
    return pair->relation;
}

static Relation relate_scalars(Differ *differ, const Type *old, const Type *new)
{
    if (type_size(old) != type_size(new))
        return resized(differ, type_size(old), type_size(new));
    if (is_integral(old) && is_integral(new)) {
        if (old->kind == TYPE_ENUM || new->kind == TYPE_ENUM)
            return differ_judge(differ, LEVEL_COMPATIBLE, HOW_ENUM_AND_INTEGER);
        if (old->kind != new->kind)
            return differ_judge(differ, LEVEL_REINTERPRETED, HOW_BOOL);
        return old->is_signed == new->is_signed
                   ? same
                   : differ_judge(differ, LEVEL_REINTERPRETED, HOW_SIGN);
    }
    if (old->kind != new->kind)
        return differ_judge(differ, LEVEL_BROKEN, HOW_REPRESENTATION);
    return float_format(differ->new->abi, old) == float_format(differ->new->abi, new)
               ? same
               : differ_judge(differ, LEVEL_BROKEN, HOW_FLOAT_FORMAT);
}

static Relation relate_opaque(Differ *differ, const Type *old, const Type *new)
{
    if (both_remain(differ, old, new))
        return differ_judge(differ, LEVEL_BROKEN, HOW_OTHER_TYPE);
    match(differ, old, new);
    bool fresh = false;
    pair_of(differ, old, new, USE_POINTEE, &fresh);
    if (fresh && old->inner_layout &&
        new->inner_layout &&strcmp(old->inner_layout, new->inner_layout) != 0)
        differ_add(differ, new->place,
                   about(RULE_INNER_STATE, old, FACT_INNER_LAYOUT, (FactValue){0}, (FactValue){0}));
    if (!fresh || old->incomplete || old->hidden || differ->new->partial)
        return same;
    /* Debug information also omits a definition that no unit happened to need. */
    bool sure = differ->new->evidence == EVIDENCE_HEADERS && !old->of_system;
    /* Whether a class is defined there depends on the compiler, and an instance on its uses. */
    if (differ->same_evidence &&
        !(old->is_cxx && (!sure || old->is_private || strchr(old->reference, '<'))))
        differ_add(differ, new->place,
                   about(sure ? RULE_TYPE_CHANGED : RULE_SOURCE_BREAK, old, FACT_OPAQUE,
                         value_of_bool(false), value_of_bool(true)));
    return same;
}

static bool is_standard(const Type *record)
{
    return record->incomplete ? name_is_standard(record->name) : class_is_standard(record);
}

/* An argument that is held by value explains a change of size, so it is compared at once. */
static Relation relate_arguments(Differ *differ, const Type *old, const Type *new, const Step *step)
{
    const Class *before = old->class_;
    const Class *after = new->class_;
    if (before->argument_count != after->argument_count)
        return differ_judge(differ, LEVEL_BROKEN, HOW_OTHER_TYPE);
    bool is_resized = old->size_bytes != new->size_bytes;
    Relation relation = same;
    /* The later ones are often made from the first, as an allocator is. */
    for (uint32_t i = 0; i < before->argument_count && relation_level(relation) == LEVEL_SAME; i++)
        relation = relate(differ, before->arguments[i], after->arguments[i],
                          is_resized ? USE_VALUE : USE_POINTEE, step);
    if (is_resized && relation_level(relation) < LEVEL_BROKEN)
        return resized(differ, old->size_bytes, new->size_bytes);
    return before->argument_count == 0 && strcmp(old->name, new->name) != 0
               ? differ_judge(differ, LEVEL_REINTERPRETED, HOW_OTHER_TYPE)
               : relation;
}

/* The standard library renames and regroups its private members, and keeps their layout. */
static Relation relate_standard(Differ *differ, const Type *old, const Type *new, const Step *step)
{
    match(differ, old, new);
    bool same_name = strcmp(old->name, new->name) == 0;
    if (!same_name && strcmp(name_of_template(differ->arena, old->name),
                             name_of_template(differ->arena, new->name)) != 0)
        return differ_judge(differ, LEVEL_BROKEN, HOW_OTHER_TYPE);
    if (old->class_ && new->class_)
        return relate_arguments(differ, old, new, step);
    return same_name || !differ->same_evidence
               ? same
               : differ_judge(differ,
                              differ->new->evidence == EVIDENCE_HEADERS ? LEVEL_BROKEN
                                                                        : LEVEL_REINTERPRETED,
                              HOW_OTHER_TYPE);
}

/* Two classes are not compared member by member, as they also differ in what they do. */
static Relation relate_other_class(Differ *differ, const Type *old, const Type *new, Use use)
{
    Member base;
    bool is_virtual = false;
    bool starts_with_old = use == USE_POINTEE &&
                           class_find_base(new, old->name, &base, &is_virtual) && !is_virtual &&
                           base.offset_bits == 0;
    return differ_judge(differ, starts_with_old ? LEVEL_REINTERPRETED : LEVEL_BROKEN,
                        HOW_OTHER_TYPE);
}

static bool is_more_than_data(const Type *record)
{
    return record->class_ && (record->class_->by_reference || class_has_bases(record));
}

static Relation relate_records(Differ *differ, const Type *old, const Type *new, Use use,
                               const Step *step)
{
    if (is_standard(old) && is_standard(new))
        return relate_standard(differ, old, new, step);
    if (old->incomplete || new->incomplete || (use == USE_POINTEE && old->hidden))
        return relate_opaque(differ, old, new);
    if (is_standard(old) != is_standard(new) ||
        (both_remain(differ, old, new) && (is_more_than_data(old) || is_more_than_data(new))))
        return relate_other_class(differ, old, new, use);
    if (both_remain(differ, old, new) && old->size_bytes != new->size_bytes)
        return differ_judge(differ, LEVEL_BROKEN, HOW_OTHER_TYPE);
    bool fresh = false;
    Pair *pair = pair_of(differ, old, new, use, &fresh);
    if (!fresh)
        return pair->relation;
    match(differ, old, new);
    pair->step = step;
    if (use == USE_POINTEE)
        g_ptr_array_add(differ->pointed_to, pair);
    else
        pair->relation = compare_records(differ, old, new, step);
    return pair->relation;
}

void relate_pointed_to(Differ *differ)
{
    EACH (const Pair, pair, differ->pointed_to)
        relate_records(differ, pair->old, pair->new, USE_VALUE, pair->step);
    g_ptr_array_set_size(differ->pointed_to, 0);
}

static Relation relate_arrays(Differ *differ, const Type *old, const Type *new, const Step *step)
{
    Relation element = relate(differ, old->target, new->target, USE_VALUE, step);
    if (relation_level(element) < LEVEL_BROKEN && !type_unknown(old) && !type_unknown(new) &&
        type_size(old->target) != type_size(new->target))
        return resized(differ, type_size(old->target), type_size(new->target));
    if (old->length == new->length ||
        ((old->incomplete || new->incomplete) && old->kind == TYPE_ARRAY))
        return element;
    return relation_join(differ_recounted(differ, HOW_LENGTH, old->length, new->length), element);
}

static bool is_opaque(const Type *type)
{
    return type_is_record(type) && (type->incomplete || type->hidden);
}

static Relation relate_pointees(Differ *differ, const Type *old, const Type *new, const Step *step)
{
    const Type *from = type_core(old->target);
    const Type *to = type_core(new->target);
    if ((from->kind == TYPE_VOID && to->kind == TYPE_POINTER) ||
        (from->kind == TYPE_POINTER && to->kind == TYPE_VOID))
        return differ_judge(differ, LEVEL_BROKEN, HOW_POINTER_DEPTH);
    if ((from->kind == TYPE_VOID) != (to->kind == TYPE_VOID))
        return from->kind == TYPE_FUNCTION || to->kind == TYPE_FUNCTION
                   ? differ_judge(differ, LEVEL_REINTERPRETED, HOW_CODE_AND_DATA)
                   : differ_judge(differ, LEVEL_COMPATIBLE, HOW_VOID_POINTER);
    if (is_opaque(from) && to->kind == TYPE_POINTER)
        return differ_judge(differ, LEVEL_BROKEN, HOW_POINTER_DEPTH);
    if (is_opaque(from) && !type_is_record(to))
        return differ_judge(differ, LEVEL_REINTERPRETED, HOW_OPAQUE_POINTEE);
    Relation pointee = relate(differ, old->target, new->target, USE_POINTEE, step);
    /* Bytes are bytes, whichever character type holds them. */
    if (from->kind == TYPE_INTEGER && to->kind == TYPE_INTEGER && type_size(from) == 1)
        for (Mismatch *at = pointee.first; at; at = at->next)
            at->level = at->level == LEVEL_REINTERPRETED ? LEVEL_COMPATIBLE : at->level;
    /* The pointer itself is as it was, so a cause behind it moves nothing here. */
    if (pointee.cause && step)
        for (const Step *at = step; at; at = at->before)
            if (!at->before)
                differ_affects(differ, pointee.cause, at->name);
    pointee.cause = NULL;
    return pointee;
}

static Relation relate_pointers(Differ *differ, const Type *old, const Type *new, const Step *step)
{
    bool longer = old->length && new->length > old->length;
    return relation_join(longer ? differ_judge(differ, LEVEL_BROKEN, HOW_LONGER_ARGUMENT)
                         : old->pointer_kind != new->pointer_kind
                             ? differ_judge(differ, LEVEL_REINTERPRETED, HOW_REFERENCE)
                             : same,
                         relate_pointees(differ, old, new, step));
}

static Relation relate_cores(Differ *differ, const Type *old, const Type *new, Use use,
                             const Step *step)
{
    if (old->kind == TYPE_FOREIGN || new->kind == TYPE_FOREIGN) {
        differ_refuse_type(differ, (old->kind == TYPE_FOREIGN ? old : new)->name,
                           "it is of another language than C and C++");
        return same;
    }
    if (type_is_record(old) && type_is_record(new))
        return relate_records(differ, old, new, use, step);
    if (old->kind != new->kind)
        return old->kind == TYPE_FUNCTION || new->kind == TYPE_FUNCTION || old->incomplete ||
                       new->incomplete
                   ? differ_judge(differ, LEVEL_BROKEN, HOW_OTHER_KIND)
                   : relate_scalars(differ, old, new);
    switch (old->kind) {
    case TYPE_ENUM:
        return relate_enums(differ, old, new, step);
    case TYPE_POINTER:
        return relate_pointers(differ, old, new, step);
    case TYPE_MEMBER_POINTER:
        return type_size(old) == type_size(new)
                   ? relate(differ, old->target, new->target, USE_POINTEE, step)
                   : resized(differ, type_size(old), type_size(new));
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        return relate_arrays(differ, old, new, step);
    case TYPE_FUNCTION:
        return relate_functions(differ, old, new, true, step);
    default:
        return relate_scalars(differ, old, new);
    }
}

/* The outermost typedef, through qualifiers. */
static const Type *typedef_in(const Type *type)
{
    while (type->kind == TYPE_CONST || type->kind == TYPE_VOLATILE || type->kind == TYPE_ATOMIC)
        type = type->target;
    return type->kind == TYPE_TYPEDEF ? type : NULL;
}

/* A change to a typedef is reported once, on the typedef. The standard ones are not the project's
 * to change, so there it is reported on what uses them. */
static bool is_own_typedef(const Type *type)
{
    return !(type->name[0] == '_' && type->name[1] == '_') && !name_is_standard(type->name) &&
           !type_is_tagged_kind(type_core(type)) &&
           !is_one_of(type->name, "time_t off_t ino_t blkcnt_t fsblkcnt_t fsfilcnt_t rlim_t "
                                  "suseconds_t size_t ssize_t wchar_t va_list");
}

/* A typedef of a record may have an alignment of its own. */
static bool is_realigned(const Type *old, const Type *new)
{
    return (old->align_bytes || new->align_bytes) && !is_opaque(type_core(old)) &&
           !is_opaque(type_core(new)) && type_align(old) != type_align(new) &&
           type_align(type_core(old)) == type_align(type_core(new));
}

static Relation relate_typedefs(Differ *differ, const Type *old, const Type *new, const Step *step)
{
    bool fresh = false;
    Pair *pair = pair_of(differ, old, new, USE_VALUE, &fresh);
    if (!fresh)
        return pair->relation;
    Relation relation = relate(differ, old->target, new->target, USE_VALUE, step);
    bool own_alignment = relation_level(relation) < LEVEL_BROKEN
                             ? old->align_bytes || new->align_bytes
                             : old->align_bytes != new->align_bytes;
    if (own_alignment && differ_align_changed(differ, old->name, old, new))
        relation = relation_join(
            relation, differ_recounted(differ, HOW_ALIGNMENT, type_align(old), type_align(new)));
    Finding *broken = differ_report(
        differ, relation, (Difference){RULE_TYPE_CHANGED, SUBJECT_TYPE, .subject = old->name},
        new->place, old->target, new->target);
    if (broken)
        differ_add_path(differ, broken, step);
    pair->relation.cause = broken ? broken : relation.cause;
    return pair->relation;
}

/* On 32-bit targets uintptr_t is an int, and only its name tells it from one. */
static bool is_made_for(const Type *number, const Type *pointer)
{
    const Type *core = type_core(number);
    if (core->kind != TYPE_INTEGER || type_core(pointer)->kind != TYPE_POINTER ||
        type_size(number) != type_size(pointer))
        return false;
    /* A handle may be either. What a pointer to data points to gets read. */
    const Type *pointee = type_core(type_core(pointer)->target);
    if (pointee->kind != TYPE_VOID && pointee->kind != TYPE_FUNCTION && !is_opaque(pointee))
        return false;
    for (; number != core; number = number->target)
        if (number->kind == TYPE_TYPEDEF && g_str_has_suffix(number->name, "intptr_t"))
            return true;
    return strstr(core->name, "long") != NULL;
}

static Relation relate(Differ *differ, const Type *old, const Type *new, Use use, const Step *step)
{
    const Type *old_typedef = typedef_in(old);
    const Type *new_typedef = typedef_in(new);
    bool named = old_typedef && new_typedef;
    Relation relation;
    unsigned changed = qualifiers_of(old) ^ qualifiers_of(new);
    if (named && strcmp(old_typedef->name, new_typedef->name) == 0 &&
        (is_own_typedef(old_typedef) || is_realigned(old_typedef, new_typedef))) {
        relation = relate_typedefs(differ, old_typedef, new_typedef, step);
        changed &= ~(qualifiers_of(old_typedef) ^ qualifiers_of(new_typedef));
    } else if (is_made_for(old, new) || is_made_for(new, old)) {
        relation = differ_judge(differ, LEVEL_REINTERPRETED, HOW_POINTER_AND_INTEGER);
    } else {
        relation = relate_cores(differ, type_core(old), type_core(new), use, step);
        if (named && relation_level(relation) == LEVEL_SAME &&
            !g_hash_table_contains(differ->old_names, new_typedef->reference))
            match(differ, old_typedef, new_typedef);
    }
    return changed ? relation_join(relation, differ_judge(differ, LEVEL_COMPATIBLE, HOW_QUALIFIERS))
                   : relation;
}

Relation relate_values(Differ *differ, const Type *old, const Type *new, const Step *step)
{
    return relate(differ, old, new, USE_VALUE, step);
}

Relation relate_registers(Differ *differ, const Type *old, const Type *new, bool is_result,
                          const Type *function, const Step *step)
{
    const char *before = record_passing(differ->new->abi, old, is_result, function);
    const char *after = record_passing(differ->new->abi, new, is_result, function);
    /* Format 1 has no unnamed bit-fields. */
    if (strcmp(before, after) == 0 || (differ->old->of_format_1 && new->class_) ||
        (differ->old->of_format_1 && new->filler_count > 0))
        return same;
    bool fresh = false;
    Pair *pair = pair_of(differ, old, new, USE_PASSING, &fresh);
    if (fresh) {
        Finding *finding =
            differ_add(differ, new->place,
                       about(RULE_REGISTER_CLASS, old,
                             is_result ? FACT_RESULT_REGISTERS : FACT_ARGUMENT_REGISTERS,
                             value_of_text(before), value_of_text(after)));
        finding->old_type = old;
        finding->new_type = new;
        differ_add_path(differ, finding, step);
        pair->relation.cause = finding;
    }
    return pair->relation;
}
