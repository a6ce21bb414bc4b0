/* --help, --version and explain. */
#include "support/support.h"

Test(help, names_the_commands_and_gives_examples)
{
    const char *commands[] = {"check", "init", "explain"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        expect_has(must("abicheck --help"), commands[i]);
        expect_has(must("abicheck %s --help", commands[i]), text("abicheck %s", commands[i]));
    }
    const char *help = must("abicheck check --help");
    expect_has(help, "--target");
    expect_has(help, "Example");
    expect_has(help, "[OPTION...]");
}

Test(help, that_cannot_be_written_is_a_failure)
{
    expect_status(shell("abicheck check --help >/dev/full"), 2);
}

Test(help, version_is_the_makefiles)
{
    expect_has(must("abicheck --version"),
               text("abicheck %s", must("sed -n 's/^VERSION := //p' \"$ROOT/Makefile\"")));
}

Test(help, explain_covers_each_rule)
{
    const char *rules[] = {
        "pad-overflow",     "pad-reserve",    "pad-misaligned",     "pad-missing",
        "pad-changed",      "pad-low",        "pad-wrapper-size",   "pad-pointer-scaled",
        "macro-unused",     "header-skipped", "parse-error",        "layout-unknown",
        "nothing-to-check", "input-error",    "target-unavailable",
    };
    const char *list = must("abicheck explain");
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        expect_has(list, rules[i]);
        expect_has(must("abicheck explain %s", rules[i]), rules[i]);
    }
    expect_has(must("abicheck explain pad-overflow"), "SONAME");
}
