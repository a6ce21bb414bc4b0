/* A binary that cannot be read ends in exit status 2, with the file and the cause. */
#include "support/support.h"

#define LIBRARY "gcc -g -shared -fPIC first.c -o lib.so"

static void expect_refused(const char *build, const char *file, const char *cause)
{
    must("rm -rf ./*");
    build_binaries(build);
    const char *commands[] = {"check", "show slot"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run run = shell("abicheck %s %s 2>&1 # %s", commands[i], file, build);
        expect_status(run, 2);
        expect_has(run.out, file);
        expect_has(run.out, cause);
    }
}

Test(bad_binaries, cut_short)
{
    expect_refused(LIBRARY " && truncate -s 20 lib.so", "lib.so", "cut short");
    expect_refused(LIBRARY " && truncate -s 3000 lib.so", "lib.so", "cut short");
    expect_refused(LIBRARY " && truncate -s -1 lib.so", "lib.so", "cut short");
    expect_refused("gcc -g -c first.c && truncate -s -9 first.o", "first.o", "cut short");
    expect_refused("gcc -g -c first.c second.c && ar rc lib.a *.o && truncate -s -99 lib.a",
                   "lib.a", "cut short");
    expect_refused(": >lib.so", "lib.so", "empty");
}

Test(bad_binaries, corrupt_sections)
{
    const char *sections[] = {"info", "abbrev", "str", "line"};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        expect_refused(text(LIBRARY " && printf %%0200d 0 | tr 0 '\\356' >junk && "
                                    "objcopy --update-section .debug_%s=junk lib.so",
                            sections[i]),
                       "lib.so", "corrupt");
}

/* The first unit is whole, so a reader that stops early would pass. */
Test(bad_binaries, last_unit_cut_short)
{
    expect_refused(LIBRARY
                   " second.c && objcopy --dump-section .debug_info=info lib.so && "
                   "truncate -s -100 info && objcopy --update-section .debug_info=info lib.so",
                   "lib.so", "corrupt");
}

Test(bad_binaries, strings_cut_short)
{
    expect_refused(LIBRARY " && printf 'a\\0' >strings && "
                           "objcopy --update-section .debug_str=strings lib.so",
                   "lib.so", "corrupt");
}

Test(bad_binaries, damaged_at_random)
{
    build_binaries("gcc -g -w -shared -fPIC awkward.c first.c -o lib.so");
    expect_damage_is_survived("lib.so", 100);
}

Test(bad_binaries, names_that_are_not_utf8)
{
    build_binaries(LIBRARY
                   " && cp lib.so odd.so && "
                   "objcopy --rename-section \"$(printf '.comment=.a_long_name\\374')\" odd.so && "
                   "LC_ALL=C sed -i 's/item/ite\\xfc/' odd.so");
    expect_has(layouts("'*lot' odd.so"), "slot 64:");
}

Test(bad_binaries, struct_that_holds_itself)
{
    /* The member's type is made the struct's own entry, in the compiler's annotated assembly. */
    expect_refused("echo 'struct slot { int id; } first;' >self.c && gcc -g -dA -S self.c && "
                   "awk '/DIE .* DW_TAG_structure_type/ { split($0, at, /[()]/); self = at[3] } "
                   "/DW_AT_type$/ && self { $2 = self; self = \"\" } 1' self.s >loop.s && "
                   "gcc -c loop.s",
                   "loop.o", "hold themselves");
}

Test(bad_binaries, unsupported_kinds)
{
    expect_refused("echo 'GROUP ( libc.so.6 )' >lib.so", "lib.so", "linker script");
    expect_refused(CLANG " -target x86_64-apple-macos11 -c first.c", "first.o", "Mach-O");
    expect_refused(CLANG " -target x86_64-windows-msvc -c first.c && "
                         "lld-link-14 /dll /noentry first.o /out:lib.dll",
                   "lib.dll", "PE");
    expect_refused(CLANG " -flto -c first.c", "first.o", "bitcode");
    expect_refused("gcc -g -flto -c first.c", "first.o", "-ffat-lto-objects");

    expect_refused("ar rc lib.a slot.h", "lib.a", "not an ELF object");
    expect_refused("ar rc lib.a", "lib.a", "no objects");
    expect_refused("gcc -g -c first.c && " I686 "-gcc -g -c second.c && ar rc lib.a *.o", "lib.a",
                   I686);
}

Test(bad_binaries, no_debug_information)
{
    expect_refused(LIBRARY " -s", "lib.so", "/usr/lib/debug/.build-id/");
    expect_refused(LIBRARY " -g1", "lib.so", "-g1");
}

Test(bad_binaries, debug_file_of_another_build)
{
    const char *build =
        LIBRARY " %s && objcopy --only-keep-debug lib.so lib.dbg && strip lib.so && "
                "objcopy --add-gnu-debuglink=lib.dbg lib.so && "
                "gcc -g -shared second.c -o lib.dbg";
    expect_refused(text(build, ""), "lib.so", "its build id is");
    expect_refused(text(build, "-Wl,--build-id=none"), "lib.so", "checksum");
}

Test(bad_binaries, missing_companions)
{
    expect_refused(LIBRARY " -gsplit-dwarf && rm *.dwo", "lib.so", "first.dwo");
    expect_refused(LIBRARY " -gsplit-dwarf -fdebug-types-section -gdwarf-4", "lib.so", "type unit");
    expect_refused(LIBRARY " -gsplit-dwarf -fdebug-types-section -gdwarf-5", "lib.so", "type unit");
    expect_refused(LIBRARY " && cp lib.so twin && dwz -m common lib.so twin && rm common", "lib.so",
                   "common (from dwz) is missing");
}
