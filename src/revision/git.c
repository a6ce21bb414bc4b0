#include "revision/git.h"

#include "base/error.h"
#include "base/packages.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/roles.h"

#include <string.h>

#define SUBMODULE_MODE "160000"
#define LINK_MODE "120000"
#define NO_MODE "000000"

/* A checkout's own settings may name programs, and git may refresh its index while it reads. */
static GString *git(const char *top, char *const *arguments, const char *input, GError **error)
{
    g_autoptr(Strings) command = g_ptr_array_new();
    strings_add_vector(command, (char *[]){"git", "--no-optional-locks", "-c",
                                           "core.fsmonitor=false", "-C", (char *)top, NULL});
    strings_add_vector(command, arguments);
    return process_filter(command, input, error);
}

static const char *git_line(const char *top, char *const *arguments, GError **error)
{
    g_autoptr(GString) output = git(top, arguments, "", error);
    return output ? intern_take(g_strndup(output->str, strcspn(output->str, "\n"))) : NULL;
}

const char *git_top(const char *folder, GError **error)
{
    if (!program_exists("git"))
        return fail_null(error, "--since needs git\n  install it: %s", install_command("git"));
    g_autoptr(GError) cause = NULL;
    const char *top = git_line(folder, (char *[]){"rev-parse", "--show-toplevel", NULL}, &cause);
    if (!top && strstr(cause->message, "not a git repository"))
        return fail_null(error,
                         "%s: --since needs a git checkout, and this folder is in none\n  run it "
                         "on a clone, or compare with a stored baseline",
                         folder);
    return top ? path_real(top) : fail_null(error, "%s: %s", folder, cause->message);
}

static bool is_shallow(const char *top)
{
    return g_strcmp0(git_line(top, (char *[]){"rev-parse", "--is-shallow-repository", NULL}, NULL),
                     "true") == 0;
}

#define UNSHALLOW                                                                                  \
    "run git fetch --unshallow --tags; in GitHub Actions, check out with fetch-depth: 0"

const char *git_resolve(const char *top, const char *revision, GError **error)
{
    g_autofree char *name = g_strconcat(revision, "^{commit}", NULL);
    const char *id = git_line(
        top, (char *[]){"rev-parse", "--verify", "--quiet", "--end-of-options", name, NULL}, NULL);
    bool shallow = is_shallow(top);
    if (shallow &&
        (!id || !git_line(top, (char *[]){"merge-base", (char *)id, "HEAD", NULL}, NULL)))
        return fail_null(
            error, "%s: this is a shallow clone, and its history does not reach %s\n  " UNSHALLOW,
            top, revision);
    return id ? id
              : fail_null(error,
                          "%s: no tag, branch or commit is named %s\n  correct the name, or fetch "
                          "it first; a branch that is not checked out is origin/NAME",
                          top, revision);
}

/* One entry of git's raw format: ":MODE MODE ID ID STATUS", then one path or two. */
typedef struct {
    const char *old_mode, *new_mode, *old_id;
    const char *path, *moved;
} RawChange;

static const char *next_field(const char **at, const GString *output)
{
    const char *field = *at;
    *at = MIN(field + strlen(field) + 1, output->str + output->len);
    return field;
}

static RawChange read_change(Arena *arena, const char *top, const char **at, const GString *output)
{
    char **words = arena_own(arena, g_strsplit(next_field(at, output) + 1, " ", -1),
                             (GDestroyNotify)g_strfreev);
    bool whole = g_strv_length(words) == 5;
    RawChange change = {whole ? words[0] : NO_MODE, whole ? words[1] : NO_MODE,
                        whole ? words[2] : "", path_from(top, next_field(at, output)), NULL};
    change.moved = whole && words[4][0] == 'R' ? path_from(top, next_field(at, output)) : NULL;
    return change;
}

/* Each answer is a line "ID blob SIZE", the bytes, and a newline. */
static bool add_texts(Arena *arena, const char *top, const GString *ids, const GPtrArray *files,
                      GPtrArray *out, GError **error)
{
    g_autoptr(GString) blobs = git(top, (char *[]){"cat-file", "--batch", NULL}, ids->str, error);
    if (!blobs)
        return false;
    size_t at = 0;
    EACH (GitFile, file, files) {
        g_autofree char *head = g_strndup(blobs->str + at, strcspn(blobs->str + at, "\n"));
        const char *size = strstr(head, " blob ");
        size_t length = size ? g_ascii_strtoull(size + strlen(" blob "), NULL, 10) : 0;
        at += strlen(head) + 1;
        if (!size || at + length >= blobs->len)
            return fail(error,
                        "%s: git does not have its earlier contents\n  fetch the whole history",
                        file->path);
        if (!memchr(blobs->str + at, '\0', length)) {
            file->text = arena_own(arena, g_strndup(blobs->str + at, length), g_free);
            g_ptr_array_add(out, file);
        }
        at += length + 1;
    }
    return true;
}

static bool add_submodule(Arena *arena, const RawChange *change, GPtrArray *out, GError **error)
{
    const char *folder = change->moved ? change->moved : change->path;
    /* What is not checked out is not read on either side. */
    if (!folder_has(folder, ".git"))
        return true;
    const char *commit =
        g_str_equal(change->old_mode, SUBMODULE_MODE)
            ? change->old_id
            : git_line(folder, (char *[]){"hash-object", "-t", "tree", "--stdin", NULL}, error);
    g_autoptr(GError) cause = NULL;
    return commit && (git_add_files(arena, path_real(folder), commit, out, &cause) ||
                      fail(error,
                           "%s: the submodule lacks its commit %.12s (%s)\n  run git fetch in it, "
                           "with --unshallow if it is shallow",
                           folder, commit, cause->message));
}

/* git does not look at a file that is marked assume-unchanged or skip-worktree. */
static void add_unwatched(Arena *arena, const char *top, const char *commit, GString *ids,
                          GPtrArray *wanted)
{
    g_autoptr(GString) listing = git(top, (char *[]){"ls-files", "-v", "-z", NULL}, "", NULL);
    for (const char *at = listing ? listing->str : ""; *at;) {
        const char *entry = next_field(&at, listing);
        const char *path =
            *entry == 'S' || g_ascii_islower(*entry) ? path_from(top, entry + 2) : NULL;
        g_autofree char *name =
            path && path_is_file(path) ? g_strconcat(commit, ":", entry + 2, NULL) : NULL;
        const char *id =
            name ? git_line(top, (char *[]){"rev-parse", "--verify", "--quiet", name, NULL}, NULL)
                 : NULL;
        if (!id)
            continue;
        g_string_append_printf(ids, "%s\n", id);
        g_ptr_array_add(wanted, arena_copy(arena, &(GitFile){.path = path}, sizeof(GitFile)));
    }
}

void git_add_untracked(const char *top, Strings *paths)
{
    g_autoptr(GString) listing =
        git(top, (char *[]){"ls-files", "--others", "--exclude-standard", "-z", NULL}, "", NULL);
    for (const char *at = listing ? listing->str : ""; *at;)
        strings_add(paths, path_from(top, next_field(&at, listing)));
}

bool git_tracks(const char *path)
{
    bool is_folder = path_is_folder(path);
    const char *first = git_line(is_folder ? path : path_folder(path),
                                 (char *[]){"--literal-pathspecs", "ls-files", "--",
                                            is_folder ? "." : (char *)path_name(path), NULL},
                                 NULL);
    return first && *first;
}

bool git_add_files(Arena *arena, const char *top, const char *commit, GPtrArray *out,
                   GError **error)
{
    g_autoptr(GString) listing =
        git(top,
            (char *[]){"diff-index", "--raw", "-z", "-M", "--no-abbrev",
                       "--ignore-submodules=untracked", (char *)commit, "--", NULL},
            "", error);
    if (!listing)
        return false;
    g_autoptr(GString) ids = g_string_new("");
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (const char *at = listing->str; *at == ':';) {
        RawChange change = read_change(arena, top, &at, listing);
        GitFile *file = arena_copy(
            arena,
            &(GitFile){change.path, NULL, change.moved, g_str_equal(change.old_mode, LINK_MODE)},
            sizeof *file);
        if (g_str_equal(change.old_mode, SUBMODULE_MODE) ||
            g_str_equal(change.new_mode, SUBMODULE_MODE)) {
            if (!add_submodule(arena, &change, out, error))
                return false;
        } else if (g_str_equal(change.old_mode, NO_MODE)) {
            g_ptr_array_add(out, file);
        } else if (path_role(change.path) != ROLE_LIBRARY) {
            g_string_append_printf(ids, "%s\n", change.old_id);
            g_ptr_array_add(wanted, file);
        }
    }
    add_unwatched(arena, top, commit, ids, wanted);
    return wanted->len == 0 || add_texts(arena, top, ids, wanted, out, error);
}

static GitCommit *add_commit(Arena *arena, GPtrArray *commits, const char *line)
{
    size_t length = strcspn(line, " ");
    GitCommit commit = {arena_printf(arena, "%.*s", (int)length, line),
                        arena_string(arena, line + length + (line[length] != '\0')), NULL};
    g_ptr_array_add(commits, arena_copy(arena, &commit, sizeof commit));
    return commits->pdata[commits->len - 1];
}

GPtrArray *git_log(Arena *arena, const char *top, const char *commit, GError **error)
{
    g_autofree char *range = g_strconcat(commit, "..HEAD", NULL);
    g_autoptr(GString) log =
        git(top,
            (char *[]){"log", "--first-parent", "-m", "--reverse", "--raw", "-z", "--root",
                       "--no-abbrev", "--no-renames", "--no-relative", "--no-show-signature",
                       "--no-color", "--format=%H %s", range, "--", NULL},
            "", error);
    if (!log)
        return NULL;
    GPtrArray *commits = arena_list(arena);
    GitCommit *last = NULL;
    for (const char *at = log->str; at += strspn(at, "\n"), at < log->str + log->len;) {
        if (*at == ':' && last) {
            strings_add(last->paths, read_change(arena, top, &at, log).path);
        } else {
            last = add_commit(arena, commits, next_field(&at, log));
            last->paths = arena_list(arena);
        }
    }
    g_autofree char *base =
        last ? g_strconcat(((GitCommit *)commits->pdata[0])->id, "^", NULL) : g_strdup("HEAD");
    const char *line = git_line(
        top, (char *[]){"log", "-1", "--no-show-signature", "--format=%H %s", base, "--", NULL},
        NULL);
    if (line && !g_str_has_prefix(line, commit)) {
        add_commit(arena, commits, line);
        g_ptr_array_insert(commits, 0, g_ptr_array_steal_index(commits, commits->len - 1));
    }
    return commits;
}
