/* Runs the trials and prints the counts. Exits 1 on a disagreement, and 2 when it cannot run. */
#include "generated/soak.h"

#include <stdio.h>

enum {
    BATCH_RECORDS = 1000
};

static const char *const reader_names[] = {"headers", "DWARF"};
static const struct {
    const char *triple;
    bool big_endian;
} machines[] = {
    {"x86_64-linux-gnu", false},  {"i686-linux-gnu", false}, {"arm-linux-gnueabihf", false},
    {"aarch64-linux-gnu", false}, {"s390x-linux-gnu", true},
};

typedef struct {
    int count, seed, jobs;
    char *target, *skew;
} Options;

typedef struct {
    Setup setup;
    guint32 number;
    unsigned record_count;
    Tally tallies[READER_COUNT];
} Batch;

static void run_batch(void *item, void *options)
{
    Batch *batch = item;
    g_autoptr(GPtrArray) samples =
        samples_new(((const Options *)options)->seed, batch->number, batch->record_count);
    trial_run(&batch->setup, samples, batch->tallies);
}

static char *first_failure(const Options *options, const Batch *batch, Reader reader)
{
    for (unsigned i = 0; i < batch->tallies[reader].sample_count; i++)
        if (batch->tallies[reader].complaints[i]) {
            g_autoptr(GPtrArray) samples =
                samples_new(options->seed, batch->number, batch->record_count);
            return shrink(&batch->setup, reader, samples->pdata[i]);
        }
    return NULL;
}

static bool report(const Options *options, const Batch *batches, unsigned count, Reader reader)
{
    unsigned sums[RESULT_COUNT] = {0};
    for (const Batch *batch = batches; batch < batches + count; batch++)
        for (Result result = 0; result < RESULT_COUNT; result++)
            sums[result] += batch->tallies[reader].counts[result];
    printf("%-20s %-8s %8u %10u %16u %10u %10u\n", batches->setup.triple, reader_names[reader],
           sums[AGREED] + sums[AGREED_BY_INFERENCE], sums[AGREED_BY_INFERENCE],
           sums[MISINFERRED] + sums[REFUSED], sums[MISINFERRED], sums[DISAGREED]);
    fflush(stdout);
    for (const Batch *batch = batches; batch < batches + count; batch++) {
        g_autofree char *failure = first_failure(options, batch, reader);
        if (failure) {
            printf("\nshrunk from seed %d, with DWARF %u:\n%s\n", options->seed,
                   batch->setup.dwarf_version, failure);
            return false;
        }
    }
    return true;
}

static bool soak(Options *options, unsigned machine)
{
    unsigned count = (options->count + BATCH_RECORDS - 1) / BATCH_RECORDS;
    g_autofree Batch *batches = g_new0(Batch, count);
    GThreadPool *pool = g_thread_pool_new(run_batch, options, options->jobs, FALSE, NULL);
    for (unsigned i = 0; i < count; i++) {
        batches[i] = (Batch){
            .setup = {machines[machine].triple, machines[machine].big_endian, 5 - i % 4,
                      options->skew},
            .number = i * G_N_ELEMENTS(machines) + machine,
            .record_count = MIN(BATCH_RECORDS, options->count - i * BATCH_RECORDS),
        };
        g_thread_pool_push(pool, &batches[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    bool passed = true;
    for (Reader reader = 0; reader < READER_COUNT; reader++)
        passed &= report(options, batches, count, reader);
    for (unsigned i = 0; i < count; i++)
        tallies_clear(batches[i].tallies);
    return passed;
}

int main(int argc, char **argv)
{
    Options options = {.count = BATCH_RECORDS, .seed = 1, .jobs = (int)g_get_num_processors()};
    const GOptionEntry entries[] = {
        {"count", 0, 0, G_OPTION_ARG_INT, &options.count, "Types for each target", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &options.seed, "The generator's seed", "N"},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options.jobs, "Batches at a time", "N"},
        {"target", 0, 0, G_OPTION_ARG_STRING, &options.target, "Only this target", "TRIPLE"},
        {"skew", 0, 0, G_OPTION_ARG_STRING, &options.skew,
         "Give only the oracle this flag, to see the comparison fail", "FLAG"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("- hold abicheck against gcc");
    g_option_context_add_main_entries(context, entries, NULL);
    GError *error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        die("%s", error->message);
    if (options.count < 1 || options.jobs < 1)
        die("--count and --jobs must be at least 1");

    printf("%-20s %-8s %8s %10s %16s %10s %10s\n", "target", "reader", "agreed", "(inferred)",
           "could not check", "(inferred)", "disagreed");
    unsigned ran = 0;
    unsigned passed = 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(machines); i++)
        if (!options.target || g_str_equal(options.target, machines[i].triple)) {
            ran++;
            passed += soak(&options, i);
        }
    if (ran == 0)
        die("unknown target %s", options.target);
    g_free(options.target);
    g_free(options.skew);
    return passed == ran ? 0 : 1;
}
