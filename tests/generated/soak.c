/* Runs the trials and prints the counts. Exits 1 on a disagreement, and 2 when it cannot run. */
#include "generated/soak.h"
#include "generated/tree.h"

#include <stdio.h>
#include <string.h>

enum {
    BATCH_RECORDS = 1000,
    BATCH_HIERARCHIES = 250,
};

static const char *const reader_names[] = {"headers", "DWARF"};
static const struct {
    const char *triple;
    bool big_endian;
} machines[] = {
    {"x86_64-linux-gnu", false},  {"i686-linux-gnu", false}, {"arm-linux-gnueabihf", false},
    {"aarch64-linux-gnu", false}, {"s390x-linux-gnu", true},
};

static const char *const zig_targets[][2] = {
    {"x86_64-musl", "x86_64-linux-musl"},   {"i686-musl", "x86-linux-musl"},
    {"aarch64-musl", "aarch64-linux-musl"}, {"x86_64-macos", "x86_64-macos"},
    {"aarch64-macos", "aarch64-macos"},     {"x86_64-windows", "x86_64-windows-gnu"},
    {"i686-windows", "x86-windows-gnu"},    {"x86_64-freebsd", "x86_64-freebsd"},
};

typedef struct {
    int count, seed, jobs;
    gboolean classes, dwarf_only, zig, trees, c_only;
    char *target, *skew;
} Options;

typedef struct {
    Setup setup;
    guint32 number;
    unsigned record_count;
    Tally tallies[READER_COUNT];
} Batch;

static void run_class_batch(void *item, void *options)
{
    Batch *batch = item;
    g_autoptr(GPtrArray) hierarchies =
        hierarchies_new(((const Options *)options)->seed, batch->number, batch->record_count);
    class_trial_run(&batch->setup, hierarchies, batch->tallies);
}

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

/* Hierarchies are small, and zig may refuse a shrunk type, so the shortest that fails stands. */
static void print_shortest_failure(const Batch *batches, unsigned count, Reader reader)
{
    const char *shortest = NULL;
    const Setup *setup = NULL;
    for (const Batch *batch = batches; batch < batches + count; batch++)
        for (unsigned i = 0; i < batch->tallies[reader].sample_count; i++) {
            const char *complaint = batch->tallies[reader].complaints[i];
            if (complaint && (!shortest || strlen(complaint) < strlen(shortest))) {
                shortest = complaint;
                setup = &batch->setup;
            }
        }
    if (shortest && setup->zig)
        printf("\nthe shortest:\n%s\n", shortest);
    else if (shortest)
        printf("\nthe shortest, as %s with DWARF %u:\n%s\n", setup->standard, setup->dwarf_version,
               shortest);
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
    if (options->classes || options->zig) {
        print_shortest_failure(batches, count, reader);
        return sums[DISAGREED] == 0;
    }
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

/* The oracle of classes needs version 5, so any other costs a second compilation. */
static unsigned dwarf_version_of(const Options *options, unsigned batch)
{
    return options->classes ? 5 - (batch % 5 == 4) : 5 - batch % 4;
}

static const char *target_name(const Options *options, unsigned machine)
{
    return options->zig ? zig_targets[machine][0] : machines[machine].triple;
}

static bool soak(Options *options, unsigned machine)
{
    unsigned size = options->classes ? BATCH_HIERARCHIES : BATCH_RECORDS;
    unsigned count = (options->count + size - 1) / size;
    Reader first_reader = options->dwarf_only ? READER_DWARF : READER_HEADERS;
    g_autofree Batch *batches = g_new0(Batch, count);
    GThreadPool *pool = g_thread_pool_new(options->classes ? run_class_batch : run_batch, options,
                                          options->jobs, FALSE, NULL);
    for (unsigned i = 0; i < count; i++) {
        batches[i] = (Batch){
            .setup = {target_name(options, machine), !options->zig && machines[machine].big_endian,
                      dwarf_version_of(options, i), options->skew,
                      (i + machine) % 2 ? "c++20" : "c++17", first_reader,
                      options->zig ? zig_targets[machine][1] : NULL},
            .number = i * G_N_ELEMENTS(machines) + machine,
            .record_count = MIN(size, options->count - i * size),
        };
        g_thread_pool_push(pool, &batches[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    bool passed = true;
    for (Reader reader = first_reader; reader < (options->zig ? READER_DWARF : READER_COUNT);
         reader++)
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
        {"classes", 0, 0, G_OPTION_ARG_NONE, &options.classes,
         "C++ hierarchies in place of C types", NULL},
        {"dwarf-only", 0, 0, G_OPTION_ARG_NONE, &options.dwarf_only,
         "With --classes, read no header", NULL},
        {"zig", 0, 0, G_OPTION_ARG_NONE, &options.zig,
         "The other systems, against zig cc, with register classes", NULL},
        {"trees", 0, 0, G_OPTION_ARG_NONE, &options.trees,
         "Build trees in place of types, on x86_64 and i686", NULL},
        {"c-only", 0, 0, G_OPTION_ARG_NONE, &options.c_only, "With --trees, make none in C++",
         NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("- hold abicheck against gcc");
    g_option_context_add_main_entries(context, entries, NULL);
    GError *error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        die("%s", error->message);
    if (options.count < 1 || options.jobs < 1)
        die("--count and --jobs must be at least 1");
    if (options.classes && options.zig)
        die("--classes needs g++, and so cannot go with --zig");
    if (!options.classes && options.dwarf_only)
        die("--dwarf-only needs --classes");
    if (options.trees ? options.classes || options.zig || options.target : options.c_only)
        die("--c-only needs --trees, which cannot go with --classes, --zig or --target");
    if (options.trees)
        return !tree_trials_run(&(TreeOptions){options.count, options.seed, options.jobs,
                                               options.c_only, options.skew});

    printf("%-20s %-8s %8s %10s %16s %10s %10s\n", "target", "reader", "agreed", "(inferred)",
           "could not check", "(inferred)", "disagreed");
    unsigned ran = 0;
    unsigned passed = 0;
    for (unsigned i = 0; i < (options.zig ? G_N_ELEMENTS(zig_targets) : G_N_ELEMENTS(machines));
         i++)
        if (!options.target || g_str_equal(options.target, target_name(&options, i))) {
            ran++;
            passed += soak(&options, i);
        }
    if (ran == 0)
        die("unknown target %s", options.target);
    g_free(options.target);
    g_free(options.skew);
    return passed == ran ? 0 : 1;
}
