#include "base/words.h"

#include <string.h>

static bool listed(const char *word, size_t length, const char *words, bool any_case)
{
    while (*words) {
        size_t span = strcspn(words, " ");
        if (span == length &&
            (any_case ? g_ascii_strncasecmp(words, word, span) : strncmp(words, word, span)) == 0)
            return true;
        words += span + (words[span] != '\0');
    }
    return false;
}

bool is_one_of(const char *text, const char *words)
{
    return listed(text, strlen(text), words, false);
}

bool wildcard_matches(const char *pattern, const char *text)
{
    size_t plain = strcspn(pattern, "*?");
    if (!pattern[plain] || strncmp(pattern, text, plain) != 0)
        return strcmp(pattern, text) == 0;
    /* GLib aborts, or reads past the end, on what is not UTF-8. */
    g_autofree char *valid_pattern = g_utf8_make_valid(pattern, -1);
    g_autofree char *valid_text = g_utf8_make_valid(text, -1);
    return g_pattern_match_simple(valid_pattern, valid_text);
}

bool name_has_word(const char *name, const char *words)
{
    while (name && *name) {
        if (!g_ascii_isalpha(*name)) {
            name++;
            continue;
        }
        size_t length = 1;
        while (g_ascii_isalpha(name[length]) &&
               !(g_ascii_isupper(name[length]) && g_ascii_islower(name[length - 1])))
            length++;
        if (listed(name, length, words, true))
            return true;
        name += length;
    }
    return false;
}

static size_t edit_distance(const char *a, const char *b)
{
    size_t length = strlen(b);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replace = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replace, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *did_you_mean(const char *name, const GPtrArray *candidates)
{
    enum {
        LONGEST_NAME = 256
    };
    size_t length = strlen(name);
    size_t best = length / 3 + 2;
    const char *nearest = NULL;
    if (length > LONGEST_NAME)
        return "";
    EACH (const char, candidate, candidates) {
        size_t other = strlen(candidate);
        if (other > length + best || length > other + best)
            continue;
        size_t distance = edit_distance(name, candidate);
        if (distance < best && distance < length) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest ? intern_take(g_strdup_printf("; did you mean '%s'?", nearest)) : "";
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

bool wildcard_matches_any(const Strings *patterns, const char *text)
{
    EACH (const char, pattern, patterns)
        if (wildcard_matches(pattern, text))
            return true;
    return false;
}
