#include "binary/elf_file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/list.h"
#include "base/paths.h"
#include "base/slice.h"
#include "base/words.h"
#include "binary/content.h"

#include <ar.h>
#include <elfutils/libdwfl.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool fail_corrupt(GError **error, const char *name, const char *what)
{
    return fail(error, "%s: corrupt: %s\n  build or copy the file again", name,
                what ? what : "it cannot be read");
}

static bool fail_cut_short(GError **error, const char *name, const char *what)
{
    return fail(error,
                "%s: cut short (truncated): it ends inside %s\n  build or copy the file again",
                name, what);
}

static bool fits(uint64_t offset, uint64_t bytes, size_t size)
{
    return offset <= size && bytes <= size - offset;
}

/* libelf takes a file whose section table is missing for one that has no sections. */
static bool check_whole(ElfImage *image, GError **error)
{
    size_t size = 0;
    elf_rawfile(image->elf, &size);
    if (elf_kind(image->elf) != ELF_K_ELF || !gelf_getehdr(image->elf, &image->header))
        return size < sizeof(Elf64_Ehdr)
                   ? fail_cut_short(error, image->name, "the ELF header")
                   : fail_corrupt(error, image->name, "its ELF header is not valid");
    const GElf_Ehdr *header = &image->header;
    if (!fits(header->e_shoff, (uint64_t)header->e_shnum * header->e_shentsize, size))
        return fail_cut_short(error, image->name, "the section table");
    size_t names = 0;
    if (elf_getshdrstrndx(image->elf, &names) != 0)
        return fail_corrupt(error, image->name, elf_errmsg(-1));
    for (Elf_Scn *at = NULL; (at = elf_nextscn(image->elf, at));) {
        GElf_Shdr section;
        if (!gelf_getshdr(at, &section) || !elf_strptr(image->elf, names, section.sh_name))
            return fail_corrupt(error, image->name, "its section table is not valid");
        if (section.sh_type != SHT_NOBITS && !fits(section.sh_offset, section.sh_size, size))
            return fail_cut_short(error, image->name, elf_section_name(image, &section));
    }
    return true;
}

static void close_descriptor(void *descriptor)
{
    close(*(int *)descriptor);
}

static void end_elf(void *elf)
{
    elf_end(elf);
}

/* The mapping is private because the debug sections are edited in memory. */
static Elf *begin(Arena *arena, const char *path, int *descriptor, GError **error)
{
    elf_version(EV_CURRENT);
    *descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*descriptor < 0)
        return fail_null(error, "%s: %s", path, g_strerror(errno));
    arena_own(arena, arena_copy(arena, descriptor, sizeof *descriptor), close_descriptor);
    Elf *elf = arena_own(arena, elf_begin(*descriptor, ELF_C_READ_MMAP_PRIVATE, NULL), end_elf);
    if (!elf)
        fail(error, "%s: cut short (truncated) or corrupt: %s\n  build or copy the file again",
             path, elf_errmsg(-1));
    return elf;
}

static ElfImage *new_image(Arena *arena, const char *name, Elf *elf, GError **error)
{
    ElfImage *image = ARENA_NEW(arena, ElfImage);
    *image = (ElfImage){.name = arena_string(arena, name), .elf = elf};
    return check_whole(image, error) ? image : NULL;
}

ElfImage *elf_open(Arena *arena, const char *path, GError **error)
{
    int descriptor = -1;
    Elf *elf = begin(arena, path, &descriptor, error);
    return elf ? new_image(arena, path, elf, error) : NULL;
}

/* libdwfl passes over a member that it cannot read, so each is looked at first. */
static bool check_archive(Arena *arena, const char *path, guint *objects, GError **error)
{
    int descriptor = -1;
    Elf *archive = begin(arena, path, &descriptor, error);
    if (!archive)
        return false;
    size_t size = 0;
    const char *bytes = elf_rawfile(archive, &size);
    uint64_t end = SARMAG;
    for (Elf_Cmd command = ELF_C_READ_MMAP_PRIVATE; command != ELF_C_NULL;) {
        Elf *member = elf_begin(descriptor, command, archive);
        const Elf_Arhdr *header = member ? elf_getarhdr(member) : NULL;
        if (!header) {
            elf_end(member);
            break;
        }
        uint64_t base = (uint64_t)elf_getbase(member);
        end =
            base + g_ascii_strtoull(((const struct ar_hdr *)(bytes + base) - 1)->ar_size, NULL, 10);
        g_autofree char *name = g_strdup_printf("%s(%s)", path, header->ar_name);
        bool index = header->ar_name[0] == '/';
        bool whole = end > size ? fail_cut_short(error, path, header->ar_name)
                     : index    ? true
                     : elf_kind(member) == ELF_K_ELF
                         ? new_image(arena, name, member, error) != NULL
                         : fail_with(error, ERROR_UNSUPPORTED,
                                     "%s: not supported: it is not an ELF object", name);
        *objects += !index;
        command = elf_next(member);
        elf_end(member);
        if (!whole)
            return false;
    }
    return end + 1 >= size || fail_cut_short(error, path, "a member");
}

/* Separate debug files are looked for elsewhere, and never over the network. */
static int find_nothing(Dwfl_Module *module G_GNUC_UNUSED, void **data G_GNUC_UNUSED,
                        const char *name G_GNUC_UNUSED, Dwarf_Addr base G_GNUC_UNUSED,
                        const char *file G_GNUC_UNUSED, const char *link G_GNUC_UNUSED,
                        GElf_Word crc G_GNUC_UNUSED, char **found G_GNUC_UNUSED)
{
    return -1;
}

static int collect_module(Dwfl_Module *module, void **data G_GNUC_UNUSED,
                          const char *name G_GNUC_UNUSED, Dwarf_Addr start G_GNUC_UNUSED,
                          void *modules)
{
    g_ptr_array_add(modules, module);
    return DWARF_CB_OK;
}

bool elf_has_debug_info(const ElfImage *image)
{
    GElf_Shdr section;
    for (Elf_Scn *at = NULL; (at = elf_nextscn(image->elf, at));)
        if (gelf_getshdr(at, &section) && section.sh_type != SHT_NOBITS &&
            wildcard_matches(".*debug_info", elf_section_name(image, &section)) &&
            !strstr(elf_section_name(image, &section), "lto"))
            return true;
    return false;
}

static bool open_relocated(Arena *arena, const char *path, guint objects, GPtrArray *images,
                           GError **error)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_nothing,
                                             .section_address = dwfl_offline_section_address};
    Dwfl *session = arena_own(arena, dwfl_begin(&callbacks), (GDestroyNotify)dwfl_end);
    g_autoptr(GPtrArray) modules = g_ptr_array_new();
    if (objects == 0)
        return fail(error, "%s: an archive with no objects in it", path);
    if (!dwfl_report_offline(session, "", path, -1) || dwfl_report_end(session, NULL, NULL) != 0 ||
        dwfl_getmodules(session, collect_module, modules, 0) != 0 || modules->len != objects)
        return fail_corrupt(error, path, dwfl_errmsg(-1));
    EACH (Dwfl_Module, module, modules) {
        Dwarf_Addr bias = 0;
        const char *name = NULL;
        dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, &name, NULL);
        /* Asking for the DWARF is what relocates it. */
        const char *problem = dwfl_module_getdwarf(module, &bias) ? NULL : dwfl_errmsg(-1);
        Elf *elf = dwfl_module_getelf(module, &bias);
        ElfImage *image = elf ? new_image(arena, name ? name : path, elf, error) : NULL;
        if (!elf)
            return fail_corrupt(error, path, dwfl_errmsg(-1));
        if (!image)
            return false;
        image->unrelocated = problem && image->header.e_machine == EM_MIPS;
        if (problem && !image->unrelocated && elf_has_debug_info(image))
            return fail(error,
                        "%s: corrupt, or an object for a machine that libdw cannot relocate: %s\n"
                        "  build it again, or give the linked library",
                        image->name, problem);
        g_ptr_array_add(images, image);
    }
    return true;
}

/* A thin archive holds its index and its table of names. Its other members are only headers, which
 * name files beside it. */
static bool open_thin(Arena *arena, const char *path, GPtrArray *images, GError **error)
{
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_JSON_BYTES, &size, error);
    Slice names = {"", 0};
    for (size_t at = SARMAG; bytes && at < size;) {
        const struct ar_hdr *header = (const void *)(bytes + at);
        if (!fits(at, sizeof *header, size))
            return fail_cut_short(error, path, "a member");
        at += sizeof *header;
        uint64_t length = g_ascii_strtoull(header->ar_size, NULL, 10);
        uint64_t start = g_ascii_strtoull(header->ar_name + 1, NULL, 10);
        if (header->ar_name[0] == '/' && !g_ascii_isdigit(header->ar_name[1])) {
            if (!fits(at, length, size))
                return fail_cut_short(error, path, "its table of names");
            names = header->ar_name[1] == '/' ? (Slice){bytes + at, length} : names;
            at += length + length % 2;
            continue;
        }
        const char *end = header->ar_name[0] == '/' && start < names.length
                              ? memmem(names.start + start, names.length - start, "/\n", 2)
                              : NULL;
        if (!end)
            return fail_corrupt(error, path, "a member has no name");
        const char *member =
            path_from(path_folder(path_real(path)),
                      arena_printf(arena, "%.*s", (int)(end - names.start - (ptrdiff_t)start),
                                   names.start + start));
        if (!elf_open(arena, member, error) || !open_relocated(arena, member, 1, images, error))
            return false;
    }
    return bytes && (images->len > 0 || fail(error, "%s: an archive with no objects in it", path));
}

static bool is_thin(const char *path)
{
    char magic[SARMAG + 1] = {0};
    FILE *file = fopen(path, "re");
    bool thin = file && fread(magic, 1, SARMAG, file) == SARMAG && strcmp(magic, THIN_MAGIC) == 0;
    if (file)
        (void)fclose(file);
    return thin;
}

GPtrArray *elf_open_all(Arena *arena, const char *path, GError **error)
{
    GPtrArray *images = arena_list(arena);
    guint objects = 0;
    Content content = file_content(path, NULL);
    if (content == CONTENT_ARCHIVE && is_thin(path))
        return open_thin(arena, path, images, error) ? images : NULL;
    if (content == CONTENT_ARCHIVE)
        return check_archive(arena, path, &objects, error) &&
                       open_relocated(arena, path, objects, images, error)
                   ? images
                   : NULL;
    ElfImage *image = elf_open(arena, path, error);
    if (!image)
        return NULL;
    if (image->header.e_type == ET_REL)
        return open_relocated(arena, path, 1, images, error) ? images : NULL;
    if (image->header.e_type != ET_DYN && image->header.e_type != ET_EXEC) {
        fail_with(error, ERROR_UNSUPPORTED,
                  "%s: not supported: it is a core dump, or no library, program or object", path);
        return NULL;
    }
    g_ptr_array_add(images, image);
    return images;
}

const char *elf_section_name(const ElfImage *image, const GElf_Shdr *section)
{
    size_t names = 0;
    const char *name = elf_getshdrstrndx(image->elf, &names) == 0
                           ? elf_strptr(image->elf, names, section->sh_name)
                           : NULL;
    return name ? name : "";
}

Elf_Scn *elf_section_of_type(const ElfImage *image, GElf_Word type, GElf_Shdr *section)
{
    for (Elf_Scn *at = NULL; (at = elf_nextscn(image->elf, at));)
        if (gelf_getshdr(at, section) && section->sh_type == type)
            return at;
    return NULL;
}

bool elf_is_big_endian(const ElfImage *image)
{
    return image->header.e_ident[EI_DATA] == ELFDATA2MSB;
}

Elf_Data *elf_debug_section(const ElfImage *image, const char *name)
{
    GElf_Shdr section;
    for (Elf_Scn *at = NULL; (at = elf_nextscn(image->elf, at)) && gelf_getshdr(at, &section);) {
        const char *own = strstr(elf_section_name(image, &section), "debug_");
        if (own && section.sh_type == SHT_PROGBITS && strcmp(own + strlen("debug_"), name) == 0)
            return elf_getdata(at, NULL);
    }
    return NULL;
}
