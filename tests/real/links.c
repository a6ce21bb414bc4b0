/* links on packaged MPI libraries, and against the loader itself. */
#include "support/support.h"

#define LIBRARIES "/usr/lib/" X86_64

static const char *openmpi_with(const char *hwloc_build)
{
    return fetch_conda(text("openmpi=5.0.8=h611b0e2_111 libhwloc=2.12.2=%s", hwloc_build));
}

Test(real_links, mpirun_needs_cudart_through_hwloc)
{
    const char *prefix = openmpi_with("cuda129_h92461ae_0");
    Run run = run_json("links", "-c no-gpu %s/bin/mpirun", prefix);
    expect_report(run, "exit 1\nerror link-forbidden - - libcudart.so.12");
    expect_text(finding_list(run, "libcudart.so.12", "chain"),
                "mpirun libpmix.so.2 libhwloc.so.15 libcudart.so.12");
    expect_text(finding_list(run_json("links", "%s/lib/libmpi.so.40 --forbid 'libcuda*'", prefix),
                             "libcudart.so.12", "chain"),
                "libmpi.so.40 libhwloc.so.15 libcudart.so.12");
    expect_report(run_json("links", "-c no-gpu %s/lib/pkgconfig/hwloc.pc", prefix),
                  "exit 1\nerror link-forbidden - - -lcudart\nany error link-missing *");
}

Test(real_links, the_default_hwloc_passes)
{
    const char *prefix = openmpi_with("default_hafda6a7_1000");
    expect_report(
        run_json("links", "%1$s/bin/mpirun %1$s/lib/libmpi.so.40 --forbid 'libcuda*'", prefix),
        "exit 0");
    expect_report(check("-c no-gpu %s/bin/mpirun", prefix), "exit 0");
    expect_report(run_json("links",
                           "%1$s/lib/libmpi.so.40 --plugins %1$s/lib/openmpi --forbid 'libcuda*'",
                           prefix),
                  "exit 1\nerror link-forbidden - - libcuda.so.1\nany error link-missing *");
}

Test(real_links, debians_hwloc_reaches_opencl_only_through_its_plugin)
{
    expect_report(run_json("links", "-c no-gpu " LIBRARIES "/libhwloc.so.15"), "exit 0");
    Run run =
        run_json("links", "-c no-gpu " LIBRARIES "/libhwloc.so.15 --plugins " LIBRARIES "/hwloc");
    expect_report(run, "exit 1\nerror link-forbidden - - libOpenCL.so.1");
    expect_text(finding_list(run, "libOpenCL.so.1", "chain"), "hwloc_opencl.so libOpenCL.so.1");
}

/* The loader lists itself even where nothing needs it, so it is left out on both sides. */
#define AS_SET " | grep -v /ld-linux | xargs -r realpath | sort -u"

Test(real_links, closures_equal_the_loaders)
{
    char **libraries = g_strsplit(
        must("find " LIBRARIES " -maxdepth 1 -type f -name 'lib*.so.*' | sort | head -n 200"), "\n",
        -1);
    cr_assert_eq(g_strv_length(libraries), 200);
    for (char **library = libraries; *library; library++) {
        json_t *closure =
            json_object_get(parse_json(run_json("links", "%s", *library)), "libraries");
        GString *paths = g_string_new("");
        size_t i;
        json_t *loaded;
        json_array_foreach (closure, i, loaded)
            g_string_append_printf(paths, "%s\n", string_at(loaded, "path"));
        write_file("paths", paths->str);
        cr_expect_str_eq(must("cat paths" AS_SET),
                         must("env -u LD_LIBRARY_PATH ldd %s | grep -o '/[^ ]*'" AS_SET, *library),
                         "%s", *library);
    }
}
