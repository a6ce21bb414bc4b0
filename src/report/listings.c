#include "report/listings.h"

#include "report/group.h"
#include "report/headroom.h"

#include <inttypes.h>

Listing *comparison_listing(Arena *arena, const Outcome *outcome)
{
    const Model *old = ((const Comparison *)outcome->comparisons->pdata[0])->old;
    Listing *listing =
        listing_new(arena, arena_printf(arena, "Against %s",
                                        old->release ? old->release : "the earlier release"));
    g_autoptr(Strings) configurations = outcome_configurations(outcome);
    listing_row(listing, "target");
    if (configurations->len > 1)
        listing_cell(listing, "configuration");
    listing_cell(listing, "verdict");
    EACH (const Comparison, comparison, outcome->comparisons) {
        listing_row(listing, comparison->new->target);
        if (configurations->len > 1)
            listing_cell(listing, "%s", comparison->new->configuration);
        listing_cell(listing, "%s", comparison_verdict(comparison));
        for (guint i = 0; comparison->libraries && comparison->libraries->len > 1 &&
                          i < comparison->libraries->len;
             i++) {
            const Comparison *library = comparison->libraries->pdata[i];
            listing_row(listing, library_name(library->old));
            if (configurations->len > 1)
                listing_cell(listing, "%s", comparison->new->configuration);
            listing_cell(listing, "%s", library_verdict(library));
        }
    }
    if (outcome->soname_advice)
        listing->conclusion = arena_printf(arena, "Advice: %s; libtool -version-info %s.",
                                           outcome->soname_advice, outcome->libtool_advice);
    return listing;
}

static Listing *headroom_listing(Arena *arena, const Outcome *outcome, const char *configuration,
                                 bool named)
{
    g_autoptr(GPtrArray) rows = headroom_rows(outcome, configuration);
    g_autoptr(Strings) targets = outcome_targets(outcome);
    Listing *listing =
        listing_new(arena, named ? arena_printf(arena, "Headroom: %s", configuration) : "Headroom");
    listing->numeric = true;
    listing_row(listing, "free / pad, in bytes");
    EACH (const char, target, targets)
        listing_cell(listing, "%s", target_heading(target));
    EACH (const Pad, row, rows) {
        g_autofree char *label = pad_label(row);
        listing_row(listing, label);
        EACH (const char, target, targets) {
            const Pad *pad = headroom_cell(outcome, configuration, target, row);
            if (pad && !pad->unknown)
                listing_cell(listing, "%" PRId64 " / %" PRIu64 "%s", pad_free_bytes(pad),
                             pad->pad_bytes,
                             pad_free_bytes(pad) < 0 ? " (over)"
                             : pad_is_broken(pad)    ? " (under)"
                             : pad_is_low(pad)       ? " (low)"
                                                     : "");
            else
                listing_cell(listing, pad ? "unknown" : "none");
        }
    }
    return listing;
}

static Listing *history_listing(Arena *arena, const Outcome *outcome)
{
    g_autoptr(GPtrArray) rows = headroom_rows(outcome, NULL);
    Listing *listing = listing_new(arena, "Pad use by release");
    listing->numeric = true;
    listing_row(listing, "used / pad, on the target that is now tightest");
    EACH (const Milestone, milestone, outcome->history)
        listing_cell(listing, "%s", milestone->name);
    EACH (const Pad, row, rows) {
        g_autofree char *label = pad_label(row);
        const char *target = tightest_model(outcome->models, NULL, NULL, row)->target;
        listing_row(listing, arena_printf(arena, "%s on %s", label, target_heading(target)));
        EACH (const Milestone, milestone, outcome->history) {
            const Pad *pad = tightest_pad(milestone->models, NULL, target, row);
            if (pad && !pad->unknown)
                listing_cell(listing, "%" PRIu64 " / %" PRIu64, pad->payload_bytes, pad->pad_bytes);
            else
                listing_cell(listing, pad ? "unknown" : "none");
        }
    }
    return listing;
}

GPtrArray *pad_listings(Arena *arena, const Outcome *outcome)
{
    GPtrArray *listings = arena_list(arena);
    g_autoptr(Strings) configurations = outcome_configurations(outcome);
    EACH (const char, configuration, configurations) {
        Listing *listing = headroom_listing(arena, outcome, configuration, configurations->len > 1);
        if (listing->rows->len > 1)
            g_ptr_array_add(listings, listing);
    }
    if (listings->len > 0 && outcome->history->len > 1)
        g_ptr_array_add(listings, history_listing(arena, outcome));
    return listings;
}
