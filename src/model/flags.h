/* The part of a compiler command that can change what a header means. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

typedef struct {
    /* For every target. An option that takes a path is two items, and the path is absolute. */
    Strings *portable;
    Strings *x86;             /* change layout, and exist on x86 alone */
    Strings *machine;         /* -march and its like: for the machine that the build is for */
    Strings *gcc_only;        /* change layout in ways that clang cannot follow */
    Strings *unknown;         /* only the compiler knows their effect; a newline joins two words */
    Strings *include_folders; /* those of `portable`, in order */
    const Strings
        *links; /* headers that do not exist yet, each followed by its original; or NULL */
    /* The program that compiles for the host, without a launcher such as ccache; NULL when no build
     * system has said. */
    const char *compiler;
    bool hides_symbols; /* -fvisibility=hidden */
    bool by_clang;      /* the build's compiler is clang */
} Flags;

Flags *flags_new(Arena *arena);
bool flags_equal(const Flags *a, const Flags *b);
