/* Storing baselines, refusing damaged ones, and `check` against one. */
#include "support/support.h"

#define STORED "stored/" X86_64 ".json"

static void store_pad(void)
{
    write_file("api.h", "struct item { long key; };\n"
                        "struct slot { struct item item; char pad[64 - sizeof(struct item)]; };\n"
                        "extern struct slot first;\n");
    must("abicheck baseline api.h -o stored --release 1.0");
}

static void expect_refusal(const char *cause)
{
    const char *commands[] = {"diff stored api.h", "diff api.h " STORED,
                              "check api.h --baseline stored"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run run = shell("abicheck %s 2>&1", commands[i]);
        expect_status(run, 2);
        expect_has(run.out, STORED);
        expect_has(run.out, cause);
    }
}

Test(baselines, meet_the_schema)
{
    build_binaries("gcc -g -shared -fPIC awkward.c -o awkward.so");
    write_file("wide.h", "#define ALL 0xffffffffffffffffull\n");
    must("abicheck baseline awkward.h wide.h -t x86_64 -o headers.json && "
         "abicheck baseline awkward.so -o dwarf.json && "
         "abicheck baseline awkward.so --symbols-only -o symbols.json");
    expect_status(validate_baselines("*.json \"$ROOT\"/baselines/*/*/i686*.json"), 0);
    must("sed -i 's/offset_bits/offset/' dwarf.json");
    expect_status(validate_baselines("dwarf.json"), 1);
}

/* clang passes it in a register, where a plain member at that offset would send it to memory. */
Test(baselines, keep_a_bit_field_that_fills_its_type)
{
    write_file("api.h", "struct __attribute__((packed)) item { char tag; int key : 32; };\n"
                        "void put(struct item item);\n");
    write_file("abicheck.yaml", "targets: [x86_64-freebsd]\n"
                                "target_settings: {x86_64-freebsd: {freestanding: true}}\n");
    must("abicheck baseline api.h -o stored.json");
    expect_status(validate_baselines("stored.json"), 0);
    expect_status(diff("stored.json api.h"), 0);
}

Test(baselines, hold_no_path_or_line)
{
    store_pad();
    must("mkdir elsewhere && (echo; cat api.h) >elsewhere/moved.h && cd elsewhere && "
         "abicheck baseline \"$PWD/moved.h\" -o again --release 1.0 -j 1");
    expect_status(shell("diff -r stored elsewhere/again"), 0);
}

Test(baselines, are_replaced_only_by_force)
{
    store_pad();
    const char *before = read_file(STORED);
    expect_status(shell("abicheck baseline api.h -o stored --release 1.0"), 0);
    must("sed -i s/64/128/ api.h");
    Run run = shell("abicheck baseline api.h -o stored --release 1.0");
    expect_status(run, 2);
    expect_has(run.err, "--force");
    expect_text(read_file(STORED), before);
    must("abicheck baseline api.h -o stored --force");
    expect_has(read_file(STORED), "\"pad_bytes\": 128");
}

Test(baselines, survive_a_failed_or_killed_write)
{
    store_pad();
    const char *before = read_file(STORED);
    must("seq 200 | sed 's/.*/int call_&(void);/' >>api.h");
    /* Past the size limit a write fails where SIGXFSZ is ignored, and kills where it is not. */
    expect_status(shell("trap '' XFSZ; ulimit -f 2; abicheck baseline api.h -o stored --force"), 2);
    expect_text(read_file(STORED), before);
    cr_expect_neq(shell("ulimit -c 0; ulimit -f 2; abicheck baseline api.h -o stored --force; "
                        "exit $?")
                      .status,
                  0);
    expect_text(read_file(STORED), before);
    expect_status(diff("stored api.h"), 0);
}

Test(baselines, are_not_made_from_a_header_that_does_not_parse)
{
    write_file("api.h", "int good(void);\nmystery_t bad(void);\n");
    expect_status(shell("abicheck baseline api.h -o stored"), 2);
    expect_status(shell("test -e stored"), 1);
}

Test(baselines, cut_short)
{
    store_pad();
    const int lengths[] = {600, 301, 12, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        must("truncate -s %d " STORED, lengths[i]);
        expect_refusal("cut short");
    }
}

Test(baselines, with_conflict_markers)
{
    store_pad();
    must("sed -i '5i <<<<<<< HEAD' " STORED);
    expect_refusal("conflict");
    must("sed -i -e 5d -e '1i <<<<<<< HEAD' " STORED);
    expect_refusal("conflict");
}

Test(baselines, from_a_newer_format)
{
    store_pad();
    must("sed -i 's/\"format\": 2/\"format\": 3/' " STORED);
    expect_refusal("newer");
}

Test(baselines, with_an_undefined_type)
{
    store_pad();
    must("sed -i 's/\"type\": \"struct item\"/\"type\": \"struct lost\"/' " STORED);
    expect_refusal("does not define");
}

Test(baselines, for_another_target)
{
    store_pad();
    must("echo 'int first;' | gcc -g -shared -x c - -o lib.so");
    const char *commands[] = {
        "diff stored api.h -t s390x", "check api.h --baseline stored -t s390x",
        "diff stored/" I686 ".json lib.so", "diff stored/" I686 ".json " STORED};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run run = shell("abicheck %s 2>&1", commands[i]);
        expect_status(run, 2);
        expect_has(run.out, I686);
    }
}

Test(baselines, check_holds_pads_against_the_contracts)
{
    store_pad();
    write_file("abicheck.yaml", "baseline: stored\ntargets: [x86_64]\n");
    expect_report(check("api.h"), "exit 2\nany pad *\nerror not-checked - " I686 " " I686);
    must("rm stored/" I686 ".json");
    must("cp api.h was.txt && sed -i 's/long key;/long key, value;/' api.h");
    expect_report(check("api.h"), "exit 0\nany pad *\nnote payload-changed default * item");
    must("sed -i 's/value;/value[8];/' api.h");
    Run run = shell("abicheck check api.h");
    expect_status(run, 1);
    expect_has(run.out, "grew since 1.0: value +64, new");
    must("sed s/64/128/ was.txt >api.h");
    expect_report(check("api.h"), "exit 1\nany pad *\nerror pad-changed default * slot");
    must("sed 's/64 - sizeof(struct item)/56/' was.txt >api.h");
    expect_report(check("api.h"), "exit 1\nerror pad-missing default * slot");
}

Test(baselines, openmpi_is_remade_by_its_readme)
{
    must("sed -n '/^abicheck.*include/,/--release/p' \"$ROOT/baselines/README.md\" | sh");
    expect_status(shell("diff -r baselines/openmpi/4.1.4 \"$ROOT/baselines/openmpi/4.1.4\""), 0);
}

Test(baselines, openmpi_installed_headers_grow)
{
    must("mkdir copy && cp -RL " OPENMPI_INCLUDE " copy/include");
    expect_communicator_may_only_grow("copy/include", "copy/include/openmpi");
}

Test(baselines, show_an_outgrown_wrapper)
{
    must("abicheck baseline \"$ROOT/tests/pads/cases/outgrown/grown.h\" -t x86_64 -o stored");
    expect_report(check("stored"), "exit 1\nany pad *\nerror pad-outgrown * between\n"
                                   "error pad-outgrown * before\nerror pad-outgrown * one_bit\n"
                                   "error pad-outgrown * named_like_padding");
}

Test(baselines, show_a_member_added_after_the_pad)
{
    store_pad();
    must("sed -i 's/item)];/& long added;/' api.h");
    expect_report(check("api.h -t i686 --baseline stored"),
                  "exit 1\nany pad *\nerror pad-outgrown * slot");
}
