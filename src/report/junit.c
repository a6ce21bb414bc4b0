/* JUnit XML: a suite for each configuration and target, a case for each pad and each failure. */
#include "report/annotations.h"
#include "report/bundle.h"
#include "report/formats.h"
#include "report/markup.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Outcome *outcome;
    const char *name;
    GString *cases;
    GHashTable *names; /* consumers keep only the first case of a name */
    guint tests, failures, errors;
} Suite;

static void add_case(Suite *suite, const char *name, const Finding *finding, const char *output)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(suite->names, name)) + 1;
    g_hash_table_insert(suite->names, g_strdup(name), GUINT_TO_POINTER(count));
    suite->tests++;
    markup(suite->cases, "    <testcase classname=\"%s\" name=\"%s", suite->name, name);
    markup(suite->cases, count > 1 ? " (%u)\" time=\"0\"" : "\" time=\"0\"", count);
    const char *file = finding ? in_repository(suite->outcome, finding->place.file) : NULL;
    if (file)
        markup(suite->cases, " file=\"%s\"", file);
    g_string_append(suite->cases, ">\n");
    if (finding) {
        g_autofree char *message = finding_sentence(suite->outcome, finding);
        g_autoptr(GString) text = g_string_new(message);
        if (file && finding->place.line)
            g_string_append_printf(text, "\nplace: %s:%u", file, finding->place.line);
        append_details(text, finding);
        const char *element = finding->severity == SEVERITY_ERROR ? "failure" : "error";
        if (finding->severity <= SEVERITY_UNCHECKED)
            markup(suite->cases, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n", element,
                   rules[finding->rule].name, g_strdelimit(message, "\n", ' '), text->str, element);
        else
            markup(suite->cases, "      <system-out>%s: %s</system-out>\n",
                   severity_name(finding->severity), text->str);
        suite->failures += finding->severity == SEVERITY_ERROR;
        suite->errors += finding->severity == SEVERITY_UNCHECKED;
    } else {
        markup(suite->cases, "      <system-out>%s</system-out>\n", output);
    }
    g_string_append(suite->cases, "    </testcase>\n");
}

/* What failed has its findings' cases. */
static void add_dependency_cases(Suite *suite)
{
    const Outcome *outcome = suite->outcome;
    EACH (const NeedMatrix, matrix, outcome->dependencies)
        EACH (const char, version, matrix->versions) {
            g_autofree char *name = g_strconcat(matrix->name, " ", version, NULL);
            if (matrix->verdicts[version_index] == NEED_PRESENT)
                add_case(suite, name, NULL, "has all that the sources use");
        }
    bool links_pass = outcome->links_checked;
    g_autoptr(Strings) unmet = g_ptr_array_new();
    EACH (const Finding, finding, outcome->findings->items) {
        links_pass &= finding->rule != RULE_INPUT_ERROR && finding->rule != RULE_LINK_FORBIDDEN &&
                      finding->rule != RULE_LINK_MISSING;
        if (finding->rule == RULE_CAPABILITY_MISMATCH || finding->rule == RULE_CAPABILITY_UNKNOWN)
            strings_add(unmet, finding->subject);
    }
    if (links_pass)
        add_case(suite, "links", NULL, "no forbidden library is loaded");
    EACH (const Capability, capability, outcome->capabilities) {
        g_autofree char *answer =
            g_strconcat(answer_name(capability->answer), ": ", capability->reason, NULL);
        if (!strings_have(unmet, capability->name))
            add_case(suite, capability->name, NULL, answer);
    }
}

/* A pad's case keeps its name whether it passes or fails, so that consumers can follow it. */
static void fill_suite(Suite *suite, const Model *model, const GPtrArray *findings)
{
    g_autoptr(GHashTable) mentioned = g_hash_table_new(NULL, NULL);
    EACH (const Finding, finding, findings) {
        if (finding->severity == SEVERITY_NOTE && !finding->waiver)
            continue;
        bool first = finding->pad && g_hash_table_add(mentioned, (void *)finding->pad);
        g_autofree char *name =
            first ? pad_label(finding->pad)
                  : g_strdup_printf("%s [%s]", finding->subject, rules[finding->rule].name);
        add_case(suite, name, finding, NULL);
    }
    for (guint i = 0; model && i < model->pads->len; i++) {
        const Pad *pad = model->pads->pdata[i];
        g_autofree char *name = pad_label(pad);
        g_autofree char *room = g_strdup_printf("%" PRId64 " of %" PRIu64 " bytes free",
                                                pad_free_bytes(pad), pad->pad_bytes);
        if (!pad->unknown && !g_hash_table_contains(mentioned, pad))
            add_case(suite, name, NULL, room);
    }
    EACH (const Comparison, comparison, suite->outcome->comparisons)
        if (comparison->new == model && comparison->change <= CHANGE_COMPATIBLE)
            add_case(suite, "interface", NULL, comparison_verdict(comparison));
    if (!model)
        add_dependency_cases(suite);
    if (!model && suite->tests == 0 && suite->outcome->models->len == 0)
        add_case(suite, "run", NULL, verdict_name(outcome_verdict(suite->outcome)));
}

static void add_suite(Suite *totals, const Model *model, const GPtrArray *findings)
{
    g_autofree char *name =
        model ? g_strconcat("abicheck.", model->configuration, ".", model->target, NULL)
              : g_strdup("abicheck");
    g_autoptr(GString) cases = g_string_new("");
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Suite suite = {totals->outcome, name, cases, names, 0, 0, 0};
    fill_suite(&suite, model, findings);
    if (suite.tests == 0)
        return;
    markup(totals->cases,
           "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"0\" "
           "time=\"0\">\n",
           name, suite.tests, suite.failures, suite.errors);
    g_string_append(g_string_append(totals->cases, cases->str), "  </testsuite>\n");
    totals->tests += suite.tests;
    totals->failures += suite.failures;
    totals->errors += suite.errors;
}

void write_junit(GString *out, const Outcome *outcome)
{
    g_autoptr(GString) suites = g_string_new("");
    Suite totals = {.outcome = outcome, .cases = suites};
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *bundles = bundle_findings(arena, outcome);
    for (guint i = 0; i <= outcome->models->len; i++) {
        const Model *model = i < outcome->models->len ? outcome->models->pdata[i] : NULL;
        g_autoptr(GPtrArray) findings = g_ptr_array_new();
        EACH (Finding, finding, bundles)
            if ((!model || (finding->target == model->target &&
                            finding->configuration == model->configuration)) &&
                g_hash_table_add(placed, finding))
                g_ptr_array_add(findings, finding);
        add_suite(&totals, model, findings);
    }
    markup(out,
           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"abicheck\" tests=\"%u\" "
           "failures=\"%u\" errors=\"%u\" time=\"0\">\n",
           totals.tests, totals.failures, totals.errors);
    g_string_append(g_string_append(out, suites->str), "</testsuites>\n");
}
