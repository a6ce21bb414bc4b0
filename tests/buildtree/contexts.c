/* One source among several gives a header another layout, by a way that is not plain to see. */
#include "support/support.h"

#define DEFAULT "#ifndef N\n#define N 8\n#endif\n"
#define ITEM "struct item { char b[N]; };\n"
#define BIG "#define N 100\n"
#define ROW DEFAULT "typedef char line[N];\nstruct row { line b; };\n"
#define BOX(length)                                                                                \
    "template <class T> struct box { char b[" length "]; };\nstruct item { box<owner> b; };\n"

typedef struct {
    const char *name;
    const char *header;         /* up to the pad; it declares `struct item` */
    const char *usual, *odd;    /* what a source has before it includes the header */
    const char *first, *second; /* the texts of include/first.h and include/second.h */
    const char *flag;           /* that only the odd source gets */
    bool is_cxx;
} Detour;

static const Detour detours[] = {
    {"a pasted name", "#define JOIN(a, b) a##b\n#if JOIN(SIZE_, BIG)\n" BIG "#endif\n" DEFAULT ITEM,
     .odd = "#define SIZE_BIG 1\n"},
    {"macros that call macros",
     "#define INNER(x) (MORE + x)\n#define OUTER(x) INNER(x)\n#if OUTER(0)\n" BIG
     "#endif\n" DEFAULT ITEM,
     .odd = "#define MORE 1\n"},
    {"a later branch",
     "#ifdef SMALL\n#define N 1\n#elif defined MORE\n" BIG "#endif\n" DEFAULT ITEM,
     .odd = "#define MORE\n"},
    {"a dependency's setting",
     "#include <zstd.h>\n#ifdef ZSTD_FRAMEHEADERSIZE_MAX\n" BIG "#endif\n" DEFAULT ITEM,
     .odd = "#define ZSTD_STATIC_LINKING_ONLY\n"},
    {"the same in a private header",
     "#include <zstd.h>\n#ifdef ZSTD_FRAMEHEADERSIZE_MAX\n" BIG "#endif\n" DEFAULT ITEM,
     .odd = "#include <first.h>\n", .first = "#define ZSTD_STATIC_LINKING_ONLY\n"},
    {"a specialisation", "#include <first.h>\nstruct item { char b[cap<char>::n]; };\n",
     .odd = "#include <second.h>\n",
     .first = "#pragma once\ntemplate <class T> struct cap { enum { n = 8 }; };\n",
     .second = "#include <first.h>\ntemplate <> struct cap<char> { enum { n = 100 }; };\n",
     .is_cxx = true},
    {"the C library's setting", "#include <fcntl.h>\n#ifdef O_DIRECT\n" BIG "#endif\n" DEFAULT ITEM,
     .odd = "#define _GNU_SOURCE\n"},
    {"a header of the system before it", "#ifdef PATH_MAX\n" BIG "#endif\n" DEFAULT ITEM,
     .odd = "#include <limits.h>\n"},
    {"a default that is undone", "#include <first.h>\n" ITEM,
     .odd = "#include <first.h>\n#undef N\n" BIG, .first = "#pragma once\n#define N 8\n"},
    {"a private header", DEFAULT ITEM, .odd = "#include <first.h>\n",
     .first = "#include <second.h>\n", .second = BIG},
    {"a switch for a shared header", DEFAULT ITEM, "#include <first.h>\n",
     "#define MORE\n#include <first.h>\n", .first = "#ifdef MORE\n" BIG "#endif\n"},
    {"a flag for a shared header", DEFAULT ITEM, "#include <first.h>\n", "#include <first.h>\n",
     "#ifdef MORE\n#include <second.h>\n#endif\n", BIG, .flag = "-DMORE"},
    {"a flag for the source", DEFAULT ITEM, "#ifdef MORE\n" BIG "#endif\n",
     "#ifdef MORE\n" BIG "#endif\n", .flag = "-DMORE"},
    {"a chain in the source", DEFAULT ITEM, "#define SLOTS 4\n#define N SLOTS\n",
     .odd = "#define SLOTS 100\n#define N SLOTS\n"},
    {"what the header may include itself",
     "#ifdef NEVER\n#include <first.h>\n#endif\n" DEFAULT ITEM, .odd = "#include <first.h>\n",
     .first = BIG},
    {"an include by a macro", "#define SETTINGS <first.h>\n#include SETTINGS\n" ITEM,
     .odd = "#define MORE 92\n",
     .first = "#ifndef MORE\n#define MORE 0\n#endif\n#define N (8 + MORE)\n"},
    {"members in a file of their own", DEFAULT "struct item {\n#include <first.h>\n};\n",
     .odd = BIG, .first = "char b[N];\n"},
    {"a macro that looks like a function",
     DEFAULT
     "#define EXPORT\n#define buffer(n, l) struct n { char b[l]; }\nEXPORT buffer(item, N);\n",
     .odd = BIG},
    {"a type from the source", "struct item { element e[8]; };\n", "typedef int element;\n",
     .odd = "typedef long double element;\n"},
    {"a type from one of two headers", "struct item { element e[8]; };\n", "#include <first.h>\n",
     "#include <second.h>\n", "typedef int element;\n", .second = "typedef long double element;\n"},
    {"a payload from an earlier header", "", "#include <first.h>\n", BIG "#include <first.h>\n",
     .first = DEFAULT ITEM},
    {"packing that a header leaves on", "struct item { struct { char c; long l; } e[7]; };\n",
     "#include <first.h>\n", "", .first = "#pragma pack(1)\n"},
    {"an attribute after a typedef", "#include <first.h>\nstruct item { name n; };\n", .odd = BIG,
     .first = DEFAULT "#define ALIGNED\ntypedef struct s { char b[N]; } name ALIGNED;\n"},
    {"a product in a macro's arguments",
     "#include <first.h>\nstruct item { BYTES(b, count * 1); };\n", .odd = BIG,
     .first = DEFAULT "enum { count = N };\n#define BYTES(n, l) char n[l]\n"},
    {"the order of two defaults", ITEM, "#include <first.h>\n#include <second.h>\n",
     "#include <second.h>\n#include <first.h>\n", DEFAULT, .second = "#ifndef N\n" BIG "#endif\n"},
    {"a setting that comes too late for others",
     "#include <first.h>\n#include <fcntl.h>\n#ifdef O_DIRECT\n" BIG "#endif\n" DEFAULT ITEM,
     "#include <stdio.h>\n", "", .first = "#pragma once\n#define _GNU_SOURCE\n"},
    {"a way to the header that is not taken", DEFAULT ITEM, "#include <first.h>\n",
     "#include <first.h>\n" BIG, .first = "#ifdef NEVER\n#include <slot.h>\n#endif\n"},
    {"an include that the text does not name",
     "#define QUOTE(x) #x\n#include QUOTE(first.h)\n" DEFAULT ITEM, .odd = "#define MORE\n",
     .first = "#ifdef MORE\n" BIG "#endif\n"},
    {"a namespace that the source opens", "#include <first.h>\nstruct item { real e[8]; };\n",
     "namespace narrow {}\nusing namespace narrow;\n", "namespace wide {}\nusing namespace wide;\n",
     "namespace narrow { typedef float real; }\nnamespace wide { typedef long double real; }\n",
     .is_cxx = true},
    {"a template with a default", "#include <first.h>\nstruct item { buffer<> b; };\n", .odd = BIG,
     .first = DEFAULT "template <class T = char> struct buffer final { T b[N]; };\n",
     .is_cxx = true},
    {"a constexpr function",
     DEFAULT "constexpr int cap() { return N; }\nstruct item { char b[cap()]; };\n", .odd = BIG,
     .is_cxx = true},
    {"an operator that a template finds",
     "#include <first.h>\ntemplate <class T> struct box { char b[sizeof(-T())]; };\n"
     "struct item { box<key> b; };\n",
     .odd = "#include <first.h>\nchar (&operator-(key &&))[100];\n",
     .first = "#pragma once\nstruct key {};\nchar operator-(const key &);\n", .is_cxx = true},
    {"a pointer that a template takes apart",
     DEFAULT "struct row { char b[N]; };\nusing link = row *;\ntemplate <class> struct box;\n"
             "template <class T> struct box<T *> { char b[sizeof(T)]; };\n"
             "struct item { char b[sizeof(box<link>)]; };\n",
     .odd = BIG, .is_cxx = true},
    {"a member that a template names", ROW "struct owner { row *p; };\n" BOX("sizeof *T().p"),
     .odd = BIG, .is_cxx = true},
    {"a member function that a template calls",
     ROW "struct owner { static row &get(); };\n" BOX("sizeof T::get()"), .odd = BIG,
     .is_cxx = true},
    {"a conversion that a template makes",
     ROW "struct owner { constexpr operator int() const { return sizeof(row); } };\n" BOX("T()"),
     .odd = BIG, .is_cxx = true},
    {"what an operator returns",
     ROW "struct owner {};\nrow &operator-(owner);\n" BOX("sizeof -T()"), .odd = BIG,
     .is_cxx = true},
    {"a type that _Generic names",
     "typedef __typeof__(get()) kind;\nstruct item { char b[_Generic('a', kind: 8, default: 100)]; "
     "};\n",
     "int get(void);\n", "long get(void);\n", .first = ""},
    {"a length from an earlier declaration",
     "extern char v[];\nstruct item { char b[sizeof v]; };\n", "extern char v[8];\n",
     "extern char v[100];\n", .first = ""},
    {"a length that only one source gives",
     "#include <first.h>\nstruct item { int n; __typeof__(v) tail; };\n",
     .odd = "#include <first.h>\ntypedef char line[100];\nextern line v;\n",
     .first = "#pragma once\nextern char v[];\n"},
    {"what an earlier declaration rests on",
     "extern char v[n];\nextern char v[];\nstruct item { char b[sizeof v]; };\n",
     "enum { n = 8 };\n", "enum { n = 100 };\n", .first = ""},
};

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void write_detour(const Detour *detour, const char *odd_folder, bool is_odd)
{
    const char *suffix = detour->is_cxx ? "cc" : "c";
    const char *usual = text("%s#include <slot.h>\n", or_empty(detour->usual));
    must("truncate -s 0 ?/*.c ?/*.cc");
    write_file("include/slot.h",
               text("%sunion slot { struct item i; char pad[64]; };\n", detour->header));
    write_file("include/first.h", or_empty(detour->first));
    write_file("include/second.h", or_empty(detour->second));
    const char *const sources[] = {"a/early", "a/late", "b/early", "b/late"};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        write_file(text("%s.%s", sources[i], suffix), usual);
    if (is_odd)
        write_file(text("%s/late.%s", odd_folder, suffix),
                   text("%s#include <slot.h>\n", detour->odd));
    must("sed -i 's/^MORE =.*/MORE = %s/' b/Makefile", is_odd ? or_empty(detour->flag) : "");
}

static void make_tree(void)
{
    write_file("configure.ac",
               "AC_INIT([p], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\nAC_PROG_CXX\n"
               "AC_CONFIG_FILES([Makefile a/Makefile b/Makefile])\nAC_OUTPUT\n");
    write_file("Makefile.am", "SUBDIRS = a b\n");
    for (const char *folder = "ab"; *folder; folder++)
        write_file(text("%c/Makefile.am", *folder),
                   "MORE =\nAM_CPPFLAGS = -I../include $(MORE)\nbin_PROGRAMS = c cc\n"
                   "c_SOURCES = early.c late.c\ncc_SOURCES = early.cc late.cc\n"
                   "cc_CPPFLAGS = $(AM_CPPFLAGS)\n");
    must("for f in a b; do touch $f/early.c $f/late.c $f/early.cc $f/late.cc; done; autoreconf -i "
         "&& ./configure");
}

Test(contexts, a_source_that_includes_only_a_namesake_is_no_user, .init = make_tree)
{
    write_detour(&(Detour){.header = "#include <first.h>\n" DEFAULT ITEM,
                           .first = "#ifdef NEVER\n#include <elsewhere/slot.h>\n#endif\n"},
                 "a", false);
    write_file("b/late.c", BIG "#include <first.h>\n");
    expect_report(check("-t x86_64 ."), "exit 0\npad default " X86_64 " slot item 64 8");
}

Test(contexts, the_one_source_that_overflows_is_found, .init = make_tree)
{
    for (const Detour *detour = detours; detour < detours + G_N_ELEMENTS(detours); detour++) {
        write_detour(detour, "a", false);
        Run usual = check("-t x86_64 .");
        if (detour->is_cxx && !reads_cxx(usual))
            continue;
        cr_expect_eq(usual.status, 0, "without %s: %s%s", detour->name, usual.out, usual.err);
        for (const char *folder = detour->flag ? "b" : "ab"; *folder; folder++) {
            write_detour(detour, text("%c", *folder), true);
            cr_expect(find_finding(check("-t x86_64 ."), "pad-overflow", X86_64),
                      "%s, in folder %c", detour->name, *folder);
        }
    }
}
