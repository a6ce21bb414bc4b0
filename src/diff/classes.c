#include "diff/classes.h"

#include "model/change.h"

#include <string.h>

bool comparison_renames_library(const Comparison *comparison)
{
    const char *before = comparison->old->soname;
    const char *after = comparison->new->soname;
    return before && after && strcmp(before, after) != 0;
}

static bool is_stated(const Conventions *conventions, Convention convention, const Finding *finding)
{
    const Difference *change = finding->difference;
    if (!change)
        return conventions_state(conventions, convention, finding->subject, NULL);
    if (convention == CONVENTION_RESERVED)
        return conventions_state(conventions, convention, change->subject, change->reserved);
    return conventions_state(conventions, convention, change->subject, change->member) ||
           (convention == CONVENTION_FROZEN &&
            conventions_state(conventions, convention, change->enumeration, change->subject)) ||
           conventions_state(conventions, convention, change->version, NULL);
}

/* A pad's rules also judge one release alone, and so have no class of their own. */
static bool is_break(const Finding *finding)
{
    return finding->change_class == CLASS_BREAK ||
           (finding->change_class == CLASS_NONE && rules[finding->rule].severity == SEVERITY_ERROR);
}

static Change change_of(const Finding *finding)
{
    if (is_break(finding))
        return CHANGE_BREAKING;
    /* Reserved room in other integers leaves every byte and every use as it was. */
    if (finding->rule == RULE_RESERVED_USED && finding->difference->fact == FACT_RESPELLED)
        return CHANGE_NONE;
    return rules[finding->rule].severity == SEVERITY_UNCHECKED || finding->rule == RULE_RENAMED
               ? CHANGE_NONE
               : CHANGE_COMPATIBLE;
}

static void apply_conventions(Finding *finding, const Conventions *conventions, Findings *out)
{
    Convention convention = rules[finding->rule].convention;
    /* A new symbol, type or macro changes nothing that was there to freeze. */
    const Difference *change = finding->difference;
    bool is_new = change && change->fact == FACT_ADDED && !change->member && !change->enumeration;
    if (change && !is_new && !is_break(finding) &&
        is_stated(conventions, CONVENTION_FROZEN, finding)) {
        finding->change_class = CLASS_BREAK;
        finding->severity = SEVERITY_ERROR;
        findings_detail(out, finding, "cause", "the contract lists it as frozen");
    } else if (convention != CONVENTION_NONE && is_stated(conventions, convention, finding)) {
        finding->change_class = CLASS_HARMLESS;
        finding->severity = SEVERITY_NOTE;
        findings_detail(out, finding, "settled", "the contract lists it under %s",
                        convention_key(convention));
    }
}

static bool gives_new_programs_more(RuleId rule)
{
    return rule == RULE_ADDED || rule == RULE_RESERVED_USED || rule == RULE_HOLE_FILLED ||
           rule == RULE_TABLE_EXTENDED || rule == RULE_STRUCT_EXTENDED;
}

static bool concerns(const Finding *finding, const Comparison *library)
{
    return !finding->libraries || strings_have(finding->libraries, library_name(library->old));
}

/* Whether every library that the change concerns has a new SONAME. */
static bool is_under_new_soname(const Comparison *comparison, const Finding *finding)
{
    if (!comparison->libraries || comparison->libraries->len == 0)
        return comparison_renames_library(comparison);
    bool any = false;
    EACH (const Comparison, library, comparison->libraries) {
        if (concerns(finding, library) && !comparison_renames_library(library))
            return false;
        any |= concerns(finding, library);
    }
    return any;
}

static void count_change(Comparison *comparison, const Finding *finding)
{
    comparison->change = MAX(comparison->change, change_of(finding));
    comparison->adds |= change_of(finding) != CHANGE_NONE && gives_new_programs_more(finding->rule);
}

void classify_changes(Comparison *comparison, const DiffPolicy *policy, Findings *out)
{
    EACH (Finding, finding, comparison->findings) {
        apply_conventions(finding, policy->conventions, out);
        count_change(comparison, finding);
        for (guint i = 0; comparison->libraries && i < comparison->libraries->len; i++) {
            Comparison *library = comparison->libraries->pdata[i];
            if (!concerns(finding, library))
                continue;
            g_ptr_array_add(library->findings, finding);
            count_change(library, finding);
        }
        Change change = change_of(finding);
        bool renamed = is_under_new_soname(comparison, finding);
        bool doubtful = finding->change_class == CLASS_ASSUMPTION ||
                        finding->change_class == CLASS_SOURCE_BREAK;
        if ((policy->exact && change != CHANGE_NONE) || (policy->strict && doubtful && !renamed))
            finding->severity = SEVERITY_ERROR;
        /* A new SONAME excuses a change, but not a pad that is wrong in itself. */
        else if (renamed && change == CHANGE_BREAKING && !finding->pad)
            finding->severity = SEVERITY_WARNING;
    }
}

void count_assumptions(Comparison *comparison)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (const Finding, finding, comparison->findings)
        if (finding_is_assumption(finding))
            g_hash_table_add(seen, g_strdup_printf("%d %s", finding->rule, finding->subject));
    comparison->assumptions = g_hash_table_size(seen);
}

bool comparison_has_open_break(const Comparison *comparison)
{
    EACH (const Finding, finding, comparison->findings)
        if (is_break(finding) && !finding->waiver)
            return true;
    return false;
}
