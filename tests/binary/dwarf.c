/* The two readers check each other: every way to store DWARF gives the header's layouts. */
#include "support/support.h"

#define TWO_UNITS " -fPIC -fcommon awkward.c awkward.c first.c "
#define SHARED " -shared" TWO_UNITS "-o out"

static void expect_flavours(const char *target, const char *const *commands)
{
    build_binaries("true");
    const char *expected = layouts("'awkward_*' awkward.h -t %s", target);
    cr_assert_eq(g_strv_length(g_strsplit(expected, "\n", -1)), 10, "%s", expected);
    for (; *commands; commands++) {
        must("rm -f out *.o *.dwo && T=%s && %s", target, *commands);
        expect_text(text("%s\n%s", *commands, layouts("'awkward_*' out")),
                    text("%s\n%s", *commands, expected));
        expect_has(must("abicheck show awkward_union out --format json"), text("\"%s\"", target));
    }
}

#define FLAVOURS(target, ...) expect_flavours(target, (const char *[]){__VA_ARGS__, NULL})

static void expect_versions(const char *target)
{
    FLAVOURS(target, "$T-gcc -gdwarf-2 -gstrict-dwarf -c awkward.c -o out",
             "$T-gcc -gdwarf-2 -c awkward.c -o out", "$T-gcc -gdwarf-3 -c awkward.c -o out",
             "$T-gcc -gdwarf-4 -c awkward.c -o out", "$T-gcc -gdwarf-5 -c awkward.c -o out",
             CLANG " -target $T -gdwarf-2 -c awkward.c -o out",
             CLANG " -target $T -gdwarf-4 -c awkward.c -o out",
             CLANG " -target $T -gdwarf-5 -c awkward.c -o out", "$T-gcc -g -gz" SHARED,
             "$T-gcc -g -fdebug-types-section -c awkward.c -o out");
}

Test(dwarf, versions_x86_64)
{
    expect_versions(X86_64);
}

Test(dwarf, versions_i686)
{
    expect_versions(I686);
}

Test(dwarf, versions_armhf)
{
    expect_versions("arm-linux-gnueabihf");
}

Test(dwarf, versions_s390x)
{
    expect_versions("s390x-linux-gnu");
}

/* libdw does not relocate these. */
Test(dwarf, mips_objects)
{
    FLAVOURS("mipsel-linux-gnu", CLANG " -target $T -g -c awkward.c -o out",
             CLANG " -target $T -gdwarf-4 -gz -c awkward.c -o out");
    must(CLANG " -target mips64el-linux-gnuabi64 -g -c first.c");
    expect_text(layouts("item first.o"), "item 24: id@0+64 name@64+128");
}

Test(dwarf, packing_is_inferred)
{
    build_binaries("gcc -g -c awkward.c");
    const char *alignments =
        "abicheck show 'awkward_*' %s --format json | jq .types | grep -e '\"name\": "
        "\"awk' -e align_bytes | paste - - | sort";
    expect_text(must(alignments, "awkward.o"), must(alignments, "awkward.h -t x86_64"));
}

Test(dwarf, file_kinds)
{
    write_file("main.c", "int main(void) { return 0; }\n");
    FLAVOURS(X86_64, "gcc -g" SHARED, "gcc -g main.c awkward.c -o out",
             "gcc -g -no-pie main.c awkward.c -o out", "gcc -g -gdwarf64" SHARED,
             "gcc -g -c first.c awkward.c && ld -r first.o awkward.o -o out",
             "gcc -g -c first.c awkward.c && gcc -c main.c && ar rc out main.o first.o awkward.o",
             "gcc -g -c awkward.c -o a_member_with_a_long_name.o && ar rcS out *.o",
             "gcc -g" SHARED " && objcopy --only-keep-debug out");
}

Test(dwarf, link_time_optimisation)
{
    FLAVOURS(X86_64, "gcc -g -O2 -flto" SHARED, CLANG " -g -O2 -flto -fuse-ld=lld-14" SHARED,
             "gcc -g -O2 -flto -ffat-lto-objects -c awkward.c -o out");
}

Test(dwarf, type_units)
{
    FLAVOURS(X86_64, "gcc -gdwarf-4 -fdebug-types-section" SHARED,
             "gcc -gdwarf-5 -fdebug-types-section" SHARED,
             "gcc -gdwarf-4 -fdebug-types-section -c awkward.c -o out",
             "gcc -gdwarf-5 -gz -fdebug-types-section -c awkward.c -o out");
}

Test(dwarf, compression)
{
    FLAVOURS(X86_64, "gcc -g -gz=zlib-gnu" SHARED, "gcc -g -gz -c awkward.c -o out",
             "gcc -g -gz=zlib-gnu -c awkward.c -o out");
}

Test(dwarf, split)
{
    FLAVOURS(X86_64, "gcc -gdwarf-5 -gsplit-dwarf -c awkward.c first.c && gcc -shared *.o -o out",
             "gcc -gdwarf-4 -gsplit-dwarf -c awkward.c first.c && gcc -shared *.o -o out",
             "gcc -g -gsplit-dwarf -c awkward.c && mv awkward.o out",
             "gcc -g -gsplit-dwarf -gz -c awkward.c && gcc -shared *.o -o out",
             "clang-14 -g -gsplit-dwarf -c awkward.c && gcc -shared *.o -o out");
}

Test(dwarf, dwz)
{
    FLAVOURS(X86_64, "gcc -g" SHARED " && dwz out",
             "gcc -g" SHARED " && cp out twin && dwz -m common out twin",
             "gcc -gdwarf-4" SHARED " && cp out twin && dwz -m common -M \"$PWD/common\" out twin");
}

#define SEPARATE " && objcopy --only-keep-debug out out.dbg && strip out"

Test(dwarf, debug_link)
{
    FLAVOURS(X86_64, "gcc -g" SHARED SEPARATE " && objcopy --add-gnu-debuglink=out.dbg out",
             "gcc -g -Wl,--build-id=none" SHARED SEPARATE
             " && objcopy --add-gnu-debuglink=out.dbg out && mkdir .debug && mv out.dbg .debug");
}

Test(dwarf, build_id_in_debug_dir)
{
    build_binaries("gcc -g -Wl,--build-id=0xabcdef12" SHARED SEPARATE
                   " && mkdir -p debug/.build-id/ab && mv out.dbg debug/.build-id/ab/cdef12.debug");
    expect_text(layouts("item out --debug-dir debug"), "item 24: id@0+64 name@64+128");
    Run run = shell("abicheck show item out");
    expect_status(run, 2);
    expect_has(run.err, "/usr/lib/debug/.build-id/ab/cdef12.debug");
}

Test(dwarf, same_for_any_number_of_jobs)
{
    build_binaries(
        "for i in $(seq 20); do gcc -g -fcommon -DPAD=$((64 + i * 8)) -c first.c -o $i.o;"
        "done && gcc -shared *.o -o out");
    cr_expect_eq(g_strv_length(g_strsplit(layouts("slot out -j 4"), "\n", -1)), 20);
    expect_text(must("abicheck show '*' out -j 4"), must("abicheck show '*' out -j 1"));
}
