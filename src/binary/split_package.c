#include "binary/split_package.h"

#include "base/paths.h"
#include "base/scratch.h"
#include "binary/bytes.h"
#include "binary/made_elf.h"
#include "binary/sections.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <string.h>

/* DWARF 5, section 7.3.5; GNU's version 2 has the same tables. */
typedef struct {
    const ElfImage *package;
    const unsigned char *bytes;
    bool big_endian;
    uint64_t columns, units, slots;
} Index;

static uint64_t word_at(const Index *index, uint64_t offset)
{
    return read_number(index->bytes + offset, 4, index->big_endian);
}

static bool index_read(const ElfImage *package, Index *index)
{
    const Elf_Data *data = elf_debug_section(package, "cu_index");
    if (!data || data->d_size < 16)
        return false;
    *index = (Index){package, data->d_buf, .big_endian = elf_is_big_endian(package)};
    index->columns = word_at(index, 4);
    index->units = word_at(index, 8);
    index->slots = word_at(index, 12);
    return index->columns <= 16 &&
           16 + 12 * index->slots + 4 * index->columns * (1 + 2 * index->units) <= data->d_size;
}

/* The unit's row, from 1; 0 when the package lacks it. */
static uint64_t row_of(const Index *index, uint64_t id)
{
    uint64_t mask = index->slots - 1;
    for (uint64_t tries = 0, slot = id & mask; tries < index->slots;
         tries++, slot = (slot + ((id >> 32 & mask) | 1)) & mask)
        if (read_number(index->bytes + 16 + 8 * slot, 8, index->big_endian) == id)
            return word_at(index, 16 + 8 * index->slots + 4 * slot);
    return 0;
}

/* The unit's own strings, so that the files together are no larger than they were. */
static void take_strings(const Index *index, MadeSection *offsets, bool has_header,
                         GByteArray *strings, GByteArray *table)
{
    const Elf_Data *all = elf_debug_section(index->package, "str.dwo");
    g_byte_array_append(table, (const guint8 *)offsets->bytes.start, (guint)offsets->bytes.length);
    for (size_t at = has_header ? 8 : 0; all && at + 4 <= table->len; at += 4) {
        size_t offset = MIN(read_number(table->data + at, 4, index->big_endian), all->d_size);
        const char *text = (const char *)all->d_buf + offset;
        write_number(table->data + at, 4, index->big_endian, strings->len);
        g_byte_array_append(g_byte_array_append(strings, (const guint8 *)text,
                                                (guint)strnlen(text, all->d_size - offset)),
                            (const guint8 *)"", 1);
    }
    offsets->bytes = (Slice){(const char *)table->data, table->len};
}

static GByteArray *make_unit_file(const Index *index, uint64_t row, bool is_dwarf_5)
{
    static const char *const names[] = {[1] = ".debug_info.dwo",
                                        [3] = ".debug_abbrev.dwo",
                                        [4] = ".debug_line.dwo",
                                        [6] = ".debug_str_offsets.dwo",
                                        [8] = ".debug_rnglists.dwo"};
    g_autoptr(GArray) sections = g_array_new(FALSE, FALSE, sizeof(MadeSection));
    g_autoptr(GByteArray) strings = g_byte_array_new();
    g_autoptr(GByteArray) table = g_byte_array_new();
    uint64_t kinds = 16 + 12 * index->slots;
    for (uint64_t column = 0; column < index->columns; column++) {
        uint64_t kind = word_at(index, kinds + 4 * column);
        const char *name =
            kind < G_N_ELEMENTS(names) && (kind < 8 || is_dwarf_5) ? names[kind] : NULL;
        const Elf_Data *data =
            name ? elf_debug_section(index->package, name + strlen(".debug_")) : NULL;
        uint64_t offset = word_at(index, kinds + 4 * (row * index->columns + column));
        uint64_t size =
            word_at(index, kinds + 4 * ((row + index->units) * index->columns + column));
        if (!data || offset + size > data->d_size)
            continue;
        MadeSection section = {name, {(const char *)data->d_buf + offset, size}};
        if (kind == 6)
            take_strings(index, &section, is_dwarf_5, strings, table);
        g_array_append_val(sections, section);
    }
    MadeSection own = {".debug_str.dwo", {(const char *)strings->data, strings->len}};
    g_array_append_val(sections, own);
    return elf_make(index->package, sections);
}

static bool write_bytes(const char *path, const void *bytes, size_t length, GError **error)
{
    return g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600,
                                    error);
}

/* Each name of a .dwo file is overwritten in memory with a plain one, which cannot leave the
 * folder. */
static bool write_units(const Index *index, const ElfImage *copy, const char *folder,
                        GError **error)
{
    Dwarf *dwarf = dwarf_begin_elf(copy->elf, DWARF_C_READ, NULL);
    bool written = true;
    Dwarf_Half version = 0;
    Dwarf_Die top;
    Dwarf_Attribute attribute;
    for (Dwarf_CU *unit = NULL;
         written && dwarf &&
         dwarf_get_units(dwarf, unit, &unit, &version, NULL, &top, NULL) == 0;) {
        uint64_t id = 0;
        char *name = (char *)dwarf_formstring(
            dwarf_attr(&top, version >= 5 ? DW_AT_dwo_name : DW_AT_GNU_dwo_name, &attribute));
        dwarf_cu_info(unit, NULL, NULL, NULL, NULL, &id, NULL, NULL);
        uint64_t row = name ? row_of(index, id) : 0;
        if (row == 0 || row > index->units)
            continue;
        g_autoptr(GByteArray) bytes = make_unit_file(index, row, version >= 5);
        g_autofree char *path = g_build_filename(folder, g_strdelimit(name, "/", '_'), NULL);
        written = write_bytes(path, bytes->data, bytes->len, error);
    }
    dwarf_end(dwarf);
    return written;
}

static const char *find_package(const ElfImage *image, const Strings *folders)
{
    const char *real = path_real(image->name);
    g_autofree char *name = g_strconcat(path_name(real), ".dwp", NULL);
    EACH (const char, folder, folders)
        if (folder_has(folder, name))
            return path_from(path_from(NULL, folder), name);
    return folder_has(path_folder(real), name) ? path_from(path_folder(real), name) : NULL;
}

const ElfImage *split_package_open(Arena *arena, const ElfImage *image, const Strings *folders,
                                   const Workers *workers, GError **error)
{
    const char *path = image->header.e_type == ET_REL ? NULL : find_package(image, folders);
    if (!path)
        return image;
    const ElfImage *package = elf_open(arena, path, error);
    Index index = {0};
    if (!package)
        return NULL;
    if (!index_read(package, &index)) {
        fail_corrupt(error, path, "its index of units is not valid");
        return NULL;
    }
    const Scratch *scratch = arena_own(arena, scratch_new(error), (GDestroyNotify)scratch_free);
    size_t size = 0;
    const char *bytes = elf_rawfile(image->elf, &size);
    const char *copy_path = scratch ? path_from(scratch->path, "binary") : NULL;
    ElfImage *copy = scratch && write_bytes(copy_path, bytes, size, error)
                         ? elf_open(arena, copy_path, error)
                         : NULL;
    if (!copy)
        return NULL;
    copy->name = image->name;
    return sections_prepare(arena, copy, workers, error) &&
                   write_units(&index, copy, scratch->path, error)
               ? copy
               : NULL;
}
