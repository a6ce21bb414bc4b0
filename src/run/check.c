#include "run/check.h"

#include "base/error.h"
#include "base/words.h"
#include "diff/pads.h"
#include "pads/accounts.h"
#include "pads/advice.h"
#include "pads/rules.h"
#include "plan/clients.h"
#include "run/commits.h"
#include "run/drift.h"
#include "run/libraries.h"
#include "run/pairing.h"
#include "run/release_reader.h"
#include "run/stored.h"

#include <string.h>

/* The input stands for nothing when every configuration names its own tree. */
static bool needs_input(const Run *run)
{
    EACH (const Configuration, configuration, run->selection->configurations)
        if (!configuration->tree)
            return true;
    return false;
}

/* A baseline that was made from headers has no pad of a file that clients cannot include. */
static bool is_private(const Release *release, const Model *old, const Pad *pad)
{
    if (!release->matrix || !(old->evidence & EVIDENCE_HEADERS) || pad->kind == PAD_NAMED)
        return false;
    g_autoptr(GPtrArray) types = model_types_named(old, pad->wrapper);
    return release->inputs.code.tree && types->len == 0;
}

/* A pad that only one side has is new or gone only if the other side could have shown it. */
static void enter_pads_against(const Release *release, const Model *old, const Model *new)
{
    Run *run = release->run;
    EACH (const Pad, pad, new->pads) {
        bool stored = false;
        EACH (const Pad, before, old->pads)
            stored |= g_str_equal(before->wrapper, pad->wrapper);
        if (!stored && !run->options->since && (pad_hides_payload(pad) || pad->kind == PAD_NAMED) &&
            (old->pads->len == 0 || !(old->evidence & EVIDENCE_HEADERS)) &&
            !is_private(release, old, pad))
            entry_refuse(ledger_enter_pad(run->outcome->ledger, new, pad),
                         "the baseline does not record it",
                         "store the baseline from the headers or the build tree that has the pad");
    }
    /* Debug information shows fewer kinds of pad than a header does. */
    EACH (const Pad, before, old->pads)
        if (!model_find_pad(new, before) && (new->partial || old->evidence != new->evidence)) {
            Entry *entry = ledger_enter_pad(run->outcome->ledger, new, before);
            entry_refuse(entry, "the baseline has it, and it was not found in what could be read",
                         "check the same kind of input that the baseline was stored from");
            entry->is_echo = new->partial;
        }
}

static void hold_model(const Release *release, const Model *old, const Model *model)
{
    Run *run = release->run;
    Outcome *outcome = run->outcome;
    EACH (Finding, finding, outcome->findings->items)
        if ((finding->rule == RULE_PAD_OVERFLOW || finding->rule == RULE_PAD_RESERVE) &&
            finding->pad == model_find_pad(model, finding->pad))
            explain_growth(old, finding, outcome->findings);
    guint first = outcome->findings->items->len;
    /* The old release has the host's answers, and is held against its like. */
    Model *alike = arena_copy(run->arena, model, sizeof *model);
    alike->pads = model->pads_by_host ? model->pads_by_host : model->pads;
    diff_pads(old, alike, release->unread, NULL, outcome->findings);
    enter_pads_against(release, old, alike);
    const char *soname = model->soname ? model->soname : run->contract->soname;
    EACH (Finding, finding, outcome->findings->items)
        if (finding_index >= first && finding->severity == SEVERITY_ERROR && soname &&
            old->soname && strcmp(soname, old->soname) != 0)
            finding->severity = SEVERITY_WARNING;
}

static Release *open_baseline(Run *run, const char *path, const Purpose *purpose, GError **error)
{
    Strings *files = arena_list(run->arena);
    if (!baselines_find(path, files))
        return fail_null(
            error,
            "%s: no baseline there\n  make one with 'abicheck baseline -o', or correct the path",
            path);
    ReleaseOptions options = release_options(run, files);
    options.purpose = *purpose;
    return release_open(run, &options, error);
}

/* The gate has one model for all the kinds of client that a tree has. */
static void mark_variants(const Release *release, const GPtrArray *stored)
{
    if (!release->inputs.code.tree || !release->matrix)
        return;
    const Project *project = release->matrix->projects->pdata[0];
    const GPtrArray *kinds = client_kinds(project);
    EACH (Model, model, stored)
        EACH (const ClientKind, kind, kinds)
            if (kind->name && g_str_has_suffix(model->configuration, kind->name))
                model->client = kind->name;
}

static void hold_against_baseline(Run *run, const Release *baseline, const Release *release)
{
    mark_variants(release, baseline->models);
    g_autoptr(GArray) pairs = pair_models(baseline->models, "the baseline", run->outcome->models,
                                          "the input", run->outcome->ledger);
    for (guint i = 0; i < pairs->len; i++)
        hold_model(release, g_array_index(pairs, ModelPair, i).old,
                   g_array_index(pairs, ModelPair, i).new);
    advise_against_release(run->outcome->findings, baseline->models);
}

static void warn_of_host_values(const Run *run, const HostValues *values)
{
    if (values->targets->len == 0)
        return;
    Findings *findings = run->outcome->findings;
    g_autofree char *names = strings_join(values->assumed, ", ");
    g_autofree char *targets = strings_in_words(values->targets);
    Finding *finding = findings_add(findings, RULE_HOST_VALUES, NULL, "configure", (Place){0},
                                    "on %s, the pads rest on what configure chose for the host: %s",
                                    targets, *names ? names : "its sources and flags");
    finding->severity = run->options->strict ? SEVERITY_ERROR : finding->severity;
    EACH (const char, cause, values->causes)
        findings_detail(findings, finding, "cause", "%s", cause);
    findings_detail(
        findings, finding, "fix",
        !*names ? "if every target builds the same, put same_on_every_target: [] in " CONTRACT_FILE
                : "list those that hold everywhere under same_on_every_target in " CONTRACT_FILE
                  ", and give the others in each target's macros");
}

/* Runs the rules that need nothing but the input. */
static void check_release(Run *run, Release *release)
{
    Outcome *outcome = run->outcome;
    if (!release->matrix)
        libraries_check_alone(run, release->binaries);
    g_ptr_array_extend(outcome->models, release->models, NULL, NULL);
    if (release->inputs.baselines->len > 0)
        refuse_undelivered(run, outcome->models);
    else if (!release->matrix)
        release->pad_rules = run->contract->pads;
    release->unread = unread_wrappers(run, release->pad_rules);
    check_pads(outcome->models, &(PadPolicy){release->pad_rules, run->contract->min_free_bytes},
               outcome->findings);
    if (!release->matrix)
        return;
    libraries_check_against(run, release->matrix, release->binaries);
    warn_of_host_values(run, &release->host_values);
}

static bool hold_against_revision(Run *run, const Since *since, const Release *earlier,
                                  const Release *release, GError **error)
{
    since_adopt(since, earlier->models);
    const Project *project = earlier->matrix->projects->pdata[0];
    if (project->all_headers->len + project->all_sources->len + project->headers->len == 0)
        findings_add(run->outcome->findings, RULE_NOTHING_TO_CHECK, NULL, "input", (Place){0},
                     "nothing to compare with: the input has no C or C++ file at %s",
                     since->revision);
    EACH (const Model, model, earlier->models)
        hold_model(release, model,
                   model_for(run->outcome->models, model->configuration, model->target));
    advise_against_release(run->outcome->findings, earlier->models);
    return commits_trace(since, earlier->models, run->outcome->models, error);
}

/* `baseline` and `since` may be NULL. */
static bool check_pads_of(Release *release, const char *baseline, const Since *since,
                          GError **error)
{
    Run *run = release->run;
    if (release->options.purpose.verify && release->options.paths->len > 0 &&
        !code_is_given(&release->inputs.code))
        return fail(
            error,
            "--verify compiles headers, and the input has none; add the tree or the headers");
    ReleaseOptions past = release->options;
    past.purpose = (Purpose){.pads = true};
    Release *earlier = baseline ? open_baseline(run, baseline, &past.purpose, error)
                       : since  ? release_open(since->past, &past, error)
                                : NULL;
    if (((baseline || since) && !earlier) || !release_finish(release, earlier, error))
        return false;
    check_release(run, release);
    if (baseline)
        hold_against_baseline(run, earlier, release);
    if (since && !hold_against_revision(run, since, earlier, release, error))
        return false;
    enter_unfound_pads(run->outcome->ledger, run->outcome->models, release->pad_rules);
    return true;
}

bool check_run(Run *run, const CheckOptions *options, GError **error)
{
    const char *revision = run->options->since;
    const char *baseline =
        options->baseline || revision ? options->baseline : run->contract->baseline;
    ReleaseOptions reading =
        release_options(run, needs_input(run) ? run->options->inputs : arena_list(run->arena));
    reading.purpose = (Purpose){.pads = true,
                                .verify = options->verify,
                                .configures_targets = true,
                                .every_file = options->every_file};
    const Since *since = revision ? since_open(run, revision, reading.paths, error) : NULL;
    Release *release = revision && !since ? NULL : release_open(run, &reading, error);
    if (!release)
        return false;
    if (!baseline && !since && !options->verify && is_bare_install(run, &release->inputs)) {
        drift_run(run, &release->inputs);
        return true;
    }
    bool checked = check_pads_of(release, baseline, since, error);
    run->outcome->needs_pad = !contract_has_drift(run->contract);
    if (run->outcome->needs_pad)
        return checked;
    /* Pads that cannot be read must not hide a violation below. */
    if (!checked)
        findings_take_error(run->outcome->findings, "input", error);
    drift_run(run, &release->inputs);
    return true;
}
