/* make install, the man page and the completions. */
#include "support/support.h"

/* Installs the program under test as it is, with the generated files in this test's own folder. */
static void make(const char *arguments)
{
    must("mkdir -p b && cp \"$(command -v abicheck)\" b && "
         "MAKEFLAGS= make -s -C \"$ROOT\" BUILD=\"$PWD/b\" -o \"$PWD/b/abicheck\" %s",
         arguments);
}

Test(install, is_staged_and_works_after_its_prefix_moves)
{
    make("install DESTDIR=\"$PWD/Jo's stage\" PREFIX='/opt/my tools'");
    expect_text(must("ls \"Jo's stage\""), "opt");
    must("mv \"Jo's stage/opt/my tools\" moved");
    expect_has(must("\"$ROOT/scripts/demo\" moved/bin/abicheck"), "[pad-overflow]");
}

Test(install, uninstall_leaves_only_what_was_there)
{
    write_file("prefix/bin/other", "");
    make("install PREFIX=\"$PWD/prefix\"");
    must("test -s prefix/share/doc/abicheck/docs/guide.md");
    make("uninstall PREFIX=\"$PWD/prefix\"");
    expect_text(must("find prefix -type f"), "prefix/bin/other");
}

Test(install, man_page_has_every_command_and_option)
{
    make("install PREFIX=\"$PWD\"");
    Run page = shell("groff -man -ww -Tascii -P-cbou -rLL=200n share/man/man1/abicheck.1");
    expect_status(page, 0);
    expect_text(page.err, "");
    expect_lacks(page.out, "@");
    const char *parts[] = {"abicheck check [OPTION...]",
                           "abicheck explain [OPTION...]",
                           "--public-headers=PATH",
                           "--forbid 'libcuda*'",
                           "s390x",
                           "EXIT STATUS"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        expect_has(page.out, parts[i]);
}

/* Types the line and a tab into a real shell on a terminal, and gives the line that results. */
static const char *completed(const char *start, const char *typed)
{
    write_file("type.zsh", "zmodload zsh/zpty\n"
                           "zpty shell \"PS1='rea''dy>' TERM=vt100 $1\"\n"
                           "zpty -r shell seen '*ready>*'\n"
                           "zpty -w shell \"$2\"$'\\t\\001''echo >line '$'\\005'';exit'\n"
                           "zpty -r shell >/dev/null\n"
                           "cat line\n");
    return must("timeout 120 zsh -f type.zsh %s 'abicheck %s'", g_shell_quote(start), typed);
}

static void expect_completions(const char *start)
{
    write_file("libmine.so", "");
    const char *lines[][2] = {
        {"base", "baseline"},
        {"diff --public", "diff --public-headers"},
        {"check -t s3", "check -t s390x"},
        {"check --format=sar", "check --format=sarif"},
        {"explain pad-ov", "explain pad-overflow"},
        {"links libm", "links libmine.so"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        const char *line = completed(start, lines[i][0]);
        cr_expect(g_str_has_prefix(line, text("abicheck %s", lines[i][1])), "'%s' became '%s'",
                  lines[i][0], line);
    }
}

Test(install, bash_completes)
{
    make("install PREFIX=\"$PWD\"");
    write_file("rc", "PS1='ready>' HISTFILE=\n. share/bash-completion/completions/abicheck\n");
    expect_completions("bash --rcfile rc");
}

Test(install, zsh_completes)
{
    make("install PREFIX=\"$PWD\"");
    write_file(".zshrc", "PS1='ready>'\nbindkey -e\nfpath+=($PWD/share/zsh/site-functions)\n"
                         "autoload -U compinit\ncompinit -u\n");
    expect_completions("ZDOTDIR=. zsh -d");
}
