#include "run/baseline.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "baseline/reader.h"
#include "baseline/writer.h"
#include "run/diff.h"

#include <errno.h>
#include <string.h>

typedef struct {
    const Model *model;
    const char *path;
    GString *text;
    bool unchanged;
} File;

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

static const char *default_folder(const Run *run, const Release *release, const char *name)
{
    const char *input = release->inputs.code.tree ? release->inputs.code.tree->source_folder
                                                  : path_real(run->options->inputs->pdata[0]);
    g_autofree char *stem =
        g_strndup(path_name(input), path_is_folder(input) ? strlen(path_name(input))
                                                          : strcspn(path_name(input), "."));
    g_autofree char *project =
        g_strdelimit(g_strdup(run->contract->name ? run->contract->name : stem), "/", '_');
    g_autofree char *folder =
        g_strdelimit(g_strdup(name && !g_str_has_prefix(name, "..") ? name : "current"), "/", '_');
    return intern_take(g_build_filename("baselines", project, folder, NULL));
}

static void render(void *item, void *context G_GNUC_UNUSED)
{
    File *file = item;
    baseline_write(file->model, file->text);
}

/* A checkout may have changed the line ends, or a formatter the spacing. */
static bool holds_the_same(const File *file)
{
    size_t length = 0;
    g_autofree char *stored = file_read(file->path, LIMIT_JSON_BYTES, &length, NULL);
    if (stored && strcmp(stored, file->text->str) == 0)
        return true;
    g_autoptr(Model) model = stored ? baseline_parse(file->path, stored, length, NULL) : NULL;
    g_autoptr(GString) text = g_string_new("");
    if (model)
        baseline_write(model, text);
    return g_string_equal(text, file->text);
}

static bool write_all(Run *run, const GPtrArray *files, bool force, GError **error)
{
    EACH (File, file, files) {
        bool exists = path_is_file(file->path);
        file->unchanged = exists && holds_the_same(file);
        if (exists && !file->unchanged && !force)
            return fail(error,
                        "%s: a different baseline is stored there, and nothing was written\n"
                        "  see the changes with 'abicheck diff', then replace it with --force",
                        file->path);
    }
    EACH (const File, file, files) {
        if (g_mkdir_with_parents(path_folder(file->path), 0777) != 0)
            return fail(error, "%s: cannot make the folder: %s", path_folder(file->path),
                        g_strerror(errno));
        if (!file->unchanged && !file_write(file->path, file->text->str, file->text->len, error))
            return false;
        strings_add(file->unchanged ? run->outcome->files_kept : run->outcome->files_written,
                    file->path);
    }
    return true;
}

static void refuse_unknown(Run *run, const Model *model)
{
    Findings *findings = run->outcome->findings;
    if (model->no_debug_info && !run->options->symbols_only)
        findings_add(findings, RULE_NO_DEBUG_INFO, model, path_name(model->origin), (Place){0},
                     "%s\n  or store its symbols alone with --symbols-only", model->no_debug_info)
            ->names_target = true;
    EACH (const Pad, pad, model->pads)
        if (pad->unknown && !model->partial)
            findings_add(findings, RULE_LAYOUT_UNKNOWN, model, pad->wrapper, pad->place,
                         "the pad of %s cannot be measured (%s)", pad->wrapper, pad->unknown);
}

bool baseline_run(Run *run, const BaselineOptions *options, GError **error)
{
    const Release *release = release_read(run, run->options->inputs, error);
    if (!release)
        return false;
    g_ptr_array_extend(run->outcome->models, release->models, NULL, NULL);
    refuse_empty_release(run, release, "the input");
    EACH (const Model, model, release->models)
        refuse_unknown(run, model);
    if (outcome_verdict(run->outcome) != VERDICT_PASS)
        return true;

    const char *destination = options->destination ? options->destination
                                                   : default_folder(run, release, options->release);
    bool one_file = g_str_has_suffix(destination, ".json") && !path_is_folder(destination);
    if (one_file && release->models->len > 1)
        return fail(error,
                    "%s: one file holds one target and configuration, and there are %u\n  give a "
                    "folder, or choose one with -t",
                    destination, release->models->len);
    GPtrArray *files = arena_list(run->arena);
    EACH (Model, model, release->models) {
        if (options->release)
            model->release = options->release;
        g_autofree char *name = baseline_file_name(model);
        File file = {
            model, one_file ? destination : intern_take(g_build_filename(destination, name, NULL)),
            arena_own(run->arena, g_string_new(""), free_text), false};
        g_ptr_array_add(files, arena_copy(run->arena, &file, sizeof file));
    }
    parallel_map(&run->options->workers, NULL, files, render, NULL);
    return write_all(run, files, options->force, error);
}
