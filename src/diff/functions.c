/* Compares two function types: the result, each parameter, and how they are passed. */
#include "diff/differ.h"
#include "diff/registers.h"

#include <string.h>

/* A parameter's own qualifiers are no part of the function's type. */
static const Type *unqualified(const Type *type)
{
    while (type->kind == TYPE_CONST || type->kind == TYPE_VOLATILE)
        type = type->target;
    return type;
}

/* Places the relation's mismatches in a parameter, or in the result. */
static Relation passed_as(Differ *differ, Relation relation, Passed passed)
{
    for (Mismatch *at = relation.first; at; at = at->next) {
        passed.inner = at->ground.passed;
        at->ground.passed = arena_copy(differ->out->arena, &passed, sizeof passed);
    }
    return relation;
}

static Relation relate_passed(Differ *differ, const Type *function, const Type *old,
                              const Type *new, uint32_t parameter, const Step *step)
{
    step = step_to(differ, step, NULL, parameter);
    Relation relation = relate_values(differ, unqualified(old), unqualified(new), step);
    if (relation_own_level(relation) < LEVEL_BROKEN && type_is_record(type_core(old)) &&
        type_is_record(type_core(new)) && !type_unknown(old) && !type_unknown(new)) {
        if (type_size(old) == type_size(new))
            relation =
                relation_join(relation, relate_registers(differ, type_core(old), type_core(new),
                                                         parameter == 0, function, step));
        else if (!relation.cause)
            relation = relation_join(
                relation, differ_recounted(differ, HOW_SIZE, type_size(old), type_size(new)));
    }
    return passed_as(differ, relation, (Passed){parameter, old, new, NULL});
}

static Relation relate_results(Differ *differ, const Type *old, const Type *new, bool is_callback,
                               const Step *step)
{
    bool had = type_core(old->target)->kind != TYPE_VOID;
    bool has = type_core(new->target)->kind != TYPE_VOID;
    if (had == has)
        return relate_passed(differ, old, old->target, new->target, 0, step);
    How how = had                                                  ? HOW_RESULT_LOST
              : is_callback                                        ? HOW_CALLBACK_RESULT
              : result_is_ignorable(differ->new->abi, new->target) ? HOW_RESULT_IN_REGISTER
                                                                   : HOW_RESULT_IN_MEMORY;
    return passed_as(
        differ,
        differ_judge(differ, how == HOW_RESULT_IN_REGISTER ? LEVEL_COMPATIBLE : LEVEL_BROKEN, how),
        (Passed){0, old->target, new->target, NULL});
}

/* Positions mean nothing once the count has changed. The types that both lists name are still
 * compared, as nothing else may lead to them. */
static Relation relate_shared_parameters(Differ *differ, const Type *old, const Type *new,
                                         const Step *step)
{
    g_autoptr(GHashTable) types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < new->count; i++)
        g_hash_table_insert(types, type_spelling(new->members[i].type), new->members[i].type);
    Relation relation = {0};
    for (uint32_t i = 0; i < old->count; i++) {
        g_autofree char *spelling = type_spelling(old->members[i].type);
        const Type *kept = g_hash_table_lookup(types, spelling);
        if (kept)
            relation = relation_join(
                relation, relate_passed(differ, old, old->members[i].type, kept, i + 1, step));
    }
    return relation;
}

static Relation relate_parameters(Differ *differ, const Type *old, const Type *new,
                                  const Step *step)
{
    if (old->incomplete || new->incomplete)
        return old->incomplete == new->incomplete
                   ? (Relation){0}
                   : differ_judge(differ,
                                  old->count + new->count ? LEVEL_REINTERPRETED : LEVEL_COMPATIBLE,
                                  HOW_PROTOTYPE);
    Relation relation = old->variadic == new->variadic
                            ? (Relation){0}
                            : differ_judge(differ, LEVEL_BROKEN, HOW_VARIADIC);
    if (old->count != new->count) {
        relation = relation_join(
            differ_recounted(differ, HOW_PARAMETER_COUNT, old->count, new->count), relation);
        return relation_join(relation, relate_shared_parameters(differ, old, new, step));
    }
    for (uint32_t i = 0; i < old->count; i++)
        relation = relation_join(relation, relate_passed(differ, old, old->members[i].type,
                                                         new->members[i].type, i + 1, step));
    return relation;
}

static int position_of(char *const *names, const char *name)
{
    name += strspn(name, "_");
    for (int i = 0; *name && names[i]; i++)
        if (strcmp(names[i] + strspn(names[i], "_"), name) == 0)
            return i;
    return -1;
}

/* A name that moves into a place whose own name stays among the parameters shows an exchange. */
Relation relate_parameter_names(Differ *differ, const Type *old, const Type *new,
                                const char *old_names, const char *new_names)
{
    Relation relation = {0};
    if (!differ->both_detailed || !old_names || !new_names || strcmp(old_names, new_names) == 0)
        return relation;
    g_auto(GStrv) before = g_strsplit(old_names, ",", -1);
    g_auto(GStrv) after = g_strsplit(new_names, ",", -1);
    bool in_step = old->count == new->count &&g_strv_length(before) ==
                   old->count &&g_strv_length(after) == new->count;
    for (uint32_t i = 0; in_step && i < old->count; i++) {
        int from = position_of(before, after[i]);
        if (from < 0 || from == (int)i)
            continue;
        Level level = position_of(after, before[i]) >= 0 ? LEVEL_BROKEN : LEVEL_REINTERPRETED;
        relation = relation_join(
            relation, passed_as(differ,
                                relation_of(differ->arena, level,
                                            (Ground){HOW_EXCHANGED, .old = (uint64_t)from + 1}),
                                (Passed){i + 1, old->members[i].type, new->members[i].type, NULL}));
    }
    return relation;
}

Relation relate_functions(Differ *differ, const Type *old, const Type *new, bool is_callback,
                          const Step *step)
{
    Relation relation = relate_results(differ, old, new, is_callback, step);
    bool recorded = (differ->old->evidence & EVIDENCE_HEADERS) ||
                    (differ->old->shows_conventions && differ->new->shows_conventions);
    if (differ->same_evidence && recorded && g_strcmp0(old->convention, new->convention) != 0)
        relation = relation_join(differ_judge(differ, LEVEL_BROKEN, HOW_CONVENTION), relation);
    relation = relation_join(
        relation, relate_parameter_names(differ, old, new, old->parameters, new->parameters));
    return relation_join(relation, relate_parameters(differ, old, new, step));
}
