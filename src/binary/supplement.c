#include "binary/supplement.h"

#include "binary/bytes.h"
#include "binary/made_elf.h"

#include <dwarf.h>
#include <string.h>

typedef struct {
    const unsigned char *at, *end;
    GByteArray *out;
} Copier;

/* Copies one LEB128 number, and returns its low bits. */
static uint64_t copy_number(Copier *copier)
{
    uint64_t value = 0;
    for (unsigned shift = 0; copier->at < copier->end; shift += 7) {
        unsigned char byte = *copier->at++;
        g_byte_array_append(copier->out, &byte, 1);
        value |= shift < 64 ? (uint64_t)(byte & 0x7f) << shift : 0;
        if (byte < 0x80)
            break;
    }
    return value;
}

/* DWARF 5, section 7.5.3. */
static void copy_table(Copier *copier)
{
    static const unsigned char ref_alt[] = {(DW_FORM_GNU_ref_alt & 0x7f) | 0x80,
                                            DW_FORM_GNU_ref_alt >> 7};
    while (copy_number(copier) != 0) {
        copy_number(copier);
        copy_number(copier);
        for (uint64_t form = 1; form != 0;) {
            copy_number(copier);
            form = copy_number(copier);
            if (form == DW_FORM_implicit_const)
                copy_number(copier);
            if (form == DW_FORM_ref_sup4)
                g_byte_array_append(g_byte_array_set_size(copier->out, copier->out->len - 1),
                                    ref_alt, sizeof ref_alt);
        }
    }
}

bool supplement_respell(Arena *arena, const ElfImage *image)
{
    const Elf_Data *info = elf_debug_section(image, "info");
    Elf_Data *abbreviations = elf_debug_section(image, "abbrev");
    if (!info || !abbreviations)
        return true;
    bool big_endian = elf_is_big_endian(image);
    GByteArray *out = arena_own(arena, g_byte_array_new(), (GDestroyNotify)g_byte_array_unref);
    g_autoptr(GHashTable) moved = g_hash_table_new(NULL, NULL);
    const unsigned char *old = abbreviations->d_buf;
    /* dwz writes only 32-bit DWARF. */
    for (size_t at = 0; at + 12 <= info->d_size;
         at += 4 + read_number((unsigned char *)info->d_buf + at, 4, big_endian)) {
        unsigned char *unit = (unsigned char *)info->d_buf + at;
        unsigned char *field = unit + (read_number(unit + 4, 2, big_endian) >= 5 ? 8 : 6);
        guint offset = (guint)read_number(field, 4, big_endian);
        void *now = GUINT_TO_POINTER(out->len);
        if (offset >= abbreviations->d_size)
            return false;
        if (!g_hash_table_lookup_extended(moved, GUINT_TO_POINTER(offset), NULL, &now)) {
            now = GUINT_TO_POINTER(out->len);
            g_hash_table_insert(moved, GUINT_TO_POINTER(offset), now);
            copy_table(&(Copier){old + offset, old + abbreviations->d_size, out});
        }
        write_number(field, 4, big_endian, GPOINTER_TO_UINT(now));
    }
    abbreviations->d_buf = out->data;
    abbreviations->d_size = out->len;
    return true;
}

/* DWARF 5, section 7.3.6: a version, a flag, the name, and the checksum after its length. */
bool supplement_link(const ElfImage *image, const char **name, const void **checksum,
                     size_t *checksum_bytes)
{
    const Elf_Data *data = elf_debug_section(image, "sup");
    const unsigned char *bytes = data && data->d_size > 4 ? data->d_buf : NULL;
    const unsigned char *end = bytes ? memchr(bytes + 3, '\0', data->d_size - 4) : NULL;
    if (!end || end[1] > data->d_size - (size_t)(end + 2 - bytes))
        return false;
    *name = (const char *)bytes + 3;
    *checksum = end + 2;
    *checksum_bytes = end[1];
    return true;
}

static void end_elf(void *elf)
{
    elf_end(elf);
}

const ElfImage *supplement_complete(Arena *arena, const ElfImage *image)
{
    const Elf_Data *strings = elf_debug_section(image, "str");
    const Elf_Data *info = elf_debug_section(image, "info");
    if (!strings || (info && info->d_size > 0))
        return image;
    g_autoptr(GArray) sections = g_array_new(FALSE, FALSE, sizeof(MadeSection));
    const MadeSection made[] = {{".debug_str", {strings->d_buf, strings->d_size}},
                                {".debug_line", {"", 1}}};
    g_array_append_vals(sections, made, G_N_ELEMENTS(made));
    GByteArray *bytes =
        arena_own(arena, elf_make(image, sections), (GDestroyNotify)g_byte_array_unref);
    ElfImage *whole = arena_copy(arena, image, sizeof *image);
    whole->elf = arena_own(arena, elf_memory((char *)bytes->data, bytes->len), end_elf);
    return whole;
}
