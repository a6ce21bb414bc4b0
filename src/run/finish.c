#include "run/finish.h"

#include "contract/waivers.h"
#include "run/places.h"

void run_finish(Run *run)
{
    places_settle(run);
    if (run->outcome->kind == OUTCOME_SHOW || run->outcome->kind == OUTCOME_BASELINE ||
        run->contract->waivers->len == 0)
        return;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *today = g_date_time_format(now, "%F");
    waivers_apply(run->outcome, run->contract->waivers, today);
    waivers_report_unused(run->outcome, run->contract->waivers, today);
}
