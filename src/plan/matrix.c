#include "plan/matrix.h"

#include "base/paths.h"
#include "plan/accounts.h"
#include "plan/file_choice.h"
#include "plan/readings.h"

typedef struct {
    const Project *project;
    Planner *planner;
} Plan;

static bool make_plan(Workspace *workspace, const Selection *selection, const Code *code,
                      const Purpose *purpose, const Strings *exclude, Plan *plan, Outcome *outcome,
                      GError **error)
{
    Project *project = project_open(workspace, selection, code, purpose, exclude, outcome, error);
    if (project && project->tree && !purpose->interface)
        account_for_commands(project);
    if (project)
        *plan = (Plan){project, planner_new(project, selection->flags, outcome->roots)};
    return project != NULL;
}

static void add_project(Matrix *matrix, const Project *project, Outcome *outcome)
{
    g_ptr_array_add(matrix->projects, (void *)project);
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
                    arena_printf(project->workspace->arena, "%s tree: %s, from the sources in %s",
                                 project->tree->kind, project->tree->site.build_folder,
                                 project->tree->site.source_folder));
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
        .replayed = arena_table(workspace->arena, NULL, NULL),
        .covered = arena_list(workspace->arena),
        .uncovered = arena_list(workspace->arena),
        .visible = arena_table(workspace->arena, NULL, NULL),
        .failures = arena_table(workspace->arena, NULL, NULL),
        .generated_values = arena_table(workspace->arena, NULL, NULL),
        .macros_seen = arena_table(workspace->arena, g_str_hash, g_str_equal),
    };
    job->model->abi = target->abi;
    return job;
}

/* What matrix_plan was given. */
typedef struct {
    Workspace *workspace;
    const Selection *selection;
    const Purpose *purpose;
    Matrix *matrix;
    Outcome *outcome;
} Order;

/* A target that leaves files out has a plan of its own, as other sources must then stand in. */
static bool add_cells(const Order *order, const Code *code, const Plan *plan,
                      const Configuration *configuration, const ClientKind *client, GError **error)
{
    Workspace *workspace = order->workspace;
    const HeaderRequest *common = NULL;
    EACH (const Target, target, order->selection->targets) {
        Plan own = *plan;
        bool is_narrow = target->exclude->len > 0;
        if (is_narrow && !make_plan(workspace, order->selection, code, order->purpose,
                                    target->exclude, &own, order->outcome, error))
            return false;
        const HeaderRequest *request =
            common && !is_narrow ? common
                                 : planner_request(own.planner, configuration, client, error);
        if (!request)
            return false;
        common = is_narrow ? common : request;
        HeaderJob *job =
            make_job(workspace, order->selection, request, configuration, target, order->outcome);
        strings_add_all(job->model->excluded_pads, own.project->excluded_pads);
        job->model->client = client ? client->name : NULL;
        Cell cell = {configuration, plan->project, own.project, job->model, job->type_names_seen};
        g_ptr_array_add(order->matrix->jobs, job);
        g_ptr_array_add(order->matrix->cells, arena_copy(workspace->arena, &cell, sizeof cell));
    }
    return true;
}

/* Each further kind of client is a configuration of its own. The gate needs none, as it reads all
 * the commands and the least room counts. */
static bool add_clients(const Order *order, const Code *code, const Plan *plan,
                        const Configuration *configuration, GError **error)
{
    if (!code->tree || !order->purpose->interface)
        return add_cells(order, code, plan, configuration, NULL, error);
    const GPtrArray *kinds = client_kinds(plan->project);
    EACH (const ClientKind, client, kinds) {
        Configuration *own =
            arena_copy(order->workspace->arena, configuration, sizeof *configuration);
        if (client->name)
            own->name =
                configuration == order->selection->configurations->pdata[0]
                    ? client->name
                    : intern_take(g_strconcat(configuration->name, "-", client->name, NULL));
        if ((!client->name || !order->selection->configurations_stated) &&
            !add_cells(order, code, plan, own, client, error))
            return false;
    }
    return true;
}

static bool make_jobs(const Order *order, const Code *code, GError **error)
{
    Workspace *workspace = order->workspace;
    Plan common = {0};
    EACH (const Configuration, configuration, order->selection->configurations) {
        Plan own = {0};
        Plan *plan = configuration->tree ? &own : &common;
        Code chosen = *code;
        if (configuration->tree) {
            chosen.folders = arena_list(workspace->arena);
            chosen.tree = workspace_tree(workspace, configuration->tree, error);
            if (!chosen.tree)
                return false;
        }
        if (!plan->project) {
            if (!make_plan(workspace, order->selection, &chosen, order->purpose,
                           arena_list(workspace->arena), plan, order->outcome, error))
                return false;
            add_project(order->matrix, plan->project, order->outcome);
        }
        if (!add_clients(order, &chosen, plan, configuration, error))
            return false;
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
    return make_jobs(&(Order){workspace, selection, purpose, matrix, outcome}, code, error) ? matrix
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
    EACH (const HeaderJob, job, jobs) {
        account_for_job(((const Cell *)matrix->cells->pdata[job_index])->narrowed, job, outcome);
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

void matrix_add_models(const Matrix *matrix, GPtrArray *models)
{
    EACH (const Cell, cell, matrix->cells)
        g_ptr_array_add(models, cell->model);
}
