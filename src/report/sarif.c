/* SARIF 2.1.0, within what GitHub's code scanning accepts. */
#include "base/json.h"
#include "base/words.h"
#include "report/annotations.h"
#include "report/formats.h"

enum {
    MOST_RESULTS = 25000
};

/* Brackets would make a link, and braces a placeholder (sections 3.11.5 and 3.11.6). */
static json_t *message_of(const char *text)
{
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "[", "\\[", 0);
    g_string_replace(escaped, "]", "\\]", 0);
    g_string_replace(escaped, "{", "{{", 0);
    g_string_replace(escaped, "}", "}}", 0);
    return json_pack("{so}", "text", json_any_string(escaped->str));
}

static json_t *rule_of(const Rule *rule)
{
    return json_pack("{ss so so so s{ss}}", "id", rule->name, "shortDescription",
                     message_of(rule->summary), "fullDescription", message_of(rule->help), "help",
                     message_of(rule->help), "defaultConfiguration", "level",
                     severity_name(rule->severity));
}

/* GitHub's upload action computes primaryLocationLineHash, and warns of any other value. */
static json_t *result_of(const Annotation *annotation)
{
    const Finding *finding = annotation->finding;
    g_autofree char *uri = g_uri_escape_string(annotation->path, "/", FALSE);
    return json_pack("{ss si ss so s[{s{s{ssss} s{si}} s[{so}]}] s{ss}}", "ruleId",
                     rules[finding->rule].name, "ruleIndex", (int)finding->rule, "level",
                     severity_name(finding->severity), "message", message_of(annotation->text),
                     "locations", "physicalLocation", "artifactLocation", "uri", uri, "uriBaseId",
                     "%SRCROOT%", "region", "startLine", (int)annotation->line, "logicalLocations",
                     "name", json_any_string(finding->subject), "partialFingerprints",
                     "abicheck/v1", annotation->fingerprint);
}

static void note_left_out(json_t *notifications, const char *level, guint count, const char *kind)
{
    g_autofree char *text = g_strdup_printf("Left out: %u %s result%s; --format json has each.",
                                            count, kind, plural(count));
    if (count > 0)
        json_array_append_new(notifications,
                              json_pack("{ss so}", "level", level, "message", message_of(text)));
}

/* GitHub discards the results of an unsuccessful run, and keeps the earlier alerts open. That is
 * right only for a run that stopped before it could judge anything. */
static bool was_successful(const Outcome *outcome)
{
    return outcome->is_finished || outcome_verdict(outcome) == VERDICT_FAIL;
}

void write_sarif(GString *out, const Outcome *outcome)
{
    g_autoptr(Arena) arena = arena_new();
    json_t *descriptors = json_array();
    json_t *results = json_array();
    json_t *notifications = json_array();
    for (RuleId id = 0; id < RULE_COUNT; id++)
        json_array_append_new(descriptors, rule_of(&rules[id]));
    guint waived = 0;
    guint surplus = 0;
    const GPtrArray *annotations = annotations_of(arena, outcome);
    EACH (const Annotation, annotation, annotations) {
        /* GitHub ignores suppressions, and would open an alert for a waived finding. */
        if (annotation->finding->waiver)
            waived++;
        else if (json_array_size(results) == MOST_RESULTS)
            surplus++;
        else
            json_array_append_new(results, result_of(annotation));
    }
    note_left_out(notifications, "warning", surplus, "more");
    note_left_out(notifications, "note", waived, "waived");
    json_t *invocation =
        json_pack("{sb si so}", "executionSuccessful", was_successful(outcome), "exitCode",
                  (int)outcome_verdict(outcome), "toolExecutionNotifications", notifications);
    json_finish(json_pack("{ss ss s[{s{s{ss ss so}} s[o] so}]}", "$schema",
                          "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                          "sarif-schema-2.1.0.json",
                          "version", "2.1.0", "runs", "tool", "driver", "name", "abicheck",
                          "version", ABICHECK_VERSION, "rules", descriptors, "invocations",
                          invocation, "results", results),
                out);
}
