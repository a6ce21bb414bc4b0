/* Every shipped target: its names, its layouts and configure's facts about it. */
#include "support/support.h"

#include <string.h>

#define SLOT "struct slot { struct item item; char padding[512 - sizeof(struct item)]; };\n"

static void expect_payload(const Target *target, const char *name, int payload_bytes)
{
    expect_report(check("pad.h -t %s", name),
                  text("exit 0\npad default %s slot item 512 %d", target->triple, payload_bytes));
}

Test(targets, layouts_by_triple_and_short_name)
{
    write_file("pad.h", "#include <stdint.h>\n#include <stdlib.h>\n"
                        "struct item { char c; int64_t wide; size_t sizes[2]; };\n" SLOT);
    for (const Target *target = targets; target < targets + TARGET_COUNT; target++) {
        int bytes = target->long_long_align_bytes + 8 + 2 * target->long_bytes;
        expect_payload(target, target->triple, bytes);
        expect_payload(target, target->short_name, bytes);
    }
}

Test(targets, overflow_keeps_its_figures)
{
    write_file("pad.h", "struct item { long a[200]; };\n" SLOT);
    for (const Target *target = targets; target < targets + TARGET_COUNT; target++)
        expect_report(check("pad.h -t %s", target->triple),
                      text("exit 1\npad default %s slot item 512 %d\n"
                           "error pad-overflow default %s slot",
                           target->triple, 200 * target->long_bytes, target->triple));
}

static void write_configured_header(void)
{
    write_file("config.h", "#define SIZEOF_LONG 8\n"
                           "#define SIZEOF_VOID_P 8\n"
                           "#define SIZEOF_SIZE_T 8\n"
                           "#define ALIGNOF_LONG_LONG 8\n"
                           "#define MY_ALIGNMENT_LONG 8\n"
                           "#define HAVE___INT128 1\n"
                           "#define SIZEOF_HEADER 8\n"
                           "/* #undef WORDS_BIGENDIAN */\n");
    write_file("pad.h", "#include \"config.h\"\n"
                        "#include <stddef.h>\n"
                        "_Static_assert(SIZEOF_VOID_P == sizeof(void *), \"pointer\");\n"
                        "_Static_assert(SIZEOF_SIZE_T == sizeof(size_t), \"size_t\");\n"
                        "_Static_assert(MY_ALIGNMENT_LONG == _Alignof(long), \"long\");\n"
                        "_Static_assert(SIZEOF_HEADER == 8, \"names no type\");\n"
                        "struct item {\n"
                        "    char sized[SIZEOF_LONG], aligned[10 * ALIGNOF_LONG_LONG];\n"
                        "#ifdef HAVE___INT128\n"
                        "    char wide[sizeof(__int128)];\n"
                        "#endif\n"
                        "#ifdef WORDS_BIGENDIAN\n"
                        "    char big[200];\n"
                        "#endif\n"
                        "};\n" SLOT);
}

Test(targets, machine_facts_are_recomputed)
{
    write_configured_header();
    for (const Target *target = targets; target < targets + TARGET_COUNT; target++) {
        bool has_int128 = target->long_bytes == 8 || strcmp(target->short_name, "x32") == 0;
        expect_payload(target, target->triple,
                       target->long_bytes + 10 * target->long_long_align_bytes +
                           (has_int128 ? 16 : 0) + (target->big_endian ? 200 : 0));
    }
}

Test(targets, verbose_lists_recomputed_facts)
{
    write_configured_header();
    expect_has(must("abicheck check pad.h --verbose 2>&1"), "SIZEOF_LONG");
    expect_lacks(must("abicheck check pad.h 2>&1"), "SIZEOF_LONG");
}

Test(targets, contract_macro_wins_over_a_recomputed_fact)
{
    write_configured_header();
    write_file("abicheck.yaml", "target_settings:\n  " I686 ": {macros: {SIZEOF_LONG: 7}}\n");
    expect_report(check("pad.h"), "exit 0\n"
                                  "pad default " X86_64 " slot item 512 104\n"
                                  "pad default " I686 " slot item 512 47");
}

/* The slow tests cover the targets whose gcc is not installed for these. */
Test(targets, pthread_unions_match_gcc)
{
    const char *triples[] = {X86_64, I686, "arm-linux-gnueabihf", "s390x-linux-gnu",
                             "aarch64-linux-gnu"};
    for (size_t i = 0; i < G_N_ELEMENTS(triples); i++)
        expect_pthread_pads_match_gcc(triples[i]);
}
