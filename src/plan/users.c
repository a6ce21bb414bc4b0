#include "plan/users.h"

#include "base/paths.h"
#include "buildtree/command.h"
#include "model/flags.h"
#include "plan/include_context.h"

#include <string.h>

struct Users {
    Workspace *workspace;
    const Project *project;
    GHashTable *flags;     /* Compile -> Flags */
    GHashTable *includers; /* file name -> paths of the files that include one so named */
};

Users *users_new(const Project *project)
{
    Workspace *workspace = project->workspace;
    Users *users = ARENA_NEW(workspace->arena, Users);
    *users = (Users){workspace, project, arena_table(workspace->arena, NULL, NULL), NULL};
    return users;
}

static const Flags *flags_of(Users *users, const Compile *compile)
{
    Flags *flags = g_hash_table_lookup(users->flags, compile);
    if (!flags) {
        /* A fault in the command is reported when the header's own flags are made. */
        flags = flags_new(users->workspace->arena);
        command_add_flags(flags, compile->arguments, compile->folder, NULL);
        g_hash_table_insert(users->flags, (void *)compile, flags);
    }
    return flags;
}

static Slice file_name_in(const Directive *include)
{
    const char *slash = memrchr(include->name.start, '/', include->name.length);
    const char *start = slash ? slash + 1 : include->name.start;
    return (Slice){start, include->name.length - (size_t)(start - include->name.start)};
}

/* The files that lead to the header: real paths, and their names as a quick first test. */
typedef struct {
    GHashTable *paths, *names;
} Leads;

static void add_lead(Leads *leads, Arena *arena, const char *path)
{
    Slice name = {path_name(path), strlen(path_name(path))};
    g_hash_table_add(leads->paths, (void *)path_real(path));
    g_hash_table_add(leads->names, arena_copy(arena, &name, sizeof name));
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
        Slice name = file_name_in(directive);
        if (directive->kind != DIRECTIVE_INCLUDE || !g_hash_table_contains(leads->names, &name))
            continue;
        const char *found = source_resolve(sources, user->source, directive,
                                           flags_of(users, user->compile)->include_folders);
        if (found && g_hash_table_contains(leads->paths, path_real(found))) {
            user->include = i;
            leads_there = true;
            if (directive->depth == 0)
                break;
        }
    }
    return leads_there;
}

/* The flags that could give the header another meaning. Include folders differ from folder to
 * folder without doing so, and so does the macro by which CMake marks a library's own sources. */
static char *signature_of(const Flags *flags)
{
    GString *text = g_string_new("");
    EACH (const char, flag, flags->portable)
        if (!strings_have(flags->include_folders, flag) && strcmp(flag, "-I") != 0 &&
            !g_str_has_suffix(flag, "_EXPORTS") && g_ascii_strcasecmp(flag, "-fpic") != 0)
            g_string_append_printf(text, "%s\n", flag);
    EACH (const char, flag, flags->x86)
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

static void search(Users *users, const GPtrArray *compiles, const char *header, const Leads *leads,
                   GPtrArray *found)
{
    Sources *sources = users->workspace->sources;
    g_autoptr(GHashTable) covered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Contexts) contexts = contexts_new(sources, header);
    for (int rank = 3; rank >= 0; rank--)
        EACH (const Compile, compile, compiles)
            EACH (const char, source, compile->sources) {
                User user = {compile, source, 0};
                if (closeness(source, header) != rank || !find_include(users, leads, &user))
                    continue;
                const Flags *flags = flags_of(users, compile);
                g_autofree char *signature = signature_of(flags);
                g_autofree char *context = context_key(contexts, source_load(sources, source, NULL),
                                                       user.include, flags->include_folders);
                if (g_hash_table_add(covered, g_strconcat(signature, context, NULL)))
                    g_ptr_array_add(found, arena_copy(users->workspace->arena, &user, sizeof user));
            }
}

/* A source is its own user, once for each command that compiles it. */
static void add_own_commands(Users *users, const GPtrArray *compiles, const char *source,
                             GPtrArray *found)
{
    EACH (const Compile, compile, compiles)
        if (strings_have(compile->sources, source)) {
            User user = {compile, NULL, 0};
            g_ptr_array_add(found, arena_copy(users->workspace->arena, &user, sizeof user));
        }
}

static void index_includers(Users *users, const Strings *files)
{
    Arena *arena = users->workspace->arena;
    EACH (const char, path, files) {
        const Source *source = source_load(users->workspace->sources, path, NULL);
        for (size_t i = 0; source && i < source->directive_count; i++) {
            if (source->directives[i].kind != DIRECTIVE_INCLUDE)
                continue;
            Slice name = file_name_in(&source->directives[i]);
            Strings *list = g_hash_table_lookup(users->includers, &name);
            if (!list) {
                list = arena_list(arena);
                g_hash_table_insert(users->includers, arena_copy(arena, &name, sizeof name), list);
            }
            g_ptr_array_add(list, (void *)path);
        }
    }
}

static bool may_include(Users *users, const char *includer, const char *path)
{
    const Source *source = source_load(users->workspace->sources, includer, NULL);
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        if (directive->kind != DIRECTIVE_INCLUDE ||
            !slice_is(file_name_in(directive), path_name(path)))
            continue;
        g_autofree char *suffix =
            g_strdup_printf("/%.*s", (int)directive->name.length, directive->name.start);
        if (g_str_has_suffix(path, suffix) || strstr(suffix, "./"))
            return true;
    }
    return false;
}

/* Adds every header that leads to this one to `leads`. */
static void follow_includers(Users *users, const char *header, Leads *leads)
{
    if (!users->includers) {
        users->includers = arena_table(users->workspace->arena, slice_hash, slice_equal);
        index_includers(users, users->project->all_headers);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(Strings) queue = g_ptr_array_new();
    strings_add(queue, header);
    EACH (const char, path, queue) {
        Slice name = {path_name(path), strlen(path_name(path))};
        const Strings *includers = g_hash_table_lookup(users->includers, &name);
        for (guint i = 0; includers && i < includers->len; i++) {
            const char *includer = includers->pdata[i];
            if (g_hash_table_contains(seen, includer) || !may_include(users, includer, path))
                continue;
            g_hash_table_add(seen, (void *)includer);
            strings_add(queue, includer);
            add_lead(leads, users->workspace->arena, includer);
        }
    }
}

static size_t shared_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* For a file that nothing includes: its own command, or the command of the nearest source. */
static const Compile *nearest_compile(const GPtrArray *compiles, const char *path)
{
    const Compile *nearest = compiles->len ? compiles->pdata[0] : NULL;
    size_t longest = 0;
    EACH (const Compile, compile, compiles)
        EACH (const char, source, compile->sources)
            if (shared_length(source, path) > longest) {
                longest = shared_length(source, path);
                nearest = compile;
            }
    return nearest;
}

static int nearer_first(const void *left, const void *right, void *header)
{
    size_t a = shared_length(*(const char *const *)left, header);
    size_t b = shared_length(*(const char *const *)right, header);
    return (a < b) - (a > b);
}

static bool mentions_lead(Users *users, const char *path, const Leads *leads)
{
    const Source *source = source_load(users->workspace->sources, path, NULL);
    for (size_t i = 0; source && i < source->directive_count; i++) {
        Slice name = file_name_in(&source->directives[i]);
        if (source->directives[i].kind == DIRECTIVE_INCLUDE &&
            g_hash_table_contains(leads->names, &name))
            return true;
    }
    return false;
}

/* Asks the Makefiles of other folders, nearest first, until one compiles a user. */
static bool search_further(Users *users, const char *header, const Leads *leads, GPtrArray *found,
                           GError **error)
{
    Tree *tree = users->project->tree;
    g_autoptr(Strings) sources = g_ptr_array_copy(users->project->all_sources, NULL, NULL);
    g_ptr_array_sort_with_data(sources, nearer_first, (void *)header);
    g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
    for (guint i = 0; found->len == 0 && i < sources->len; i++) {
        const char *source = sources->pdata[i];
        if (!mentions_lead(users, source, leads))
            continue;
        const GPtrArray *compiles = tree_compiles_near(tree, source, error);
        if (!compiles)
            return false;
        if (g_hash_table_add(asked, (void *)compiles) && tree_builds_folder_of(tree, source))
            search(users, compiles, header, leads, found);
    }
    return true;
}

GPtrArray *users_of(Users *users, const char *header, GError **error)
{
    Arena *arena = users->workspace->arena;
    Tree *tree = users->project->tree;
    const GPtrArray *near = tree_compiles_near(tree, header, error);
    if (!near)
        return NULL;
    GPtrArray *found = arena_list(arena);
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(slice_hash, slice_equal);
    Leads leads = {paths, names};
    add_lead(&leads, arena, header);

    /* A database has every command at hand. Makefiles are asked one folder at a time, so the
     * header's own folder comes first and the rest only when that has no user. */
    bool is_header = !g_str_has_suffix(header, ".c");
    if (!is_header)
        add_own_commands(users, near, path_real(header), found);
    if (is_header && !tree->compiles)
        search(users, near, header, &leads, found);
    if (is_header && found->len == 0) {
        follow_includers(users, header, &leads);
        search(users, near, header, &leads, found);
        if (!tree->compiles && !search_further(users, header, &leads, found, error))
            return NULL;
    }
    if (found->len == 0) {
        User alone = {nearest_compile(near, path_real(header)), NULL, 0};
        g_ptr_array_add(found, arena_copy(arena, &alone, sizeof alone));
    }
    return found;
}

/* Whether a macro from a missing file could change the header. */
static bool has_conditions(const Source *header)
{
    size_t first = source_guard(header).length > 0;
    for (size_t i = first; i < header->directive_count; i++) {
        Slice line = header->directives[i].line;
        if (header->directives[i].kind == DIRECTIVE_IF && !slice_holds(line, "__cplusplus"))
            return true;
    }
    return false;
}

Strings *user_preludes(Users *users, const User *user, const char *header)
{
    Arena *arena = users->workspace->arena;
    Sources *sources = users->workspace->sources;
    const Source *source = source_load(sources, user->source, NULL);
    const Source *included = source_load(sources, header, NULL);
    const Directive *last = &source->directives[user->include];
    g_autoptr(GString) text = g_string_new_len(
        source->text.start, last->line.start + last->line.length - source->text.start);
    for (unsigned depth = 0; depth < last->depth; depth++)
        g_string_append(text, "\n#endif");
    g_string_append_c(text, '\n');
    Strings *preludes = arena_list(arena);
    g_ptr_array_add(preludes, (void *)arena_string(arena, text->str));

    /* What is not in the project's folders is the system's, or is yet to be generated. */
    for (const Directive *directive = source->directives; directive < last; directive++) {
        if (directive->kind != DIRECTIVE_INCLUDE ||
            source_resolve(sources, user->source, directive,
                           flags_of(users, user->compile)->include_folders) ||
            (directive->quoted && (!included || has_conditions(included))))
            continue;
        char *line = text->str + (directive->line.start - source->text.start);
        for (size_t i = 0; i < directive->line.length; i++)
            line[i] = line[i] == '\n' ? '\n' : ' ';
    }
    if (strcmp(text->str, preludes->pdata[0]) != 0)
        g_ptr_array_add(preludes, (void *)arena_string(arena, text->str));
    return preludes;
}
