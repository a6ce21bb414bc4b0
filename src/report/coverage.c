#include "report/coverage.h"

#include "base/words.h"
#include "model/cxx_names.h"

/* What became of a thing over all targets and configurations. The last that applies counts. */
typedef enum {
    FATE_EXCLUDED,
    FATE_SKIPPED,
    FATE_CHECKED,
    FATE_WAIVED,
    FATE_OPEN,
    FATE_COUNT
} Fate;

static Fate fate_of(const Entry *entry)
{
    return entry->state == STATE_EXCLUDED  ? FATE_EXCLUDED
           : entry->state == STATE_SKIPPED ? FATE_SKIPPED
           : entry->state == STATE_CHECKED ? FATE_CHECKED
           : entry_is_open(entry)          ? FATE_OPEN
                                           : FATE_WAIVED;
}

static void count_things(const Ledger *ledger, guint counts[FATE_COUNT][ENTRY_KIND_COUNT])
{
    g_autoptr(Arena) arena = arena_new();
    GHashTable *deciding[ENTRY_KIND_COUNT]; /* name -> Entry */
    for (EntryKind kind = 0; kind < ENTRY_KIND_COUNT; kind++)
        deciding[kind] = arena_table(arena, g_str_hash, g_str_equal);
    EACH (Entry, entry, ledger->entries) {
        const Entry *known = g_hash_table_lookup(deciding[entry->kind], entry->name);
        if (known && fate_of(known) >= fate_of(entry))
            continue;
        if (known)
            counts[fate_of(known)][entry->kind]--;
        counts[fate_of(entry)][entry->kind]++;
        g_hash_table_insert(deciding[entry->kind], (void *)entry->name, entry);
    }
}

static void add_kinds(Strings *words, const guint *counts, EntryKind first, EntryKind last)
{
    for (EntryKind kind = first; kind <= last; kind++)
        if (counts[kind] > 0)
            strings_add(words, intern_take(g_strdup_printf("%u %s", counts[kind],
                                                           entry_kind_name(kind, counts[kind]))));
}

static char *checked_in_words(const guint *counts)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    add_kinds(words, counts, ENTRY_HEADER, ENTRY_TYPE);
    add_kinds(words, counts, ENTRY_DEPENDENCY, ENTRY_CAPABILITY);
    /* The verdict's own line counts these. */
    if (words->len == 0)
        add_kinds(words, counts, ENTRY_PAD, ENTRY_CONFIGURATION);
    return words->len ? strings_in_words(words) : g_strdup("nothing checked");
}

static void append_skipped(GString *text, const guint *counts)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    guint files = counts[ENTRY_HEADER] + counts[ENTRY_SOURCE] + counts[ENTRY_FILE] +
                  counts[ENTRY_LIBRARY] + counts[ENTRY_BASELINE];
    if (files > 0)
        strings_add(words, intern_take(g_strdup_printf("%u file%s", files, plural(files))));
    add_kinds(words, counts, ENTRY_FOLDER, ENTRY_COMMAND);
    add_kinds(words, counts, ENTRY_EXPORT, ENTRY_CAPABILITY);
    g_autofree char *list = strings_in_words(words);
    if (words->len > 0)
        g_string_append_printf(text, "; %s skipped", list);
}

static void append_total(GString *text, const guint *counts, const char *what)
{
    guint total = 0;
    for (EntryKind kind = 0; kind < ENTRY_KIND_COUNT; kind++)
        total += counts[kind];
    if (total > 0)
        g_string_append_printf(text, "; %u %s", total, what);
}

char *coverage_scope(const Outcome *outcome)
{
    guint counts[FATE_COUNT][ENTRY_KIND_COUNT] = {0};
    count_things(outcome->ledger, counts);
    g_autofree char *checked = checked_in_words(counts[FATE_CHECKED]);
    GString *text = g_string_new(checked);
    append_skipped(text, counts[FATE_SKIPPED]);
    append_total(text, counts[FATE_EXCLUDED], "excluded");
    append_total(text, counts[FATE_OPEN], "unchecked");
    append_total(text, counts[FATE_WAIVED], "unchecked and waived");
    EACH (const char, limit, outcome->ledger->limits)
        g_string_append_printf(text, "; %s", limit);
    return g_string_free(text, FALSE);
}

const char *entry_shown_name(const Outcome *outcome, const Entry *entry)
{
    return entry_is_file(entry) ? outcome_path(outcome, entry->name) : name_demangled(entry->name);
}

void coverage_add_json(json_t *document, const Outcome *outcome)
{
    json_t *entries = json_array();
    EACH (const Entry, entry, outcome->ledger->entries)
        json_array_append_new(entries, json_pack("{ss so ss so so so}", "kind",
                                                 entry_kind_name(entry->kind, 1), "name",
                                                 json_any_string(entry_shown_name(outcome, entry)),
                                                 "state", entry_state_name(entry->state), "reason",
                                                 json_any_string(entry->reason), "target",
                                                 json_any_string(entry->target), "configuration",
                                                 json_any_string(entry->configuration)));
    g_autofree char *scope = coverage_scope(outcome);
    json_object_set_new(document, "scope", json_any_string(scope));
    json_object_set_new(document, "coverage", entries);
}

void coverage_print(Terminal *terminal, const Outcome *outcome)
{
    EACH (const Entry, entry, outcome->ledger->entries) {
        terminal_print(terminal, entry_is_open(entry) ? INK_RED : INK_FAINT, "  %-10s",
                       entry_state_name(entry->state));
        terminal_print(terminal, INK_PLAIN, "%s %s", entry_kind_name(entry->kind, 1),
                       entry_shown_name(outcome, entry));
        if (entry->target && entry->kind != ENTRY_TARGET)
            terminal_print(terminal, INK_FAINT, " on %s", entry->target);
        if (entry->configuration && entry->kind != ENTRY_CONFIGURATION)
            terminal_print(terminal, INK_FAINT, " in %s", entry->configuration);
        if (entry->reason)
            terminal_print(terminal, INK_PLAIN, ": %s", entry->reason);
        terminal_print(terminal, INK_PLAIN, "\n");
    }
}
