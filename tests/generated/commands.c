/* Files and commands in a trial's folder. */
#include "generated/soak.h"

#include <stdlib.h>
#include <sys/wait.h>

void die(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_printerr("soak: %s\n", g_strdup_vprintf(format, values));
    va_end(values);
    _Exit(2);
}

int run_in(const char *folder, char **out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *command = g_strdup_vprintf(format, values);
    va_end(values);
    g_auto(GStrv) arguments = NULL;
    g_autofree char *err = NULL;
    g_autofree char *unwanted = NULL;
    GError *error = NULL;
    int status = 0;
    if (!g_shell_parse_argv(command, NULL, &arguments, &error) ||
        !g_spawn_sync(folder, arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                      out ? out : &unwanted, &err, &status, &error))
        die("%s", error->message);
    if (!WIFEXITED(status) || (!out && WEXITSTATUS(status) != 0))
        die("`%s` failed in %s\n%s", command, folder, err);
    return WEXITSTATUS(status);
}

void write_in(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GError *error = NULL;
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, &error))
        die("%s", error->message);
}

GBytes *read_in(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GError *error = NULL;
    char *content = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &content, &length, &error))
        die("%s", error->message);
    return g_bytes_new_take(content, length);
}
