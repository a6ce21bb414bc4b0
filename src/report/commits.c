#include "report/commits.h"

#include "base/json.h"
#include "model/listing.h"
#include "model/pad_unions.h"

#include <inttypes.h>

GPtrArray *growths_to_show(Arena *arena, const Outcome *outcome, bool all)
{
    GPtrArray *shown = arena_list(arena);
    g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; outcome->growths && i < outcome->growths->len; i++) {
        Growth *growth = outcome->growths->pdata[i];
        g_autofree char *key = pad_key(growth->pad);
        guint position = all ? 0 : GPOINTER_TO_UINT(g_hash_table_lookup(positions, key));
        if (position == 0) {
            g_ptr_array_add(shown, growth);
            g_hash_table_insert(positions, g_steal_pointer(&key), GUINT_TO_POINTER(shown->len));
        } else if (pad_free_bytes(growth->pad) <
                   pad_free_bytes(((const Growth *)shown->pdata[position - 1])->pad)) {
            shown->pdata[position - 1] = growth;
        }
    }
    return shown;
}

char *growth_title(const Growth *growth)
{
    bool is_default = g_str_equal(growth->model->configuration, "default");
    return g_strdup_printf("%s since %s, %s%s%s", pad_payload_name(growth->pad), growth->since,
                           growth->model->target, is_default ? "" : ", ",
                           is_default ? "" : growth->model->configuration);
}

enum {
    SHORT_ID = 7,
    MOST_OTHERS = 3
};

const char *step_name(const GrowthStep *step)
{
    return step->commit ? intern_take(g_strndup(step->commit, SHORT_ID)) : "now";
}

static void append_others(GString *text, const Strings *others)
{
    g_string_append(text, " (through the build's files, which");
    for (guint i = 0; i < MIN(others->len, MOST_OTHERS); i++)
        g_string_append_printf(text, "%s %.*s", i ? "," : "", SHORT_ID,
                               (const char *)others->pdata[i]);
    if (others->len > MOST_OTHERS)
        g_string_append_printf(text, " and %u more", others->len - MOST_OTHERS);
    g_string_append(text, " changed too)");
}

char *step_in_words(const GrowthStep *step)
{
    g_autofree char *members = members_in_words(step->members);
    GString *text = g_string_new(step->subject);
    g_string_append_printf(text, "%s%s", *members ? ": " : "", members);
    if (!step->unknown && step->pad_bytes != step->pad_bytes_before)
        g_string_append_printf(text, "%s the pad goes from %" PRIu64 " to %" PRIu64 " bytes",
                               *members ? ";" : ":", step->pad_bytes_before, step->pad_bytes);
    if (step->unknown)
        g_string_append(text, " (it does not parse, and counts with the next)");
    if (step->first_overflow)
        g_string_append(text, " (the first to overflow)");
    if (step->merge)
        g_string_append_printf(text, " (in %.*s, %s)", SHORT_ID, step->merge, step->merge_subject);
    if (step->others->len > 0)
        append_others(text, step->others);
    return g_string_free(text, FALSE);
}

static Listing *listing_of(Arena *arena, const Growth *growth)
{
    Listing *listing = listing_new(arena, arena_own(arena, growth_title(growth), g_free));
    listing_row(listing, "commit");
    listing_cell(listing, "payload");
    listing_cell(listing, "free");
    listing_cell(listing, "change");
    listing_row(listing, growth->since);
    listing_cell(listing, "%7" PRIu64, growth->before->payload_bytes);
    listing_cell(listing, "%4" PRId64, pad_free_bytes(growth->before));
    listing_cell(listing, "%s", "");
    EACH (const GrowthStep, step, growth->steps) {
        g_autofree char *words = step_in_words(step);
        listing_row(listing, step_name(step));
        if (step->unknown) {
            listing_cell(listing, "unknown");
            listing_cell(listing, "%s", "");
        } else {
            listing_cell(listing, "%7" PRIu64, step->payload_bytes);
            listing_cell(listing, "%4" PRId64, (int64_t)(step->pad_bytes - step->payload_bytes));
        }
        listing_cell(listing, "%s", words);
    }
    return listing;
}

GPtrArray *commit_listings(Arena *arena, const Outcome *outcome, bool all)
{
    GPtrArray *listings = arena_list(arena);
    const GPtrArray *growths = growths_to_show(arena, outcome, all);
    EACH (const Growth, growth, growths)
        g_ptr_array_add(listings, listing_of(arena, growth));
    return listings;
}

static json_t *step_json(const Growth *growth, const GrowthStep *step)
{
    json_t *members = json_array();
    EACH (const MemberGrowth, member, step->members)
        json_array_append_new(members,
                              json_pack("{so sI sI so so}", "name", json_any_string(member->name),
                                        "bytes_before", (json_int_t)member->bytes_before, "bytes",
                                        (json_int_t)member->bytes, "replaces",
                                        json_any_string(member->replaces), "within",
                                        json_any_string(member->within)));
    json_t *others = json_array();
    EACH (const char, other, step->others)
        json_array_append_new(others, json_string(other));
    return json_pack(
        "{so so so so so sI so so so sb sI so so}", "commit", json_any_string(step->commit),
        "subject", json_any_string(step->subject), "wrapper", json_any_string(growth->pad->wrapper),
        "target", json_any_string(growth->model->target), "configuration",
        json_any_string(growth->model->configuration), "payload_bytes_before",
        (json_int_t)step->payload_bytes_before, "payload_bytes",
        step->unknown ? json_null() : json_integer((json_int_t)step->payload_bytes), "pad_bytes",
        step->unknown ? json_null() : json_integer((json_int_t)step->pad_bytes), "members", members,
        "first_overflow", step->first_overflow, "pad_bytes_before",
        (json_int_t)step->pad_bytes_before, "merge", json_any_string(step->merge), "other_commits",
        others);
}

json_t *commits_json(const Outcome *outcome)
{
    json_t *commits = json_array();
    EACH (const Growth, growth, outcome->growths)
        EACH (const GrowthStep, step, growth->steps)
            json_array_append_new(commits, step_json(growth, step));
    return commits;
}
