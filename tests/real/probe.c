/* probe on packaged MPI libraries. The answers are those of a machine with no GPU. */
#include "support/support.h"

#define RUN " --run MPIX_Query_cuda_support "

static void expect_answers(const char *prefix, const char *built, const char *at_run_time)
{
    const char *const ways[] = {text("-c mpi-cuda --prefix %s", prefix),
                                text("MPIX_CUDA_AWARE_SUPPORT --include mpi.h --include mpi-ext.h "
                                     "-- -I%1$s/include -L%1$s/lib -lmpi",
                                     prefix)};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        expect_text(capability_at(run_json("probe", "%s", ways[i]), "answer"), built);
        Run run = run_json("probe", RUN "%s", ways[i]);
        expect_text(capability_at(run, "answer"), at_run_time);
        expect_has(capability_at(run, "reason"),
                   g_str_equal(built, "unknown") ? "not called" : "returned");
    }
}

Test(real_probe, debian)
{
    expect_answers("/usr/lib/" X86_64 "/openmpi", "no", "no");
    expect_answers(
        text("%s/usr/lib/" X86_64 "/mpich", fetch_debian("binary", "bookworm", "libmpich-dev")),
        "unknown", "unknown");
}

Test(real_probe, conda_forge)
{
    expect_answers(fetch_conda("openmpi=3.1.4=hc99cbb1_0"), "no", "no");
    expect_answers(fetch_conda("openmpi=4.1.6=hc5af2df_101"), "yes", "yes");
    expect_answers(fetch_conda("openmpi=5.0.8=h611b0e2_111 libhwloc=2.12.2=default_hafda6a7_1000"),
                   "yes", "no");
    expect_answers(fetch_conda("mpich=4.3.2=h23078de_105"), "unknown", "unknown");
}

/* MPICH defines another macro, so its query can be reached; before MPI_Init it exits. */
Test(real_probe, a_query_that_exits)
{
    Run run = run_json("probe", "MPIX_GPU_SUPPORT_CUDA --include mpi.h --prefix %s" RUN,
                       fetch_conda("mpich=4.3.2=h23078de_105"));
    expect_text(capability_at(run, "answer"), "unknown");
    expect_has(capability_at(run, "reason"), "exited the process with status 1");
}
