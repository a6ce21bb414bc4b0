/* SARIF 2.1.0, within what GitHub's code scanning accepts. */
#include "base/json.h"
#include "report/annotations.h"
#include "report/formats.h"

enum {
    MOST_RESULTS = 25000,
    LONGEST_DESCRIPTION = 1024,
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
    g_autofree char *description = g_strndup(rule->help, LONGEST_DESCRIPTION);
    return json_pack("{ss so so so s{ss}}", "id", rule->name, "shortDescription",
                     message_of(rule->summary), "fullDescription", message_of(description), "help",
                     message_of(rule->help), "defaultConfiguration", "level",
                     severity_name(rule->severity));
}

static json_t *result_of(const Annotation *annotation)
{
    const Finding *finding = annotation->finding;
    g_autofree char *uri = g_uri_escape_string(annotation->path, "/", FALSE);
    json_t *result = json_pack(
        "{ss si ss so s[{s{s{ssss} s{si}} s[{so}]}] s{ssss}}", "ruleId", rules[finding->rule].name,
        "ruleIndex", (int)finding->rule, "level", severity_name(finding->severity), "message",
        message_of(annotation->text), "locations", "physicalLocation", "artifactLocation", "uri",
        uri, "uriBaseId", "%SRCROOT%", "region", "startLine", (int)annotation->line,
        "logicalLocations", "name", json_any_string(finding->subject), "partialFingerprints",
        "primaryLocationLineHash", annotation->fingerprint, "abicheck/v1", annotation->fingerprint);
    if (finding->waiver)
        json_object_set_new(result, "suppressions",
                            json_pack("[{ss so}]", "kind", "external", "justification",
                                      json_any_string(finding->waiver)));
    return result;
}

void write_sarif(GString *out, const Outcome *outcome)
{
    g_autoptr(Arena) arena = arena_new();
    json_t *descriptors = json_array();
    json_t *results = json_array();
    for (RuleId id = 0; id < RULE_COUNT; id++)
        json_array_append_new(descriptors, rule_of(&rules[id]));
    const GPtrArray *annotations = annotations_of(arena, outcome);
    EACH (const Annotation, annotation, annotations)
        if (annotation_index < MOST_RESULTS)
            json_array_append_new(results, result_of(annotation));
    json_t *invocation = json_pack("{sb si}", "executionSuccessful",
                                   findings_count(outcome->findings, SEVERITY_UNCHECKED) == 0,
                                   "exitCode", (int)outcome_verdict(outcome));
    if (annotations->len > MOST_RESULTS)
        json_object_set_new(
            invocation, "toolExecutionNotifications",
            json_pack("[{ss so}]", "level", "warning", "message",
                      message_of(arena_printf(
                          arena, "%u more results are left out; --format json has them all",
                          annotations->len - MOST_RESULTS))));
    json_finish(json_pack("{ss ss s[{s{s{ss ss so}} s[o] so}]}", "$schema",
                          "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                          "sarif-schema-2.1.0.json",
                          "version", "2.1.0", "runs", "tool", "driver", "name", "abicheck",
                          "version", ABICHECK_VERSION, "rules", descriptors, "invocations",
                          invocation, "results", results),
                out);
}
