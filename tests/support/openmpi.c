/* Open MPI's measured figures, as expectations. */
#include "support/support.h"

const char *openmpi_pads(const char *table, const char *column, const char *configuration,
                         const char *target)
{
    const char *lines =
        must("awk '/^#/ { next } !at { for (i = 1; i <= NF; i++) if ($i == \"%s\") at = i; next }"
             "{ wrapper = $1; sub(/_/, \"_predefined_\", wrapper);"
             "  print \"pad %s %s\", wrapper, $1, $2, $at }' \"$ROOT/tests/figures/%s\"",
             column, configuration, target, table);
    cr_assert_str_not_empty(lines, "%s has no column %s", table, column);
    return text("%s\n", lines);
}

void expect_communicator_may_only_grow(const char *input, const char *top)
{
    const char *header = text("%s/ompi/communicator/communicator.h", top);
    const char *commands[] = {"diff", "check --baseline"};
    const char *arguments = text("\"$ROOT/baselines/openmpi/4.1.4\" %s -c openmpi -t x86_64,i686 "
                                 "--configuration default",
                                 input);
    must("sed -i 's/^struct ompi_communicator_t {/& char added[24];/' %s", header);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run run = shell("abicheck %s %s", commands[i], arguments);
        expect_status(run, 0);
        expect_has(run.out, "ompi_communicator_t grew 24 bytes, 136 free");
    }
    must("sed -i 's/define PREDEFINED_COMMUNICATOR_PAD.*/& * 2/' %s", header);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run run = shell("abicheck %s %s", commands[i], arguments);
        expect_status(run, 1);
        expect_has(run.out, "ompi_predefined_communicator_t changed from 512 to 1024 bytes");
    }
}
