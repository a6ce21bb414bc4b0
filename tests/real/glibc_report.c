/* The report of a large library. */
#include "support/support.h"

Test(glibc_report, loads_and_filters)
{
    cr_assert_neq(shell("abicheck report /lib/" X86_64 "/libc.so.6 -o abi.html").status, 2);
    must("test $(wc -c <abi.html) -lt 2000000");
    json_t *seen = browse("abi.html", 1280, "getaddrinfo_a");
    expect_has(string_at(seen, "filtered"), "@GLIBC_2.34");
    expect_lacks(string_at(seen, "filtered"), "malloc");
    cr_expect_eq(integer_at(seen, "broken_links"), 0);
    cr_expect_gt(integer_at(seen, "unfiltered"), 2000);
}
