/* A library of Debian's debug build of Python, damaged in a thousand ways. */
#include "support/support.h"

Test(damaged, a_thousand_copies)
{
    expect_damage_is_survived("/usr/lib/python3.11/lib-dynload/_ctypes.cpython-311d-" X86_64 ".so",
                              1000);
}
