#include "binary/imports.h"

#include "base/error.h"
#include "binary/content.h"
#include "binary/dynamic.h"
#include "binary/elf_file.h"

bool binary_add_imports(const char *path, bool undefined_only, GHashTable *names, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const ElfImage *image =
        file_content(path, NULL) == CONTENT_ELF ? elf_open(arena, path, NULL) : NULL;
    GElf_Shdr section;
    Elf_Data *data =
        image ? elf_getdata(elf_section_of_type(image, SHT_DYNSYM, &section), NULL) : NULL;
    if (!data)
        return fail(
            error,
            "%s: --client needs a dynamically linked ELF program or plugin, and this is none",
            path);
    GElf_Sym entry;
    for (int i = 1; gelf_getsym(data, i, &entry); i++)
        if (!undefined_only || entry.st_shndx == SHN_UNDEF)
            g_hash_table_add(names, (void *)g_intern_string(
                                        elf_strptr(image->elf, section.sh_link, entry.st_name)));
    const Dynamic *dynamic = dynamic_read(arena, path, NULL);
    for (guint i = 0; dynamic && i < dynamic->needed->len; i++)
        g_hash_table_add(names, dynamic->needed->pdata[i]);
    g_hash_table_remove(names, NULL);
    return true;
}
