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

/* The steps are those of the libtool manual, "Updating library version information". */
void advise_on_release(Outcome *outcome)
{
    bool breaks = false;
    bool unknown =
        outcome->comparisons->len == 0 || findings_count(outcome->findings, SEVERITY_UNCHECKED) > 0;
    bool adds = false;
    bool renamed = false;
    const char *before = NULL;
    const char *after = NULL;
    EACH (const Comparison, comparison, outcome->comparisons) {
        breaks |= comparison_has_open_break(comparison);
        unknown |= comparison->change == CHANGE_UNKNOWN;
        adds |= comparison->adds;
        renamed = comparison_renames_library(comparison);
        before = comparison->old->soname;
        after = comparison->new->soname;
    }
    if (unknown && !breaks)
        return;
    if (breaks) {
        outcome->soname_advice =
            renamed ? arena_printf(outcome->arena, "the new SONAME %s is called for", after)
                    : next_soname(outcome->arena, before);
        outcome->libtool_advice = "current+1:0:0";
    } else {
        outcome->soname_advice =
            renamed ? "no change that was found calls for the new SONAME" : "keep the SONAME";
        outcome->libtool_advice = adds ? "current+1:0:age+1" : "current:revision+1:age";
    }
}
