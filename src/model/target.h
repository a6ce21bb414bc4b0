/* A machine that layouts are computed for. abi/targets.yaml holds the known ones. */
#pragma once

#include "base/list.h"
#include "model/abi.h"
#include "model/flags.h"

/* A macro value that wins over the headers' own. */
typedef struct {
    const char *name;
    const char *value; /* NULL leaves the macro undefined */
    bool shipped;      /* a shipped contract sets it, which serves several releases */
} MacroSetting;

/* abi/contract.schema.json describes each field. A string that is not set is NULL. */
typedef struct {
    const char *name; /* as Debian's cross compilers spell it */
    Strings *short_names;
    const char *triple;
    const Abi *abi;
    const char *multiarch;
    const char *sibling;
    Strings *flags;
    GPtrArray *macros; /* MacroSetting */
    Strings *exclude;  /* patterns of the files that it never builds */
    const char *sysroot;
    const char *libc_include, *libc_package;
    bool freestanding;
    unsigned cache_line_bytes; /* 0 for the usual 64 */
    const char *gcc, *gcc_package;
    const char *zig;
    Strings *toolchain_flags;
    bool by_clang; /* whatever the build's compiler is */
    const char *shares_host, *shared_gcc_flag, *shared_stub;
} Target;

/* Adds the flags that hold for this target, without the host's -march and its like. */
void target_add_flags(const Target *target, const Flags *flags, Strings *out);

/* Whether layouts are clang's, and not gcc's. */
bool target_by_clang(const Target *target, const Flags *flags);
/* Whether its C library and its compiler are zig's. */
bool target_uses_zig(const Target *target);

bool target_is_host(const Target *target);
/* Whether the host's C library headers and gcc serve this target too. */
bool target_shares_host(const Target *target);
