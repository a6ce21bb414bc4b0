/* Each change is one record with its own finding; reports tell those of one type together. */
#include "support/support.h"

#include <string.h>

#define ON "default " X86_64

static Run compare(const char *old, const char *new)
{
    write_file("old.h", old);
    write_file("new.h", new);
    return diff("old.h new.h -t x86_64");
}

static Run waive(const char *rule, const char *subject)
{
    write_file("abicheck.yaml",
               text("waivers:\n  - {rule: %s, subject: '%s', reason: agreed}\n", rule, subject));
    return diff("old.h new.h -t x86_64");
}

/* The errors that stand, one a line: RULE SUBJECT MEMBER FACT OLD NEW. */
static const char *breaks(Run run)
{
    GString *lines = g_string_new("");
    size_t index = 0;
    json_t *finding = NULL;
    json_array_foreach (json_object_get(parse_json(run), "findings"), index, finding) {
        if (strcmp(string_at(finding, "severity"), "error") != 0)
            continue;
        const char *keys[] = {"rule", "subject", "member", "fact", "old", "new"};
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
            const json_t *value = json_object_get(finding, keys[i]);
            g_string_append(lines, json_is_string(value) ? json_string_value(value)
                                                         : json_dumps(value, JSON_ENCODE_ANY));
            g_string_append_c(lines, i + 1 < G_N_ELEMENTS(keys) ? ' ' : '\n');
        }
    }
    return lines->str;
}

Test(changes, waiver_of_a_member_hides_no_other_break)
{
    compare("struct job { int id, a, b, state; };\n",
            "struct job { int id, state; char x[80]; };\n");
    const char *rest = "member-moved job state offset_bytes 12 4\n"
                       "type-size job null size_bytes 16 88\n";
    expect_text(breaks(waive("member-removed", "job")), rest);
    expect_text(breaks(waive("member-removed", "job.a")),
                text("member-removed job b removed int null\n%s", rest));
    expect_has(breaks(waive("member-removed", "*a")), "member-removed job a");
}

Test(changes, each_parameter_is_a_record)
{
    Run run = compare("int f(int, int, int);\n", "long f(int, long, unsigned);\n");
    expect_text(breaks(run), "function-changed f result type int long\n"
                             "function-changed f parameter 2 type int long\n");
    expect_text(string_at(find_finding(run, "meaning-changed", X86_64), "member"), "parameter 3");
    expect_text(breaks(waive("function-changed", "f.result")),
                "function-changed f parameter 2 type int long\n");
}

Test(changes, each_enumerator_is_a_record)
{
    compare("enum mode { A, B, C };\n", "enum mode { A, NEW, B, C };\n");
    expect_text(breaks(waive("constant-changed", "B")), "constant-changed C null value 2 3\n");
    expect_text(breaks(waive("constant-changed", "mode.C")), "constant-changed B null value 1 2\n");
    expect_status(waive("constant-changed", "mode"), 0);
}

Test(changes, outer_type_answers_only_for_its_own_changes)
{
    const char *source = "struct in { int %s; };\nstruct out { struct in in; %s };\n";
    const char *outers[][2] = {
        {"char a; int b;", ""},
        {"char a; int b, c;", "type-size out null size_bytes 12 20\n"},
        {"int b; char a;", "member-moved out a offset_bytes 4 12\n"},
        {"char a; int b __attribute__((packed));", "member-moved out b offset_bytes 8 9\n"},
        {"char a; int :32; int b;", "member-moved out b offset_bytes 8 16\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(outers); i++) {
        compare(text(source, "x", outers[0][0]), text(source, "x, y", outers[i][0]));
        Run run = waive("type-size", "in");
        expect_status(run, i > 0);
        expect_has(breaks(run), outers[i][1]);
    }
}

Test(changes, waived_pad_hides_no_change_of_its_wrapper)
{
    const char *source = "struct p { int x; };\n"
                         "struct w { %s id; struct p p; char pad[%d - 4 - sizeof(struct p)]; };\n";
    compare(text(source, "int", 64), text(source, "int", 128));
    expect_status(waive("pad-changed", "w"), 0);
    compare(text(source, "int", 64), text(source, "float", 128));
    expect_text(breaks(waive("pad-changed", "w")), "member-changed w id type int float\n");
}

static void build(const char *name, const char *source)
{
    write_file("lib.c", source);
    must("gcc -g -shared -fPIC lib.c -o %s.so", name);
}

Test(changes, object_has_a_record_for_each_fact)
{
    build("old", "int table[2];");
    build("new", "_Thread_local int table[3];");
    expect_text(breaks(diff("old.so new.so")),
                "object-changed table null size_bytes 8 12\n"
                "object-changed table null thread_local false true\n");
}

Test(changes, waived_function_hides_no_type_that_only_it_reaches)
{
    build("old", "struct at { int x; }; int go(struct at at) { return at.x; }");
    build("new", "struct at { int x, y; }; int go(int n, struct at at) { return at.x; }");
    expect_has(breaks(diff("old.so new.so")), "type-size at null size_bytes 4 8\n");
}

Test(changes, many_shifts_are_one_block_and_few_waivers)
{
    GString *members = g_string_new("");
    GString *constants = g_string_new("");
    for (int i = 0; i < 200; i++) {
        g_string_append_printf(members, "int m%d;\n", i);
        g_string_append_printf(constants, "E%d,\n", i);
    }
    const char *source = "struct s { %s%s };\nenum { FIRST, %s%s };\n";
    Run run = compare(text(source, "", members->str, "", constants->str),
                      text(source, "int early;", members->str, "EARLY,", constants->str));
    cr_expect_eq(g_strv_length(g_strsplit(breaks(run), "\n", -1)), 401 + 1);
    const char *command = "abicheck diff old.h new.h";
    expect_text(must("%s | grep -c ' error: '", command), "2");
    expect_text(must("%s --format github | grep -c '^::error'", command), "2");
    expect_text(must("%s -t x86_64 --format junit | grep -c '<failure'", command), "2");
    expect_text(must("%s | grep -c '^  - {'", command), "3");
    expect_has(shell("%s", command).out, "after the new early, and 199 more with it");
    must("%s | sed -n 's/say why/agreed/; /^waivers:/p; /^  - {/p' >pasted; "
         "mv pasted abicheck.yaml",
         command);
    expect_report(diff("old.h new.h"), "exit 0");
}
