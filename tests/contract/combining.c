/* Several contracts as one: a repeated -c, and `extends`. */
#include "support/support.h"

static void write_slot(void)
{
    write_file(
        "slot.h",
        "#ifndef COUNT\n#define COUNT 1\n#endif\n"
        "struct item { int id[COUNT]; };\nstruct room { int words[4]; };\n"
        "typedef struct slot { struct item i; char pad[64 - sizeof(struct item)]; } slot_t;\n");
}

TestSuite(combining, .init = write_slot);

/* The same holds however the two are combined. */
static void expect_combined(const char *earlier, const char *later, const char *expectations)
{
    write_file("earlier.yaml", earlier);
    write_file("later.yaml", later);
    write_file("both.yaml", text("extends: earlier.yaml\n%s", later));
    expect_report(check("slot.h -c earlier.yaml -c later.yaml"), expectations);
    expect_report(check("slot.h -c both.yaml"), expectations);
}

static void expect_refusal(const char *arguments, const char *message)
{
    Run run = shell("abicheck check %s", arguments);
    expect_status(run, 2);
    expect_has(run.err, message);
}

Test(combining, lists_add_and_names_merge)
{
    expect_combined(
        "targets: [x86_64]\nmacros: {COUNT: 2}\n"
        "configurations: {default: , big: {macros: {COUNT: 17}}, other: {macros: {COUNT: 4}}}\n",
        "targets: [i686]\nmacros: {COUNT: 3}\n"
        "configurations: {big: , other: {macros: {COUNT: 5}}}\n",
        "exit 1\nany error pad-overflow big *\n"
        "pad default " X86_64 " slot item 64 12\npad default " I686 " slot item 64 12\n"
        "pad big " X86_64 " slot item 64 68\npad big " I686 " slot item 64 68\n"
        "pad other " X86_64 " slot item 64 20\npad other " I686 " slot item 64 20");
}

Test(combining, a_single_value_stays_until_it_is_given_again)
{
    const char *earlier = "targets: [x86_64]\nmin_free_bytes: 61\n";
    expect_combined(earlier, "name: mine\n", "exit 1\nany pad *\nerror pad-reserve * slot");
    expect_combined(earlier, "min_free_bytes: 0\n", "exit 0\nany pad *");
}

Test(combining, a_pad_rule_refines_and_drops_nothing)
{
    const char *sized = "targets: [x86_64]\npads: [{wrapper: slot, bytes: 32}]\n";
    const char *both = "exit 1\nany pad *\nerror pad-changed * slot\nerror pad-reserve * slot";
    expect_combined(sized, "pads: [{wrapper: slot, min_free_bytes: 61}]\n", both);
    expect_combined(sized, "pads: [{wrapper: slot_t, min_free_bytes: 61}]\n", both);
    expect_combined(sized, "pads: [{wrapper: slot, bytes: 64}]\n", "exit 0\nany pad *");

    const char *tight = "targets: [x86_64]\npads: [{type: item, bytes: 2}]\n";
    expect_combined(tight, "pads: [{type: item, bytes: 8}]\n", "exit 0\nany pad *");
    expect_combined(tight, "pads: [{type: item, fits: room}]\n",
                    "exit 1\nany pad *\nerror pad-overflow * item");
    expect_combined("targets: [x86_64]\npads: [{type: item, fits: room}]\n",
                    "pads: [{type: item, min_free_bytes: 13}]\n",
                    "exit 1\nany pad *\nerror pad-reserve * room");
}

Test(combining, a_diamond_counts_once)
{
    write_file("base.yaml", "targets: [x86_64]\nmacros: {COUNT: 17}\n"
                            "waivers: [{rule: pad-low, subject: none, reason: old}]\n");
    write_file("left.yaml", "extends: base.yaml\nmacros: {COUNT: 2}\n");
    write_file("right.yaml", "extends: ./base.yaml\n");
    write_file("abicheck.yaml", "extends: [left.yaml, right.yaml]\n");
    expect_report(check("slot.h"),
                  "exit 0\npad default * slot item 64 8\nwarning waiver-unused * none");
    expect_has(shell("abicheck check slot.h").out, "base.yaml:3");
}

Test(combining, none_drops_only_the_contract_that_would_be_found)
{
    write_file("abicheck.yaml", "min_free_bytes: 61\n");
    expect_status(check("slot.h -c none"), 0);
    expect_status(check("slot.h -c abicheck.yaml -c none"), 1);
}

Test(combining, errors_name_their_own_file)
{
    must("mkdir sub");
    write_file("a.yaml", "name: a\nextends: sub/b.yaml\n");
    write_file("sub/b.yaml", "\n\nextends: ../a.yaml\n");
    expect_refusal(
        "slot.h -c a.yaml",
        "sub/b.yaml:3:10: contracts extend each other in a circle: a.yaml -> sub/b.yaml -> ");
    write_file("sub/b.yaml", "extends: [openmpy]\n");
    expect_refusal("slot.h -c a.yaml", "sub/b.yaml:1:11: sub/openmpy: no such contract file");
    write_file("sub/b.yaml", "\ntargets: [vax]\n");
    expect_refusal("slot.h -c a.yaml", "sub/b.yaml:2:11: unknown target");
    write_file("sub/b.yaml", "links: {plugins: here}\n");
    expect_refusal("slot.h -c a.yaml", "sub/b.yaml:1:8: 'links' needs the key 'forbid'");
    must("for i in $(seq 40); do echo \"extends: $((i + 1)).yaml\" >$i.yaml; done");
    expect_refusal("slot.h -c 1.yaml", "32.yaml:1:10: 'extends' is nested deeper");
}

Test(combining, paths_are_relative_to_the_contract_that_gives_them)
{
    must("mkdir -p 'the base/include' mine empty && cp slot.h 'the base/include/inner.h' && "
         "echo '#include <inner.h>' >outer.h && abicheck baseline slot.h -t x86_64 -o 'the "
         "base/1.0'");
    write_file("the base/base.yaml",
               "baseline: '1.0'\ninclude_dirs: [include]\nheaders: [include/inner.h]\n");
    write_file("mine/mine.yaml", "extends: ../the base/base.yaml\ntargets: [x86_64]\n");
    must("sed -i s/64/128/ 'the base/include/inner.h'");
    const char *changed = "exit 1\nany pad *\nerror pad-changed * slot";
    expect_report(check("outer.h -c mine/mine.yaml"), changed);
    expect_report(check("empty -c mine/mine.yaml"), changed);
}

Test(combining, each_side_of_a_diff_reads_its_own_headers)
{
    must("mkdir -p old new/ci && cp slot.h old && sed s/64/128/ slot.h >new/slot.h");
    write_file("new/base.yaml", "public: [slot.h]\nheaders: [slot.h]\n");
    write_file("new/ci/ci.yaml", "extends: ../base.yaml\n");
    expect_status(diff("old new -t x86_64 -c new/ci/ci.yaml"), 1);
}

Test(combining, links_take_their_roots_from_one_and_their_ban_from_another)
{
    must("mkdir -p base/bin");
    make_library("libcuda.so.1", "");
    make_program("base/bin/app", "libcuda.so.1");
    write_file("base/base.yaml", "links: {roots: bin, library_path: ..}\n");
    write_file("abicheck.yaml", "extends: [no-gpu, base/base.yaml]\n");
    Run run = shell("abicheck links");
    expect_status(run, 1);
    expect_has(run.out, "libcuda.so.1");
}

Test(combining, dependencies_merge_by_name)
{
    make_prefix("v1", "int dep_open(void);\n", NULL);
    make_prefix("v2", "int dep_close(void);\n", NULL);
    write_file("use.c", "#include <dep/dep.h>\nint use(void) { return dep_open(); }\n");
    write_file("base.yaml", "dependencies: {dep: {reference: v1, against: v2}}\n");
    write_file("abicheck.yaml", "extends: base.yaml\ndependencies: {dep: {sources: [use.c]}}\n");
    Run run = shell("abicheck needs");
    expect_status(run, 1);
    expect_has(run.out, "dep_open");
}

Test(combining, one_waiver_needs_no_copy_of_a_shipped_contract)
{
    write_file("tight.yaml", "min_free_bytes: 100000\n");
    write_file("mine.yaml", "extends: openmpi\nwaivers:\n"
                            "  - {rule: pad-reserve, subject: '*', reason: known}\n");
    Run shipped = check(OPENMPI_INCLUDE " --configuration default -c openmpi -c tight.yaml");
    Run extended = check(OPENMPI_INCLUDE " --configuration default -c mine.yaml -c tight.yaml");
    expect_status(shipped, 1);
    expect_status(extended, 0);
    cr_expect(find_pad(extended, "default", I686, "ompi_predefined_communicator_t"));
    cr_expect(json_equal(json_object_get(parse_json(shipped), "pads"),
                         json_object_get(parse_json(extended), "pads")));
}
