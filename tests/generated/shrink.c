/* Each round tries many simpler lists of choices in one header, and keeps the shortest failure. */
#include "generated/soak.h"

enum {
    LONGEST_CUT = 24,
    MOST_CANDIDATES = 400,
};

static bool is_simpler(const Sample *a, const Sample *b)
{
    return a->text->len < b->text->len;
}

/* All candidates are made with one id first, so that their texts compare. */
static void propose(GHashTable *found, const Sample *best, const GByteArray *choices)
{
    Sample *sample = sample_new(0, choices, NULL);
    if (is_simpler(sample, best))
        g_hash_table_replace(found, sample->text->str, sample);
    else
        sample_free(sample);
}

static int shortest_first(const void *a, const void *b)
{
    return is_simpler(b, a) - is_simpler(a, b);
}

static GHashTable *candidates_of(const Sample *best)
{
    GHashTable *found =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)sample_free);
    const GByteArray *all = best->choices;
    for (guint at = 0; at < all->len; at++) {
        g_autoptr(GByteArray) choices = g_byte_array_new();
        g_byte_array_append(choices, all->data + at, all->len - at);
        propose(found, best, choices);
        g_byte_array_prepend(choices, all->data, at);
        choices->data[at] = 0;
        propose(found, best, choices);
        choices->data[at] = all->data[at];
        for (guint cut = 0; cut < LONGEST_CUT && at < choices->len; cut++)
            propose(found, best, g_byte_array_remove_index(choices, at));
    }
    return found;
}

/* Replaces `best` with the first candidate that fails. */
static bool improve(const Setup *setup, Reader reader, Sample **best)
{
    g_autoptr(GHashTable) found = candidates_of(*best);
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(found), shortest_first);
    bool improved = false;
    for (const GList *next = sorted; next && !improved;) {
        g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
        for (; next && samples->len < MOST_CANDIDATES; next = next->next)
            g_ptr_array_add(samples,
                            sample_new(samples->len, ((Sample *)next->data)->choices, NULL));
        Tally tallies[READER_COUNT];
        trial_run(setup, samples, tallies);
        for (guint i = 0; i < samples->len && !improved; i++) {
            improved = tallies[reader].complaints[i] != NULL;
            if (improved) {
                sample_free(*best);
                *best = sample_new(0, ((Sample *)samples->pdata[i])->choices, NULL);
            }
        }
        tallies_clear(tallies);
    }
    return improved;
}

char *shrink(const Setup *setup, Reader reader, const Sample *failing)
{
    Sample *best = sample_new(0, failing->choices, NULL);
    while (improve(setup, reader, &best))
        continue;
    g_autoptr(GPtrArray) alone = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    g_ptr_array_add(alone, best);
    Tally tallies[READER_COUNT];
    trial_run(setup, alone, tallies);
    const char *complaint = tallies[reader].complaints[0];
    char *report = g_strdup_printf("%s%s\n", best->text->str,
                                   complaint ? complaint : "it fails only beside other samples");
    tallies_clear(tallies);
    return report;
}
