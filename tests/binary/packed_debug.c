/* Debug information that is compressed, or kept in other files, gives the same layouts. */
#include "support/support.h"

static void expect_same_layouts(const char *flags, const char *then, const char *input)
{
    build_binaries("gcc -g -shared -fPIC first.c second.c -o plain.so");
    must("gcc -g -c -fPIC %s first.c second.c && gcc -shared first.o second.o -o lib.so && %s",
         flags, then);
    const char *plain = layouts("slot plain.so");
    expect_has(plain, "padding@");
    expect_text(layouts("slot %s", input), plain);
    expect_status(diff("plain.so %s", input), 0);
}

Test(packed_debug, zstd)
{
    expect_same_layouts("", "objcopy --compress-debug-sections=zstd lib.so", "lib.so");
}

Test(packed_debug, dwz_with_dwarf_5)
{
    expect_same_layouts("", "cp lib.so twin && dwz -5 -m common lib.so twin", "lib.so");
}

Test(packed_debug, dwz_with_strings_alone)
{
    must("seq -f 'T a_name_that_both_libraries_have_%%g;' 50 >names.c");
    expect_same_layouts(
        "",
        "gcc -g -shared -fPIC -DT=short names.c first.o second.o -o lib.so && gcc -g -shared "
        "-DT=float names.c -o twin && dwz -m common lib.so twin && "
        "readelf -S lib.so | grep -q debugaltlink && ! readelf -S common | grep -q debug_info",
        "lib.so");
}

Test(packed_debug, package_of_dwarf_4)
{
    expect_same_layouts("-gdwarf-4 -gsplit-dwarf", "dwp -e lib.so -o lib.so.dwp && rm *.dwo",
                        "lib.so");
}

Test(packed_debug, package_of_dwarf_5)
{
    expect_same_layouts(
        "",
        CLANG
        " -g -gsplit-dwarf -c -fPIC first.c second.c && gcc -shared first.o second.o -o lib.so && "
        "llvm-dwp-14 -e lib.so -o lib.so.dwp && rm *.dwo",
        "lib.so");
}

Test(packed_debug, thin_archive)
{
    expect_same_layouts("", "ar rcT lib.a first.o second.o", "lib.a");
}

Test(packed_debug, linker_script)
{
    expect_same_layouts("", "mv lib.so lib.so.1 && echo 'INPUT ( lib.so.1 )' >lib.so", "lib.so");
}
