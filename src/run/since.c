#include "run/since.h"

#include "base/error.h"
#include "base/paths.h"
#include "pads/rules.h"
#include "revision/git.h"
#include "revision/past.h"

static const char *folder_of(const Run *run, const Code *code)
{
    const Configuration *first = run->selection->configurations->pdata[0];
    const Tree *tree =
        code->tree || !first->tree ? code->tree : workspace_tree(run->workspace, first->tree, NULL);
    return tree                     ? tree->site.source_folder
           : code->folders->len > 0 ? code->folders->pdata[0]
           : code->files->len > 0   ? path_folder(code->files->pdata[0])
                                    : ".";
}

static bool refuse_other_inputs(const Inputs *inputs, const char *top, GError **error)
{
    const Strings *built = inputs->binaries->len > 0 ? inputs->binaries : inputs->baselines;
    if (built->len > 0)
        return fail(error,
                    "%s: --since reads sources, and builds nothing\n  give only the build tree or "
                    "the headers",
                    (const char *)built->pdata[0]);
    const Strings *const lists[] = {inputs->code.folders, inputs->code.files};
    for (size_t i = 0; top && !inputs->code.tree && i < G_N_ELEMENTS(lists); i++)
        EACH (const char, path, lists[i])
            if (path_below(path, top) && !git_tracks(path))
                return fail(error,
                            "%s: git does not track it, so it has no earlier revision\n  run git "
                            "add on it; if the build makes it, give the build tree",
                            path);
            else if (!path_below(path, top))
                return fail(
                    error,
                    "%s: it is outside the checkout %s\n  give --since the inputs of one checkout",
                    path, top);
    return true;
}

Since *since_open(Run *run, const char *revision, const Strings *paths, GError **error)
{
    Inputs inputs;
    if (!inputs_sort(run, paths, &inputs, error) || !refuse_other_inputs(&inputs, NULL, error))
        return NULL;
    EACH (const Configuration, configuration, run->selection->configurations)
        if (configuration->tree && !workspace_tree(run->workspace, configuration->tree, error))
            return NULL;
    const char *top = git_top(folder_of(run, &inputs.code), error);
    const char *commit =
        top && refuse_other_inputs(&inputs, top, error) ? git_resolve(top, revision, error) : NULL;
    if (!commit)
        return NULL;
    Run *past = arena_copy(run->arena, run, sizeof *run);
    past->outcome = arena_own(run->arena, outcome_new(), (GDestroyNotify)outcome_free);
    past->outcome->kind = run->outcome->kind;
    const GPtrArray *files = changed_files_list(run->arena, top, commit, error);
    past->workspace =
        files ? past_workspace(run->arena, run->workspace, top, commit, files, error) : NULL;
    if (!past_is_configured(run->workspace))
        strings_add_once(
            run->outcome->ledger->limits,
            intern_take(g_strdup_printf("%s read with today's flags and configuration", revision)));
    Since since = {run, past, g_intern_string(revision), commit, top, files, inputs.code};
    return past->workspace ? arena_copy(run->arena, &since, sizeof since) : NULL;
}

/* A line of the revision is another line today. */
static void forget_line(const Since *since, Place *place)
{
    if (place->file && source_is_replaced(since->past->workspace->sources, place->file))
        *place = (Place){place->file, 0, 0};
}

static void adopt_model(const Since *since, Model *model)
{
    model->release = since->revision;
    EACH (Symbol, symbol, model->symbols)
        forget_line(since, &symbol->place);
    EACH (Constant, constant, model->constants)
        forget_line(since, &constant->place);
    EACH (Definition, definition, model->definitions)
        forget_line(since, &definition->place);
    EACH (Type, type, model->types)
        forget_line(since, &type->place);
}

void since_adopt(const Since *since, const GPtrArray *models)
{
    Outcome *past = since->past->outcome;
    Findings *findings = since->run->outcome->findings;
    EACH (Model, model, models) {
        adopt_model(since, model);
        check_pads_are_measured(model, past->findings);
    }
    EACH (const ChangedFile, file, since->files)
        if (file->loss && past_is_build_input(since->run->workspace, file->path))
            findings_add(past->findings, RULE_NOT_CHECKED, NULL, path_name(file->path),
                         (Place){file->path, 0, 0}, "the build reads it, and %s", file->loss);
    EACH (Entry, entry, past->ledger->entries)
        if (entry->kind == ENTRY_LIBRARY)
            entry_skip(entry, "it is today's");
    ledger_report(past->ledger, false, past->findings);
    EACH (Finding, finding, past->findings->items) {
        if (finding->severity != SEVERITY_UNCHECKED)
            continue;
        finding->message =
            arena_printf(findings->arena, "at %s: %s", since->revision, finding->message);
        forget_line(since, &finding->place);
        g_ptr_array_add(findings->items, finding);
    }
}
