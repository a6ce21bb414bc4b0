#include "run/commits.h"

#include "headers/request.h"
#include "model/growth.h"
#include "plan/matrix.h"
#include "revision/git.h"
#include "revision/past.h"
#include "run/stored.h"

/* One pad at one commit. */
typedef struct {
    bool known;
    uint64_t payload_bytes, pad_bytes;
    GPtrArray *parts;
} Figures;

typedef struct {
    const Since *since;
    Arena *arena;
    GPtrArray *growths;
    Code code;            /* narrowed to the files with those pads */
    GHashTable *files;    /* the real paths that their units have read */
    GHashTable *measured; /* GitCommit -> Figures, one for each growth */
} Trace;

static Figures figures_of(Arena *arena, const Pad *pad)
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

static void add_files(Trace *trace, const Pad *pad)
{
    for (guint i = 0; pad && i < pad->files->len; i++)
        g_hash_table_add(trace->files, pad->files->pdata[i]);
}

static void find_growths(Trace *trace, const GPtrArray *olds, const GPtrArray *news)
{
    Strings *files = arena_list(trace->arena);
    EACH (const Model, new, news) {
        const Model *old = model_for(olds, new->configuration, new->target);
        EACH (const Pad, pad, new->pads) {
            const Pad *before = old ? model_find_pad(old, pad) : NULL;
            if (!before || before->unknown || pad->unknown ||
                (before->payload_bytes == pad->payload_bytes &&
                 before->pad_bytes == pad->pad_bytes))
                continue;
            Growth growth = {new, before, pad, trace->since->revision, arena_list(trace->arena)};
            g_ptr_array_add(trace->growths, arena_copy(trace->arena, &growth, sizeof growth));
            add_places(before, files);
            add_places(pad, files);
            add_files(trace, before);
            add_files(trace, pad);
        }
    }
    if (trace->code.tree && trace->code.folders->len == 0)
        trace->code.files = files;
}

static void take_figures(Trace *trace, const GitCommit *commit, const Matrix *matrix)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    if (matrix)
        matrix_add_models(matrix, models);
    for (guint i = 0; matrix && i < matrix->jobs->len; i++)
        findings_free(((const HeaderJob *)matrix->jobs->pdata[i])->findings);
    Figures *figures = arena_alloc(trace->arena, trace->growths->len * sizeof *figures);
    EACH (const Growth, growth, trace->growths) {
        const Model *model = model_for(models, growth->model->configuration, growth->model->target);
        const Pad *pad = model ? model_find_pad(model, growth->pad) : NULL;
        figures[growth_index] = figures_of(trace->arena, pad);
        add_files(trace, pad);
    }
    g_hash_table_insert(trace->measured, (void *)commit, figures);
}

/* Where the working files are as this commit left them, its figures are known already. */
static bool take_todays_figures(Trace *trace, const GitCommit *commit)
{
    g_autoptr(Arena) arena = arena_new();
    GPtrArray *changed = arena_list(arena);
    if (!git_add_files(arena, trace->since->top, commit->id, changed, NULL))
        return false;
    EACH (const GitFile, file, changed)
        if (file->moved || past_bears_on(file->path, trace->files))
            return false;
    Figures *figures = arena_alloc(trace->arena, trace->growths->len * sizeof *figures);
    EACH (const Growth, growth, trace->growths)
        figures[growth_index] = figures_of(trace->arena, growth->pad);
    g_hash_table_insert(trace->measured, (void *)commit, figures);
    return true;
}

/* Planning shares the tree's answers and takes turns; the parses run side by side. */
static void measure(Trace *trace, const GPtrArray *commits)
{
    const Run *run = trace->since->run;
    g_autoptr(GPtrArray) outcomes = g_ptr_array_new_with_free_func((GDestroyNotify)outcome_free);
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();
    g_autoptr(GPtrArray) planned = g_ptr_array_new();
    EACH (const GitCommit, commit, commits) {
        Outcome *outcome = outcome_new();
        g_ptr_array_add(outcomes, outcome);
        Workspace *workspace =
            past_workspace(outcome->arena, run->workspace, trace->since->top, commit->id, NULL);
        Matrix *matrix = workspace ? matrix_plan(workspace, run->selection, &trace->code,
                                                 &(Purpose){.pads = true}, outcome, NULL)
                                   : NULL;
        g_ptr_array_add(matrices, matrix);
        if (matrix)
            g_ptr_array_add(planned, matrix);
    }
    matrices_parse(&(Workers){run->options->workers.jobs, false}, NULL, planned);
    EACH (const GitCommit, commit, commits)
        take_figures(trace, commit, matrices->pdata[commit_index]);
}

static bool is_due(const Trace *trace, const GitCommit *commit)
{
    if (g_hash_table_contains(trace->measured, commit))
        return false;
    bool touches = !commit->paths;
    for (guint i = 0; !touches && i < commit->paths->len; i++)
        touches = past_bears_on(commit->paths->pdata[i], trace->files);
    return touches;
}

/* A commit may make a unit read another file, whose own commits then count too. */
static void measure_all_due(Trace *trace, const GPtrArray *log)
{
    const Workers *workers = &trace->since->run->options->workers;
    g_autoptr(GPtrArray) batch = g_ptr_array_new();

    for (guint files = 0; files != g_hash_table_size(trace->files);) {
        files = g_hash_table_size(trace->files);
        g_autoptr(GPtrArray) due = g_ptr_array_new();
        EACH (GitCommit, commit, log)
            if (is_due(trace, commit))
                g_ptr_array_add(due, commit);
        if (due->len > 0 && take_todays_figures(trace, due->pdata[due->len - 1]))
            g_ptr_array_remove_index(due, due->len - 1);
        for (guint next = 0; next < due->len;) {
            progress_show(workers, "measuring commits", next, due->len);
            g_ptr_array_set_size(batch, 0);
            while (next < due->len && batch->len < workers->jobs)
                g_ptr_array_add(batch, due->pdata[next++]);
            measure(trace, batch);
        }
    }
    progress_end(workers);
}

static void add_step(Arena *arena, Growth *growth, const GitCommit *commit, Figures *last,
                     Figures now)
{
    if (now.known && now.payload_bytes == last->payload_bytes && now.pad_bytes == last->pad_bytes) {
        *last = now;
        return;
    }
    GrowthStep step = {commit->id,
                       commit->subject,
                       .unknown = !now.known,
                       .payload_bytes_before = last->payload_bytes,
                       .payload_bytes = now.payload_bytes,
                       .pad_bytes = now.pad_bytes,
                       .members = now.known ? members_grown(arena, last->parts, now.parts)
                                            : arena_list(arena)};
    step.first_overflow = now.payload_bytes > now.pad_bytes &&
                          growth->before->payload_bytes <= growth->before->pad_bytes;
    EACH (const GrowthStep, earlier, growth->steps)
        step.first_overflow &= !earlier->first_overflow;
    g_ptr_array_add(growth->steps, arena_copy(arena, &step, sizeof step));
    *last = now.known ? now : *last;
}

bool commits_trace(const Since *since, const GPtrArray *old, const GPtrArray *new, GError **error)
{
    Arena *arena = since->run->arena;
    Trace trace = {since,
                   arena,
                   arena_list(arena),
                   since->code,
                   arena_table(arena, NULL, NULL),
                   arena_table(arena, NULL, NULL)};
    since->run->outcome->growths = trace.growths;
    find_growths(&trace, old, new);
    if (trace.growths->len == 0)
        return true;
    const GPtrArray *log = git_log(arena, since->top, since->commit, error);
    if (!log)
        return false;
    measure_all_due(&trace, log);
    EACH (Growth, growth, trace.growths) {
        Figures last = figures_of(arena, growth->before);
        EACH (const GitCommit, commit, log) {
            const Figures *figures = g_hash_table_lookup(trace.measured, commit);
            if (figures)
                add_step(arena, growth, commit, &last, figures[growth_index]);
        }
        add_step(arena, growth, &(GitCommit){.subject = "Uncommitted changes"}, &last,
                 figures_of(arena, growth->pad));
    }
    return true;
}
