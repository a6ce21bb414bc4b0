#include "run/stored.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/roles.h"
#include "baseline/reader.h"
#include "buildtree/tree.h"

#include <stdio.h>
#include <string.h>

enum {
    HEAD_BYTES = 1024
};

static bool starts_like(const char *path, bool strictly)
{
    char head[HEAD_BYTES + 1] = {0};
    FILE *file = path_is_file(path) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    head[fread(head, 1, HEAD_BYTES, file)] = '\0';
    (void)fclose(file);
    return baseline_recognise(path, head) &&
           (!strictly || strstr(head, "\"evidence\"") || strstr(path_name(path), "-linux-"));
}

/* A folder of baselines holds no code; one of headers may well hold JSON. */
static bool wanted(const char *path, void *has_code)
{
    *(bool *)has_code |= path_role(path) != ROLE_NONE;
    return !*(bool *)has_code && g_str_has_suffix(path, ".json") && starts_like(path, true);
}

static bool enter(const char *folder G_GNUC_UNUSED, void *has_code)
{
    return !*(bool *)has_code;
}

bool baselines_find(const char *path, Strings *files)
{
    if (!path_is_folder(path)) {
        bool found = starts_like(path, false);
        if (found)
            strings_add_once(files, path);
        return found;
    }
    bool has_code = false;
    g_autoptr(Strings) found = g_ptr_array_new();
    if (folder_is_build_tree(path) || !files_below(path, wanted, enter, &has_code, found, NULL) ||
        has_code)
        return false;
    strings_add_all(files, found);
    return found->len > 0;
}

const Model *model_for(const GPtrArray *models, const char *configuration, const char *target)
{
    EACH (const Model, model, models)
        if ((!configuration || model->configuration == configuration) && model->target == target)
            return model;
    return NULL;
}

typedef struct {
    const char *path;
    Model *model;
    GError *error;
} Stored;

static void read_stored(void *item, void *context G_GNUC_UNUSED)
{
    Stored *stored = item;
    stored->model = baseline_read(stored->path, &stored->error);
}

static guint rank_of_target(const GPtrArray *targets, const char *name)
{
    EACH (const Target, target, targets)
        if (target->name == name)
            return target_index;
    return targets->len;
}

static guint rank_of_configuration(const Run *run, const char *name)
{
    EACH (const Configuration, configuration, run->contract->configurations)
        if (configuration->name == name)
            return configuration_index;
    return run->contract->configurations->len;
}

/* The order that one run over the headers would have given. */
static int in_run_order(const void *left, const void *right, void *data)
{
    const Run *run = data;
    const Model *a = *(const Model *const *)left;
    const Model *b = *(const Model *const *)right;
    const GPtrArray *known = run->contract->known_targets.all;
    const int orders[] = {
        (int)rank_of_configuration(run, a->configuration) -
            (int)rank_of_configuration(run, b->configuration),
        strcmp(a->configuration, b->configuration),
        run->selection->targets_stated ? (int)rank_of_target(run->selection->targets, a->target) -
                                             (int)rank_of_target(run->selection->targets, b->target)
                                       : 0,
        (int)rank_of_target(known, a->target) - (int)rank_of_target(known, b->target),
        strcmp(a->target, b->target),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

static bool is_chosen(const Run *run, const Model *model)
{
    const RunOptions *options = run->options;
    return (options->targets->len == 0 || rank_of_target(run->selection->targets, model->target) <
                                              run->selection->targets->len) &&
           (options->configurations->len == 0 ||
            strings_have(options->configurations, model->configuration));
}

bool baselines_read(Run *run, const Strings *files, bool one_release, GPtrArray *models,
                    GError **error)
{
    GPtrArray *all = arena_list(run->arena);
    EACH (const char, path, files)
        g_ptr_array_add(all, arena_copy(run->arena, &(Stored){.path = path}, sizeof(Stored)));
    parallel_map(&run->options->workers, "reading baselines", all, read_stored, NULL);
    EACH (Stored, stored, all) {
        outcome_keep(run->outcome, stored->model);
        arena_own(run->arena, stored->error, (GDestroyNotify)g_error_free);
    }
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(Strings) others = g_ptr_array_new();
    EACH (const Stored, stored, all) {
        Model *model = stored->model;
        if (!model)
            return fail(error, "%s", stored->error->message);
        const Model *twin =
            one_release ? model_for(chosen, model->configuration, model->target) : NULL;
        if (twin)
            return fail(error,
                        "%s: a second baseline for %s, beside %s\n  give the folder of one release",
                        model->origin, model->target, twin->origin);
        Entry *entry =
            ledger_enter(run->outcome->ledger, ENTRY_BASELINE, path_from(NULL, stored->path), NULL);
        if (is_chosen(run, model)) {
            g_ptr_array_add(chosen, model);
            entry_check(entry);
        } else {
            strings_add_once(others, model->target);
            entry_exclude(entry, "the command line chooses other targets or configurations");
        }
    }
    g_autofree char *list = strings_in_words(others);
    if (files->len > 0 && chosen->len == 0)
        return fail(error,
                    "%s: the baseline is for another target or configuration: it has %s\n  choose "
                    "that one, or make a baseline for this one",
                    files->len == 1 ? (const char *)files->pdata[0] : path_folder(files->pdata[0]),
                    list);
    g_ptr_array_sort_with_data(chosen, in_run_order, run);
    g_ptr_array_extend(models, chosen, NULL, NULL);
    return true;
}

void refuse_undelivered(Run *run, const GPtrArray *models)
{
    const Selection *selection = run->selection;
    g_autoptr(Strings) targets = g_ptr_array_new();
    g_autoptr(Strings) configurations = g_ptr_array_new();
    EACH (const Model, model, models) {
        strings_add_once(targets, model->target);
        strings_add_once(configurations, model->configuration);
    }
    EACH (const Target, target, selection->targets)
        if (selection->targets_stated)
            strings_add_once(targets, target->name);
    /* A binary is built in one configuration, whatever the contract has. */
    if (models->len > 0 && (((const Model *)models->pdata[0])->evidence & EVIDENCE_HEADERS) &&
        run->contract->configurations->len > 1)
        EACH (const Configuration, configuration, selection->configurations)
            strings_add_once(configurations, configuration->name);
    EACH (const char, configuration, configurations)
        EACH (const char, target, targets) {
            if (model_for(models, configuration, target))
                continue;
            Model absent = {.target = target, .configuration = configuration};
            bool named = configurations->len > 1;
            Finding *finding = findings_add(
                run->outcome->findings, RULE_TARGET_UNAVAILABLE, &absent, target, (Place){0},
                "the input has no baseline for the target %s%s%s\n  make one with 'abicheck "
                "baseline -t %s', or leave the %s out",
                target, named ? " in configuration " : "", named ? configuration : "", target,
                named ? "target or the configuration" : "target");
            finding->names_target = true;
            ledger_blame(run->outcome->ledger,
                         ledger_enter(run->outcome->ledger, ENTRY_TARGET, target, &absent),
                         finding);
        }
}

GPtrArray *stored_pad_rules(Run *run)
{
    GPtrArray *applied = arena_list(run->arena);
    EACH (const PadRule, rule, run->contract->pads) {
        PadRule *own = arena_copy(run->arena, rule, sizeof *rule);
        EACH (const char, header, rule->headers)
            own->optional |= path_matches_any(header, run->contract->installed.exclude) ||
                             path_matches_any(header, run->contract->always.exclude);
        g_ptr_array_add(applied, own);
    }
    return applied;
}
