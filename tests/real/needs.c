/* needs on real projects, against packaged versions of their dependencies. */
#include "support/support.h"

static const char *libfabric(const char *release)
{
    return fetch_debian("binary", release, "libfabric-dev");
}

static const char *conda_libfabric(const char *version)
{
    return fetch_conda(text("--no-deps libfabric=%s", version));
}

/* The source's own headers come first; the package gives those that configure makes. */
static Run needs_of_openmpi(const char *release, const char *file, const char *against)
{
    must("ln -sfn %s source && ln -sfn %s" OPENMPI_INCLUDE " package && mkdir -p made/opal && "
         "ln -sfn ../../package/openmpi made/opal/include",
         fetch_debian("source", release, "openmpi"),
         fetch_debian("binary", release, "libopenmpi-dev"));
    return run_json(
        "needs",
        "source/%s --reference %s --against %s -- -Ipackage -Ipackage/openmpi -Imade -Isource "
        "-Isource/opal/include -Isource/ompi/include -I%s/usr/lib/" X86_64 "/pmix2/include",
        file, libfabric("bookworm"), against, fetch_debian("binary", release, "libpmix-dev"));
}

#define MTL_OFI "ompi/mca/mtl/ofi/mtl_ofi.c"
#define LOST_MACRO "exit 1\nerror need-missing - - container_of"

Test(real_needs, openmpi_4_loses_a_macro_and_5_does_not)
{
    expect_report(needs_of_openmpi("bookworm", MTL_OFI, libfabric("trixie")), LOST_MACRO);
    expect_report(needs_of_openmpi("trixie", MTL_OFI, libfabric("trixie")), "exit 0");
}

Test(real_needs, a_stale_configuration_gives_no_false_error)
{
    Run run =
        needs_of_openmpi("bookworm", "opal/mca/common/ofi/common_ofi.c", libfabric("bullseye"));
    expect_report(run, "exit 0");
    expect_text(working_versions(run), "1.11.0 1.17.0");
}

/* Configure defines the tag only on a machine that has libfabric's headers installed. */
Test(real_needs, shipped_contract_on_a_configured_tree)
{
    Run run = run_json(
        "needs",
        "-c openmpi-ofi %s --reference %s --against %s --against %s --against %s --against %s "
        "-- -DOMPI_PROC_ENDPOINT_TAG_MTL=1",
        g_shell_quote(must("cd \"$ROOT\" && scripts/configure-openmpi")), libfabric("bookworm"),
        libfabric("bullseye"), libfabric("trixie"), conda_libfabric("1.15.2"),
        conda_libfabric("1.22.0"));
    expect_report(run, LOST_MACRO);
    expect_text(working_versions(run), "1.11.0 1.15.2 1.17.0 1.22.0");
}

Test(real_needs, versions_that_lack_a_member)
{
    write_file(
        "use.c",
        "#include <rdma/fi_domain.h>\nvoid f(struct fi_mr_attr *a) { a->device.neuron = 1; }\n");
    Run run = run_json("needs",
                       "use.c --reference %s --against %s --against %s --against %s --against %s",
                       libfabric("bookworm"), libfabric("bullseye"), libfabric("trixie"),
                       conda_libfabric("1.15.2"), conda_libfabric("1.22.0"));
    expect_report(run, "exit 1\nerror need-missing - - fi_mr_attr.device.neuron");
    expect_text(finding_list(run, "fi_mr_attr.device.neuron", "versions"), "1.11.0");
    expect_text(working_versions(run), "1.15.2 1.17.0 1.22.0 2.1.0");
}

static const char *conda_cupti(const char *version, const char *compiler_headers)
{
    return fetch_conda(
        text("--no-deps cuda-cupti-dev=%1$s cuda-cupti=%1$s cuda-cudart-dev_linux-64=%1$s "
             "cuda-cudart_linux-64=%1$s cuda-driver-dev_linux-64=%1$s %2$s",
             version, compiler_headers));
}

static int count_findings(Run run, const char *pattern)
{
    json_t *findings = json_object_get(parse_json(run), "findings");
    int count = 0;
    size_t i;
    json_t *finding;
    json_array_foreach (findings, i, finding)
        count += g_pattern_match_simple(pattern, string_at(finding, "message"));
    return count;
}

Test(real_needs, papi_from_cupti_12_1_to_12_9)
{
    Run run = run_json("needs", "-c papi-cuda %s --reference %s --against %s",
                       fetch_debian("source", "bookworm", "papi"),
                       conda_cupti("12.1.105", "cuda-nvcc-dev_linux-64=12.1.105"),
                       conda_cupti("12.9.79", "cuda-crt-dev_linux-64=12.9.86"));
    expect_report(run,
                  "exit 1\nany error need-missing *\nany error dlsym-missing - - *MetricsContext*");
    cr_expect_eq(count_findings(run, "the type *"), 10);
    cr_expect_eq(count_findings(run, "the macro *"), 8);
    cr_expect_eq(count_findings(run, "* is passed to dlsym*"), 10);
    cr_expect_eq(count_findings(run, "*"), 28);
}

static void unpack_debian_cupti(const char *release, const char *version)
{
    must("mkdir %1$s && cp -Rs %2$s/usr/include %1$s && cp -RL %3$s/usr/lib %1$s", version,
         fetch_debian("binary", release, "libcupti-dev"),
         fetch_debian("binary", release, text("libcupti%s", version)));
}

Test(real_needs, debians_cupti_from_11_2_to_11_8)
{
    unpack_debian_cupti("bullseye", "11.2");
    unpack_debian_cupti("bookworm", "11.8");
    write_file(
        "use.c",
        "#include <dlfcn.h>\n#include <nvperf_host.h>\nNVPA_RawMetricsConfigOptions options;\n"
        "void *f(void *h) { return dlsym(h, \"NVPA_RawMetricsConfig_Create\"); }\n"
        "void *g(void *h) { return dlsym(h, \"NVPW_CUDA_RawMetricsConfig_Create\"); }\n");
    expect_report(run_json("needs", "use.c --reference 11.2 --against 11.8"),
                  "exit 1\nerror need-missing - - NVPA_RawMetricsConfigOptions\n"
                  "error dlsym-missing - - NVPA_RawMetricsConfig_Create");
}
