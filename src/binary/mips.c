#include "binary/mips.h"

#include "binary/bytes.h"

static bool read_entry(const ElfImage *image, Elf_Data *table, int index, GElf_Rela *entry)
{
    GElf_Rel plain;
    if (table->d_type == ELF_T_REL && gelf_getrel(table, index, &plain))
        *entry = (GElf_Rela){plain.r_offset, plain.r_info, 0};
    else if (table->d_type != ELF_T_RELA || !gelf_getrela(table, index, entry))
        return false;
    /* MIPS64 stores a 32-bit symbol and then four bytes, the type last, in either byte order. */
    if (image->header.e_ident[EI_CLASS] == ELFCLASS64 && !elf_is_big_endian(image))
        entry->r_info = entry->r_info << 32 | entry->r_info >> 56;
    return true;
}

static bool apply(const ElfImage *image, Elf_Data *symbols, const GElf_Rela *entry, bool has_addend,
                  const Elf_Data *data)
{
    uint64_t type = GELF_R_TYPE(entry->r_info);
    size_t bytes = type == R_MIPS_32 ? 4 : type == R_MIPS_64 ? 8 : 0;
    /* The others place thread-local objects, which no layout depends on. */
    if (bytes == 0)
        return true;
    GElf_Sym symbol;
    if (!gelf_getsym(symbols, (int)GELF_R_SYM(entry->r_info), &symbol) ||
        entry->r_offset > data->d_size || bytes > data->d_size - entry->r_offset)
        return false;
    GElf_Shdr home = {0};
    gelf_getshdr(elf_getscn(image->elf, symbol.st_shndx), &home);
    unsigned char *at = (unsigned char *)data->d_buf + entry->r_offset;
    bool big_endian = elf_is_big_endian(image);
    uint64_t addend = has_addend ? (uint64_t)entry->r_addend : read_number(at, bytes, big_endian);
    write_number(at, bytes, big_endian, home.sh_addr + symbol.st_value + addend);
    return true;
}

bool mips_relocate(const ElfImage *image, Elf_Scn *section, Elf_Data *data)
{
    GElf_Shdr header;
    for (Elf_Scn *at = NULL; (at = elf_nextscn(image->elf, at)) && gelf_getshdr(at, &header);) {
        if ((header.sh_type != SHT_REL && header.sh_type != SHT_RELA) ||
            header.sh_info != elf_ndxscn(section))
            continue;
        Elf_Data *table = elf_getdata(at, NULL);
        Elf_Data *symbols = elf_getdata(elf_getscn(image->elf, header.sh_link), NULL);
        if (!table || !symbols)
            return false;
        GElf_Rela entry;
        for (int i = 0; read_entry(image, table, i, &entry); i++)
            if (!apply(image, symbols, &entry, header.sh_type == SHT_RELA, data))
                return false;
    }
    return true;
}
