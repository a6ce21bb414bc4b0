#include "diff/differ.h"

#include "model/cxx_names.h"
#include "model/layout.h"
#include "model/wording.h"

const Step *step_to(Differ *differ, const Step *before, const char *name, uint32_t parameter)
{
    return arena_copy(differ->arena, &(Step){before, name, parameter}, sizeof(Step));
}

void differ_add_path(Differ *differ, Finding *finding, const Step *step)
{
    enum {
        STEPS_SHOWN = 12
    };
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (; step; step = step->before) {
        /* A long path keeps its end and its start. */
        if (words->len == STEPS_SHOWN && step->before)
            g_ptr_array_insert(words, 0, "...");
        if (words->len < STEPS_SHOWN || !step->before)
            g_ptr_array_insert(
                words, 0,
                (void *)(step->name ? name_demangled(step->name) : passed_name(step->parameter)));
    }
    g_autofree char *path = strings_join(words, " > ");
    if (words->len > 1)
        findings_detail(differ->out, finding, "path", "%s", path);
}

void differ_affects(Differ *differ, Finding *cause, const char *name)
{
    GPtrArray *names = g_hash_table_lookup(differ->affected, cause);
    if (!names) {
        names = arena_list(differ->arena);
        g_hash_table_insert(differ->affected, cause, names);
    }
    if (!g_str_equal(name, cause->difference && cause->difference->symbol
                               ? cause->difference->symbol
                               : cause->subject) &&
        (names->len == 0 || !g_str_equal(names->pdata[names->len - 1], name)))
        g_ptr_array_add(names, (void *)name);
}

Relation differ_judge(Differ *differ, Level level, How how)
{
    return relation_of(differ->arena, level, (Ground){.how = how});
}

Relation differ_recounted(Differ *differ, How how, uint64_t old, uint64_t new)
{
    return relation_of(differ->arena, LEVEL_BROKEN, (Ground){how, old, new, NULL});
}

void differ_refuse_type(Differ *differ, const char *name, const char *reason)
{
    entry_refuse(ledger_enter(differ->ledger, ENTRY_TYPE, name, differ->new), reason, NULL);
}

Finding *differ_add(Differ *differ, Place place, Difference difference)
{
    return findings_add_difference(differ->out, differ->new, place, difference);
}

Finding *differ_report(Differ *differ, Relation relation, Difference about, Place place,
                       const Type *old, const Type *new)
{
    if (relation.cause)
        differ_affects(differ, relation.cause, about.subject);
    Finding *first_break = NULL;
    for (const Mismatch *at = relation.first; at; at = at->next) {
        const Passed *passed = about.member ? NULL : at->ground.passed;
        Difference change = about;
        change.rule = at->level == LEVEL_BROKEN          ? about.rule
                      : at->level == LEVEL_REINTERPRETED ? RULE_MEANING_CHANGED
                                                         : RULE_COMPATIBLE_CHANGE;
        change.member = passed ? passed_name(passed->parameter) : about.member;
        change.in_signature = passed != NULL;
        change.fact = FACT_TYPE;
        change.old = value_of_type(differ->arena, passed ? passed->old : old);
        change.new = value_of_type(differ->arena, passed ? passed->new : new);
        change.ground = at->ground;
        Finding *finding = differ_add(differ, place, change);
        if (!first_break && at->level == LEVEL_BROKEN)
            first_break = finding;
    }
    return first_break;
}

bool differ_align_changed(Differ *differ, const char *name, const Type *old, const Type *new)
{
    bool alike = type_align(old) == type_align(new);
    uint32_t from = alike ? layout_align_if_packed(old) : type_align(old);
    uint32_t to = alike ? layout_align_if_packed(new) : type_align(new);
    if (!differ->same_evidence || from == to)
        return false;
    if (layout_aligns_surely_differ(differ->new, old, new))
        return true;
    Finding *finding = findings_add(differ->out, RULE_NOT_COMPARED, differ->new, name, new->place,
                                    "%s seems to have changed alignment from %u to %u, but debug "
                                    "information does not record packing,",
                                    name, from, to);
    findings_detail(differ->out, finding, "fix", "compare the headers");
    return false;
}

bool differ_is_told(const Differ *differ, Convention convention, const char *name,
                    const char *member)
{
    return conventions_state(differ->policy->conventions, convention, name, member);
}
