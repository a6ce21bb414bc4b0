/* The copy has the shape of the whole file system, so that every relative path means the same in
 * it. The tree's own folders are real copies, as a build may write to any of them. In the files of
 * the build folder, each absolute path into the tree gets the copy's prefix, and what the compiler
 * has made there is left out.
 *
 * A build may also reach what lies beside the way down to the tree, as a Makefile does that writes
 * ../include/table.h. To copy all of that would take too long, and a link would let the build write
 * there. So each is at first a link to nowhere. If the build follows one, the next copy has it. */
#include "buildtree/mirror.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"
#include "buildtree/copied_times.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

/* A build does not write data of this size, so a link will do for it. */
enum {
    LARGEST_BINARY_BYTES = 4 << 20,
    HEAD_BYTES = 4096,
};

typedef struct {
    Arena *arena;
    const char *prefix;
    const Site *site;
    const SiteFiles *files;
    const Strings *opened;
    Strings *moves; /* each path that the tree's files may have for it, before the real one */
    GHashTable *mirrored;
    GPtrArray *copies; /* Mirrored: the files among those */
    atomic_int failure;
} Mirror;

static bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || (character & 0x80) ||
           (character && strchr("_.+~-", character));
}

/* "/src" is a whole path in -I/src and in "/src", but not in lib/src, $(top)/src or "$top"/src. */
static bool starts_path(const char *text, const char *at)
{
    const char *word = at;
    while (word > text && is_name_character(word[-1]))
        word--;
    if (word < at || at == text)
        return at == text || (*word == '-' && (word == text || word[-1] != '/'));
    bool closes_quote = strchr("\"'`", at[-1]) && at - 1 > text &&
                        (is_name_character(at[-2]) || strchr(")}", at[-2])) &&
                        !(at - 2 > text && at[-3] == '-');
    return !strchr(")}@*>", at[-1]) && !closes_quote;
}

GString *mirror_moved_text(const char *prefix, const Strings *moves, const char *text)
{
    size_t count = moves->len / 2;
    g_autofree const char **next = g_new(const char *, count);
    for (size_t i = 0; i < count; i++)
        next[i] = strstr(text, moves->pdata[2 * i]);
    GString *out = NULL;
    const char *done = text;
    for (;;) {
        size_t first = 0;
        for (size_t i = 1; i < count; i++)
            first = next[i] && (!next[first] || next[i] < next[first]) ? i : first;
        const char *at = next[first];
        if (!at)
            return out ? g_string_append(out, done) : NULL;
        const char *spelling = moves->pdata[2 * first];
        next[first] = strstr(at + 1, spelling);
        if (at < done || is_name_character(at[strlen(spelling)]) || !starts_path(text, at))
            continue;
        out = g_string_append_len(out ? out : g_string_new(""), done, at - done);
        g_string_append(g_string_append(out, prefix), moves->pdata[2 * first + 1]);
        done = at + strlen(spelling);
    }
}

bool file_set_unread(const char *path, struct timespec modified)
{
    return utimensat(AT_FDCWD, path, (struct timespec[]){{MIRROR_UNREAD, 0}, modified},
                     AT_SYMLINK_NOFOLLOW) == 0;
}

bool mirrored_set_unread(Mirrored *file, const char *copy)
{
    struct stat status;
    bool is_set = file_set_unread(copy, file->modified) && lstat(copy, &status) == 0;
    if (is_set)
        file->changed = status.st_ctim;
    return is_set;
}

static bool make_link(const Mirror *mirror, Mirrored *file, const char *target, bool leads_outside)
{
    g_autofree char *copy = g_strconcat(mirror->prefix, file->stamp.path, NULL);
    file->is_link = true;
    file->leads_outside = leads_outside;
    return symlink(target, copy) == 0 && mirrored_set_unread(file, copy);
}

static bool is_compiled(const char *path, const char *head)
{
    return path_role(path) == ROLE_LIBRARY || g_str_has_suffix(path, ".la") ||
           g_str_has_prefix(head, "\177ELF") || g_str_has_prefix(head, "!<arch>") ||
           g_str_has_prefix(head, "BC\xC0");
}

static bool write_copy(const char *copy, const char *data, size_t length, mode_t mode)
{
    int descriptor = open(copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (mode & 0777) | 0600);
    for (ssize_t count = 0; descriptor >= 0 && length > 0 && count >= 0;) {
        count = write(descriptor, data, length);
        data += MAX(count, 0);
        length -= (size_t)MAX(count, 0);
    }
    return descriptor >= 0 && close(descriptor) == 0 && length == 0;
}

/* A file that cannot be read is missing in the copy, and the build says so if it needs the file. */
static bool copy_file(const Mirror *mirror, Mirrored *file)
{
    const char *path = file->stamp.path;
    char head[HEAD_BYTES + 1] = {0};
    struct stat status;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t head_bytes = descriptor >= 0 && fstat(descriptor, &status) == 0
                             ? read(descriptor, head, HEAD_BYTES)
                             : -1;
    if (descriptor >= 0)
        close(descriptor);
    bool is_built = path_below(path, mirror->site->build_folder) != NULL;
    if (head_bytes < 0 || (is_built && is_compiled(path, head)))
        return true;
    file->modified = status.st_mtim;
    bool is_text = strlen(head) == (size_t)head_bytes;
    if (status.st_size > (is_text ? LIMIT_JSON_BYTES : LARGEST_BINARY_BYTES) && !is_built)
        return make_link(mirror, file, path, true);
    size_t length = (size_t)head_bytes;
    g_autofree char *data =
        head_bytes == status.st_size ? NULL : file_read(path, LIMIT_JSON_BYTES, &length, NULL);
    if (!data && head_bytes != status.st_size)
        return true;
    const char *bytes = data ? data : head;
    file->stamp = stamp_of_bytes(path, &status, bytes, length);
    g_autoptr(GString) moved = is_built && strlen(bytes) == length
                                   ? mirror_moved_text(mirror->prefix, mirror->moves, bytes)
                                   : NULL;
    g_autofree char *copy = g_strconcat(mirror->prefix, path, NULL);
    return write_copy(copy, moved ? moved->str : bytes, moved ? moved->len : length,
                      status.st_mode) &&
           mirrored_set_unread(file, copy);
}

static void copy_one(void *file, void *context)
{
    Mirror *mirror = context;
    if (!mirror->failure && !copy_file(mirror, file))
        mirror->failure = errno;
}

static Mirrored *enter(const Mirror *mirror, const char *path)
{
    Mirrored *file = ARENA_NEW(mirror->arena, Mirrored);
    *file = (Mirrored){.stamp.path = path, .modified.tv_sec = MIRROR_UNREAD};
    g_hash_table_insert(mirror->mirrored, (void *)path, file);
    return file;
}

static bool make_folder(const Mirror *mirror, const char *path)
{
    g_autofree char *copy = g_strconcat(mirror->prefix, path, NULL);
    return mkdir(copy, 0700) == 0 || errno == EEXIST;
}

static bool copy_link(const Mirror *mirror, const char *path)
{
    g_autofree char *target = g_file_read_link(path, NULL);
    if (!target ||
        (path_role(path) == ROLE_LIBRARY && path_below(path, mirror->site->build_folder)))
        return true;
    const char *real = path_real(path_from(path_folder(path), target));
    bool inside = path_below_any(real, mirror->files->roots) != NULL;
    g_autofree char *moved = g_strconcat(inside ? mirror->prefix : "", real, NULL);
    Mirrored *link = enter(mirror, path);
    struct stat status;
    if (lstat(path, &status) == 0)
        link->modified = status.st_mtim;
    return make_link(mirror, link, inside && !g_path_is_absolute(target) ? target : moved, !inside);
}

/* A build may ask git for its version, and git may then write the index. So only the folders with
 * much in them are links. A change there shows in the references too. */
static bool copy_repository(const Mirror *mirror, const char *folder, bool is_top)
{
    g_autoptr(Strings) names = folder_entries(folder);
    bool copied = make_folder(mirror, folder);
    EACH (const char, name, names) {
        const char *path = path_from(folder, name);
        if (path_is_file(path))
            g_ptr_array_add(mirror->copies, enter(mirror, path));
        else if (!is_top || g_str_equal(name, "refs"))
            copied = copied && copy_repository(mirror, path, false);
        else
            copied = copied && make_link(mirror, enter(mirror, path), path, false);
    }
    return copied;
}

static bool leads_to_root(const Mirror *mirror, const char *path)
{
    EACH (const char, root, mirror->files->roots)
        if (path_below(root, path))
            return true;
    return false;
}

static bool link_neighbour(const Mirror *mirror, const char *path)
{
    /* The copy's own folder has another name each time, so opening it would never end. */
    if (path == path_folder(mirror->prefix))
        return true;
    Mirrored *file = enter(mirror, path);
    file->is_closed =
        mirror->opened && !strings_have(mirror->opened, path) &&
        !is_one_of(path, "/bin /dev /etc /lib /lib64 /opt /proc /sbin /sys /usr /var");
    return make_link(mirror, file, file->is_closed ? "/dev/null/closed" : path, true);
}

static bool make_way_down(const Mirror *mirror, const char *folder)
{
    if (path_below_any(folder, mirror->files->roots))
        return true;
    g_autoptr(Strings) names = folder_entries(folder);
    /* A folder may let one pass and not be listed. */
    EACH (const char, root, mirror->files->roots) {
        const char *below = path_below(root, folder);
        if (below)
            strings_add_once(names, intern_take(g_strndup(below, strcspn(below, "/"))));
    }
    bool made = make_folder(mirror, folder);
    EACH (const char, name, names) {
        const char *path = path_from(folder, name);
        made = made && (leads_to_root(mirror, path) ? make_way_down(mirror, path)
                        : g_str_equal(name, ".git") && path_is_folder(path)
                            ? copy_repository(mirror, path, true)
                            : link_neighbour(mirror, path));
    }
    return made;
}

GHashTable *mirror_make(Arena *arena, const char *prefix, const Site *site, const SiteFiles *files,
                        const Strings *opened, const Workers *workers, GError **error)
{
    Mirror mirror = {arena,
                     prefix,
                     site,
                     files,
                     opened,
                     arena_list(arena),
                     arena_table(arena, NULL, NULL),
                     arena_list(arena),
                     0};
    strings_add_all(mirror.moves, site->aliases);
    EACH (char, root, files->roots)
        strings_add_vector(mirror.moves, (char *[]){root, root, NULL});
    bool made = make_way_down(&mirror, "/");
    EACH (const char, folder, files->folders)
        made = made && make_folder(&mirror, folder);
    EACH (const char, link, files->links)
        made = made && copy_link(&mirror, link);
    EACH (const char, folder, files->repositories)
        made = made && copy_repository(&mirror, folder, true);
    mirror.failure = made ? 0 : errno;
    EACH (const char, path, files->files)
        g_ptr_array_add(mirror.copies, enter(&mirror, path));
    parallel_map(workers, "copying the tree", mirror.copies, copy_one, &mirror);
    GPtrArray *restored = arena_list(arena);
    copied_times_restore(site, mirror.copies, restored);
    EACH (Mirrored, file, restored) {
        g_autofree char *copy = g_strconcat(prefix, file->stamp.path, NULL);
        if (!mirror.failure && !mirrored_set_unread(file, copy))
            mirror.failure = errno;
    }
    return mirror.failure ? fail_null(error, "%s", g_strerror(mirror.failure)) : mirror.mirrored;
}

bool mirrored_is_unchanged(const Mirrored *file, const struct stat *status)
{
    return file_times_compare(status->st_mtim, file->modified) == 0 &&
           file_times_compare(status->st_ctim, file->changed) == 0;
}
