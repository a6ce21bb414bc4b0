/* Building on other systems, make install, the packages' recipes, the man page and the completions.
 */
#include "support/support.h"

/* Runs make as a user would, without the choices of the make that runs the tests. */
#define FRESH_MAKE                                                                                 \
    "env -u MAKEFLAGS -u LLVM -u LLVM_DIR -u LLVM_CONFIG -u LIBCLANG -u CLANG_INCLUDE "            \
    "-u CONDA_PREFIX make -s -C \"$ROOT\" BUILD=\"$PWD/b\""

/* The flags that a build would have, with this test's folder written as a dot. */
static Run build_flags(const char *variables)
{
    return shell(FRESH_MAKE " %s \"$PWD/b/flags\" && sed \"s|$PWD|.|\" b/flags | tr -d '\\\\\"'",
                 variables);
}

static void write_script(const char *path, const char *body)
{
    write_file(path, text("#!/bin/sh\n%s\n", body));
    must("chmod +x %s", path);
}

Test(install, host_has_its_debian_name_whatever_the_compiler_calls_it)
{
    const char *names[][2] = {
        {"x86_64-redhat-linux", "x86_64-linux-gnu"},
        {"x86_64-pc-linux-gnu", "x86_64-linux-gnu"},
        {"x86_64-conda-linux-gnu", "x86_64-linux-gnu"},
        {"x86_64-suse-linux", "x86_64-linux-gnu"},
        {"i686-redhat-linux", "i386-linux-gnu"},
        {"aarch64-unknown-linux-gnu", "aarch64-linux-gnu"},
        {"armv7hl-redhat-linux-gnueabi", "arm-linux-gnueabihf"},
        {"armv7l-unknown-linux-gnueabihf", "arm-linux-gnueabihf"},
        {"ppc64le-redhat-linux", "powerpc64le-linux-gnu"},
        {"s390x-ibm-linux-gnu", "s390x-linux-gnu"},
        {"riscv64-redhat-linux", "riscv64-linux-gnu"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        /* gcc prints an empty line for -print-multiarch, and clang refuses it. */
        write_script("cc", text("[ $1 = -dumpmachine ] && echo %s || %s", names[i][0],
                                i % 2 ? "echo" : "exit 1"));
        expect_has(build_flags("CC=\"$PWD/cc\"").out, text("-DABICHECK_HOST=%s\n", names[i][1]));
    }
    write_script("cc", "[ $1 = -dumpmachine ] && echo arm64-apple-darwin24");
    Run refused = build_flags("CC=\"$PWD/cc\"");
    expect_status(refused, 2);
    expect_has(refused.err, "builds for 'arm64-apple-darwin24'");
}

static void make_libclang(const char *prefix, const char *folder, const char *file,
                          const char *soname)
{
    write_file(text("%s/include/clang-c/Index.h", prefix), "");
    must("mkdir -p %1$s/%2$s && cd %1$s/%2$s && gcc -shared -xc /dev/null -Wl,-soname,%4$s -o %3$s "
         "&& { test -e %4$s || ln -s %3$s %4$s; } && ln -s %4$s libclang.so",
         prefix, folder, file, soname);
}

static void expect_libclang(const char *variables, int major, const char *library,
                            const char *builtins)
{
    expect_has(build_flags(variables).out,
               text("-DABICHECK_LLVM=%d\n-DABICHECK_LIBCLANG=%s\n-DABICHECK_CLANG_INCLUDE=%s\n",
                    major, library, builtins));
}

Test(install, libclang_is_found_in_fedoras_layouts)
{
    make_libclang("usr", "lib64", "libclang.so.19.1.7", "libclang.so.19.1");
    make_libclang("usr/lib64/llvm18", "lib", "libclang.so.18.1.8", "libclang.so.18.1");
    for (int major = 18; major <= 20; major++)
        write_file(text("usr/lib/clang/%d/include/stddef.h", major), "");
    write_script("llvm-config", "top=$(dirname $0)/usr\n"
                                "case $1 in --prefix) echo $top;; --includedir) echo $top/include;;"
                                " --libdir) echo $top/lib64;; esac");
    const char *ways[] = {"LLVM_CONFIG=\"$PWD/llvm-config\"", "LLVM_DIR=\"$PWD/usr\""};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
        expect_libclang(ways[i], 19, "./usr/lib64/libclang.so.19.1", "./usr/lib/clang/19/include");
    expect_libclang("LLVM_DIR=\"$PWD/usr/lib64/llvm18\"", 18,
                    "./usr/lib64/llvm18/lib/libclang.so.18.1", "./usr/lib/clang/18/include");
}

Test(install, libclang_of_the_active_conda_environment_is_preferred)
{
    make_libclang("env", "lib", "libclang.so.13", "libclang.so.13");
    write_file("env/lib/clang/21/include/stddef.h", "");
    expect_libclang("CONDA_PREFIX=\"$PWD/env\"", 21, "./env/lib/libclang.so.13",
                    "./env/lib/clang/21/include");
}

Test(install, parts_of_libclang_may_be_named)
{
    make_libclang("llvm", "odd", "libclang.so.20.1.0", "libclang.so.20.1");
    write_file("builtins/stddef.h", "");
    const char *variables = "LLVM_DIR=\"$PWD/llvm\"";
    expect_has(build_flags(variables).err, "LIBCLANG names");
    variables = text("%s LIBCLANG=\"$PWD/llvm/odd/libclang.so\"", variables);
    expect_has(build_flags(variables).err, "CLANG_INCLUDE names");
    expect_libclang(text("%s CLANG_INCLUDE=\"$PWD/builtins\"", variables), 20,
                    "./llvm/odd/libclang.so.20.1", "./builtins");
}

Test(install, advice_on_missing_libraries_fits_the_system)
{
    const char *hidden = "PKG_CONFIG_LIBDIR=/nonexistent PKG_CONFIG_PATH=";
    expect_has(shell("%s " FRESH_MAKE, hidden).err, "scripts/install-deps build");

    must("mkdir bin && ln -s /usr/bin/* bin && rm -f bin/apt-get bin/dnf bin/pacman");
    const char *systems[][2] = {
        {"other", "install a C compiler"}, {"pacman", "pacman -S"}, {"dnf", "dnf install"}};
    for (size_t i = 0; i < G_N_ELEMENTS(systems); i++) {
        write_script(text("bin/%s", systems[i][0]), "exit 1");
        Run run = shell("PATH=\"$PWD/bin\" %s " FRESH_MAKE " demo", hidden);
        expect_status(run, 2);
        expect_has(run.err, systems[i][1]);
        expect_lacks(run.err, "install-deps");
    }
    expect_has(shell("PATH=\"$PWD/bin\" %s " FRESH_MAKE " test", hidden).err, "Criterion");
}

Test(install, demo_says_which_headers_it_lacks)
{
    Run run = shell("OPENMPI_INCLUDE=\"$PWD\" \"$ROOT/scripts/demo\" abicheck");
    expect_status(run, 1);
    expect_has(run.err, "--with-devel-headers");
}

Test(install, recipes_have_the_programs_version)
{
    const char *version = must("sed -n 's/^VERSION := //p' \"$ROOT/Makefile\"");
    expect_text(must("rpmspec -q --srpm --qf '%%{version}' \"$ROOT/packaging/abicheck.spec\""),
                version);
    expect_text(
        must("sed -n 's/^  version: \\([0-9]\\)/\\1/p' \"$ROOT/packaging/conda/recipe.yaml\""),
        version);
}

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
        {"check -t x86_64-fr", "check -t x86_64-freebsd"},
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
