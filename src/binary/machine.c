#include "binary/machine.h"

#include "contract/abis.h"

Machine machine_of(const ElfImage *image)
{
    const GElf_Ehdr *header = &image->header;
    Machine found = {.pointer_bytes = header->e_ident[EI_CLASS] == ELFCLASS32 ? 4 : 8,
                     .big_endian = elf_is_big_endian(image)};
    found.abi =
        abi_of_elf(header->e_machine, header->e_flags, found.pointer_bytes, found.big_endian);
    found.target =
        found.abi->target
            ? found.abi->target
            : intern_take(g_strdup_printf("elf%u%s-machine%u", found.pointer_bytes * 8,
                                          found.big_endian ? "be" : "le", header->e_machine));
    return found;
}
