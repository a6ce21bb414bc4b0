#include "revision/git_command.h"

#include "base/paths.h"
#include "base/process.h"

#include <string.h>

/* A hook's variables are wrong for any other folder. A checkout's own settings may name programs,
 * and git may refresh its index while it reads. */
GString *git_run(const char *top, const char *index, char *const *arguments, const char *input,
                 GError **error)
{
    g_autoptr(Strings) command = g_ptr_array_new();
    strings_add_vector(command, (char *[]){"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u",
                                           "GIT_INDEX_FILE", "GIT_LFS_SKIP_SMUDGE=1", NULL});
    if (index)
        strings_add(command, intern_take(g_strconcat("GIT_INDEX_FILE=", index, NULL)));
    strings_add_vector(command,
                       (char *[]){"git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-c",
                                  "core.hooksPath=/dev/null", "-c", "core.splitIndex=false", "-c",
                                  "log.diffMerges=separate", "-C", (char *)top, NULL});
    strings_add_vector(command, arguments);
    return process_filter(command, input, error);
}

GString *git_output(const char *top, char *const *arguments, GError **error)
{
    return git_run(top, NULL, arguments, "", error);
}

const char *git_line(const char *top, char *const *arguments, GError **error)
{
    g_autoptr(GString) output = git_output(top, arguments, error);
    return output ? intern_take(g_strndup(output->str, strcspn(output->str, "\n"))) : NULL;
}

const char *git_next_field(const char **at, const GString *output)
{
    const char *field = *at;
    *at = MIN(field + strlen(field) + 1, output->str + output->len);
    return field;
}

RawChange git_next_change(Arena *arena, const char *top, const char **at, const GString *output)
{
    char **words = arena_own(arena, g_strsplit(git_next_field(at, output) + 1, " ", -1),
                             (GDestroyNotify)g_strfreev);
    bool whole = g_strv_length(words) == 5;
    RawChange change = {whole ? words[0] : NO_MODE, whole ? words[1] : NO_MODE,
                        whole ? words[2] : "", path_from(top, git_next_field(at, output)), NULL};
    change.moved = whole && words[4][0] == 'R' ? path_from(top, git_next_field(at, output)) : NULL;
    return change;
}
