#include "diff/release_advice.h"
#include "diff/classes.h"

#include <string.h>

static const char *next_soname(Arena *arena, const char *soname)
{
    const char *number = soname ? g_strrstr(soname, ".so.") : NULL;
    guint64 major = 0;
    if (!number ||
        !g_ascii_string_to_unsigned(number + strlen(".so."), 10, 0, G_MAXUINT32, &major, NULL))
        return "a new SONAME is needed";
    return arena_printf(arena, "a new SONAME is needed, such as %.*s.so.%u", (int)(number - soname),
                        soname, (unsigned)major + 1);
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
        if (comparison->libraries && comparison->libraries->len == 1)
            named = comparison->libraries->pdata[0];
        else if (!named || comparison->old->soname)
            named = comparison;
    }
    if (!named || (unknown && !breaks))
        return (Advice){0};
    bool renamed = comparison_renames_library(named);
    if (breaks)
        return (Advice){renamed ? arena_printf(outcome->arena, "the new SONAME %s is called for",
                                               named->new->soname)
                                : next_soname(outcome->arena, named->old->soname),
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
