#include "run/show.h"

#include "base/error.h"
#include "base/words.h"
#include "model/cxx_names.h"
#include "plan/definitions.h"
#include "run/inputs.h"
#include "run/libraries.h"
#include "run/stored.h"

#include <string.h>

/* "struct R" for "struct n::R". */
static const char *without_scopes(const char *name)
{
    const char *bare = name_without_keyword(name);
    return intern_take(g_strdup_printf("%.*s%s", (int)(bare - name), name, name_unscoped(bare)));
}

/* Whether the scopes of `written` are among those of `full`, in order. */
static bool has_scopes_of(const char *full, const char *written)
{
    for (const char *next; name_after_scope(written) && (next = name_after_scope(full));
         full = next)
        if (strncmp(full, written, (size_t)(next - full)) == 0)
            written += next - full;
    return !name_after_scope(written);
}

/* A program leaves inline namespaces out of a name. A model does not record which those are, so a
 * name that fits no type may leave out any scope. */
static GPtrArray *types_meant(const Model *model, const char *name)
{
    g_autoptr(GPtrArray) exact = model_types_named(model, name);
    if (exact->len > 0)
        return g_steal_pointer(&exact);
    GPtrArray *types = model_types_named(model, without_scopes(name));
    for (guint i = types->len; i-- > 0;)
        if (!has_scopes_of(type_name(types->pdata[i]), name_without_keyword(name)))
            g_ptr_array_remove_index(types, i);
    return types;
}

/* The parser needs the scopes to make an instance, and to enter the standard library. */
static const char *name_for_headers(const char *name)
{
    return strpbrk(name, "<*?") || name_is_standard(name_without_keyword(name))
               ? name
               : without_scopes(name);
}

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
    strings_add(names, strpbrk(name, "*?") ? name : without_scopes(name));
    if (!read_binaries(run, paths, names, models, error))
        return false;
    EACH (const Model, model, models) {
        g_autoptr(GPtrArray) types = types_meant(model, name);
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
    g_autoptr(GPtrArray) types = types_meant(model, name);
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
            g_autoptr(GPtrArray) before = types_meant(chosen, name);
            g_autoptr(GPtrArray) own = types_meant(library, name);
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
                             &(Purpose){.type_name = name_for_headers(name)}, run->outcome, error);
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
