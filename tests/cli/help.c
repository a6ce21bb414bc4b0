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
    char **rules = g_strsplit(
        must(
            "sed -nE 's/^[A-Z]+\\([A-Z_0-9]+, \"([^\"]+)\".*/\\1/p' \"$ROOT/src/model/rules.def\""),
        "\n", -1);
    expect_text(must("abicheck explain | cut -d' ' -f1"), g_strjoinv("\n", rules));
    const char *page = must("tr -s '\\n ' ' ' <\"$ROOT/docs/rules.md\"");
    for (char **rule = rules; *rule; rule++) {
        const char *explanation = must("abicheck explain %s", *rule);
        cr_expect(g_str_has_prefix(explanation, text("%s (", *rule)), "%s", explanation);
        const char *help = strstr(explanation, "\n\n  ");
        cr_assert(help && strlen(help) > 20, "%s has no help", *rule);
        expect_has(page,
                   g_regex_replace(g_regex_new("\\s+", 0, 0, NULL), help, -1, 0, " ", 0, NULL));
    }
}

Test(help, the_page_of_rules_is_the_rule_table)
{
    must("abicheck explain --markdown | diff \"$ROOT/docs/rules.md\" - >&2");
}
