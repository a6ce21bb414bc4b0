/* What a check prints, and where. */
#include "support/support.h"

#define ESCAPE "\033["

static void write_header(void)
{
    write_file("pad.h", "struct item { void *next; char name[36]; };\n"
                        "struct slot {\n"
                        "    struct item item;\n"
                        "    char padding[sizeof(void *) * 8 - sizeof(struct item)];\n"
                        "};\n");
}

TestSuite(output, .init = write_header);

static void expect_match(const char *output, const char *pattern)
{
    cr_expect(g_regex_match_simple(pattern, output, 0, 0), "no /%s/ in:\n%s", pattern, output);
}

Test(output, failure_gives_place_table_members_and_fix)
{
    Run run = shell("abicheck check pad.h");
    expect_status(run, 1);
    expect_has(run.out,
               "pad.h:4: error: item is 8 bytes too big for its pad on " I686 " [pad-overflow]");
    expect_match(run.out, "4 \\| +char padding\\[sizeof");
    expect_match(run.out, X86_64 " +48 +64 +16\n");
    expect_match(run.out, I686 " +40 +32 +-8\n");
    expect_has(run.out, "largest members: name 36, next 4");
    expect_match(run.out, "(?s)fix: .*keeps the ABI on " X86_64 "\\s+and changes it on " I686);
}

Test(output, pass_gives_the_headroom)
{
    expect_match(must("abicheck check pad.h -t x86_64"), "slot .*\\b16\\b");
}

Test(output, json_finding_has_its_place)
{
    json_t *finding = find_finding(check("pad.h"), "pad-overflow", I686);
    cr_assert(finding);
    cr_expect_str_eq(string_at(finding, "file"), "pad.h");
    cr_expect_eq(integer_at(finding, "line"), 4);
    expect_has(string_at(finding, "message"), "8 bytes");
}

Test(output, report_goes_to_the_named_file)
{
    Run run = check("pad.h -o report.json");
    expect_status(run, 1);
    cr_expect_str_empty(run.out);
    cr_expect_str_eq(read_file("report.json"), check("pad.h").out);
}

Test(output, failed_write_is_not_a_pass)
{
    expect_status(shell("abicheck check pad.h -t x86_64 >/dev/full"), 2);
}

static const char *on_terminal(const char *command)
{
    Run run = shell("TERM=xterm script -qec '%s' /dev/null", command);
    expect_status(run, 1);
    return run.out;
}

Test(output, colour_and_progress_only_on_a_terminal)
{
    const char *piped = shell("TERM=xterm abicheck check pad.h 2>&1").out;
    expect_lacks(piped, ESCAPE);
    expect_lacks(piped, "\r");
    expect_has(on_terminal("abicheck check pad.h 2>/dev/null"), ESCAPE);
    expect_lacks(on_terminal("abicheck check pad.h --color never 2>/dev/null"), ESCAPE);
    expect_has(shell("abicheck check pad.h --color always").out, ESCAPE);
}

Test(output, same_for_any_jobs_and_folder)
{
    must("cp -R \"$ROOT/tests/pads/cases/configurations\" one && cp -R one two");
    const char *formats[] = {"text", "json"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        char *command = text("abicheck check --format %s -t x86_64 -t i686 -t s390x", formats[i]);
        Run serial = shell("cd one && %s -j 1", command);
        expect_status(serial, 1);
        cr_expect_str_eq(shell("cd one && %s -j 2", command).out, serial.out);
        cr_expect_str_eq(shell("cd two && %s --jobs 16", command).out, serial.out);
    }
}
