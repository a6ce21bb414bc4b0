/* SARIF against OASIS's schema, which is not part of the project. */
#include "support/support.h"

Test(sarif, meets_the_schema)
{
    if (!g_getenv("SARIF_SCHEMA")) {
        cr_log_warn("SARIF is NOT validated: set SARIF_SCHEMA to the absolute path of OASIS's "
                    "sarif-schema-2.1.0.json");
        cr_skip_test("SARIF_SCHEMA is not set");
    }
    make_project("cmake");
    write_file("waived.yaml", "waivers: [{rule: pad-overflow, subject: slot, reason: '[a]{0}'}]\n");
    write_file("old.h", "struct s { int a; }; void f(struct s *);\n");
    write_file("new #1.h", "struct s { long b, a; }; void f(struct s *);\n");
    must("cmake -B build");
    expect_status(shell("abicheck check build -o fail.sarif"), 1);
    expect_status(shell("abicheck check build -t x86_64 -o pass.sarif"), 0);
    expect_status(shell("abicheck check build -c waived.yaml -o waived.sarif"), 0);
    expect_status(shell("abicheck check absent -o incomplete.sarif"), 2);
    expect_status(shell("abicheck diff old.h new*.h -o diff.sarif"), 1);
    must("/usr/bin/python3 \"$ROOT/tests/support/validate.py\" \"$SARIF_SCHEMA\" *.sarif");
}
