/* A run that cannot finish never passes, keeps what was stored, and leaves no temporary file. */
#include "support/support.h"

#include <signal.h>

#define STORE "abicheck baseline api.h -t x86_64 -o stored/api.json --force"
/* Here the crash is the point, so the program's own handler takes it and not a sanitizer's. */
#define OWN_HANDLER "ASAN_OPTIONS=\"$ASAN_OPTIONS:handle_segv=0\" "

static const char *stored;

static void store(void)
{
    write_file("api.h", "struct item { int id; };\n"
                        "struct slot { struct item item; char pad[64 - sizeof(struct item)]; };\n");
    must("mkdir tmp && " STORE " && seq 2000 | sed 's/.*/int call_&(void);/' >>api.h");
    g_setenv("TMPDIR", must("realpath tmp"), TRUE);
    stored = read_file("stored/api.json");
}

TestSuite(interruptions, .init = store);

static void expect_no_trace(void)
{
    expect_text(read_file("stored/api.json"), stored);
    expect_text(must("find stored tmp -mindepth 1"), "stored/api.json");
}

static void expect_crash(const char *command)
{
    expect_status(shell(OWN_HANDLER "%s 2>messages", command), 2);
    expect_has(read_file("messages"), CRASHED);
    expect_no_trace();
}

Test(interruptions, crash_in_libclang)
{
    must("echo '#pragma clang __debug crash' >>api.h");
    expect_crash(STORE);
    /* This command holds a temporary folder while it parses. */
    make_prefix("v1", "int dep_open(void);\n", NULL);
    write_file("use.c", "#include <dep/dep.h>\n#include \"api.h\"\n");
    expect_crash("abicheck needs use.c --reference v1");
}

Test(interruptions, stack_overflow_in_libclang)
{
    must("{ printf 'enum { DEEP = '; head -c 1000000 /dev/zero | tr '\\0' '~'; echo '1 };'; } "
         ">>api.h");
    expect_crash(STORE);
    expect_crash("abicheck check api.h -j 2");
}

/* A limit on file size fails a write part way, as a full disk does, and needs no privilege. */
Test(interruptions, full_disk)
{
    const char *commands[] = {STORE, "abicheck report api.h --format html -o stored/api.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run run = shell("ulimit -f 64; %s", commands[i]);
        expect_status(run, 2);
        expect_has(run.err, "api.json: cannot write");
        expect_no_trace();
    }
    expect_status(shell("ulimit -f 0; abicheck check api.h -t x86_64 --verify"), 2);
    expect_no_trace();
}

Test(interruptions, closed_pipe)
{
    const char *commands[] = {"check api.h", "show slot api.h", "diff stored api.h",
                              "explain",     "--help",          "check --help"};
    must("mkfifo pipe");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run run = shell("exec 3<>pipe 4>pipe 3<&-; abicheck %s >&4", commands[i]);
        expect_status(run, 2);
        expect_has(run.err, "Broken pipe");
    }
    expect_no_trace();
}

/* The compiler's wrapper sends the signal, so it arrives while the temporary folder exists. */
Test(interruptions, signals)
{
    write_file("abicheck.yaml", text("target_settings: {" X86_64 ": {gcc: %s/cc}}\n", must("pwd")));
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        write_file("cc", text("#!/bin/sh\nls \"$TMPDIR\" >seen\nkill -%d $PPID\nexec gcc \"$@\"\n",
                              numbers[i]));
        expect_status(shell("chmod +x cc; env --default-signal abicheck check api.h -t x86_64 "
                            "--verify -c abicheck.yaml -o stored/api.json; exit $?"),
                      128 + numbers[i]);
        expect_has(read_file("seen"), "abicheck-");
        expect_no_trace();
    }
}
