/* The headers of a release are read as a client would read them, with no option. */
#include "support/support.h"

/* The header has an @ where the new release gains a member of `job`. */
static void expect_growth_is_seen(const char *name, const char *content, const char *environment)
{
    write_file(text("old/usr/include/%s", name), content);
    must("rm -rf new && cp -a old new && sed -i 's/@//' old/usr/include/%1$s && "
         "sed -i 's/@/int more;/' new/usr/include/%1$s",
         name);
    expect_report(shell("%s abicheck diff --format json -t x86_64 old new", environment),
                  "exit 1\nerror type-size default " X86_64 " job");
}

#define JOB(type) "struct job { " type " id; @ };\nint w_run(struct job *);\n"

Test(client_view, standard_headers_come_first)
{
    expect_growth_is_seen("w.h", JOB("uint32_t"), "");
    expect_growth_is_seen("w.h", JOB("__u32"), "");
}

Test(client_view, consent_is_given)
{
    expect_growth_is_seen(
        "w.h",
        "#ifndef W_UNSTABLE\n#error define W_UNSTABLE before including w.h\n#endif\n" JOB("int"),
        "");
}

Test(client_view, a_neighbour_may_be_another_packages)
{
    write_file("system/w/core.h", "typedef int w_id;\n");
    expect_growth_is_seen("w/more.h", "#include \"core.h\"\n" JOB("w_id"),
                          "C_INCLUDE_PATH=$PWD/system");
    expect_growth_is_seen("w/more.h", JOB("w_id"), "C_INCLUDE_PATH=$PWD/system");
}

Test(client_view, a_dependency_is_found_by_its_header)
{
    write_file("dep/include/dep-2/dep_types.h", "typedef int dep_id;\n");
    write_file("dep/lib/pkgconfig/dep.pc",
               "prefix=/usr\nName: dep\nCflags: -I${prefix}/include/dep-2\n");
    expect_growth_is_seen("w.h", "#include <dep_types.h>\n" JOB("dep_id"),
                          "PKG_CONFIG_PATH=$PWD/dep/lib/pkgconfig");
    expect_status(diff("old new"), 2);
}

Test(client_view, a_header_that_the_system_chooses_is_skipped)
{
    write_file("old/usr/include/w/sun.h", "#include <sys/port.h>\n");
    expect_growth_is_seen("w.h", "#ifdef __sun\n#include <w/sun.h>\n#endif\n" JOB("int"), "");
}

Test(client_view, a_list_is_watched)
{
    write_file("old/usr/include/chips.h", "CHIP(0x10, FIRST)\nCHIP(0x20, SECOND)\n");
    expect_growth_is_seen("w.h", JOB("int"), "");
    must("cp old/usr/include/w.h new/usr/include && sed -i s/0x20/0x30/ new/usr/include/chips.h");
    expect_status(diff("old new"), 2);
}

Test(client_view, a_header_that_lacks_its_own_file_is_watched)
{
    write_file("old/usr/include/w.h", "int w_run(void);\n");
    write_file("old/usr/include/w_more.h", "#include \"w_private.h\"\nint w_more(int);\n");
    must("mkdir old/usr/lib && echo 'int w_run(void) { return 0; }' | gcc -xc -shared - -o "
         "old/usr/lib/libw.so && cp -a old new");
    expect_status(diff("old new"), 0);
    expect_status(diff("old/usr/include new/usr/include"), 2);
    must("sed -i 's/(int)/(long)/' new/usr/include/w_more.h");
    expect_status(diff("old new"), 2);
    must("cp old/usr/include/w_more.h new/usr/include && touch old/usr/include/w_private.h");
    expect_status(diff("old new"), 2);
}
