#include "package/unpack.h"

#include "base/error.h"
#include "base/lexer.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

typedef struct {
    const char *package, *folder;
    Strings *links; /* each link's path, then its target's; both start at the package's root */
    int64_t bytes, entries;
} Unpacker;

bool path_is_package(const char *path)
{
    return text_matches(path, "\\.([du]?deb|rpm|conda|tar(\\.\\w+)?|tgz|txz|tbz2)$") &&
           !path_is_folder(path);
}

/* Other filters would start programs. */
static Archive *archive_new(void)
{
    Archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_lzma(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_filter_rpm(archive);
    archive_read_support_format_ar(archive);
    archive_read_support_format_cpio(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip(archive);
    return archive;
}

static bool fail_damaged(const Unpacker *unpacker, Archive *archive, GError **error)
{
    const char *cause = archive_error_string(archive);
    return fail(error, "%s: the package is damaged or cut short: %s\n  download or build it again",
                unpacker->package, cause ? cause : "it ends too soon");
}

static bool is_wanted(const char *name)
{
    return path_role(name) != ROLE_NONE || strstr(name, "/include/") ||
           strstr(name, "/lib/debug/") || g_str_has_suffix(name, ".pc") ||
           g_str_has_suffix(name, ".debug") || g_str_has_suffix(name, ".dwp") ||
           g_str_has_suffix(name, ".def");
}

static bool within_limits(Unpacker *unpacker, int64_t bytes, GError **error)
{
    if (bytes > ((int64_t)LIMIT_PACKAGE_GIB << 30) - unpacker->bytes ||
        unpacker->entries > LIMIT_PACKAGE_ENTRIES)
        return fail(error,
                    "%s: it unpacks to more than the limit of %d GiB or %d files\n  unpack it "
                    "yourself, and give the folder",
                    unpacker->package, LIMIT_PACKAGE_GIB, LIMIT_PACKAGE_ENTRIES);
    return true;
}

/* NULL where there is no such file. */
static char *digest_of(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
}

/* Links are made last, so no file is written through one. */
static bool write_file(Unpacker *unpacker, Archive *archive, const char *name, GError **error)
{
    g_autofree char *path = g_strconcat(unpacker->folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *earlier = digest_of(path);
    int file = g_mkdir_with_parents(parent, 0700) == 0
                   ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)
                   : -1;
    bool written = file >= 0;
    const void *block = NULL;
    size_t length = 0;
    la_int64_t offset = 0;
    int status = ARCHIVE_OK;
    /* The holes of a sparse file stay holes. The end is at the offset that comes with EOF. */
    while (written &&
           (status = archive_read_data_block(archive, &block, &length, &offset)) == ARCHIVE_OK &&
           within_limits(unpacker, offset, NULL))
        written = pwrite(file, block, length, offset) == (ssize_t)length;
    written = written && (status != ARCHIVE_EOF || offset <= lseek(file, 0, SEEK_END) ||
                          ftruncate(file, offset) == 0);
    int cause = errno;
    int64_t bytes = MAX(offset, lseek(file, 0, SEEK_END));
    if (file >= 0)
        close(file);
    if (!written)
        return fail(error, "%s: cannot unpack %s: %s\n  make room in TMPDIR", unpacker->package,
                    name + 1, g_strerror(cause));
    if (!within_limits(unpacker, bytes, error))
        return false;
    unpacker->bytes += bytes;
    if (status != ARCHIVE_EOF)
        return fail_damaged(unpacker, archive, error);
    g_autofree char *later = earlier ? digest_of(path) : NULL;
    if (g_strcmp0(earlier, later) != 0)
        return fail(error,
                    "%s: its %s differs from that of an earlier package of the same release\n  "
                    "give one version of each package",
                    unpacker->package, name + 1);
    return true;
}

static la_ssize_t read_inner(Archive *inner G_GNUC_UNUSED, void *outer, const void **block)
{
    size_t length = 0;
    la_int64_t offset = 0;
    int status = archive_read_data_block(outer, block, &length, &offset);
    return status == ARCHIVE_EOF ? 0 : status < ARCHIVE_WARN ? -1 : (la_ssize_t)length;
}

static bool unpack_entries(Unpacker *unpacker, Archive *archive, bool is_outer, GError **error);

/* A .deb and a .conda hold their files in an inner archive. */
static bool unpack_inner(Unpacker *unpacker, Archive *outer, GError **error)
{
    g_autoptr(Archive) inner = archive_new();
    return archive_read_open(inner, outer, NULL, read_inner, NULL) == ARCHIVE_OK
               ? unpack_entries(unpacker, inner, false, error)
               : fail_damaged(unpacker, inner, error);
}

/* Each name is made absolute first, where .. stops at the package's root. */
static bool unpack_entry(Unpacker *unpacker, Archive *archive, struct archive_entry *entry,
                         GError **error)
{
    g_autofree char *written = g_strconcat("/./", archive_entry_pathname(entry), NULL);
    g_autofree char *name = g_canonicalize_filename(written, "/");
    const char *symbolic = archive_entry_symlink(entry);
    const char *hard = archive_entry_hardlink(entry);
    /* In cpio the last name of a linked file has the data. */
    bool has_data = archive_entry_size(entry) > 0;
    if (symbolic || hard) {
        const char *target = symbolic ? symbolic : hard;
        g_autofree char *joined = g_strconcat(
            "/./", symbolic && *target != '/' ? path_folder(name) : "", "/", target, NULL);
        const char *other = intern_take(g_canonicalize_filename(joined, "/"));
        strings_add(unpacker->links, name);
        strings_add(unpacker->links, other);
        return symbolic || !has_data || !is_wanted(other) ||
               write_file(unpacker, archive, other, error);
    }
    if (archive_entry_filetype(entry) == AE_IFREG && is_wanted(name))
        return write_file(unpacker, archive, name, error);
    unpacker->bytes += archive_entry_size(entry);
    return true;
}

static bool is_inner_archive(const char *name)
{
    return wildcard_matches("data.tar*", name) || wildcard_matches("pkg-*.tar*", name);
}

static bool unpack_entries(Unpacker *unpacker, Archive *archive, bool is_outer, GError **error)
{
    struct archive_entry *entry = NULL;
    for (int status; (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        const char *name = status >= ARCHIVE_WARN ? archive_entry_pathname(entry) : NULL;
        if (!name)
            return fail_damaged(unpacker, archive, error);
        unpacker->entries++;
        int format = archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK;
        bool is_wrapper = is_outer && (format == ARCHIVE_FORMAT_AR || format == ARCHIVE_FORMAT_ZIP);
        if (!within_limits(unpacker, archive_entry_size(entry), error))
            return false;
        if (is_wrapper && !is_inner_archive(name))
            continue;
        if (is_wrapper ? !unpack_inner(unpacker, archive, error)
                       : !unpack_entry(unpacker, archive, entry, error))
            return false;
    }
    return true;
}

/* Every link leads to a place below the folder, so whatever is made through one stays there. */
static void make_links(const Unpacker *unpacker)
{
    for (guint i = 0; i < unpacker->links->len; i += 2) {
        g_autofree char *path = g_strconcat(unpacker->folder, unpacker->links->pdata[i], NULL);
        g_autofree char *target =
            g_strconcat(unpacker->folder, unpacker->links->pdata[i + 1], NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        /* A name that another package has taken keeps its file. */
        if ((is_wanted(unpacker->links->pdata[i]) || path_is_folder(target)) &&
            g_mkdir_with_parents(parent, 0700) == 0 && symlink(target, path) != 0)
            continue;
    }
}

bool packages_unpack(const Strings *paths, const char *folder, GError **error)
{
    g_autoptr(Strings) links = g_ptr_array_new();
    Unpacker unpacker = {.folder = folder, .links = links};
    EACH (const char, path, paths) {
        g_autoptr(Archive) archive = archive_new();
        unpacker.package = path;
        if (archive_read_open_filename(archive, path, 1 << 16) != ARCHIVE_OK)
            return fail_damaged(&unpacker, archive, error);
        if (!unpack_entries(&unpacker, archive, true, error))
            return false;
    }
    make_links(&unpacker);
    return true;
}
