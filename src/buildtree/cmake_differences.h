/* Compares a tree's cache with a trial's. An option is a cache's line with -D before it. */
#pragma once

#include "buildtree/cmake_trials.h"

/* The tree's entries that a trial does not have with the same value, as options. */
typedef struct {
    Strings *changed; /* the trial has another value, or the project never declares the entry */
    Strings *absent;  /* the trial has not come to it */
    Strings *hidden;  /* the project keeps it as INTERNAL or STATIC, among its tests' results */
} Differences;

Differences trial_differences(const Trials *trials, Trial trial);

/* Whether it has the option's entry at all, and whether with that value. */
bool trial_has_entry(Trial trial, const char *option);
bool trial_agrees_with(Trial trial, const char *option);
/* A default may have a word that differs each time, such as a date or a random seed, beside one
 * that holds only for the host. A second trial with the same options shows which words those are.
 */
bool trial_agrees_but_for_what_varies(Trials *trials, Trial trial, const Strings *options,
                                      const char *option);

bool option_has_several_words(const char *option);
const char *option_name(const char *option);
/* Whether it is CMAKE_C_FLAGS or one of its like. */
bool option_sets_flags(const char *option);
