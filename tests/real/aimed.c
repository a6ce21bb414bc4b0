/* Trees that aim at the choice of the commands to parse, and at each target's own configure. */
#include "support/support.h"

ParameterizedTestParameters(aimed, cases)
{
    return folders_in("tests/faults/aimed");
}

ParameterizedTest(Folder *folder, aimed, cases)
{
    run_fault_case("aimed", folder);
}
