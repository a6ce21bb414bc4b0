/* The tests also run with a libclang that is too old for C++, which must then say so. */
#include "support/support.h"

bool reads_cxx(Run run)
{
    if (ABICHECK_LLVM >= 21)
        return true;
    expect_status(run, 2);
    expect_has(text("%s%s", run.out, run.err), "libclang-22-dev");
    return false;
}

void expect_cxx(Run run, const char *expectations)
{
    if (reads_cxx(run))
        expect_report(run, expectations);
}
