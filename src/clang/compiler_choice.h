/* Which of the installed compilers builds the project for a target. */
#pragma once

#include "clang/compiler.h"

/* Adds the program and the flags that choose the target. Fails, naming the package, where there is
 * none. */
bool compiler_command(const Target *target, const Flags *flags, Strings *out, GError **error);
/* The one that the build names; NULL when it names none, or that cannot be asked. */
const Compiler *compiler_of_build(const Flags *flags);
/* Whether the build is one for the target. One that names no known compiler is for the host. */
bool build_is_for(const Target *target, const Flags *flags);
/* The system folders of the build's own compiler if that builds for the target, or else NULL. */
const Strings *compiler_system_folders(const Target *target, const Flags *flags);
/* Those of the gcc that is installed for the target, or else NULL. */
const Strings *compiler_usual_folders(const Target *target);
/* Whether the contract leaves the choice of the target's gcc to abicheck. */
bool compiler_is_usual(const Target *target);
/* Whether the host has a clang and no gcc. */
bool compiler_is_only_clang(void);
/* A wrapper or a link may hide clang behind any name. */
bool program_is_clang(const char *program);
