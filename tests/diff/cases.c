/* Each folder in tests/diff/cases/ is one change: old.h, new.h, why, and expect, whose lines are
 * `TARGET VERDICT [RULE]`. The verdicts are model-labelled. A file named headers-only says why a
 * library cannot show the change. */
#include "support/support.h"

#include <string.h>
#include <unistd.h>

static void expect_line(Run run, char **line, const char *name)
{
    cr_expect_str_eq(verdict_of(run, line[0]), line[1], "%s: `%s` is not %s on %s\n%s", name,
                     run.command, line[1], line[0], run.out);
    if (line[2])
        cr_expect(find_finding(run, line[2], line[0]), "%s: `%s` gives no %s on %s\n%s", name,
                  run.command, line[2], line[0], run.out);
}

/* A prototype on one line gets a body, and an extern object a definition. */
static void build_library(const char *side, const char *target)
{
    must("mkdir -p %1$s && sed -E -e 's/^extern //; t' "
         "-e '/^(typedef|static)/! s/^([a-z_].*\\));$/\\1 { __builtin_trap(); }/' %1$s.h "
         ">%1$s/api.h && %2$s-gcc -g -fno-eliminate-unused-debug-types -shared -nostdlib -fPIC "
         "-include %1$s/api.h -x c /dev/null -o %1$s.so",
         side, target);
}

ParameterizedTestParameters(cases, folder)
{
    return folders_in("tests/diff/cases");
}

ParameterizedTest(Folder *folder, cases, folder)
{
    copy_folder("tests/diff/cases", folder);
    cr_assert_eq(chdir(folder->name), 0);
    const char *list = must("cut -d ' ' -f 1 expect | paste -s -d ,");
    cr_assert_str_not_empty(list, "%s expects nothing", folder->name);
    must("abicheck baseline old.h -t %s -o stored", list);
    Run direct = diff("old.h new.h -t %s", list);
    Run stored = diff("stored new.h");
    int status = strstr(read_file("expect"), " breaking") != NULL;
    expect_status(direct, status);
    expect_status(stored, status);
    for (char **lines = g_strsplit(must("cat expect"), "\n", -1); *lines; lines++) {
        char **line = g_strsplit(*lines, " ", 3);
        expect_line(direct, line, folder->name);
        expect_line(stored, line, folder->name);
        if (access("headers-only", F_OK) == 0)
            continue;
        build_library("old", line[0]);
        build_library("new", line[0]);
        expect_line(diff("old.so new.so --public-headers old --public-headers new"), line,
                    folder->name);
    }
}
