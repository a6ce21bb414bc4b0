#include "plan/readings.h"

#include "base/paths.h"
#include "base/words.h"
#include "binary/reader.h"
#include "buildtree/command.h"
#include "plan/accounts.h"
#include "plan/client_flags.h"
#include "plan/installed_view.h"
#include "plan/languages.h"
#include "plan/preludes.h"
#include "plan/users.h"
#include "clang/compiler_choice.h"
#include "clang/unknown_flags.h"

#include <string.h>

struct Planner {
    Workspace *workspace;
    const Project *project;
    const Strings *flags;
    Strings *roots;
    Users *users;
    const Strings *own_folders, *package_flags;
    GPtrArray *found; /* for each header, its User list; NULL until asked for */
    Languages *languages;
    GHashTable *cxx_flags; /* Flags -> the same for C++ */
};

Planner *planner_new(const Project *project, const Strings *flags, Strings *roots)
{
    Workspace *workspace = project->workspace;
    Planner *planner = ARENA_NEW(workspace->arena, Planner);
    const Strings *own_folders = own_include_folders(project);
    *planner = (Planner){workspace,
                         project,
                         flags,
                         roots,
                         users_new(project),
                         own_folders,
                         package_flags(project, own_folders),
                         NULL,
                         languages_new(project),
                         arena_table(workspace->arena, NULL, NULL)};
    return planner;
}

/* A folder that was not asked for must not put its own time.h before the C library's. */
static bool add_guessed_folders(Flags *flags, const Project *project, const Strings *folders,
                                GError **error)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    EACH (const char, folder, folders) {
        bool shadows = false;
        EACH (const char, name, project->contract->known_targets.c_library)
            shadows |= g_str_has_suffix(name, ".h") && folder_has(folder, name);
        bool is_c_library = folder_has(folder, "stdio.h") && folder_has(folder, "sys");
        if (!shadows || is_c_library) {
            strings_add_vector(words, (char *[]){"-I", (char *)folder, NULL});
        } else if (!strings_have(flags->include_folders, path_real(folder))) {
            strings_add_vector(words, (char *[]){"-iquote", (char *)folder, NULL});
            strings_add_vector(flags->portable,
                               (char *[]){"-idirafter", (char *)path_real(folder), NULL});
        }
    }
    return command_add_flags(flags, words, project->base, error);
}

static bool add_settings(Flags *flags, const HeaderSettings *settings, const char *base,
                         GError **error)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    EACH (const char, folder, settings->include_dirs)
        strings_add_vector(words, (char *[]){"-I", (char *)folder, NULL});
    /* "-include config.h" is often written as one item. */
    EACH (const char, flag, settings->flags)
        if (!wildcard_matches("-i* *", flag) && !wildcard_matches("-? *", flag))
            strings_add(words, flag);
        else if (!command_split(flag, words, error))
            return false;
    return flags_add_arguments(flags, words, base, error);
}

static bool add_client_flags(const Project *project, const ClientKind *client, Flags *flags,
                             GError **error)
{
    if (project->installs_headers)
        return installed_view_add_flags(project, client, flags, error);
    g_autoptr(Strings) words = g_ptr_array_copy(client->flags, NULL, NULL);
    /* The folders of an install would be those of an older copy on this machine. */
    for (guint i = words->len; i-- > 0;)
        if (g_str_has_prefix(words->pdata[i], "-I") &&
            !inventory_holds(project->inventory, (const char *)words->pdata[i] + 2))
            g_ptr_array_remove_index(words, i);
    return flags_add_arguments(flags, words, project->tree->site.build_folder, error);
}

/* Later flags win: the tree's, the contract's, the configuration's, the command line's. */
static Flags *make_flags(const Planner *planner, const Configuration *configuration,
                         const User *user, const ClientKind *client, GError **error)
{
    Workspace *workspace = planner->workspace;
    const Project *project = planner->project;
    const Contract *contract = project->contract;
    Flags *flags = flags_new(workspace->arena);
    g_autoptr(Strings) none = g_ptr_array_new();
    const Strings *roots =
        user->source || (client && project->installs_headers) ? none : planner->own_folders;
    const Compile *compile = user->compile;
    bool own_first = project->purpose.interface && !project->tree;
    if ((own_first && !add_guessed_folders(flags, project, roots, error)) ||
        (compile && !flags_add_command(flags, compile->arguments, compile->folder, error)))
        return NULL;
    if (client && !add_client_flags(project, client, flags, error))
        return NULL;
    flags->stated_language = 0;
    if (contract->compiler)
        flags->by_clang = strcmp(contract->compiler, "clang") == 0;
    else if (!flags->compiler && compiler_is_only_clang()) {
        flags->by_clang = true;
        strings_add_once(project->inventory->ledger->limits,
                         "laid out as by clang, the only compiler at hand");
    }
    if (!command_add_flags(flags, planner->package_flags, project->base, error) ||
        !add_settings(flags, &contract->always, project->base, error) ||
        (!project->tree && !add_settings(flags, &contract->installed, project->base, error)) ||
        !add_settings(flags, &(HeaderSettings){none, configuration->flags, none}, project->base,
                      error) ||
        !flags_add_arguments(flags, planner->flags, path_real("."), error) ||
        !add_guessed_folders(flags, project, roots, error))
        return NULL;
    return flags;
}

/* A header that no source includes still gets the tree's configuration. */
static void add_config_header(const Tree *tree, Strings *before)
{
    const Strings *known = tree->build->config_headers;
    const char *path =
        known->len ? known->pdata[0] : path_from(tree->site.build_folder, "config.h");
    if (path_is_file(path))
        strings_add(before, path);
}

typedef struct {
    const char *header;
    GPtrArray *users;
} UserSearch;

static void search_users(void *item, void *users)
{
    UserSearch *search = item;
    search->users = users_of(users, search->header, true);
}

static void find_users(Planner *planner)
{
    static const User nobody;
    const Project *project = planner->project;
    Arena *arena = planner->workspace->arena;
    GPtrArray *searches = arena_list(arena);
    EACH (const char, header, project->headers)
        g_ptr_array_add(searches,
                        arena_copy(arena, &(UserSearch){.header = header}, sizeof(UserSearch)));
    if (project->tree)
        parallel_map(planner->workspace->workers, "finding sources", searches, search_users,
                     planner->users);
    planner->found = arena_list(arena);
    EACH (UserSearch, search, searches) {
        GPtrArray *users = search->users ? search->users : arena_list(arena);
        if (users->len == 0)
            g_ptr_array_add(users, (void *)&nobody);
        g_ptr_array_add(planner->found, users);
    }
    if (project->tree && !project->purpose.interface)
        account_for_commands(project);
}

static Reading *make_reading(const Planner *planner, const char *header, const User *user,
                             const Flags *flags)
{
    Arena *arena = planner->workspace->arena;
    Tree *tree = planner->project->tree;
    Reading *reading = ARENA_NEW(arena, Reading);
    *reading = (Reading){
        .header = header,
        .flags = flags,
        .pads = planner->project->purpose.pads,
        .user = user->source,
        .preludes = user->source ? user_preludes(planner->workspace, user, flags, header)
                                 : arena_list(arena),
        .before = arena_list(arena),
        .only_on_host = user->only_on_host,
        .optional = user->unbuilt ||
                    (tree && !tree_builds_folder_of(tree, user->source ? user->source : header)),
    };
    if (user->source && user->last_include != user->include)
        reading->longer_preludes = user_preludes(
            planner->workspace, &(User){user->compile, user->source, .include = user->last_include},
            flags, header);
    if (tree && !user->source && !role_is_source(path_role(header)))
        add_config_header(tree, reading->before);
    return reading;
}

static const Flags *flags_as_cxx(const Planner *planner, const Flags *flags)
{
    if (!g_hash_table_contains(planner->cxx_flags, flags))
        g_hash_table_insert(planner->cxx_flags, (void *)flags,
                            flags_for_cxx(planner->workspace->arena, flags, NULL));
    return g_hash_table_lookup(planner->cxx_flags, flags);
}

/* Adds the reading once for each of its languages. `compile` may be NULL. */
static void add_in_languages(const Planner *planner, Reading reading, const Compile *compile,
                             GPtrArray *readings)
{
    Arena *arena = planner->workspace->arena;
    const Flags *flags = reading.flags;
    const char *part = NULL;
    bool is_compiled = reading.user || (compile && role_is_source(path_role(reading.header)));
    unsigned languages =
        is_compiled ? (!reading.user ? compile->is_cxx : compile_reads_cxx(compile, reading.user))
                          ? AS_CXX
                          : AS_C
                    : languages_of(planner->languages, reading.header, flags, &part);
    if (languages & AS_C) {
        /* With an old libclang, C stands in for a C++ source's language while that parses. */
        bool may_be_cxx = is_compiled ? reading.user && compile->is_cxx &&
                                            path_is_cxx(reading.user) && !reading.optional
                                      : !flags->stated_language;
        reading.cxx_flags = may_be_cxx ? flags_as_cxx(planner, flags) : NULL;
        g_ptr_array_add(readings, arena_copy(arena, &reading, sizeof reading));
    }
    reading.flags = languages & AS_CXX ? flags_as_cxx(planner, flags) : NULL;
    reading.cxx_flags = NULL;
    reading.cxx_part = languages & AS_C ? part : NULL;
    if (reading.flags)
        g_ptr_array_add(readings, arena_copy(arena, &reading, sizeof reading));
}

static Model *read_object(const char *path, GError **error)
{
    static const Strings none;
    BinaryRequest request = {.workers = &(Workers){1, false},
                             .debug_folders = &none,
                             .interface = true,
                             .type_names = &none};
    return binary_read(path, &request, error);
}

/* The file names that these headers include. */
static GHashTable *included_names(Workspace *workspace, const Strings *headers)
{
    GHashTable *names = arena_table(workspace->arena, g_str_hash, g_str_equal);
    EACH (const char, path, headers) {
        const Source *source = source_load(workspace->sources, path, NULL);
        for (size_t i = 0; source && i < source->directive_count; i++) {
            Slice name = source->directives[i].name;
            if (source->directives[i].kind == DIRECTIVE_INCLUDE)
                g_hash_table_add(names,
                                 (void *)path_name(arena_printf(workspace->arena, "%.*s",
                                                                (int)name.length, name.start)));
        }
    }
    return names;
}

/* The command that gives a public header its flags, where the tree does not install it. */
static const Compile *compile_near(Planner *planner, const ClientKind *client, const char *header)
{
    const Project *project = planner->project;
    if (!project->tree || project->installs_headers)
        return NULL;
    const Compile *compile =
        ((const User *)users_of(planner->users, header, false)->pdata[0])->compile;
    const GPtrArray *alike = compile && *client->configuration
                                 ? tree_compiles_of(project->tree, compile->sources->pdata[0])
                                 : NULL;
    for (guint i = 0; alike && i < alike->len; i++)
        if (g_str_equal(((const Compile *)alike->pdata[i])->configuration, client->configuration))
            return alike->pdata[i];
    return compile;
}

/* A public header is read as a client reads it: with nothing before it. */
static bool add_public_readings(Planner *planner, const Configuration *configuration,
                                const ClientKind *client, GPtrArray *readings, GHashTable *headers,
                                GError **error)
{
    Workspace *workspace = planner->workspace;
    const Project *project = planner->project;
    GHashTable *included = included_names(workspace, project->public_headers);
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    EACH (const char, header, project->public_headers) {
        /* A fragment has a meaning only where a header includes it. */
        if (strchr(path_name(header), '.') &&
            is_one_of(strrchr(header, '.'), ".inc .inl .tcc .tpp .txx .ipp")) {
            strings_add_once(project->unread_headers, header);
            continue;
        }
        User user = {.compile = compile_near(planner, client, header)};
        Flags *flags = g_hash_table_lookup(made, user.compile);
        flags = flags ? flags : make_flags(planner, configuration, &user, client, error);
        if (!flags)
            return false;
        g_hash_table_insert(made, (void *)user.compile, flags);
        Reading reading = {.header = header,
                           .flags = flags,
                           .preludes = arena_list(workspace->arena),
                           .before = arena_list(workspace->arena),
                           .main_header = project->contract->public->len > 0 && header_index > 0
                                              ? project->public_headers->pdata[0]
                                              : NULL,
                           .public = true,
                           .pads = true,
                           .spare = g_hash_table_contains(included, path_name(header))};
        add_in_languages(planner, reading, NULL, readings);
        if (!project->tree)
            g_hash_table_add(headers, (void *)path_real(header));
    }
    return true;
}

static GHashTable *installed_names(const Project *project)
{
    GHashTable *names = arena_table(project->workspace->arena, NULL, NULL);
    EACH (const InstalledFile, file, project->installed) {
        const char *below = g_strrstr(file->destination, "/include/");
        g_hash_table_insert(
            names, (void *)path_real(file->path),
            (void *)(below ? below + strlen("/include/") : path_name(file->destination)));
    }
    return names;
}

HeaderRequest *planner_request(Planner *planner, const Configuration *configuration,
                               const ClientKind *client, GError **error)
{
    Workspace *workspace = planner->workspace;
    const Project *project = planner->project;
    if (!planner->found)
        find_users(planner);
    GPtrArray *readings = arena_list(workspace->arena);
    GHashTable *headers = arena_table(workspace->arena, NULL, NULL);
    if (!add_public_readings(planner, configuration, client, readings, headers, error))
        return NULL;
    /* Flags by command, for headers with a user and for those without. */
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unused = g_hash_table_new(NULL, NULL);
    EACH (const char, header, project->headers) {
        if (!g_hash_table_add(headers, (void *)path_real(header)))
            continue;
        EACH (const User, user, (const GPtrArray *)planner->found->pdata[header_index]) {
            GHashTable *made = user->source ? used : unused;
            Flags *flags = g_hash_table_lookup(made, user->compile);
            if (!flags) {
                flags = make_flags(planner, configuration, user, NULL, error);
                if (!flags)
                    return NULL;
                g_hash_table_insert(made, (void *)user->compile, flags);
                EACH (const char, folder, flags->include_folders)
                    strings_add_once(planner->roots, folder);
            }
            /* What is not built has no contexts to tell apart; one reading shows its pads. */
            Reading *reading = make_reading(planner, header, user, flags);
            if (!reading->optional || user_index == 0)
                add_in_languages(planner, *reading, user->compile, readings);
        }
    }
    Strings *type_names = arena_list(workspace->arena);
    if (project->purpose.type_name)
        strings_add(type_names, project->purpose.type_name);
    HeaderRequest *request = ARENA_NEW(workspace->arena, HeaderRequest);
    *request = (HeaderRequest){
        .readings = readings,
        .headers = headers,
        .asserting = project->asserting,
        .roots = project->roots,
        .exclude = project->exclude,
        .dependency_folders =
            readings->len
                ? dependency_folders(project, ((const Reading *)readings->pdata[0])->flags)
                : arena_list(workspace->arena),
        .unread_headers = project->unread_headers,
        .pad_rules = project->pad_rules,
        .unmade = project->unmade,
        .installed_names = installed_names(project),
        .c_library = project->contract->known_targets.c_library,
        .sources = workspace->sources,
        .type_names = type_names,
        .internal = project->contract->internal,
        .is_installed = project_is_installed(project) || project->installs_headers,
        .interface = project->purpose.interface,
        .keeps_private_pads = project->contract->headers->len > 0,
        .verify = project->purpose.verify,
        .read_object = read_object,
    };
    return request;
}
