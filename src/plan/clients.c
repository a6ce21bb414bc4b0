/* The flags of all the libraries are put together, as a client of them all gets them. A library
 * gets a kind of client of its own where it gives a macro another value, or is an alternative to
 * the others. */
#include "plan/clients.h"

#include "base/paths.h"
#include "package/pc_file.h"
#include "package/pkgconfig.h"

#include <string.h>

bool is_shared_macro(const char *flag)
{
    return text_matches(flag, "^-[DU](NDEBUG|_\\w+_(SOURCE|BITS|ABI)|_REENTRANT|__STDC_\\w+)(=|$)");
}

static bool installs_package(const Description *build, const char *name)
{
    EACH (const InstalledFile, file, build->installed)
        if (g_str_equal(path_name(file->destination), name))
            return true;
    return false;
}

static void add_package_flags(const Project *project, const char *path, Strings *words)
{
    g_autoptr(Arena) arena = arena_new();
    const Source *source = source_load(project->workspace->sources, path, NULL);
    const PcFile *file = source ? pc_file_parse(arena, path, source->text.start, NULL) : NULL;
    if (!file)
        return;
    strings_add_all(words, file->cflags);
    Strings *places = arena_list(arena);
    EACH (const Requirement, requirement, file->requirements) {
        if (requirement->is_internal || installs_package(project->tree->build, requirement->file))
            continue;
        if (places->len == 0)
            pc_file_add_search_path(NULL, places);
        const char *found = pc_file_find(requirement, places).path;
        if (found)
            pkgconfig_add_cflags(found, arena_list(arena), words);
    }
}

/* A ClientFlags for each library of the configuration, and for each .pc file. */
static GPtrArray *libraries_in(const Project *project, const char *configuration)
{
    Arena *arena = project->workspace->arena;
    GPtrArray *libraries = arena_list(arena);
    EACH (ClientFlags, client, project->tree->build->clients)
        if (g_str_equal(client->configuration, configuration))
            g_ptr_array_add(libraries, client);
    EACH (const InstalledFile, file, project->tree->build->installed) {
        if (!g_str_has_suffix(file->destination, ".pc"))
            continue;
        ClientFlags package = {configuration, library_stem(path_name(file->destination)), false,
                               arena_list(arena)};
        add_package_flags(project, file->path, package.flags);
        g_ptr_array_add(libraries, arena_copy(arena, &package, sizeof package));
    }
    return libraries;
}

/* The last of the flags that sets the macro which this one sets, or NULL. */
static const char *setting_in(const Strings *flags, const char *flag)
{
    size_t length = strcspn(flag, "=");
    const char *found = NULL;
    EACH (const char, other, flags)
        found = strcspn(other, "=") == length && strncmp(other, flag, length) == 0 ? other : found;
    return found;
}

static bool stands_apart(const ClientFlags *library, const Strings *common)
{
    EACH (const char, flag, library->flags) {
        const char *known = g_str_has_prefix(flag, "-D") ? setting_in(common, flag) : flag;
        if (known ? known != flag : library->is_alternative)
            return true;
    }
    return false;
}

/* Two kinds are alike if their flags are, and the macros that they share with the library. */
static const char *signature_of(const Project *project, const ClientKind *kind)
{
    g_autoptr(Strings) words = g_ptr_array_copy(kind->flags, NULL, NULL);
    EACH (const Compile, compile, project->tree->build->compiles)
        for (guint i = 0; *kind->configuration && compile->configuration == kind->configuration &&
                          i < compile->arguments->len;
             i++) {
            const char *word = compile->arguments->pdata[i];
            bool is_apart = i > 0 && g_str_equal(compile->arguments->pdata[i - 1], "-D");
            word = is_apart ? intern_take(g_strconcat("-D", word, NULL)) : word;
            if (is_shared_macro(word))
                strings_add_once(words, word);
        }
    return intern_take(strings_join(words, "\n"));
}

static void add_kind(const Project *project, ClientKind kind, Strings *signatures, GPtrArray *kinds)
{
    const char *signature = signature_of(project, &kind);
    guint index = kinds->len;
    if (!g_ptr_array_find(signatures, signature, &index)) {
        kind.stands_for = arena_list(project->workspace->arena);
        g_ptr_array_add(kinds, arena_copy(project->workspace->arena, &kind, sizeof kind));
        strings_add(signatures, signature);
    }
    strings_add_once(((ClientKind *)kinds->pdata[index])->stands_for, kind.configuration);
}

static void add_kinds_in(const Project *project, const char *configuration, Strings *signatures,
                         GPtrArray *kinds)
{
    Arena *arena = project->workspace->arena;
    const char *name = kinds->len > 0 ? configuration : NULL;
    Strings *common = arena_list(arena);
    g_autoptr(GPtrArray) apart = g_ptr_array_new();
    const GPtrArray *libraries = libraries_in(project, configuration);
    EACH (ClientFlags, library, libraries)
        if (stands_apart(library, common))
            g_ptr_array_add(apart, library);
        else
            strings_add_all(common, library->flags);
    add_kind(project, (ClientKind){name, configuration, common, NULL}, signatures, kinds);
    EACH (const ClientFlags, library, apart) {
        ClientKind kind = {name ? intern_take(g_strconcat(name, "-", library->library, NULL))
                                : library->library,
                           configuration, arena_list(arena), NULL};
        EACH (const char, flag, common)
            if (!g_str_has_prefix(flag, "-D") || !setting_in(library->flags, flag))
                strings_add(kind.flags, flag);
        strings_add_all(kind.flags, library->flags);
        bool is_named = false;
        EACH (const ClientKind, other, kinds)
            is_named |= other->name == kind.name;
        if (!is_named)
            add_kind(project, kind, signatures, kinds);
    }
}

const GPtrArray *client_kinds(const Project *project)
{
    GPtrArray *kinds = project->client_kinds;
    if (kinds->len > 0)
        return kinds;
    g_autoptr(Strings) configurations = g_ptr_array_new();
    g_autoptr(Strings) signatures = g_ptr_array_new();
    EACH (const ClientFlags, client, project->tree->build->clients)
        strings_add_once(configurations, client->configuration);
    if (configurations->len == 0)
        strings_add(configurations, "");
    EACH (const char, configuration, configurations)
        add_kinds_in(project, configuration, signatures, kinds);
    return kinds;
}

const char *client_of_library(const Project *project, const char *path)
{
    const char *stem = library_stem(path);
    const char *configuration = "";
    EACH (const BuiltLibrary, library, project->tree->build->libraries)
        if (library->path == stem && !*configuration)
            configuration = library->configuration;
    const GPtrArray *kinds = *configuration ? client_kinds(project) : NULL;
    for (guint i = 0; kinds && i < kinds->len; i++) {
        const ClientKind *kind = kinds->pdata[i];
        if (strings_have(kind->stands_for, configuration))
            return kind->name;
    }
    return NULL;
}
