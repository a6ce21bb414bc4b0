#include "run/commit_figures.h"

#include "headers/request.h"
#include "plan/matrix.h"
#include "revision/past.h"
#include "run/stored.h"

Figures figures_of(Arena *arena, const Pad *pad)
{
    return !pad || pad->unknown ? (Figures){0}
                                : (Figures){true, pad->payload_bytes, pad->pad_bytes,
                                            parts_of(arena, pad->payload_type)};
}

static void add_places(const Pad *pad, Strings *files)
{
    /* The place of a pad that the contract names is in the contract. */
    const char *file = pad->kind == PAD_NAMED && pad->payload_type
                           ? type_core(pad->payload_type)->place.file
                           : pad->place.file;
    if (file)
        strings_add_once(files, file);
}

static void add_files(const Gauge *gauge, const Pad *pad)
{
    for (guint i = 0; pad && i < pad->files->len; i++)
        g_hash_table_add(gauge->files, pad->files->pdata[i]);
}

Gauge gauge_new(const Since *since, const GPtrArray *olds, const GPtrArray *news)
{
    Arena *arena = since->run->arena;
    Gauge gauge = {since, arena, arena_list(arena), since->code, arena_table(arena, NULL, NULL)};
    Strings *files = arena_list(arena);
    EACH (const Model, model, news) {
        const Model *old = model_for(olds, model->configuration, model->target);
        EACH (const Pad, pad, model->pads) {
            const Pad *before = old ? model_find_pad(old, pad) : NULL;
            if (!before || before->unknown || pad->unknown ||
                (before->payload_bytes == pad->payload_bytes &&
                 before->pad_bytes == pad->pad_bytes))
                continue;
            Growth growth = {model, before, pad, since->revision, arena_list(arena)};
            g_ptr_array_add(gauge.growths, arena_copy(arena, &growth, sizeof growth));
            add_places(before, files);
            add_places(pad, files);
            add_files(&gauge, before);
            add_files(&gauge, pad);
        }
    }
    if (gauge.code.tree && gauge.code.folders->len == 0)
        gauge.code.files = files;
    return gauge;
}

static GPtrArray *files_of(Arena *arena, const Gauge *gauge, const Snapshot *snapshot)
{
    return snapshot->commit ? changed_files_list(arena, gauge->since->top, snapshot->commit, NULL)
                            : arena_list(arena);
}

bool gauge_take_todays(const Gauge *gauge, Snapshot *snapshot)
{
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *changed =
        snapshot->end == gauge->since->run->workspace ? files_of(arena, gauge, snapshot) : NULL;
    if (!changed)
        return false;
    EACH (const ChangedFile, file, changed)
        if (file->moved || past_bears_on(file->path, gauge->files))
            return false;
    snapshot->figures = arena_alloc(gauge->arena, gauge->growths->len * sizeof(Figures));
    EACH (const Growth, growth, gauge->growths)
        snapshot->figures[growth_index] = figures_of(gauge->arena, growth->pad);
    return true;
}

static Matrix *plan(const Gauge *gauge, const Snapshot *snapshot, Outcome *outcome)
{
    const GPtrArray *files = files_of(outcome->arena, gauge, snapshot);
    Workspace *workspace =
        files ? past_beside(outcome->arena, snapshot->end, gauge->since->top, files, NULL) : NULL;
    Code code = gauge->code;
    if (code.tree)
        code.tree = workspace_tree(snapshot->end, code.tree->site.build_folder, NULL);
    return workspace ? matrix_plan(workspace, gauge->since->run->selection, &code,
                                   &(Purpose){.pads = true}, outcome, NULL)
                     : NULL;
}

static void take_figures(const Gauge *gauge, Snapshot *snapshot, const Matrix *matrix)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    if (matrix)
        matrix_add_models(matrix, models);
    for (guint i = 0; matrix && i < matrix->jobs->len; i++)
        findings_free(((const HeaderJob *)matrix->jobs->pdata[i])->findings);
    snapshot->figures = arena_alloc(gauge->arena, gauge->growths->len * sizeof(Figures));
    EACH (const Growth, growth, gauge->growths) {
        const Model *model = model_for(models, growth->model->configuration, growth->model->target);
        const Pad *pad = model ? model_find_pad(model, growth->pad) : NULL;
        snapshot->figures[growth_index] = figures_of(gauge->arena, pad);
        add_files(gauge, pad);
    }
}

/* Planning shares the tree's answers and takes turns; the parses run side by side. */
static void measure_batch(const Gauge *gauge, const GPtrArray *snapshots)
{
    g_autoptr(GPtrArray) outcomes = g_ptr_array_new_with_free_func((GDestroyNotify)outcome_free);
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();
    g_autoptr(GPtrArray) planned = g_ptr_array_new();
    EACH (const Snapshot, snapshot, snapshots) {
        Outcome *outcome = outcome_new();
        g_ptr_array_add(outcomes, outcome);
        Matrix *matrix = plan(gauge, snapshot, outcome);
        g_ptr_array_add(matrices, matrix);
        if (matrix)
            g_ptr_array_add(planned, matrix);
    }
    matrices_parse(&(Workers){gauge->since->run->options->workers.jobs, false}, NULL, planned);
    EACH (Snapshot, snapshot, snapshots)
        take_figures(gauge, snapshot, matrices->pdata[snapshot_index]);
}

void gauge_measure(const Gauge *gauge, const GPtrArray *snapshots)
{
    const Workers *workers = &gauge->since->run->options->workers;
    for (guint next = 0; next < snapshots->len; next += workers->jobs) {
        progress_show(workers, "measuring commits", next, snapshots->len);
        measure_batch(gauge, &(GPtrArray){&snapshots->pdata[next],
                                          MIN(workers->jobs, snapshots->len - next)});
    }
    progress_end(workers);
}
