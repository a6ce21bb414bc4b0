#include "base/process.h"

#include "base/error.h"
#include "base/scratch.h"

#include <string.h>

void output_clear(Output *output)
{
    g_clear_pointer(&output->out, g_free);
    g_clear_pointer(&output->err, g_free);
}

bool process_run(const Strings *command, const char *folder, Output *output, GError **error)
{
    g_autoptr(Strings) arguments = g_ptr_array_copy((GPtrArray *)command, NULL, NULL);
    g_ptr_array_add(arguments, NULL);
    /* A surrounding make would pass its options and job server on through MAKEFLAGS. */
    g_auto(GStrv) environment =
        g_environ_unsetenv(g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE), "MAKEFLAGS");
    /* With these and no folder, GLib uses posix_spawn, which does not copy this process's memory.
     */
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CLOEXEC_PIPES;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)arguments->pdata, environment, flags, NULL, NULL,
                      &output->out, &output->err, &status, error))
        return false;
    output->succeeded = g_spawn_check_wait_status(status, NULL);
    return true;
}

bool program_exists(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    return path != NULL;
}

char *output_complaint(const Output *output)
{
    const char *line = strstr(output->err, "error");
    if (!line)
        line = output->err;
    while (line > output->err && line[-1] != '\n')
        line--;
    return g_strndup(line, strcspn(line, "\n"));
}

GString *process_filter(const Strings *command, const char *input, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch || !scratch_write(scratch, "in", input, error))
        return NULL;
    g_autoptr(Strings) shell = g_ptr_array_new();
    strings_add_vector(
        shell, (char *[]){"sh", "-c", "exec \"$@\" <\"$0/in\" >\"$0/out\"", scratch->path, NULL});
    strings_add_all(shell, command);
    g_auto(Output) output = {0};
    if (!process_run(shell, NULL, &output, error))
        return NULL;
    if (!output.succeeded)
        return fail_null(error, "%s", g_strstrip(output.err));
    g_autofree char *path = g_build_filename(scratch->path, "out", NULL);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    return g_file_get_contents(path, &bytes, &length, error)
               ? g_string_new_len(bytes, (gssize)length)
               : NULL;
}
