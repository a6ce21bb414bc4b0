#include "buildtree/dry_run.h"

#include "base/files.h"
#include "base/lexer.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/roles.h"
#include "base/scratch.h"
#include "base/words.h"
#include "buildtree/command.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_COPY_BYTES = 4 << 20
};

static bool is_built(const char *path, const char *data)
{
    return path_role(path) == ROLE_LIBRARY || g_str_has_suffix(path, ".lo") ||
           (data && (g_str_has_prefix(data, "\177ELF") || g_str_has_prefix(data, "!<arch>") ||
                     g_str_has_prefix(data, "BC\xC0")));
}

static bool copy_file(const char *from, const char *to, const struct stat *status)
{
    size_t length = 0;
    g_autofree char *data = file_read(from, LARGEST_COPY_BYTES, &length, NULL);
    if (is_built(from, data) || (!data && g_str_has_suffix(from, ".o")))
        return true;
    if (!data)
        return symlink(from, to) == 0;
    return g_file_set_contents_full(to, data, (gssize)length, G_FILE_SET_CONTENTS_NONE,
                                    (int)(status->st_mode & 0777) | 0600, NULL) &&
           utimensat(AT_FDCWD, to, (struct timespec[]){status->st_atim, status->st_mtim}, 0) == 0;
}

/* Copies what is below `wanted`. What lies beside the way down to it is linked, for a Makefile that
 * includes ../rules.mk. */
static bool copy_folder(const char *from, const char *wanted, const Scratch *scratch)
{
    g_autofree char *copy = g_strconcat(scratch->path, from, NULL);
    g_autoptr(Strings) names = folder_entries(from);
    bool inside = path_below(from, wanted) != NULL;
    if (!inside)
        strings_add_once(names, intern_take(g_strndup(path_below(wanted, from),
                                                      strcspn(path_below(wanted, from), "/"))));
    bool copied = g_mkdir_with_parents(copy, 0700) == 0;
    EACH (const char, name, names) {
        const char *path = path_from(from, name);
        g_autofree char *to = g_build_filename(copy, name, NULL);
        g_autofree char *link = g_file_read_link(path, NULL);
        struct stat status;
        if (!copied || lstat(path, &status) != 0 || strcmp(path, scratch->path) == 0)
            continue;
        if (link || strcmp(name, ".git") == 0 || (!inside && !path_below(wanted, path)))
            copied = symlink(link && inside ? link : path, to) == 0;
        else
            copied = S_ISDIR(status.st_mode) ? copy_folder(path, wanted, scratch)
                                             : copy_file(path, to, &status);
    }
    return copied;
}

/* The end of the simple command that starts the line. */
static const char *command_end(const char *at)
{
    int substitutions = 0;
    for (char quote = '\0'; *at && (quote || substitutions > 0 || !strchr(";&|()", *at)); at++)
        if (*at == '\\' && at[1] && quote != '\'')
            at++;
        else if (strchr("'\"`", *at) && (!quote || quote == *at))
            quote = (char)(quote ? '\0' : *at);
        else if (!quote && (substitutions > 0 || (at[0] == '$' && at[1] == '('))) {
            at += *at == '$' && at[1] == '(';
            substitutions += (*at == '(') - (*at == ')');
        }
    return at;
}

static void add_line(Arena *arena, const char *line, const char *folder, GPtrArray *out)
{
    const char *assignments = "";
    for (const char *end = NULL; *line; line = end + (*end != '\0')) {
        end = command_end(line);
        g_autofree char *text = g_strndup(line, (size_t)(end - line));
        DryCommand command = {folder, assignments, arena_string(arena, text), arena_list(arena)};
        if (!command_split(text, command.words, NULL))
            continue;
        while (command.words->len > 0 && is_one_of(command.words->pdata[0], "{ then else do exec"))
            g_ptr_array_remove_index(command.words, 0);
        if (command.words->len == 2 && strcmp(command.words->pdata[0], "cd") == 0)
            folder = path_from(folder, command.words->pdata[1]);
        else if (text_matches(text,
                              "^\\s*(export\\s+)?\\w+=(\"[^\"]*\"|'[^']*'|`[^`]*`|\\$\\(.*\\)|[^"
                              "\\s<>])*\\s*$"))
            assignments = arena_printf(arena, "%s%s;", assignments, text);
        else if (command.words->len > 0)
            g_ptr_array_add(out, arena_copy(arena, &command, sizeof command));
    }
}

/* What the Makefile exports reaches the compiler too. */
static void add_exports(const char *copy, const Scratch *scratch, Strings *out)
{
    g_autoptr(Strings) make = g_ptr_array_new();
    strings_add_vector(make, (char *[]){"make", "-n", "-s", "-C", (char *)copy,
                                        "--eval=.abicheck: ; @+env", ".abicheck", NULL});
    g_auto(Output) output = {0};
    if (!process_run(make, NULL, &output, NULL))
        return;
    g_autoptr(GString) text = g_string_new(output.out);
    g_string_replace(text, path_real(scratch->path), "", 0);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *name = g_strndup(*line, strcspn(*line, "="));
        if (command_word_sets_environment(*line) &&
            g_strcmp0(g_getenv(name), *line + strlen(name) + 1) != 0)
            strings_add(out, *line);
    }
}

GPtrArray *dry_run(Arena *arena, const char *folder, const char *goal, bool *whole,
                   Strings *exports)
{
    GPtrArray *commands = arena_list(arena);
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    g_autofree char *copy = scratch ? g_strconcat(scratch->path, folder, NULL) : NULL;
    g_autoptr(Strings) make = g_ptr_array_new();
    strings_add_vector(make, (char *[]){"make", "-n", "-k", "-w", "-C", copy, (char *)goal, NULL});
    g_auto(Output) output = {0};
    if (!scratch || !copy_folder("/", folder, scratch) || !process_run(make, NULL, &output, NULL))
        return commands;
    *whole = output.succeeded;
    if (exports)
        add_exports(copy, scratch, exports);
    g_autoptr(GString) text = g_string_new(output.out);
    g_string_replace(text, path_real(scratch->path), "", 0);
    g_string_replace(text, "\\\n", " ", 0);
    g_autoptr(Strings) folders = g_ptr_array_new();
    strings_add(folders, folder);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *entered = strstr(*line, ": Entering directory '");
        const char *quoted = entered ? strchr(entered, '\'') + 1 : NULL;
        if (quoted)
            strings_add(folders, intern_take(g_strndup(quoted, MAX(strlen(quoted), 1) - 1)));
        else if (strstr(*line, ": Leaving directory '"))
            g_ptr_array_set_size(folders, (gint)MAX(folders->len - 1, 1));
        else
            add_line(arena, *line, folders->pdata[folders->len - 1], commands);
    }
    return commands;
}
