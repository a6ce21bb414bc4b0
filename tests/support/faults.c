/* Each folder below tests/faults holds an input and a file named expect. Its # lines say why, and
 * each other line is `STATUS: COMMAND`, where STATUS may be several. The verdicts are
 * model-labelled. */
#include "support/support.h"

#include <string.h>
#include <unistd.h>

void run_fault_case(const char *topic, const Folder *folder)
{
    copy_folder(text("tests/faults/%s", topic), folder);
    cr_assert_eq(chdir(folder->name), 0);
    unsigned commands = 0;
    for (char **line = g_strsplit(read_file("expect"), "\n", -1); *line; line++) {
        if (**line == '#' || **line == '\0')
            continue;
        char **parts = g_strsplit(*line, ": ", 2);
        Run run = shell("PATH=\"$PATH:$ROOT/tests/faults\" bash -c %s", g_shell_quote(parts[1]));
        commands++;
        /* An old libclang must refuse C++ headers, though the libraries may still show a break.
         * What follows depends on this step. */
        if (ABICHECK_LLVM < 21 && strstr(text("%s%s", run.out, run.err), "libclang-22-dev")) {
            cr_assert_neq(run.status, 0, "%s: `%s` passed without reading C++", folder->name,
                          parts[1]);
            return;
        }
        cr_assert(g_strv_contains((const char *const *)g_strsplit(parts[0], " ", -1),
                                  text("%d", run.status)),
                  "%s: `%s` exited %d, not %s\n%s%s", folder->name, parts[1], run.status, parts[0],
                  run.out, run.err);
    }
    cr_assert_gt(commands, 0, "%s runs nothing", folder->name);
}
