/* The offsets in a very large record are derived, and not asked of libclang one by one. */
#include "support/support.h"

enum {
    MANY = 400
};

/* `pattern` is repeated, with a number for each #. */
static const char *repeated(const char *pattern, int count)
{
    GString *members = g_string_new("");
    for (int i = 0; i < count; i++) {
        GString *one = g_string_new(pattern);
        g_string_replace(one, "#", text("%d", i), 0);
        g_string_append(members, one->str);
    }
    return members->str;
}

static void expect_layout_of_gcc(const char *triple, const char *header)
{
    write_file("s.h", text("%s\n", header));
    must("echo 'struct s s;' | %s-gcc -g -c -w -include s.h -xc - -o s.o", triple);
    const char *of_gcc = layouts("s s.o");
    expect_has(of_gcc, "@0+");
    expect_text(layouts("s s.h -t %s", triple), of_gcc);
}

Test(large_records, mixed_members_lie_where_gcc_puts_them)
{
    const char *plain = repeated("char a#; double b#; short c#[3]; long long d#; ", MANY / 4);
    const char *mixed =
        repeated("char a#; int b# : 29; short c# : 3; long long d# : 40; double e#; "
                 "char f# : 2; int : 7; short g#[3]; ",
                 MANY / 8);
    for (const char *const *triple = (const char *[]){X86_64, I686, NULL}; *triple; triple++) {
        expect_layout_of_gcc(*triple, text("struct s { %s };", mixed));
        expect_layout_of_gcc(*triple, text("struct __attribute__((packed)) s { %s };", mixed));
        expect_layout_of_gcc(*triple, text("#pragma pack(2)\nstruct s { %s };", plain));
    }
}

Test(large_records, unnamed_bitfield_is_aligned_by_its_type)
{
    expect_layout_of_gcc(X86_64, text("struct s { char a; int : 25; char b; long : 0; %s };",
                                      repeated("char m#; ", MANY)));
}

Test(large_records, packed_record_that_a_bitfield_aligns)
{
    expect_layout_of_gcc("arm-linux-gnueabihf",
                         text("struct __attribute__((packed)) s { char a; int b; int : 0; %s };",
                              repeated("int m#; ", MANY)));
}

static void expect_class_has(const char *header, const char *member)
{
    write_file("s.hpp", text("%s\n", header));
    const char *arguments = "s s.hpp -t " X86_64 " -- -std=c++20";
    if (reads_cxx(shell("abicheck show --format json %s", arguments)))
        expect_has(layouts("%s", arguments), member);
}

Test(large_records, member_shares_the_room_of_an_empty_one)
{
    expect_class_has(text("struct e {}; struct s { [[no_unique_address]] e none; char a; %s };",
                          repeated("long m#; ", MANY)),
                     " a@0+8");
}

Test(large_records, first_member_follows_the_base)
{
    expect_class_has(text("struct row { %s }; struct grid { %s }; struct b { char c; };\n"
                          "struct s : b { char a; grid g; };",
                          repeated("long m#; ", MANY), repeated("row r#; ", MANY)),
                     " a@8+8");
}
