/* The recipes of docs/ci.md, as they stand there. */
#include "support/support.h"

#define OVERFLOW "item is 8 bytes too big for its pad on " I686

static void expect_gate(const char *command)
{
    Run run = shell("(%s) 2>&1", command);
    cr_expect_neq(run.status, 0, "`%s` passed", command);
    expect_has(run.out, OVERFLOW);
    fix_project();
    expect_status(shell("%s", command), 0);
}

Test(recipes, automake)
{
    make_project("automake");
    append_recipe("Automake", "Makefile.am");
    must("autoreconf -i && mkdir build && cd build && ../configure");
    expect_gate("make -j2 -C build check");
}

Test(recipes, ctest)
{
    make_project("cmake");
    append_recipe("CTest", "CMakeLists.txt");
    must("cmake -B 'build dir'");
    expect_gate("cd 'build dir' && ctest --output-on-failure --no-tests=error");
}

Test(recipes, meson)
{
    make_project("meson");
    append_recipe("Meson", "meson.build");
    must("meson setup build");
    expect_gate("meson test -C build --print-errorlogs");
}

Test(recipes, pre_commit_hook)
{
    make_project("cmake");
    must("git init -q --template= && mkdir .git/hooks && cmake -B build");
    append_recipe("Pre-commit hook", ".git/hooks/pre-commit");
    must("chmod +x .git/hooks/pre-commit");
    expect_gate("git add include && GIT_CONFIG_GLOBAL=/dev/null "
                "git -c user.name=test -c user.email=test@example.invalid commit -m slot");
    expect_text(must("git rev-list --count HEAD"), "1");
}

Test(recipes, github)
{
    make_project("cmake");
    append_recipe("GitHub Actions", "abi.yml");
    expect_has(read_file("abi.yml"), "actions: read");
    Run run = shell(WORKFLOW " abi.yml abi");
    expect_status(run, 1);
    expect_has(run.out, "::error file=include/slot.h,line=15,");
    expect_has(read_file("summary.md"), OVERFLOW);
    expect_has(read_file("abi.sarif"), OVERFLOW);
    fix_project();
    expect_status(shell(WORKFLOW " abi.yml abi"), 0);
}

Test(recipes, pull_request)
{
    make_project("cmake");
    fix_project();
    append_recipe("Pull requests", "abi.yml");
    must("echo 'int slot_open(int);' >>include/slot.h && git init -q && git add include && "
         "git -c user.name=test -c user.email=test@example.invalid commit -qm Start && git "
         "update-ref refs/remotes/origin/main HEAD");
    expect_status(shell(WORKFLOW " abi.yml abi"), 0);
    must("sed -i 's/slot_open(int)/slot_open(double)/' include/slot.h");
    expect_status(shell(WORKFLOW " abi.yml abi"), 1);
    expect_has(read_file("summary.md"), "slot_open");
}

Test(recipes, the_action_takes_its_inputs_as_text)
{
    make_project("cmake");
    write_file("a $(touch ran); 'b' *.h", "struct s { long a; char pad[64 - sizeof(long)]; };\n");
    write_file("abi.yml", "jobs: {abi: {steps: [{uses: ./.abicheck, with: {arguments: "
                          "\"a $(touch ran); 'b' *.h\\n--\\n-DX\\n\"}}]}}\n");
    expect_status(shell(WORKFLOW " abi.yml abi"), 0);
    expect_status(shell("test -e ran"), 1);
}

Test(recipes, gitlab)
{
    make_project("cmake");
    append_recipe("GitLab", "abi.yml");
    expect_status(shell(WORKFLOW " abi.yml abi"), 1);
    expect_has(read_file("abi-tests.xml"), OVERFLOW);
    expect_text(must("jq -r '.[].location.path' abi-quality.json"), "include/slot.h");
    expect_gate(WORKFLOW " abi.yml abi");
    expect_text(must("jq length abi-quality.json"), "0");
}

Test(recipes, many_machines)
{
    const char *jobs = "rm -rf parts && for target in x86_64 i686 armhf s390x; do " WORKFLOW
                       " abi.yml measure $target || exit; done";
    make_project("cmake");
    write_file("abicheck.yaml", "targets: [x86_64, i686, armhf, s390x]\n");
    append_recipe("Many machines", "abi.yml");
    must("%s", jobs);
    Run run = shell(WORKFLOW " abi.yml merge");
    expect_status(run, 1);
    expect_has(run.out, "::error file=abicheck.yaml,");
    expect_status(shell("abicheck report build -o one.html"), 1);
    expect_status(shell("cmp one.html abi.html"), 0);
    fix_project();
    must("%s", jobs);
    expect_status(shell(WORKFLOW " abi.yml merge"), 0);
    expect_status(shell("rm -r parts/armhf && " WORKFLOW " abi.yml merge"), 2);
}
