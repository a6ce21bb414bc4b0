/* What cannot be checked exits 2, and says where, why and what to do. */
#include "support/support.h"

#define ITEM "struct item { int id; };\n"
#define SLOT "struct slot { struct item item; char padding[64 - sizeof(struct item)]; };\n"

/* Returns the message. */
static const char *refusal(const char *arguments, const char *rule)
{
    expect_report(check("%s", arguments), text("exit 2\nerror %s *\nany error *", rule));
    Run run = shell("abicheck check %s", arguments);
    expect_status(run, 2);
    return run.err;
}

static const char *contract_refusal(const char *contract)
{
    write_file("pad.h", ITEM SLOT);
    write_file("abicheck.yaml", contract);
    return refusal(".", "input-error");
}

Test(bad_input, unknown_member_type)
{
    write_file("pad.h", "struct item { mystery_t id; };\n" SLOT);
    const char *message = refusal("pad.h", "parse-error");
    expect_has(message, "pad.h:1");
    expect_has(message, "mystery_t");
}

Test(bad_input, missing_include)
{
    write_file("pad.h", "#include <absent.h>\n" ITEM SLOT);
    const char *message = refusal("pad.h", "parse-error");
    expect_has(message, "pad.h:1");
    expect_has(message, "absent.h");
}

Test(bad_input, missing_c_library_is_not_replaced_by_the_hosts)
{
    write_file("pad.h", "#include <stdio.h>\n" ITEM SLOT);
    write_file("abicheck.yaml", "target_settings:\n"
                                "  s390x-linux-gnu: {libc_include: absent}\n");
    expect_has(refusal("pad.h -t s390x", "target-unavailable"), "libc6-dev-s390x-cross");
}

Test(bad_input, missing_gcc_where_clang_differs)
{
    write_file("pad.h", "struct item { char c; _Atomic long double x; };\n" SLOT);
    write_file("abicheck.yaml", "target_settings:\n  s390x-linux-gnu: {gcc: absent-gcc}\n");
    const char *message = refusal("pad.h -t s390x", "layout-unknown");
    expect_has(message, "_Atomic");
    expect_has(message, "gcc-s390x-linux-gnu");
}

Test(bad_input, unknown_target)
{
    write_file("pad.h", ITEM SLOT);
    const char *message = refusal("pad.h -t armfh", "*");
    expect_has(message, "armfh");
    expect_has(message, "armhf");
}

Test(bad_input, missing_input)
{
    expect_has(refusal("absent.h", "input-error"), "absent.h");
}

Test(bad_input, header_name_that_cannot_be_included)
{
    write_file("a\"b.h", ITEM SLOT);
    write_file("c\nd.h", ITEM SLOT);
    expect_has(refusal("a*.h", "*"), "double quote");
    expect_has(refusal("c*.h", "*"), "line break");
}

Test(bad_input, missing_contract)
{
    write_file("pad.h", ITEM SLOT);
    expect_has(refusal("pad.h -c absent.yaml", "input-error"), "absent.yaml");
}

Test(bad_input, nothing_to_check)
{
    refusal(".", "nothing-to-check");
    write_file("plain.h", ITEM);
    expect_has(refusal("plain.h", "nothing-to-check"), "pad");
}

Test(bad_input, misspelt_contract_key)
{
    const char *message = contract_refusal("name: slot\ntarget: [i686]\n");
    expect_has(message, "abicheck.yaml:2:1");
    expect_has(message, "did you mean 'targets'");
}

Test(bad_input, misspelt_nested_contract_key)
{
    const char *message = contract_refusal("pads:\n  - wraper: slot\n");
    expect_has(message, "abicheck.yaml:2:5");
    expect_has(message, "did you mean 'wrapper'");
}

Test(bad_input, repeated_contract_key)
{
    const char *message = contract_refusal("targets: [i686]\ntargets: [x86_64]\n");
    expect_has(message, "abicheck.yaml:2:1");
    expect_has(message, "targets");
}

Test(bad_input, malformed_contracts)
{
    const char *contracts[] = {
        "targets: [i686\n",       "- a list\n",           "format: 2\n",
        "min_free_bytes: many\n", "min_free_bytes: -1\n", "pads: [{type: item}]\n",
        "headers: [*.h]\n",       "compiler: tcc\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(contracts); i++)
        expect_has(contract_refusal(contracts[i]), "abicheck.yaml:");
}

Test(bad_input, malformed_compile_commands)
{
    write_file("pad.h", ITEM SLOT);
    write_file("compile_commands.json", "[{\"directory\": ");
    expect_has(refusal(".", "input-error"), "compile_commands.json");
    write_file("compile_commands.json",
               "[{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"\"}]");
    expect_has(refusal(".", "input-error"), "entry 1: its command is empty");
}

Test(bad_input, bad_usage)
{
    write_file("pad.h", ITEM SLOT);
    const char *usages[][2] = {
        {"chekc", "chekc"},
        {"check --frobnicate", "--frobnicate"},
        {"check --format yaml", "yaml"},
        {"check --jobs many", "many"},
        {"check -o absent/report.txt", "absent/report.txt"},
        {"explain pad-overflwo", "pad-overflwo"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(usages); i++) {
        Run run = shell("abicheck %s", usages[i][0]);
        expect_status(run, 2);
        expect_has(run.err, usages[i][1]);
    }
}
