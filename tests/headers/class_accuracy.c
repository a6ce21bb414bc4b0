/* A short run of the class hierarchies in tests/generated/. */
#include "support/support.h"

#include <stdlib.h>

enum {
    LIBCLANG_WITH_CXX = 21
};

/* Where the header reader cannot read C++ it must say so, and only DWARF is left to try. */
static bool headers_are_read(void)
{
    const char *version =
        must("sed -n 's/^-DABICHECK_LLVM=//p' \"$(dirname \"$(command -v abicheck)\")/flags\"");
    cr_assert_gt(strtol(version, NULL, 10), 0, "the build's flags name no libclang");
    if (strtol(version, NULL, 10) >= LIBCLANG_WITH_CXX)
        return true;
    write_file("s.hpp", "struct s { virtual ~s(); };\n");
    Run run = shell("abicheck baseline s.hpp -t x86_64 -o s.json");
    expect_status(run, 2);
    expect_has(run.err, "C++ needs libclang");
    return false;
}

Test(class_accuracy, both_readers_agree_with_gcc)
{
    bool both = headers_are_read();
    Run run = shell("soak --classes --count 250 --seed 1 %s", both ? "" : "--dwarf-only");
    expect_status(run, 0);
    write_file("counts", run.out);
    /* Five targets for each reader, and refusing is no way to pass. */
    expect_text(must("awk '$3 + $5 == 250 && $3 >= 230' counts | wc -l"), both ? "10" : "5");
}

Test(class_accuracy, a_disagreement_fails_with_its_hierarchy)
{
    bool both = headers_are_read();
    Run run = shell("soak --classes --count 60 --target " X86_64 " --skew=-mlong-double-64 %s",
                    both ? "" : "--dwarf-only");
    expect_status(run, 1);
    char **failures = g_strsplit(run.out, "the shortest", -1);
    cr_assert_eq(g_strv_length(failures), both ? 3 : 2, "each reader must fail:\n%s", run.out);
    for (char **failure = failures + 1; *failure; failure++) {
        expect_has(*failure, "long double");
        expect_has(*failure, "and g++ says");
    }
}
