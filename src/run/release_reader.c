#include "run/release_reader.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/roles.h"
#include "model/interface.h"
#include "run/libraries.h"
#include "run/release_libraries.h"
#include "run/release_targets.h"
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

Release *release_open(Run *run, const ReleaseOptions *options, GError **error)
{
    Release *release = ARENA_NEW(run->arena, Release);
    *release = (Release){.run = run,
                         .options = *options,
                         .models = arena_list(run->arena),
                         .binaries = arena_list(run->arena),
                         .built_for = arena_list(run->arena),
                         .pad_rules = arena_list(run->arena),
                         .unread = arena_list(run->arena),
                         .public_headers = arena_list(run->arena)};
    Inputs *inputs = &release->inputs;
    if (!inputs_sort(run, options->paths, inputs, error))
        return NULL;
    /* A type may be shown from any inputs, side by side. */
    bool is_one = !options->purpose.type_name;
    if (is_one && inputs->baselines->len > 0 &&
        (code_is_given(&inputs->code) || inputs->binaries->len > 0))
        return fail_null(
            error,
            "%s: a baseline holds a whole release, so it cannot stand beside other input\n  %s",
            (const char *)inputs->baselines->pdata[0],
            options->purpose.interface ? "give it as a side of its own"
                                       : "to hold the input against it, give it with --baseline");
    release->visibility =
        visibility_of(run, options->public_headers, release->public_headers, error);
    if (inputs->baselines->len > 0) {
        release->pad_rules = stored_pad_rules(run);
        release->unread = unread_wrappers(run, release->pad_rules);
    }
    return release->visibility &&
                   baselines_read(run, inputs->baselines, is_one, release->models, error)
               ? release
               : NULL;
}

static void settle_interfaces(const Release *release)
{
    EACH (Model, model, release->models) {
        model->soname = release->run->contract->soname;
        interface_settle(model);
        EACH (const Type, type, model->interface_types) {
            if (!type->unknown || model->partial)
                continue;
            findings_add(release->run->outcome->findings, RULE_LAYOUT_UNKNOWN, model,
                         type->reference, type->place, "the layout of %s is not known (%s)",
                         type->reference, type->unknown);
            model->partial = true;
        }
    }
}

static void take_headers(Release *release)
{
    const Matrix *matrix = release->matrix;
    if (release->options.purpose.configures_targets)
        release->host_values = matrix_configure_targets(
            matrix, release->selection, &release->inputs.code, release->run->outcome);
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    matrix_add_models(matrix, models);
    models_drop_tentative_pads(models);
    matrix_finish(matrix, release->selection, release->run->outcome);
    matrix_add_models(matrix, release->models);
    EACH (const Project, project, matrix->projects)
        release->has_headers |=
            project->public_headers->len + project->unread_headers->len + project->headers->len > 0;
    release->pad_rules = matrix->pad_rules;
    release->unread = unread_wrappers(release->run, matrix->pad_rules);
    if (release->options.purpose.interface)
        settle_interfaces(release);
}

/* A contract whose configurations each name a tree needs no input. */
static bool has_code(const Release *release)
{
    return code_is_given(&release->inputs.code) || release->options.paths->len == 0;
}

static bool read_headers(const GPtrArray *releases, GError **error)
{
    GThread *loader = NULL;
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();
    bool planned = true;
    EACH (Release, release, releases) {
        if (!planned || !has_code(release))
            continue;
        loader = loader ? loader : matrix_warm_up();
        Matrix *matrix =
            matrix_plan(release->run->workspace, release->selection, &release->inputs.code,
                        &release->options.purpose, release->run->outcome, error);
        release->matrix = matrix;
        planned = matrix != NULL;
        g_ptr_array_add(matrices, matrix);
    }
    if (planned && loader)
        matrices_parse(((const Release *)releases->pdata[0])->run->workspace->workers,
                       "reading headers", matrices);
    if (loader)
        g_thread_join(loader);
    EACH (Release, release, releases)
        if (planned && release->matrix)
            take_headers(release);
    return planned;
}

static bool read_named_binaries(const GPtrArray *releases, GError **error)
{
    const Release *release = releases->pdata[0];
    const Purpose *purpose = &release->options.purpose;
    return purpose->interface ? releases_add_libraries(releases, false, error)
           : purpose->type_name
               ? libraries_read_type(release->run, release->inputs.binaries, purpose->type_name,
                                     release->binaries, error)
               : libraries_read(release->run, release->inputs.binaries, release->binaries, error);
}

bool release_finish(Release *release, Release *earlier, GError **error)
{
    /* The later one comes first, so that paths are shown relative to it. */
    g_autoptr(GPtrArray) releases = g_ptr_array_new();
    g_ptr_array_add(releases, release);
    if (earlier)
        g_ptr_array_add(releases, earlier);
    if (!read_named_binaries(releases, error))
        return false;
    EACH (Release, side, releases)
        release_find_built_for(side);
    EACH (Release, side, releases) {
        side->selection = has_code(side)
                              ? release_selection(side, side == release ? earlier : release, error)
                              : side->run->selection;
        if (!side->selection)
            return false;
    }
    return read_headers(releases, error) &&
           (!release->options.purpose.interface || releases_add_libraries(releases, true, error));
}

Release *release_read(Run *run, const ReleaseOptions *options, GError **error)
{
    Release *release = release_open(run, options, error);
    return release && release_finish(release, NULL, error) ? release : NULL;
}
