/* `abicheck init`, and the contract's schema as an independent validator reads it. */
#include "support/support.h"

static Run validate(const char *files)
{
    return shell("/usr/bin/python3 \"$ROOT/tests/support/validate.py\" "
                 "\"$ROOT/abi/contract.schema.json\" %s",
                 files);
}

Test(contract, schema_accepts_shipped_and_tested_contracts)
{
    expect_status(validate("\"$ROOT\"/abi/openmpi.yaml \"$ROOT\"/tests/pads/cases/*/*.yaml"), 0);
}

Test(contract, schema_refuses_an_unknown_key)
{
    write_file("bad.yaml", "target: [i686]\n");
    Run run = validate("bad.yaml");
    expect_status(run, 1);
    expect_has(run.err, "'target'");
}

Test(contract, init_writes_a_contract_that_guards_the_pads)
{
    must("cp -R \"$ROOT/tests/pads/cases/plain\" project && abicheck init project");
    expect_has(read_file("project/abicheck.yaml"), "# ");
    expect_status(validate("project/abicheck.yaml"), 0);
    expect_report(check("project"), "exit 0\n"
                                    "pad default " X86_64 " slot item 64 16\n"
                                    "pad default " I686 " slot item 64 8");

    must("sed -i 's/64 - sizeof(struct item)/48/' project/pad.h");
    Run run = check("project");
    expect_status(run, 1);
    cr_expect(find_finding(run, "pad-missing", I686), "%s", run.out);
}

Test(contract, init_never_overwrites)
{
    must("cp \"$ROOT/tests/pads/cases/plain/pad.h\" .");
    write_file("abicheck.yaml", "name: mine\n");
    Run run = shell("abicheck init");
    expect_status(run, 2);
    expect_has(run.err, "abicheck.yaml");
    cr_expect_str_eq(read_file("abicheck.yaml"), "name: mine\n");
}
