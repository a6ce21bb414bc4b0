#include "plan/users.h"

#include "base/lock.h"
#include "base/packages.h"
#include "base/paths.h"
#include "buildtree/command.h"
#include "model/flags.h"
#include "plan/include_context.h"
#include "clang/libclang.h"

#include <limits.h>
#include <string.h>

struct Users {
    Workspace *workspace;
    const Project *project;
    GHashTable *flags; /* Compile -> Flags */
    ContextFiles *files;
    pthread_mutex_t lock; /* of the tables, the workspace's arena and the ledger */
};

Users *users_new(const Project *project)
{
    Workspace *workspace = project->workspace;
    Users *users = ARENA_NEW(workspace->arena, Users);
    *users = (Users){workspace, project, arena_table(workspace->arena, NULL, NULL),
                     context_files_new(project), PTHREAD_MUTEX_INITIALIZER};
    return users;
}

bool compile_reads_cxx(const Compile *compile, const char *source)
{
    bool is_cxx = path_is_cxx(source) || path_role(source) == ROLE_C_SOURCE;
    return compile->is_cxx && is_cxx && ABICHECK_LLVM >= LIBCLANG_WITH_CXX;
}

static const Flags *flags_of(Users *users, const Compile *compile)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&users->lock);
    Flags *flags = g_hash_table_lookup(users->flags, compile);
    if (!flags) {
        /* A fault in the command is reported when the header's own flags are made. */
        flags = flags_new(users->workspace->arena);
        command_add_flags(flags, compile->arguments, compile->folder, NULL);
        g_hash_table_insert(users->flags, (void *)compile, flags);
    }
    return flags;
}

/* The files that lead to the header: real paths, and their names (Slice) as a quick first test. */
typedef struct {
    Arena *arena;
    GHashTable *paths, *names;
} Leads;

static void leads_add(Leads *leads, const char *path)
{
    Slice name = {path_name(path), strlen(path_name(path))};
    g_hash_table_add(leads->paths, (void *)path_real(path));
    g_hash_table_add(leads->names, arena_copy(leads->arena, &name, sizeof name));
}

static bool names_lead(Users *users, const Leads *leads, const User *user, const Directive *include)
{
    Slice name = include_file_name(include);
    const char *found = g_hash_table_contains(leads->names, &name)
                            ? source_resolve(users->workspace->sources, user->source, include,
                                             flags_of(users, user->compile)->include_folders)
                            : NULL;
    return found && g_hash_table_contains(leads->paths, path_real(found));
}

static bool is_lead(Users *users, const Leads *leads, const User *user, const Directive *include)
{
    const GPtrArray *named = include_is_computed(include)
                                 ? include_graph_expand(context_files_graph(users->files), include)
                                 : NULL;
    for (guint i = 0; i < (named ? named->len : 1); i++)
        if (names_lead(users, leads, user, named ? named->pdata[i] : include))
            return true;
    return false;
}

/* Finds the source's first unconditional include that leads to the header. Of conditional ones it
 * takes the last, as the text up to there holds whichever is live. */
static bool find_include(Users *users, const Leads *leads, User *user)
{
    Sources *sources = users->workspace->sources;
    const Source *source = source_load(sources, user->source, NULL);
    bool leads_there = false;
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        if (directive->kind == DIRECTIVE_INCLUDE && is_lead(users, leads, user, directive)) {
            user->last_include = i;
            if (!leads_there || source->directives[user->include].depth > 0)
                user->include = i;
            leads_there = true;
        }
    }
    return leads_there;
}

/* A search for one header's users. */
typedef struct {
    Users *users;
    const char *header;
    Leads leads;
    Contexts *contexts;  /* NULL where the first user will do */
    GHashTable *covered; /* the signatures and contexts that a found user stands for */
    GPtrArray *found;    /* User */
} Search;

static void add_found(Search *search, User user)
{
    g_ptr_array_add(search->found, arena_copy(search->leads.arena, &user, sizeof user));
}

/* Whether the flag only sets a macro that the project's headers on the way never mention. The C
 * library reads the reserved names. */
static bool sets_unread_macro(const Search *search, const char *flag)
{
    if (g_str_has_prefix(flag, "-O"))
        return !context_mentions(search->contexts, (Slice){"__OPTIMIZE__", strlen("__OPTIMIZE__")});
    return flag[0] == '-' && (flag[1] == 'D' || flag[1] == 'U') && flag[2] != '_' &&
           !context_mentions(search->contexts, (Slice){flag + 2, strcspn(flag + 2, "=(")});
}

/* A file that is included by a flag may read any macro. */
static bool forces_include(const Strings *flags)
{
    EACH (const char, flag, flags)
        if (g_str_has_prefix(flag, "-include") || g_str_has_prefix(flag, "-imacros"))
            return true;
    return false;
}

/* How alike the flags of two commands must be for one to stand for the other. */
typedef enum {
    SAME_FLAGS,
    SAME_READ_FLAGS, /* but for the macros that nothing on the way to the header mentions */
    SAME_OFF_HOST,   /* and but for those of the host's machine, which other targets do not get */
} Likeness;

/* The flags that could give the header another meaning. Include folders differ from folder to
 * folder without doing so, and so does the macro by which CMake marks a library's own sources.
 */
static char *signature_of(const Search *search, const Compile *compile, Likeness likeness)
{
    const Flags *flags = flags_of(search->users, compile);
    GString *text = g_string_new(compile->is_cxx ? "C++\n" : "");
    g_string_append(text, flags->cxx_standard ? flags->cxx_standard : "");
    bool is_narrow = likeness != SAME_FLAGS && !forces_include(flags->portable);
    EACH (const char, flag, flags->portable)
        if (!strings_have(flags->include_folders, flag) && strcmp(flag, "-I") != 0 &&
            !g_str_has_suffix(flag, "_EXPORTS") && g_ascii_strcasecmp(flag, "-fpic") != 0 &&
            !(is_narrow && sets_unread_macro(search, flag)))
            g_string_append_printf(text, "%s\n", flag);
    const Strings *const others[] = {flags->x86, flags->gcc_only, flags->unknown, flags->machine};
    for (size_t i = 0; i < G_N_ELEMENTS(others) - (likeness == SAME_OFF_HOST); i++)
        EACH (const char, flag, others[i])
            g_string_append_printf(text, "%s\n", flag);
    return g_string_free(text, FALSE);
}

/* A header's own source shows best what it needs; its neighbours come next. */
static int closeness(const char *source, const char *header)
{
    size_t stem = strlen(path_name(header)) - 1;
    size_t folder = (size_t)(path_name(header) - header);
    return 2 * (strncmp(path_name(source), path_name(header), stem) == 0) +
           (strncmp(source, header, folder) == 0);
}

static char *context_of(const Search *search, const User *user, bool *reaches)
{
    return context_key(search->contexts,
                       source_load(search->users->workspace->sources, user->source, NULL),
                       user->include, user->last_include,
                       flags_of(search->users, user->compile)->include_folders, reaches);
}

/* Returns whether the user's context is new under such flags. */
static bool cover(const Search *search, const User *user, const char *context, Likeness likeness)
{
    g_autofree char *signature = signature_of(search, user->compile, likeness);
    return g_hash_table_add(search->covered,
                            g_strdup_printf("%d %s%s", likeness, signature, context));
}

/* Adds the user unless one that is found already gives the header the same meaning. */
static void offer(Search *search, User user, Likeness likeness)
{
    if ((!search->contexts && search->found->len > 0) ||
        !find_include(search->users, &search->leads, &user))
        return;
    bool reaches = false;
    g_autofree char *context = search->contexts ? context_of(search, &user, &reaches) : NULL;
    if (context &&
        ((!reaches && likeness != SAME_FLAGS) || !cover(search, &user, context, likeness)))
        return;
    if (context) {
        cover(search, &user, context, SAME_READ_FLAGS);
        user.only_on_host =
            !cover(search, &user, context, SAME_OFF_HOST) && likeness == SAME_READ_FLAGS;
    }
    add_found(search, user);
}

/* A source is its own user, once for each command that compiles it. */
static void add_own_commands(Search *search, const char *source)
{
    const GPtrArray *compiles = tree_compiles_of(search->users->project->tree, source);
    for (guint i = 0; compiles && i < compiles->len; i++)
        add_found(search, (User){.compile = compiles->pdata[i]});
}

/* A command that may lead to the header. */
typedef struct {
    const Compile *compile;
    const GraphFile *source;
    size_t rank;
} Prospect;

static int best_first(const void *left, const void *right)
{
    size_t a = ((const Prospect *)left)->rank;
    size_t b = ((const Prospect *)right)->rank;
    return (a < b) - (a > b);
}

/* C commands come first, then the nearer sources: the first user gives a public header its flags.
 */
static GArray *prospects_among(const Search *search, const GPtrArray *sources)
{
    GArray *prospects = g_array_new(FALSE, FALSE, sizeof(Prospect));
    EACH (const GraphFile, source, sources) {
        const GPtrArray *compiles = tree_compiles_of(search->users->project->tree, source->path);
        size_t shared = text_shared_length(path_folder(source->path), path_folder(search->header));
        for (guint i = 0; compiles && i < compiles->len; i++) {
            const Compile *compile = compiles->pdata[i];
            size_t kind =
                4 * (size_t)!compile->is_cxx + (size_t)closeness(source->path, search->header);
            Prospect prospect = {compile, source, kind * PATH_MAX + shared};
            g_array_append_val(prospects, prospect);
        }
    }
    g_array_sort(prospects, best_first);
    return prospects;
}

/* Equal for two commands that mean the same to the header, given like sources. */
static const char *command_key(const Search *search, const Compile *compile)
{
    g_autofree char *signature = signature_of(search, compile, SAME_READ_FLAGS);
    GString *key = g_string_new(signature);
    const Strings *folders = flags_of(search->users, compile)->include_folders;
    if (context_ambiguous_names(search->contexts)->len > 0)
        EACH (const char, folder, folders)
            g_string_append_printf(key, "%s\n", folder);
    return intern_take(g_string_free(key, FALSE));
}

/* A quoted name is first looked for beside the source. */
static bool has_own_version(const Search *search, const char *source)
{
    EACH (const char, name, context_ambiguous_names(search->contexts))
        if (source_exists(search->users->workspace->sources, path_from(path_folder(source), name)))
            return true;
    return false;
}

/* The commands that run where the first user's does are all told apart in full. In a large tree
 * there are too many others for that, so of those that a quicker key finds alike, one is offered.
 */
static void offer_all(Search *search, const GArray *prospects)
{
    g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int pass = 0; pass < 2; pass++)
        for (guint i = 0; i < prospects->len && (search->contexts || search->found->len == 0);
             i++) {
            const Prospect *prospect = &g_array_index(prospects, Prospect, i);
            User user = {prospect->compile, .source = prospect->source->source->path};
            bool is_near =
                search->found->len == 0 ||
                ((const User *)search->found->pdata[0])->compile->folder == user.compile->folder;
            if (is_near && pass == 0)
                offer(search, user, SAME_FLAGS);
            if (is_near || pass == 0 || !find_include(search->users, &search->leads, &user))
                continue;
            if (!g_hash_table_contains(keys, user.compile))
                g_hash_table_insert(keys, (void *)user.compile,
                                    (void *)command_key(search, user.compile));
            GString *key = g_string_new(g_hash_table_lookup(keys, user.compile));
            g_string_append(key,
                            has_own_version(search, user.source) ? path_folder(user.source) : "");
            context_add_coarse_key(search->contexts, prospect->source, key);
            if (g_hash_table_add(offered, g_string_free(key, FALSE)))
                offer(search, user, SAME_READ_FLAGS);
        }
}

static int in_listed_order(const void *left, const void *right)
{
    return (int)(*(const GraphFile *const *)left)->index -
           (int)(*(const GraphFile *const *)right)->index;
}

/* Adds every file that leads to the header to the leads, and returns the sources among them. */
static GPtrArray *find_leads(Search *search)
{
    const IncludeGraph *graph = context_files_graph(search->users->files);
    const GraphFile *header = g_hash_table_lookup(
        graph->by_source, source_load(search->users->workspace->sources, search->header, NULL));
    g_autoptr(GPtrArray) above = header ? include_graph_above(graph, header) : g_ptr_array_new();
    GPtrArray *sources = g_ptr_array_new();
    EACH (GraphFile, file, above) {
        leads_add(&search->leads, file->path);
        if (file->is_source && file != header)
            g_ptr_array_add(sources, file);
    }
    g_ptr_array_sort(sources, in_listed_order);
    return sources;
}

/* Searches again while the search itself shows more to tell sources apart by. */
static void search_until_settled(Search *search)
{
    leads_add(&search->leads, search->header);
    g_autoptr(GPtrArray) sources = find_leads(search);
    g_autoptr(GArray) prospects = prospects_among(search, sources);
    do {
        g_hash_table_remove_all(search->covered);
        g_ptr_array_set_size(search->found, 0);
        offer_all(search, prospects);
    } while (search->contexts && contexts_have_grown(search->contexts));
}

/* Whether the source includes a C++ header of the project up to the one that leads to the pad. */
static bool passes_through_cxx(Users *users, const User *user)
{
    Sources *sources = users->workspace->sources;
    const Source *source = source_load(sources, user->source, NULL);
    for (size_t i = 0; i <= user->include; i++) {
        const Directive *directive = &source->directives[i];
        const char *path = directive->kind == DIRECTIVE_INCLUDE
                               ? source_resolve(sources, user->source, directive,
                                                flags_of(users, user->compile)->include_folders)
                               : NULL;
        if (path && path_role(path) != ROLE_C_HEADER)
            return true;
    }
    return false;
}

/* Reading the header as C with such a command's flags and macros says nothing of what only its own
 * language sees. */
static void refuse_true_cxx(const Search *search)
{
    for (guint i = search->found->len; i-- > 0;) {
        const User *user = search->found->pdata[i];
        if (!user->compile->is_cxx || !user->source ||
            compile_reads_cxx(user->compile, user->source) ||
            (path_role(search->header) == ROLE_C_HEADER &&
             !passes_through_cxx(search->users, user) &&
             !context_depends_on_language(search->contexts)))
            continue;
        g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&search->users->lock);
        entry_refuse(ledger_enter(search->users->project->inventory->ledger, ENTRY_COMMAND,
                                  user->source, NULL),
                     "it reads a header with a pad in a language that is not read, which may give "
                     "it another layout",
                     path_is_cxx(user->source)
                         ? intern_take(g_strdup_printf("for C++, %s, and build abicheck again",
                                                       install_command("libclang-22-dev")))
                         : "waive it if that language cannot change the padded types");
        g_ptr_array_remove_index(search->found, i);
    }
}

/* Whether the build installs other headers, and not this one. */
static bool is_kept_private(const Project *project, const char *header)
{
    return project->installed->len > 0 && !role_is_source(path_role(header)) &&
           !g_hash_table_contains(project->installed_by_path, path_real(header));
}

GPtrArray *users_of(Users *users, const char *header, bool for_pads)
{
    pthread_mutex_lock(&users->lock);
    Arena *arena = arena_own(users->workspace->arena, arena_new(), (GDestroyNotify)arena_free);
    pthread_mutex_unlock(&users->lock);
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(slice_hash, slice_equal);
    g_autoptr(GHashTable) covered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Contexts) contexts =
        for_pads ? contexts_new(users->files, source_load(users->workspace->sources, header, NULL))
                 : NULL;
    Search search = {users, header, {arena, paths, names}, contexts, covered, arena_list(arena)};
    if (role_is_source(path_role(header)))
        add_own_commands(&search, header);
    if (search.found->len == 0)
        search_until_settled(&search);
    if (for_pads)
        refuse_true_cxx(&search);
    if (search.found->len == 0) {
        g_autoptr(GPtrArray) includers = find_leads(&search);
        User alone = {tree_nearest_compile(users->project->tree, path_real(header)),
                      .unbuilt = includers->len > 0 || is_kept_private(users->project, header)};
        EACH (const GraphFile, source, includers)
            alone.unbuilt =
                alone.unbuilt && !tree_compiles_source(users->project->tree, source->path);
        add_found(&search, alone);
    }
    return search.found;
}
