#include "binary/machine.h"

#include "base/list.h"

enum {
    NO_LIMIT = 1 << 16
};

Machine machine_of(const ElfImage *image)
{
    static const struct {
        GElf_Half code;
        Machine machine;
    } known[] = {
        {EM_X86_64, {"x86_64-linux-gnu", 8, false, 16, NO_LIMIT}},
        {EM_X86_64, {"x86_64-linux-gnux32", 4, false, 16, NO_LIMIT}},
        {EM_386, {"i686-linux-gnu", 4, false, 4, NO_LIMIT}},
        {EM_AARCH64, {"aarch64-linux-gnu", 8, false, 16, 16}},
        {EM_ARM, {"arm-linux-gnueabihf", 4, false, 8, 8}},
        {EM_PPC64, {"powerpc64le-linux-gnu", 8, false, 16, NO_LIMIT}},
        {EM_PPC64, {"powerpc64-linux-gnu", 8, true, 16, NO_LIMIT}},
        {EM_PPC, {"powerpc-linux-gnu", 4, true, 16, NO_LIMIT}},
        {EM_S390, {"s390x-linux-gnu", 8, true, 8, NO_LIMIT}},
        {EM_RISCV, {"riscv64-linux-gnu", 8, false, 16, NO_LIMIT}},
        {EM_MIPS, {"mipsel-linux-gnu", 4, false, 8, NO_LIMIT}},
        {EM_MIPS, {"mips-linux-gnu", 4, true, 8, NO_LIMIT}},
        {EM_MIPS, {"mips64el-linux-gnuabi64", 8, false, 16, NO_LIMIT}},
        {EM_SPARCV9, {"sparc64-linux-gnu", 8, true, 16, NO_LIMIT}},
        {EM_68K, {"m68k-linux-gnu", 4, true, 2, NO_LIMIT}},
    };
    const GElf_Ehdr *header = &image->header;
    Machine found = {NULL, header->e_ident[EI_CLASS] == ELFCLASS32 ? 4 : 8,
                     elf_is_big_endian(image), 16, NO_LIMIT};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (known[i].code == header->e_machine && known[i].machine.big_endian == found.big_endian &&
            known[i].machine.pointer_bytes == found.pointer_bytes)
            found = known[i].machine;
    /* Only a linked file says which floating-point convention it uses. */
    if (header->e_machine == EM_ARM && !found.big_endian &&
        (header->e_flags & EF_ARM_ABI_FLOAT_SOFT))
        found.target = "arm-linux-gnueabi";
    if (!found.target)
        found.target =
            intern_take(g_strdup_printf("elf%u%s-machine%u", found.pointer_bytes * 8,
                                        found.big_endian ? "be" : "le", header->e_machine));
    return found;
}
