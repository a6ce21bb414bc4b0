#include "model/outcome.h"

#include "base/paths.h"
#include "base/words.h"

#include <string.h>

Outcome *outcome_new(void)
{
    Arena *arena = arena_new();
    Outcome *outcome = ARENA_NEW(arena, Outcome);
    *outcome = (Outcome){
        .arena = arena,
        .models = arena_list(arena),
        .findings = arena_own(arena, findings_new(), (GDestroyNotify)findings_free),
        .ledger = arena_own(arena, ledger_new(), (GDestroyNotify)ledger_free),
        .comparisons = arena_list(arena),
        .files_written = arena_list(arena),
        .files_kept = arena_list(arena),
        .files_removed = arena_list(arena),
        .history = arena_list(arena),
        .listings = arena_list(arena),
        .dependencies = arena_list(arena),
        .capabilities = arena_list(arena),
        .tallies = arena_list(arena),
        .objects = arena_list(arena),
        .shown = arena_list(arena),
        .cache_line_bytes = arena_table(arena, g_str_hash, g_str_equal),
        .files_read = arena_list(arena),
        .roots = arena_list(arena),
        .log = arena_list(arena),
    };
    strings_add(outcome->roots, path_real("."));
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    arena_free(outcome->arena);
}

Model *outcome_keep(Outcome *outcome, Model *model)
{
    return arena_own(outcome->arena, model, (GDestroyNotify)model_free);
}

Verdict outcome_verdict(const Outcome *outcome)
{
    if (findings_count(outcome->findings, SEVERITY_ERROR) > 0)
        return VERDICT_FAIL;
    return findings_count(outcome->findings, SEVERITY_UNCHECKED) == 0 &&
                   ledger_is_clear(outcome->ledger)
               ? VERDICT_PASS
               : VERDICT_INCOMPLETE;
}

bool outcome_has_failure(const Outcome *outcome)
{
    return findings_count(outcome->findings, SEVERITY_ERROR) +
               findings_count(outcome->findings, SEVERITY_UNCHECKED) >
           0;
}

const char *verdict_name(Verdict verdict)
{
    return verdict == VERDICT_PASS ? "pass" : verdict == VERDICT_FAIL ? "fail" : "incomplete";
}

const char *change_name(Change change)
{
    static const char *const names[] = {"same", "compatible", "unknown", "breaking"};
    return names[change];
}

const char *comparison_verdict(const Comparison *comparison)
{
    guint count = comparison->assumptions;
    return count == 0 || comparison->change != CHANGE_COMPATIBLE
               ? change_name(comparison->change)
               : intern_take(
                     g_strdup_printf("compatible, on %u assumption%s", count, plural(count)));
}

const char *outcome_path(const Outcome *outcome, const char *path)
{
    /* Debug information gives paths from wherever the compiler ran. */
    while (g_str_has_prefix(path, "../") && !path_is_file(path))
        path += strlen("../");
    if (!g_path_is_absolute(path))
        return path;
    EACH (const char, root, outcome->roots) {
        const char *below = strcmp(root, "/") == 0 ? NULL : path_below(path, root);
        if (below && *below)
            return below;
    }
    const char *include = g_strrstr(path, "/include/");
    return include ? include + strlen("/include/") : path_name(path);
}

const char *library_verdict(const Comparison *library)
{
    return intern_take(g_strjoin("; ", comparison_verdict(library), library->soname_advice, NULL));
}
