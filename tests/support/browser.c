/* Reports in headless Chromium. */
#include "support/support.h"

#include <string.h>

static json_t *run_script(const char *page, const char *script, int width_pixels,
                          const char *suffix)
{
    must("{ cat '%s'; echo '<script>'; cat \"$ROOT/tests/support/%s\"; echo '</script>'; } "
         ">probed.html",
         page, script);
    Run run = shell("\"$ROOT/scripts/headless\" --enable-logging=stderr --window-size=%d,900 "
                    "--virtual-time-budget=60000 --dump-dom \"file://$PWD/probed.html%s\"",
                    width_pixels, suffix);
    expect_lacks(run.err, ":CONSOLE");
    const char *seen = strstr(run.out, "<body>SEEN ");
    cr_assert(seen, "the probe did not finish\n%s", run.err);
    seen += strlen("<body>SEEN ");
    return json_loads(g_uri_unescape_segment(seen, strchr(seen, ' '), NULL), 0, NULL);
}

json_t *browse(const char *page, int width_pixels, const char *filter)
{
    return run_script(page, "probe.js", width_pixels, text("?filter=%s", filter));
}

json_t *travel(const char *page, const char *address)
{
    return run_script(page, "journey.js", 1280, address);
}
