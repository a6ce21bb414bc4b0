/* git lists the entries that differ, and checks the commit's out of a temporary index, so that they
 * pass through the same filters as the working files have. */
#include "revision/changed_files.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/scratch.h"
#include "revision/git_command.h"

#include <string.h>
#include <sys/stat.h>

/* One repository: the checkout, or a submodule of it. */
typedef struct {
    Arena *arena;
    const char *top;
    GString *entries;  /* as update-index --index-info takes them */
    GPtrArray *wanted; /* ChangedFile: one for each of them */
    GPtrArray *out;
} Repository;

static bool add_repository(Arena *arena, const char *top, const char *commit, GPtrArray *out,
                           GError **error);

static void add(const Repository *repository, GPtrArray *list, ChangedFile file)
{
    g_ptr_array_add(list, arena_copy(repository->arena, &file, sizeof file));
}

static void want(const Repository *repository, const RawChange *change)
{
    g_autofree char *name = g_strescape(path_below(change->path, repository->top), NULL);
    g_string_append_printf(repository->entries, "%s %s\t\"%s\"\n", change->old_mode, change->old_id,
                           name);
    add(repository, repository->wanted,
        (ChangedFile){change->path, .moved = change->moved,
                      .is_link = g_str_equal(change->old_mode, LINK_MODE)});
}

/* git also lists a file of which only the times have changed. */
static bool is_as_on_disk(const ChangedFile *file)
{
    struct stat then;
    struct stat now;
    if (file->moved || lstat(file->copy, &then) != 0 || lstat(file->path, &now) != 0 ||
        then.st_size != now.st_size || (then.st_mode ^ now.st_mode) & (S_IFMT | S_IXUSR))
        return false;
    g_autofree char *before = file->is_link ? g_file_read_link(file->copy, NULL)
                                            : file_read(file->copy, LIMIT_JSON_BYTES, NULL, NULL);
    g_autofree char *after = file->is_link ? g_file_read_link(file->path, NULL)
                                           : file_read(file->path, LIMIT_JSON_BYTES, NULL, NULL);
    return before && after && memcmp(before, after, (size_t)now.st_size) == 0;
}

static bool check_out(const Repository *repository, GError **error)
{
    Scratch *scratch = scratch_new(error);
    if (!scratch)
        return false;
    arena_own(repository->arena, scratch, (GDestroyNotify)scratch_free);
    const char *index = path_from(scratch->path, "index");
    const char *folder = path_from(scratch->path, "files");
    g_autoptr(GString) entered =
        git_run(repository->top, index, (char *[]){"update-index", "--index-info", NULL},
                repository->entries->str, error);
    if (!entered)
        return false;
    /* It goes on after a file that it cannot write. */
    g_autofree char *prefix = g_strconcat("--prefix=", folder, "/", NULL);
    g_autoptr(GString) written G_GNUC_UNUSED = git_run(
        repository->top, index, (char *[]){"checkout-index", "--all", prefix, NULL}, "", NULL);
    EACH (ChangedFile, file, repository->wanted) {
        const char *copy = path_from(folder, path_below(file->path, repository->top));
        if (lstat(copy, &(struct stat){0}) == 0)
            file->copy = copy;
        else
            file->loss = "git cannot check it out at that revision; fetch the whole history";
        if (!file->copy || !is_as_on_disk(file))
            g_ptr_array_add(repository->out, file);
    }
    return true;
}

static bool add_submodule(const Repository *repository, const RawChange *change, GError **error)
{
    const char *folder = change->moved ? change->moved : change->path;
    /* What is not checked out is not read on either side. */
    if (!folder_has(folder, ".git"))
        return true;
    folder = path_real(folder);
    const char *commit =
        g_str_equal(change->old_mode, SUBMODULE_MODE)
            ? change->old_id
            : git_line(folder, (char *[]){"hash-object", "-t", "tree", "--stdin", NULL}, error);
    if (!commit || git_line(folder, (char *[]){"cat-file", "-t", (char *)commit, NULL}, NULL))
        return commit && add_repository(repository->arena, folder, commit, repository->out, error);
    const char *loss = arena_printf(repository->arena,
                                    "the submodule %s lacks its commit %.12s; run git fetch in it, "
                                    "with --unshallow if it is shallow",
                                    path_below(folder, repository->top), commit);
    g_autoptr(GString) listing =
        git_output(folder, (char *[]){"ls-files", "--recurse-submodules", "-z", NULL}, error);
    for (const char *at = listing ? listing->str : ""; *at;)
        add(repository, repository->out,
            (ChangedFile){path_from(folder, git_next_field(&at, listing)), .loss = loss});
    return listing != NULL;
}

static bool is_listed(const GPtrArray *files, const char *path)
{
    EACH (const ChangedFile, file, files)
        if (file->path == path)
            return true;
    return false;
}

/* git does not look at a file that is marked assume-unchanged or skip-worktree. Each line is
 * "TAG MODE ID STAGE", a tab and the path. The commit has that id too, unless it is listed already.
 */
static void add_unwatched(const Repository *repository)
{
    g_autoptr(GString) listing =
        git_output(repository->top, (char *[]){"ls-files", "-v", "--stage", "-z", NULL}, NULL);
    for (const char *at = listing ? listing->str : ""; *at;) {
        const char *entry = git_next_field(&at, listing);
        if (*entry != 'S' && !g_ascii_islower(*entry))
            continue;
        g_auto(GStrv) words = g_strsplit_set(entry, " \t", 5);
        const char *path = path_from(repository->top, words[4]);
        if (path_is_file(path) && !is_listed(repository->wanted, path) &&
            !is_listed(repository->out, path))
            want(repository, &(RawChange){words[1], .old_id = words[2], .path = path});
    }
}

static bool add_repository(Arena *arena, const char *top, const char *commit, GPtrArray *out,
                           GError **error)
{
    g_autoptr(GString) listing =
        git_output(top,
                   (char *[]){"diff-index", "--raw", "-z", "-M", "--no-abbrev",
                              "--ignore-submodules=untracked", (char *)commit, "--", NULL},
                   error);
    if (!listing)
        return false;
    g_autoptr(GString) entries = g_string_new("");
    Repository repository = {arena, top, entries, arena_list(arena), out};
    for (const char *at = listing->str; *at == ':';) {
        RawChange change = git_next_change(arena, top, &at, listing);
        if (g_str_equal(change.old_mode, SUBMODULE_MODE) ||
            g_str_equal(change.new_mode, SUBMODULE_MODE)) {
            if (!add_submodule(&repository, &change, error))
                return false;
        } else if (g_str_equal(change.old_mode, NO_MODE)) {
            add(&repository, out, (ChangedFile){.path = change.path});
        } else {
            want(&repository, &change);
        }
    }
    add_unwatched(&repository);
    return repository.wanted->len == 0 || check_out(&repository, error);
}

GPtrArray *changed_files_list(Arena *arena, const char *top, const char *commit, GError **error)
{
    GPtrArray *files = arena_list(arena);
    return add_repository(arena, top, commit, files, error) ? files : NULL;
}
