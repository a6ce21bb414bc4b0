/* A short run of tests/generated/, and what debug information leaves out. */
#include "support/support.h"

#include <string.h>

Test(accuracy, both_readers_agree_with_gcc)
{
    Run run = shell("soak --count 400 --seed 1");
    expect_status(run, 0);
    write_file("counts", run.out);
    /* Five targets and two readers, and refusing is no way to pass. */
    expect_text(must("awk '$3 + $5 == 400 && $3 >= 340 && $5 - $6 <= 4' counts | wc -l"), "10");
}

Test(accuracy, a_disagreement_fails_and_shrinks)
{
    Run run = shell("soak --count 60 --target " X86_64 " --skew=-fpack-struct");
    expect_status(run, 1);
    char **failures = g_strsplit(run.out, "shrunk from seed 1", -1);
    cr_assert_eq(g_strv_length(failures), 3, "each reader must fail:\n%s", run.out);
    for (char **failure = failures + 1; *failure; failure++) {
        const char *shrunk = g_strsplit(*failure, "\n\n", 2)[0];
        expect_has(shrunk, "rec0_0");
        expect_has(shrunk, "and gcc says");
        cr_expect_lt(strlen(shrunk), 300, "not small:%s", shrunk);
    }
}

static Run show_object(const char *compiler, const char *source)
{
    write_file("s.c", text("%s\n", source));
    return shell("%s -g -c s.c && abicheck show s s.o --format json", compiler);
}

static json_t *only_type(Run run)
{
    return json_array_get(json_object_get(parse_json(run), "types"), 0);
}

Test(accuracy, bitfield_starts_its_union)
{
    for (const char *const *gcc = (const char *[]){"gcc", "s390x-linux-gnu-gcc", NULL}; *gcc;
         gcc++) {
        show_object(*gcc, "typedef long t __attribute__((aligned(4))); union s { t x : 2; } s;");
        expect_text(layouts("s s.o"), "s 4: x@0+2");
    }
}

Test(accuracy, member_that_gcc_gives_no_type_is_refused)
{
    Run run = show_object("gcc", "typedef char v __attribute__((vector_size(4)));\n"
                                 "typedef v loose __attribute__((aligned(1)));\n"
                                 "struct s { _Atomic loose x; } s;");
    expect_status(run, 2);
    expect_has(run.err, "gives a member no type");
    expect_status(shell("cp s.c s.h && abicheck show s s.h -t x86_64"), 2);
}

Test(accuracy, alignment_is_stated_or_marked_as_inferred)
{
    json_t *stated = only_type(
        show_object("gcc", "struct __attribute__((packed, aligned(2))) s { long x; } s;"));
    cr_expect_eq(integer_at(stated, "align_bytes"), 2);
    cr_expect(json_is_false(json_object_get(stated, "align_inferred")));
    json_t *inferred = only_type(
        show_object("arm-linux-gnueabihf-gcc", "struct s { int a, b; long long : 0; } s;"));
    cr_expect(json_is_true(json_object_get(inferred, "align_inferred")));
}

static void build_side(const char *side, const char *compiler, const char *source)
{
    write_file(text("%s/api.h", side), text("%s\nvoid use(struct s *s) {}\n", source));
    must("%1$s -g -shared -nostdlib -fPIC -include %2$s/api.h -x c /dev/null -o %2$s.so && "
         "abicheck baseline %2$s.so -o %2$s.json --force",
         compiler, side);
}

/* A baseline of either side must give the same status as its library. */
static Run diff_builds(const char *old_compiler, const char *old, const char *new_compiler,
                       const char *new)
{
    build_side("old", old_compiler, old);
    build_side("new", new_compiler, new);
    Run run = diff("old.so new.so");
    expect_status(diff("old.json new.so"), run.status);
    expect_status(diff("old.so new.json"), run.status);
    return run;
}

static Run diff_libraries(const char *triple, const char *old, const char *new)
{
    const char *gcc = text("%s-gcc", triple);
    return diff_builds(gcc, old, gcc, new);
}

#define NOT_COMPARED "exit 2\nerror not-compared default " X86_64 " s"

Test(accuracy, alignment_that_clang_states_below_the_members_is_compared)
{
    const char *four = "struct s { long a, b; } __attribute__((packed, aligned(4)));";
    const char *two = "struct s { long a, b; } __attribute__((packed, aligned(2)));";
    expect_report(diff_builds(CLANG, four, CLANG, two), NOT_COMPARED);
    expect_report(diff_builds(CLANG, "struct s { long a, b; };", CLANG, two), NOT_COMPARED);
    expect_status(diff_builds(CLANG, two, CLANG, two), 0);
    /* Both are aligned to 8. */
    const char *unpacked = "struct s { long a, b; } __attribute__((aligned(2)));";
    expect_report(diff_builds("gcc", unpacked, CLANG, unpacked), NOT_COMPARED);
    expect_report(diff_builds(CLANG, unpacked, CLANG,
                              "struct s { long a, b; } __attribute__((aligned(16)));"),
                  "exit 1\nerror type-alignment default " X86_64 " s");
}

Test(accuracy, alignment_of_a_member_that_packing_may_lower_is_no_break)
{
    const char *source =
        "#pragma pack(2)\nstruct s { long a __attribute__((aligned(16))); long b; };";
    expect_report(diff_builds("gcc", source, CLANG, source), NOT_COMPARED);
    expect_report(diff_builds(CLANG, source, "gcc", source), NOT_COMPARED);
}

Test(accuracy, alignment_that_strict_dwarf_omits_is_no_break)
{
    const char *strict = "gcc -gdwarf-4 -gstrict-dwarf";
    const char *source = "struct s { long a, b; } __attribute__((aligned(16)));";
    expect_report(diff_builds("gcc", source, strict, source), NOT_COMPARED);
    expect_report(diff_builds(strict, source, "gcc", source), NOT_COMPARED);
    expect_status(validate_baselines("old.json new.json"), 0);
    const char *lowered = "typedef long t __attribute__((aligned(4))); struct s { t a; };";
    expect_status(diff_builds("gcc", lowered, strict, lowered), 2);
    expect_status(
        diff_builds("gcc -gdwarf-5 -gstrict-dwarf", "struct s { long a, b; };", "gcc", source), 1);
}

Test(accuracy, inferred_alignment_is_no_break)
{
    /* Both are aligned to 1. */
    expect_report(diff_libraries(X86_64,
                                 "struct __attribute__((packed)) s { char a[4], reserved[4]; };",
                                 "struct __attribute__((packed)) s { char a[4]; int b; };"),
                  NOT_COMPARED "\nwarning reserved-used *");
    /* Both are aligned to 8. */
    const char *stated = "struct __attribute__((aligned(8))) s { int a[4]; };";
    expect_status(
        diff_libraries("arm-linux-gnueabihf", "struct s { int a[4]; long long : 0; };", stated), 2);
    expect_report(diff_libraries(X86_64, "struct s { int a[4]; };", stated),
                  "exit 1\nerror type-alignment default " X86_64 " s");
}

Test(accuracy, inferred_alignment_is_no_misaligned_pad)
{
    write_file("abicheck.yaml", "pads:\n  - {type: state, fits: storage}\n");
    const char *storage = "struct storage { char bytes[64]; } storage;\n";
    write_file("s.c", text("%sstruct __attribute__((packed)) state { long x; } state;\n", storage));
    must("gcc -g -c s.c");
    expect_status(check("s.o"), 2);
    write_file("s.c", text("%sstruct state { _Alignas(16) long x; } state;\n", storage));
    must("gcc -g -c s.c");
    cr_expect(find_finding(check("s.o"), "pad-misaligned", X86_64));
}
