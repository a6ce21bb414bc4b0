/* Compares what `abicheck show` says of a batch of samples with the oracle's figures. */
#include "generated/soak.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

typedef struct {
    const Setup *setup;
    const char *folder;
    Reader reader;
    const GPtrArray *passing; /* the oracle's, for each record; NULL where it gives none */
} Trial;

/* The shown types, by name. */
static json_t *show(const Trial *trial, const char *name, int *status)
{
    g_autofree char *out = NULL;
    *status =
        run_in(trial->folder, &out, "abicheck show %s --expand --format json -c none -j 1 %s%s",
               name, trial->reader == READER_DWARF ? "types.o" : "types.h -t ",
               trial->reader == READER_DWARF ? "" : trial->setup->triple);
    json_auto_t *report = json_loads(out, 0, NULL);
    const json_t *types = json_object_get(report, "types");
    json_t *by_name = json_object();
    for (size_t i = 0; i < json_array_size(types); i++) {
        json_t *type = json_array_get(types, i);
        json_object_set(by_name, json_string_value(json_object_get(type, "name")), type);
    }
    return by_name;
}

static char *difference(const json_t *object, const char *subject, const char *key, uint64_t gcc)
{
    const json_t *ours = json_object_get(object, key);
    if (!json_is_integer(ours))
        return g_strdup_printf("%s has no %s", subject, key);
    if ((uint64_t)json_integer_value(ours) == gcc)
        return NULL;
    return g_strdup_printf("%s: %s is %lld, and gcc says %" PRIu64, subject, key,
                           json_integer_value(ours), gcc);
}

static char *difference_in_members(const json_t *type, const Record *record, const uint64_t *gcc)
{
    const json_t *members = json_object_get(type, "members");
    guint next = 0;
    for (size_t i = 0; i < json_array_size(members); i++) {
        const json_t *member = json_array_get(members, i);
        const char *path = json_string_value(json_object_get(member, "name"));
        if (next == record->probes->len ||
            strcmp(path, g_array_index(record->probes, Probe, next).path) != 0) {
            /* A member of another record, which has its own probes. */
            if (strchr(path, '.'))
                continue;
            return g_strdup_printf("%s is out of place", path);
        }
        char *found = difference(member, path, "offset_bits", *gcc++);
        found = found ? found : difference(member, path, "size_bits", *gcc++);
        if (found)
            return found;
        next++;
    }
    return next == record->probes->len
               ? NULL
               : g_strdup_printf("%s is missing", g_array_index(record->probes, Probe, next).path);
}

static Result judge(const Trial *trial, const json_t *shown, const Record *record,
                    const uint64_t *gcc, const char *passing, char **complaint)
{
    const json_t *type = json_object_get(shown, record->name);
    /* A pattern leaves out what is not known; only a name makes abicheck say so. */
    int status = 0;
    json_auto_t *alone = type ? NULL : show(trial, record->name, &status);
    type = type ? type : json_object_get(alone, record->name);
    if (!type && status == 2)
        return REFUSED;
    *complaint = difference(type, record->name, "size_bytes", gcc[0]);
    if (!*complaint)
        *complaint = difference_in_members(type, record, gcc + 2);
    /* A value of no size travels nowhere. */
    g_autofree char *ours = !*complaint && passing && gcc[0] > 0 ? shown_passing(type) : NULL;
    if (ours && strcmp(ours, passing) != 0)
        *complaint =
            g_strdup_printf("%s travels as '%s', and zig says '%s'", record->name, ours, passing);
    if (*complaint)
        return DISAGREED;
    g_autofree char *alignment = difference(type, record->name, "align_bytes", gcc[1]);
    if (trial->reader == READER_DWARF && json_is_true(json_object_get(type, "align_inferred")))
        return alignment ? MISINFERRED : AGREED_BY_INFERENCE;
    *complaint = g_steal_pointer(&alignment);
    return *complaint ? DISAGREED : AGREED;
}

static Tally tally_reader(const Trial *trial, const GPtrArray *samples, const uint64_t *gcc)
{
    Tally tally = {.complaints = g_new0(char *, samples->len), .sample_count = samples->len};
    int status = 0;
    json_auto_t *shown = show(trial, RECORD_PATTERN, &status);
    guint position = 0;
    if (json_object_size(shown) == 0)
        die("abicheck shows no type in %s, with exit status %d", trial->folder, status);
    for (guint i = 0; i < samples->len; i++) {
        const GArray *records = ((const Sample *)samples->pdata[i])->records;
        for (guint j = 0; j < records->len; j++) {
            const Record *record = &g_array_index(records, Record, j);
            g_autofree char *complaint = NULL;
            tally.counts[judge(trial, shown, record, gcc,
                               trial->passing ? trial->passing->pdata[position++] : NULL,
                               &complaint)]++;
            if (!tally.complaints[i] && complaint)
                tally.complaints[i] = g_strconcat(
                    trial->passing ? ((const Sample *)samples->pdata[i])->text->str : "", complaint,
                    NULL);
            gcc += 2 + 2 * (size_t)record->probes->len;
        }
    }
    return tally;
}

void trial_run(const Setup *setup, GPtrArray *samples, Tally tallies[READER_COUNT])
{
    g_autofree char *folder = g_dir_make_tmp("abicheck-soak-XXXXXX", NULL);
    if (!folder)
        die("cannot make a temporary folder");
    if (setup->zig)
        oracle_drop_refused(setup, samples, folder);
    g_autofree char *header = samples_header(samples);
    write_in(folder, "types.h", header);
    g_autoptr(GArray) figures = oracle_figures(setup, samples, folder);
    g_autoptr(GPtrArray) passing = setup->zig ? oracle_passing(setup, samples, folder) : NULL;
    for (Reader reader = 0; reader < READER_COUNT; reader++)
        tallies[reader] = setup->zig && reader == READER_DWARF
                              ? (Tally){0}
                              : tally_reader(&(Trial){setup, folder, reader, passing}, samples,
                                             (void *)figures->data);
    g_autofree char *quoted = g_shell_quote(folder);
    run_in(NULL, NULL, "rm -r %s", quoted);
}

void tallies_clear(Tally tallies[READER_COUNT])
{
    for (Tally *tally = tallies; tally < tallies + READER_COUNT; tally++) {
        for (unsigned i = 0; i < tally->sample_count; i++)
            g_free(tally->complaints[i]);
        g_free(tally->complaints);
    }
}
