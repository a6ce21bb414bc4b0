/* Debian's debug builds, against pahole. */
#include "support/support.h"

#include <stdlib.h>

#define LIBRARIES "/usr/lib/" X86_64

static void expect_agreement(const char *file, int at_least)
{
    const char *counts = must("python3 \"$ROOT/tests/support/pahole.py\" %s", file);
    cr_expect_geq(strtol(counts, NULL, 10), at_least, "%s", counts);
    expect_has(counts, " listed, 0 differ");
}

Test(pahole, python)
{
    expect_agreement(LIBRARIES "/libpython3.11d.so.1.0", 500);
}

/* pahole does not look for a separate debug file. */
Test(pahole, glibc)
{
    const char *id = must("readelf -n " LIBRARIES "/libc.so.6 | awk '/Build ID/ { print $3 }'");
    const char *file = text("/usr/lib/debug/.build-id/%.2s/%s.debug", id, id + 2);
    expect_agreement(file, 500);
    expect_text(layouts("'*' " LIBRARIES "/libc.so.6"), layouts("'*' %s", file));
}
