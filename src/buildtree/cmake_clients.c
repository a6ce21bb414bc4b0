#include "buildtree/cmake_clients.h"

#include "base/paths.h"
#include "buildtree/command.h"

#include <string.h>

static GStrv items_of(GHashTable *report, const char *view, const char *property)
{
    g_autofree char *key = g_strconcat(view, " ", property, NULL);
    const char *list = g_hash_table_lookup(report, key);
    return g_strsplit(list ? list : "", ";", -1);
}

/* The library's own part is taken as it is once installed, and that of what it links as it is. */
static Strings *usage_of(GHashTable *report, const char *property, bool keeps_built)
{
    g_auto(GStrv) all = items_of(report, "all", property);
    g_auto(GStrv) built = items_of(report, "built", property);
    g_auto(GStrv) installed = items_of(report, "installed", property);
    Strings *items = g_ptr_array_new();
    strings_add_vector(items, installed);
    for (char **item = all; *item; item++)
        if (keeps_built || !g_strv_contains((const char *const *)built, *item))
            strings_add_once(items, *item);
    while (g_ptr_array_remove(items, (void *)g_intern_static_string("")))
        continue;
    return items;
}

static void add_usage(GHashTable *report, Strings *flags)
{
    g_autoptr(Strings) definitions = usage_of(report, "COMPILE_DEFINITIONS", false);
    g_autoptr(Strings) options = usage_of(report, "COMPILE_OPTIONS", false);
    /* The folders of the build tree show where the public headers are if nothing is installed. */
    g_autoptr(Strings) folders = usage_of(report, "INCLUDE_DIRECTORIES", true);
    EACH (const char, definition, definitions)
        strings_add_once(flags,
                         intern_take(g_strconcat(g_str_has_prefix(definition, "-D") ? "" : "-D",
                                                 definition, NULL)));
    EACH (const char, option, options)
        if (g_str_has_prefix(option, "SHELL:"))
            command_split(option + strlen("SHELL:"), flags, NULL);
        else
            strings_add(flags, option);
    const char *prefix = path_from("/", g_hash_table_lookup(report, "prefix"));
    EACH (const char, folder, folders)
        strings_add_once(flags, intern_take(g_strconcat("-I", path_from(prefix, folder), NULL)));
}

/* The static form of a shared library tells its clients that it is static. */
static bool has_shared_form(const CmakeTarget *target, const GPtrArray *chosen)
{
    EACH (const CmakeTarget, other, chosen) {
        const char *name = json_text(other->api, "nameOnDisk");
        if (cmake_target_is(other, "SHARED_LIBRARY") && name &&
            json_text(target->api, "nameOnDisk") &&
            strncmp(json_text(target->api, "nameOnDisk"), name, strcspn(name, ".")) == 0)
            return true;
    }
    return false;
}

/* The File API leaves interface libraries out, so only the installed package shows that one is. */
static bool is_exported(const Twin *twin, const CmakeTarget *target, const Description *description)
{
    g_autofree char *line =
        g_strconcat(cmake_target_says(target, "exported as"), " INTERFACE IMPORTED)", NULL);
    EACH (const InstalledFile, file, description->installed) {
        g_autofree char *text =
            strstr(file->path, "/CMakeFiles/Export/") ? twin_read(twin, file->path, NULL) : NULL;
        for (const char *at = text; at && (at = strstr(at, line)); at++)
            if (at > text && strchr("(:", at[-1]))
                return true;
    }
    return false;
}

static ClientFlags *add_client(const CmakeConfiguration *configuration, const CmakeTarget *target,
                               Description *description)
{
    ClientFlags *client = description_add_client(description, configuration->name, target->name);
    EACH (GHashTable, report, target->reports)
        add_usage(report, client->flags);
    return client;
}

/* Those of the installed libraries count. An exported interface library beside them is often the
 * header-only form of one. Where nothing is installed, the libraries of one kind count. */
void cmake_add_client_flags(const Twin *twin, const CmakeConfiguration *configuration,
                            Description *description)
{
    description_add_client(description, configuration->name, "");
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) exported = g_ptr_array_new();
    EACH (CmakeTarget, target, configuration->targets)
        if (target->is_installed)
            g_ptr_array_add(chosen, target);
        else if (cmake_target_is(target, "INTERFACE_LIBRARY") &&
                 is_exported(twin, target, description))
            g_ptr_array_add(exported, target);
    static const char *const types[] = {"SHARED_LIBRARY", "STATIC_LIBRARY", "INTERFACE_LIBRARY"};
    for (size_t i = 0; i < G_N_ELEMENTS(types) && chosen->len + exported->len == 0; i++)
        EACH (CmakeTarget, target, configuration->targets)
            if (cmake_target_is(target, types[i]))
                g_ptr_array_add(chosen, target);
    EACH (const CmakeTarget, target, chosen)
        if (!cmake_target_is(target, "STATIC_LIBRARY") || !has_shared_form(target, chosen))
            add_client(configuration, target, description);
    EACH (const CmakeTarget, target, exported)
        add_client(configuration, target, description)->is_alternative = chosen->len > 0;
}
