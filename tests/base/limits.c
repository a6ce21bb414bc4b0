/* Past a stated limit comes a refusal that names it, under a cap on memory and time. */
#include "support/support.h"

#define PAD_OF(type) "struct slot { " type " item; char padding[64 - sizeof(" type ")]; };\n"
#define PAD "struct item { int id; };\n" PAD_OF("struct item")

static void expect_limit(const char *arguments, const char *limit)
{
    /* A sanitizer reserves terabytes of address space, so there the cap is on resident memory. */
    const char *cap = g_getenv("SANITIZED")
                          ? "export ASAN_OPTIONS=\"$ASAN_OPTIONS:hard_rss_limit_mb=1000\""
                          : "ulimit -v 1000000";
    Run run = shell("%s; timeout 60 abicheck %s -j 1 -t x86_64 2>&1", cap, arguments);
    expect_status(run, 2);
    expect_has(run.out, limit);
}

static void write_database(const char *flags)
{
    write_file("use.c", PAD);
    write_file(
        "compile_commands.json",
        text("[{\"directory\": \".\", \"file\": \"use.c\", \"command\": \"cc %s\"}]", flags));
}

static char *repeated(const char *part, int times)
{
    GString *all = g_string_new("");
    while (times-- > 0)
        g_string_append(all, part);
    return g_string_free(all, FALSE);
}

Test(limits, file_sizes)
{
    const char *cases[][4] = {
        {"abicheck.yaml", "16", "check ."},
        {"flags.rsp", "16", "check ."},
        {"big.h", "256", "check ."},
        {"use.c", "256", "check ."},
        {"compile_commands.json", "1024", "check ."},
        {"stored.json", "1024", "diff stored.json stored.json"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        must("rm -f ./* && touch flags.rsp");
        write_database("@flags.rsp");
        must("truncate -s %1$sM %2$s && echo >>%2$s", cases[i][1], cases[i][0]);
        expect_limit(cases[i][2],
                     text("%s: larger than the limit of %s MiB", cases[i][0], cases[i][1]));
    }
}

Test(limits, contract_nesting_and_aliases)
{
    write_file("pad.h", PAD);
    write_file("abicheck.yaml", text("flags: %s", repeated("[", 100000)));
    expect_limit("check .", "limit of 32 levels");
    GString *contract = g_string_new("a0: &a0 [x]\n");
    for (int i = 1; i < 20; i++)
        g_string_append_printf(contract, "a%1$d: &a%1$d [%2$s]\n", i,
                               repeated(text("*a%d, ", i - 1), 9));
    write_file("abicheck.yaml", contract->str);
    expect_limit("check .", "aliases expand past the limit");
}

Test(limits, response_files)
{
    write_database("@0");
    write_file("0", "@0");
    expect_limit("check .", "limit of 16");
    for (int i = 0; i < 12; i++)
        write_file(text("%d", i), repeated(text("@%d ", i + 1), 10));
    write_file("12", "-DA");
    expect_limit("check .", "limit of 2000");
}

Test(limits, json_nesting)
{
    write_file("compile_commands.json", repeated("[", 100000));
    expect_limit("check .", "maximum parsing depth");
}

Test(limits, type_nesting)
{
    const char *nest = "{ echo 'struct s0 { int a; };'; seq %1$d | "
                       "awk '{ print \"struct s\" $1 \" { struct s\" $1 - 1 \" a; };\" }'; "
                       "echo '" PAD_OF("struct s%1$d") "'; } >nest.h";
    must(nest, 1000);
    expect_report(check("nest.h -t x86_64"), "exit 0\npad default " X86_64 " slot s1000 64 4");
    must(nest, 5000);
    expect_limit("check nest.h", "nest deeper");

    write_file("deep.c", text("int %sdeep;\n", repeated("*", 5000)));
    must("gcc -g -c deep.c && echo 'extern int *deep;' >flat.h && "
         "abicheck baseline flat.h -t x86_64 -o flat.json && "
         "sed 's/int \\*/int %s/' flat.json >deep.json",
         repeated("*", 5000));
    expect_limit("check deep.o", "nest deeper");
    expect_limit("diff flat.json deep.json", "nested past");
}

Test(limits, a_macro_that_doubles)
{
    GString *macros = g_string_new("#define M0 +1\n#define TWICE(x) x x\n");
    for (int i = 1; i <= 40; i++)
        g_string_append_printf(macros, "#define M%1$d M%2$d M%2$d\n", i, i - 1);
    const char *uses[][2] = {
        {"M40", "enum { count = M40 };\n"},
        {"M40", "#if M40\n#endif\n"},
        {"TWICE", text("enum { count = %s+1%s };\n", repeated("TWICE(", 40), repeated(")", 40))},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        const char *content = text("%s%s" PAD, macros->str, uses[i][1]);
        const char *limit = text(":43: the macro %s expands to more than 16 million", uses[i][0]);
        write_file("alone.h", content);
        expect_limit("check alone.h", limit);
        must("rm alone.h");
        write_database("-c use.c");
        write_file("use.c", content);
        expect_limit("check .", limit);
        must("rm use.c compile_commands.json");
    }
}
