/* Reading and comparing JSON reports. */
#include "support/support.h"

#include <string.h>

Run check(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *arguments = g_strdup_vprintf(format, values);
    va_end(values);
    return shell("abicheck check --format json %s", arguments);
}

Run diff(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *arguments = g_strdup_vprintf(format, values);
    va_end(values);
    return shell("abicheck diff --format json %s", arguments);
}

json_t *parse_json(Run run)
{
    json_error_t error;
    json_t *document = json_loads(run.out, JSON_REJECT_DUPLICATES, &error);
    cr_assert(document, "`%s` printed no JSON: %s\n%s%s", run.command, error.text, run.out,
              run.err);
    cr_assert_eq(integer_at(document, "format"), 1);
    return document;
}

const char *string_at(const json_t *object, const char *key)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value ? value : "-";
}

long long integer_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    cr_assert(json_is_integer(value), "no integer \"%s\" in %s", key, json_dumps(object, 0));
    return json_integer_value(value);
}

static bool holds(const json_t *object, const char *key, const char *value)
{
    return strcmp(string_at(object, key), value) == 0;
}

const char *verdict_of(Run run, const char *target)
{
    json_t *compared = json_object_get(parse_json(run), "targets");
    size_t i;
    json_t *entry;
    json_array_foreach (compared, i, entry)
        if (holds(entry, "target", target))
            return string_at(entry, "verdict");
    return "-";
}

json_t *find_pad(Run run, const char *configuration, const char *target, const char *wrapper)
{
    json_t *pads = json_object_get(parse_json(run), "pads");
    size_t i;
    json_t *pad;
    json_array_foreach (pads, i, pad)
        if (holds(pad, "configuration", configuration) && holds(pad, "target", target) &&
            holds(pad, "wrapper", wrapper))
            return pad;
    return NULL;
}

json_t *find_finding(Run run, const char *rule, const char *target)
{
    json_t *findings = json_object_get(parse_json(run), "findings");
    size_t i;
    json_t *finding;
    json_array_foreach (findings, i, finding)
        if (holds(finding, "rule", rule) && holds(finding, "target", target))
            return finding;
    return NULL;
}

static GPtrArray *report_lines(Run run)
{
    json_t *report = parse_json(run);
    const char *verdict = run.status == 0 ? "pass" : run.status == 1 ? "fail" : "incomplete";
    cr_expect_str_eq(string_at(report, "verdict"), verdict);

    GPtrArray *lines = g_ptr_array_new();
    g_ptr_array_add(lines, text("exit %d", run.status));
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(report, "pads"), i, item) {
        long long pad_bytes = integer_at(item, "pad_bytes");
        long long payload_bytes = integer_at(item, "payload_bytes");
        cr_expect_eq(integer_at(item, "free_bytes"), pad_bytes - payload_bytes);
        g_ptr_array_add(lines, text("pad %s %s %s %s %lld %lld", string_at(item, "configuration"),
                                    string_at(item, "target"), string_at(item, "wrapper"),
                                    string_at(item, "payload"), pad_bytes, payload_bytes));
    }
    json_array_foreach (json_object_get(report, "findings"), i, item)
        g_ptr_array_add(lines, text("%s %s %s %s %s", string_at(item, "severity"),
                                    string_at(item, "rule"), string_at(item, "configuration"),
                                    string_at(item, "target"), string_at(item, "subject")));
    return lines;
}

static bool take_line(GPtrArray *lines, const char *pattern)
{
    for (guint i = 0; i < lines->len; i++)
        if (g_pattern_match_simple(pattern, lines->pdata[i]))
            return g_ptr_array_remove_index(lines, i) != NULL;
    return false;
}

void expect_report(Run run, const char *expectations)
{
    GPtrArray *lines = report_lines(run);
    GString *faults = g_string_new("");
    char **expected = g_strsplit(text("%s\nany note *", expectations), "\n", -1);
    for (char **line = expected; *line; line++) {
        if (**line == '\0' || **line == '#' || g_str_has_prefix(*line, "any "))
            continue;
        if (g_str_has_prefix(*line, "stderr ") ? !strstr(run.err, *line + strlen("stderr "))
                                               : !take_line(lines, *line))
            g_string_append_printf(faults, "missing:    %s\n", *line);
    }
    for (char **line = expected; *line; line++)
        while (g_str_has_prefix(*line, "any ") && take_line(lines, *line + strlen("any ")))
            continue;
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(faults, "unexpected: %s\n", (char *)lines->pdata[i]);
    cr_expect(faults->len == 0, "`%s`\n%s%s", run.command, faults->str, run.err);
}

Run validate_baselines(const char *files)
{
    return shell("/usr/bin/python3 \"$ROOT/tests/support/validate.py\" "
                 "\"$ROOT/abi/baseline.schema.json\" %s",
                 files);
}
