/* The part of a compiler command that can change what a header means. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

/* The languages that a header is read in. */
typedef enum {
    AS_C = 1,
    AS_CXX = 2,
} ReadAs;

typedef struct {
    /* For every target. An option that takes a path is two items, and the path is absolute. */
    Strings *portable;
    Strings *x86;             /* change layout, and exist on x86 alone */
    Strings *machine;         /* -march and its like: for the machine that the build is for */
    Strings *gcc_only;        /* change layout in ways that clang cannot follow */
    Strings *unknown;         /* only the compiler knows their effect; a newline joins two words */
    Strings *include_folders; /* those of `portable`, in order */
    const char *sysroot;      /* whose headers come before the host's; or NULL */
    /* The program that compiles for the host, without a launcher such as ccache; NULL when no build
     * system has said. */
    const char *compiler;
    const char *cxx_standard; /* the -std= flag for C++, or NULL; C's is among `portable` */
    unsigned stated_language; /* the ReadAs that -x gives, or 0 */
    bool takes_c_for_cxx;     /* the build's command compiles a .c file as C++, as g++ does */
    bool is_cxx;              /* they are for reading C++; see flags_for_cxx */
    bool hides_symbols;       /* -fvisibility=hidden */
    bool by_clang;            /* the build's compiler is clang */
} Flags;

Flags *flags_new(Arena *arena);
bool flags_equal(const Flags *a, const Flags *b);

/* A copy for reading C++. `standard`, unless NULL, takes the place of their own. */
Flags *flags_for_cxx(Arena *arena, const Flags *flags, const char *standard);

/* Appends the #define that -D makes of its operand. */
void flags_write_macro(GString *text, const char *operand);
/* The same for each -D among them, but for one that would open a comment. */
void flags_write_macros(GString *text, const Flags *flags);
