#include "binary/dynamic.h"

#include "base/error.h"
#include "binary/content.h"
#include "binary/machine.h"

#include <string.h>

/* The loader knows only segments, and a file may have no section table. */
static const char *strings_at(const ElfImage *image, uint64_t address, size_t *bytes)
{
    size_t size = 0;
    const char *file = elf_rawfile(image->elf, &size);
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(image->elf, i, &segment); i++) {
        uint64_t inside = address - segment.p_vaddr;
        if (segment.p_type == PT_LOAD && inside < segment.p_filesz && segment.p_offset < size &&
            inside < size - segment.p_offset) {
            *bytes = size - segment.p_offset - inside;
            return file + segment.p_offset + inside;
        }
    }
    return NULL;
}

static bool read_entries(const ElfImage *image, const GElf_Phdr *segment, Dynamic *dynamic)
{
    Elf_Data *data =
        elf_getdata_rawchunk(image->elf, (int64_t)segment->p_offset, segment->p_filesz, ELF_T_DYN);
    const char *strings = NULL;
    size_t bytes = 0;
    GElf_Dyn entry;
    for (int i = 0; data && gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++)
        if (entry.d_tag == DT_STRTAB)
            strings = strings_at(image, entry.d_un.d_ptr, &bytes);
    for (int i = 0; strings && gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag == DT_FLAGS_1)
            dynamic->no_default_folders = entry.d_un.d_val & DF_1_NODEFLIB;
        const char **field = entry.d_tag == DT_SONAME    ? &dynamic->soname
                             : entry.d_tag == DT_RPATH   ? &dynamic->rpath
                             : entry.d_tag == DT_RUNPATH ? &dynamic->runpath
                                                         : NULL;
        if (!field && entry.d_tag != DT_NEEDED && entry.d_tag != DT_FILTER &&
            entry.d_tag != DT_AUXILIARY)
            continue;
        if (entry.d_un.d_val >= bytes ||
            !memchr(strings + entry.d_un.d_val, '\0', bytes - entry.d_un.d_val))
            return false;
        if (entry.d_tag == DT_FILTER || entry.d_tag == DT_AUXILIARY)
            strings_add(dynamic->filtees, strings + entry.d_un.d_val);
        if (field)
            *field = g_intern_string(strings + entry.d_un.d_val);
        else
            strings_add(entry.d_tag == DT_AUXILIARY ? dynamic->auxiliary : dynamic->needed,
                        strings + entry.d_un.d_val);
    }
    return strings != NULL;
}

const Dynamic *dynamic_read(Arena *arena, const char *path, GError **error)
{
    g_autoptr(Arena) open = arena_new();
    Content content = file_content(path, error);
    if (content != CONTENT_ELF)
        return content == CONTENT_UNSUPPORTED
                   ? NULL
                   : fail_null(error, "%s: not a program or a shared library", path);
    const ElfImage *image = elf_open(open, path, error);
    if (!image)
        return NULL;
    if (image->header.e_type != ET_DYN && image->header.e_type != ET_EXEC)
        return fail_null(error, "%s: not a program or a shared library", path);
    Dynamic *dynamic = ARENA_NEW(arena, Dynamic);
    *dynamic = (Dynamic){.target = machine_of(image).target,
                         .machine = image->header.e_machine,
                         .needed = arena_list(arena),
                         .filtees = arena_list(arena),
                         .auxiliary = arena_list(arena)};
    GElf_Phdr segment;
    for (int i = 0; i < image->header.e_phnum; i++) {
        /* A separate debug file keeps the segment and none of its bytes. */
        if (!gelf_getphdr(image->elf, i, &segment) ||
            (segment.p_type == PT_DYNAMIC && segment.p_filesz > 0 &&
             !read_entries(image, &segment, dynamic))) {
            fail_corrupt(error, path, "its dynamic section is not valid");
            return NULL;
        }
        dynamic->is_debug_file |= segment.p_type == PT_DYNAMIC && segment.p_filesz == 0;
        dynamic->is_program |= segment.p_type == PT_INTERP;
    }
    return dynamic;
}
