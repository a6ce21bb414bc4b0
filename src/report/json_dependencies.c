#include "report/json_dependencies.h"

json_t *json_strings(const Strings *strings)
{
    json_t *array = json_array();
    EACH (const char, text, strings)
        json_array_append_new(array, json_any_string(text));
    return array;
}

static json_t *matrix_json(const Outcome *outcome, const NeedMatrix *matrix)
{
    json_t *needs = json_array();
    json_t *working = json_array();
    EACH (const Need, need, matrix->needs) {
        json_t *states = json_array();
        for (guint i = 0; i < matrix->versions->len; i++)
            json_array_append_new(states, json_string(need_state_name(need->states[i])));
        json_array_append_new(needs,
                              json_pack("{ss so so si so}", "kind", need_kind_name(need->kind),
                                        "name", json_any_string(need->subject), "file",
                                        json_any_string(outcome_path(outcome, need->place.file)),
                                        "line", (int)need->place.line, "states", states));
    }
    EACH (const char, version, matrix->versions)
        if (matrix->verdicts[version_index] == NEED_PRESENT)
            json_array_append_new(working, json_any_string(version));
    return json_pack("{so so so so}", "name", json_any_string(matrix->name), "versions",
                     json_strings(matrix->versions), "working", working, "needs", needs);
}

static json_t *libraries_json(const GPtrArray *closures)
{
    json_t *libraries = json_array();
    EACH (const GPtrArray, closure, closures)
        EACH (const Loaded, library, closure)
            if (library->parent)
                json_array_append_new(
                    libraries, json_pack("{so so so so}", "root",
                                         json_any_string(((const Loaded *)closure->pdata[0])->name),
                                         "name", json_any_string(library->name), "path",
                                         json_any_string(library->path), "needed_by",
                                         json_any_string(library->parent->name)));
    return libraries;
}

void json_add_dependencies(json_t *document, const Outcome *outcome)
{
    g_autoptr(json_t) dependencies = json_array();
    g_autoptr(json_t) capabilities = json_array();
    EACH (const NeedMatrix, matrix, outcome->dependencies)
        json_array_append_new(dependencies, matrix_json(outcome, matrix));
    EACH (const Capability, capability, outcome->capabilities)
        json_array_append_new(capabilities,
                              json_pack("{so ss so ss}", "name", json_any_string(capability->name),
                                        "answer", answer_name(capability->answer), "reason",
                                        json_any_string(capability->reason), "question",
                                        capability_question(capability)));
    if (outcome->dependencies->len > 0)
        json_object_set(document, "dependencies", dependencies);
    if (outcome->closures)
        json_object_set_new(document, "libraries", libraries_json(outcome->closures));
    if (outcome->capabilities->len > 0)
        json_object_set(document, "capabilities", capabilities);
}
