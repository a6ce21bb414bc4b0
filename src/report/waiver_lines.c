#include "report/waiver_lines.h"

#include "base/words.h"
#include "model/change.h"
#include "model/cxx_names.h"
#include "report/markup.h"

#include <string.h>

enum {
    MOST_LINES = 20,
    MOST_PER_REASON = 5,
    LONGEST_SETTLING = 500,
};

/* The findings of one rule on one subject. The enumerators of an enum count as its members. */
typedef struct {
    const Finding *first;
    const char *whole;
    const char *part; /* the narrower subject, while that names them all; else NULL */
    Strings *targets; /* NULL when one of them holds for all */
} Line;

static Line line_for(Arena *arena, const Finding *finding)
{
    const Difference *change = finding->difference;
    Line line = {finding, finding->subject, NULL, arena_list(arena)};
    if (change && change->enumeration) {
        line.whole = change->enumeration;
        line.part = change->subject;
    } else if (change && change->member && change->kind != SUBJECT_PAD) {
        line.part = arena_printf(arena, "%s.%s", change->subject, change->member);
    }
    return line;
}

static void add_lines(Arena *arena, const Outcome *outcome, Severity severity, GPtrArray *lines)
{
    GHashTable *by_key = arena_table(arena, g_str_hash, g_str_equal);
    EACH (const Finding, finding, outcome->findings->items) {
        if (finding->severity != severity || !rule_can_be_waived(finding->rule))
            continue;
        Line own = line_for(arena, finding);
        const char *key = arena_printf(arena, "%d %s", finding->rule, own.whole);
        Line *line = g_hash_table_lookup(by_key, key);
        if (!line) {
            line = arena_copy(arena, &own, sizeof own);
            g_hash_table_insert(by_key, (void *)key, line);
            g_ptr_array_add(lines, line);
        }
        if (g_strcmp0(line->part, own.part) != 0)
            line->part = NULL;
        if (!finding->target)
            line->targets = NULL;
        if (line->targets)
            strings_add_once(line->targets, finding->target);
    }
}

static void print_line(Terminal *terminal, const Line *line)
{
    g_autoptr(GString) text = g_string_new("");
    yaml_append_scalar(text, line->part ? line->part : line->whole);
    if (line->targets)
        yaml_append_list(g_string_append(text, ", targets: "), line->targets);
    terminal_print(terminal, INK_PLAIN, "  - {rule: %s, subject: %s, reason: \"say why\"}\n",
                   rules[line->first->rule].name, text->str);
}

/* Counts the line under its entry's reason, and tells whether that has had its share. */
static bool is_surplus(GHashTable *counts, const Line *line)
{
    if (!line->first->entry)
        return false;
    const char *reason = line->first->entry->reason;
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, reason)) + 1;
    g_hash_table_insert(counts, (void *)reason, GUINT_TO_POINTER(count));
    return count > MOST_PER_REASON;
}

void print_waivers(Terminal *terminal, const Outcome *outcome, bool errors)
{
    g_autoptr(Arena) arena = arena_new();
    GPtrArray *lines = arena_list(arena);
    if (errors)
        add_lines(arena, outcome, SEVERITY_ERROR, lines);
    add_lines(arena, outcome, SEVERITY_UNCHECKED, lines);
    if (lines->len == 0)
        return;
    terminal_print(terminal, INK_FAINT,
                   "To accept %s, add to abicheck.yaml and give the reason:\nwaivers:\n",
                   lines->len == 1 ? "this" : "one of these");
    GHashTable *counts = arena_table(arena, g_str_hash, g_str_equal);
    guint printed = 0;
    EACH (const Line, line, lines)
        if (terminal->verbose || (!is_surplus(counts, line) && printed < MOST_LINES)) {
            print_line(terminal, line);
            printed++;
        }
    if (printed < lines->len)
        terminal_print(terminal, INK_FAINT,
                       "  # %u more: a pattern with * covers many names, and --verbose lists all\n",
                       lines->len - printed);
}

/* A private member is no namespace, so it is settled as a symbol. */
static Convention convention_to_state(const Finding *finding)
{
    const Difference *change = finding->difference;
    if (finding->rule != RULE_INTERNAL_NAME || !change->symbol || change->fact == FACT_SCOPE)
        return rules[finding->rule].convention;
    for (const char *at = change->subject, *next; (next = name_after_scope(at)); at = next) {
        g_autofree char *scope = g_strndup(at, (size_t)(next - at) - 2);
        if (is_one_of(scope, hint_words(HINT_INTERNAL_NAMESPACE)))
            return CONVENTION_INTERNAL_NAMESPACES;
    }
    return CONVENTION_INTERNAL_SYMBOLS;
}

/* Appends the first `most` names that this convention settles, and counts the others. */
static guint append_names(GString *text, const GPtrArray *findings, Convention convention,
                          guint most)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint shown = 0;
    EACH (const Finding, finding, findings) {
        if (convention_to_state(finding) != convention)
            continue;
        char *name =
            g_strjoin(".", finding->difference->subject, finding->difference->reserved, NULL);
        if (!g_hash_table_add(seen, name) || shown == most || text->len > LONGEST_SETTLING)
            continue;
        g_string_append(text, shown++ ? ", " : "");
        yaml_append_scalar(text, name);
    }
    return g_hash_table_size(seen) - shown;
}

char *settling_line(const GPtrArray *findings)
{
    const Rule *rule = &rules[((const Finding *)findings->pdata[0])->rule];
    GString *text = g_string_new("");
    guint more = 0;
    if (rule->convention == CONVENTION_NONE) {
        g_string_printf(text, "waivers: [{rule: %s, subject: ", rule->name);
        more = append_names(text, findings, CONVENTION_NONE, 1);
        g_string_append(text, ", reason: \"say why\"}]");
    } else {
        for (Convention convention = 0; convention < CONVENTION_COUNT; convention++) {
            g_autoptr(GString) names = g_string_new("");
            more += append_names(names, findings, convention, MOST_LINES);
            if (names->len > 0)
                g_string_append_printf(text, "%s%s: [%s]", text->len ? ", " : "conventions: {",
                                       convention_key(convention), names->str);
        }
        g_string_append_c(text, '}');
    }
    if (more > 0)
        g_string_append_printf(text, " # %u more: a pattern with * covers many names", more);
    return g_string_free(text, FALSE);
}
