#include "report/formats.h"

#include "base/json.h"
#include "base/paths.h"
#include "diff/registers.h"
#include "model/change.h"
#include "model/layout.h"
#include "report/commits.h"
#include "report/coverage.h"
#include "report/group.h"
#include "report/json_dependencies.h"
#include "report/rows.h"

static json_t *path_json(const Outcome *outcome, const char *path)
{
    return json_any_string(path ? outcome_path(outcome, path) : NULL);
}

static void add_place(json_t *object, const Outcome *outcome, Place place)
{
    json_object_set_new(object, "file", path_json(outcome, place.file));
    json_object_set_new(object, "line", place.line ? json_integer(place.line) : json_null());
}

static json_t *pad_json(const Outcome *outcome, const Model *model, const Pad *pad)
{
    json_t *object = json_pack(
        "{so so so so so sI sI sI}", "configuration", json_any_string(model->configuration),
        "target", json_any_string(model->target), "wrapper", json_any_string(pad->wrapper),
        "member", json_any_string(pad->member), "payload", json_any_string(pad->payload),
        "pad_bytes", (json_int_t)pad->pad_bytes, "payload_bytes", (json_int_t)pad->payload_bytes,
        "free_bytes", (json_int_t)pad_free_bytes(pad));
    add_place(object, outcome, pad->place);
    return object;
}

static json_t *value_json(FactValue value)
{
    char digits[24];
    if (value.kind == VALUE_BOOL)
        return json_boolean(value.number.bits);
    if (value.kind != VALUE_NUMBER)
        return json_any_string(value.text);
    return value.number.negative || value.number.bits <= INT64_MAX
               ? json_integer((json_int_t)value.number.bits)
               : json_string(number_text(value.number, digits));
}

static void add_difference(json_t *object, const Finding *finding)
{
    const Difference *change = finding->difference;
    json_object_update_new(object, json_pack("{so ss? so so}", "member",
                                             json_any_string(finding_member(finding)), "fact",
                                             change ? fact_name(change->fact) : NULL, "old",
                                             change ? value_json(change->old) : json_null(), "new",
                                             change ? value_json(change->new) : json_null()));
    if (change && change->symbol)
        json_object_set_new(object, "symbol", json_any_string(change->symbol));
}

static json_t *finding_json(const Outcome *outcome, const Finding *finding)
{
    g_autofree char *message = finding_sentence(outcome, finding);
    json_t *object = json_pack(
        "{ss ss so so so so}", "rule", rules[finding->rule].name, "severity",
        severity_name(finding->severity), "configuration", json_any_string(finding->configuration),
        "target", json_any_string(finding->target), "subject", json_any_string(finding->subject),
        "message", json_any_string(message));
    add_difference(object, finding);
    if (finding->change_class != CLASS_NONE)
        json_object_set_new(object, "class", json_string(change_class_name(finding->change_class)));
    add_place(object, outcome, finding->place);
    if (finding->severity == SEVERITY_UNCHECKED)
        json_object_set_new(object, "unchecked", json_true());
    if (finding->libraries)
        json_object_set_new(object, "libraries", json_strings(finding->libraries));
    if (finding->list_key)
        json_object_set_new(object, finding->list_key, json_strings(finding->list));
    if (finding->waiver)
        json_object_set_new(object, "waived", json_any_string(finding->waiver));
    if (finding->details) {
        json_t *details = json_array();
        EACH (const Detail, detail, finding->details)
            json_array_append_new(details,
                                  json_pack("{so so}", "label", json_any_string(detail->label),
                                            "text", json_any_string(detail->text)));
        json_object_set_new(object, "details", details);
    }
    return object;
}

static json_t *objects_json(const Outcome *outcome)
{
    json_t *objects = json_array();
    EACH (const PaddedObject, object, outcome->objects)
        json_array_append_new(objects,
                              json_pack("{so so so so sI sI}", "symbol",
                                        json_any_string(object->symbol->name), "library",
                                        json_any_string(path_name(object->library->origin)),
                                        "target", json_any_string(object->library->target),
                                        "wrapper", json_any_string(object->pad->wrapper),
                                        "size_bytes", (json_int_t)object->symbol->size_bytes,
                                        "pad_bytes", (json_int_t)object->expected_bytes));
    return objects;
}

static json_t *assumptions_json(const Outcome *outcome)
{
    json_t *assumptions = json_array();
    EACH (const Finding, finding, outcome->findings->items)
        if (finding_is_assumption(finding))
            json_array_append_new(
                assumptions, json_pack("{ss so so so so ss ss?}", "rule", rules[finding->rule].name,
                                       "configuration", json_any_string(finding->configuration),
                                       "target", json_any_string(finding->target), "subject",
                                       json_any_string(finding->subject), "member",
                                       json_any_string(finding_member(finding)), "assumes",
                                       rules[finding->rule].assumes, "convention",
                                       convention_key(rules[finding->rule].convention)));
    return assumptions;
}

static json_t *libraries_json(const Outcome *outcome)
{
    json_t *libraries = json_array();
    EACH (const Comparison, comparison, outcome->comparisons)
        for (guint i = 0; comparison->libraries && i < comparison->libraries->len; i++) {
            const Comparison *library = comparison->libraries->pdata[i];
            json_array_append_new(
                libraries,
                json_pack("{so so so so ss si s{so so}}", "configuration",
                          json_any_string(comparison->new->configuration), "target",
                          json_any_string(comparison->new->target), "old",
                          json_any_string(library_name(library->old)), "new",
                          json_any_string(
                              library->old == library->new ? NULL : library_name(library->new)),
                          "verdict", change_name(library->change), "assumptions",
                          (int)library->assumptions, "advice", "soname",
                          json_any_string(library->soname_advice), "libtool",
                          json_any_string(library->libtool_advice)));
        }
    return libraries;
}

static void add_comparisons(json_t *document, const Outcome *outcome)
{
    json_t *targets = json_array();
    EACH (const Comparison, comparison, outcome->comparisons)
        json_array_append_new(targets,
                              json_pack("{so so ss si si}", "configuration",
                                        json_any_string(comparison->new->configuration), "target",
                                        json_any_string(comparison->new->target), "verdict",
                                        change_name(comparison->change), "assumptions",
                                        (int)comparison->assumptions, "untyped_symbols",
                                        (int)comparison->untyped_symbols));
    json_object_set_new(document, "targets", targets);
    json_object_set_new(document, "libraries", libraries_json(outcome));
    json_object_set_new(document, "assumptions", assumptions_json(outcome));
    json_object_set_new(document, "advice",
                        json_pack("{so so}", "soname", json_any_string(outcome->soname_advice),
                                  "libtool", json_any_string(outcome->libtool_advice)));
}

static json_t *shown_type_json(const Outcome *outcome, const ShownType *shown)
{
    g_autoptr(Arena) arena = arena_new();
    const Type *core = type_core(shown->type);
    json_t *members = json_array();
    json_t *holes = json_array();
    const GPtrArray *rows = layout_rows(arena, shown->type, outcome->expand);
    EACH (const Row, row, rows) {
        json_t *figures = json_pack("{sI sI}", "offset_bits", (json_int_t)row->offset_bits,
                                    "size_bits", (json_int_t)row->size_bits);
        if (row->kind != ROW_MEMBER) {
            json_array_append_new(holes, figures);
            continue;
        }
        g_autofree char *spelling = type_spelling(row->type);
        json_t *member = json_pack("{so so}", "name", json_any_string(row->name), "type",
                                   json_any_string(spelling));
        json_object_update_new(member, figures);
        if (row->member.unplaced)
            json_object_set_new(member, "offset_bits", json_null());
        json_array_append_new(members, member);
    }
    const Abi *abi = type_is_record(core) ? shown->model->abi : NULL;
    const Strings *slots = vtable_rows(arena, shown->type);
    return json_pack(
        "{so so so ss sI sI sb sI so so so* ss* ss*}", "name",
        json_any_string(type_name(shown->type)), "target", json_any_string(shown->model->target),
        "configuration", json_any_string(shown->model->configuration), "kind",
        type_is_tagged_kind(core) ? type_keyword(core) : "other", "size_bytes",
        (json_int_t)type_size(shown->type), "align_bytes", (json_int_t)type_align(shown->type),
        "align_inferred", type_align_is_guess(shown->type), "reorder_saves_bytes",
        (json_int_t)layout_reorder_saving(shown->type), "members", members, "holes", holes,
        "vtable", slots->len ? json_strings(slots) : NULL, "passed_in",
        abi ? record_passing(abi, core, false, NULL) : NULL, "returned_in",
        abi ? record_passing(abi, core, true, NULL) : NULL);
}

static void show_json(GString *out, const Outcome *outcome)
{
    json_t *types = json_array();
    EACH (const ShownType, shown, outcome->shown)
        json_array_append_new(types, shown_type_json(outcome, shown));
    json_t *document = json_pack("{si so}", "format", 1, "types", types);
    coverage_add_json(document, outcome);
    json_finish(document, out);
}

static void add_release(json_t *document, const Outcome *outcome)
{
    json_t *history = json_array();
    json_t *types = json_array();
    EACH (const Milestone, milestone, outcome->history) {
        json_t *pads = json_array();
        EACH (const Model, model, milestone->models)
            EACH (const Pad, pad, model->pads) {
                Pad unplaced = *pad;
                unplaced.place = (Place){0};
                if (!pad->unknown)
                    json_array_append_new(pads, pad_json(outcome, model, &unplaced));
            }
        json_array_append_new(history, json_pack("{so so}", "release",
                                                 json_any_string(milestone->name), "pads", pads));
    }
    EACH (const Model, model, outcome->models)
        EACH (const Type, type, model->interface_types)
            if (type_is_record(type) && type_name(type) && !type_unknown(type))
                json_array_append_new(types, shown_type_json(outcome, &(ShownType){model, type}));
    json_object_update_new(document, json_pack("{so so}", "history", history, "types", types));
}

void write_json(GString *out, const Outcome *outcome)
{
    if (outcome->kind == OUTCOME_SHOW) {
        show_json(out, outcome);
        return;
    }
    json_t *pads = json_array();
    json_t *findings = json_array();
    json_t *files = json_array();
    EACH (const Model, model, outcome->models)
        EACH (const Pad, pad, model->pads)
            if (!pad->unknown)
                json_array_append_new(pads, pad_json(outcome, model, pad));
    EACH (const Finding, finding, outcome->findings->items)
        json_array_append_new(findings, finding_json(outcome, finding));
    EACH (const char, path, outcome->files_read)
        json_array_append_new(files, path_json(outcome, path));
    json_t *document =
        json_pack("{si ss}", "format", 1, "verdict", verdict_name(outcome_verdict(outcome)));
    if (outcome->comparisons->len > 0)
        add_comparisons(document, outcome);
    json_object_update_new(document, json_pack("{so so so so}", "pads", pads, "findings", findings,
                                               "objects", objects_json(outcome), "files", files));
    if (outcome->growths)
        json_object_set_new(document, "commits", commits_json(outcome));
    coverage_add_json(document, outcome);
    json_add_dependencies(document, outcome);
    if (outcome->kind == OUTCOME_REPORT)
        add_release(document, outcome);
    json_finish(document, out);
}
