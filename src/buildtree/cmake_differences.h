/* Compares a tree's cache with a trial's. An option is a cache's line with -D before it. */
#pragma once

#include "buildtree/cmake_trials.h"

/* The tree's entries that a trial does not have with the same value, as options. */
typedef struct {
    Strings *changed; /* the trial has another value, or the project never declares the entry */
    Strings *absent;  /* the trial has not come to it */
    Strings *hidden;  /* the project keeps it as INTERNAL, among its tests' results */
} Differences;

Differences trial_differences(const Trials *trials, Trial trial);

/* Whether it has the option's entry at all, and whether with that value. */
bool trial_has_entry(Trial trial, const char *option);
bool trial_agrees_with(Trial trial, const char *option);
/* The same for two trials with equal options, but for the items on which those differ. */
bool trials_agree_with(Trial one, Trial other, const char *option);

/* What a project may put between the items of a list. */
#define LIST_SEPARATORS " ;,:|"

bool option_holds_list(const char *option);
const char *option_name(const char *option);
/* Whether it is CMAKE_C_FLAGS or one of its like. */
bool option_sets_flags(const char *option);
