/* No build system says all that it reads: a configure script may take a version from a header, and
 * a generator may open anything. So the twin asks the file system. Each copy starts with an ancient
 * time of access, which the kernel replaces at the first read. Where it keeps no such times, every
 * file counts as read. */
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "buildtree/twin_state.h"

#include <string.h>

bool file_shows_reads(const char *file)
{
    struct stat status;
    g_autofree char *text = file_set_unread(file, (struct timespec){.tv_nsec = UTIME_OMIT})
                                ? file_read(file, LIMIT_SOURCE_BYTES, NULL, NULL)
                                : NULL;
    return text && stat(file, &status) == 0 && status.st_atime != MIRROR_UNREAD;
}

static const char *stem_of(const char *path)
{
    const char *name = path_name(path);
    const char *suffix = strrchr(name, '.');
    return intern_take(g_strndup(name, suffix ? (size_t)(suffix - name) : strlen(name)));
}

void twin_note_input(Twin *twin, const char *path)
{
    g_hash_table_add(twin->inputs, (void *)g_intern_string(path));
}

void twin_note_prerequisite(Twin *twin, const char *path)
{
    g_hash_table_add(twin->stems, (void *)stem_of(path));
    g_hash_table_add(twin->stems, (void *)g_intern_string(path_name(path)));
}

void twin_note_commands(Twin *twin, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\n\"'`;&|<>()=", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **word = words; *word; word++) {
        if (!(**word == '/' ||
              (g_ascii_isalpha(**word) && !strchr(*word, '/') && path_role(*word) == ROLE_NONE)) ||
            !g_hash_table_add(seen, *word))
            continue;
        g_autofree char *path = **word == '/' ? g_strdup(*word) : g_find_program_in_path(*word);
        if (path && path_is_file(path) && !twin_owns(twin, path))
            twin_note_input(twin, path);
    }
}

bool twin_add_missed(const Twin *twin, Strings *neighbours)
{
    guint before = neighbours->len;
    GHashTableIter each;
    const Mirrored *file = NULL;
    for (g_hash_table_iter_init(&each, twin->mirrored);
         g_hash_table_iter_next(&each, NULL, (void **)&file);) {
        struct stat status;
        if (file->is_closed && lstat(twin_path(twin, file->stamp.path), &status) == 0 &&
            status.st_atime != MIRROR_UNREAD)
            strings_add(neighbours, file->stamp.path);
    }
    return neighbours->len > before;
}

void twin_note_reads(Twin *twin)
{
    GHashTableIter each;
    const char *path = NULL;
    const Mirrored *file = NULL;
    for (g_hash_table_iter_init(&each, twin->mirrored);
         g_hash_table_iter_next(&each, (void **)&path, (void **)&file);) {
        if (file->is_link ? !file->leads_outside || file->is_closed : file->stamp.identity == 0)
            continue;
        g_autofree char *copy = g_strconcat(twin->prefix, path, NULL);
        struct stat status;
        /* A file that was replaced may have been read before that. */
        bool is_there = lstat(copy, &status) == 0 && mirrored_is_unchanged(file, &status);
        bool is_read = is_there && (!twin->shows_reads || status.st_atime != MIRROR_UNREAD);
        if (is_read || !is_there ||
            g_hash_table_contains(twin->stems, stem_of(path)) > file->is_link)
            twin_note_input(twin, path);
    }
}

GVariant *twin_pack_inputs(Twin *twin)
{
    twin_note_reads(twin);
    GVariantBuilder out;
    g_variant_builder_init(&out, G_VARIANT_TYPE("a" STAMP_TYPE));
    GHashTableIter each;
    const char *path = NULL;
    for (g_hash_table_iter_init(&each, twin->inputs);
         g_hash_table_iter_next(&each, (void **)&path, NULL);) {
        const Mirrored *file = g_hash_table_lookup(twin->mirrored, path);
        Stamp stamp = file && file->stamp.identity ? file->stamp : stamp_of_path(path);
        g_variant_builder_add(&out, "(^aytt)", path, (guint64)stamp.identity,
                              (guint64)stamp.content);
    }
    return g_variant_builder_end(&out);
}
