/* A batch of trees shares one compile_commands.json, so that `check` starts once for all of them.
 * gcc gets one source of each tree in a unit, with all of their flags. For each pad and target, the
 * least free bytes of `check` and of `check --every-file` must be the least that gcc gives. */
#include "generated/soak.h"
#include "generated/tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH_TREES = 250,
    TARGET_COUNT = 2,
    NOT_FOUND = G_MAXINT,
};

typedef enum {
    BY_GCC,
    BY_CHECK,
    BY_EVERY_FILE,
    JUDGE_COUNT,
} Judge;

static const char *const triples[TARGET_COUNT] = {"x86_64-linux-gnu", "i686-linux-gnu"};

typedef struct {
    int least_free[JUDGE_COUNT];
    int most_free; /* by gcc */
} Figures;

typedef struct {
    const TreeOptions *options;
    unsigned first, count;
    char *folder;
    GPtrArray *trees;
    Figures (*pads)[TARGET_COUNT];
    unsigned differing, wrong[JUDGE_COUNT];
    char *shortest_complaint;
} Batch;

static Figures *figures_of(const Batch *batch, unsigned long pad, unsigned target)
{
    unsigned long index = pad - (unsigned long)batch->first * MOST_PADS;
    if (index >= (unsigned long)batch->count * MOST_PADS)
        die("no tree in %s has the pad %lu", batch->folder, pad);
    return &batch->pads[index][target];
}

static void write_tree(const Batch *batch, const Tree *tree, json_t *commands)
{
    g_auto(GStrv) files = g_regex_split_simple("^== ", tree->files->str, G_REGEX_MULTILINE, 0);
    for (char **file = files + 1; *file; file++) {
        char *text = strchr(*file, '\n');
        *text++ = '\0';
        g_autofree char *path = g_build_filename(batch->folder, tree->folder, *file, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        g_mkdir_with_parents(parent, 0700);
        write_in("/", path, text);
    }
    for (const TreeSource *at = tree->sources; at < tree->sources + tree->source_count; at++)
        json_array_append_new(commands,
                              json_pack("{ss ss so}", "directory", batch->folder, "file", at->path,
                                        "command",
                                        json_sprintf("%s%s%s -c %s", tree->is_cxx ? "g++" : "gcc",
                                                     at->dialect, at->flags, at->path)));
}

/* Sources of several trees, for one run of gcc. */
typedef struct {
    bool is_cxx;
    const char *dialect;
    const Tree *last;
    GString *flags, *text;
} OracleUnit;

static OracleUnit *unit_for(GArray *units, const Tree *tree, const TreeSource *source)
{
    for (guint i = 0; i < units->len; i++) {
        OracleUnit *unit = &g_array_index(units, OracleUnit, i);
        if (unit->is_cxx == tree->is_cxx && unit->last != tree &&
            g_str_equal(unit->dialect, source->dialect))
            return unit;
    }
    OracleUnit unit = {tree->is_cxx, source->dialect, NULL, g_string_new(""), g_string_new("")};
    g_array_append_val(units, unit);
    return &g_array_index(units, OracleUnit, units->len - 1);
}

static void add_to_unit(OracleUnit *unit, const Tree *tree, const TreeSource *source)
{
    unit->last = tree;
    g_string_append(unit->flags, source->flags);
    g_string_append_printf(unit->text, "#pragma pack()\n#include \"%s\"\n", source->path);
    for (unsigned pad = tree->first_pad; pad < tree->first_pad + tree->pad_count; pad++)
        g_string_append_printf(unit->text, "int free_%u = %d + ROOM%u - sizeof(struct item_%u);\n",
                               pad, FREE_BIAS, pad, pad);
}

static void compile_unit(const Batch *batch, const OracleUnit *unit, const char *name,
                         unsigned target)
{
    const char *skew = batch->options->skew;
    run_in(batch->folder, NULL, "%s-gcc -x %s -w -S -DORACLE%s%s %s %s -o oracle.s",
           triples[target], unit->is_cxx ? "c++" : "c", unit->dialect, unit->flags->str,
           skew ? skew : "", name);
    g_autoptr(GBytes) assembly = read_in(batch->folder, "oracle.s");
    for (char *at = (char *)g_bytes_get_data(assembly, NULL); (at = strstr(at, "\nfree_"));) {
        Figures *figures = figures_of(batch, strtoul(at + strlen("\nfree_"), &at, 10), target);
        int free_bytes = (int)strtol(at + strlen(":\n\t.long"), NULL, 10) - FREE_BIAS;
        figures->least_free[BY_GCC] = MIN(figures->least_free[BY_GCC], free_bytes);
        figures->most_free = MAX(figures->most_free, free_bytes);
    }
}

static void ask_gcc(const Batch *batch)
{
    g_autoptr(GArray) units = g_array_new(FALSE, FALSE, sizeof(OracleUnit));
    for (guint i = 0; i < batch->count; i++) {
        const Tree *tree = batch->trees->pdata[i];
        for (const TreeSource *at = tree->sources; at < tree->sources + tree->source_count; at++)
            add_to_unit(unit_for(units, tree, at), tree, at);
    }
    for (guint i = 0; i < units->len; i++) {
        OracleUnit *unit = &g_array_index(units, OracleUnit, i);
        g_autofree char *name = g_strdup_printf("oracle%u.txt", i);
        write_in(batch->folder, name, unit->text->str);
        for (unsigned target = 0; target < TARGET_COUNT; target++)
            compile_unit(batch, unit, name, target);
        g_string_free(unit->flags, TRUE);
        g_string_free(unit->text, TRUE);
    }
}

static void ask_abicheck(const Batch *batch, Judge judge)
{
    g_autofree char *out = NULL;
    run_in(batch->folder, &out, "abicheck check . -j 1 -t %s,%s --cache-dir .cache --format json%s",
           triples[0], triples[1], judge == BY_EVERY_FILE ? " --every-file" : "");
    json_t *report = json_loads(out, 0, NULL);
    if (!report)
        die("abicheck gave no report in %s", batch->folder);
    size_t i = 0;
    json_t *pad = NULL;
    json_array_foreach (json_object_get(report, "pads"), i, pad) {
        const char *name = strstr(json_string_value(json_object_get(pad, "file")), "/pad");
        const json_t *free_bytes = json_object_get(pad, "free_bytes");
        if (!name || !json_is_integer(free_bytes))
            continue;
        unsigned target =
            g_str_equal(json_string_value(json_object_get(pad, "target")), triples[1]);
        int *least =
            &figures_of(batch, strtoul(name + strlen("/pad"), NULL, 10), target)->least_free[judge];
        *least = MIN(*least, (int)json_integer_value(free_bytes));
    }
    json_decref(report);
}

static void complain(GString *complaint, unsigned pad, unsigned target, const Figures *figures)
{
    static const char *const judges[JUDGE_COUNT] = {"gcc", "check", "--every-file"};
    g_string_append_printf(complaint, "free bytes of item_%u on %s:", pad, triples[target]);
    for (Judge judge = 0; judge < JUDGE_COUNT; judge++)
        if (figures->least_free[judge] == NOT_FOUND)
            g_string_append_printf(complaint, " %s none", judges[judge]);
        else
            g_string_append_printf(complaint, " %s %d", judges[judge], figures->least_free[judge]);
    g_string_append_c(complaint, '\n');
}

static void keep_if_shortest(char **shortest, const char *complaint)
{
    if (complaint && (!*shortest || strlen(complaint) < strlen(*shortest))) {
        g_free(*shortest);
        *shortest = g_strdup(complaint);
    }
}

static void judge_tree(Batch *batch, const Tree *tree)
{
    g_autoptr(GString) complaint = g_string_new("");
    bool differs = false;
    bool is_wrong[JUDGE_COUNT] = {false};
    for (unsigned i = 0; i < tree->pad_count * TARGET_COUNT; i++) {
        unsigned pad = tree->first_pad + i / TARGET_COUNT;
        const Figures *figures = figures_of(batch, pad, i % TARGET_COUNT);
        const int *least = figures->least_free;
        if (least[BY_GCC] == NOT_FOUND)
            die("gcc gave no figure for item_%u in %s", pad, batch->folder);
        differs |= figures->most_free != least[BY_GCC];
        for (Judge judge = BY_CHECK; judge < JUDGE_COUNT; judge++)
            is_wrong[judge] |= least[judge] != least[BY_GCC];
        if (least[BY_CHECK] != least[BY_GCC] || least[BY_EVERY_FILE] != least[BY_GCC])
            complain(complaint, pad, i % TARGET_COUNT, figures);
    }
    batch->differing += differs;
    for (Judge judge = BY_CHECK; judge < JUDGE_COUNT; judge++)
        batch->wrong[judge] += is_wrong[judge];
    if (complaint->len == 0)
        return;
    for (const TreeSource *at = tree->sources; at < tree->sources + tree->source_count; at++)
        g_string_append_printf(complaint, "%s:%s%s\n", at->path, at->dialect, at->flags);
    g_string_append(complaint, tree->files->str);
    keep_if_shortest(&batch->shortest_complaint, complaint->str);
}

static void run_batch(void *item, void *unused G_GNUC_UNUSED)
{
    Batch *batch = item;
    batch->folder = g_dir_make_tmp("abicheck-trees-XXXXXX", NULL);
    if (!batch->folder)
        die("cannot make a temporary folder");
    batch->trees = g_ptr_array_new_with_free_func((GDestroyNotify)tree_free);
    batch->pads = g_malloc_n((gsize)batch->count * MOST_PADS, sizeof *batch->pads);
    for (unsigned i = 0; i < batch->count * MOST_PADS * TARGET_COUNT; i++)
        batch->pads[i / TARGET_COUNT][i % TARGET_COUNT] =
            (Figures){{NOT_FOUND, NOT_FOUND, NOT_FOUND}, G_MININT};
    json_t *commands = json_array();
    for (unsigned i = 0; i < batch->count; i++) {
        Tree *tree = tree_new(batch->options->seed, batch->first + i, batch->options->c_only);
        g_ptr_array_add(batch->trees, tree);
        write_tree(batch, tree, commands);
    }
    g_autofree char *database = json_dumps(commands, JSON_INDENT(1));
    json_decref(commands);
    write_in(batch->folder, "compile_commands.json", database);
    ask_gcc(batch);
    ask_abicheck(batch, BY_CHECK);
    ask_abicheck(batch, BY_EVERY_FILE);
    for (unsigned i = 0; i < batch->count; i++)
        judge_tree(batch, batch->trees->pdata[i]);
    run_in("/", NULL, "rm -r '%s'", batch->folder);
    g_ptr_array_unref(batch->trees);
    g_free(batch->pads);
    g_free(batch->folder);
}

bool tree_trials_run(const TreeOptions *options)
{
    unsigned count = (options->count + BATCH_TREES - 1) / BATCH_TREES;
    g_autofree Batch *batches = g_new0(Batch, count);
    GThreadPool *pool = g_thread_pool_new(run_batch, NULL, options->jobs, FALSE, NULL);
    for (unsigned i = 0; i < count; i++) {
        batches[i] = (Batch){.options = options,
                             .first = i * BATCH_TREES,
                             .count = MIN(BATCH_TREES, options->count - i * BATCH_TREES)};
        g_thread_pool_push(pool, &batches[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    Batch sum = {0};
    for (Batch *batch = batches; batch < batches + count; batch++) {
        sum.differing += batch->differing;
        for (Judge judge = BY_CHECK; judge < JUDGE_COUNT; judge++)
            sum.wrong[judge] += batch->wrong[judge];
        if (batch->shortest_complaint)
            printf("the shortest of a batch, from seed %d:\n%s\n", options->seed,
                   batch->shortest_complaint);
        g_free(batch->shortest_complaint);
    }
    printf("%8s %16s %12s %20s\n%8d %16u %12u %20u\n", "trees", "sources differ", "check wrong",
           "--every-file wrong", options->count, sum.differing, sum.wrong[BY_CHECK],
           sum.wrong[BY_EVERY_FILE]);
    return sum.wrong[BY_CHECK] + sum.wrong[BY_EVERY_FILE] == 0;
}
