/* What generated trees are made of. A new way for sources to differ is one more entry here. */
#include "generated/tree.h"

#define DEFAULT "#ifndef N$\n#define N$ 2\n#endif\n"
#define BY_FLAG "#ifdef WIDE$\n#define N$ 8\n#else\n#define N$ 1\n#endif\n"
#define ALIGNED(n) " __attribute__((aligned(" #n ")))"
#define HOLDS(type) "typedef struct { char c; " type " m; } T$;\n"
#define FIRST "#include \"first$.h\"\n"
#define SECOND "#include \"second$.h\"\n"
#define TWO_FOLDERS "== a/n$.h\n#define N$ 1\n== b/n$.h\n#define N$ 8\n"

// clang-format off
#define COUNTS {{.before = "enum { count$ = 4 };\n"}, {.before = "enum { count$ = 16 };\n"}, \
                {.before = "enum { count$ = 8 };\n"}}

static const Cause numbers[] = {
    {IN_BOTH, DEFAULT, "", {{0}, {.before = "#define N$ 8\n"}, {.flags = "-DN$=4"}}},
    {IN_BOTH, DEFAULT, "", {{.flags = "-DN$=8 -UN$"}, {.flags = "-UN$ -D N$=8"},
                            {.before = "#undef N$\n", .flags = "-DN$=4"}}},
    {IN_BOTH, BY_FLAG, "", {{.after = "#define WIDE$\n"}, {.before = "#define WIDE$\n"},
                            {.flags = "-Wp,-DWIDE$"}}},
    {IN_BOTH, BY_FLAG, "", {{.before = "/*\n#define WIDE$\n*/\n"},
                            {.before = "# /* */ def\\\nine WIDE$\n"},
                            {.before = "// \\\n#define WIDE$\n"}}},
    {IN_BOTH, BY_FLAG, "", {{.before = "#if -1 < 0u\n#define WIDE$\n#endif\n"},
                            {.before = "#if 0 && 1 / 0\n#elif 'a' == 97\n#define WIDE$\n#endif\n"},
                            {.before = "#if __SIZEOF_LONG__ == 4\n#define WIDE$\n#endif\n"}}},
    {IN_BOTH, DEFAULT, "== first$.h\n#define N$ 8\n== second$.h\n#define N$ 4\n",
     {{0}, {.flags = "-include %/first$.h"}, {.flags = "-imacros %/second$.h"}}},
    {IN_BOTH, DEFAULT, "== first$.h\n" DEFAULT "== second$.h\n#ifndef N$\n#define N$ 8\n#endif\n",
     {{.before = FIRST SECOND}, {.before = SECOND FIRST}, {.after = SECOND}}},
    {IN_BOTH, "#include <n$.h>\n", TWO_FOLDERS,
     {{.flags = "-I%/a -I%/b"}, {.flags = "-I%/b -I%/a"}, {.flags = "-I%/a -I%/b -isystem %/a"}}},
    {IN_BOTH, "#include \"n$.h\"\n", TWO_FOLDERS,
     {{.flags = "-idirafter %/b -I%/a"}, {.flags = "-I%/a -iquote %/b"},
      {.flags = "-idirafter %/a -isystem %/b"}}},
    {IN_BOTH, "#include <n$.h>\n", TWO_FOLDERS "== c/n$.h\n#include_next <n$.h>\n",
     {{.flags = "-I%/c -I%/a -I%/b"}, {.flags = "-I%/c -I%/b -I%/a"}, {.flags = "-I%/a -I%/c"}}},
    {IN_BOTH, "#if __has_include(<n$.h>)\n#include <n$.h>\n#endif\n" DEFAULT, TWO_FOLDERS,
     {{0}, {.flags = "-I%/b"}, {.flags = "-I%/a"}}},
    {IN_BOTH, "#define QUOTE$(x) #x\n#define PATH$(d) QUOTE$(d/n$.h)\n#include PATH$(DIR$)\n",
     TWO_FOLDERS, {{.flags = "-DDIR$=a"}, {.flags = "-DDIR$=b"}, {.before = "#define DIR$ b\n"}}},
    {IN_BOTH, FIRST DEFAULT, "== first$.h\n#ifndef GUARD$\n#define GUARD$\n#define N$ 1\n#endif\n",
     {{0}, {.before = "#define GUARD$\n"}, {.before = FIRST "#undef N$\n"}}},
    {IN_BOTH, FIRST, "== first$.h\n#ifndef GUARD$\n#define GUARD$\n#define N$ 1\n"
                     "#else\n#undef N$\n#define N$ 8\n#endif\n",
     {{0}, {.before = FIRST}, {.before = FIRST "#undef GUARD$\n"}}},
    {IN_BOTH, FIRST DEFAULT, "== first$.h\n#pragma once\n#define N$ (1 /* $ */)\n",
     {{0}, {.before = FIRST "#undef N$\n"}, {.before = FIRST "#undef N$\n#define N$ 8\n"}}},
    {IN_BOTH, "#pragma pop_macro(\"N$\")\n" DEFAULT, "",
     {{.before = "#define N$ 8\n#undef N$\n"},
      {.before = "#define N$ 8\n#pragma push_macro(\"N$\")\n#undef N$\n"},
      {.before = "#pragma push_macro(\"N$\")\n#define N$ 8\n"}}},
    {IN_BOTH, DEFAULT, "== first$.h\n#define N$ 8\n#pragma push_macro(\"N$\")\n#undef N$\n"
                       "#define DO$(x) _Pragma(#x)\n",
     {{.before = FIRST}, {.before = FIRST "DO$(pop_macro(\"N$\"))\n"},
      {.before = FIRST "#define DROP$(x)\nDROP$(DO$(pop_macro(\"N$\")))\n"}}},
    {IN_BOTH, "#define CAT$(a, b) a##b\n#define GET$(k) CAT$(V$_, k)\n#define V$_s 1\n"
              "#define V$_l 8\n#define N$ GET$(KIND$)\n", "",
     {{.flags = "-DKIND$=s"}, {.flags = "-DKIND$=l"}, {.before = "#define KIND$ l\n"}}},
    {IN_BOTH, "#define THIRD$(a, b, c, ...) c\n#define COUNT$(...) THIRD$(__VA_ARGS__, 8, 1, 0)\n"
              "#define N$ COUNT$(LIST$)\n", "",
     {{.flags = "-DLIST$=x"}, {.flags = "-DLIST$=x,y"}, {.before = "#define LIST$ x, y, 4\n"}}},
    {IN_BOTH, "#define SUM$(...) (1 __VA_OPT__(+ 7))\n#define N$ SUM$(LIST$)\n", "",
     {{.flags = "-DLIST$="}, {.flags = "-DLIST$"}, {.before = "#define LIST$\n"}}},
    {IN_BOTH, "#define N$ (__CHAR_UNSIGNED__ + 1)\n#ifndef __CHAR_UNSIGNED__\n#undef N$\n"
              "#define N$ 1\n#endif\n", "", {{0}, {.dialect = "-funsigned-char"}, {0}}},
};

static const Cause types[] = {
    {IN_BOTH, HOLDS("own$"), "",
     {{.before = "typedef char own$;\n"}, {.before = "typedef long double own$;\n"},
      {.before = "typedef struct { long a[3]; } own$;\n"}}},
    {IN_BOTH, HOLDS("struct own$"), "== first$.h\nstruct own$ { char a; };\n"
                                    "== second$.h\nstruct own$ { long long a; };\n",
     {{.before = FIRST}, {.before = SECOND}, {.flags = "-include %/second$.h"}}},
    {IN_BOTH, "typedef char T$[own$];\n", "",
     {{.before = "enum { own$ = 3 };\n"}, {.before = "enum { low$ = 8, own$ };\n"},
      {.before = "#define own$ 20\n"}}},
    {IN_BOTH, "typedef char T$[sizeof own$];\n", "",
     {{.before = "extern char own$[3];\n"}, {.before = "static const int own$[] = {1, 2, 3};\n"},
      {.before = "extern long own$[];\nextern long own$[4];\n"}}},
    {IN_BOTH, "extern char own$[];\ntypedef char T$[sizeof own$];\n", "",
     {{.before = "extern char own$[3];\n"}, {.before = "extern char own$[30];\n"},
      {.before = "char own$[] = \"eleven bytes\";\n"}}},
    {IN_BOTH, FIRST "typedef char T$[sizeof own$];\n",
     "== first$.h\n#pragma once\nextern char own$[];\n",
     {{.before = FIRST "extern char own$[3];\n"}, {.before = FIRST "extern char own$[30];\n"},
      {.before = FIRST "char own$[] = \"eleven bytes\";\n"}}},
    {IN_BOTH, "typedef __typeof__(own$()) T$;\n", "",
     {{.before = "char own$(void);\n"}, {.before = "double own$(void);\n"},
      {.before = "static inline long own$(void) { return 0; }\n"}}},
    {IN_BOTH, FIRST HOLDS("own$"), "== first$.h\n#pragma once\ntypedef int own$;\n",
     {{0}, {.before = FIRST "typedef int own$" ALIGNED(16) ";\n"},
      {.after = "typedef int own$;\n"}}},
    {IN_BOTH, "extern int own$;\ntypedef char T$[__alignof__(own$)];\n", "",
     {{0}, {.before = "extern int own$" ALIGNED(32) ";\n"},
      {.before = "extern int other$, own$" ALIGNED(16) ";\n"}}},
    {IN_BOTH, "typedef struct { char c; long l; } TAIL$ T$;\n", "",
     {{.before = "#define TAIL$ __attribute__((packed))\n"}, {.flags = "-DTAIL$="},
      {.before = "#define TAIL$" ALIGNED(32) "\n"}}},
    {IN_BOTH, "typedef struct {\nchar c;\n#include \"first$.h\"\n} T$;\n",
     "== first$.h\n#ifdef MORE$\nlong more[MORE$];\n#endif\n",
     {{0}, {.flags = "-DMORE$"}, {.before = "#define MORE$ 3\n"}}},
    {IN_BOTH, "typedef short own$;\n" HOLDS("own$"), "",
     {{0}, {.before = "#define short long\n", .after = "#undef short\n"},
      {.before = "#define own$ renamed$\n"}}},
    {IN_BOTH, FIRST, "== first$.h\n#pragma once\n" HOLDS("long long"),
     {{0}, {.before = "#pragma pack(push, 1)\n" FIRST "#pragma pack(pop)\n"},
      {.before = "_Pragma(\"pack(2)\")\n" FIRST "_Pragma(\"pack()\")\n"}}},
    {IN_BOTH, "BEGIN$\n" HOLDS("double") "END$\n",
     "== first$.h\n#define BEGIN$ _Pragma(\"pack(push, 1)\")\n#define END$ _Pragma(\"pack(pop)\")\n",
     {{.before = FIRST}, {.flags = "-DBEGIN$= -DEND$="}, {.flags = "-include %/first$.h"}}},
    {IN_BOTH, "enum own$ { low$, high$ = 100 };\n" HOLDS("enum own$"), "",
     {{.dialect = "-fshort-enums"}, {0}, {.dialect = "-fshort-enums -fno-short-enums"}}},
    {IN_BOTH, "typedef char T$[sizeof L\"abc\"];\n", "",
     {{.dialect = "-fshort-wchar"}, {0}, {.dialect = "-fshort-wchar"}}},
    {IN_BOTH, "typedef char T$[(char)-1 < 0 ? 1 : 9];\n", "",
     {{0}, {.dialect = "-funsigned-char"}, {0}}},
    {IN_BOTH, "typedef char T$[sizeof NAME$];\n", "",
     {{.before = "#define NAME$ \"a\"\n"}, {.before = "#define NAME$ \"a long name\"\n"},
      {.before = "#define NAME$ \"a\" \"bc\"\n"}}},
    {IN_BOTH, "extern char own$[count$];\nextern char own$[];\ntypedef char T$[sizeof own$];\n", "",
     COUNTS},
    {IN_BOTH, "typedef int own$" ALIGNED(count$) ";\ntypedef int own$;\n" HOLDS("own$"), "", COUNTS},
    {IN_CXX, "template <int = count$> struct row$;\ntemplate <int n> struct row$ { int a[n]; };\n"
             "typedef row$<> T$;\n", "", COUNTS},
    {IN_C, "char (*row$(void))[];\ntypedef char T$[sizeof *row$()];\n", "",
     {{.before = "char (*row$(void))[2];\n"}, {.before = "char (*row$(void))[20];\n"},
      {.before = "typedef char line$[9];\nline$ *row$(void);\n"}}},
    {IN_C, FIRST "struct open$ { int n; __typeof__(own$) tail; };\n"
           "typedef char T$[sizeof(struct open$)];\n",
     "== first$.h\n#pragma once\nextern char own$[];\n",
     {{0}, {.before = FIRST "extern char own$[20];\n"},
      {.before = FIRST "typedef char line$[9];\nextern line$ own$;\n"}}},
    {IN_C, HOLDS("struct nested$"), "",
     {{.before = "struct outer$ { struct nested$ { char a; } n; };\n"},
      {.before = "struct outer$ { struct nested$ { long a; } n; };\n"},
      {.before = "extern char v$[sizeof(struct nested$ { int a; })];\n"}}},
    {IN_C, "extern char (*row$)[];\ntypedef char T$[sizeof *row$];\n", "",
     {{.before = "extern char (*row$)[2];\n"}, {.before = "extern char (*row$)[20];\n"},
      {.before = "typedef char line$[9];\nextern line$ *row$;\n"}}},
    {IN_CXX, FIRST "typedef traits$<int>::type T$;\n",
     "== first$.h\n#pragma once\ntemplate <class> struct traits$ { typedef char type; };\n",
     {{0}, {.before = FIRST "template <> struct traits$<int> { typedef long type[4]; };\n"},
      {.before = FIRST "template <> struct traits$<long> { typedef long type; };\n"}}},
    {IN_CXX, FIRST "typedef char T$[count$<int *>];\n",
     "== first$.h\n#pragma once\ntemplate <class> constexpr int count$ = 1;\n",
     {{0}, {.before = FIRST "template <class U> constexpr int count$<U *> = 9;\n"},
      {.before = FIRST "template <> constexpr int count$<int *> = 5;\n"}}},
    {IN_CXX, FIRST HOLDS("real$"),
     "== first$.h\n#pragma once\nnamespace narrow$ { typedef float real$; }\n"
     "namespace wide$ { typedef long double real$; }\n",
     {{.before = FIRST "using namespace narrow$;\n"}, {.before = FIRST "using namespace wide$;\n"},
      {.before = FIRST "using wide$::real$;\n"}}},
    {IN_CXX, FIRST HOLDS("chosen$::real"),
     "== first$.h\n#pragma once\nnamespace narrow$ { typedef float real; }\n"
     "namespace wide$ { typedef long double real; }\n",
     {{.before = FIRST "namespace chosen$ = narrow$;\n"},
      {.before = FIRST "namespace chosen$ = wide$;\n"},
      {.before = FIRST "namespace chosen$ { using namespace wide$; }\n"}}},
    {IN_CXX, "typedef char real$;\nnamespace inner$ { struct held { real$ r[2]; }; }\n"
             "typedef inner$::held T$;\n", "",
     {{0}, {.before = "namespace inner$ { typedef double real$; }\n"},
      {.before = "namespace inner$ { inline namespace v1 { struct real$ { int a; }; } }\n"}}},
    {IN_CXX, "char pick$(long);\ntypedef decltype(pick$(0)) T$;\n", "",
     {{0}, {.before = "double pick$(int);\n"}, {.before = "template <class U> U pick$(U);\n"}}},
    {IN_CXX, FIRST "char operator+(key$, long);\ntypedef decltype(key$() + 0) T$;\n",
     "== first$.h\n#pragma once\nstruct key$ {};\n",
     {{0}, {.before = FIRST "double operator+(key$, int);\n"},
      {.before = FIRST "template <class U> U operator+(key$, U);\n"}}},
    {IN_CXX, FIRST "template <class U, int = sizeof(U)> long test$(int);\n"
             "template <class> char test$(...);\ntypedef decltype(test$<struct late$>(0)) T$;\n",
     "== first$.h\n#pragma once\nstruct late$;\n",
     {{0}, {.before = "struct late$ { int a; };\n"}, {.after = "struct late$ { int a; };\n"}}},
    {IN_CXX, "template <class U> struct box$ { U u; };\ntypedef box$<> T$;\n", "",
     {{.before = "template <class = char> struct box$;\n"},
      {.before = "template <class = double> struct box$;\n"},
      {.before = "template <class U = int[5]> struct box$;\n"}}},
    {IN_CXX, "constexpr int count$();\ntypedef char T$[count$()];\n", "",
     {{.before = "constexpr int count$() { return 1; }\n"},
      {.before = "constexpr int count$() { return 12; }\n"},
      {.before = "constexpr int base$ = 5;\nconstexpr int count$() { return base$; }\n"}}},
    {IN_CXX, FIRST "typedef char T$[config$::count];\n",
     "== first$.h\n#pragma once\nstruct config$ { static const int count; };\n",
     {{.before = FIRST "const int config$::count = 1;\n"},
      {.before = FIRST "const int config$::count = 12;\n"},
      {.before = FIRST "constexpr int config$::count = 5;\n"}}},
    {IN_CXX, FIRST "typedef char T$[sizeof(name$)];\n", "== first$.h\n#pragma once\nstruct name$ { char c; };\n",
     {{0}, {.before = "extern long name$[4];\n"}, {.before = "enum { name$ };\n"}}},
    {IN_CXX, FIRST HOLDS("outer$::inner"), "== first$.h\n#pragma once\nstruct outer$ { struct inner; };\n",
     {{.before = FIRST "struct outer$::inner { char a; };\n"},
      {.before = FIRST "struct outer$::inner { long a; };\n"},
      {.before = FIRST "struct outer$::inner { virtual void f(); };\n"}}},
    {IN_CXX, FIRST "typedef char T$[limits$<int>::get()];\n",
     "== first$.h\n#pragma once\n"
     "template <class> struct limits$ { static constexpr int get() { return 1; } };\n",
     {{0}, {.before = FIRST "template <> constexpr int limits$<int>::get() { return 9; }\n"},
      {.before = FIRST "template <> constexpr int limits$<long>::get() { return 5; }\n"}}},
    {IN_CXX, FIRST "typedef decltype(box$(0)) T$;\n",
     "== first$.h\n#pragma once\ntemplate <class U> struct box$ { box$(U); U u; };\n",
     {{0}, {.before = FIRST "box$(int) -> box$<long double>;\n"},
      {.before = FIRST "box$(int) -> box$<char>;\n"}}},
    {IN_CXX, "constexpr int same$(int n) { return n; }\ntypedef char T$[same$()];\n", "",
     {{.before = "constexpr int same$(int = 1);\n"}, {.before = "constexpr int same$(int = 9);\n"},
      {.before = "constexpr int same$(int n = sizeof(long));\n"}}},
    {IN_CXX, FIRST "template <class U> struct sized$ { decltype(find$(U())) m; };\n"
             "typedef sized$<space$::key> T$;\n",
     "== first$.h\n#pragma once\nnamespace space$ { struct key {}; char find$(...); }\n",
     {{0}, {.before = FIRST "namespace space$ { double find$(key); }\n"},
      {.before = FIRST "namespace space$ { template <class U> int find$(U); }\n"}}},
    {IN_CXX, FIRST "template <class U> struct sized$ { decltype(-U()) m; };\n"
             "typedef sized$<key$> T$;\n",
     "== first$.h\n#pragma once\nstruct key$ {};\nchar operator-(const key$ &);\n",
     {{0}, {.before = FIRST "double operator-(key$ &&);\n"},
      {.before = FIRST "int operator-(const key$ &&);\n"}}},
    {IN_CXX, "typedef char T$[2_unit$];\n", "",
     {{.before = "constexpr int operator\"\"_unit$(unsigned long long) { return 1; }\n"},
      {.before = "constexpr int operator\"\"_unit$(unsigned long long) { return 9; }\n"},
      {.before = "template <char...> constexpr int operator\"\"_unit$() { return 5; }\n"}}},
};

static const Cause whole_sources[] = {
    {IN_BOTH, "", "", {{0}, {.before = "#pragma pack(1)\n"}, {.before = "#pragma pack(push, 2)\n"}}},
    {IN_BOTH, "", "", {{.before = "#pragma pack(1)\n#pragma pack(push)\n#pragma pack()\n#pragma pack(pop)\n"},
                       {.before = "#pragma pack(push, 1)\n#pragma pack(pop)\n"},
                       {.before = "#pragma pack(push, 4)\n#pragma pack(1)\n"}}},
    {IN_BOTH, "", "", {{.before = "#pragma pack(push, mark$, 1)\n#pragma pack(push, 2)\n"},
                       {.before = "#pragma pack(push, mark$, 1)\n#pragma pack(push, 2)\n"
                                  "#pragma pack(pop, mark$)\n"},
                       {.before = "#pragma pack(push, mark$, 1)\n"}}},
    {IN_BOTH, "", "== pack$.h\n#pragma pack(1)\n#define PACK$(n) DO_PACK$(pack(n))\n"
                  "#define DO_PACK$(x) _Pragma(#x)\n",
     {{.before = "#include \"pack$.h\"\n"}, {.before = "#include \"pack$.h\"\nPACK$()\n"},
      {.before = "#include \"pack$.h\"\nstatic inline void f$(void) { PACK$(4) }\n"}}},
    {IN_BOTH, "", "", {{.dialect = "-fpack-struct=2"}, {0}, {.dialect = "-fpack-struct"}}},
    {IN_BOTH, "", "", {{0}, {.before = "#define ROOM$ 4096\n"}, {.flags = "-DROOM$=6000"}}},
    {IN_BOTH, "", "", {{.before = "#pragma GCC diagnostic ignored \"-Wpadded\"\nint unused$;\n"},
                       {.before = "#pragma unknown$\n"},
                       {.after = "static inline int f$(int i) { return i; }\n"}}},
};

static const Link from_numbers[] = {
    {IN_BOTH, .text = "typedef long T$[N$];\n"},
    {IN_BOTH, .text = "#if N$ > 2\ntypedef long long T$;\n#elif N$ > 1\ntypedef int T$;\n#else\n"
     "typedef char T$;\n#endif\n"},
    {IN_BOTH, .text = "enum { start$ = N$, next$ };\ntypedef int T$[next$];\n"},
    {IN_BOTH, .text = "typedef struct { unsigned a : 4 * N$, b : 4 * N$; } T$;\n"},
    {IN_BOTH, .text = "typedef struct { char c" ALIGNED(4 * N$) "; } T$;\n"},
    {IN_BOTH, .text = "enum { align$ = 4 * N$ };\ntypedef struct { char c; }" ALIGNED(align$) " T$;\n",
     .is_slow = true},
    {IN_BOTH, .text = "enum { bytes$ = 2 * N$ };\ntypedef char T$ __attribute__((vector_size(bytes$)));\n",
     .is_slow = true},
    {IN_BOTH, .text = "typedef enum { top$ = 1ULL << 7 * N$ } T$;\n"},
    {IN_C, .text = "static const char table$[] = {[N$] = 1};\ntypedef char T$[sizeof table$];\n"},
    {IN_C, .text = "typedef __typeof__(__builtin_choose_expr(N$ > 1, 0.0, 'a')) T$;\n"},
    {IN_CXX, .text = "constexpr int count$ = N$;\nusing T$ = long[count$];\n"},
    {IN_CXX, .text = "constexpr int count$() { return N$; }\nusing T$ = int[count$()];\n"},
    {IN_CXX, .text = "template <int n = N$> struct row$ { int a[n]; };\nusing T$ = row$<>;\n"},
    {IN_CXX, .text = "struct T$ {\n#if N$ > 1\nvirtual void f();\n#endif\nchar c;\n};\n"},
    {IN_CXX, .text = "struct sizes$ { static constexpr int get() { return N$; } };\n"
     "template <class U> struct row$ { int a[U::get()]; };\nusing T$ = row$<sizes$>;\n"},
    {IN_CXX, .text = "constexpr int count$ = N$;\nstruct sizes$ { int n = count$; };\n"
     "using T$ = int[sizes${}.n];\n"},
    {IN_CXX, .text = "enum { count$ = N$ };\n"
     "struct sizes$ { int n; constexpr sizes$() : n(count$) {} };\n"
     "constexpr sizes$ all$;\nusing T$ = int[all$.n];\n"},
    {IN_CXX, .text = "enum { count$ = N$ };\n"
     "struct sizes$ { constexpr operator int() const { return count$; } };\n"
     "using T$ = int[sizes$()];\n"},
    {IN_CXX, .text = "struct sizes$ { static constexpr int get(); };\n"
     "constexpr int sizes$::get() { return N$; }\n"
     "template <class U> struct row$ { int a[U::get()]; };\nusing T$ = row$<sizes$>;\n"},
    {IN_CXX, .text = "enum { count$ = N$ };\n"
     "struct sizes$ { static constexpr int get() { return count$; } };\n"
     "template <class U> struct row$ { int a[U::get()]; };\nusing T$ = row$<sizes$>;\n"},
    {IN_BOTH, .text = "enum { bits$ = 4 * N$ };\ntypedef struct { int a : bits$, : bits$; char c; } T$;\n"},
};

static const Link from_types[] = {
    {IN_BOTH, .text = "typedef FROM TO;\n"},
    {IN_BOTH, .text = "typedef FROM TO[2];\n"},
    {IN_BOTH, .text = "typedef struct TO_s TO;\nstruct TO_s { char c; FROM m; };\n"},
    {IN_BOTH, .text = "typedef struct { union { short s; FROM m; }; char c; } TO;\n"},
    {IN_BOTH, .text = "typedef char TO[sizeof(FROM) + 1];\n"},
    {IN_BOTH, .text = "enum { TO_n = sizeof(FROM) };\ntypedef char TO[TO_n];\n"},
    {IN_BOTH, .text = "extern FROM TO_v;\ntypedef __typeof__(TO_v) TO;\n"},
    {IN_BOTH, .text = "typedef FROM *TO_p;\ntypedef __typeof__(*(TO_p)0) TO;\n"},
    {IN_BOTH, .text = "struct TO_s { FROM *p; };\ntypedef char TO[sizeof *((struct TO_s *)0)->p];\n"},
    {IN_BOTH, .text = "FROM *TO_f(void);\ntypedef char TO[sizeof *TO_f()];\n"},
    {IN_BOTH, .text = "struct TO_s { FROM m; char c; };\n"
     "typedef char TO[__builtin_offsetof(struct TO_s, c)];\n"},
    {IN_BOTH, .text = "typedef struct { char c[sizeof(FROM)]; }" ALIGNED(__alignof__(FROM)) " TO;\n",
     .is_slow = true},
    {IN_BOTH, .text = "typedef struct { char c" ALIGNED(sizeof(FROM) > 8 ? 32 : 2) "; } TO;\n",
     .is_slow = true},
    {IN_BOTH, .text = "#define TO_m(name) typedef struct { FROM m; char c; } name\nTO_m(\nTO\n);\n"},
    {IN_C, .text = "typedef __typeof__(_Generic(0, int: *(FROM *)0)) TO;\n"},
    {IN_CXX, .text = "struct TO_b { FROM m; };\nstruct TO : TO_b { char c; };\n"},
    {IN_CXX, .text = "struct TO_b { FROM m; };\nstruct TO : virtual TO_b {};\n"},
    {IN_CXX, .text = "template <class U> struct TO_t { char c; U u; };\nusing TO = TO_t<FROM>;\n"},
    {IN_CXX, .text = "template <class U> struct TO_t { U u; FROM m; };\nusing TO = TO_t<char>;\n"},
    {IN_CXX, .text = "template <class U> using TO_t = U[sizeof(FROM)];\nusing TO = TO_t<char>;\n"},
    {IN_CXX, .text = "template <class U> struct TO_t;\ntemplate <class U> struct TO_t<U *> { U u; };\n"
     "using TO = TO_t<FROM *>;\n"},
    {IN_CXX, .text = "struct TO_s { using type = FROM; };\n"
     "template <class U> struct TO_t : U { typename U::type m; };\nusing TO = TO_t<TO_s>;\n"},
    {IN_CXX, .text = "namespace TO_n { using type = FROM; }\nusing TO = TO_n::type;\n"},
    {IN_CXX, .text = "extern \"C\" {\nstruct TO { FROM m; };\n}\n"},
    {IN_CXX, .text = "constexpr auto TO_f() { return sizeof(FROM); }\nusing TO = char[TO_f()];\n"},
    {IN_CXX, .text = "struct TO_s { static FROM &get(); };\nusing TO = char[sizeof TO_s::get()];\n"},
    {IN_CXX, .text = "struct alignas(sizeof(FROM) > 8 ? 32 : 2) TO { char c; };\n",
     .is_slow = true},
    {IN_BOTH, .text = "typedef FROM *(*TO_f)(void);\ntypedef char TO[sizeof *((TO_f)0)()];\n"},
    {IN_BOTH, .text = "struct TO_s { FROM m; };\ntypedef char TO[sizeof(struct TO_s[2])];\n"},
    {IN_BOTH, .text = "struct TO_s { FROM m; };\ntypedef char TO[__alignof__(struct TO_s)];\n"},
    {IN_C, .text = "typedef char TO[__builtin_types_compatible_p(FROM, char) ? 1 : 9];\n"},
    {IN_C, .text = "typedef char TO[_Generic((FROM *)0, char *: 1, default: 9)];\n"},
    {IN_C, .text = "typedef char TO[_Generic((char *)0, FROM *: 1, default: 9)];\n"},
    {IN_CXX, .text = "template <class U> constexpr int TO_n = sizeof(U);\nusing TO = char[TO_n<FROM>];\n"},
    {IN_CXX, .text = "template <class U> constexpr int TO_f(U *) { return sizeof(U); }\n"
     "extern FROM *TO_p;\nusing TO = char[TO_f(decltype(TO_p)())];\n"},
    {IN_CXX, .text = "struct TO_s { FROM m; };\nusing TO_p = TO_s *;\ntemplate <class> struct TO_t;\n"
     "template <class U> struct TO_t<U *> { char c[sizeof(U)]; };\nusing TO = TO_t<TO_p>;\n"},
    {IN_CXX, .text = "template <class... U> struct TO_t { char c[(sizeof(U) + ...)]; };\n"
     "using TO = TO_t<char, FROM>;\n"},
    {IN_CXX, .text = "using TO = char[__is_polymorphic(FROM) || __is_same(FROM, char) ? 9 : 1];\n"},
    {IN_CXX, .text = "struct TO_s { FROM m; };\nextern TO_s *TO_p;\n"
     "template <class U> constexpr int TO_f(U *const &) { return sizeof(U); }\n"
     "using TO = char[TO_f(TO_p)];\n"},
    {IN_CXX, .text = "struct TO_s { FROM m; };\nusing TO_p = void (*)(TO_s &);\n"
     "template <class> struct TO_t;\n"
     "template <class U> struct TO_t<void (*)(U &)> { enum { n = sizeof(U) }; };\n"
     "using TO = char[TO_t<TO_p>::n];\n"},
    {IN_CXX, .text = "struct TO_s { FROM m; };\nstruct TO_h { TO_s *p; };\n"
     "template <class U> struct TO_t { char c[sizeof *U().p]; };\nusing TO = TO_t<TO_h>;\n"},
    {IN_CXX, .text = "struct TO_s { FROM m; };\nstruct TO_h { static TO_s &get(); };\n"
     "template <class U> struct TO_t { char c[sizeof U::get()]; };\nusing TO = TO_t<TO_h>;\n"},
    {IN_CXX, .text = "struct TO_s { FROM m; };\nstruct TO_h { static constexpr int get(); };\n"
     "constexpr int TO_h::get() { return sizeof(TO_s); }\n"
     "template <class U> struct TO_t { char c[U::get()]; };\nusing TO = TO_t<TO_h>;\n"},
};

static const Link forms[] = {
    {IN_BOTH, .text = "struct slot_$ { struct item_$ item; char padding[ROOM$ - sizeof(struct item_$)]; };\n"},
    {IN_BOTH, .text = "enum { left_$ = ROOM$ - sizeof(struct item_$) };\n"
     "struct slot_$ { struct item_$ item; char rest[left_$]; };\n"},
    {IN_BOTH, .text = "union slot_$ { struct item_$ item; char padding[ROOM$]; };\n"},
    {IN_BOTH, .text = "typedef char fits_$[sizeof(struct item_$) <= ROOM$ ? 1 : -1];\n"},
    {IN_C, .text = "_Static_assert(sizeof(struct item_$) <= ROOM$, \"too big\");\n"},
    {IN_C, .text = "static inline void fits_$(void) { _Static_assert(ROOM$ >= sizeof(struct item_$), \"\"); }\n"},
    {IN_CXX, .text = "static_assert(sizeof(item_$) <= ROOM$, \"too big\");\n"},
    {IN_CXX, .text = "constexpr auto left_$ = ROOM$ - sizeof(item_$);\n"
     "struct slot_$ { item_$ item; char rest[left_$]; };\n"},
    {IN_CXX, .text = "template <class U> struct slot_$ { U item; char padding[ROOM$ - sizeof(U)]; };\n"
     "struct user_$ { slot_$<item_$> slot; };\n"},
};
// clang-format on

const Parts number_causes = {numbers, NULL, G_N_ELEMENTS(numbers)};
const Parts type_causes = {types, NULL, G_N_ELEMENTS(types)};
const Parts surroundings = {whole_sources, NULL, G_N_ELEMENTS(whole_sources)};
const Parts number_links = {NULL, from_numbers, G_N_ELEMENTS(from_numbers)};
const Parts type_links = {NULL, from_types, G_N_ELEMENTS(from_types)};
const Parts pad_forms = {NULL, forms, G_N_ELEMENTS(forms)};
