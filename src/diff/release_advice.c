#include "diff/release_advice.h"

#include "base/paths.h"
#include "diff/classes.h"

/* libtool names a file STEM.MAJOR.AGE.REVISION, where MAJOR is current - age. The step for a break
 * makes current + 1 the new MAJOR, so only the file's name can tell the next SONAME. */
static const char *next_soname(Arena *arena, const Model *old)
{
    const char *file = old->origin ? path_name(old->origin) : "";
    g_auto(GStrv) parts =
        g_regex_split_simple("^(.+\\.so)\\.(\\d{1,5})\\.(\\d{1,5})\\.\\d+$", file, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4 ||
        g_strcmp0(old->soname, arena_printf(arena, "%s.%s", parts[1], parts[2])) != 0)
        return "a new SONAME is needed";
    guint64 current = g_ascii_strtoull(parts[2], NULL, 10) + g_ascii_strtoull(parts[3], NULL, 10);
    return arena_printf(arena, "a new SONAME is needed, such as %s.%u", parts[1],
                        (unsigned)current + 1);
}

static bool system_has_sonames(const Model *model)
{
    return model->abi->system != SYSTEM_WINDOWS && model->abi->system != SYSTEM_MACOS;
}

typedef struct {
    const char *soname, *libtool;
} Advice;

/* The steps are those of the libtool manual, "Updating library version information". */
static Advice advice_for(const Outcome *outcome, const Comparison *const *comparisons, guint count)
{
    bool breaks = false;
    bool unknown = count == 0 || findings_count(outcome->findings, SEVERITY_UNCHECKED) > 0;
    bool adds = false;
    const Comparison *named = NULL;
    for (guint i = 0; i < count; i++) {
        const Comparison *comparison = comparisons[i];
        breaks |= comparison_has_open_break(comparison);
        unknown |= comparison->change == CHANGE_UNKNOWN;
        adds |= comparison->adds;
        if (!system_has_sonames(comparison->new))
            continue;
        if (comparison->libraries && comparison->libraries->len == 1)
            named = comparison->libraries->pdata[0];
        else if (!named || comparison->old->soname)
            named = comparison;
    }
    if (!named || (unknown && !breaks))
        return (Advice){0};
    bool renamed = comparison_renames_library(named);
    if (breaks)
        return (Advice){renamed ? "the new SONAME is called for"
                                : next_soname(outcome->arena, named->old),
                        "current+1:0:0"};
    return (Advice){renamed ? "no change that was found calls for the new SONAME"
                            : "keep the SONAME",
                    adds ? "current+1:0:age+1" : "current:revision+1:age"};
}

void advise_on_release(Outcome *outcome)
{
    guint most_libraries = 0;
    EACH (const Comparison, comparison, outcome->comparisons)
        for (guint i = 0; comparison->libraries && i < comparison->libraries->len; i++) {
            Comparison *library = comparison->libraries->pdata[i];
            Advice advice = library->old == library->new
                                ? (Advice){0}
                                : advice_for(outcome, (const Comparison *[]){library}, 1);
            library->soname_advice = advice.soname;
            library->libtool_advice = advice.libtool;
            most_libraries = MAX(most_libraries, i + 1);
        }
    /* Several libraries have no advice in common. */
    Advice advice =
        most_libraries > 1
            ? (Advice){0}
            : advice_for(outcome, (const Comparison *const *)outcome->comparisons->pdata,
                         outcome->comparisons->len);
    outcome->soname_advice = advice.soname;
    outcome->libtool_advice = advice.libtool;
}
