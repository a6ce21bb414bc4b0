#include "base/packages.h"

#include "base/list.h"
#include "base/shipped.h"

#include <glib.h>
#include <string.h>

/* The system's own name, then those of the systems that it is like. */
static GStrv system_names(void)
{
    const char *stated = g_getenv("ABICHECK_SYSTEM");
    g_autofree char *own = g_get_os_info("ID");
    g_autofree char *like = g_get_os_info("ID_LIKE");
    g_autofree char *names = g_strjoin(" ", own ? own : "", like, NULL);
    return g_strsplit(stated ? stated : names, " ", -1);
}

const char *install_command(const char *package)
{
    const char *text = shipped_text("packages.ini");
    g_autoptr(GKeyFile) table = g_key_file_new();
    g_key_file_load_from_data(table, text, strlen(text), G_KEY_FILE_NONE, NULL);
    g_auto(GStrv) systems = system_names();
    for (char **system = systems; *system; system++) {
        g_autofree char *command = g_key_file_get_string(table, *system, "command", NULL);
        g_autofree char *name = g_key_file_get_string(table, *system, package, NULL);
        if (name || g_key_file_get_boolean(table, *system, "keeps_names", NULL))
            return intern_take(g_strjoin(" ", command, name ? name : package, NULL));
    }
    return intern_take(g_strconcat("get what Debian calls ", package, NULL));
}
