#include "headers/verdict.h"

#include "base/error.h"
#include "base/paths.h"
#include "headers/gcc/compile.h"
#include "headers/refused_calls.h"
#include "headers/sized_names.h"

/* gcc's errors have no names. Any other than these may be code for another machine. */
#define REFUSED_SIZE                                                                               \
    "^static.assert\\w* failed|^size .*array|^negative width|^narrowing conversion of .-|"         \
    "^duplicate case value"
#define REFUSED_CALL "^call to .* declared with "

static bool lies_in_suspect(const Unit *unit, const Marks *marks, Place place)
{
    bool is_cxx = unit->flags->is_cxx;
    g_autoptr(GPtrArray) found = trace_occurrences_at(unit->trace, place.file, place.line);
    EACH (const Occurrence, at, found)
        if (suspicion_of(marks, at->declaration, is_cxx) ||
            (is_cxx && may_be_template(at->declaration)))
            return true;
    /* Then the compiler has taken a branch that the replay has not. */
    return found->len == 0;
}

static void add_refused_sizes(const Unit *unit, FileFilter *own, GPtrArray *out)
{
    const GPtrArray *refusals = unit_refusals(unit, JUDGE_ASSERTIONS, NULL);
    if (refusals->len == 0)
        return;
    Marks marks = unit_marks(unit, own);
    EACH (Refusal, refusal, refusals)
        if (text_matches(refusal->message, REFUSED_SIZE) &&
            file_filter_accepts(own, refusal->place.file) &&
            lies_in_suspect(unit, &marks, refusal->place))
            g_ptr_array_add(out, refusal);
}

static bool add_refused_calls(const Unit *unit, GPtrArray *out, GError **error)
{
    g_autoptr(GError) failure = NULL;
    const GPtrArray *refusals = unit_refusals(unit, JUDGE_CALLS, &failure);
    EACH (Refusal, refusal, refusals)
        if (text_matches(refusal->message, REFUSED_CALL))
            g_ptr_array_add(out, refusal);
    return !failure || out->len > 0 ||
           fail(error, "it calls a function with the attribute error, and %s", failure->message);
}

/* On the host, the user's own build is that judge, and it would double the time to ask it here. */
static bool needs_verdict(const Unit *unit, const Reading *reading)
{
    bool has_code = !(unit->options & CXTranslationUnit_SkipFunctionBodies);
    bool is_foreign = !target_is_host(unit->setting->target) || unit->parsed->pointer_bytes == 4;
    return !unit->by_clang &&
           (unit->trace->has_gap || (is_foreign && (has_code || reading->is_refusable)));
}

const GPtrArray *verdict_ask(const Unit *unit, const Reading *reading, FileFilter *own,
                             GError **error)
{
    GPtrArray *refusals = arena_list(unit->arena);
    if (needs_verdict(unit, reading))
        add_refused_sizes(unit, own, refusals);
    return !unit_may_make_refused_call(unit, own) || add_refused_calls(unit, refusals, error)
               ? refusals
               : NULL;
}

static bool is_of_broken_pad(const Model *model, const Unit *unit, Place place)
{
    g_autoptr(GPtrArray) found = trace_occurrences_at(unit->trace, place.file, place.line);
    EACH (const Pad, pad, model->pads)
        EACH (const Occurrence, at, found)
            if (pad->place.file == place.file && at->first_line <= pad->place.line &&
                pad->place.line <= at->last_line && !pad->unknown && pad_is_broken(pad))
                return true;
    return false;
}

void verdict_report(const HeaderJob *job, const Unit *unit, const GPtrArray *refusals)
{
    EACH (const Refusal, refusal, refusals)
        if (!is_of_broken_pad(job->model, unit, refusal->place))
            report_size_assertion(job, unit, refusal->place, refusal->message);
}

void report_size_assertion(const HeaderJob *job, const Unit *unit, Place place, const char *message)
{
    findings_add(job->findings, RULE_SIZE_ASSERTION, job->model, path_name(place.file), place, "%s",
                 message)
        ->source = path_real(unit->files->pdata[0]);
}
