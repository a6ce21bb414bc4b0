#include "binary/symbols.h"

#include "base/error.h"
#include "base/words.h"
#include "model/cxx_names.h"

#include <string.h>

enum {
    VERSION_HIDDEN = 0x8000
};

typedef struct {
    const ElfImage *image;
    Model *model;
    Elf_Data *versions, *section_indexes;
    GHashTable *version_names; /* index -> name */
    GElf_Phdr relro;
    bool symbolic;
} Table;

static void read_dynamic(Table *table)
{
    const ElfImage *image = table->image;
    GElf_Shdr section;
    Elf_Data *data = elf_getdata(elf_section_of_type(image, SHT_DYNAMIC, &section), NULL);
    GElf_Dyn entry;
    for (int i = 0; data && gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag == DT_SONAME)
            table->model->soname = arena_string(
                table->model->arena, elf_strptr(image->elf, section.sh_link, entry.d_un.d_val));
        if (entry.d_tag == DT_NEEDED && elf_strptr(image->elf, section.sh_link, entry.d_un.d_val))
            strings_add(table->model->needed,
                        elf_strptr(image->elf, section.sh_link, entry.d_un.d_val));
        table->symbolic |= entry.d_tag == DT_SYMBOLIC ||
                           (entry.d_tag == DT_FLAGS && (entry.d_un.d_val & DF_SYMBOLIC));
    }
}

static bool read_version_names(Table *table)
{
    GElf_Shdr section;
    Elf_Data *data = elf_getdata(elf_section_of_type(table->image, SHT_GNU_verdef, &section), NULL);
    GElf_Verdef definition = {.vd_next = 1};
    for (uint64_t offset = 0; data && definition.vd_next; offset += definition.vd_next) {
        GElf_Verdaux first;
        if (offset > INT32_MAX || !gelf_getverdef(data, (int)offset, &definition) ||
            !gelf_getverdaux(data, (int)((offset + definition.vd_aux) & INT32_MAX), &first))
            return false;
        const char *name =
            g_intern_string(elf_strptr(table->image->elf, section.sh_link, first.vda_name));
        if (!name)
            return false;
        if (definition.vd_flags & VER_FLG_BASE)
            continue;
        g_hash_table_insert(table->version_names, GUINT_TO_POINTER(definition.vd_ndx),
                            (void *)name);
        strings_add(table->model->versions, name);
    }
    return true;
}

static bool is_exported(const GElf_Sym *entry, const char *name)
{
    int type = GELF_ST_TYPE(entry->st_info);
    int visibility = GELF_ST_VISIBILITY(entry->st_other);
    if (GELF_ST_BIND(entry->st_info) == STB_LOCAL || entry->st_shndx == SHN_UNDEF ||
        entry->st_shndx == SHN_ABS || visibility == STV_HIDDEN || visibility == STV_INTERNAL ||
        type == STT_SECTION || type == STT_FILE || !*name)
        return false;
    /* Linkers add these marks to every file, and each linker its own choice of them. */
    return name[0] != '_' ||
           !is_one_of(name, "_init _fini _edata _end __bss_start __bss_start__ __bss_end__ "
                            "_bss_end__ __end__ _etext _ftext _fdata _fbss _gp");
}

static Export describe(const Table *table, int index, const GElf_Sym *entry, size_t section_index,
                       const char *name)
{
    Arena *arena = table->model->arena;
    const GElf_Ehdr *header = &table->image->header;
    GElf_Shdr section = {.sh_flags = SHF_WRITE};
    if (entry->st_shndx != SHN_COMMON)
        gelf_getshdr(elf_getscn(table->image->elf, section_index), &section);
    int type = GELF_ST_TYPE(entry->st_info);
    bool function = type == STT_FUNC || type == STT_GNU_IFUNC ||
                    (type == STT_NOTYPE && (section.sh_flags & SHF_EXECINSTR));
    uint64_t address = entry->st_value + (header->e_type == ET_REL ? section.sh_addr : 0);
    if (function && header->e_machine == EM_ARM)
        address &= ~(uint64_t)1; /* the low bit marks Thumb code */

    Symbol *symbol = ARENA_NEW(arena, Symbol);
    *symbol = (Symbol){
        .name = arena_string(arena, name),
        .kind = function ? SYMBOL_FUNCTION : SYMBOL_OBJECT,
        .size_bytes = function ? 0 : entry->st_size,
        .copy = GELF_ST_BIND(entry->st_info) != STB_GLOBAL && name_is_mangled(name) ? COPY_LIKELY
                                                                                    : COPY_NONE,
        .thread_local = type == STT_TLS,
        .binds_locally = !function && type != STT_TLS &&
                         (table->symbolic || GELF_ST_VISIBILITY(entry->st_other) == STV_PROTECTED),
        .read_only = !function && type != STT_TLS &&
                     (!(section.sh_flags & SHF_WRITE) ||
                      address - table->relro.p_vaddr < table->relro.p_memsz ||
                      g_str_has_prefix(elf_section_name(table->image, &section), ".data.rel.ro")),
    };
    GElf_Versym version = 0;
    char *at = strchr(symbol->name, '@');
    if (table->versions && gelf_getversym(table->versions, index, &version)) {
        symbol->version =
            g_hash_table_lookup(table->version_names, GUINT_TO_POINTER(version & ~VERSION_HIDDEN));
        symbol->superseded = version & VERSION_HIDDEN;
        symbol->first_version = (version & ~VERSION_HIDDEN) == VER_NDX_GLOBAL + 1;
    } else if (at) {
        /* Before linking, the version is part of the name. */
        symbol->superseded = at[1] != '@';
        symbol->version = at + 2 - symbol->superseded;
        *at = '\0';
    }
    return (Export){.symbol = symbol,
                    .address = address,
                    .has_address = entry->st_shndx != SHN_COMMON,
                    .indirect = type == STT_GNU_IFUNC,
                    .linked = header->e_type != ET_REL};
}

bool symbols_read(const ElfImage *image, Model *model, GArray *exports, GError **error)
{
    g_autoptr(GHashTable) version_names = g_hash_table_new(NULL, NULL);
    Table table = {.image = image, .model = model, .version_names = version_names};
    GElf_Shdr section;
    GElf_Shdr other;
    Elf_Scn *found = elf_section_of_type(image, SHT_DYNSYM, &section);
    if (found) {
        table.versions = elf_getdata(elf_section_of_type(image, SHT_GNU_versym, &other), NULL);
    } else {
        found = elf_section_of_type(image, SHT_SYMTAB, &section);
        table.section_indexes =
            elf_getdata(elf_section_of_type(image, SHT_SYMTAB_SHNDX, &other), NULL);
    }
    if (!found)
        return image->header.e_type == ET_REL ||
               fail(error,
                    "%s: has no symbol table; give the file as it was before it was stripped",
                    image->name);
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(image->elf, i, &segment); i++)
        if (segment.p_type == PT_GNU_RELRO)
            table.relro = segment;
    read_dynamic(&table);
    Elf_Data *data = elf_getdata(found, NULL);
    if (!data || !read_version_names(&table))
        return fail_corrupt(error, image->name, "its symbol table is not valid");

    GElf_Sym entry;
    Elf32_Word large_index = 0;
    for (int i = 0; gelf_getsymshndx(data, table.section_indexes, i, &entry, &large_index); i++) {
        const char *name = elf_strptr(image->elf, section.sh_link, entry.st_name);
        if (!name)
            return fail_corrupt(error, image->name, "a symbol has no valid name");
        if (strcmp(name, "__gnu_lto_slim") == 0)
            return fail_with(error, ERROR_UNSUPPORTED,
                             "%s: not supported: an LTO object holds no code yet\n"
                             "  give the linked library, or compile with -ffat-lto-objects",
                             image->name);
        if (!is_exported(&entry, name))
            continue;
        Export export = describe(&table, i, &entry,
                                 entry.st_shndx == SHN_XINDEX ? large_index : entry.st_shndx, name);
        g_ptr_array_add(model->symbols, export.symbol);
        g_array_append_val(exports, export);
    }
    return true;
}
