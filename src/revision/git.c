#include "revision/git.h"

#include "base/error.h"
#include "base/packages.h"
#include "base/paths.h"
#include "base/process.h"
#include "revision/git_command.h"

#include <string.h>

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

const char *git_resolve(const char *top, const char *revision, GError **error)
{
    g_autofree char *name = g_strconcat(revision, "^{commit}", NULL);
    const char *id = git_line(
        top, (char *[]){"rev-parse", "--verify", "--quiet", "--end-of-options", name, NULL}, NULL);
    if (!id && is_shallow(top))
        return fail_null(
            error,
            "%s: this is a shallow clone, and it does not have %s\n  fetch that, or run git fetch "
            "--unshallow --tags; in GitHub Actions, check out with fetch-depth: 0",
            top, revision);
    return id ? id
              : fail_null(error,
                          "%s: no tag, branch or commit is named %s\n  correct the name, or fetch "
                          "it first; a branch that is not checked out is origin/NAME",
                          top, revision);
}

bool git_lacks_history(const char *top, const char *commit)
{
    return is_shallow(top) &&
           !git_line(top, (char *[]){"merge-base", (char *)commit, "HEAD", NULL}, NULL);
}

void git_add_untracked(const char *top, Strings *paths)
{
    g_autoptr(GString) listing =
        git_output(top, (char *[]){"ls-files", "--others", "--exclude-standard", "-z", NULL}, NULL);
    for (const char *at = listing ? listing->str : ""; *at;)
        strings_add(paths, path_from(top, git_next_field(&at, listing)));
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

/* The line has the ids of the commit and of its parents, a tab, and the subject. */
static GitCommit *commit_of(Arena *arena, const char *line)
{
    size_t length = strcspn(line, "\t");
    g_autofree char *ids = g_strndup(line, length);
    g_auto(GStrv) words = g_strsplit(g_strchomp(ids), " ", -1);
    GitCommit commit = {g_intern_string(words[0]), g_intern_string(words[1]),
                        arena_string(arena, line + length + (line[length] != '\0')),
                        .is_merge = g_strv_length(words) > 2};
    return arena_copy(arena, &commit, sizeof commit);
}

#define LOG_FORMAT "--no-show-signature", "--no-color", "--format=%H %P%x09%s"

static GPtrArray *log_of(Arena *arena, const char *top, const char *choice, const char *from,
                         const char *to, GError **error)
{
    g_autofree char *range = g_strconcat(from, "..", to, NULL);
    g_autoptr(GString) log =
        git_output(top,
                   (char *[]){"log", (char *)choice, "-m", "--reverse", "--topo-order", "--raw",
                              "-z", "--root", "--no-abbrev", "--no-renames", "--no-relative",
                              "--ignore-submodules=none", LOG_FORMAT, range, "--", NULL},
                   error);
    if (!log)
        return NULL;
    GPtrArray *commits = arena_list(arena);
    GitCommit *last = NULL;
    for (const char *at = log->str; at += strspn(at, "\n"), at < log->str + log->len;) {
        if (*at == ':' && last) {
            strings_add(last->paths, git_next_change(arena, top, &at, log).path);
        } else {
            last = commit_of(arena, git_next_field(&at, log));
            last->paths = arena_list(arena);
            g_ptr_array_add(commits, last);
        }
    }
    return commits;
}

GPtrArray *git_log(Arena *arena, const char *top, const char *commit, GError **error)
{
    GPtrArray *commits = log_of(arena, top, "--first-parent", commit, "HEAD", error);
    const char *base = !commits       ? NULL
                       : commits->len ? ((const GitCommit *)commits->pdata[0])->parent
                                      : "HEAD";
    const char *line =
        base ? git_line(top, (char *[]){"log", "-1", LOG_FORMAT, (char *)base, "--", NULL}, NULL)
             : NULL;
    if (line && !g_str_has_prefix(line, commit))
        g_ptr_array_insert(commits, 0, commit_of(arena, line));
    return commits;
}

GPtrArray *git_merged(Arena *arena, const char *top, const GitCommit *merge)
{
    return log_of(arena, top, "--no-merges", merge->parent, merge->id, NULL);
}
