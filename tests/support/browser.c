/* Reports in headless Chromium. */
#include "support/support.h"

#include <string.h>

json_t *browse(const char *page, int width_pixels, const char *filter)
{
    must("{ cat '%s'; echo '<script>'; cat \"$ROOT/tests/support/probe.js\"; echo '</script>'; } "
         ">probed.html",
         page);
    Run run = shell("\"$ROOT/scripts/headless\" --enable-logging=stderr --window-size=%d,900 "
                    "--dump-dom \"file://$PWD/probed.html?filter=%s\"",
                    width_pixels, filter);
    expect_lacks(run.err, ":CONSOLE");
    const char *seen = strstr(run.out, "<body>SEEN ");
    cr_assert(seen, "the probe did not finish\n%s", run.err);
    seen += strlen("<body>SEEN ");
    return json_loads(g_uri_unescape_segment(seen, strchr(seen, ' '), NULL), 0, NULL);
}
