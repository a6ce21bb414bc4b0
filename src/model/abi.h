/* What is known of a family of targets' binary conventions. The `abis` of abi/targets.yaml hold the
 * values, and describe each. */
#pragma once

#include "base/list.h"

#include <stdint.h>

/* Whose psABI says how values are passed. */
typedef enum {
    FAMILY_OTHER,
    FAMILY_X86_64,
    FAMILY_I386,
    FAMILY_AARCH64,
    FAMILY_ARM,
    FAMILY_POWER_ELFV2,
    FAMILY_RISCV64,
    FAMILY_S390X,
    FAMILY_MIPS_O32,
} AbiFamily;

typedef enum {
    SYSTEM_GLIBC,
    SYSTEM_MUSL,
    SYSTEM_MACOS,
    SYSTEM_WINDOWS,
    SYSTEM_FREEBSD,
} AbiSystem;

typedef struct {
    const char *target; /* the name that an ELF file of this kind gets; NULL when none is known */
    const char *multiarch;     /* NULL where it is the same */
    const char *heading;       /* NULL for the usual shortening */
    Strings *triples;          /* patterns */
    const char *symbol_prefix; /* NULL for none */
    AbiFamily family;
    AbiSystem system;
    bool by_clang, microsoft_cxx;
    uint32_t elf_machine, elf_flag, pointer_bytes;
    bool big_endian, soft_float;
    uint32_t scalar_align_bytes, vector_align_bytes, unnamed_bitfield_align_bytes;
    bool long_double_is_not_quad, clang_overaligns_int128;
} Abi;
