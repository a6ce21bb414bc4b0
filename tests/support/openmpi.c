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
