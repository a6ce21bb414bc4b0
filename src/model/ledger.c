#include "model/ledger.h"

#include "base/paths.h"
#include "model/cxx_names.h"

#include <string.h>

static guint hash_entry(const void *data)
{
    const Entry *entry = data;
    return g_str_hash(entry->name) + g_direct_hash(entry->target) * 31 +
           g_direct_hash(entry->configuration) * 7 + entry->kind;
}

static gboolean same_entry(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    return a->kind == b->kind && a->target == b->target && a->configuration == b->configuration &&
           strcmp(a->name, b->name) == 0;
}

Ledger *ledger_new(void)
{
    Arena *arena = arena_new();
    Ledger *ledger = ARENA_NEW(arena, Ledger);
    *ledger = (Ledger){arena, arena_list(arena), arena_table(arena, hash_entry, same_entry),
                       arena_list(arena)};
    return ledger;
}

void ledger_free(Ledger *ledger)
{
    arena_free(ledger->arena);
}

static Entry *enter(Ledger *ledger, Entry key)
{
    Entry *entry = g_hash_table_lookup(ledger->index, &key);
    if (entry)
        return entry;
    entry = ARENA_NEW(ledger->arena, Entry);
    *entry = (Entry){.kind = key.kind,
                     .name = arena_string(ledger->arena, key.name),
                     .target = key.target,
                     .configuration = key.configuration};
    g_hash_table_add(ledger->index, entry);
    g_ptr_array_add(ledger->entries, entry);
    return entry;
}

Entry *ledger_enter(Ledger *ledger, EntryKind kind, const char *name, const Model *model)
{
    return enter(ledger, (Entry){.kind = kind,
                                 .name = name,
                                 .target = model ? model->target : NULL,
                                 .configuration = model ? model->configuration : NULL});
}

/* An entry that nothing has judged is unchecked with no reason, and weighs least. */
static int weight(EntryState state, const char *reason)
{
    return state == STATE_UNCHECKED ? (reason ? 3 : 0) : state == STATE_CHECKED ? 2 : 1;
}

static void settle(Entry *entry, EntryState state, const char *reason, const char *fix)
{
    if (weight(state, reason) <= weight(entry->state, entry->reason))
        return;
    entry->state = state;
    entry->reason = reason ? g_intern_string(reason) : NULL;
    entry->fix = fix ? g_intern_string(fix) : NULL;
}

void entry_check(Entry *entry)
{
    settle(entry, STATE_CHECKED, NULL, NULL);
}

void entry_exclude(Entry *entry, const char *reason)
{
    settle(entry, STATE_EXCLUDED, reason, NULL);
}

void entry_skip(Entry *entry, const char *reason)
{
    settle(entry, STATE_SKIPPED, reason, NULL);
}

void entry_refuse(Entry *entry, const char *reason, const char *fix)
{
    settle(entry, STATE_UNCHECKED, reason, fix);
}

void ledger_blame(Ledger *ledger, Entry *entry, Finding *cause)
{
    entry_refuse(entry, rules[cause->rule].name, NULL);
    if (!entry->causes)
        entry->causes = arena_list(ledger->arena);
    g_ptr_array_add(entry->causes, cause);
}

void entry_judge_export(Entry *entry, const Symbol *symbol)
{
    /* What the compiler makes of its own accord needs no type. */
    bool needs_type = name_artifact(symbol->name) == ARTIFACT_NONE;
    if (symbol->copy == COPY_SURE) {
        entry_skip(entry, "programs have their own copy of it");
    } else if (needs_type && symbol->in_assembly && !symbol->type && !symbol->type_gap) {
        /* The other side's type is no check either. */
        if (entry->state == STATE_CHECKED)
            entry->state = STATE_UNCHECKED;
        entry_skip(entry, "it is written in assembly, which has no types");
    } else if (needs_type && (!symbol->type || symbol->type_gap)) {
        entry_refuse(entry, symbol->type_gap ? symbol->type_gap : "no type is recorded",
                     "build all of the library with -g, or accept a check of names and sizes alone "
                     "with --symbols-only");
    } else if (!needs_type || entry->state != STATE_SKIPPED) {
        entry_check(entry);
    }
}

void ledger_absorb(Ledger *ledger, Ledger *more)
{
    EACH (const Entry, theirs, more->entries) {
        Entry *entry = enter(ledger, *theirs);
        settle(entry, theirs->state, theirs->reason, theirs->fix);
        entry->is_echo |= theirs->is_echo;
        for (guint i = 0; theirs->causes && i < theirs->causes->len; i++)
            ledger_blame(ledger, entry, theirs->causes->pdata[i]);
    }
    EACH (const char, limit, more->limits)
        strings_add_once(ledger->limits, limit);
    ledger_free(more);
}

void ledger_drop_settled_files(Ledger *ledger)
{
    guint kept = 0;
    EACH (Entry, entry, ledger->entries)
        if (entry_is_file(entry) && entry->state != STATE_UNCHECKED)
            g_hash_table_remove(ledger->index, entry);
        else
            ledger->entries->pdata[kept++] = entry;
    g_ptr_array_set_size(ledger->entries, (gint)kept);
}

void ledger_report(Ledger *ledger, bool echoes, Findings *out)
{
    EACH (Entry, entry, ledger->entries) {
        if (entry->state != STATE_UNCHECKED || entry->causes || entry->is_echo != echoes)
            continue;
        entry_refuse(entry, "nothing read it", "leave it out with 'exclude' in the contract");
        bool file = entry_is_file(entry);
        const char *subject = file ? path_name(entry->name) : name_demangled(entry->name);
        Model where = {.target = entry->target, .configuration = entry->configuration};
        Finding *finding = findings_add(out, RULE_NOT_CHECKED, &where, subject,
                                        (Place){file ? entry->name : NULL, 0, 0},
                                        "the %s %s was not checked, as %s,",
                                        entry_kind_name(entry->kind, 1), subject, entry->reason);
        finding->names_target = entry->kind == ENTRY_TARGET;
        finding->entry = entry;
        if (entry->fix)
            findings_detail(out, finding, "fix", "%s", entry->fix);
        ledger_blame(ledger, entry, finding);
    }
}

bool entry_is_open(const Entry *entry)
{
    if (entry->state != STATE_UNCHECKED || !entry->causes)
        return entry->state == STATE_UNCHECKED;
    EACH (const Finding, cause, entry->causes)
        if (!cause->waiver)
            return true;
    return false;
}

bool ledger_is_clear(const Ledger *ledger)
{
    bool any = false;
    EACH (const Entry, entry, ledger->entries) {
        if (entry_is_open(entry))
            return false;
        any |= entry->state == STATE_CHECKED;
    }
    return any;
}

bool entry_is_file(const Entry *entry)
{
    return entry->kind <= ENTRY_BASELINE;
}

const char *entry_kind_name(EntryKind kind, guint count)
{
    static const char *const names[ENTRY_KIND_COUNT][2] = {
        {"header", "headers"},
        {"source", "sources"},
        {"other file", "other files"},
        {"folder", "folders"},
        {"compile command", "compile commands"},
        {"library", "libraries"},
        {"baseline", "baselines"},
        {"export", "exports"},
        {"type", "types"},
        {"pad", "pads"},
        {"target", "targets"},
        {"configuration", "configurations"},
        {"dependency", "dependencies"},
        {"capability", "capabilities"},
    };
    return names[kind][count != 1];
}

const char *entry_state_name(EntryState state)
{
    static const char *const names[] = {"unchecked", "checked", "excluded", "skipped"};
    return names[state];
}
