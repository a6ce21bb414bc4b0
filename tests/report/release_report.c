/* `report`, and several jobs' baselines as one input. */
#include "support/support.h"

#define FOUR "x86_64 i686 armhf s390x"

static void write_project(void)
{
    write_file("abicheck.yaml", "targets: [s390x, x86_64, i686, armhf]\n"
                                "configurations: {default: {}, debug: {macros: {DEBUG: 1}}}\n");
    write_file("api.h",
               "struct item {\n    long n[4];\n#ifdef DEBUG\n    long trace[2];\n#endif\n};\n"
               "struct slot { struct item i; char pad[64 - sizeof(struct item)]; };\n"
               "struct point { int x; }; void move(struct point *);\n");
}

static void run_jobs(const char *arguments)
{
    must("for target in " FOUR "; do abicheck baseline %s -t $target -o jobs/$target || exit; done",
         arguments);
}

static void expect_same_reports(const char *input, const char *options, int status)
{
    const char *inputs[] = {input, "jobs", "jobs/s390x jobs/i686 jobs/x86_64 jobs/armhf"};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        expect_status(shell("mkdir -p %zu && abicheck report %s %s -o %zu/r.html -o %zu/r.md -o "
                            "%zu/r.json -o %zu/r.txt",
                            i, inputs[i], options, i, i, i, i),
                      status);
        if (i > 0)
            expect_status(shell("diff -r 0 %zu", i), 0);
    }
}

Test(release_report, four_jobs_equal_one_run_on_open_mpi)
{
    run_jobs("-c openmpi --configuration default " OPENMPI_INCLUDE);
    expect_same_reports(OPENMPI_INCLUDE,
                        "-c openmpi --configuration default -t x86_64,i686,armhf,s390x", 0);
}

Test(release_report, a_pad_that_the_contract_excludes_is_named)
{
    must("abicheck baseline -c openmpi --configuration default -t x86_64 " OPENMPI_INCLUDE
         " -o stored");
    expect_has(must("abicheck report --format markdown stored"), "the contract excludes ompi");
}

Test(release_report, four_jobs_equal_one_run_against_a_release)
{
    write_project();
    must("abicheck baseline api.h --release 1 -o old && sed -i 's/n.4./n[7]/; s/int x/int w, x/' "
         "api.h");
    run_jobs("api.h");
    expect_same_reports("api.h", "--against old --release 2", 1);
}

Test(release_report, a_configuration_that_the_old_release_lacks_is_still_checked)
{
    write_project();
    must("abicheck baseline api.h --configuration default --release 1 -o old && sed -i "
         "'s/n.4./n[7]/' api.h");
    run_jobs("api.h");
    expect_same_reports("api.h", "--against old", 1);
    expect_has(read_file("0/r.md"), "in configuration debug");
    /* The history compares like with like. */
    expect_has(read_file("0/r.md"), "| slot on x86_64 | 32 / 64 | 56 / 64 |");
}

Test(release_report, a_job_that_delivered_nothing_is_exit_2)
{
    write_project();
    run_jobs("api.h");
    must("cp -R jobs old");
    const char *commands[] = {"check jobs", "report jobs", "diff old jobs",
                              "report jobs --against old"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        expect_status(shell("abicheck %s", commands[i]), 0);
    must("rm -r jobs/armhf");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run run = shell("abicheck %s", commands[i]);
        expect_status(run, 2);
        expect_has(run.err, "arm-linux-gnueabihf");
    }
}

Test(release_report, the_extension_picks_the_format_unless_one_is_named)
{
    write_project();
    must("abicheck report api.h -o r.HTML -o r.md -o r.json -o r.other");
    expect_has(read_file("r.HTML"), "<!doctype html>");
    expect_has(read_file("r.md"), "## ABI");
    expect_has(read_file("r.other"), "pass: 1 pad on 4 targets");
    expect_text(must("jq -r .verdict r.json"), "pass");
    expect_text(must("abicheck report api.h --format json -o r.md && jq -r .verdict r.md"), "pass");
}

static void write_padded(const char *members, const char *pad)
{
    write_file("api.h",
               text("struct item { %s };\n"
                    "struct slot { struct item i; char pad[%s - sizeof(struct item)]; };\n",
                    members, pad));
}

Test(release_report, advice_against_a_release_keeps_its_size)
{
    write_padded("char n[100];", "128");
    must("abicheck baseline api.h --release 1 -o old");
    const char *cases[][3] = {
        {"char n[100];", "14 * sizeof(void *)",
         "restore the pad to the 128 bytes that 1 has on " I686 "; the payload fits"},
        {"char n[130];", "14 * sizeof(void *)", "has on " I686 ", and move a large member"},
        {"char n[130];", "128", "The pad must keep the 128 bytes"},
    };
    const char *commands[] = {"check api.h --baseline old", "diff old api.h",
                              "report api.h --against old"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(commands); j++) {
            write_padded(cases[i][0], cases[i][1]);
            Run run = shell("abicheck %s --format json", commands[j]);
            expect_status(run, 1);
            expect_has(run.out, cases[i][2]);
            expect_lacks(run.out, "fixed pad");
        }
}

Test(release_report, reordering_is_advised_where_the_pad_overflows)
{
    write_padded("char a; long b; char c; char n[54];", "12 * sizeof(void *)");
    expect_has(check("api.h").out, "wins back 4 bytes on " I686 "\"");
}

Test(release_report, an_overflow_names_every_configuration)
{
    write_project();
    must("sed -i 's/n.4./n[9]/' api.h");
    expect_has(shell("abicheck report api.h").out,
               "in configuration debug; also in configuration default");
}

Test(release_report, a_pad_that_could_not_be_measured_is_unknown_in_the_history)
{
    write_padded("char n[100];", "128");
    must("abicheck baseline api.h -t x86_64 --release 1 -o old");
    write_padded("_Atomic struct { char a[3]; } n;", "128 - 2 * sizeof(struct item)");
    Run run = shell("abicheck report api.h -t x86_64 --against old --format markdown");
    expect_has(run.out, "| slot on x86_64 | 100 / 128 | unknown |");
}
