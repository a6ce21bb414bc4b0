#include "pads/rules.h"

#include "base/words.h"
#include "model/layout.h"
#include "model/pad_unions.h"
#include "pads/advice.h"

#include <inttypes.h>

typedef struct {
    const GPtrArray *models;
    const Model *model;
    const Pad *pad;
    Findings *out;
} Subject;

#define REPORT(subject, rule, ...)                                                                 \
    about_pad(findings_add((subject)->out, rule, (subject)->model, (subject)->pad->wrapper,        \
                           (subject)->pad->place, __VA_ARGS__),                                    \
              (subject)->pad)

static Finding *about_pad(Finding *finding, const Pad *pad)
{
    finding->pad = pad;
    return finding;
}

static void check_room(const Subject *subject, int64_t reserve_bytes)
{
    const Pad *pad = subject->pad;
    int64_t free_bytes = pad_free_bytes(pad);
    if (pad->kind == PAD_EXACT) {
        if (free_bytes != 0)
            REPORT(subject, RULE_SIZE_ASSERTION,
                   "%s is %" PRIu64 " bytes, not the %" PRIu64 " that the code asserts,",
                   pad->payload, pad->payload_bytes, pad->pad_bytes);
    } else if (free_bytes < 0) {
        Finding *finding =
            REPORT(subject, RULE_PAD_OVERFLOW, "%s is %" PRId64 " byte%s too big for its pad",
                   pad_payload_name(pad), -free_bytes, plural((uint64_t)-free_bytes));
        advise_on_room(subject->out, finding, subject->models, 0);
        advise_on_overflow(subject->out, finding, subject->models);
    } else if (free_bytes < reserve_bytes) {
        Finding *finding = REPORT(subject, RULE_PAD_RESERVE,
                                  "%s leaves %" PRId64 " of the %" PRId64
                                  " bytes that the contract reserves in its pad",
                                  pad_payload_name(pad), free_bytes, reserve_bytes);
        advise_on_room(subject->out, finding, subject->models, reserve_bytes);
    } else if (pad_is_low(pad)) {
        REPORT(subject, RULE_PAD_LOW, "%s leaves %" PRId64 " of its pad's %" PRIu64 " bytes free",
               pad_payload_name(pad), free_bytes, pad->pad_bytes);
    }
}

static bool has_other_pad(const Subject *subject)
{
    const Pad *pad = subject->pad;
    g_autoptr(GPtrArray) pads = g_ptr_array_new();
    model_add_pads_of(subject->model, pad->wrapper, pads);
    EACH (const Pad, other, pads)
        if (other != pad && other->kind == PAD_ARRAY)
            return true;
    return false;
}

static void check_wrapper_size(const Subject *subject)
{
    const Pad *pad = subject->pad;
    uint64_t bytes = type_size(pad->wrapper_type);
    uint64_t beside = has_other_pad(subject) ? 0 : pad_unsubtracted_bytes(pad);
    if (beside > 0 && pad_is_of_last_members(pad))
        return;
    if (beside > 0) {
        Finding *finding = REPORT(subject, RULE_PAD_OUTGROWN,
                                  "%s has outgrown its pad of %" PRIu64 " bytes, and is %" PRIu64,
                                  pad->wrapper, pad->pad_bytes, bytes);
        findings_detail(subject->out, finding, "fix",
                        "the bound of %s leaves out %" PRIu64 " byte%s of members; move them into "
                        "the payload, or subtract them too",
                        pad->member, beside, plural(beside));
    } else if (pad_ends_wrapper(pad) && bytes != pad->pad_bytes) {
        REPORT(subject, RULE_PAD_WRAPPER_SIZE,
               "%s is really %" PRIu64 " bytes, not the %" PRIu64 " of its pad,", pad->wrapper,
               bytes, pad->pad_bytes);
    }
}

static void check_wrapper(const Subject *subject)
{
    const Pad *pad = subject->pad;
    const Type *wrapper = pad->wrapper_type;
    if (!wrapper || type_unknown(wrapper) || pad_is_asserted(pad))
        return;
    if (pad_is_misaligned(pad)) {
        bool sure = layout_aligns_surely_differ(subject->model, pad->payload_type, wrapper);
        REPORT(subject, sure ? RULE_PAD_MISALIGNED : RULE_LAYOUT_UNKNOWN,
               "%s %s an alignment of %" PRIu32 ", and %s has only %" PRIu32 "%s", pad->payload,
               sure ? "needs" : "seems to need", type_align(pad->payload_type), pad->wrapper,
               type_align(wrapper),
               sure ? "" : "; debug information does not record packing, so check the headers");
    }
    if (pad_free_bytes(pad) >= 0)
        check_wrapper_size(subject);
}

static void check_scaling(const Subject *subject)
{
    const Pad *pad = subject->pad;
    bool scaled = false;
    EACH (const Model, other, subject->models) {
        const Pad *wide = other->pointer_bytes == 8 ? model_find_pad(other, pad) : NULL;
        if (!wide || wide->unknown || other->configuration != subject->model->configuration)
            continue;
        if (wide->pad_bytes != 2 * pad->pad_bytes)
            return;
        scaled |= pad_free_bytes(pad) < pad_free_bytes(wide);
    }
    if (scaled && subject->model->pointer_bytes == 4)
        REPORT(subject, RULE_PAD_POINTER_SCALED,
               "the pad of %s is scaled by the pointer size, from %" PRIu64 " down to %" PRIu64
               " bytes, which leaves the least room",
               pad->wrapper, 2 * pad->pad_bytes, pad->pad_bytes);
}

/* What the contract asks of one pad. Several rules may name it, by its tag and by its typedef. */
typedef struct {
    uint64_t bytes; /* 0 when not given */
    int64_t reserve_bytes;
} Limits;

static void report_unmeasured(const Model *model, const Pad *pad, Findings *out)
{
    findings_add(out, RULE_LAYOUT_UNKNOWN, model, pad->wrapper, pad->place,
                 "the pad of %s cannot be measured (%s)", pad->wrapper, pad->unknown);
}

void check_pads_are_measured(const Model *model, Findings *out)
{
    EACH (const Pad, pad, model->pads)
        if (pad->unknown && !model->partial)
            report_unmeasured(model, pad, out);
}

static void check_pad(const Subject *subject, Limits limits)
{
    const Pad *pad = subject->pad;
    if (pad->unknown) {
        report_unmeasured(subject->model, pad, subject->out);
        return;
    }
    check_room(subject, limits.reserve_bytes);
    if (limits.bytes && limits.bytes != pad->pad_bytes)
        REPORT(subject, RULE_PAD_CHANGED,
               "the pad of %s is %" PRIu64 " bytes, not the %" PRIu64 " in the contract,",
               pad->wrapper, pad->pad_bytes, limits.bytes);
    check_wrapper(subject);
    if (pad_hides_payload(pad) || pad->kind == PAD_NAMED || pad->kind == PAD_ASSERTED)
        check_scaling(subject);
}

static void report_missing(const Model *model, const PadRule *rule, Findings *out)
{
    const char *name = rule->wrapper ? rule->wrapper : rule->type;
    g_autoptr(GPtrArray) types = model_types_named(model, name);
    if (rule->fits && types->len > 0)
        name = rule->fits;
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    EACH (const Pad, pad, model->pads)
        g_ptr_array_add(known, (void *)pad->wrapper);
    Finding *finding = findings_add(out, RULE_PAD_MISSING, model, name, rule->place,
                                    rule->wrapper && types->len > 0
                                        ? "the contract names %s as a wrapper, and it holds no pad"
                                        : "the contract names %s, which was not found",
                                    name);
    findings_detail(out, finding, "fix", "restore it, or correct the contract%s",
                    did_you_mean(name, known));
}

/* The pad may be in what could not be read, which is reported, or in another library of the same
 * target. Only the first of those libraries answers for all. */
static bool is_missing(const GPtrArray *models, const Model *model, const PadRule *rule)
{
    const Model *first = NULL;
    EACH (const Model, other, models) {
        if (other->target != model->target || other->configuration != model->configuration)
            continue;
        g_autoptr(GPtrArray) pads = model_pads_of_rule(other, rule);
        if (other->partial || pads->len > 0 ||
            strings_have(other->excluded_pads, rule->wrapper ? rule->wrapper : rule->type))
            return false;
        first = first ? first : other;
    }
    return first == model;
}

static void check_model(const GPtrArray *models, const Model *model, const PadPolicy *policy,
                        Findings *out)
{
    g_autoptr(GHashTable) limits_of = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    EACH (Pad, pad, model->pads) {
        /* The general reserve does not hold for a pad that is meant to be full. */
        bool is_meant_full = pad_free_bytes(pad) <= 0 && !pad_is_low(pad);
        Limits limits = {.reserve_bytes = is_meant_full ? 0 : policy->min_free_bytes};
        g_hash_table_insert(limits_of, pad, g_memdup2(&limits, sizeof limits));
    }
    EACH (PadRule, rule, policy->rules) {
        g_autoptr(GPtrArray) pads = model_pads_of_rule(model, rule);
        EACH (const Pad, pad, pads) {
            Limits *limits = g_hash_table_lookup(limits_of, pad);
            if (rule->wrapper && rule->bytes)
                limits->bytes = rule->bytes;
            if (rule->min_free_bytes >= 0)
                limits->reserve_bytes = rule->min_free_bytes;
        }
        if (pads->len == 0 && !rule->optional && is_missing(models, model, rule))
            report_missing(model, rule, out);
    }
    EACH (const Pad, pad, model->pads)
        check_pad(&(Subject){models, model, pad, out},
                  *(const Limits *)g_hash_table_lookup(limits_of, pad));
}

void check_pads(const GPtrArray *models, const PadPolicy *policy, Findings *out)
{
    EACH (const Model, model, models)
        check_model(models, model, policy, out);
}
