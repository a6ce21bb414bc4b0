#include "diff/differ.h"

#include "model/layout.h"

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
                (void *)(step->name ? step->name
                         : step->parameter
                             ? arena_printf(differ->arena, "parameter %u", step->parameter)
                             : "result"));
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
    if (!g_str_equal(name, cause->subject) &&
        (names->len == 0 || !g_str_equal(names->pdata[names->len - 1], name)))
        g_ptr_array_add(names, (void *)name);
}

const char *differ_from_to(Differ *differ, const Type *old, const Type *new)
{
    g_autofree char *from = type_spelling(old);
    g_autofree char *to = type_spelling(new);
    return g_str_equal(from, to) ? "" : arena_printf(differ->arena, " from %s to %s", from, to);
}

Finding *differ_report(Differ *differ, Relation relation, RuleId broken_rule, const char *subject,
                       Place place, const char *what, const Type *old, const Type *new)
{
    if (relation.cause)
        differ_affects(differ, relation.cause, subject);
    if (relation.cause || relation.level == LEVEL_SAME)
        return NULL;
    RuleId rule = relation.level == LEVEL_BROKEN          ? broken_rule
                  : relation.level == LEVEL_REINTERPRETED ? RULE_MEANING_CHANGED
                                                          : RULE_COMPATIBLE_CHANGE;
    return DIFFER_ADD(differ, rule, subject, place, "%s changed%s (%s)", what,
                      differ_from_to(differ, old, new), relation.why);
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
    Finding *finding = DIFFER_ADD(differ, RULE_NOT_COMPARED, name, new->place,
                                  "%s seems to have changed alignment from %u to %u, but debug "
                                  "information does not record packing,",
                                  name, from, to);
    findings_detail(differ->out, finding, "fix", "compare the headers");
    return false;
}
