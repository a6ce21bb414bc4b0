/* Where a target's C library headers are, and which other system folders its parses search. */
#pragma once

#include "base/arena.h"
#include "model/target.h"

#define HOST_INCLUDE "/usr/include"
/* Only Debian and its derivatives have it. Elsewhere the host's own headers lie in HOST_INCLUDE. */
#define HOST_MULTIARCH_INCLUDE HOST_INCLUDE "/" ABICHECK_HOST

typedef struct {
    Strings *folders;   /* in search order, after the compiler's own */
    guint own_count;    /* how many of them, which come first, are not the host's */
    const char *folder; /* the one with the target's own stdio.h; NULL where it is the host's */
    const char *stub;   /* a header that a library for the host lacks for this target, or NULL */
} CLibrary;

/* Fails, saying how to get them, when the headers are not installed. */
bool c_library_find(Arena *arena, const Target *target, CLibrary *library, GError **error);
/* Takes that of the build's compiler, where that has one of its own. */
void c_library_follow_compiler(CLibrary *library, const Target *target, const Flags *flags);
/* Whether the target's toolchain_flags hold, as no compiler that belongs to the library is at hand.
 */
bool c_library_lacks_compiler(const CLibrary *library, const Target *target, const Flags *flags);
