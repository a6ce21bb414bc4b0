/* A trial with a stand-in for the value shows what the project puts before and after that. */
#include "buildtree/cmake_additions.h"

#include "base/slice.h"
#include "buildtree/cmake_cache.h"
#include "buildtree/cmake_differences.h"

#include <string.h>

/* An empty list may get a default, and some projects take only the items that they know. */
typedef enum {
    LIST_OF_NEW_WORD,
    LIST_OF_FIRST_ITEM
} StandIn;

static bool holds_list(const char *option)
{
    return text_matches(option, "^-D(?!CMAKE_)[^=]*:(STRING|INTERNAL)=[^ ;]+[ ;]");
}

/* Flags must compile, so theirs is empty. NULL for an option that gets none. */
static const char *stand_in_for(const char *option, StandIn kind)
{
    if (!holds_list(option))
        return option_sets_flags(option) ? "" : NULL;
    const char *value = strchr(option, '=') + 1;
    return kind == LIST_OF_NEW_WORD ? "abicheck_users_value"
                                    : intern_take(g_strndup(value, strcspn(value, " ;")));
}

static Trial try_stand_ins(Trials *trials, const Strings *options, StandIn kind)
{
    g_autoptr(Strings) given = g_ptr_array_new();
    EACH (const char, option, options) {
        const char *stand_in = stand_in_for(option, kind);
        g_autofree char *start = g_strndup(option, strcspn(option, "=") + 1);
        strings_add(given, stand_in ? intern_take(g_strconcat(start, stand_in, NULL)) : option);
    }
    return trial_run(trials, given);
}

/* Takes those words or items of a list out of the option's value. */
static const char *without_words(const char *option, const char *words)
{
    g_autofree char *inner = g_strdup(words + strspn(words, " ;"));
    while (g_str_has_suffix(inner, " ") || g_str_has_suffix(inner, ";"))
        inner[strlen(inner) - 1] = '\0';
    if (!*inner)
        return option;
    g_autofree char *escaped = g_regex_escape_string(inner, -1);
    g_autofree char *pattern =
        g_strdup_printf("[ ;]+%1$s(?=[ ;]|$)|^[^=]*=\\K%1$s([ ;]+|$)", escaped);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return intern_take(g_regex_replace_literal(regex, option, -1, 0, "", 0, NULL));
}

static const char *without_additions(const char *option, Trial trial, StandIn kind)
{
    const char *stand_in = stand_in_for(option, kind);
    const char *value = cmake_cached(trial.cache, option_name(option));
    const char *found = stand_in ? strstr(value, stand_in) : NULL;
    if (!found)
        return option;
    g_autofree char *before = g_strndup(value, (size_t)(found - value));
    return without_words(without_words(option, before), found + strlen(stand_in));
}

void options_drop_additions(Trials *trials, Strings *options)
{
    bool has_list = false;
    bool has_flags = false;
    EACH (const char, option, options) {
        has_list |= holds_list(option);
        has_flags |= option_sets_flags(option);
    }
    if (!has_list && !has_flags)
        return;
    StandIn kind = LIST_OF_NEW_WORD;
    Trial trial = try_stand_ins(trials, options, kind);
    if (has_list && !trial.is_whole) {
        kind = LIST_OF_FIRST_ITEM;
        trial = try_stand_ins(trials, options, kind);
    }
    g_autoptr(Strings) shorter = g_ptr_array_new();
    EACH (const char, option, options)
        strings_add(shorter, without_additions(option, trial, kind));
    if (strings_equal(shorter, options))
        return;
    /* The project may have added its words only because of the stand-in. Then it adds none now. */
    trial = trial_run(trials, shorter);
    EACH (char, option, shorter)
        if (!trial_agrees_with(trial, option))
            options->pdata[option_index] = option;
}
