#include "plan/matrix.h"

#include "base/paths.h"
#include "plan/accounts.h"
#include "plan/readings.h"

typedef struct {
    const Project *project;
    Planner *planner;
} Plan;

static bool make_plan(Workspace *workspace, const Selection *selection, const Code *code,
                      const Purpose *purpose, Plan *plan, Matrix *matrix, Outcome *outcome,
                      GError **error)
{
    Project *project = project_open(workspace, selection, code, purpose, outcome, error);
    if (!project)
        return false;
    *plan = (Plan){project, planner_new(project, selection->flags, outcome->roots)};
    g_ptr_array_add(matrix->projects, project);
    EACH (PadRule, rule, project->pad_rules)
        if (!g_ptr_array_find(matrix->pad_rules, rule, NULL))
            g_ptr_array_add(matrix->pad_rules, rule);
    strings_add_all(outcome->files_read, project->public_headers);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    EACH (char, header, project->public_headers)
        g_hash_table_add(listed, header);
    EACH (const char, header, project->headers)
        if (!g_hash_table_contains(listed, header))
            strings_add(outcome->files_read, header);
    if (project->tree)
        strings_add(outcome->log,
                    arena_printf(workspace->arena, "%s tree: %s, from the sources in %s",
                                 project->tree->kind, project->tree->build_folder,
                                 project->tree->source_folder));
    return true;
}

static HeaderJob *make_job(Workspace *workspace, const Selection *selection,
                           const HeaderRequest *request, const Configuration *configuration,
                           const Target *target, Outcome *outcome)
{
    GPtrArray *macros = arena_list(workspace->arena);
    g_ptr_array_extend(macros, selection->contract->macros, NULL, NULL);
    g_ptr_array_extend(macros, target->macros, NULL, NULL);
    g_ptr_array_extend(macros, configuration->macros, NULL, NULL);
    HeaderJob *job = ARENA_NEW(workspace->arena, HeaderJob);
    *job = (HeaderJob){
        .request = request,
        .target = target,
        .macros = macros,
        .model = outcome_keep(outcome, model_new(target->name, configuration->name)),
        .log = arena_list(workspace->arena),
        .limits = arena_list(workspace->arena),
        .type_names_seen = arena_list(workspace->arena),
        .parsed = arena_table(workspace->arena, NULL, NULL),
        .visible = arena_table(workspace->arena, NULL, NULL),
        .failures = arena_table(workspace->arena, NULL, NULL),
        .macros_seen = arena_table(workspace->arena, g_str_hash, g_str_equal),
    };
    job->model->abi = target->abi;
    return job;
}

static bool make_jobs(Workspace *workspace, const Selection *selection, const Code *code,
                      const Purpose *purpose, GPtrArray *jobs, Matrix *matrix, Outcome *outcome,
                      GError **error)
{
    Plan common = {0};
    EACH (const Configuration, configuration, selection->configurations) {
        Plan own = {0};
        Plan *plan = configuration->tree ? &own : &common;
        Code chosen = *code;
        if (configuration->tree) {
            chosen.folders = arena_list(workspace->arena);
            chosen.tree = workspace_tree(workspace, configuration->tree, error);
            if (!chosen.tree)
                return false;
        }
        if (!plan->project &&
            !make_plan(workspace, selection, &chosen, purpose, plan, matrix, outcome, error))
            return false;
        const HeaderRequest *request = planner_request(plan->planner, configuration, error);
        if (!request)
            return false;
        EACH (const Target, target, selection->targets) {
            HeaderJob *job =
                make_job(workspace, selection, request, configuration, target, outcome);
            strings_add_all(job->model->excluded_pads, plan->project->excluded_pads);
            Cell cell = {configuration, plan->project, job->model, job->type_names_seen};
            g_ptr_array_add(jobs, job);
            g_ptr_array_add(matrix->cells, arena_copy(workspace->arena, &cell, sizeof cell));
        }
    }
    return true;
}

static void *warm_up(void *unused)
{
    headers_warm_up();
    return unused;
}

static void read_job(void *item, void *context G_GNUC_UNUSED)
{
    HeaderJob *job = item;
    job->findings = findings_new();
    headers_read(job);
}

static void warn_of_unused_macros(const GPtrArray *macros, const GPtrArray *jobs, Outcome *outcome)
{
    EACH (const MacroSetting, macro, macros) {
        /* The C library reads the reserved names. */
        bool seen = macro->shipped || macro->name[0] == '_' || g_str_equal(macro->name, "NDEBUG");
        EACH (const HeaderJob, job, jobs)
            seen |= job->model->partial || g_hash_table_contains(job->macros_seen, macro->name);
        if (!seen)
            findings_add(outcome->findings, RULE_MACRO_UNUSED, NULL, macro->name, (Place){0},
                         "the contract sets %s, which no header that was read mentions",
                         macro->name);
    }
}

Matrix *matrix_plan(Workspace *workspace, const Selection *selection, const Code *code,
                    const Purpose *purpose, Outcome *outcome, GError **error)
{
    Arena *arena = workspace->arena;
    Matrix *matrix = ARENA_NEW(arena, Matrix);
    *matrix = (Matrix){arena_list(arena), arena_list(arena), arena_list(arena), arena_list(arena),
                       arena_list(arena)};
    return make_jobs(workspace, selection, code, purpose, matrix->jobs, matrix, outcome, error)
               ? matrix
               : NULL;
}

void matrices_parse(const Workers *workers, const char *activity, const GPtrArray *matrices)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    EACH (const Matrix, matrix, matrices)
        g_ptr_array_extend(jobs, matrix->jobs, NULL, NULL);
    parallel_map(workers, activity, jobs, read_job, NULL);
}

GThread *matrix_warm_up(void)
{
    return g_thread_new("load", warm_up, NULL);
}

void matrix_finish(const Matrix *matrix, const Selection *selection, Outcome *outcome)
{
    const GPtrArray *jobs = matrix->jobs;
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    matrix_add_models(matrix, models);
    models_drop_tentative_pads(models);
    EACH (const HeaderJob, job, jobs) {
        account_for_job(((const Cell *)matrix->cells->pdata[job_index])->project, job);
        GHashTableIter each;
        const char *path = NULL;
        for (g_hash_table_iter_init(&each, job->visible);
             job_index == 0 && g_hash_table_iter_next(&each, (void **)&path, NULL);)
            if (!path_below(path, "/usr") ||
                inventory_relative(((const Cell *)matrix->cells->pdata[0])->project->inventory,
                                   path) != path)
                strings_add(matrix->visible, path);
        findings_absorb(outcome->findings, job->findings);
        EACH (const char, line, job->log)
            strings_add_once(outcome->log, line);
        EACH (const char, limit, job->limits)
            strings_add_once(outcome->ledger->limits, limit);
    }
    warn_of_unused_macros(selection->contract->macros, jobs, outcome);
    EACH (const Configuration, configuration, selection->configurations)
        warn_of_unused_macros(configuration->macros, jobs, outcome);
}

Matrix *matrix_read(Workspace *workspace, const Selection *selection, const Code *code,
                    const Purpose *purpose, Outcome *outcome, GError **error)
{
    GThread *loader = matrix_warm_up();
    Matrix *matrix = matrix_plan(workspace, selection, code, purpose, outcome, error);
    if (matrix) {
        parallel_map(workspace->workers, "reading headers", matrix->jobs, read_job, NULL);
        matrix_finish(matrix, selection, outcome);
    }
    g_thread_join(loader);
    return matrix;
}

void matrix_add_models(const Matrix *matrix, GPtrArray *models)
{
    EACH (const Cell, cell, matrix->cells)
        g_ptr_array_add(models, cell->model);
}
