/* The ledger in the reports, shown on the exports of a comparison. */
#include "support/support.h"

#include <string.h>

/* Two typed exports, one in a private version, and `untyped` more from a unit without -g. */
static void build_library(int untyped)
{
    write_file("typed.c", "int a, b, inner;\n");
    write_file("map", "V1 { global: a; b; bare*; local: *; }; X_PRIVATE { global: inner; };");
    must("seq %d | sed 's/.*/int bare&;/' >bare.c && gcc -c -fPIC bare.c && "
         "gcc -g -shared -fPIC typed.c bare.o -Wl,--version-script=map -o lib.so",
         untyped);
}

static const char *state_of(Run run, const char *name)
{
    size_t index = 0;
    json_t *entry = NULL;
    json_array_foreach (json_object_get(parse_json(run), "coverage"), index, entry) {
        if (strcmp(string_at(entry, "name"), name) == 0)
            return string_at(entry, "state");
    }
    return "-";
}

Test(coverage, each_export_has_a_state)
{
    build_library(1);
    Run run = diff("lib.so lib.so");
    expect_text(state_of(run, "a@V1"), "checked");
    expect_text(state_of(run, "inner@X_PRIVATE"), "skipped");
    expect_text(state_of(run, "bare1@V1"), "unchecked");
    expect_text(state_of(diff("lib.so lib.so --symbols-only"), "bare1@V1"), "checked");
    expect_has(shell("abicheck diff lib.so lib.so -v").out, "skipped   export inner@X_PRIVATE");
}

Test(coverage, every_format_for_people_says_the_scope)
{
    build_library(0);
    const char *scope = string_at(parse_json(diff("lib.so lib.so")), "scope");
    expect_has(scope, "2 exports; 1 export skipped");
    const char *formats[] = {"text", "markdown", "html"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        expect_has(must("abicheck diff lib.so lib.so --format %s", formats[i]), scope);
}

Test(coverage, entries_with_one_reason_are_told_together)
{
    build_library(12);
    const char *command = "abicheck diff lib.so lib.so";
    Run run = shell("%s 2>&1", command);
    expect_status(run, 2);
    expect_has(run.out, "12 exports were not checked, each as ");
    expect_has(run.out, "bare1@V1, bare10@V1, bare11@V1 and 9 more");
    expect_has(run.out, "# 7 more: a pattern");
    expect_text(must("%s --format github | grep -c '^::error'", command), "1");
    expect_text(must("%s --format json | grep -c '\"rule\": \"not-checked\"'", command), "12");
}

Test(coverage, unchecked_exports_are_waived_by_name)
{
    build_library(2);
    const char *waiver = "waivers:\n  - {rule: not-checked, subject: '%s', reason: agreed}\n";
    write_file("abicheck.yaml", text(waiver, "bare1"));
    expect_report(diff("lib.so lib.so"), "exit 2\nerror not-checked * bare2@V1");
    write_file("abicheck.yaml", text(waiver, "bare?"));
    expect_report(diff("lib.so lib.so"), "exit 0");
    build_library(0);
    expect_report(diff("lib.so lib.so"), "exit 0");
    write_file("abicheck.yaml", text(waiver, "a"));
    expect_report(diff("lib.so lib.so"), "exit 0\nwarning waiver-unused * a");
}
