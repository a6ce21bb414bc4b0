/* What the HTML report says. tests/real/browser.c has how it behaves. */
#include "support/support.h"

/* The page's text, without its tags. */
static const char *page_text(const char *arguments, int status)
{
    expect_status(shell("abicheck report %s -o r.html", arguments), status);
    return must("sed '/<style>/,/<.style>/d; /<script>/,$d; s/<[^>]*>//g; s/&amp;/\\&/g' r.html");
}

Test(html, declarations_read_as_c)
{
    write_file("api.h", "typedef struct handle handle_t;\n"
                        "typedef int (*visit)(handle_t *, int);\n"
                        "struct row { char name[4][8]; unsigned flag : 3; void (*done)(int); };\n"
                        "int (*pick(int))(int); int walk(struct row *row, visit how, ...);\n"
                        "enum { FIRST, SECOND };\n"
                        "extern const char *const names[2]; void reset(void);\n"
                        "#define LIMIT 3\n#define TITLE \"t\"\n");
    const char *page = page_text("api.h", 0);
    const char *lines[] = {"typedef struct handle handle_t; opaque",
                           "typedef int (*visit)(handle_t *, int);",
                           "char name[4][8];",
                           "unsigned int flag : 3;",
                           "void (*done)(int);",
                           "int (*pick(int))(int);",
                           "int walk(struct row *row, visit how, ...);",
                           "enum {\u2026}; /* FIRST */",
                           "const char *const names[2];",
                           "void reset(void);",
                           "LIMIT = 3",
                           "TITLE a string"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        expect_has(page, lines[i]);
    expect_has(read_file("r.html"), "<a href=\"#type-struct-handle\">handle_t</a>");
    expect_has(read_file("r.html"), "id=\"macro-LIMIT\"");
}

Test(html, declarations_read_as_cxx)
{
    write_file("api.hpp", "namespace n { struct A { virtual ~A(); int a; };\n"
                          "struct B : virtual A { B(int count, char mode); virtual int get(const A "
                          "&from, int at) const;\n"
                          "explicit operator bool() const; }; }\n");
    if (!reads_cxx(shell("abicheck report api.hpp -t x86_64 -o first.html")))
        return;
    const char *page = page_text("api.hpp -t x86_64", 0);
    const char *lines[] = {"class n::B : virtual n::A {",
                           "virtual base n::A",
                           "\nn::B::B(int count, char mode);",
                           "\nvirtual n::A::~A();",
                           "\nn::B::operator bool() const;",
                           "virtual int n::B::get(const n::A &from, int at) const;"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        expect_has(page, lines[i]);
}

Test(html, the_banner_has_each_cause_once_by_its_public_name)
{
    const char *header = "struct item { char n[40]; };\n"
                         "struct slot { struct item i; char pad[%s - sizeof(struct item)]; };\n"
                         "typedef struct status_s { int %s; } Status; void get(Status *);\n"
                         "struct options { unsigned size; int %s; }; void set(struct options *);\n";
    write_file("api.h", text(header, "128", "x", "a"));
    must("abicheck baseline api.h -o old");
    write_file("api.h", text(header, "12 * sizeof(void *)", "w, x", "a, b"));
    const char *page = page_text("api.h --against old", 1);
    expect_text(must("grep -o '<li><a href=\"#finding[^\"]*' r.html | cut -d '#' -f 2"),
                "finding-pad.2dchanged-slot\nfinding-member.2dmoved-status_s");
    expect_has(page, "; with other figures on " I686);
    expect_has(page, "Status: status_s.x moved");
    expect_has(must("sed -n '/id=\"assumptions\"/,/<.section>/p' r.html"),
               "grows_at_end: [options]");
}

Test(html, each_library_has_its_verdict_and_the_ledger_its_reasons)
{
    write_file("a.c",
               "int a(void) { return 0; }\n#ifdef OLD\nint gone(void) { return 1; }\n#endif\n");
    write_file("b.c", "int b(void) { return 0; }\n");
    must(
        "for side in OLD NEW; do mkdir -p $side/lib; for l in a b; do gcc -g -shared -fPIC -D$side "
        "$l.c -Wl,-soname,lib$l.so.1 -o $side/lib/lib$l.so.1 || exit; done; done");
    const char *page = page_text("NEW --against OLD", 1);
    expect_has(page, "Breaking in 1 of 2 libraries: liba.so.1");
    expect_has(page, "libb.so.1same");
    expect_has(page, "int b(void); in libb.so.1");
    write_file("api.h", "#include <absent.h>\n");
    expect_has(page_text("api.h", 2), "unchecked 1 header");
}

Test(html, a_symbol_names_each_library_that_exports_it)
{
    write_file("a.c", "int a(void) { return 0; }\n");
    must("mkdir -p top/lib && for name in libnet.so.1 net.so.1; do "
         "gcc -g -shared -fPIC a.c -Wl,-soname,$name -o top/lib/$name || exit; done");
    expect_has(page_text("top", 0), "in libnet.so.1, net.so.1");
}

Test(html, a_type_below_its_asserted_size_is_not_low_on_room)
{
    write_file("api.h", "struct word { long n; };\n"
                        "_Static_assert(sizeof(struct word) == 8, \"\");\n");
    expect_has(page_text("api.h -t i686", 1), "4 UNDER, of 8");
}

Test(html, a_byte_map_counts_one_byte_in_the_singular)
{
    write_file("api.h", "struct item { char tag; short n; };\n"
                        "struct slot { struct item i; char pad[64 - sizeof(struct item)]; };\n");
    const char *page = must("abicheck report api.h --format html");
    expect_has(page, "title=\"tag: 1 byte at 0\"");
    expect_has(page, "title=\"n: 2 bytes at 2\"");
}
