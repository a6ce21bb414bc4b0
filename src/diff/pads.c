#include "diff/pads.h"

#include "model/wording.h"

#include <string.h>

static const Member *member_named(const GArray *members, const char *name)
{
    for (guint i = 0; i < members->len; i++)
        if (g_strcmp0(g_array_index(members, Member, i).name, name) == 0)
            return &g_array_index(members, Member, i);
    return NULL;
}

/* Where the array ends in its wrapper, which the payload's growth does not move; 0 if unknown. */
static uint64_t end_bits(const Pad *pad)
{
    if (!pad->wrapper_type || type_unknown(pad->wrapper_type))
        return 0;
    g_autoptr(GArray) members = type_flat_members(type_core(pad->wrapper_type));
    const Member *array = member_named(members, pad->member);
    return array ? array->offset_bits + member_size_bits(array) : 0;
}

static bool in_same_place(const Pad *a, const Pad *b)
{
    uint64_t end = end_bits(a);
    return (pad_ends_wrapper(a) && pad_ends_wrapper(b)) || (end != 0 && end == end_bits(b));
}

/* The array's name does not reach the binary, so a pad that keeps its place may be renamed. */
static const Pad *counterpart(const Model *model, const Pad *like)
{
    const Pad *found = model_find_pad(model, like);
    if (!found && like->member)
        EACH (const Pad, pad, model->pads)
            if (pad->member && strcmp(pad->wrapper, like->wrapper) == 0 && in_same_place(pad, like))
                return pad;
    return found;
}

/* One release cannot tell a member added after the pad from a pad that is meant for mid-struct. */
static bool grew_past_pad(const Pad *old, const Pad *new)
{
    return old->kind == PAD_ARRAY && pad_ends_wrapper(old) && !type_unknown(old->wrapper_type) &&
           pad_free_bytes(new) >= 0 && end_bits(new) != 0 && !pad_ends_wrapper(new) &&
           type_size(new->wrapper_type) > MAX(new->pad_bytes, type_size(old->wrapper_type));
}

static void compare_pad(const Model *old_model, const Model *new_model, const Pad *old,
                        const Pad *new, GHashTable *causes, Findings *out)
{
    if (old->pad_bytes != new->pad_bytes) {
        Finding *finding = findings_add_difference(
            out, new_model, new->place,
            (Difference){RULE_PAD_CHANGED, SUBJECT_PAD, new->wrapper, new->member,
                         .fact = FACT_PAD_BYTES, .old = value_of_count(old->pad_bytes),
                         .new = value_of_count(new->pad_bytes), .since = old_model->release});
        findings_detail(out, finding, "fix",
                        "restore the pad to %" G_GUINT64_FORMAT
                        " bytes, or release under a new SONAME",
                        old->pad_bytes);
        if (causes && old->wrapper_type)
            g_hash_table_insert(causes, (void *)type_core(old->wrapper_type), finding);
    } else if (grew_past_pad(old, new)) {
        findings_add_difference(out, new_model, new->place,
                                (Difference){RULE_PAD_OUTGROWN, SUBJECT_TYPE, new->wrapper,
                                             .fact = FACT_SIZE_BYTES,
                                             .old = value_of_count(type_size(old->wrapper_type)),
                                             .new = value_of_count(type_size(new->wrapper_type))});
    }
    if (old->payload_bytes != new->payload_bytes && pad_free_bytes(new) >= 0) {
        Finding *finding = findings_add_difference(
            out, new_model, new->place,
            (Difference){RULE_PAYLOAD_CHANGED, SUBJECT_PAD, new->payload,
                         .fact = FACT_PAYLOAD_BYTES, .old = value_of_count(old->payload_bytes),
                         .new = value_of_count(new->payload_bytes),
                         .free_bytes = pad_free_bytes(new)});
        describe_growth(out, finding, old, new, old_model->release);
    }
}

/* An assertion or a plain union promises something to programs only where they can see its type.
 * What an exact size promises is the type's own layout. */
static bool binds_programs(const Pad *pad)
{
    const Type *type = pad->wrapper_type ? pad->wrapper_type : pad->payload_type;
    return pad_hides_payload(pad) || pad->kind == PAD_NAMED ||
           (pad->kind != PAD_EXACT && type && !type_core(type)->hidden);
}

/* A plain union stops being a pad when its payload outgrows the array on every target. */
static bool may_be_gone(const Pad *pad, const Model *new)
{
    g_autoptr(GPtrArray) types = model_types_named(new, pad->wrapper);
    return pad_is_asserted(pad) ||
           (pad->kind == PAD_UNION && !pad_hides_payload(pad) && types->len == 0);
}

void diff_pads(const Model *old, const Model *new, const Strings *unread, GHashTable *causes,
               Findings *out)
{
    EACH (const Pad, before, old->pads) {
        const Pad *after = counterpart(new, before);
        if (!binds_programs(before))
            continue;
        if (after && !after->unknown)
            compare_pad(old, new, before, after, causes, out);
        /* Debug information shows fewer kinds of pad than a header does. */
        if (after || new->partial || old->evidence != new->evidence ||
            strings_have(unread, before->wrapper) || may_be_gone(before, new))
            continue;
        g_autofree char *label = pad_label(before);
        findings_add_difference(out, new, (Place){0},
                                (Difference){RULE_PAD_MISSING, SUBJECT_PAD, before->wrapper,
                                             before->member, .fact = FACT_REMOVED,
                                             .old = value_of_text(label), .since = old->release});
    }
}

void explain_growth(const Model *old, Finding *finding, Findings *out)
{
    const Pad *before = counterpart(old, finding->pad);
    if (before)
        describe_growth(out, finding, before, finding->pad, old->release);
}

void adopt_pad_faults(const Model *old, const Model *new, const GPtrArray *faults,
                      GHashTable *causes, Findings *out)
{
    EACH (Finding, fault, faults) {
        if (fault->target != new->target || fault->configuration != new->configuration ||
            (fault->pad && model_find_pad(new, fault->pad) != fault->pad) ||
            fault->severity > SEVERITY_UNCHECKED)
            continue;
        const Pad *before = fault->pad ? counterpart(old, fault->pad) : NULL;
        if (before && pad_is_broken(before) && before->payload_bytes >= fault->pad->payload_bytes)
            continue;
        if (fault->pad)
            explain_growth(old, fault, out);
        if (before && before->wrapper_type && fault->rule == RULE_PAD_OVERFLOW &&
            !g_hash_table_contains(causes, type_core(before->wrapper_type)))
            g_hash_table_insert(causes, (void *)type_core(before->wrapper_type), fault);
        g_ptr_array_add(out->items, fault);
    }
}
