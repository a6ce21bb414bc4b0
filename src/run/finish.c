#include "run/finish.h"

#include "base/words.h"
#include "contract/waivers.h"
#include "diff/classes.h"
#include "diff/release_advice.h"
#include "pads/accounts.h"
#include "run/places.h"

static void enter_target(Outcome *outcome, const Model *model, bool must_be_whole)
{
    Entry *entry = ledger_enter(outcome->ledger, ENTRY_TARGET, model->target, model);
    if (!model->partial || !must_be_whole) {
        entry_check(entry);
    } else {
        entry_refuse(entry,
                     "part of its input was not read, so nothing there can be called removed",
                     "leave that part out with 'exclude' in the contract, in place of the waiver");
        entry->is_echo = true;
    }
    EACH (Finding, finding, outcome->findings->items)
        if (model->partial && finding->rule == RULE_TARGET_UNAVAILABLE &&
            finding->target == model->target && finding->configuration == model->configuration &&
            g_str_equal(finding->subject, model->target))
            ledger_blame(outcome->ledger, entry, finding);
}

static void enter_selection(const Run *run)
{
    Outcome *outcome = run->outcome;
    EACH (const Model, model, outcome->models)
        enter_target(outcome, model,
                     outcome->kind == OUTCOME_BASELINE || outcome->comparisons->len > 0);
    EACH (const Comparison, comparison, outcome->comparisons)
        if (comparison->old->partial)
            enter_target(outcome,
                         &(Model){.target = comparison->new->target,
                                  .configuration = comparison->new->configuration,
                                  .partial = true},
                         true);
    EACH (const Target, target, run->contract->targets)
        if (!g_ptr_array_find(run->selection->targets, target, NULL))
            entry_exclude(ledger_enter(outcome->ledger, ENTRY_TARGET, target->name,
                                       &(Model){.target = target->name}),
                          "-t leaves it out");
    EACH (const Configuration, configuration, run->contract->configurations)
        if (run->options->configurations->len > 0 &&
            !strings_have(run->options->configurations, configuration->name))
            entry_exclude(
                ledger_enter(outcome->ledger, ENTRY_CONFIGURATION, configuration->name, NULL),
                "--configuration leaves it out");
}

/* What a release's evidence cannot show. A baseline says the same as what it was stored from. */
static void state_limits(const Run *run)
{
    const Outcome *outcome = run->outcome;
    bool has_headers = false;
    g_autoptr(Strings) excluded = g_ptr_array_new();
    EACH (const Model, model, outcome->models) {
        has_headers |= (model->evidence & EVIDENCE_HEADERS) != 0;
        EACH (const char, pad, model->excluded_pads)
            strings_add_once(excluded, pad);
        /* The gate names those on which a pad rests. */
        if (model->has_host_answers && (outcome->kind != OUTCOME_CHECK || model->origin))
            strings_add_once(outcome->ledger->limits,
                             "configure's answers are the host's, except for known machine facts");
    }
    g_autofree char *pads = strings_in_words(excluded);
    if (excluded->len > 0)
        strings_add_once(outcome->ledger->limits,
                         intern_take(g_strconcat("the contract excludes ", pads, NULL)));
    if (outcome->kind == OUTCOME_CHECK && !has_headers && outcome->models->len > 0)
        strings_add_once(outcome->ledger->limits,
                         "binaries only: a pad is found only by its shape or the contract");
    if (outcome->kind != OUTCOME_DIFF && outcome->kind != OUTCOME_REPORT &&
        outcome->kind != OUTCOME_BASELINE)
        return;
    EACH (const Model, model, outcome->models)
        if (model->lacks_libraries)
            strings_add_once(outcome->ledger->limits,
                             "a link leads to a library that was not supplied");
    EACH (const Model, model, outcome->models)
        if ((model->libraries->len == 0 && !model->client && !outcome->has_judged_libraries) ||
            !(model->evidence & EVIDENCE_HEADERS))
            strings_add_once(outcome->ledger->limits,
                             model->evidence & EVIDENCE_HEADERS
                                 ? "headers only: exports and symbol versions not compared"
                             : (model->evidence & EVIDENCE_DWARF) && !run->options->symbols_only
                                 ? "libraries only: macros and inline code not compared, nor what "
                                   "debug information omits"
                                 : "symbols only: types and prototypes not compared");
}

static void refuse_empty(const Outcome *outcome)
{
    bool any_pad = false;
    EACH (const Model, model, outcome->models)
        any_pad |= model->pads->len > 0;
    if (outcome_has_failure(outcome))
        return;
    if (outcome->needs_pad && !any_pad) {
        Finding *finding =
            findings_add(outcome->findings, RULE_NOTHING_TO_CHECK, NULL, "input", (Place){0},
                         "nothing to check: no pad was found in the input");
        findings_detail(
            outcome->findings, finding, "fix",
            "a pad is an array bounded by N - sizeof(payload), or a union of a payload and "
            "a storage array; name any other limit under 'pads' in " CONTRACT_FILE);
    } else if (!ledger_is_clear(outcome->ledger)) {
        findings_add(outcome->findings, RULE_NOTHING_TO_CHECK, NULL, "input", (Place){0},
                     "nothing to check: all of the input was left out");
    }
}

static bool bears_on(const Model *model, const char *target, const char *configuration)
{
    return (!target || target == model->target) &&
           (!configuration || configuration == model->configuration);
}

/* What was not compared may have changed. */
static void settle_comparisons(Outcome *outcome)
{
    EACH (Comparison, comparison, outcome->comparisons) {
        bool open = false;
        EACH (const Finding, finding, outcome->findings->items)
            open |= finding->severity == SEVERITY_UNCHECKED &&
                    bears_on(comparison->new, finding->target, finding->configuration) &&
                    !(finding->entry && finding->entry->kind == ENTRY_CONFIGURATION);
        EACH (const Entry, entry, outcome->ledger->entries)
            open |= entry->is_echo && entry_is_open(entry) &&
                    bears_on(comparison->new, entry->target, entry->configuration);
        if (open)
            comparison->change = MAX(comparison->change, CHANGE_UNKNOWN);
        count_assumptions(comparison);
        for (guint i = 0; comparison->libraries && i < comparison->libraries->len; i++) {
            Comparison *library = comparison->libraries->pdata[i];
            library->change = MAX(library->change, open ? CHANGE_UNKNOWN : CHANGE_NONE);
            count_assumptions(library);
        }
    }
    advise_on_release(outcome);
}

/* Both sides of a comparison often fail to parse in the same way. */
static void drop_repeated_errors(const Outcome *outcome)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *findings = outcome->findings->items;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding->rule == RULE_PARSE_ERROR &&
            !g_hash_table_add(seen, g_strdup_printf("%s:%u %s %s %s %s", finding->place.file,
                                                    finding->place.line, finding->subject,
                                                    finding->target, finding->configuration,
                                                    finding->message)))
            g_ptr_array_remove_index(findings, i--);
    }
}

void run_finish(Run *run)
{
    Outcome *outcome = run->outcome;
    if (outcome->is_finished)
        return;
    outcome->is_finished = true;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *today = g_date_time_format(now, "%F");
    enter_selection(run);
    state_limits(run);
    enter_pads(outcome->ledger, outcome->models, outcome->findings);
    ledger_report(outcome->ledger, false, outcome->findings);
    waivers_apply(outcome, run->contract->waivers, today);
    if (findings_count(outcome->findings, SEVERITY_UNCHECKED) == 0) {
        ledger_report(outcome->ledger, true, outcome->findings);
        waivers_apply(outcome, run->contract->waivers, today);
    }
    refuse_empty(outcome);
    if (outcome->kind != OUTCOME_SHOW && outcome->kind != OUTCOME_BASELINE)
        waivers_report_unused(outcome, run->contract->waivers, today);
    settle_comparisons(outcome);
    places_settle(run);
    drop_repeated_errors(outcome);
}
