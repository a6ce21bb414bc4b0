/* A trial with a stand-in for the value shows what the project puts before and after that. */
#include "buildtree/cmake_additions.h"

#include "base/slice.h"
#include "buildtree/cmake_cache.h"
#include "buildtree/cmake_differences.h"

#include <string.h>

/* What a project may put between the items of a list. */
#define SEPARATORS " ;,:|"

/* Each configure may have added the item once more. */
static const char *without_item(const char *option, const char *item)
{
    g_autofree char *escaped = g_regex_escape_string(item, -1);
    g_autofree char *pattern = g_strdup_printf("%2$s+%1$s(?=%2$s|$)|^[^=]*=\\K(%1$s(%2$s+|$))+",
                                               escaped, "[" SEPARATORS "]");
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return intern_take(g_regex_replace_literal(regex, option, -1, 0, "", 0, NULL));
}

/* Takes out each item of a text that the project has put beside a stand-in. `separator` is the
 * character between the two. After a blank, a flag may have a second word. */
static const char *without_items(const char *option, const char *text, char separator)
{
    g_autofree char *pattern = separator == ' ' && text_matches(text, "^ *-")
                                   ? g_strdup(" +(?=-|$)")
                                   : g_strdup_printf("\\x%02x", (unsigned char)separator);
    g_auto(GStrv) items = g_regex_split_simple(pattern, text, G_REGEX_RAW, 0);
    for (char **item = items; *item; item++)
        if (**item)
            option = without_item(option, *item);
    return option;
}

/* `value` is what the project has made of the stand-in. */
static const char *without_additions(const char *option, const char *value, const char *stand_in)
{
    const char *found = strstr(value, stand_in);
    if (!found || !*stand_in)
        return found ? without_items(option, value, ' ') : option;
    g_autofree char *before = g_strndup(value, (size_t)(found - value));
    const char *after = found + strlen(stand_in);
    return without_items(*before ? without_items(option, before, found[-1]) : option, after,
                         *after);
}

static Trial try_in_place_of(Trials *trials, const Strings *options, guint position,
                             const char *option)
{
    g_autoptr(Strings) given = g_ptr_array_copy((Strings *)options, NULL, NULL);
    given->pdata[position] = (char *)option;
    return trial_run(trials, given);
}

/* Shortens the option by what the project adds to that value. */
static void try_stand_in(Trials *trials, Strings *options, guint position, const char *stand_in)
{
    const char *option = options->pdata[position];
    g_autofree char *start = g_strndup(option, strcspn(option, "=") + 1);
    Trial trial =
        try_in_place_of(trials, options, position, intern_take(g_strconcat(start, stand_in, NULL)));
    const char *value = cmake_cached(trial.cache, option_name(option));
    const char *shorter = without_additions(option, value, stand_in);
    /* The project may have added its words only because of the stand-in. Then it adds none now. */
    if (shorter != option &&
        !trial_agrees_with(try_in_place_of(trials, options, position, shorter), shorter))
        options->pdata[position] = (char *)shorter;
}

/* NULL unless the option is a list of several. */
static const char *first_item_of(const char *option)
{
    const char *value = strchr(option, '=') + 1;
    size_t length = strcspn(value, SEPARATORS);
    return length > 0 && value[length] && !option_sets_flags(option)
               ? intern_take(g_strndup(value, length))
               : NULL;
}

/* Flags must compile, so their stand-in is empty. An empty list may get a default, so a list's is
 * a new word. Then its first item is tried, as a project may take or follow only what it knows. */
void options_drop_additions(Trials *trials, Strings *options)
{
    for (guint i = 0; i < options->len; i++) {
        if (option_sets_flags(options->pdata[i]))
            try_stand_in(trials, options, i, "");
        if (first_item_of(options->pdata[i]))
            try_stand_in(trials, options, i, "abicheck_users_value");
        if (first_item_of(options->pdata[i]))
            try_stand_in(trials, options, i, first_item_of(options->pdata[i]));
    }
}
