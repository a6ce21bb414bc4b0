#include "plan/target_trees.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"
#include "headers/request.h"
#include "clang/compiler_choice.h"

#include <string.h>

/* One project on a target that it was not configured for. */
typedef struct {
    const Project *project;
    const Target *target;
    GPtrArray *jobs;           /* HeaderJob: those with the host's answers */
    GPtrArray *configurations; /* Configuration: one for each of them */
    Strings *unsettled;        /* the generated values on which its pads rest */
    Tree *tree;                /* NULL where it is not configured */
    bool was_run;              /* its configure, whether that has failed or not */
    Workspace workspace;
    Selection selection;
    Outcome *outcome; /* of the second reading, which is not reported */
    Matrix *matrix;
    GError *problem; /* why that reading is missing or is not whole */
} TargetTree;

static const Flags *flags_of(const HeaderRequest *request)
{
    return request->commands->len   ? ((const SourceCommand *)request->commands->pdata[0])->flags
           : request->readings->len ? ((const Reading *)request->readings->pdata[0])->flags
                                    : NULL;
}

static void add_unsettled(TargetTree *own, const HeaderJob *job)
{
    const Strings *settled = job->request->settled;
    GHashTableIter each;
    const char *name = NULL;
    for (g_hash_table_iter_init(&each, job->generated_values);
         g_hash_table_iter_next(&each, (void **)&name, NULL);)
        if (!settled || !wildcard_matches_any(settled, name))
            strings_add_once(own->unsettled, name);
}

static GPtrArray *list_target_trees(Arena *arena, const Matrix *matrix)
{
    GPtrArray *list = arena_list(arena);
    EACH (const Cell, cell, matrix->cells) {
        HeaderJob *job = matrix->jobs->pdata[cell_index];
        const Flags *flags = flags_of(job->request);
        if (!flags || build_is_for(job->target, flags) ||
            g_hash_table_contains(job->failures, NULL))
            continue;
        TargetTree *own = NULL;
        EACH (TargetTree, known, list)
            own = known->project == cell->project && known->target == job->target ? known : own;
        if (!own) {
            own = ARENA_NEW(arena, TargetTree);
            *own = (TargetTree){cell->project, job->target, arena_list(arena), arena_list(arena),
                                .unsettled = arena_list(arena)};
            g_ptr_array_add(list, own);
        }
        Configuration *configuration =
            arena_copy(arena, cell->configuration, sizeof *configuration);
        configuration->tree = NULL;
        g_ptr_array_add(own->configurations, configuration);
        g_ptr_array_add(own->jobs, job);
        add_unsettled(own, job);
    }
    return list;
}

static bool can_be_configured(const Tree *tree)
{
    return tree && tree->system && tree->system->configure_for_cross;
}

static Tree *configure(TargetTree *own, GError **error)
{
    const Target *target = own->target;
    const Tree *host = own->project->tree;
    if (!can_be_configured(host))
        return fail_null(error, "the input has no configure step that can be run again");
    if (!strstr(target->name, "-linux-") || target_uses_zig(target) || target->sysroot)
        return fail_null(error, "only Linux without a sysroot is configured for");
    g_autoptr(Strings) compiler = g_ptr_array_new();
    const HeaderJob *job = own->jobs->pdata[0];
    g_autoptr(Tree) tree = compiler_command(target, flags_of(job->request), compiler, error)
                               ? tree_open(host->site.build_folder, error)
                               : NULL;
    if (!tree)
        return NULL;
    tree->site.cross = cross_new(tree->arena, target, compiler, error);
    if (!tree->site.cross)
        return NULL;
    own->was_run = true;
    if (tree_describe(tree, own->workspace.workers, own->workspace.cache_folder, error))
        return g_steal_pointer(&tree);
    g_prefix_error(error, "its configure fails: ");
    return NULL;
}

static void configure_one(void *item, void *context G_GNUC_UNUSED)
{
    TargetTree *own = item;
    own->tree = configure(own, &own->problem);
}

static void plan(TargetTree *own, const Selection *selection, const Code *code)
{
    Arena *arena = own->workspace.arena;
    arena_own(arena, own->tree, (GDestroyNotify)tree_free);
    own->workspace.sources = arena_own(arena, sources_new(), (GDestroyNotify)sources_free);
    own->outcome = arena_own(arena, outcome_new(), (GDestroyNotify)outcome_free);
    own->selection = *selection;
    own->selection.configurations = own->configurations;
    own->selection.targets = arena_list(arena);
    g_ptr_array_add(own->selection.targets, (void *)own->target);
    Purpose purpose = own->project->purpose;
    purpose.verify = false;
    Code chosen = {own->tree, code->tree == own->project->tree ? code->folders : arena_list(arena),
                   code->files};
    own->matrix = matrix_plan(&own->workspace, &own->selection, &chosen, &purpose, own->outcome,
                              &own->problem);
}

static bool is_run_by(const Flags *flags, const Strings *compiler)
{
    return flags->compiler &&
           g_str_equal(path_name(flags->compiler), path_name(compiler->pdata[0]));
}

/* A project may name its compiler itself, and so be configured for the host again. */
static bool compiles_for_target(const TargetTree *own)
{
    const GPtrArray *commands = ((const HeaderJob *)own->matrix->jobs->pdata[0])->request->commands;
    const Cross *cross = own->tree->site.cross;
    EACH (const SourceCommand, command, commands)
        if (build_is_for(own->target, command->flags) || is_run_by(command->flags, cross->c) ||
            is_run_by(command->flags, cross->cxx))
            return true;
    return commands->len == 0;
}

static void finish(TargetTree *own)
{
    if (!compiles_for_target(own))
        fail(&own->problem, "the project has chosen a compiler for another machine");
    matrix_finish(own->matrix, &own->selection, own->outcome);
    ledger_report(own->outcome->ledger, false, own->outcome->findings);
    EACH (const Finding, finding, own->outcome->findings->items)
        /* The tree's libraries are the host's. */
        if (finding->severity == SEVERITY_UNCHECKED && !own->problem &&
            !(finding->entry && finding->entry->kind == ENTRY_LIBRARY))
            fail(&own->problem, "as configured for it, %s: %s", finding->subject, finding->message);
}

/* The host's choice of sources or values need not compile for the target. */
static void excuse_parse_errors(const HeaderJob *job)
{
    EACH (Finding, finding, job->findings->items)
        if (finding->rule == RULE_PARSE_ERROR) {
            finding_reclassify(finding, RULE_HEADER_SKIPPED);
            finding->details = NULL;
            finding->message = NOT_CHECKED "it does not parse as the host has configured it, and "
                                           "the target's own configure stands for that";
        }
    job->model->partial = findings_count(job->findings, SEVERITY_UNCHECKED) > 0;
}

static bool has_finding(const Findings *findings, const Finding *like)
{
    EACH (const Finding, finding, findings->items)
        if (finding->rule == like->rule && finding->configuration == like->configuration &&
            finding->place.file == like->place.file && finding->place.line == like->place.line)
            return true;
    return false;
}

/* A source that the target's configure leaves out keeps what the host's answers give it. */
static bool is_left_out(const char *file, const HeaderJob *second)
{
    return file && role_is_source(path_role(file)) &&
           !g_hash_table_contains(second->replayed, file);
}

/* An exact size that configure has measured on the host says nothing of the target. */
static bool drop_hosts_assertions(const TargetTree *own, const HeaderJob *job,
                                  const HeaderJob *second)
{
    GPtrArray *findings = job->findings->items;
    guint before = findings->len;
    for (guint i = findings->len; i-- > 0;) {
        const Finding *finding = findings->pdata[i];
        if (finding->rule == RULE_SIZE_ASSERTION &&
            g_hash_table_contains(second->replayed, finding->place.file) &&
            !is_left_out(finding->source, second) && !has_finding(own->outcome->findings, finding))
            g_ptr_array_remove_index(findings, i);
    }
    return findings->len < before;
}

/* Any error may be an assertion. Returns whether there is one that the host's answers do not give.
 */
static bool take_failures(const TargetTree *own, const HeaderJob *job)
{
    guint before = job->findings->items->len;
    EACH (const Finding, finding, own->outcome->findings->items)
        if ((finding->rule == RULE_SIZE_ASSERTION || finding->rule == RULE_PARSE_ERROR) &&
            finding->configuration == job->model->configuration &&
            !has_finding(job->findings, finding))
            findings_add(job->findings, finding->rule, job->model, finding->subject, finding->place,
                         "%s", finding->message);
    return job->findings->items->len > before;
}

/* Whether the target has read all that a pad came from. Every source gives a built-in type the same
 * size. */
static bool is_read_by(const Pad *pad, const HeaderJob *second)
{
    bool is_of_record = pad->payload_type && type_is_record(type_core(pad->payload_type));
    for (guint i = 0; is_of_record && i < pad->files->len; i++)
        if (is_left_out(pad->files->pdata[i], second))
            return false;
    return g_hash_table_contains(second->replayed, pad->place.file);
}

/* Whether the reading with the target's own answers takes the place of this pad. An exact size of a
 * built-in type is no pad where it holds. */
static bool is_replaced(const Pad *pad, const HeaderJob *second, bool overrules)
{
    const Pad *there = model_find_pad(second->model, pad);
    bool is_hosts_size =
        overrules && pad->kind == PAD_EXACT && pad_is_broken(pad) && is_read_by(pad, second);
    if (!there)
        return (pad->unknown && pad->of_failed_parse) || is_hosts_size;
    return !there->unknown && (pad->unknown || (is_hosts_size && !pad_is_broken(there)));
}

/* Returns whether any has other figures than the host's answers give. */
static bool take_pads(Model *model, const HeaderJob *second, bool is_whole, bool overrules)
{
    bool differs = false;
    g_autoptr(GPtrArray) pads = g_ptr_array_new();
    EACH (Pad, pad, model->pads) {
        if (is_whole && is_replaced(pad, second, overrules))
            differs |= !pad->unknown;
        else
            g_ptr_array_add(pads, pad);
    }
    EACH (Pad, pad, second->model->pads) {
        const Pad *known = model_find_pad(model, pad);
        if (pad->unknown ? known || pad->of_failed_parse : known && pad_figures_equal(known, pad))
            continue;
        differs |= known || !pad->tentative;
        g_ptr_array_add(pads, pad);
    }
    model->pads_by_host = model->pads;
    model->pads = arena_list(model->arena);
    g_ptr_array_extend(model->pads, pads, NULL, NULL);
    model_settle_pads(model);
    return differs;
}

static bool builds_every_source(const TargetTree *own)
{
    EACH (const Compile, compile, own->project->tree->build->compiles)
        EACH (const char, source, compile->sources)
            if (!tree_compiles_of(own->tree, source))
                return false;
    return true;
}

/* Returns whether the target has another value for any. */
static bool add_different(const HeaderJob *job, const HeaderJob *second, Strings *different)
{
    bool any = false;
    GHashTableIter each;
    const char *name = NULL;
    void *value = NULL;
    for (g_hash_table_iter_init(&each, job->generated_values);
         g_hash_table_iter_next(&each, (void **)&name, &value);)
        if (value != g_hash_table_lookup(second->generated_values, name)) {
            strings_add_once(different, name);
            any |= g_hash_table_contains(second->generated_values, name);
        }
    return any;
}

static void take_figures(const TargetTree *own, HostValues *values, Strings *different)
{
    EACH (const HeaderJob, job, own->jobs) {
        const HeaderJob *second = own->matrix->jobs->pdata[job_index];
        /* Otherwise a failure with the host's answers may be that of a source which is left out. */
        bool overrules =
            !own->problem && (add_different(job, second, different) || builds_every_source(own));
        values->needs_configure |= take_pads(job->model, second, !own->problem, overrules);
        values->needs_configure |= take_failures(own, job);
        if (own->problem)
            continue;
        values->needs_configure |= overrules && drop_hosts_assertions(own, job, second);
        values->needs_configure |= job->model->partial;
        excuse_parse_errors(job);
        strings_add_all(job->covered, second->covered);
    }
}

static void note_assumption(const TargetTree *own, HostValues *values, Outcome *outcome)
{
    const char *cause = g_intern_string(own->problem->message);
    values->needs_configure = true;
    if (can_be_configured(own->project->tree)) {
        strings_add_once(outcome->log,
                         intern_take(g_strconcat(own->target->name, ": ", cause, NULL)));
        strings_add_once(
            outcome->ledger->limits,
            intern_take(g_strconcat("as configured for the host on ", own->target->name, NULL)));
    }
    /* What was not read there may be a source or a flag that only this target has. */
    if (own->unsettled->len == 0 && !own->was_run)
        return;
    EACH (const char, name, own->unsettled)
        strings_add_once(values->assumed, name);
    strings_add_once(values->targets, own->target->name);
    strings_add_once(values->causes, cause);
}

static void read_again(const GPtrArray *needed, const Selection *selection, const Code *code,
                       const Workspace *workspace)
{
    Workers *quiet = arena_copy(workspace->arena, workspace->workers, sizeof *quiet);
    quiet->show_progress = false;
    EACH (TargetTree, own, needed) {
        own->workspace = *workspace;
        own->workspace.workers = quiet;
    }
    parallel_map(workspace->workers, "configuring for other targets", needed, configure_one, NULL);
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();
    EACH (TargetTree, own, needed) {
        if (own->tree)
            plan(own, selection, code);
        if (own->matrix)
            g_ptr_array_add(matrices, own->matrix);
    }
    matrices_parse(workspace->workers, "reading headers for other targets", matrices);
    EACH (TargetTree, own, needed)
        if (own->tree && own->matrix)
            finish(own);
}

HostValues matrix_configure_targets(const Matrix *matrix, const Selection *selection,
                                    const Code *code, Outcome *outcome)
{
    const Workspace *workspace = ((const Project *)matrix->projects->pdata[0])->workspace;
    Arena *arena = workspace->arena;
    HostValues values = {arena_list(arena), arena_list(arena), arena_list(arena), arena_list(arena),
                         false};
    GPtrArray *needed = list_target_trees(arena, matrix);
    for (guint i = needed->len; selection->contract->same_on_every_target && i-- > 0;)
        if (((const TargetTree *)needed->pdata[i])->unsettled->len == 0)
            g_ptr_array_remove_index(needed, i);
    read_again(needed, selection, code, workspace);
    Strings *different = arena_list(arena);
    EACH (TargetTree, own, needed) {
        if (own->matrix)
            take_figures(own, &values, different);
        if (own->problem)
            note_assumption(own, &values, outcome);
        g_clear_error(&own->problem);
    }
    EACH (const TargetTree, own, needed)
        EACH (const char, name, own->unsettled)
            if (!strings_have(different, name) && !strings_have(values.assumed, name))
                strings_add_once(values.same, name);
    values.needs_configure |= needed->len == 0;
    strings_sort(values.same);
    strings_sort(values.assumed);
    return values;
}
