#include "run/release.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "model/interface.h"
#include "model/pad_shapes.h"
#include "run/libraries.h"
#include "run/stored.h"

#include <string.h>

static bool is_header(const char *path, void *context G_GNUC_UNUSED)
{
    return g_str_has_suffix(path, ".h");
}

/* Debug information names a header where it was when compiled, and installing moves it. So the
 * file's name is all that can be matched, which errs towards public. */
static const Visibility *visibility_of(Run *run, const Strings *public_headers, GError **error)
{
    Strings *public = arena_list(run->arena);
    EACH (const char, pattern, run->contract->public) {
        strings_add(public, pattern);
        if (is_header(pattern, NULL) && !strpbrk(path_name(pattern), "*?["))
            strings_add(public, path_name(pattern));
    }
    EACH (const char, path, public_headers) {
        g_autoptr(Strings) files = g_ptr_array_new();
        if (path_is_file(path))
            strings_add(files, path);
        else if (!files_below(path, is_header, NULL, NULL, files, error))
            return NULL;
        if (files->len == 0)
            return fail_null(error, "%s: --public-headers names a folder with no header in it",
                             path);
        EACH (const char, file, files)
            strings_add_once(public, path_name(file));
    }
    return arena_copy(run->arena, &(Visibility){public, run->contract->internal},
                      sizeof(Visibility));
}

static bool is_hidden_file(const char *path, const void *visibility)
{
    return visibility_hides(visibility, path);
}

static Model *read_library(Run *run, const ReleaseOptions *options, const char *path,
                           const Visibility *visibility, GError **error)
{
    Strings *names = arena_list(run->arena);
    EACH (const PadRule, rule, run->contract->pads) {
        strings_add(names, rule->wrapper ? rule->wrapper : rule->type);
        if (rule->fits)
            strings_add(names, rule->fits);
    }
    BinaryRequest request = run_binary_request(run);
    request.interface = true;
    request.symbols_only = options->symbols_only;
    request.debug_folders = options->debug_folders;
    request.symbol_places = run->outcome->kind != OUTCOME_BASELINE;
    request.all_enums = visibility->public->len > 0;
    request.type_names = names;
    request.visibility = visibility;
    Model *model = run_read_binary(run, path, &request, error);
    if (model) {
        model_mark_hidden(model, is_hidden_file, visibility);
        if (visibility->public->len == 0)
            model_hide_inner_state(model, visibility->internal);
        model_find_pads_by_shape(model, run->contract->pads);
        interface_settle(model);
        entry_check(library_entry(run, model));
    }
    return model;
}

ReleaseOptions release_options(const Run *run, const Strings *paths)
{
    ReleaseOptions options = {paths, *run->selection, run->options->debug_folders,
                              run->options->public_headers, run->options->symbols_only};
    options.selection.targets = arena_list(run->arena);
    options.selection.configurations = arena_list(run->arena);
    g_ptr_array_extend(options.selection.targets, run->selection->targets, NULL, NULL);
    g_ptr_array_extend(options.selection.configurations, run->selection->configurations, NULL,
                       NULL);
    return options;
}

Release *release_open(Run *run, const ReleaseOptions *options, GError **error)
{
    Release *release = ARENA_NEW(run->arena, Release);
    *release = (Release){.options = *options,
                         .models = arena_list(run->arena),
                         .pad_rules = arena_list(run->arena),
                         .unread = arena_list(run->arena)};
    Inputs *inputs = &release->inputs;
    if (!inputs_sort(run, options->paths, inputs, error))
        return NULL;
    if (code_is_given(&inputs->code) && inputs->binaries->len + inputs->baselines->len > 0)
        return fail_null(
            error, "a release is read from headers, or from binaries and baselines, not from both\n"
                   "  to say which headers of a binary are public, use --public-headers");
    const Visibility *visibility = visibility_of(run, options->public_headers, error);
    if (inputs->baselines->len > 0) {
        release->pad_rules = stored_pad_rules(run);
        release->unread = unread_wrappers(run, release->pad_rules);
    }
    if (!visibility || !baselines_read(run, inputs->baselines, true, release->models, error))
        return NULL;
    EACH (const char, path, inputs->binaries) {
        Model *model = read_library(run, options, path, visibility, error);
        if (!model)
            return NULL;
        const Model *twin = model_for(release->models, NULL, model->target);
        if (twin)
            return fail_null(
                error,
                "%s: a second input for %s, beside %s\n  each library has a baseline of its own",
                path, model->target, twin->origin);
        g_ptr_array_add(release->models, model);
    }
    return release;
}

Strings *unread_wrappers(Run *run, const GPtrArray *applied)
{
    Strings *unread = arena_list(run->arena);
    EACH (const PadRule, rule, run->contract->pads) {
        bool required = false;
        EACH (const PadRule, own, applied)
            required |= own->headers == rule->headers && !own->optional;
        if (!required && rule->wrapper)
            strings_add(unread, rule->wrapper);
    }
    return unread;
}

/* A release is read from headers or from binaries, so libraries beside headers are not read. */
static void leave_libraries_out(Ledger *ledger, const Project *project)
{
    EACH (const char, path, project->inventory->files[ROLE_LIBRARY]) {
        Entry *entry = ledger_enter(ledger, ENTRY_LIBRARY, path, NULL);
        if (project->tree)
            entry_skip(entry, "a build tree's release is its headers, whether it is built or not");
        else
            entry_refuse(entry, "a folder is read for its headers alone",
                         "name the library itself in a run of its own, and leave it out of this "
                         "one with 'exclude' in the contract");
    }
}

bool release_read_headers(Run *run, Release *release, GError **error)
{
    if (!code_is_given(&release->inputs.code))
        return true;
    const Matrix *matrix =
        matrix_read(run->workspace, &release->options.selection, &release->inputs.code,
                    &(Purpose){.pads = true, .interface = true}, run->outcome, error);
    if (!matrix)
        return false;
    matrix_add_models(matrix, release->models);
    EACH (const Project, project, matrix->projects)
        leave_libraries_out(run->outcome->ledger, project);
    release->pad_rules = matrix->pad_rules;
    release->unread = unread_wrappers(run, matrix->pad_rules);
    EACH (Model, model, release->models) {
        model->soname = run->contract->soname;
        interface_settle(model);
        EACH (const Type, type, model->interface_types) {
            if (!type->unknown || model->partial)
                continue;
            findings_add(run->outcome->findings, RULE_LAYOUT_UNKNOWN, model, type->reference,
                         type->place, "the layout of %s is not known (%s)", type->reference,
                         type->unknown);
            model->partial = true;
        }
    }
    return true;
}

Release *release_read(Run *run, const ReleaseOptions *options, GError **error)
{
    Release *release = release_open(run, options, error);
    return release && release_read_headers(run, release, error) ? release : NULL;
}

void refuse_empty_release(Run *run, const Release *release, const char *name)
{
    EACH (const Model, model, release->models)
        if (model->partial || model->symbols->len + model->declared->len + model->constants->len +
                                      model->definitions->len + model->pads->len >
                                  0)
            return;
    if (run->outcome->kind == OUTCOME_REPORT && release->inputs.baselines->len == 0 &&
        contract_is_only_drift(run->contract))
        return;
    findings_add(run->outcome->findings, RULE_NOTHING_TO_CHECK, NULL, "input", (Place){0},
                 "nothing to check: %s has no function, object, type, constant or pad", name);
}
