#include "binary/made_elf.h"

#include "binary/bytes.h"

#include <string.h>

static void put(GByteArray *out, size_t bytes, bool big_endian, uint64_t value)
{
    g_byte_array_set_size(out, out->len + (guint)bytes);
    write_number(out->data + out->len - bytes, bytes, big_endian, value);
}

/* The fields of Elf32_Shdr and Elf64_Shdr are in one order; only their words differ. */
static void put_header(GByteArray *out, size_t word, bool big_endian, guint name, GElf_Word type,
                       guint offset, size_t size)
{
    const uint64_t fields[][2] = {{4, name},    {4, type}, {word, 0}, {word, 0}, {word, offset},
                                  {word, size}, {4, 0},    {4, 0},    {word, 1}, {word, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        put(out, fields[i][0], big_endian, fields[i][1]);
}

GByteArray *elf_make(const ElfImage *like, const GArray *sections)
{
    bool big_endian = elf_is_big_endian(like);
    size_t word = like->header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4;
    guint head_bytes = word == 8 ? sizeof(Elf64_Ehdr) : sizeof(Elf32_Ehdr);
    g_autoptr(GByteArray) body = g_byte_array_new();
    g_autoptr(GByteArray) headers = g_byte_array_new();
    g_autoptr(GString) names = g_string_new_len("", 1);
    put_header(headers, word, big_endian, 0, SHT_NULL, 0, 0);
    for (guint i = 0; i < sections->len; i++) {
        const MadeSection *section = &g_array_index(sections, MadeSection, i);
        put_header(headers, word, big_endian, (guint)names->len, SHT_PROGBITS,
                   head_bytes + body->len, section->bytes.length);
        g_string_append_len(names, section->name, (gssize)strlen(section->name) + 1);
        g_byte_array_append(body, (const guint8 *)section->bytes.start,
                            (guint)section->bytes.length);
    }
    put_header(headers, word, big_endian, 0, SHT_STRTAB, head_bytes + body->len, names->len);
    g_byte_array_append(body, (const guint8 *)names->str, (guint)names->len);
    while ((head_bytes + body->len) % 8 != 0)
        put(body, 1, false, 0);

    GByteArray *out = g_byte_array_append(g_byte_array_new(), like->header.e_ident, EI_NIDENT);
    const uint64_t fields[][2] = {{2, ET_REL},
                                  {2, like->header.e_machine},
                                  {4, EV_CURRENT},
                                  {word, 0},
                                  {word, 0},
                                  {word, head_bytes + body->len},
                                  {4, 0},
                                  {2, head_bytes},
                                  {2, 0},
                                  {2, 0},
                                  {2, headers->len / (sections->len + 2)},
                                  {2, sections->len + 2},
                                  {2, sections->len + 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        put(out, fields[i][0], big_endian, fields[i][1]);
    g_byte_array_append(out, body->data, body->len);
    return g_byte_array_append(out, headers->data, headers->len);
}
