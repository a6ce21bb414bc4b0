/* The cases that need only what `make test` installs. */
#include "support/support.h"

#define TOPIC(name)                                                                                \
    ParameterizedTestParameters(faults, name)                                                      \
    {                                                                                              \
        return folders_in("tests/faults/" #name);                                                  \
    }                                                                                              \
    ParameterizedTest(Folder *folder, faults, name)                                                \
    {                                                                                              \
        run_fault_case(#name, folder);                                                             \
    }

TOPIC(build)
TOPIC(ledger)
TOPIC(gate)
TOPIC(pads)
TOPIC(rules)
TOPIC(releases)
TOPIC(cxx)
TOPIC(platforms)
TOPIC(reports)
