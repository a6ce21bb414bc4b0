#include "binary/sections.h"

#include "base/error.h"
#include "base/list.h"
#include "base/words.h"
#include "binary/bytes.h"
#include "binary/mips.h"
#include "binary/supplement.h"

#include <libdeflate.h>
#include <string.h>
#include <zstd.h>

enum {
    GREATEST_RATIO = 1032, /* no deflate stream expands further */
    GREATEST_ZSTD_RATIO = 32768,
    COMPRESS_ZSTD = 2,     /* ELFCOMPRESS_ZSTD, which older elf.h lacks */
    GNU_HEADER_BYTES = 12, /* "ZLIB" and a big-endian size */
};

typedef struct {
    Elf_Scn *section;
    const char *name; /* without .debug_ */
    Elf_Data *data;
    const unsigned char *packed; /* NULL when it is not compressed */
    size_t packed_bytes;
    bool grouped, damaged, by_zstd;
} Section;

/* libdw runs a unit's whole line program to answer for its file names. Ending each table after
 * its header (DWARF 5, section 6.2.4) leaves the names and makes that cheap. */
static void cut_line_programs(const Elf_Data *data, bool big_endian)
{
    unsigned char *at = data->d_buf;
    for (size_t left = data->d_size; left >= 32;) {
        bool wide = read_number(at, 4, big_endian) == UINT32_MAX;
        size_t word = wide ? 8 : 4;
        size_t prefix = wide ? 12 : 4;
        uint64_t length = read_number(at + prefix - word, word, big_endian);
        size_t fixed = read_number(at + prefix, 2, big_endian) >= 5 ? 4 : 2;
        uint64_t header = read_number(at + prefix + fixed, word, big_endian);
        if (length > left - prefix || header > length || fixed + word + header > length)
            return;
        write_number(at + prefix - word, word, big_endian, fixed + word + header);
        at += prefix + length;
        left -= prefix + length;
    }
}

static bool load(Arena *arena, const ElfImage *image, Section *part, GElf_Shdr *header,
                 GError **error)
{
    GElf_Chdr compression = {0};
    bool standard = header->sh_flags & SHF_COMPRESSED;
    if (standard && !gelf_getchdr(part->section, &compression))
        return fail_corrupt(error, image->name, elf_errmsg(-1));
    part->by_zstd = compression.ch_type == COMPRESS_ZSTD;
    if (standard && compression.ch_type != ELFCOMPRESS_ZLIB && !part->by_zstd)
        return fail_with(
            error, ERROR_UNSUPPORTED,
            "%s: not supported: its debug sections are compressed with neither zlib nor zstd\n"
            "  unpack a copy: objcopy --decompress-debug-sections",
            image->name);
    const Elf_Data *raw = standard ? elf_rawdata(part->section, NULL) : NULL;
    part->data = elf_getdata(part->section, NULL);
    if (!part->data || (standard && !raw))
        return fail_corrupt(error, image->name, elf_errmsg(-1));
    size_t skipped =
        standard ? gelf_fsize(image->elf, ELF_T_CHDR, 1, EV_CURRENT) : GNU_HEADER_BYTES;
    if (!standard) {
        raw = part->data;
        if (elf_section_name(image, header)[1] != 'z' || raw->d_size < skipped ||
            memcmp(raw->d_buf, "ZLIB", 4) != 0)
            return true;
        compression.ch_size = read_number((unsigned char *)raw->d_buf + 4, 8, true);
    }
    part->packed = (unsigned char *)raw->d_buf + skipped;
    part->packed_bytes = raw->d_size - skipped;
    void *buffer = compression.ch_size / (part->by_zstd ? GREATEST_ZSTD_RATIO : GREATEST_RATIO) <=
                           part->packed_bytes
                       ? arena_own(arena, g_try_malloc(compression.ch_size + 1), g_free)
                       : NULL;
    if (!buffer)
        return fail_corrupt(error, image->name, "a compressed section claims an impossible size");
    part->data->d_buf = buffer;
    part->data->d_size = compression.ch_size;
    part->data->d_type = ELF_T_BYTE;
    header->sh_flags &= ~(GElf_Xword)SHF_COMPRESSED;
    return true;
}

static void inflate_section(void *item, void *context G_GNUC_UNUSED)
{
    Section *part = item;
    if (part->by_zstd) {
        part->damaged = ZSTD_decompress(part->data->d_buf, part->data->d_size, part->packed,
                                        part->packed_bytes) != part->data->d_size;
        return;
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    part->damaged =
        libdeflate_zlib_decompress(inflater, part->packed, part->packed_bytes, part->data->d_buf,
                                   part->data->d_size, NULL) != LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
}

static void hide(Elf_Scn *section)
{
    GElf_Shdr header;
    if (gelf_getshdr(section, &header)) {
        header.sh_type = SHT_NOBITS;
        gelf_update_shdr(section, &header);
    }
}

/* In an object each type unit has a section of its own, and libdw reads only one of a name. */
static void join_units(Arena *arena, const GPtrArray *parts, const char *name)
{
    g_autoptr(GPtrArray) same = g_ptr_array_new();
    EACH (Section, part, parts)
        if (strcmp(part->name, name) == 0)
            g_ptr_array_insert(same, part->grouped ? -1 : 0, part);
    if (same->len < 2)
        return;
    GByteArray *joined = arena_own(arena, g_byte_array_new(), (GDestroyNotify)g_byte_array_unref);
    EACH (const Section, part, same) {
        g_byte_array_append(joined, part->data->d_buf, (guint)part->data->d_size);
        if (part_index > 0)
            hide(part->section);
    }
    Elf_Data *first = ((Section *)same->pdata[0])->data;
    first->d_buf = joined->data;
    first->d_size = joined->len;
}

static int larger_first(const void *left, const void *right)
{
    size_t a = (*(const Section *const *)left)->packed_bytes;
    size_t b = (*(const Section *const *)right)->packed_bytes;
    return (a < b) - (a > b);
}

bool sections_prepare(Arena *arena, const ElfImage *image, const Workers *workers, GError **error)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GPtrArray) packed = g_ptr_array_new();
    GElf_Shdr header;
    for (Elf_Scn *at = NULL; (at = elf_nextscn(image->elf, at)) && gelf_getshdr(at, &header);) {
        const char *full = elf_section_name(image, &header);
        const char *name = strstr(full, "debug_");
        if (!name || header.sh_type == SHT_NOBITS || header.sh_type == SHT_REL ||
            header.sh_type == SHT_RELA)
            continue;
        name += strlen("debug_");
        if (strstr(full, "lto") ||
            !is_one_of(
                name, "info types abbrev str line_str str_offsets addr line rnglists ranges sup")) {
            hide(at);
            continue;
        }
        Section *part = ARENA_NEW(arena, Section);
        *part = (Section){.section = at, .name = name, .grouped = header.sh_flags & SHF_GROUP};
        if (!load(arena, image, part, &header, error))
            return false;
        header.sh_flags &= ~(GElf_Xword)SHF_GROUP;
        gelf_update_shdr(at, &header);
        g_ptr_array_add(parts, part);
        if (part->packed)
            g_ptr_array_add(packed, part);
    }
    g_ptr_array_sort(packed, larger_first);
    parallel_map(workers, NULL, packed, inflate_section, NULL);
    EACH (const Section, part, parts) {
        if (part->damaged)
            return fail_corrupt(error, image->name, "a compressed debug section does not inflate");
        if (image->unrelocated && !mips_relocate(image, part->section, part->data))
            return fail_corrupt(error, image->name, "a relocation is not valid");
        if (strcmp(part->name, "line") == 0)
            cut_line_programs(part->data, elf_is_big_endian(image));
        /* libdw hands out strings without looking for their end. */
        if (g_str_has_suffix(part->name, "str") && part->data->d_size > 0 &&
            ((const char *)part->data->d_buf)[part->data->d_size - 1] != '\0')
            return fail_corrupt(error, image->name, "its debug strings do not end");
    }
    join_units(arena, parts, "info");
    join_units(arena, parts, "types");
    Elf_Data *sup = elf_debug_section(image, "sup");
    return !sup || supplement_respell(arena, image) ||
           fail_corrupt(error, image->name, "its abbreviations are not valid");
}
