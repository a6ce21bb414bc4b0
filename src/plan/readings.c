#include "plan/readings.h"

#include "base/paths.h"
#include "base/words.h"
#include "binary/reader.h"
#include "buildtree/command.h"
#include "plan/client_flags.h"
#include "plan/includers.h"
#include "plan/installed_view.h"
#include "plan/languages.h"
#include "plan/pad_filter.h"
#include "clang/compiler_choice.h"
#include "clang/libclang.h"
#include "clang/unknown_flags.h"

#include <string.h>

struct Planner {
    Workspace *workspace;
    const Project *project;
    const Strings *flags;
    Strings *roots;
    Includers *includers;
    const Strings *own_folders, *package_flags;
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
                         includers_new(project),
                         own_folders,
                         package_flags(project, own_folders),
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

/* Later flags win: the tree's, the contract's, the configuration's, the command line's. A command
 * `is_exact` where it is for the very file, which then needs no guess at its folders. */
static Flags *make_flags(const Planner *planner, const Configuration *configuration,
                         const Compile *compile, bool is_exact, const ClientKind *client,
                         GError **error)
{
    Workspace *workspace = planner->workspace;
    const Project *project = planner->project;
    const Contract *contract = project->contract;
    Flags *flags = flags_new(workspace->arena);
    g_autoptr(Strings) none = g_ptr_array_new();
    const Strings *roots =
        is_exact || (client && project->installs_headers) ? none : planner->own_folders;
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
    bool is_compiled = compile && role_is_source(path_role(reading.header));
    unsigned languages = !is_compiled
                             ? languages_of(planner->languages, reading.header, flags, &part)
                         : compile->is_cxx ? AS_CXX
                                           : AS_C;
    if (languages & AS_C) {
        reading.cxx_flags =
            is_compiled || flags->stated_language ? NULL : flags_as_cxx(planner, flags);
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

static const Compile *compile_for(const Planner *planner, const char *header)
{
    const Tree *tree = planner->project->tree;
    const char *source = role_is_source(path_role(header))
                             ? header
                             : includers_best_source(planner->includers, header);
    const GPtrArray *compiles = source ? tree_compiles_of(tree, source) : NULL;
    return compiles ? compiles->pdata[0] : tree_nearest_compile(tree, path_real(header));
}

/* The command that gives a public header its flags, where the tree does not install it. */
static const Compile *compile_near(Planner *planner, const ClientKind *client, const char *header)
{
    const Project *project = planner->project;
    if (!project->tree || project->installs_headers)
        return NULL;
    const Compile *compile = compile_for(planner, header);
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
        const Compile *compile = compile_near(planner, client, header);
        Flags *flags = g_hash_table_lookup(made, compile);
        flags = flags ? flags : make_flags(planner, configuration, compile, false, client, error);
        if (!flags)
            return false;
        g_hash_table_insert(made, (void *)compile, flags);
        Reading reading = {.header = header,
                           .flags = flags,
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

/* The flags of one configuration, by command. */
typedef struct {
    const Planner *planner;
    const Configuration *configuration;
    GHashTable *made[2]; /* by whether the command is exact */
    GHashTable *listed;  /* the folders that are among the planner's roots */
    Strings *system_folders;
} FlagSets;

static const Flags *flags_for(const FlagSets *sets, const Compile *compile, bool is_exact,
                              GError **error)
{
    Flags *flags = g_hash_table_lookup(sets->made[is_exact], compile);
    if (flags ||
        !(flags = make_flags(sets->planner, sets->configuration, compile, is_exact, NULL, error)))
        return flags;
    g_hash_table_insert(sets->made[is_exact], (void *)compile, flags);
    EACH (char, folder, flags->include_folders)
        if (g_hash_table_add(sets->listed, folder))
            strings_add_once(sets->planner->roots, folder);
    EACH (const char, flag, flags->portable)
        if (flag_index > 0 && g_str_equal(flags->portable->pdata[flag_index - 1], "-isystem"))
            strings_add_once(sets->system_folders, path_real(flag));
    return flags;
}

static bool add_command(const FlagSets *sets, const Compile *compile, const char *source,
                        bool is_exact, GPtrArray *commands, GError **error)
{
    const Project *project = sets->planner->project;
    Role role = path_role(source);
    if (!(role_is_source(role) || role_is_header(role)) ||
        path_matches_any(inventory_relative(project->inventory, source), project->exclude) ||
        !source_exists(project->workspace->sources, source))
        return true;
    if (!source_load(project->workspace->sources, source, error))
        return false;
    SourceCommand command = {source, flags_for(sets, compile, is_exact, error),
                             .optional =
                                 !is_exact && !tree_builds_folder_of(project->tree, source)};
    if (!command.flags)
        return false;
    bool is_cxx = compile->is_cxx || command.flags->takes_c_for_cxx;
    const Flags *as_cxx = is_cxx ? flags_as_cxx(sets->planner, command.flags) : NULL;
    if (as_cxx && !path_is_other_language(source) && ABICHECK_LLVM >= LIBCLANG_WITH_CXX)
        command.flags = as_cxx;
    else
        command.foreign_flags = as_cxx;
    g_ptr_array_add(commands, arena_copy(project->workspace->arena, &command, sizeof command));
    return true;
}

static bool add_commands(const FlagSets *sets, GPtrArray *commands, GError **error)
{
    const Project *project = sets->planner->project;
    const Tree *tree = project->tree;
    EACH (const Compile, compile, tree->build->compiles) {
        g_autoptr(Strings) names = g_ptr_array_copy(compile->sources, NULL, NULL);
        EACH (char, link, compile->links)
            if (g_ptr_array_remove(names, (void *)path_real(link)))
                g_ptr_array_add(names, link);
        EACH (const char, source, names)
            if (!add_command(sets, compile, source, true, commands, error))
                return false;
    }
    /* Where the build has not listed all of its commands, a source has those of its neighbour. */
    EACH (const char, source, project->all_sources)
        if (tree->build->gap && tree->build->compiles->len > 0 && !tree_compiles_of(tree, source) &&
            !add_command(sets, tree_nearest_compile(tree, source), source, false, commands, error))
            return false;
    return true;
}

/* For a file that no command turns out to read: whether that is because the build leaves it out. */
static bool is_left_out(const Planner *planner, const char *header)
{
    const Project *project = planner->project;
    bool is_header = !role_is_source(path_role(header));
    bool is_private = project->installed->len > 0 &&
                      !g_hash_table_contains(project->installed_by_path, path_real(header));
    return !tree_builds_folder_of(project->tree, header) ||
           (is_header && (is_private || includers_best_source(planner->includers, header)));
}

static bool add_reading(const FlagSets *sets, const char *header, GPtrArray *readings,
                        GError **error)
{
    const Planner *planner = sets->planner;
    const Project *project = planner->project;
    const Compile *compile = project->tree ? compile_for(planner, header) : NULL;
    Reading reading = {header,
                       flags_for(sets, compile, false, error),
                       .before = arena_list(planner->workspace->arena),
                       .pads = project->purpose.pads,
                       .optional = project->tree && is_left_out(planner, header),
                       .is_guess = g_hash_table_contains(project->guesses, header)};
    if (project->tree && !role_is_source(path_role(header)))
        add_config_header(project->tree, reading.before);
    if (reading.flags)
        add_in_languages(planner, reading, compile, readings);
    return reading.flags != NULL;
}

static bool may_hold_pad(const void *filter, const char *source)
{
    return pad_filter_judge(filter, source) != NO_CANDIDATE;
}

HeaderRequest *planner_request(Planner *planner, const Configuration *configuration,
                               const ClientKind *client, GError **error)
{
    Workspace *workspace = planner->workspace;
    Arena *arena = workspace->arena;
    const Project *project = planner->project;
    GPtrArray *readings = arena_list(arena);
    GPtrArray *commands = arena_list(arena);
    GHashTable *headers = arena_table(arena, NULL, NULL);
    if (!add_public_readings(planner, configuration, client, readings, headers, error))
        return NULL;
    guint public_count = readings->len;
    FlagSets sets = {planner,
                     configuration,
                     {arena_table(arena, NULL, NULL), arena_table(arena, NULL, NULL)},
                     arena_table(arena, NULL, NULL),
                     arena_list(arena)};
    EACH (const char, header, project->headers)
        if (g_hash_table_add(headers, (void *)path_real(header)) &&
            !add_reading(&sets, header, readings, error))
            return NULL;
    if (project->tree && (project->filter || readings->len > public_count) &&
        !add_commands(&sets, commands, error))
        return NULL;
    Strings *type_names = arena_list(workspace->arena);
    if (project->purpose.type_name)
        strings_add(type_names, project->purpose.type_name);
    HeaderRequest *request = ARENA_NEW(workspace->arena, HeaderRequest);
    *request = (HeaderRequest){
        .readings = readings,
        .commands = commands,
        .finds_pads = project->filter != NULL,
        .every_file = project->purpose.every_file,
        .other_headers = project->other_headers,
        .may_hold_pad = may_hold_pad,
        .filter = project->filter,
        .system_folders = sets.system_folders,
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
        .lexicon = workspace->lexicon,
        .type_names = type_names,
        .internal = project->contract->internal,
        .is_installed = project_is_installed(project) || project->installs_headers,
        .interface = project->purpose.interface,
        .keeps_private_pads = project->contract->headers->len > 0,
        .verify = project->purpose.verify,
        .names_generated_values = project->purpose.configures_targets,
        .settled = project->contract->same_on_every_target,
        .read_object = read_object,
    };
    if (project->tree) {
        const Tree *tree = project->tree;
        request->is_of_target = tree->site.cross != NULL;
        request->has_generated_flags = tree->system && tree->system->configure_for_cross;
        if (request->has_generated_flags &&
            !path_below(tree->site.source_folder, tree->site.build_folder))
            request->generated_folder = tree->site.build_folder;
    }
    return request;
}
