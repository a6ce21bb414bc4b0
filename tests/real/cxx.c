/* The C++ library's own debug builds. */
#include "support/support.h"

static const char *library(int release)
{
    return must("echo %s/usr/lib/x86_64-linux-gnu/debug/libstdc++.so.6.0.??",
                fetch_debian("binary", "bookworm", text("libstdc++6-%d-dbg", release)));
}

Test(cxx, library_is_fully_checked_from_11_to_12)
{
    Run run = diff("'%s' '%s'", library(11), library(12));
    expect_report(run, "exit 0\nany pad * std::__sso_string *\nany warning source-break *\nany "
                       "warning instance-removed *");
    expect_text(verdict_of(run, X86_64), "compatible");
    expect_has(string_at(parse_json(run), "scope"), "5969 exports");
}

Test(cxx, sizes_equal_those_of_gdb)
{
    must("abicheck show '*' '%1$s' --format json >shown.json && gdb -q -nx -iex 'set auto-load "
         "off' -batch "
         "-x \"$ROOT/tests/support/gdb_sizes.py\" '%1$s' >sizes",
         library(12));
    expect_lacks(read_file("sizes"), "differs:");
    cr_expect_geq(g_ascii_strtoll(must("grep -c ^equal: sizes"), NULL, 10), 1500);
}
