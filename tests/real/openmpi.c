/* Debian's source of Open MPI, configured and not built. */
#include "support/support.h"

static const char table[] = "openmpi-source.txt";

static const char *configured_tree(void)
{
    return g_shell_quote(must("cd \"$ROOT\" && scripts/configure-openmpi"));
}

Test(openmpi_source, shipped_contract)
{
    const char *tree = configured_tree();
    must("touch before");
    expect_report(check("-c openmpi %s", tree),
                  text("exit 0\n%s%s%s"
                       "pad enable-debug " I686 " ompi_predefined_communicator_t *\n"
                       "any pad *\nany warning *",
                       openmpi_pads(table, "default", "default", X86_64),
                       openmpi_pads(table, "enable-debug", "enable-debug", X86_64),
                       openmpi_pads("openmpi-installed.txt", "i686", "default", I686)));
    cr_expect_str_empty(must("find %s -newer before", tree), "the check changed the tree");
}

Test(openmpi_source, no_contract)
{
    expect_report(check("%s", configured_tree()),
                  text("exit 0\n%sany pad *\nany warning *",
                       openmpi_pads(table, "default", "default", X86_64)));
}
