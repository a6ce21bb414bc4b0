#include "run/show.h"

#include "base/error.h"
#include "base/words.h"
#include "model/cxx_names.h"
#include "model/type_lookup.h"
#include "plan/declarers.h"
#include "run/libraries.h"
#include "run/release_reader.h"

#include <string.h>

static bool refuse_unknown(Run *run, const Inputs *inputs, const Matrix *matrix, const char *name,
                           GError **error)
{
    GPtrArray *known = arena_list(run->arena);
    if (matrix) {
        EACH (const Cell, cell, matrix->cells)
            g_ptr_array_extend(known, (GPtrArray *)cell->type_names, NULL, NULL);
        EACH (const Project, project, matrix->projects)
            types_defined_in(run->workspace, project->all_headers, known);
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
    g_autoptr(GPtrArray) types = model_types_meant(model, name);
    if (types->len == 1 && !types_have_definition(types) && type_core(types->pdata[0])->name) {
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
static void add_stored(Run *run, const GPtrArray *stored, const char *name)
{
    EACH (Model, model, stored) {
        Model *chosen = model;
        EACH (Model, library, model->libraries) {
            g_autoptr(GPtrArray) before = model_types_meant(chosen, name);
            g_autoptr(GPtrArray) own = model_types_meant(library, name);
            chosen =
                !types_have_definition(before) && types_have_definition(own) ? library : chosen;
        }
        if (run->options->configurations->len > 0 ||
            model->configuration == ((const Model *)stored->pdata[0])->configuration)
            g_ptr_array_add(run->outcome->models, chosen);
    }
}

bool show_run(Run *run, const char *name, GError **error)
{
    Outcome *outcome = run->outcome;
    EACH (const Target, target, run->contract->known_targets.all)
        g_hash_table_insert(outcome->cache_line_bytes, (void *)target->name,
                            GUINT_TO_POINTER(target->cache_line_bytes));
    ReleaseOptions options = release_options(run, run->options->inputs);
    options.purpose = (Purpose){.type_name = name};
    Release *release = release_open(run, &options, error);
    if (!release)
        return false;
    g_autoptr(GPtrArray) stored = g_ptr_array_copy(release->models, NULL, NULL);
    if (!release_finish(release, NULL, error))
        return false;
    const Matrix *matrix = release->matrix;
    if (matrix) {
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
    g_ptr_array_extend(outcome->models, release->binaries, NULL, NULL);
    add_stored(run, stored, name);
    EACH (const Model, model, outcome->models)
        add_shown(outcome, model, name);
    return outcome->shown->len > 0 || outcome_has_failure(outcome) ||
           refuse_unknown(run, &release->inputs, matrix, name, error);
}
