#include "plan/installed_view.h"

#include "base/paths.h"
#include "base/words.h"
#include "buildtree/command.h"
#include "clang/unknown_flags.h"

#include <string.h>

static const char *in_view(const Project *project, const char *destination)
{
    return intern_take(
        g_strconcat(project->tree->site.build_folder, "/.installed", destination, NULL));
}

void installed_view_open(const Project *project)
{
    EACH (const InstalledFile, file, project->installed)
        if (source_exists(project->workspace->sources, file->path))
            sources_supply_link(project->workspace->sources, in_view(project, file->destination),
                                path_real(file->path));
}

static bool holds_installed(const Project *project, const char *folder)
{
    EACH (const InstalledFile, file, project->installed)
        if (path_below(file->destination, folder))
            return true;
    return false;
}

/* A project may install a stdint.h for systems that have none. A C library installs a stdio.h. */
static bool shadows_c_library(const Project *project, const char *folder)
{
    bool shadows = false;
    EACH (const InstalledFile, file, project->installed) {
        const char *name = path_below(file->destination, folder);
        if (name && g_str_equal(name, "stdio.h"))
            return false;
        shadows |= name && !strchr(name, '/') &&
                   strings_have(project->contract->known_targets.c_library, name);
    }
    return shadows;
}

/* The commands of the libraries, or all where the build does not say which those are. */
static GPtrArray *library_compiles(const Tree *tree, const char *configuration)
{
    GPtrArray *compiles = g_ptr_array_new();
    for (int round = 0; round < 2 && compiles->len == 0; round++)
        EACH (Compile, compile, tree->build->compiles)
            if ((round == 1 || compile->of_library) &&
                !path_is_other_language(compile->sources->pdata[0]) &&
                (!configuration || g_str_equal(compile->configuration, configuration)))
                g_ptr_array_add(compiles, compile);
    return compiles;
}

static const Flags *flags_of(Arena *arena, const Compile *compile)
{
    Flags *flags = flags_new(arena);
    command_add_flags(flags, compile->arguments, compile->folder, NULL);
    return flags;
}

/* The library's own choices, which a client makes for itself. C23 may be needed to parse at all. */
static bool is_own_choice(const char *flag)
{
    return text_matches(
               flag,
               "^-([DUO]|std=(?!.*2[a-z]$)|ansi$|f(no-)?(exceptions|rtti|openmp|fast-math)$)") &&
           !is_shared_macro(flag);
}

/* Leaves what a client must share with the library: its compiler, machine and rules of layout. */
static void keep_dialect(Flags *flags)
{
    guint kept = 0;
    for (guint i = 0; i < flags->portable->len; i++) {
        char *flag = flags->portable->pdata[i];
        if (is_one_of(flag, "-I -isystem -iquote -idirafter -include -imacros"))
            i++;
        else if (!is_own_choice(flag))
            flags->portable->pdata[kept++] = flag;
    }
    g_ptr_array_set_size(flags->portable, (gint)kept);
    g_ptr_array_set_size(flags->include_folders, 0);
}

/* Compilers default to C++14 or C++17, so the headers may need only a later standard to be stated.
 */
static const char *later_standard(const char *a, const char *b)
{
    bool counts = b && text_matches(b, "\\+\\+(17|1z|2.)$");
    return counts && (!a || strcmp(strstr(b, "++"), strstr(a, "++")) > 0) ? b : a;
}

/* The include folders within the tree that its libraries are compiled with. */
static Strings *own_folders(Arena *arena, const Project *project)
{
    Strings *folders = arena_list(arena);
    g_autoptr(GPtrArray) compiles = library_compiles(project->tree, NULL);
    Flags *given = flags_new(arena);
    Strings *words = arena_list(arena);
    EACH (const ClientFlags, client, project->tree->build->clients)
        strings_add_all(words, client->flags);
    command_add_flags(given, words, project->tree->site.build_folder, NULL);
    /* In a large tree, each part has folders that are no use to any other. */
    enum {
        MOST_COMPILES = 8
    };
    for (guint i = 0; i < MIN(compiles->len, MOST_COMPILES); i++)
        strings_add_all(given->include_folders,
                        flags_of(arena, compiles->pdata[i])->include_folders);
    EACH (const char, folder, given->include_folders)
        if (inventory_holds(project->inventory, folder))
            strings_add_once(folders, folder);
    return folders;
}

/* The installed file that a name with a folder in it fits most nearly, or NULL. */
static const InstalledFile *installed_under(const Project *project, const char *name)
{
    g_autofree char *ending = g_strconcat("/", name, NULL);
    const InstalledFile *best = NULL;
    EACH (const InstalledFile, file, project->installed)
        if (strchr(name, '/') && g_str_has_suffix(file->destination, ending) &&
            (!best || strlen(file->destination) < strlen(best->destination)))
            best = file;
    return best;
}

/* The project's file for an include that a client's folders do not lead to, where no file of this
 * machine may take its place: it is installed, or the build makes it. */
static const char *own_file_for(const Project *project, const Directive *line,
                                const Strings *folders)
{
    g_autofree char *name = g_strndup(line->name.start, line->name.length);
    g_autofree char *top = g_strndup(name, strcspn(name, "/"));
    if (strings_have(project->contract->known_targets.c_library, top) || strstr(name, ".."))
        return NULL;
    const char *found = source_resolve(project->workspace->sources, NULL, line, folders);
    const InstalledFile *installed =
        found ? g_hash_table_lookup(project->installed_by_path, path_real(found))
              : installed_under(project, name);
    bool is_made =
        found && (!path_is_file(found) || site_source_for(&project->tree->site, found) != found);
    return installed ? path_real(installed->path) : is_made ? found : NULL;
}

static bool is_private(const Project *project, const char *path)
{
    return inventory_holds(project->inventory, path) &&
           !g_hash_table_contains(project->installed_by_path, path_real(path));
}

/* It is read all the same, as the list of what is installed may be the one at fault. */
static void note_uninstalled(const Project *project, const Source *source, const Directive *line,
                             const char *found)
{
    if (found && line->quoted && !source_condition(source, line) &&
        !path_below(found, in_view(project, "")) && is_private(project, found) &&
        !project->workspace->is_past && project->contract->public->len == 0)
        strings_add_once(
            project->inventory->ledger->limits,
            intern_take(g_strdup_printf("%s includes %s, which the build does not install",
                                        path_name(source->path), path_name(found))));
}

/* What the installed headers need beside the folders that a client is given. */
typedef struct {
    const Project *project;
    const Strings *given, *own; /* a client's include folders, and the library's */
    Strings *words;             /* the flags to add */
    bool needs_own;
} NeededFolders;

/* A quoted name is first looked for beside the installed file. */
static void provide_missing(NeededFolders *needed, const InstalledFile *file, const Directive *line)
{
    const Project *project = needed->project;
    Sources *sources = project->workspace->sources;
    g_autofree char *name = g_strndup(line->name.start, line->name.length);
    const char *beside = in_view(project, path_folder(file->destination));
    if (line->quoted && source_exists(sources, path_from(beside, name))) {
        strings_add_vector(needed->words, (char *[]){"-iquote", (char *)beside, NULL});
        return;
    }
    const char *original = own_file_for(project, line, needed->own);
    needed->needs_own |= source_resolve(sources, NULL, line, needed->own) != NULL;
    if (original) {
        const char *extra = in_view(project, "-own");
        sources_supply_link(sources, path_from(extra, name), original);
        strings_add_vector(needed->words, (char *[]){"-I", (char *)extra, NULL});
    }
}

static void provide_include(NeededFolders *needed, const InstalledFile *file, const Source *source,
                            const Directive *line)
{
    const Project *project = needed->project;
    Sources *sources = project->workspace->sources;
    const char *found = source_resolve(sources, source->path, line, needed->given);
    /* What a macro names, or a private neighbour includes, may lie anywhere. */
    needed->needs_own |=
        found ? !path_below(found, in_view(project, "")) && is_private(project, found)
              : include_is_computed(line);
    if (line->name.length == 0)
        return;
    note_uninstalled(project, source, line,
                     found ? found : source_resolve(sources, NULL, line, needed->own));
    if (!found)
        provide_missing(needed, file, line);
}

/* The library's own folders come last, as a client lacks them, and they may hold replacements for
 * the system's headers. */
static bool add_needed_folders(Arena *arena, const Project *project, Flags *flags, GError **error)
{
    NeededFolders needed = {project, flags->include_folders, own_folders(arena, project),
                            arena_list(arena), false};
    EACH (const InstalledFile, file, project->installed) {
        const Source *source = source_load(project->workspace->sources, file->path, NULL);
        for (size_t i = 0; source && i < source->directive_count; i++)
            if (source->directives[i].kind == DIRECTIVE_INCLUDE)
                provide_include(&needed, file, source, &source->directives[i]);
    }
    EACH (char, folder, needed.own)
        if (needed.needs_own)
            strings_add_vector(needed.words,
                               (char *[]){"-iquote", folder, "-idirafter", folder, NULL});
    return command_add_flags(flags, needed.words, "/", error);
}

/* The install's own folders become those of the view, so that no older copy on this machine is
 * read. The tree's own are added later. */
static Strings *client_words(Arena *arena, const Project *project, const ClientKind *client)
{
    Strings *given = arena_list(arena);
    Strings *words = arena_list(arena);
    EACH (const InstalledFile, file, project->installed) {
        const char *include = g_strrstr(file->destination, "/include/");
        if (include)
            strings_add_once(given, intern_take(g_strdup_printf("-I%.*s/include",
                                                                (int)(include - file->destination),
                                                                file->destination)));
    }
    strings_add_all(given, client->flags);
    for (guint i = 0; i < given->len; i++) {
        const char *word = given->pdata[i];
        const char *folder = is_one_of(word, "-I -isystem") && i + 1 < given->len
                                 ? given->pdata[++i]
                             : g_str_has_prefix(word, "-I") ? word + 2
                                                            : NULL;
        folder = folder ? path_from("/", folder) : NULL;
        if (!folder)
            strings_add(words, word);
        else if (holds_installed(project, folder))
            strings_add_vector(words,
                               (char *[]){shadows_c_library(project, folder) ? "-idirafter" : "-I",
                                          (char *)in_view(project, folder), NULL});
        else if (!inventory_holds(project->inventory, folder))
            strings_add(words, intern_take(g_strconcat("-I", folder, NULL)));
    }
    return words;
}

bool installed_view_add_flags(const Project *project, const ClientKind *client, Flags *flags,
                              GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GPtrArray) compiles = library_compiles(project->tree, client->configuration);
    const Compile *first = NULL;
    const char *standard = NULL;
    Strings *dependencies = arena_list(arena);
    EACH (const Compile, compile, compiles) {
        const Flags *own = flags_of(arena, compile);
        first = !first || (first->is_cxx && !compile->is_cxx) ? compile : first;
        standard = later_standard(standard, own->cxx_standard);
        EACH (const char, folder, own->include_folders)
            if (!inventory_holds(project->inventory, folder))
                strings_add_once(dependencies, intern_take(g_strconcat("-I", folder, NULL)));
    }
    if (first && !flags_add_command(flags, first->arguments, first->folder, error))
        return false;
    keep_dialect(flags);
    flags->cxx_standard = standard;
    Strings *words = client_words(arena, project, client);
    return flags_add_arguments(flags, words, project->tree->site.build_folder, error) &&
           add_needed_folders(arena, project, flags, error) &&
           command_add_flags(flags, dependencies, "/", error);
}
