/* GitLab's Code Quality report. */
#include "base/json.h"
#include "report/annotations.h"
#include "report/formats.h"

void write_gitlab(GString *out, const Outcome *outcome)
{
    static const char *const severities[] = {[SEVERITY_ERROR] = "critical",
                                             [SEVERITY_UNCHECKED] = "major",
                                             [SEVERITY_WARNING] = "minor",
                                             [SEVERITY_NOTE] = "info"};
    g_autoptr(Arena) arena = arena_new();
    json_t *issues = json_array();
    const GPtrArray *annotations = annotations_of(arena, outcome);
    EACH (const Annotation, annotation, annotations)
        json_array_append_new(
            issues,
            json_pack("{so ss ss ss s{so s{si}}}", "description", json_any_string(annotation->text),
                      "check_name", rules[annotation->finding->rule].name, "fingerprint",
                      annotation->fingerprint, "severity",
                      severities[annotation->finding->severity], "location", "path",
                      json_any_string(annotation->path), "lines", "begin", (int)annotation->line));
    json_finish(issues, out);
}
