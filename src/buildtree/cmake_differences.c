#include "buildtree/cmake_differences.h"

#include "base/slice.h"
#include "buildtree/cmake_cache.h"

#include <string.h>

const char *option_name(const char *option)
{
    const char *name = option + strlen("-D");
    return intern_take(g_strndup(name, strcspn(name, ":")));
}

bool option_sets_flags(const char *option)
{
    return text_matches(option, "^-DCMAKE_(C|CXX)_FLAGS\\w*:");
}

static const char *counterpart(Trial trial, const char *option)
{
    return cmake_entry(trial.cache, option_name(option));
}

bool trial_has_entry(Trial trial, const char *option)
{
    return counterpart(trial, option) != NULL;
}

bool trial_agrees_with(Trial trial, const char *option)
{
    return g_strcmp0(option + strlen("-D"), counterpart(trial, option)) == 0;
}

/* The runs of letters and digits in its value. */
static GStrv words_of(const char *option)
{
    return g_regex_split_simple("[^A-Za-z0-9]+", option ? strchr(option, '=') + 1 : "", G_REGEX_RAW,
                                0);
}

bool option_has_several_words(const char *option)
{
    g_auto(GStrv) words = words_of(option);
    return g_strv_length(words) > 1;
}

bool trial_agrees_but_for_what_varies(Trials *trials, Trial trial, const Strings *options,
                                      const char *option)
{
    g_auto(GStrv) own = words_of(option);
    g_auto(GStrv) first = words_of(counterpart(trial, option));
    if (g_strv_length(own) < 2 || g_strv_length(first) != g_strv_length(own))
        return false;
    g_auto(GStrv) second = words_of(counterpart(trial_run_otherwise(trials, options), option));
    bool agrees = g_strv_length(second) == g_strv_length(own);
    for (guint i = 0; agrees && own[i]; i++)
        agrees = g_str_equal(own[i], first[i]) || !g_str_equal(first[i], second[i]);
    return agrees;
}

/* A test's result may be older than the options. One that the user gives has another help line. */
static bool may_be_hidden_option(const char *help, const char *option)
{
    g_autofree char *of_test = g_strconcat("//Test ", option_name(option), NULL);
    return !g_str_equal(help, of_test) &&
           text_matches(option, "^-D(?!_*CMAKE_|FIND_PACKAGE_)[\\w.+-]+"
                                "(?<!-ADVANCED|-STRINGS|-MODIFIED):(INTERNAL|STATIC)=") &&
           !text_matches(help, "^//(Have (includes?|function|symbol|library|variable) |"
                               "Result of (?i:try_(compile|run))|CHECK_TYPE_SIZE: )");
}

/* The toolchain is the target's to choose, and abicheck itself keeps CMake from fetching. */
static bool may_be_option(const char *option)
{
    return text_matches(option, "^-D[^=]+:(BOOL|STRING|(FILE)?PATH|UNINITIALIZED)=") &&
           !text_matches(option, "^-D(CMAKE_(\\w+_COMPILER(_(ARG1|AR|RANLIB|CLANG_SCAN_DEPS|TARGET|"
                                 "EXTERNAL_TOOLCHAIN|LAUNCHER))?|"
                                 "MAKE_PROGRAM|TOOLCHAIN_FILE|SYSROOT|"
                                 "SYSTEM_(NAME|PROCESSOR))|FETCHCONTENT_FULLY_DISCONNECTED):");
}

/* NULL for an entry that is no option. */
static Strings *list_for(Differences differences, Trial trial, const char *help, const char *option)
{
    bool is_reached = trial_has_entry(trial, option);
    if (may_be_option(option))
        return is_reached || strstr(option, ":UNINITIALIZED=") ? differences.changed
                                                               : differences.absent;
    /* The trial may have stopped before a test, but none of those answers ON or OFF. */
    bool may_be_untried_test = !trial.is_whole && !is_reached &&
                               !text_matches(option, ":(INTERNAL|STATIC)=(?i:on|off|yes|no)$");
    return may_be_hidden_option(help, option) && !may_be_untried_test ? differences.hidden : NULL;
}

Differences trial_differences(const Trials *trials, Trial trial)
{
    Arena *arena = trials->arena;
    Differences differences = {arena_list(arena), arena_list(arena), arena_list(arena)};
    g_auto(GStrv) lines = g_strsplit_set(trials->cache, "\r\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *option = g_strconcat("-D", *line, NULL);
        bool is_entry = **line && !strchr("#/", **line);
        Strings *list = is_entry && !trial_agrees_with(trial, option)
                            ? list_for(differences, trial, line > lines ? line[-1] : "", option)
                            : NULL;
        if (list)
            strings_add(list, option);
    }
    return differences;
}
