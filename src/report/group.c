#include "report/group.h"

#include "base/words.h"
#include "model/wording.h"
#include "report/bundle.h"

#include <string.h>

Strings *outcome_configurations(const Outcome *outcome)
{
    Strings *names = g_ptr_array_new();
    EACH (const Model, model, outcome->models)
        strings_add_once(names, model->configuration);
    return names;
}

Strings *outcome_targets(const Outcome *outcome)
{
    Strings *names = g_ptr_array_new();
    EACH (const Model, model, outcome->models)
        strings_add_once(names, model->target);
    return names;
}

/* Names the targets and configurations where the finding holds with other figures. */
static void append_the_rest(GString *text, const GPtrArray *findings, const Strings *targets,
                            const Strings *configurations)
{
    g_autoptr(Strings) other_targets = g_ptr_array_new();
    g_autoptr(Strings) other_configurations = g_ptr_array_new();
    EACH (const Finding, finding, findings) {
        if (finding->target && !strings_have(targets, finding->target))
            strings_add_once(other_targets, finding->target);
        if (finding->target && finding->configuration &&
            !strings_have(configurations, finding->configuration))
            strings_add_once(other_configurations, finding->configuration);
    }
    g_autofree char *on = strings_in_words(other_targets);
    g_autofree char *in = strings_in_words(other_configurations);
    if (other_targets->len > 0)
        g_string_append_printf(text, "; also on %s", on);
    if (other_configurations->len > 0)
        g_string_append_printf(text, "%s in configuration%s %s",
                               other_targets->len ? ", and" : "; also",
                               plural(other_configurations->len), in);
}

/* Configurations are named only where the message does not hold in all of them. */
static char *sentence(const Outcome *outcome, const Finding *lead, const GPtrArray *findings)
{
    g_autoptr(Strings) targets = g_ptr_array_new();
    g_autoptr(Strings) configurations = g_ptr_array_new();
    EACH (const Finding, finding, findings) {
        if (!finding->target || strcmp(finding->message, lead->message) != 0)
            continue;
        strings_add_once(targets, finding->target);
        if (finding->configuration)
            strings_add_once(configurations, finding->configuration);
    }
    GString *text = g_string_new(lead->message);
    if (targets->len == 0 || lead->names_target) {
        if (g_str_has_suffix(text->str, ","))
            g_string_truncate(text, text->len - 1);
        return g_string_free(text, FALSE);
    }
    g_autoptr(Strings) all_targets = outcome_targets(outcome);
    g_autoptr(Strings) all_configurations = outcome_configurations(outcome);
    g_autofree char *on = targets->len > 2 && targets->len == all_targets->len
                              ? g_strdup_printf("all %u targets", targets->len)
                              : strings_in_words(targets);
    g_string_append_printf(text, " on %s", on);
    if (configurations->len > 0 && configurations->len < all_configurations->len) {
        g_autofree char *in = strings_in_words(configurations);
        g_string_append_printf(text, " in configuration%s %s", plural(configurations->len), in);
    }
    append_the_rest(text, findings, targets, configurations);
    return g_string_free(text, FALSE);
}

char *finding_sentence(const Outcome *outcome, const Finding *finding)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, (void *)finding);
    return sentence(outcome, finding, one);
}

/* A pad's figures differ by target and are shown in one table, so its message is not compared. */
static char *key_of(const Finding *finding)
{
    g_autofree char *pad = finding->pad ? pad_key(finding->pad) : NULL;
    return g_strdup_printf("%d\n%d\n%s%s\n%s\n%s\n%u\n%s", finding->rule, finding->severity,
                           finding->waiver ? "waived " : "", finding->waiver ? finding->waiver : "",
                           finding->subject, finding->place.file && !pad ? finding->place.file : "",
                           pad ? 0 : finding->place.line, pad ? pad : finding->message);
}

static int by_severity(const void *left, const void *right)
{
    const Group *a = *(const Group *const *)left;
    const Group *b = *(const Group *const *)right;
    return (int)a->lead->severity - (int)b->lead->severity;
}

/* A macro may put the same pad into many types. */
static char *likeness_of(const Finding *lead)
{
    const Pad *pad = lead->pad;
    return pad && pad->member && lead->severity == SEVERITY_WARNING && !lead->waiver
               ? g_strdup_printf("%d %s %s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s",
                                 lead->rule, pad->member, pad->payload, pad->pad_bytes,
                                 pad->payload_bytes, lead->target)
               : NULL;
}

/* Keeps the first of the warnings that differ only in their wrapper, and names the others there. */
static void merge_repeats(Arena *arena, GPtrArray *groups)
{
    enum {
        NAMES_SHOWN = 3
    };
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
    guint kept = 0;
    EACH (Group, group, groups) {
        char *key = likeness_of(group->lead);
        Group *first = key ? g_hash_table_lookup(firsts, key) : NULL;
        if (key)
            g_hash_table_replace(firsts, key, first ? first : group);
        if (first) {
            strings_add(g_hash_table_lookup(others, first), group->lead->subject);
            continue;
        }
        g_hash_table_insert(others, group, arena_list(arena));
        groups->pdata[kept++] = group;
    }
    g_ptr_array_set_size(groups, (gint)kept);
    EACH (Group, group, groups) {
        const Strings *names = g_hash_table_lookup(others, group);
        g_autofree char *list = some_names(names, NAMES_SHOWN);
        if (names->len > 0)
            group->headline = arena_printf(arena, "%s; likewise %s", group->headline, list);
    }
}

GPtrArray *group_findings(Arena *arena, const Outcome *outcome)
{
    GPtrArray *groups = arena_list(arena);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GPtrArray *bundles = bundle_findings(arena, outcome);
    EACH (Finding, finding, bundles) {
        g_autofree char *key = key_of(finding);
        Group *group = g_hash_table_lookup(by_key, key);
        if (!group) {
            group = ARENA_NEW(arena, Group);
            *group = (Group){finding, arena_list(arena), NULL};
            g_hash_table_insert(by_key, g_steal_pointer(&key), group);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group->findings, finding);
        if (finding->pad && pad_free_bytes(finding->pad) < pad_free_bytes(group->lead->pad))
            group->lead = finding;
    }
    EACH (Group, group, groups)
        group->headline = arena_own(arena, sentence(outcome, group->lead, group->findings), g_free);
    merge_repeats(arena, groups);
    g_ptr_array_sort(groups, by_severity);
    return groups;
}
