#include "clang/sysroot.h"

#include "base/paths.h"
#include "contract/abis.h"

#include <elf.h>
#include <stdio.h>

static const char *other_system(const Target *target, const CLibrary *library)
{
    static const struct {
        AbiSystem system;
        const char *header, *name;
    } signs[] = {
        {SYSTEM_GLIBC, "gnu/stubs.h", "glibc"},          {SYSTEM_MUSL, "bits/alltypes.h", "musl"},
        {SYSTEM_MACOS, "AvailabilityMacros.h", "macOS"}, {SYSTEM_WINDOWS, "_mingw.h", "Windows"},
        {SYSTEM_FREEBSD, "sys/_null.h", "a BSD"},
    };
    AbiSystem own = target->abi->system;
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        EACH (const char, folder, library->folders)
            /* Of a target that the contract defines, the system may not be known. */
            if (folder_has(folder, signs[i].header) && signs[i].system != own &&
                (own != SYSTEM_GLIBC || target->libc_package))
                return signs[i].name;
    return NULL;
}

/* The e_machine of an ELF file, or 0. */
static uint32_t machine_of(const char *path)
{
    Elf32_Ehdr header;
    FILE *file = path_is_file(path) ? fopen(path, "rbe") : NULL;
    bool is_elf =
        file && fread(&header, sizeof header, 1, file) == 1 && header.e_ident[EI_MAG0] == ELFMAG0;
    if (file)
        (void)fclose(file);
    return !is_elf                                  ? 0
           : header.e_ident[EI_DATA] == ELFDATA2MSB ? GUINT16_FROM_BE(header.e_machine)
                                                    : GUINT16_FROM_LE(header.e_machine);
}

static bool has_only_other_startup_code(const Target *target)
{
    const char *const folders[] = {path_from("/usr/lib", target->multiarch) + 1,
                                   "usr/lib",
                                   "usr/lib64",
                                   "usr/lib32",
                                   "lib",
                                   "lib64"};
    uint32_t shared = target->shares_host ? abi_of_triple(target->shares_host)->elf_machine : 0;
    bool any = false;
    for (size_t i = 0; target->abi->elf_machine && i < G_N_ELEMENTS(folders); i++) {
        uint32_t machine = machine_of(path_from(path_from(target->sysroot, folders[i]), "crt1.o"));
        if (machine && (machine == target->abi->elf_machine || machine == shared))
            return false;
        any |= machine != 0;
    }
    return any;
}

const char *sysroot_misfit(const Target *target, const CLibrary *library)
{
    const char *system = other_system(target, library);
    return system ? system : has_only_other_startup_code(target) ? "another processor" : NULL;
}
