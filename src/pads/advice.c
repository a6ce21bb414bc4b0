#include "pads/advice.h"

#include "base/words.h"
#include "model/layout.h"

#include <inttypes.h>
#include <string.h>

enum {
    MEMBERS_SHOWN = 3
};

static int larger_first(const void *left, const void *right)
{
    uint64_t a = member_size_bits(left);
    uint64_t b = member_size_bits(right);
    return (a < b) - (a > b);
}

static void advise_on_order(Findings *out, Finding *finding, const GPtrArray *models,
                            int64_t reserve_bytes)
{
    g_autoptr(Strings) savings = g_ptr_array_new();
    EACH (const Model, model, models) {
        const Pad *pad = model->configuration == finding->configuration
                             ? model_find_pad(model, finding->pad)
                             : NULL;
        if (!pad || pad->unknown || !pad->payload_type || pad_free_bytes(pad) >= reserve_bytes)
            continue;
        uint64_t bytes = layout_reorder_saving(pad->payload_type);
        if (bytes > 0)
            strings_add_once(savings, intern_take(g_strdup_printf("%" PRIu64 " byte%s on %s", bytes,
                                                                  plural(bytes), model->target)));
    }
    g_autofree char *list = strings_in_words(savings);
    if (savings->len > 0)
        findings_detail(out, finding, "reordering", "sorting the members by alignment wins back %s",
                        list);
}

void advise_on_room(Findings *out, Finding *finding, const GPtrArray *models, int64_t reserve_bytes)
{
    const Type *payload = finding->pad->payload_type;
    if (!payload || type_unknown(payload))
        return;
    g_autoptr(GArray) members = type_flat_members(type_core(payload));
    g_array_sort(members, larger_first);
    g_autoptr(GString) list = g_string_new("");
    for (guint i = 0; i < MIN(members->len, MEMBERS_SHOWN); i++) {
        const Member *member = &g_array_index(members, Member, i);
        g_string_append_printf(list, "%s%s %" PRIu64, i ? ", " : "",
                               member->name ? member->name : "(anonymous)",
                               (member_size_bits(member) + 7) / 8);
    }
    if (list->len > 0)
        findings_detail(out, finding, "largest members", "%s", list->str);
    advise_on_order(out, finding, models, reserve_bytes);
}

/* A size that some target's pad already has, where one is large enough; else the next power of
 * two. */
static uint64_t sufficient_pad(const GPtrArray *models, const Pad *like)
{
    uint64_t needed = 0;
    EACH (const Model, model, models) {
        const Pad *pad = model_find_pad(model, like);
        if (pad && !pad->unknown)
            needed = MAX(needed, pad->payload_bytes);
    }
    uint64_t existing = 0;
    EACH (const Model, model, models) {
        const Pad *pad = model_find_pad(model, like);
        if (pad && !pad->unknown && pad->pad_bytes >= needed)
            existing = MAX(existing, pad->pad_bytes);
    }
    return existing ? existing : (uint64_t)1 << MIN(g_bit_storage(needed - 1), 63);
}

void advise_on_overflow(Findings *out, Finding *finding, const GPtrArray *models)
{
    uint64_t bytes = sufficient_pad(models, finding->pad);
    g_autoptr(Strings) changed = g_ptr_array_new();
    g_autoptr(Strings) kept = g_ptr_array_new();
    EACH (const Model, model, models) {
        const Pad *pad = model_find_pad(model, finding->pad);
        if (pad && !pad->unknown && pad->pad_bytes != bytes)
            strings_add_once(changed, model->target);
    }
    EACH (const Model, model, models) {
        const Pad *pad = model_find_pad(model, finding->pad);
        if (pad && !pad->unknown && !strings_have(changed, model->target))
            strings_add_once(kept, model->target);
    }
    g_autofree char *keeps = strings_in_words(kept);
    g_autofree char *changes = strings_in_words(changed);
    g_autofree char *effect =
        kept->len ? g_strdup_printf("keeps the ABI on %s and changes it on %s", keeps, changes)
                  : g_strdup_printf("changes the ABI on %s", changes);
    findings_detail(out, finding, "fix",
                    "move a large member behind a pointer. Or use a fixed pad of %" PRIu64
                    ":\nthat %s.",
                    bytes, effect);
}

/* The array may have been renamed since. */
static const Pad *released_pad(const Model *model, const Pad *like)
{
    const Pad *found = model_find_pad(model, like);
    EACH (const Pad, pad, model->pads)
        if (!found && strcmp(pad->wrapper, like->wrapper) == 0 && pad_ends_wrapper(pad) &&
            pad_ends_wrapper(like))
            found = pad;
    return found && !found->unknown ? found : NULL;
}

/* The model that has the finding's pad: on its target if any has, and then in its configuration. */
static const Model *nearest_release(const GPtrArray *released, const Finding *finding)
{
    const Model *nearest = NULL;
    int best = -1;
    EACH (const Model, model, released) {
        int likeness = 2 * (model->target == finding->target) +
                       (model->configuration == finding->configuration);
        if (likeness > best && released_pad(model, finding->pad)) {
            best = likeness;
            nearest = model;
        }
    }
    return nearest;
}

static char *fix_against(const Model *old, const Finding *finding)
{
    const Pad *pad = finding->pad;
    uint64_t bytes = released_pad(old, pad)->pad_bytes;
    const char *release = old->release ? old->release : "the earlier release";
    if (old->target != finding->target)
        return g_strdup_printf("move a large member behind a pointer, or enlarge the pad on %s "
                               "alone: the other targets must keep the size that %s has.",
                               finding->target, release);
    if (bytes == pad->pad_bytes)
        return g_strdup_printf(
            "move a large member behind a pointer. The pad must keep the %" PRIu64
            " bytes that %s has on %s, unless the SONAME changes.",
            bytes, release, old->target);
    return g_strdup_printf(
        "restore the pad to the %" PRIu64 " bytes that %s has on %s%s", bytes, release, old->target,
        pad->payload_bytes <= bytes ? "; the payload fits in them."
                                    : ", and move a large member behind a pointer.");
}

void advise_against_release(Findings *findings, const GPtrArray *released)
{
    EACH (const Finding, finding, findings->items) {
        const Model *old = finding->rule == RULE_PAD_OVERFLOW && finding->pad && finding->details
                               ? nearest_release(released, finding)
                               : NULL;
        if (!old)
            continue;
        EACH (Detail, detail, finding->details)
            if (strcmp(detail->label, "fix") == 0)
                detail->text = arena_own(findings->arena, fix_against(old, finding), g_free);
    }
}
