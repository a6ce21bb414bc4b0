#include "report/bundle.h"

#include "model/wording.h"
#include "report/coverage.h"
#include "report/waiver_lines.h"

#include <string.h>

enum {
    LINES_SHOWN = 4,
    NAMES_SHOWN = 8,
    ENTRIES_SHOWN = 3,
};

typedef struct {
    Arena *arena;
    const Outcome *outcome;
    GPtrArray *out; /* Finding */
} Bundler;

static bool is_break(const Finding *finding)
{
    return rules[finding->rule].severity == SEVERITY_ERROR;
}

static bool is_move(const Finding *finding)
{
    return finding->rule == RULE_MEMBER_MOVED ||
           (finding->difference && finding->difference->fact == FACT_SLOT);
}

static const char *waiver_key(Arena *arena, const Finding *finding)
{
    return finding->waiver ? arena_printf(arena, "waived %s", finding->waiver) : "";
}

/* The type, function or object that changed, in one comparison. */
static const char *whole_key(Arena *arena, const Finding *finding)
{
    const Difference *change = finding->difference;
    return arena_printf(arena, "%s\n%s\n%d\n%s\n%s\n%s", finding->target, finding->configuration,
                        change->kind, change->enumeration ? change->enumeration : change->subject,
                        change->enumeration ? rules[change->rule].name : "",
                        waiver_key(arena, finding));
}

/* Mild changes that come by the dozen, and are told as one list of names. */
static bool comes_in_lists(const Finding *finding)
{
    return finding->rule == RULE_BUILD_MACRO || finding->rule == RULE_INTERNAL_SYMBOL ||
           finding->rule == RULE_INLINE_CHANGED || finding->rule == RULE_CONSTANT_REMOVED ||
           finding->rule == RULE_INNER_STATE || finding->rule == RULE_INTERNAL_NAME ||
           finding->rule == RULE_INSTANCE_REMOVED;
}

/* NULL for a finding that stands alone. `broken` holds the keys of the wholes that have a break;
 * their milder changes join it. */
static const char *key_of(Arena *arena, const Finding *finding, GHashTable *broken)
{
    const Difference *change = finding->difference;
    if (finding->entry)
        return arena_printf(arena, "entry\n%d\n%s\n%s", finding->entry->kind,
                            finding->entry->reason, waiver_key(arena, finding));
    if (!change || change->kind == SUBJECT_PAD)
        return NULL;
    if (comes_in_lists(finding))
        return arena_printf(arena, "list\n%s\n%s\n%d\n%d\n%s", finding->target,
                            finding->configuration, finding->rule, finding->severity,
                            waiver_key(arena, finding));
    const char *whole = whole_key(arena, finding);
    if (g_hash_table_contains(broken, whole))
        return whole;
    if (finding->change_class == CLASS_ASSUMPTION && change->kind == SUBJECT_TYPE &&
        change->fact == FACT_ADDED)
        return arena_printf(arena, "%s\n%d", whole, change->rule);
    return change->fact != FACT_TYPE
               ? NULL
               : arena_printf(arena, "%s\n%d\n%s", whole, change->rule,
                              change->member && !change->in_signature ? change->member : "");
}

static Finding *summary_from(Bundler *bundler, const Finding *lead)
{
    Finding *summary = arena_copy(bundler->arena, lead, sizeof *lead);
    summary->details = arena_list(bundler->arena);
    g_ptr_array_add(bundler->out, summary);
    return summary;
}

static void add_detail(Arena *arena, Finding *summary, const char *label, const char *text)
{
    g_ptr_array_add(summary->details, arena_copy(arena, &(Detail){label, text}, sizeof(Detail)));
}

/* The parts' details, each text once, and no more than `most` with one label. */
static void merge_details(Finding *summary, const GPtrArray *parts, guint most)
{
    EACH (const Finding, part, parts)
        for (guint i = 0; part->details && i < part->details->len; i++) {
            Detail *detail = part->details->pdata[i];
            guint count = 0;
            EACH (const Detail, kept, summary->details)
                if (strcmp(kept->label, detail->label) == 0)
                    count += strcmp(kept->text, detail->text) == 0 ? most : 1;
            if (count < most)
                g_ptr_array_add(summary->details, detail);
        }
}

static const char *without_comma(Arena *arena, const char *message)
{
    return arena_printf(arena, "%.*s", (int)strlen(message) - g_str_has_suffix(message, ","),
                        message);
}

/* The first move speaks for all. */
static const char *told(Arena *arena, const Finding *finding, guint moves)
{
    return is_move(finding) && moves > 1
               ? arena_printf(arena, "%s, and %u more with it,",
                              without_comma(arena, finding->message), moves - 1)
               : finding->message;
}

static int breaks_first(const void *left, const void *right)
{
    return (int)rules[(*(const Finding *const *)left)->rule].severity -
           (int)rules[(*(const Finding *const *)right)->rule].severity;
}

static void sum_up_changes(Bundler *bundler, GPtrArray *parts)
{
    Arena *arena = bundler->arena;
    g_ptr_array_sort(parts, breaks_first);
    Finding *summary = summary_from(bundler, parts->pdata[0]);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    guint moves = 0;
    EACH (Finding, part, parts) {
        /* The layouts show what was added. */
        bool shown = part->rule == RULE_ADDED && summary->old_type;
        if (!shown && (!is_move(part) || moves++ == 0) && part_index > 0)
            g_ptr_array_add(lines, part);
    }
    summary->message = told(arena, summary, moves);
    EACH (const Finding, line, lines)
        if (line_index < LINES_SHOWN)
            add_detail(arena, summary, DETAIL_ALSO,
                       arena_printf(arena, "%s [%s]",
                                    without_comma(arena, told(arena, line, moves)),
                                    rules[line->rule].name));
    if (lines->len > LINES_SHOWN)
        add_detail(
            arena, summary, DETAIL_ALSO,
            arena_printf(arena, "%u more; --format json has each", lines->len - LINES_SHOWN));
    merge_details(summary, parts, 1);
}

static void sum_up_names(Bundler *bundler, const GPtrArray *parts)
{
    Finding *summary = summary_from(bundler, parts->pdata[0]);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    EACH (const Finding, part, parts)
        if (g_hash_table_add(seen, (void *)part->subject) && part_index > 0)
            g_ptr_array_add(names, (void *)part->subject);
    merge_details(summary, parts, 1);
    if (names->len > 0)
        add_detail(bundler->arena, summary, DETAIL_ALSO,
                   arena_own(bundler->arena, some_names(names, NAMES_SHOWN), g_free));
}

/* One summary for each target and configuration, all with one message, so that they merge. */
static void sum_up_entries(Bundler *bundler, GPtrArray *parts)
{
    Arena *arena = bundler->arena;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    EACH (const Finding, part, parts)
        if (g_hash_table_add(seen, (void *)part->entry->name))
            g_ptr_array_add(names, (void *)entry_shown_name(bundler->outcome, part->entry));
    if (names->len == 1) {
        g_ptr_array_extend(bundler->out, parts, NULL, NULL);
        return;
    }
    const Entry *entry = ((const Finding *)parts->pdata[0])->entry;
    const char *kinds = entry_kind_name(entry->kind, names->len);
    g_autofree char *list = some_names(names, ENTRIES_SHOWN);
    const char *message = arena_printf(arena, "%u %s were not checked, each as %s: %s,", names->len,
                                       kinds, entry->reason, list);
    g_autoptr(GHashTable) models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (const Finding, part, parts) {
        if (!g_hash_table_add(models, g_strconcat(part->target ? part->target : "", "\n",
                                                  part->configuration, NULL)))
            continue;
        Finding *summary = summary_from(bundler, part);
        summary->subject = kinds;
        summary->message = message;
        summary->place = (Place){0};
        merge_details(summary, parts, ENTRIES_SHOWN);
    }
}

/* Adds to the summary of these parts what it assumes, and the line that settles that. */
static void state_assumption(const Bundler *bundler, const GPtrArray *parts)
{
    if (!finding_is_assumption(parts->pdata[0]))
        return;
    Finding *summary = bundler->out->pdata[bundler->out->len - 1];
    add_detail(bundler->arena, summary, "assumes", rules[summary->rule].assumes);
    add_detail(bundler->arena, summary, DETAIL_SETTLE,
               arena_own(bundler->arena, settling_line(parts), g_free));
}

GPtrArray *bundle_findings(Arena *arena, const Outcome *outcome)
{
    g_autoptr(Arena) scratch = arena_new();
    GHashTable *broken = arena_table(scratch, g_str_hash, g_str_equal);
    EACH (const Finding, finding, outcome->findings->items)
        if (finding->difference && is_break(finding))
            g_hash_table_add(broken, (void *)whole_key(scratch, finding));

    GHashTable *by_key = arena_table(scratch, g_str_hash, g_str_equal);
    GPtrArray *bundles = arena_list(scratch);
    EACH (Finding, finding, outcome->findings->items) {
        const char *key = key_of(scratch, finding, broken);
        GPtrArray *parts = key ? g_hash_table_lookup(by_key, key) : NULL;
        if (!parts) {
            parts = arena_list(scratch);
            g_ptr_array_add(bundles, parts);
        }
        if (key)
            g_hash_table_insert(by_key, (void *)key, parts);
        g_ptr_array_add(parts, finding);
    }

    Bundler bundler = {arena, outcome, arena_list(arena)};
    EACH (GPtrArray, parts, bundles) {
        Finding *first = parts->pdata[0];
        if (first->entry && parts->len > 1)
            sum_up_entries(&bundler, parts);
        else if (parts->len == 1 && !finding_is_assumption(first))
            g_ptr_array_add(bundler.out, first);
        else if (first->difference->enumeration || comes_in_lists(first))
            sum_up_names(&bundler, parts);
        else
            sum_up_changes(&bundler, parts);
        state_assumption(&bundler, parts);
    }
    return bundler.out;
}
