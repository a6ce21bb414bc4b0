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
    GHashTable *flags;     /* Compile -> Flags */
    GHashTable *own_flags; /* folder -> the flags that it may use */
    ContextFiles *files;
    pthread_mutex_t lock; /* of the tables, the workspace's arena and the ledger */
};

Users *users_new(const Project *project)
{
    Workspace *workspace = project->workspace;
    Users *users = ARENA_NEW(workspace->arena, Users);
    *users = (Users){workspace,
                     project,
                     arena_table(workspace->arena, NULL, NULL),
                     arena_table(workspace->arena, NULL, NULL),
                     context_files_new(project),
                     PTHREAD_MUTEX_INITIALIZER};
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

/* C commands come first: the first user gives a public header its flags. */
static void search_in(Search *search, const GPtrArray *compiles)
{
    for (int rank = 7; rank >= 0; rank--)
        EACH (const Compile, compile, compiles)
            EACH (const char, source, compile->sources)
                if (4 * !compile->is_cxx + closeness(source, search->header) == rank)
                    offer(search, (User){compile, .source = source}, SAME_FLAGS);
}

/* A source is its own user, once for each command that compiles it. */
static void add_own_commands(Search *search, const GPtrArray *compiles, const char *source)
{
    EACH (const Compile, compile, compiles)
        if (strings_have(compile->sources, source))
            add_found(search, (User){.compile = compile});
}

static size_t shared_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* For a file that nothing includes: its own command, or the command of the nearest source,
 * one in its language if there is any. */
static const Compile *nearest_compile(const GPtrArray *compiles, const char *path)
{
    bool is_cxx = role_is_cxx(path_role(path));
    const Compile *nearest = compiles->len ? compiles->pdata[0] : NULL;
    size_t longest = 0;
    EACH (const Compile, compile, compiles)
        EACH (const char, source, compile->sources)
            if (shared_length(source, path) + (compile->is_cxx == is_cxx ? PATH_MAX : 0) >
                longest) {
                longest = shared_length(source, path) + (compile->is_cxx == is_cxx ? PATH_MAX : 0);
                nearest = compile;
            }
    return nearest;
}

static int nearer_first(const void *left, const void *right, void *header)
{
    size_t a = shared_length((*(const GraphFile *const *)left)->path, header);
    size_t b = shared_length((*(const GraphFile *const *)right)->path, header);
    return (a < b) - (a > b);
}

/* Asks the Makefiles of other folders, nearest first, until one compiles a user. */
static bool search_further(Search *search, GPtrArray *sources, GError **error)
{
    Tree *tree = search->users->project->tree;
    if (search->found->len == 0)
        g_ptr_array_sort_with_data(sources, nearer_first, (void *)search->header);
    g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
    for (guint i = 0; search->found->len == 0 && i < sources->len; i++) {
        const char *path = ((const GraphFile *)sources->pdata[i])->path;
        const GPtrArray *compiles = tree_compiles_near(tree, path, error);
        if (!compiles)
            return false;
        if (g_hash_table_add(asked, (void *)compiles) && tree_builds_folder_of(tree, path))
            search_in(search, compiles);
    }
    return true;
}

/* The flags that the source's folder may use; NULL when that is not known. */
static const Strings *own_flags_near(Users *users, const char *source)
{
    const char *folder = path_folder(source);
    Strings *own = NULL;
    pthread_mutex_lock(&users->lock);
    bool known = g_hash_table_lookup_extended(users->own_flags, folder, NULL, (void **)&own);
    pthread_mutex_unlock(&users->lock);
    if (known)
        return own;
    own = g_ptr_array_new();
    known = tree_own_flags_near(users->project->tree, source, own);
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&users->lock);
    arena_own(users->workspace->arena, own, (GDestroyNotify)g_ptr_array_unref);
    g_hash_table_insert(users->own_flags, (void *)folder, known ? own : NULL);
    return known ? own : NULL;
}

static bool is_idle_flag(const Search *search, const char *flag)
{
    return !strpbrk(flag, "$`") &&
           ((g_str_has_prefix(flag, "-I") && context_ambiguous_names(search->contexts)->len == 0) ||
            (g_str_has_prefix(flag, "-W") && !g_str_has_prefix(flag, "-Wp,")) ||
            sets_unread_macro(search, flag));
}

/* Equal for two folders whose flags, as far as their Makefiles' text shows, mean the same to the
 * header. */
static const char *flags_key(const Search *search, const char *source)
{
    const Strings *own = own_flags_near(search->users, source);
    if (!own)
        return path_folder(source);
    g_autoptr(Strings) telling = g_ptr_array_new();
    bool forces = forces_include(own);
    EACH (const char, flag, own)
        if (forces || !is_idle_flag(search, flag))
            strings_add_once(telling, strpbrk(flag, "$`") ? path_folder(source) : flag);
    strings_sort(telling);
    return intern_take(strings_join(telling, " "));
}

/* Automake lets a folder's own headers come first, in the source tree and in the build tree. */
static bool has_own_version(const Search *search, const char *source)
{
    const Tree *tree = search->users->project->tree;
    const char *below = path_below(path_folder(source), tree->source_folder);
    EACH (const char, name, context_ambiguous_names(search->contexts))
        if (folder_has(path_folder(source), name) ||
            (below && folder_has(path_from(tree->build_folder, below), name)))
            return true;
    return false;
}

/* `keys` keeps each folder's part. */
static char *coarse_key(const Search *search, const GraphFile *source, GHashTable *keys)
{
    const char *folder = path_folder(source->path);
    if (!g_hash_table_contains(keys, folder))
        g_hash_table_insert(keys, (void *)folder,
                            (void *)(has_own_version(search, source->path)
                                         ? folder
                                         : flags_key(search, source->path)));
    GString *key = g_string_new(role_is_cxx(path_role(source->path)) ? "C++\n" : "");
    g_string_append(key, g_hash_table_lookup(keys, folder));
    context_add_coarse_key(search->contexts, source, key);
    return g_string_free(key, FALSE);
}

/* A source in another folder gives the header a meaning of its own only through its language, its
 * folder's flags, or what it sets and includes. Of the folders that are alike in those, make is
 * asked about one. */
static bool search_exceptions(Search *search, const GPtrArray *sources, GError **error)
{
    Tree *tree = search->users->project->tree;
    g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (const GraphFile, source, sources) {
        const char *path = source->path;
        g_autofree char *key = coarse_key(search, source, keys);
        const char *folder = g_hash_table_lookup(asked, key);
        if ((folder && folder != path_folder(path)) ||
            (!folder && !tree_builds_folder_of(tree, path)))
            continue;
        const GPtrArray *compiles = tree_compiles_near(tree, path, error);
        if (!compiles)
            return false;
        EACH (const Compile, compile, compiles) {
            User user = {compile, .source = source->source->path};
            if (!g_ptr_array_find(compile->sources, user.source, NULL) ||
                !find_include(search->users, &search->leads, &user))
                continue;
            g_hash_table_insert(asked, g_strdup(key), (void *)path_folder(path));
            if (g_hash_table_add(offered, g_strdup_printf("%p %s", (const void *)compile, key)))
                offer(search, user, SAME_READ_FLAGS);
        }
    }
    return true;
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

/* A database has every command at hand. Makefiles are asked one folder at a time, so the header's
 * own folder comes first. */
static bool search_all(Search *search, const GPtrArray *near, GError **error)
{
    bool by_makefiles = !search->users->project->tree->compiles;
    if (by_makefiles)
        search_in(search, near);
    if (search->found->len > 0 && !search->contexts)
        return true;
    g_autoptr(GPtrArray) sources = find_leads(search);
    if (search->found->len == 0)
        search_in(search, near);
    return !by_makefiles || (search_further(search, sources, error) &&
                             (!search->contexts || search->found->len == 0 ||
                              search_exceptions(search, sources, error)));
}

/* Searches again while the search itself shows more to tell sources apart by. */
static bool search_until_settled(Search *search, const GPtrArray *near, GError **error)
{
    do {
        g_hash_table_remove_all(search->leads.paths);
        g_hash_table_remove_all(search->covered);
        g_ptr_array_set_size(search->found, 0);
        leads_add(&search->leads, search->header);
        if (!search_all(search, near, error))
            return false;
    } while (search->contexts && contexts_have_grown(search->contexts));
    return true;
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

GPtrArray *users_of(Users *users, const char *header, bool for_pads, GError **error)
{
    pthread_mutex_lock(&users->lock);
    Arena *arena = arena_own(users->workspace->arena, arena_new(), (GDestroyNotify)arena_free);
    pthread_mutex_unlock(&users->lock);
    const GPtrArray *near = tree_compiles_near(users->project->tree, header, error);
    if (!near)
        return NULL;
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(slice_hash, slice_equal);
    g_autoptr(GHashTable) covered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Contexts) contexts =
        for_pads ? contexts_new(users->files, source_load(users->workspace->sources, header, NULL))
                 : NULL;
    Search search = {users, header, {arena, paths, names}, contexts, covered, arena_list(arena)};
    if (role_is_source(path_role(header)))
        add_own_commands(&search, near, path_real(header));
    if (search.found->len == 0 && !search_until_settled(&search, near, error))
        return NULL;
    if (for_pads)
        refuse_true_cxx(&search);
    if (search.found->len == 0) {
        g_autoptr(GPtrArray) includers = find_leads(&search);
        User alone = {nearest_compile(near, path_real(header)), .unbuilt = includers->len > 0};
        EACH (const GraphFile, source, includers)
            alone.unbuilt =
                alone.unbuilt && !tree_compiles_source(users->project->tree, source->path);
        add_found(&search, alone);
    }
    return search.found;
}
