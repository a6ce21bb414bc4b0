#include "contract/waivers.h"

#include "base/paths.h"
#include "base/words.h"
#include "model/change.h"

#include <string.h>

static bool names_entry(const char *subject, const Entry *entry)
{
    if (entry_is_file(entry))
        return wildcard_matches(subject, path_name(entry->name)) ||
               path_matches(entry->name, subject);
    g_autofree char *unversioned = g_strndup(entry->name, strcspn(entry->name, "@"));
    return wildcard_matches(subject, entry->name) ||
           (entry->kind == ENTRY_EXPORT && wildcard_matches(subject, unversioned));
}

/* Only a subject with a dot is held against members, so that *_private takes in types alone. */
static bool names_member(const char *subject, const char *whole, const char *member)
{
    if (!member || !strchr(subject, '.'))
        return false;
    g_autofree char *name = g_strconcat(whole, ".", member, NULL);
    return wildcard_matches(subject, name);
}

static bool names_finding(const char *subject, const Finding *finding)
{
    if (finding->entry)
        return names_entry(subject, finding->entry);
    const char *enumeration = finding->difference ? finding->difference->enumeration : NULL;
    const char *file = finding->place.file;
    return wildcard_matches(subject, finding->subject) ||
           names_member(subject, finding->subject, finding_member(finding)) ||
           (enumeration && (strcmp(subject, enumeration) == 0 ||
                            names_member(subject, enumeration, finding->subject))) ||
           (file && strcmp(path_name(file), finding->subject) == 0 && path_matches(file, subject));
}

static bool holds_on(const Waiver *waiver, const char *target)
{
    return waiver->targets->len == 0 || (target && strings_have(waiver->targets, target));
}

static bool covers(const Waiver *waiver, const Finding *finding)
{
    return finding->rule == waiver->rule && holds_on(waiver, finding->target) &&
           names_finding(waiver->subject, finding);
}

static bool has_ended(const Waiver *waiver, const char *today)
{
    return waiver->until && strcmp(waiver->until, today) < 0;
}

static bool names_something_checked(const Ledger *ledger, const Waiver *waiver)
{
    EACH (const Entry, entry, ledger->entries)
        if (entry->state == STATE_CHECKED && holds_on(waiver, entry->target) &&
            names_entry(waiver->subject, entry))
            return true;
    return false;
}

/* One contract serves several commands and CI jobs, so a waiver may be meant for another. */
static bool could_apply(const Outcome *outcome, const Waiver *waiver)
{
    switch (waiver->rule) {
    case RULE_NEED_MISSING:
    case RULE_NEED_CHANGED:
    case RULE_DLSYM_MISSING:
    case RULE_DLSYM_UNRESOLVED:
    case RULE_NEED_UNKNOWN:
        return outcome->dependencies->len > 0;
    case RULE_LINK_FORBIDDEN:
    case RULE_LINK_MISSING:
        return outcome->links_checked;
    case RULE_CAPABILITY_MISMATCH:
    case RULE_CAPABILITY_UNKNOWN:
        return outcome->capabilities->len > 0;
    default:
        break;
    }
    bool in_run = waiver->targets->len == 0 && outcome->models->len > 0;
    EACH (const Model, model, outcome->models)
        in_run |= strings_have(waiver->targets, model->target);
    bool about_pads = waiver->rule == RULE_PAD_CHANGED || waiver->rule == RULE_PAD_MISSING;
    if (rule_is_about_change(waiver->rule))
        return in_run && outcome->comparisons->len > 0;
    if (rules[waiver->rule].severity == SEVERITY_UNCHECKED)
        return names_something_checked(outcome->ledger, waiver);
    return in_run && (outcome->kind != OUTCOME_DIFF || about_pads);
}

/* Most waivers name their subject in full, and are found by it. */
typedef struct {
    GHashTable *by_subject; /* -> GPtrArray of places in the list */
    GPtrArray *patterns;    /* the places of the others */
} Index;

static Index index_waivers(Arena *arena, const GPtrArray *waivers)
{
    Index index = {arena_table(arena, g_str_hash, g_str_equal), arena_list(arena)};
    EACH (const Waiver, waiver, waivers) {
        bool is_plain = !strpbrk(waiver->subject, "*?[\\/");
        g_ptr_array_add(is_plain ? arena_list_in(arena, index.by_subject, waiver->subject)
                                 : index.patterns,
                        &waivers->pdata[waiver_index]);
    }
    return index;
}

static void add_named(const Index *index, const char *whole, const char *member, GPtrArray *places)
{
    g_autofree char *name = whole ? g_strjoin(".", whole, member, NULL) : NULL;
    GPtrArray *found = name ? g_hash_table_lookup(index->by_subject, name) : NULL;
    if (found)
        g_ptr_array_extend(places, found, NULL, NULL);
}

/* A file may be named by any of its folders. */
static void add_named_by_path(const Index *index, const char *path, GPtrArray *places)
{
    g_auto(GStrv) parts = g_strsplit(path ? path : "", "/", -1);
    for (char **part = parts; *part; part++)
        add_named(index, *part, NULL, places);
}

static int by_place(const void *left, const void *right)
{
    void *const *a = *(void *const *const *)left;
    void *const *b = *(void *const *const *)right;
    return (a > b) - (a < b);
}

/* In the contract's order. */
static GPtrArray *waivers_covering(const Index *index, const Finding *finding)
{
    g_autoptr(GPtrArray) places = g_ptr_array_copy(index->patterns, NULL, NULL);
    const char *enumeration = finding->difference ? finding->difference->enumeration : NULL;
    const char *entry = finding->entry ? finding->entry->name : NULL;
    g_autofree char *unversioned = entry ? g_strndup(entry, strcspn(entry, "@")) : NULL;
    add_named(index, finding->subject, NULL, places);
    add_named(index, finding->subject, finding_member(finding), places);
    add_named(index, enumeration, NULL, places);
    add_named(index, enumeration, finding->subject, places);
    add_named(index, unversioned, NULL, places);
    add_named_by_path(index, entry ? entry : finding->place.file, places);
    g_ptr_array_sort(places, by_place);
    GPtrArray *covering = g_ptr_array_new();
    EACH (Waiver *, place, places)
        if (covers(*place, finding))
            g_ptr_array_add(covering, *place);
    return covering;
}

void waivers_apply(Outcome *outcome, const GPtrArray *waivers, const char *today)
{
    g_autoptr(Arena) arena = arena_new();
    Index index = index_waivers(arena, waivers);
    for (guint i = 0; waivers->len > 0 && i < outcome->findings->items->len; i++) {
        Finding *finding = outcome->findings->items->pdata[i];
        g_autoptr(GPtrArray) covering = waivers_covering(&index, finding);
        EACH (const Waiver, waiver, covering)
            if (!has_ended(waiver, today)) {
                finding->waiver = waiver->reason;
                finding->severity = SEVERITY_NOTE;
            }
    }
}

static GHashTable *used_waivers(Arena *arena, const GPtrArray *waivers, const Findings *findings)
{
    Index index = index_waivers(arena, waivers);
    GHashTable *used = arena_table(arena, NULL, NULL);
    for (guint i = 0; waivers->len > 0 && i < findings->items->len; i++) {
        g_autoptr(GPtrArray) covering = waivers_covering(&index, findings->items->pdata[i]);
        EACH (Waiver, waiver, covering)
            g_hash_table_add(used, waiver);
    }
    return used;
}

void waivers_report_unused(Outcome *outcome, const GPtrArray *waivers, const char *today)
{
    Findings *findings = outcome->findings;
    g_autoptr(Arena) arena = arena_new();
    GHashTable *used = used_waivers(arena, waivers, findings);
    EACH (const Waiver, waiver, waivers) {
        if (has_ended(waiver, today))
            findings_add(findings, RULE_WAIVER_UNUSED, NULL, waiver->subject, waiver->place,
                         "the waiver of %s for %s ended on %s", rules[waiver->rule].name,
                         waiver->subject, waiver->until);
        else if (!g_hash_table_contains(used, waiver) && could_apply(outcome, waiver))
            findings_add(findings, RULE_WAIVER_UNUSED, NULL, waiver->subject, waiver->place,
                         "the waiver of %s for %s matches nothing", rules[waiver->rule].name,
                         waiver->subject);
    }
}
