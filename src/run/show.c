#include "run/show.h"

#include "base/error.h"
#include "base/words.h"
#include "plan/definitions.h"
#include "run/inputs.h"
#include "run/libraries.h"
#include "run/stored.h"

#include <string.h>

static bool read_binaries(Run *run, const Strings *paths, const Strings *names, GPtrArray *models,
                          GError **error)
{
    BinaryRequest request = run_binary_request(run);
    request.type_names = names;
    request.local_types = true;
    EACH (const char, path, paths) {
        Model *model = run_read_binary(run, path, &request, error);
        if (!model || (model->no_debug_info && !fail(error, "%s", model->no_debug_info)))
            return false;
        entry_check(library_entry(run, model));
        g_ptr_array_add(models, model);
    }
    return true;
}

static bool has_definition(const GPtrArray *types)
{
    EACH (const Type, type, types)
        if (!type_element(type)->incomplete)
            return true;
    return false;
}

/* A typedef's own unit may only declare the struct that another unit defines. */
static bool read_behind_typedefs(Run *run, const Strings *paths, const char *name,
                                 GPtrArray *models, GError **error)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    strings_add(names, name);
    if (!read_binaries(run, paths, names, models, error))
        return false;
    EACH (const Model, model, models) {
        g_autoptr(GPtrArray) types = model_types_named(model, name);
        if (types->len > 0 && !has_definition(types) && type_core(types->pdata[0])->name)
            strings_add_once(names, type_core(types->pdata[0])->name);
    }
    if (names->len == 1)
        return true;
    g_ptr_array_set_size(models, 0);
    return read_binaries(run, paths, names, models, error);
}

static bool refuse_unknown(Run *run, const Inputs *inputs, const Matrix *matrix, const char *name,
                           GError **error)
{
    GPtrArray *known = arena_list(run->arena);
    if (matrix) {
        EACH (const Cell, cell, matrix->cells)
            g_ptr_array_extend(known, (GPtrArray *)cell->type_names, NULL, NULL);
        EACH (const Project, project, matrix->projects)
            files_defining_types(run->workspace->sources, project->all_headers,
                                 &(Strings){(void *[]){(void *)name}, 1}, arena_list(run->arena),
                                 known);
    }
    BinaryRequest request = run_binary_request(run);
    request.names_seen = known;
    EACH (const char, path, inputs->binaries)
        run_read_binary(run, path, &request, NULL);
    const char *bare = name_without_keyword(name);
    return fail(error, "no struct, union, enum or typedef named '%s' in the input%s", name,
                did_you_mean(bare, known));
}

static void add_shown(Outcome *outcome, const Model *model, const char *name)
{
    g_autoptr(GPtrArray) types = model_types_named(model, name);
    if (types->len == 1 && !has_definition(types) && type_core(types->pdata[0])->name) {
        const char *tag = type_core(types->pdata[0])->name;
        g_ptr_array_unref(types);
        types = model_types_named(model, tag);
    }
    EACH (const Type, type, types) {
        /* A pattern asks for the records that are defined; a name asks for an answer. */
        const Type *core = type_core(type);
        bool named_record =
            type_is_record(core) && g_strcmp0(type_name(core), type_name(type)) == 0;
        if (strpbrk(name, "*?") && (core->incomplete || !named_record))
            continue;
        ShownType shown = {model, type};
        if (type_unknown(type))
            findings_add(outcome->findings, RULE_LAYOUT_UNKNOWN, model, type_name(type),
                         type_core(type)->place, "the layout of %s is not known (%s)",
                         type_name(type), type_unknown(type));
        else
            g_ptr_array_add(outcome->shown, arena_copy(outcome->arena, &shown, sizeof shown));
    }
}

/* A stored library is shown where the headers beside it do not have the type. */
static bool add_stored(Run *run, const Strings *files, const char *name, GError **error)
{
    g_autoptr(GPtrArray) stored = g_ptr_array_new();
    if (!baselines_read(run, files, false, stored, error))
        return false;
    EACH (Model, model, stored) {
        Model *chosen = model;
        EACH (Model, library, model->libraries) {
            g_autoptr(GPtrArray) before = model_types_named(chosen, name);
            g_autoptr(GPtrArray) own = model_types_named(library, name);
            chosen = !has_definition(before) && has_definition(own) ? library : chosen;
        }
        if (run->options->configurations->len > 0 ||
            model->configuration == ((const Model *)stored->pdata[0])->configuration)
            g_ptr_array_add(run->outcome->models, chosen);
    }
    return true;
}

bool show_run(Run *run, const char *name, GError **error)
{
    Outcome *outcome = run->outcome;
    EACH (const Target, target, run->contract->known_targets.all)
        g_hash_table_insert(outcome->cache_line_bytes, (void *)target->name,
                            GUINT_TO_POINTER(target->cache_line_bytes));
    if (run->options->configurations->len == 0)
        g_ptr_array_set_size(run->selection->configurations, 1);
    Inputs inputs;
    g_autoptr(GPtrArray) binaries = g_ptr_array_new();
    if (!inputs_sort(run, run->options->inputs, &inputs, error) ||
        !read_behind_typedefs(run, inputs.binaries, name, binaries, error))
        return false;
    Matrix *matrix = NULL;
    if (code_is_given(&inputs.code)) {
        matrix = matrix_read(run->workspace, run->selection, &inputs.code,
                             &(Purpose){.type_name = name}, run->outcome, error);
        if (!matrix)
            return false;
        matrix_add_models(matrix, outcome->models);
        EACH (const Project, project, matrix->projects)
            EACH (const char, path, project->inventory->files[ROLE_LIBRARY])
                entry_skip(ledger_enter(outcome->ledger, ENTRY_LIBRARY, path, NULL),
                           "show reads only the libraries that are named");
        EACH (const Project, project, matrix->projects)
            EACH (const char, path, project->inventory->dangling_libraries)
                entry_skip(ledger_enter_file(outcome->ledger, path),
                           "show reads only the libraries that are named");
    }
    g_ptr_array_extend(outcome->models, binaries, NULL, NULL);
    if (!add_stored(run, inputs.baselines, name, error))
        return false;
    EACH (const Model, model, outcome->models)
        add_shown(outcome, model, name);
    return outcome->shown->len > 0 || outcome_has_failure(outcome) ||
           refuse_unknown(run, &inputs, matrix, name, error);
}
