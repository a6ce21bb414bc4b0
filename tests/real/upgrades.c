/* Upgrades between Debian's releases. gcc and nm confirm each error that is expected here. */
#include "support/support.h"

#define ON "default " X86_64
#define VERSIONS "any warning build-macro " ON " "

static const char *package(const char *release, const char *name)
{
    return g_shell_quote(
        must("cd \"$ROOT\" && scripts/fetch-debian binary %s %s amd64", release, name));
}

static Run upgrade(const char *from, const char *to, const char *name, const char *path)
{
    return diff("-t x86_64 %s/%s %s/%s", package(from, name), path, package(to, name), path);
}

Test(upgrades, zlib)
{
    expect_report(upgrade("bullseye", "bookworm", "zlib1g-dev", "usr/include"),
                  "exit 0\n" VERSIONS "ZLIB_VER*");
    expect_report(upgrade("bookworm", "trixie", "zlib1g-dev", "usr/include"),
                  "exit 0\nwarning constant-removed " ON " Z_ARG\n" VERSIONS "ZLIB_VER*");
}

Test(upgrades, hwloc)
{
    expect_report(upgrade("bullseye", "bookworm", "libhwloc-dev", "usr/include/hwloc.h"),
                  "exit 0\n" VERSIONS "HWLOC_*VERSION*");
    expect_report(upgrade("bookworm", "trixie", "libhwloc-dev", "usr/include/hwloc.h"),
                  "exit 0\nwarning struct-extended " ON " hwloc_topology_membind_support\n"
                  "warning inline-changed " ON " hwloc_distrib\n"
                  "warning inline-changed " ON " hwloc_get_next_child\n" VERSIONS
                  "HWLOC_*VERSION*");
}

#define TRIGGERS                                                                                   \
    "pad " ON " fi_triggered_context.trigger fi_trigger_xpu 24 24\n"                               \
    "pad " ON " fi_triggered_context2.trigger fi_trigger_xpu 56 24\n"

Test(upgrades, libfabric)
{
    expect_report(upgrade("bullseye", "bookworm", "libfabric-dev", "usr/include"),
                  "exit 0\n" TRIGGERS "any warning table-extended *\nwarning sentinel-moved " ON
                  " FI_ERRNO_MAX\n" VERSIONS "FI_*VERSION*");
    Run run = upgrade("bookworm", "trixie", "libfabric-dev", "usr/include");
    expect_report(run,
                  "exit 1\n" TRIGGERS "error type-size " ON " fi_cq_err_entry\n"
                  "error constant-changed " ON " FI_EP_SOCK_STREAM\nany error *\nany warning *");
    /* Deprecated, and still defined. */
    expect_lacks(run.out, "FI_LOCAL_MR");
}

/* Version 5 has no C++ bindings. */
Test(upgrades, openmpi)
{
    expect_report(upgrade("bookworm", "trixie", "libopenmpi-dev", OPENMPI_INCLUDE "/mpi.h"),
                  "exit 1\nerror constant-changed " ON " IMPI_CLIENT_SIZE\n"
                  "error symbol-removed " ON " MPI::COMM_WORLD\n"
                  "any error symbol-removed " ON " MPI::*\n"
                  "any error symbol-removed " ON " ompi_*cxx_*\nany warning *");
}

Test(upgrades, libffi_changed_its_soname)
{
    expect_report(upgrade("bullseye", "bookworm", "libffi-dev", "usr/include"),
                  "exit 1\nerror member-changed " ON " ffi_closure\n"
                  "error member-changed " ON " ffi_raw_closure\n"
                  "error member-changed " ON " ffi_java_raw_closure\n"
                  "error constant-changed " ON " FFI_TRAMPOLINE_SIZE\n"
                  "any error member-moved " ON " ffi_*closure\n"
                  "any error type-size " ON " ffi_*closure");
    expect_report(diff("--symbols-only %s/usr/lib/*/libffi.so.7 %s/usr/lib/*/libffi.so.8",
                       package("bullseye", "libffi7"), package("bookworm", "libffi8")),
                  "exit 0\nany warning version-removed *\nnote soname-changed " ON " libffi.so.8");
}
