/* The input is read as a package file, and as a .pc file. */
#include "fuzz.h"

#include "base/files.h"
#include "base/scratch.h"
#include "package/pkgconfig.h"
#include "package/unpack.h"

#include <string.h>

enum {
    TAR_BLOCK_BYTES = 512,
    TAR_CHECKSUM_OFFSET = 148,
    TAR_CHECKSUM_BYTES = 8,
    TAR_MAGIC_OFFSET = 257,
    WINDOW_BYTES = 32,
};

static void unpack(const char *path, const char *top)
{
    g_autofree char *parent = g_build_filename(top, "parent", NULL);
    g_autofree char *folder = g_build_filename(parent, "unpacked", NULL);
    g_assert(g_mkdir_with_parents(folder, 0700) == 0);
    g_autoptr(Strings) paths = g_ptr_array_new();
    strings_add(paths, path);
    g_autoptr(GError) error = NULL;
    bool unpacked = packages_unpack(paths, folder, &error);
    fuzz_expect_result_or_error(unpacked, error);
    /* Nothing may be written outside the folder. */
    g_autoptr(Strings) beside = folder_entries(parent);
    g_assert(beside->len == 1);
}

static void read_as_pc_file(const char *path, const char *top)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    const GPtrArray *closure = pkgconfig_closure(arena, path, NULL, &error);
    fuzz_expect_result_or_error(closure != NULL, error);
    Strings *roots = arena_list(arena);
    Strings *flags = arena_list(arena);
    strings_add(roots, top);
    pkgconfig_add_cflags(path, roots, flags);
    EACH (const char, flag, flags)
        g_assert(g_str_has_prefix(flag, "-I") || g_str_has_prefix(flag, "-D"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A finding must not depend on what this machine has installed. */
    g_setenv("PKG_CONFIG_LIBDIR", "", TRUE);
    g_unsetenv("PKG_CONFIG_PATH");
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    g_assert(scratch);
    g_autofree char *path = g_build_filename(scratch->path, "input.pc", NULL);
    g_assert(g_file_set_contents_full(path, (const char *)data, (gssize)size,
                                      G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    unpack(path, scratch->path);
    read_as_pc_file(path, scratch->path);
    return 0;
}

static void mend_tar_checksum(uint8_t *header)
{
    memset(header + TAR_CHECKSUM_OFFSET, ' ', TAR_CHECKSUM_BYTES);
    unsigned sum = 0;
    for (size_t i = 0; i < TAR_BLOCK_BYTES; i++)
        sum += header[i];
    g_snprintf((char *)header + TAR_CHECKSUM_OFFSET, TAR_CHECKSUM_BYTES - 1, "%06o", sum);
}

/* Half of the changes move no byte, and every tar header gets the checksum that lets it be read. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    if (size > WINDOW_BYTES && seed % 2)
        LLVMFuzzerMutate(data + seed / 2 % (size - WINDOW_BYTES), WINDOW_BYTES, WINDOW_BYTES);
    else
        size = LLVMFuzzerMutate(data, size, max_size);
    for (size_t at = 0; at + TAR_BLOCK_BYTES <= size; at++)
        if (memcmp(data + at + TAR_MAGIC_OFFSET, "ustar", strlen("ustar")) == 0)
            mend_tar_checksum(data + at);
    return size;
}
