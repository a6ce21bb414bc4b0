#include "support/support.h"

Test(pthread, unions_match_gcc_on_every_target)
{
    for (const Target *target = targets; target < targets + TARGET_COUNT; target++)
        expect_pthread_pads_match_gcc(target->triple);
}
