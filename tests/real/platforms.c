/* The systems whose C libraries come with zig. */
#include "support/support.h"

static void use_zig(void)
{
    const char *bin = must("echo %s/bin", fetch_conda("zig=0.15.2"));
    must("mkdir zig && ln -s '%s/zig' zig/", bin);
    g_setenv("PATH", text("%s:%s/zig", g_getenv("PATH"), must("pwd")), TRUE);
}

TestSuite(platforms, .init = use_zig);

ParameterizedTestParameters(platforms, cases)
{
    return folders_in("tests/faults/zig");
}

ParameterizedTest(Folder *folder, platforms, cases)
{
    run_fault_case("zig", folder);
}

Test(platforms, sizes_equal_those_of_zig)
{
    static const char *const types[] = {"long",
                                        "long double",
                                        "wchar_t",
                                        "time_t",
                                        "pthread_mutex_t",
                                        "jmp_buf",
                                        "struct stat",
                                        "struct { char c : 3; int d : 5; }",
                                        "struct { char c; long long x; }"};
    static const struct {
        const char *target;
        int bytes[G_N_ELEMENTS(types)];
    } rows[] = {
        {"x86_64-musl", {8, 16, 4, 8, 40, 200, 144, 4, 16}},
        {"i686-musl", {4, 12, 4, 8, 24, 156, 144, 4, 12}},
        {"aarch64-musl", {8, 16, 4, 8, 40, 312, 128, 4, 16}},
        {"aarch64-macos", {8, 8, 4, 8, 64, 192, 144, 4, 16}},
        {"x86_64-macos", {8, 16, 4, 8, 64, 148, 144, 4, 16}},
        {"x86_64-windows", {4, 16, 2, 8, 8, 256, 48, 8, 16}},
        {"i686-windows", {4, 12, 2, 8, 4, 64, 48, 8, 16}},
        {"x86_64-freebsd", {8, 16, 4, 8, 8, 96, 224, 4, 16}},
    };
    GString *header = g_string_new("#include <pthread.h>\n#include <setjmp.h>\n#include "
                                   "<sys/stat.h>\n#include <time.h>\n#include <wchar.h>\n");
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        g_string_append_printf(
            header,
            "typedef %1$s t%2$zu;\nstruct w%2$zu { t%2$zu it; char pad[512 - sizeof(t%2$zu)]; };\n",
            types[i], i);
    write_file("sizes.h", header->str);
    Run run = check("sizes.h -t all");
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++)
        for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
            cr_expect_eq(integer_at(find_pad(run, "default", rows[row].target, text("w%zu", i)),
                                    "payload_bytes"),
                         rows[row].bytes[i], "%s on %s", types[i], rows[row].target);
}

Test(platforms, generated_types_equal_those_of_zig)
{
    expect_status(shell("\"$(dirname \"$(command -v abicheck)\")/soak\" --zig --count 2000"), 0);
}

Test(platforms, openmpi_communicator)
{
    static const char *const systems[] = {"x86_64-macos", "x86_64-musl", "x86_64-freebsd"};
    static const int bytes[] = {376, 352, 320};
    for (size_t i = 0; i < G_N_ELEMENTS(systems); i++) {
        Run run = check("-c openmpi -t %s " OPENMPI_INCLUDE, systems[i]);
        expect_status(run, 0);
        cr_expect_eq(
            integer_at(find_pad(run, "default", systems[i], "ompi_predefined_communicator_t"),
                       "payload_bytes"),
            bytes[i]);
    }
}

Test(platforms, openmpi_5_source)
{
    expect_status(check("-c openmpi -t x86_64-macos,x86_64-musl,x86_64-freebsd '%s'",
                        must("cd \"$ROOT\" && scripts/configure-openmpi trixie")),
                  0);
}
