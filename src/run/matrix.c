#include "run/matrix.h"

#include "run/readings.h"

typedef struct {
    const Project *project;
    Planner *planner;
} Plan;

static bool make_plan(Run *run, const Inputs *inputs, const Purpose *purpose, Plan *plan,
                      Matrix *matrix, GError **error)
{
    Project *project = project_open(run, inputs, purpose, error);
    if (!project)
        return false;
    *plan = (Plan){project, planner_new(run, project)};
    g_ptr_array_add(matrix->projects, project);
    EACH (PadRule, rule, project->pad_rules)
        if (!g_ptr_array_find(matrix->pad_rules, rule, NULL))
            g_ptr_array_add(matrix->pad_rules, rule);
    strings_add_all(run->outcome->files_read, project->public_headers);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    EACH (char, header, project->public_headers)
        g_hash_table_add(listed, header);
    EACH (const char, header, project->headers)
        if (!g_hash_table_contains(listed, header))
            strings_add(run->outcome->files_read, header);
    if (project->tree)
        strings_add(run->outcome->log,
                    arena_printf(run->arena, "%s tree: %s, from the sources in %s",
                                 project->tree->kind, project->tree->build_folder,
                                 project->tree->source_folder));
    return true;
}

static HeaderJob *make_job(Run *run, const HeaderRequest *request,
                           const Configuration *configuration, const Target *target)
{
    GPtrArray *macros = arena_list(run->arena);
    g_ptr_array_extend(macros, run->contract->macros, NULL, NULL);
    g_ptr_array_extend(macros, target->macros, NULL, NULL);
    g_ptr_array_extend(macros, configuration->macros, NULL, NULL);
    HeaderJob *job = ARENA_NEW(run->arena, HeaderJob);
    *job = (HeaderJob){
        .request = request,
        .target = target,
        .macros = macros,
        .model = outcome_keep(run->outcome, model_new(target->name, configuration->name)),
        .log = arena_list(run->arena),
        .type_names_seen = arena_list(run->arena),
        .macros_seen = arena_list(run->arena),
    };
    return job;
}

static bool make_jobs(Run *run, const Inputs *inputs, const Purpose *purpose, GPtrArray *jobs,
                      Matrix *matrix, GError **error)
{
    Plan common = {0};
    EACH (const Configuration, configuration, run->configurations) {
        Plan own = {0};
        Plan *plan = configuration->tree ? &own : &common;
        Inputs chosen = *inputs;
        if (configuration->tree) {
            chosen.folders = arena_list(run->arena);
            chosen.tree = run_tree(run, configuration->tree, error);
            if (!chosen.tree)
                return false;
        }
        if (!plan->project && !make_plan(run, &chosen, purpose, plan, matrix, error))
            return false;
        const HeaderRequest *request = planner_request(plan->planner, configuration, error);
        if (!request)
            return false;
        EACH (const Target, target, run->targets) {
            HeaderJob *job = make_job(run, request, configuration, target);
            Cell cell = {configuration, plan->project, job->model, job->type_names_seen};
            g_ptr_array_add(jobs, job);
            g_ptr_array_add(matrix->cells, arena_copy(run->arena, &cell, sizeof cell));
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

static void warn_of_unused_macros(Run *run, const GPtrArray *macros, const GPtrArray *jobs)
{
    EACH (const MacroSetting, macro, macros) {
        /* The C library reads the reserved names. */
        bool seen = macro->name[0] == '_' || g_str_equal(macro->name, "NDEBUG");
        EACH (const HeaderJob, job, jobs)
            seen |= job->model->partial || strings_have(job->macros_seen, macro->name);
        if (!seen)
            findings_add(run->outcome->findings, RULE_MACRO_UNUSED, NULL, macro->name, (Place){0},
                         "the contract sets %s, which no header that was read mentions",
                         macro->name);
    }
}

Matrix *matrix_read(Run *run, const Inputs *inputs, const Purpose *purpose, GError **error)
{
    Matrix *matrix = ARENA_NEW(run->arena, Matrix);
    *matrix = (Matrix){arena_list(run->arena), arena_list(run->arena), arena_list(run->arena)};
    GPtrArray *jobs = arena_list(run->arena);
    GThread *loader = g_thread_new("load", warm_up, NULL);
    bool planned = make_jobs(run, inputs, purpose, jobs, matrix, error);
    if (planned)
        parallel_map(&run->options->workers, "reading headers", jobs, read_job, NULL);
    g_thread_join(loader);
    if (!planned)
        return NULL;
    EACH (const HeaderJob, job, jobs) {

        findings_absorb(run->outcome->findings, job->findings);
        EACH (const char, line, job->log)
            strings_add_once(run->outcome->log, line);
    }
    warn_of_unused_macros(run, run->contract->macros, jobs);
    EACH (const Configuration, configuration, run->configurations)
        warn_of_unused_macros(run, configuration->macros, jobs);
    return matrix;
}

void matrix_add_models(const Matrix *matrix, GPtrArray *models)
{
    EACH (const Cell, cell, matrix->cells)
        g_ptr_array_add(models, cell->model);
}
