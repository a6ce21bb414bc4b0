/* Debian's installed x86_64 headers of Open MPI. */
#include "support/support.h"

static const char table[] = "openmpi-installed.txt";

/* The measured figures leave out this union of an int and its padding. */
#define LOCK_UNION "any pad * opal_atomic_lock_t*\nany warning pad-low * opal_atomic_lock_t*\n"

#define HOST_VALUES "warning host-values - - configure\n"

static const char *headers_and_flags(const char *include)
{
    const char *headers = must("cd %s/openmpi/ompi && grep -l 'char padding.PREDEFINED' */*.h | "
                               "grep -v '^op/' | sed 's|^|%s/openmpi/ompi/|' | xargs",
                               include, include);
    return text("%s -- -include ompi_config.h -I%s -I%s/openmpi", headers, include, include);
}

Test(openmpi, seven_targets_with_no_contract)
{
    const char *measured[] = {"x86_64",  "i686",    "armhf",  "s390x",
                              "aarch64", "ppc64le", "mipsel", NULL};
    GString *options = g_string_new("");
    GString *expected = g_string_new("exit 0\n" LOCK_UNION HOST_VALUES);
    for (const Target *target = targets; target < targets + TARGET_COUNT; target++) {
        if (!g_strv_contains(measured, target->short_name))
            continue;
        g_string_append_printf(options, "-t %s ", target->triple);
        g_string_append(expected,
                        openmpi_pads(table, target->short_name, "default", target->triple));
    }
    expect_report(check("%s%s", options->str, headers_and_flags(OPENMPI_INCLUDE)), expected->str);
}

Test(openmpi, pointer_scaled_pad_overflows_on_i686_only)
{
    must("cp -RL " OPENMPI_INCLUDE " copy && "
         "sed -i 's/^\\(#define PREDEFINED_COMMUNICATOR_PAD\\) .*/\\1 (sizeof(void*) * 50)/' "
         "copy/openmpi/ompi/communicator/communicator.h");
    expect_report(
        check("%s", headers_and_flags("copy")),
        "exit 1\n"
        "pad default " X86_64 " ompi_predefined_communicator_t * 400 352\n"
        "pad default " I686 " ompi_predefined_communicator_t * 200 232\n"
        "error pad-overflow default " I686 " ompi_predefined_communicator_t\n"
        "any warning pad-pointer-scaled * ompi_predefined_communicator_t\n" LOCK_UNION HOST_VALUES
        "any pad *");
}

Test(openmpi, shipped_contract_serves_installed_headers)
{
    expect_report(check("-c openmpi -t x86_64 -t i686 " OPENMPI_INCLUDE),
                  text("exit 0\n%s%s"
                       "pad enable-debug " X86_64 " * ompi_communicator_t 512 440\n"
                       "any pad *\nany warning pad-low *",
                       openmpi_pads(table, "x86_64", "default", X86_64),
                       openmpi_pads(table, "i686", "default", I686)));
}
