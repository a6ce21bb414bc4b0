#include "report/summary.h"

#include "base/words.h"
#include "report/headroom.h"

char *summary_subject(const Outcome *outcome)
{
    const Model *model = outcome->models->len ? outcome->models->pdata[0] : NULL;
    const char *name = outcome->project         ? outcome->project
                       : model && model->soname ? model->soname
                                                : "";
    return g_strstrip(g_strconcat(name, " ", model ? model->release : NULL, NULL));
}

static void add_count(GString *text, guint count, const char *noun, const char *rest)
{
    if (count > 0)
        g_string_append_printf(text, "%s%u%s%s%s%s", text->len ? "; " : "", count, *noun ? " " : "",
                               noun, *noun ? plural(count) : "", rest);
}

char *summary_counts(const Outcome *outcome, const GPtrArray *groups)
{
    g_autoptr(Strings) targets = outcome_targets(outcome);
    g_autoptr(Strings) configurations = outcome_configurations(outcome);
    g_autoptr(GPtrArray) pads = headroom_rows(outcome, NULL);
    GString *text = g_string_new("");
    if (targets->len > 0) {
        if (outcome->kind == OUTCOME_DIFF || (pads->len == 0 && outcome->comparisons->len > 0))
            g_string_append(text, "compared");
        else
            g_string_append_printf(text, "%u pad%s", pads->len, plural(pads->len));
        g_string_append_printf(text, " on %u target%s", targets->len, plural(targets->len));
    }
    if (configurations->len > 1)
        g_string_append_printf(text, " in %u configurations", configurations->len);
    guint counts[SEVERITY_NOTE + 1] = {0};
    guint waived = 0;
    guint verified = 0;
    EACH (const Group, group, groups) {
        counts[group->lead->severity]++;
        waived += group->lead->waiver != NULL;
    }
    EACH (const Model, model, outcome->models)
        verified += model->verified_figures;
    EACH (const char, tally, outcome->tallies)
        g_string_append_printf(text, "%s%s", text->len ? "; " : "", tally);
    add_count(text, outcome->objects->len, "exported object",
              outcome->objects->len == 1 ? " held against its pad" : " held against their pads");
    add_count(text, verified, "figure", " verified");
    add_count(text, counts[SEVERITY_ERROR], "error", "");
    add_count(text, counts[SEVERITY_UNCHECKED], "", " could not be checked");
    add_count(text, counts[SEVERITY_WARNING], "warning", "");
    add_count(text, waived, "", " waived");
    if (text->len == 0)
        g_string_append(text, "nothing is wrong");
    return g_string_free(text, FALSE);
}

bool is_about_change(const Outcome *outcome, const Finding *finding)
{
    return outcome->comparisons->len > 0 &&
           (rule_is_about_change(finding->rule) || finding->rule == RULE_PAD_CHANGED ||
            finding->rule == RULE_PAD_MISSING);
}
