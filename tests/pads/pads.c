/* Each folder in tests/pads/cases/ holds an input and a file named expect. In that file a line
 * `$ ARGUMENTS` runs `abicheck check`, and the lines after it are for expect_report. */
#include "support/support.h"

#include <string.h>
#include <unistd.h>

ParameterizedTestParameters(pads, folder)
{
    return folders_in("tests/pads/cases");
}

ParameterizedTest(Folder *folder, pads, folder)
{
    copy_folder("tests/pads/cases", folder);
    cr_assert_eq(chdir(folder->name), 0);
    char **runs = g_strsplit(text("\n%s", read_file("expect")), "\n$ ", -1);
    cr_assert(runs[1], "tests/pads/cases/%s/expect runs nothing", folder->name);
    for (char **run = runs + 1; *run; run++) {
        char **parts = g_strsplit(*run, "\n", 2);
        cr_assert(parts[1], "tests/pads/cases/%s/expect expects nothing", folder->name);
        expect_report(check("%s # tests/pads/cases/%s", parts[0], folder->name), parts[1]);
    }
}
