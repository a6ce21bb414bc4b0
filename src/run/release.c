#include "run/release.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/roles.h"
#include "model/interface.h"
#include "run/release_libraries.h"
#include "run/stored.h"

#include <string.h>

static bool is_header(const char *path, void *context G_GNUC_UNUSED)
{
    return g_str_has_suffix(path, ".h") || path_role(path) == ROLE_CXX_HEADER;
}

/* Debug information names a header where it was when compiled, and installing moves it. So the
 * file's name is all that can be matched, which errs towards public. */
static const Visibility *visibility_of(Run *run, const Strings *public_headers, Strings *all,
                                       GError **error)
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
        strings_add_all(all, files);
        EACH (const char, file, files)
            strings_add_once(public, path_name(file));
    }
    return arena_copy(run->arena, &(Visibility){public, run->contract->internal},
                      sizeof(Visibility));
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
    if (inputs->baselines->len > 0 && (code_is_given(&inputs->code) || inputs->binaries->len > 0))
        return fail_null(error,
                         "%s: a baseline holds a whole release, so it cannot stand beside other "
                         "input\n  give it as a side of its own",
                         (const char *)inputs->baselines->pdata[0]);
    release->public_headers = arena_list(run->arena);
    release->visibility =
        visibility_of(run, options->public_headers, release->public_headers, error);
    if (inputs->baselines->len > 0) {
        release->pad_rules = stored_pad_rules(run);
        release->unread = unread_wrappers(run, release->pad_rules);
    }
    if (!release->visibility ||
        !baselines_read(run, inputs->baselines, true, release->models, error) ||
        !release_follow_libraries(run, release, error))
        return NULL;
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

static void take_headers(Run *run, Release *release, const Matrix *matrix)
{
    release->matrix = matrix;
    matrix_add_models(matrix, release->models);
    EACH (const Project, project, matrix->projects)
        release->has_headers |=
            project->public_headers->len + project->unread_headers->len + project->headers->len > 0;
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
}

bool releases_read_headers(const Side *sides, size_t count, GError **error)
{
    GThread *loader = NULL;
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();
    bool planned = true;
    for (const Side *side = sides; planned && side < sides + count; side++) {
        if (!code_is_given(&side->release->inputs.code))
            continue;
        loader = loader ? loader : matrix_warm_up();
        Matrix *matrix = matrix_plan(
            side->run->workspace, &side->release->options.selection, &side->release->inputs.code,
            &(Purpose){.pads = true, .interface = true}, side->run->outcome, error);
        planned = matrix != NULL;
        g_ptr_array_add(matrices, matrix);
    }
    if (planned && loader)
        matrices_parse(sides->run->workspace->workers, "reading headers", matrices);
    if (loader)
        g_thread_join(loader);
    for (const Side *side = sides; planned && side < sides + count; side++) {
        if (!code_is_given(&side->release->inputs.code))
            continue;
        const Matrix *matrix = g_ptr_array_steal_index(matrices, 0);
        matrix_finish(matrix, &side->release->options.selection, side->run->outcome);
        take_headers(side->run, side->release, matrix);
    }
    return planned && releases_add_libraries(sides, count, true, error);
}

Release *release_read(Run *run, const ReleaseOptions *options, GError **error)
{
    Release *release = release_open(run, options, error);
    return release && releases_add_libraries(&(Side){run, release}, 1, false, error) &&
                   releases_read_headers(&(Side){run, release}, 1, error)
               ? release
               : NULL;
}

void refuse_empty_release(Run *run, const Release *release, const char *name)
{
    EACH (const Model, model, release->models)
        if (model->partial || model->symbols->len + model->declared->len + model->constants->len +
                                      model->definitions->len + model->libraries->len +
                                      model->pads->len >
                                  0)
            return;
    if (run->outcome->kind == OUTCOME_REPORT && release->inputs.baselines->len == 0 &&
        contract_is_only_drift(run->contract))
        return;
    findings_add(run->outcome->findings, RULE_NOTHING_TO_CHECK, NULL, "input", (Place){0},
                 "nothing to check: %s has no function, object, type, constant or pad", name);
}
