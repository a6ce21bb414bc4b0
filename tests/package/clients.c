/* What --client lets pass must load and run. */
#include "support/support.h"

/* libw calls libx. The program needs both, and imports w_run and the undeclared w_secret. */
static void make_old(void)
{
    write_file(
        "old/include/w.h",
        "int w_run(void);\nint w_other(void);\nint x_run(void);\n#define W_CALL() w_called()\n");
    write_file(
        "w.c",
        "int x_run(void);\nint w_run(void) { return x_run(); }\nint w_other(void) { return 0; }\n"
        "int w_secret(void) { return 0; }\nint w_called(void) { return 0; }\n");
    write_file("x.c", "int x_run(void) { return 0; }\n");
    write_file(
        "main.c",
        "int w_run(void), w_secret(void);\nint main(void) { return w_run() + w_secret(); }\n");
    write_file("make", "mkdir -p $1/lib && gcc -s -shared -fPIC $2 x.c -Wl,-soname,libx.so.1 -o "
                       "$1/lib/libx.so.1 &&\n"
                       "gcc -s -shared -fPIC $3 w.c $1/lib/libx.so.1 -Wl,-soname,libw.so.${4:-1} "
                       "-o $1/lib/libw.so.${4:-1}\n");
    must("sh make old && gcc main.c -Wl,--no-as-needed old/lib/lib[wx].so.1 -o program");
}

static void expect_verdict_as_it_runs(const char *build, int status)
{
    must("rm -rf new && mkdir new && cp -r old/include new && %s", build);
    cr_expect_eq(shell("LD_LIBRARY_PATH=new/lib ./program").status != 0, status == 1, "%s", build);
    expect_status(diff("old new --client program"), status);
}

Test(client_option, only_what_stops_the_program_breaks, .init = make_old)
{
    expect_verdict_as_it_runs("sh make new '' -Dw_other=w_renamed", 0);
    expect_verdict_as_it_runs("sh make new '' -Dw_secret=w_renamed", 1);
    expect_verdict_as_it_runs("sh make new -Dx_run=x_renamed", 1);
    expect_verdict_as_it_runs("sh make new '' '' 2", 1);
    expect_verdict_as_it_runs("sh make new && rm new/lib/libx.so.1", 1);
}

Test(client_option, what_a_public_macro_calls_is_public, .init = make_old)
{
    must("mkdir new && cp -r old/include new && sh make new '' -Dw_called=w_renamed");
    expect_report(diff("old new"), "exit 1\nerror symbol-removed default " X86_64 " w_called");
}
