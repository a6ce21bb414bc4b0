/* The machine that a tree is configured for in place of its own. */
#pragma once

#include "base/arena.h"
#include "model/target.h"

typedef struct {
    const char *triple;    /* as configure's --host takes it */
    const char *processor; /* as uname -m gives it there */
    const char *family;    /* Meson's name for that */
    const Abi *abi;
    Strings *c, *cxx; /* the compilers, each with the flags that choose the machine */
    bool can_run;     /* its programs run on this machine */
    /* It changes with them, and when a header or a library is installed for them. */
    const char *identity;
} Cross;

/* A flag that chooses the machine, as a pattern that PCRE and CMake read alike. The target decides
 * that, so the host's are left out wherever the user has put them. */
#define MACHINE_FLAG "-m[^ ;\"]+"

/* The target's `compiler` with the options that stand in the host's, such as "ccache gcc -DX", but
 * for those that choose a machine. The words are joined by `separator`. */
char *cross_command(const Strings *compiler, const char *hosts, const char *separator);

/* The same for an option NAME=VALUE that the user gave the tree, whose value may have flags as
 * words or as a list. */
const char *cross_option(const char *option);

/* Fails where the compiler cannot link a program. */
const Cross *cross_new(Arena *arena, const Target *target, const Strings *compiler, GError **error);
/* Whether its programs run on this machine with no emulator. */
bool cross_is_native(const Cross *cross);
