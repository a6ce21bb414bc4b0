/* The cache does not say which entries the user set. They are the fewest from which a fresh
 * configure gives the tree's cache again; any other may be a default that was worked out for the
 * host. So trials are made, the first with no option. Each entry that differs joins the options for
 * the next trial, until none is new. Then those are dropped that the others bring about. */
#include "buildtree/cmake_options.h"

#include "buildtree/cmake_additions.h"
#include "buildtree/cmake_differences.h"

#include <string.h>

static bool configures_with(Trials *trials, const Strings *options, const Strings *more,
                            guint count)
{
    g_autoptr(Strings) all = g_ptr_array_copy((Strings *)options, NULL, NULL);
    for (guint i = 0; i < count; i++)
        strings_add(all, more->pdata[i]);
    return trial_run(trials, all).is_whole;
}

/* A project may stop for want of an option before it declares that. Halving the entries that it has
 * not come to finds one such option. */
static void add_demanded(Trials *trials, Differences differences, Strings *options)
{
    g_autoptr(Strings) unreached = g_ptr_array_copy(differences.absent, NULL, NULL);
    strings_add_all(unreached, differences.hidden);
    guint too_few = 0;
    guint enough = unreached->len;
    if (enough == 0 || !configures_with(trials, options, unreached, enough))
        return;
    while (enough - too_few > 1) {
        guint middle = too_few + (enough - too_few) / 2;
        if (configures_with(trials, options, unreached, middle))
            enough = middle;
        else
            too_few = middle;
    }
    strings_add_once(options, unreached->pdata[enough - 1]);
}

/* An option may bring further entries, which show their defaults only once it is given. Returns the
 * last trial, and what differs in it. */
static Trial add_changed(Trials *trials, Strings *options, Differences *rest)
{
    for (;;) {
        guint known = options->len;
        Trial trial = trial_run(trials, options);
        *rest = trial_differences(trials, trial);
        EACH (const char, option, rest->changed)
            strings_add_once(options, option);
        if (options->len == known && !trial.is_whole)
            add_demanded(trials, *rest, options);
        if (options->len == known)
            return trial;
    }
}

/* Whether the others bring the option about. CMake shows that when it forgets the entry, and works
 * it out again. That is quick in `folder`, which is configured already, but a project may set a
 * default only the first time. */
static bool is_derived(Trials *trials, const char *folder, const char *option,
                       const Strings *others)
{
    if (option_sets_flags(option) || strstr(option, ":UNINITIALIZED="))
        return false;
    Trial trial = trial_run_again(trials, folder, others);
    if (!trial_has_entry(trial, option))
        trial = trial_run(trials, others);
    return trial_agrees_with(trial, option) ||
           trial_agrees_but_for_what_varies(trials, trial, others, option);
}

/* The first trial has shown that an option by itself is not the default, unless that varies. */
static bool may_have_derived(const Strings *options)
{
    return options->len > 1 || (options->len == 1 && option_has_several_words(options->pdata[0]));
}

/* One entry may keep another from being worked out, so they are tried in a circle, last first,
 * until all that are left have stayed since the last one was dropped. */
static void drop_derived(Trials *trials, const char *folder, Strings *options)
{
    g_autoptr(Strings) forgotten = g_ptr_array_new();
    guint position = 0;
    guint stayed = 0;
    while (may_have_derived(options) && stayed < options->len) {
        position = (position + options->len - 1) % options->len;
        const char *option = options->pdata[position];
        const char *forget = intern_take(g_strconcat("-U", option_name(option), NULL));
        g_autoptr(Strings) others = g_ptr_array_copy(options, NULL, NULL);
        others->pdata[position] = (char *)forget;
        strings_add_all(others, forgotten);
        if (is_derived(trials, folder, option, others)) {
            strings_add(forgotten, forget);
            g_ptr_array_remove_index(options, position);
            stayed = 0;
        } else {
            stayed++;
        }
    }
}

const char *cmake_add_users_options(Trials *trials, Strings *out)
{
    Strings *options = arena_list(trials->arena);
    Differences rest;
    Trial last = add_changed(trials, options, &rest);
    strings_add_all(options, rest.hidden);
    /* After a failure nearly all entries are absent, and are too many to try. */
    strings_add_all(last.is_whole ? options : out, rest.absent);
    options_drop_additions(trials, options);
    bool needs_another_run = may_have_derived(options) || rest.absent->len + rest.hidden->len > 0;
    drop_derived(trials, last.folder, options);
    strings_add_all(out, options);
    if (needs_another_run)
        trial_run_again(trials, last.folder, options);
    return last.folder;
}
