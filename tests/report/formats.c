/* Each format against what its consumer documents, and with hostile text. */
#include "support/support.h"

#include <string.h>

#define ALL_FORMATS                                                                                \
    "-o out/r.txt -o out/r.json -o out/r.md -o out/r.html -o out/r.sarif -o out/r.xml "            \
    "--format github=out/r.github --format gitlab=out/r.gitlab"
#define PAD                                                                                        \
    "struct item { long n[9]; };\n"                                                                \
    "struct slot { struct item i; char pad[64 - sizeof(struct item)]; };\n"

static void expect_jq(const char *file, const char *query, const char *expected)
{
    expect_text(must("jq -r '%s' %s", query, file), expected);
}

static void expect_xpath(const char *query, const char *expected)
{
    expect_text(must("xmllint --xpath '%s' out/r.xml", query), expected);
}

static void write_all(const char *command, int status)
{
    expect_status(shell("mkdir -p out && abicheck %s " ALL_FORMATS, command), status);
}

static void write_overflows(int count)
{
    GString *header = g_string_new("");
    for (int i = 0; i < count; i++)
        g_string_append_printf(
            header,
            "struct item%d { long n[9]; };\n"
            "struct slot%d { struct item%d i; char pad[64 - sizeof(struct item%d)]; };\n",
            i, i, i, i);
    write_file("include/api.h", header->str);
}

Test(formats, sarif_has_what_code_scanning_needs)
{
    write_overflows(1);
    write_all("check include/api.h", 1);
    expect_jq("out/r.sarif", ".version", "2.1.0");
    expect_jq(
        "out/r.sarif",
        ".runs[0].tool.driver.rules | all(.help.text != \"\" and "
        "([.shortDescription, .fullDescription] | all(.text | length | . > 0 and . <= 1000)))",
        "true");
    expect_jq("out/r.sarif",
              ".runs[0] | .tool.driver.rules as $rules | .results[] | [.ruleId, "
              "$rules[.ruleIndex].id, .level, (.locations[0].physicalLocation | "
              ".artifactLocation.uri, .region.startLine)] | join(\" \")",
              "pad-overflow pad-overflow error include/api.h 2");
}

Test(formats, sarif_leaves_the_line_hash_to_the_upload)
{
    write_overflows(1);
    write_all("check include/api.h", 1);
    expect_jq("out/r.sarif", ".runs[0].results[].partialFingerprints | keys[]", "abicheck/v1");
}

Test(formats, sarif_opens_no_alert_for_a_waived_finding)
{
    write_overflows(2);
    write_file("abicheck.yaml", "waivers: [{rule: pad-overflow, subject: slot0, reason: known}]\n");
    write_all("check include/api.h", 1);
    expect_jq("out/r.sarif", ".runs[0].results[].locations[0].logicalLocations[0].name", "slot1");
    expect_has(must("jq -c .runs[0].invocations out/r.sarif"), "1 waived result");
}

Test(formats, sarif_of_a_run_that_left_something_unchecked_is_accepted)
{
    write_file("broken.h", "#include <absent.h>\nunion u { lost l; char pad[8]; };\n");
    write_all("check broken.h", 2);
    expect_jq("out/r.sarif", ".runs[0] | .invocations[0].executionSuccessful, .results[0].level",
              "true\nerror");
}

Test(formats, fingerprints_are_distinct_and_survive_edits)
{
    const char *prints = "jq -r '.runs[0].results[].partialFingerprints[]' out/r.sarif";
    write_overflows(3);
    write_all("check include/api.h", 1);
    const char *before = must("%s", prints);
    expect_text(must("%s | sort -u | wc -l", prints), "3");
    must("sed -i '1s/^/\\n\\n/; s/\\[9\\]/[20]/' include/api.h && mv include moved");
    write_all("check moved/api.h", 1);
    expect_text(must("%s", prints), before);
    expect_jq("out/r.gitlab", ".[].fingerprint", before);
}

Test(formats, code_quality_has_the_required_fields)
{
    write_overflows(1);
    write_all("check ./include/api.h", 1);
    expect_jq("out/r.gitlab",
              ".[] | [.check_name, .severity, .location.path, (.location.lines.begin, "
              ".description, .fingerprint | type)] | join(\" \")",
              "pad-overflow critical include/api.h number string string");
}

Test(formats, junit_counts_its_cases_and_keeps_their_names)
{
    write_overflows(2);
    write_all("check include/api.h", 1);
    expect_xpath("concat(/*/@tests, count(//testcase), /*/@failures, count(//failure))", "4422");
    expect_xpath("string(//testcase[failure]/@file)", "include/api.h");
    const char *names = "xmllint --xpath '//testcase/@classname | //testcase/@name' out/r.xml | "
                        "paste - - | sort -u";
    const char *failing = must("%s", names);
    expect_text(must("%s | wc -l", names), "4");
    must("sed -i 's/\\[9\\]/[2]/' include/api.h");
    write_all("check include/api.h", 0);
    expect_text(must("%s", names), failing);
}

Test(formats, a_run_that_could_not_check_passes_in_no_format)
{
    write_all("check absent.h", 2);
    expect_xpath("string(/*/@errors)", "1");
    expect_jq("out/r.sarif", ".runs[0].invocations[0].executionSuccessful", "false");
    expect_jq("out/r.gitlab", ".[].severity", "major");
    expect_has(read_file("out/r.github"), "::error ");
    expect_has(read_file("out/r.md"), "**incomplete**");
    expect_has(read_file("out/r.html"), "? Incomplete");
}

Test(formats, floods_stay_within_githubs_limits_and_say_so)
{
    write_overflows(400);
    write_all("check include/api.h", 1);
    expect_has(must("grep ^::error out/r.github | sed -n 10p"), "391 more");
    const char *markdown = read_file("out/r.md");
    cr_expect_leq(strlen(markdown), 65536);
    expect_has(markdown, "### Headroom");
    int shown = (int)strtol(must("grep -c '^- \\*\\*pad-overflow' out/r.md"), NULL, 10);
    expect_has(markdown, text("Left out to fit a comment: %d more findings", 400 - shown));
}

Test(formats, a_long_annotation_is_cut)
{
    write_file("api.h", PAD);
    write_file("abicheck.yaml", text("waivers: [{rule: pad-overflow, subject: slot, reason: %s}]\n",
                                     g_strnfill(90000, 'x')));
    write_all("check api.h", 0);
    must("test $(sed -n 's/^::notice .*:://p' out/r.github | sed s/%%0A/n/g | wc -c) -le 4096");
    expect_has(read_file("out/r.github"), "::notice ");
    cr_expect_leq(strlen(read_file("out/r.md")), 65536);
}

Test(formats, hostile_names_stay_text)
{
    write_file("in/a,b:c%41 <img>&'`|[x](y)\xff\033.h", PAD);
    /* No #include can name this one, so it is reported as not checked. */
    write_file("in/b\"\n::error::z.h", "struct b { long n; char pad[64 - sizeof(long)]; };\n");
    write_file("in/waived.h", "struct w { long n[9]; char pad[8 - sizeof(long[9])]; };\n");
    write_file(
        "abicheck.yaml",
        "waivers: [{rule: pad-overflow, subject: w, reason: \"<img> ]]> *b* @all "
        "http://example.invalid ![i](j) {0}\\n# h\\r\\n::error::z ##[error]z\\e\\uffff\"}]\n");
    write_all("check in", 1);
    must("for file in out/*; do iconv -f utf-8 -t utf-8 $file >/dev/null || exit; done");
    expect_status(shell("grep -lP '[\\x00-\\x08\\x0b-\\x1f]' out/*"), 1);
    expect_xpath("count(//img)", "0");
    expect_has(must("xmllint --xpath 'string(/)' out/r.xml"), "<img> ]]> *b*");
    expect_lacks(read_file("out/r.html"), "<img");
    expect_jq("out/r.sarif",
              ".runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri",
              "in/a%2Cb%3Ac%2541%20%3Cimg%3E%26%27%60%7C%5Bx%5D%28y%29%FF%1B.h");
    expect_has(must("jq -r '.[].description' out/r.gitlab"), "<img> ]]> *b*");

    const char *commands = read_file("out/r.github");
    expect_has(commands, "::error file=in/a%2Cb%3Ac%2541 <img>&'`|[x](y)");
    expect_has(commands, "::error file=in/b\"%0A%3A%3Aerror%3A%3Az.h,");
    expect_lacks(commands, "\n::error::");
    expect_lacks(commands, "##[");

    const char *rendered =
        must("cmark-gfm --unsafe -e table -e autolink -e strikethrough out/r.md");
    expect_has(rendered, "&lt;img&gt; ]]&gt; *b*");
    const char *made[] = {"<img", "<a ", "<em>", "<h1>", "<code>", "@all"};
    for (size_t i = 0; i < G_N_ELEMENTS(made); i++)
        expect_lacks(rendered, made[i]);
}

Test(formats, sarif_messages_hold_no_link_or_placeholder)
{
    write_all("check '[i](j) {0}.h'", 2);
    expect_has(must("jq -r '.runs[0].results[].message.text' out/r.sarif"), "\\[i\\](j) {{0}}");
}

Test(formats, text_from_the_input_starts_no_line_and_no_command)
{
    write_file("in/a\nforged.h", PAD);
    write_file("::error::b.h",
               "union b { long n[9]; char pad[8]; }; /* ##[error]z */\n"
               "struct c { long n[9]; char pad[8 - sizeof(long[9])]; }; /* ##[error]z */\n"
               "struct w { long n[9]; char pad[8 - sizeof(long[9])]; };\n");
    write_file(
        "abicheck.yaml",
        text("waivers: [{rule: pad-overflow, subject: w, reason: \"a\\nforged\\n  forged\\rforged"
             "\\Lforged %s forged ##[error]z\"}]\n",
             g_strnfill(95, 'x')));
    expect_status(shell("abicheck check -v in ::error::b.h >log 2>&1"), 1);
    expect_has(read_file("log"), "waived: a forged   forged?forged?forged x");
    expect_has(read_file("log"), ": :error::b.h:2: error: ");
    Run found = shell("grep -E '^\\s*(forged|::)|##\\[' log");
    cr_expect_eq(found.status, 1, "%s", found.out);
}

Test(formats, standard_error_holds_no_workflow_command)
{
    Run run = shell("abicheck check --format github 'absent\n:::error::z ##[error]z'");
    expect_status(run, 2);
    expect_has(run.err, "absent :::error::z");
    expect_lacks(run.err, "##[");
}

Test(formats, no_absolute_path_is_written)
{
    write_file("my dir/api.h", PAD);
    write_file("my dir/broken.h",
               "#include \"absent.h\"\nstruct b { lost l; char pad[8 - sizeof(lost)]; };\n");
    write_file("bad.yaml", "target: x\n");
    must("sed s/9/2/ 'my dir/api.h' >old.h && cc -g -shared -include \"$PWD/old.h\" -xc -o lib.so "
         "- <<E\nstruct slot s;\nE");
    const char *commands[] = {"check \"$PWD/my dir\"",
                              "report \"$PWD/my dir\" --against \"$PWD/old.h\"",
                              "diff \"$PWD/old.h\" \"$PWD/my dir/api.h\"",
                              "check \"$PWD/no such/file.h\"",
                              "check old.h -c \"$PWD/bad.yaml\"",
                              "report \"$PWD/lib.so\"",
                              "diff \"$PWD/lib.so\" \"$PWD/my dir/api.h\"",
                              "check old.h --baseline \"$PWD/none\"",
                              "check \"$PWD/my dir/broken.h\""};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        shell("rm -rf out && mkdir out && abicheck %s " ALL_FORMATS, commands[i]);
        expect_text(must("ls out | wc -l"), "8");
        Run found = shell("grep -F -e \"$TEST_FOLDERS\" -e /usr/ out/*");
        cr_expect_eq(found.status, 1, "%s:\n%s", commands[i], found.out);
    }
}

Test(formats, a_failed_write_is_exit_2_and_spares_the_other_files)
{
    write_file("api.h", PAD);
    const char *options[] = {
        "-o absent/r.html", "--format sarif=/dev/full", "--format junit >/dev/full",
        "--format html=.",  "--format html=",           "-o r.md --format html=./r.md"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        Run run = shell("abicheck report -t i686 api.h %s", options[i]);
        expect_status(run, 2);
        expect_has(run.err, "error: ");
    }
    expect_status(shell("abicheck check api.h -o absent/r.html -o r.json"), 2);
    expect_jq("r.json", ".verdict", "fail");
}

Test(formats, a_dependency_name_stays_text_in_markdown)
{
    make_prefix("dep", "int dep_open(void);\n", NULL);
    write_file("use.c", "#include <dep/dep.h>\nint f(void) { return dep_open(); }\n");
    write_file("abicheck.yaml", "sources: [use.c]\n"
                                "dependencies: {\"<b>*dep*\": {reference: dep, against: [dep]}}\n");
    const char *rendered = must("abicheck needs -o r.md && cmark-gfm --unsafe r.md");
    expect_has(rendered, "of &lt;b&gt;*dep* against 1 version");
}

Test(formats, each_target_is_waived_for_its_own_reason)
{
    write_file("api.h", "struct slot { long n[9]; char pad[8 - sizeof(long[9])]; };\n");
    write_file("abicheck.yaml",
               "waivers:\n"
               "- {rule: pad-overflow, subject: slot, targets: [x86_64], reason: wide}\n"
               "- {rule: pad-overflow, subject: slot, targets: [i686], reason: narrow}\n");
    const char *out = must("abicheck check api.h -t x86_64,i686");
    expect_has(out, "on " X86_64 " [pad-overflow]\n  waived: wide");
    expect_has(out, "on " I686 " [pad-overflow]\n  waived: narrow");
}

Test(formats, a_suggested_waiver_quotes_its_targets)
{
    write_file("api.h", "struct slot { long n[9]; char pad[8 - sizeof(long[9])]; };\n");
    write_file("abicheck.yaml",
               "targets: [\"board, rev 2\"]\n"
               "target_settings: {\"board, rev 2\": {triple: " I686 ", freestanding: true}}\n");
    must("abicheck check api.h | grep -A 1 ^waivers: >lines && cat lines >>abicheck.yaml");
    expect_status(shell("abicheck check api.h"), 0);
}
