#include "base/process.h"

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
