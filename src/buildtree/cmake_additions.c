/* A trial with a stand-in for the value shows what the project puts before and after that. */
#include "buildtree/cmake_additions.h"

#include "buildtree/cmake_cache.h"
#include "buildtree/cmake_differences.h"

#include <string.h>

/* What a project may put between the items of a list. */
#define SEPARATORS " ;,:|"

/* Takes those words or items of a list out of the option's value. Each configure may have added
 * them once more. */
static const char *without_words(const char *option, const char *words)
{
    g_autofree char *inner = g_strdup(words + strspn(words, SEPARATORS));
    while (*inner && strchr(SEPARATORS, inner[strlen(inner) - 1]))
        inner[strlen(inner) - 1] = '\0';
    if (!*inner)
        return option;
    g_autofree char *escaped = g_regex_escape_string(inner, -1);
    g_autofree char *pattern = g_strdup_printf("%2$s+%1$s(?=%2$s|$)|^[^=]*=\\K(%1$s(%2$s+|$))+",
                                               escaped, "[" SEPARATORS "]");
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return intern_take(g_regex_replace_literal(regex, option, -1, 0, "", 0, NULL));
}

static Trial try_in_place_of(Trials *trials, const Strings *options, guint position,
                             const char *option)
{
    g_autoptr(Strings) given = g_ptr_array_copy((Strings *)options, NULL, NULL);
    given->pdata[position] = (char *)option;
    return trial_run(trials, given);
}

/* Shortens the option by what the project adds to that value. False if it refuses the value. */
static bool try_stand_in(Trials *trials, Strings *options, guint position, const char *stand_in)
{
    const char *option = options->pdata[position];
    g_autofree char *start = g_strndup(option, strcspn(option, "=") + 1);
    Trial trial =
        try_in_place_of(trials, options, position, intern_take(g_strconcat(start, stand_in, NULL)));
    const char *value = cmake_cached(trial.cache, option_name(option));
    const char *found = strstr(value, stand_in);
    g_autofree char *before = found ? g_strndup(value, (size_t)(found - value)) : NULL;
    const char *shorter =
        found ? without_words(without_words(option, before), found + strlen(stand_in)) : option;
    /* The project may have added its words only because of the stand-in. Then it adds none now. */
    if (shorter != option &&
        !trial_agrees_with(try_in_place_of(trials, options, position, shorter), shorter))
        options->pdata[position] = (char *)shorter;
    return found && trial.is_whole;
}

/* Flags must compile, so their stand-in is empty. An empty list may get a default, and some
 * projects take only the items that they know. */
void options_drop_additions(Trials *trials, Strings *options)
{
    EACH (const char, option, options) {
        const char *value = strchr(option, '=') + 1;
        g_autofree char *first_item = g_strndup(value, strcspn(value, SEPARATORS));
        bool holds_list = *first_item && value[strlen(first_item)];
        if (option_sets_flags(option))
            try_stand_in(trials, options, option_index, "");
        else if (holds_list && !try_stand_in(trials, options, option_index, "abicheck_users_value"))
            try_stand_in(trials, options, option_index, first_item);
    }
}
