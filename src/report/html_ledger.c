/* The ledger in the HTML report: one line for the things that share a state and a reason. */
#include "report/coverage.h"
#include "report/html_page.h"

enum {
    NAMES_SHOWN = 200
};

typedef struct {
    const Entry *first;
    Strings *names;
    GHashTable *seen;
} Alike;

static const char *state_word(const Entry *entry)
{
    return entry->state == STATE_UNCHECKED && !entry_is_open(entry)
               ? "waived"
               : entry_state_name(entry->state);
}

static int by_state_and_kind(const void *left, const void *right)
{
    const Entry *a = (*(const Alike *const *)left)->first;
    const Entry *b = (*(const Alike *const *)right)->first;
    return a->state != b->state ? (int)a->state - (int)b->state : (int)a->kind - (int)b->kind;
}

static GPtrArray *gather(const Page *page)
{
    Arena *arena = page->arena;
    GPtrArray *lines = arena_list(arena);
    GHashTable *by_key = arena_table(arena, g_str_hash, g_str_equal);
    EACH (const Entry, entry, page->outcome->ledger->entries) {
        g_autofree char *key = g_strdup_printf("%s %d %s", state_word(entry), entry->kind,
                                               entry->reason ? entry->reason : "");
        Alike *line = g_hash_table_lookup(by_key, key);
        if (!line) {
            line = ARENA_NEW(arena, Alike);
            *line = (Alike){entry, arena_list(arena), arena_table(arena, g_str_hash, g_str_equal)};
            g_hash_table_insert(by_key, (void *)arena_string(arena, key), line);
            g_ptr_array_add(lines, line);
        }
        if (g_hash_table_add(line->seen, (void *)entry->name))
            strings_add(line->names, entry_shown_name(page->outcome, entry));
    }
    g_ptr_array_sort(lines, by_state_and_kind);
    return lines;
}

void html_ledger(const Page *page)
{
    const GPtrArray *lines = gather(page);
    EACH (const Alike, line, lines) {
        const Entry *entry = line->first;
        guint count = line->names->len;
        markup(page->out,
               "<details class=\"ledger %s\"%s><summary><span class=\"badge\">%s</span> %u %s%s%s"
               "</summary>\n<p class=\"name\">",
               entry_is_open(entry)            ? "unknown"
               : entry->state == STATE_CHECKED ? "ok"
                                               : "note",
               entry_is_open(entry) ? " open" : "", state_word(entry), count,
               entry_kind_name(entry->kind, count), entry->reason ? ": " : "",
               entry->reason ? entry->reason : "");
        for (guint i = 0; i < MIN(count, NAMES_SHOWN); i++)
            markup(page->out, "%s%s", i ? ", " : "", (const char *)line->names->pdata[i]);
        if (count > NAMES_SHOWN)
            markup(page->out, " and %u more; the JSON report has each", count - NAMES_SHOWN);
        g_string_append(page->out, "</p></details>\n");
    }
}
