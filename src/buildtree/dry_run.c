#include "buildtree/dry_run.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"

#include <string.h>

/* The rest of a line in which make says that it enters or leaves a folder, or NULL. */
static const char *after_notice(const char *line, const char *notice)
{
    const char *found = strstr(line, notice);
    return found && !memchr(line, '\'', (size_t)(found - line)) ? found + strlen(notice) : NULL;
}

static void add_rules(Arena *arena, const Twin *twin, const char *database, size_t length,
                      const char *folder, GPtrArray *out)
{
    g_autofree char *text = twin_strip_prefix(twin, g_strndup(database, length));
    const char *list = strstr(text, "\nMAKEFILE_LIST := ");
    list = list ? list + strlen("\nMAKEFILE_LIST := ") : "";
    list += strspn(list, " ");
    const char *makefile =
        *list && *list != '/' ? intern_take(g_strndup(list, strcspn(list, " \n"))) : NULL;
    const char *below = path_below(folder, twin_path(twin, ""));
    /* A make that has left the twin for the user's own folders must not be run for real. */
    if (below)
        g_ptr_array_add(out, make_rules_read(arena, arena_copy(arena, text, strlen(text) + 1),
                                             path_from("/", below), makefile));
}

/* Sorts what make has printed into databases, and lines for dry_shell.bash. */
static GString *sort_output(Arena *arena, const Twin *twin, const char *folder, const char *text,
                            GPtrArray *rules)
{
    GString *lines = g_string_new("");
    g_autoptr(Strings) folders = g_ptr_array_new();
    strings_add(folders, twin_path(twin, folder));
    for (const char *at = text, *end = NULL; *at; at = end + (*end != '\0')) {
        const char *current = folders->pdata[folders->len - 1];
        const char *finish =
            g_str_has_prefix(at, &MAKE_DATABASE_START[1]) ? strstr(at, MAKE_DATABASE_END) : NULL;
        if (finish)
            add_rules(arena, twin, at, (size_t)(finish - at), current, rules);
        end = finish ? finish : strchrnul(at, '\n');
        while (!finish && *end && end > at && end[-1] == '\\')
            end = strchrnul(end + 1, '\n');
        g_autofree char *line = g_strndup(at, finish ? 0 : (size_t)(end - at));
        const char *entered = after_notice(line, ": Entering directory '");
        if (entered && *entered) {
            strings_add(folders, intern_take(g_strndup(entered, strlen(entered) - 1)));
        } else if (after_notice(line, ": Leaving directory '")) {
            g_ptr_array_set_size(folders, (gint)MAX(folders->len - 1, 1));
        } else if (*line && *line != '#') {
            g_string_append_len(lines, current, (gssize)strlen(current) + 1);
            g_string_append_len(lines, line, (gssize)strlen(line) + 1);
        }
    }
    return lines;
}

static bool expand_lines(Arena *arena, const Twin *twin, const char *folder, bool installs,
                         const GString *lines, GPtrArray *commands, GError **error)
{
    const char *script = twin_write_script(twin, "dry_shell.bash", error);
    const char *path = twin_own_path(twin, "lines");
    g_autoptr(Strings) bash = g_ptr_array_new();
    strings_add_vector(
        bash, (char *[]){"bash", (char *)script, (char *)path, (char *)twin_path(twin, ""), NULL});
    if (installs)
        strings_add_vector(bash,
                           (char *[]){(char *)twin_stage(twin),
                                      (char *)twin_path(twin, twin_install_folder(twin)), NULL});
    g_auto(Output) output = {0};
    if (!script || !file_write(path, lines->str, lines->len, error) ||
        !twin_run(twin, folder, bash, &output, error))
        return false;
    for (char *rest = output.out, *record; (record = strsep(&rest, "\036")) && rest;) {
        DryCommand command = {.folder = g_intern_string(strsep(&record, "\037")),
                              .words = arena_list(arena)};
        command.line = arena_string(arena, strsep(&record, "\037"));
        for (const char *word; (word = strsep(&record, "\037")) && record;)
            strings_add(command.words, word);
        if (command.words->len > 0)
            g_ptr_array_add(commands, arena_copy(arena, &command, sizeof command));
    }
    return true;
}

bool dry_run(Arena *arena, const Twin *twin, const char *folder, const char *goal, DryRun *out,
             GError **error)
{
    *out = (DryRun){arena_list(arena), arena_list(arena), NULL};
    /* The lines keep the twin's paths, so that the shell stays in the twin. */
    const char *printed = twin_own_path(twin, "printed");
    const char *guard = twin_write_script(twin, "dry_make.mk", error);
    if (!guard)
        return false;
    g_autoptr(Strings) make = g_ptr_array_new();
    strings_add_vector(make, (char *[]){"env", (char *)arena_printf(arena, "MAKEFILES=%s", guard),
                                        "sh", "-c", "exec make -n -k -w -p \"$@\" >\"$0\"",
                                        (char *)printed, NULL});
    strings_add_vector(make, (char *[]){(char *)arena_printf(arena, "DESTDIR=%s", twin_stage(twin)),
                                        (char *)goal, NULL});
    g_auto(Output) output = {0};
    g_autofree char *text = twin_run(twin, folder, make, &output, error)
                                ? file_read(printed, LIMIT_JSON_BYTES, NULL, error)
                                : NULL;
    if (!text)
        return false;
    out->complaint = output.succeeded ? NULL : build_complaint(&output);
    g_autoptr(GString) lines = sort_output(arena, twin, folder, text, out->rules);
    return expand_lines(arena, twin, folder, goal && g_str_has_prefix(goal, "install"), lines,
                        out->commands, error);
}
