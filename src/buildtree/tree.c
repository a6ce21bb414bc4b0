#include "buildtree/tree.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/source.h"
#include "buildtree/automake.h"
#include "buildtree/cmake.h"
#include "buildtree/command.h"
#include "buildtree/database.h"
#include "buildtree/makefile_text.h"
#include "buildtree/plain_make.h"

bool folder_is_build_tree(const char *folder)
{
    return folder_has(folder, DATABASE_FILE) || folder_has(folder, "CMakeCache.txt") ||
           (folder_has(folder, "config.status") && folder_has(folder, "Makefile"));
}

static const char *build_tree_inside(const char *folder)
{
    g_autoptr(Strings) names = folder_entries(folder);
    EACH (const char, name, names)
        if (folder_is_build_tree(path_from(path_real(folder), name)))
            return intern_take(g_build_filename(folder, name, NULL));
    return NULL;
}

bool folder_refuse_unconfigured(const char *folder, GError **error)
{
    static const struct {
        const char *file, *command;
    } systems[] = {
        {"configure", "./configure"},
        {"configure.ac", "autoreconf -i && ./configure"},
        {"CMakeLists.txt", "cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"},
        {"meson.build", "meson setup build"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(systems); i++) {
        /* A handwritten configure leaves no sign of having run. */
        if (!folder_has(folder, systems[i].file) ||
            (i == 0 && folder_has(folder, "Makefile") && !folder_has(folder, "Makefile.in")))
            continue;
        const char *inside = build_tree_inside(folder);
        if (inside)
            return fail(error,
                        "%s: a source tree, which is not configured in place\n"
                        "  give its build folder as the input: %s",
                        folder, inside);
        return fail(error,
                    "%s: the tree is not configured, so its flags and generated headers are not "
                    "known\n  configure it (%s), then give the build folder as the input",
                    folder, systems[i].command);
    }
    return true;
}

static bool read_tree(Tree *tree, GError **error)
{
    const char *folder = tree->build_folder;
    bool autoconf = folder_has(folder, "config.status");
    if (autoconf && !automake_open(tree, error))
        return false;
    if (folder_has(folder, "CMakeCache.txt"))
        return cmake_open(tree, error);
    return !folder_has(folder, DATABASE_FILE) || database_open(tree, error);
}

/* The sources that a generated one is made of. */
static void add_unity_parts(const char *path, Strings *out)
{
    size_t length = 0;
    g_autofree char *text = file_read(path, LIMIT_SOURCE_BYTES, &length, NULL);
    g_autoptr(Source) source = text ? source_from_text(path, (Slice){text, length}) : NULL;
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        g_autofree char *name = g_strndup(line->name.start, line->name.length);
        if (line->kind == DIRECTIVE_INCLUDE && role_is_source(path_role(name)))
            strings_add(out, path_real(path_from(path_folder(path), name)));
    }
}

/* CMake and Meson say so in the path of a source that joins others. */
static void open_unity_sources(const Tree *tree)
{
    for (guint i = 0; tree->compiles && i < tree->compiles->len; i++) {
        Strings *sources = ((Compile *)tree->compiles->pdata[i])->sources;
        for (guint at = sources->len; at-- > 0;) {
            const char *path = sources->pdata[at];
            if (path_below(path, tree->build_folder) && strstr(path_name(path), "unity"))
                add_unity_parts(path, sources);
        }
    }
}

static Tree *tree_new(const char *folder)
{
    Arena *arena = arena_new();
    Tree *tree = ARENA_NEW(arena, Tree);
    *tree = (Tree){
        .arena = arena,
        .build_folder = path_real(folder),
        .makefiles = arena_table(arena, NULL, NULL),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .built_folders = arena_table(arena, NULL, NULL),
        .config_headers = arena_list(arena),
    };
    return tree;
}

Tree *tree_open(const char *folder, GError **error)
{
    g_autoptr(Tree) tree = tree_new(folder);
    if (!read_tree(tree, error))
        return NULL;
    if (!path_is_folder(tree->source_folder))
        return fail_null(error, "%s: its source folder %s is gone; configure the tree again",
                         folder, tree->source_folder);
    open_unity_sources(tree);
    return g_steal_pointer(&tree);
}

Tree *tree_open_makefile(const char *folder)
{
    g_autoptr(Tree) tree = tree_new(folder);
    return plain_make_open(tree) ? g_steal_pointer(&tree) : NULL;
}

void tree_free(Tree *tree)
{
    arena_free(tree->arena);
}

const GPtrArray *tree_compiles_near(Tree *tree, const char *path, GError **error)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&tree->lock);
    return tree->compiles ? tree->compiles : automake_compiles_near(tree, path, error);
}

void tree_ask_ahead(Tree *tree, const Workers *workers, const Strings *paths)
{
    if (!tree->compiles)
        automake_ask_ahead(tree, workers, paths);
}

bool tree_own_flags_near(const Tree *tree, const char *path, Strings *words)
{
    return !tree->compiles && makefile_own_flags(tree, path, words);
}

const char *tree_rule_for(const Tree *tree, const char *path, Strings *inputs)
{
    return folder_has(tree->build_folder, "config.status") ? makefile_rule_for(tree, path, inputs)
                                                           : NULL;
}

bool tree_compiles_source(Tree *tree, const char *path)
{
    /* A Makefile that cannot be read is reported when the source's flags are asked for. */
    const GPtrArray *compiles = tree_compiles_near(tree, path, NULL);
    /* A handwritten Makefile does not say which C++ sources it compiles. */
    if (!compiles || tree->may_compile_more ||
        (!tree->compiles && role_is_cxx(path_role(path)) &&
         !folder_has(tree->source_folder, "Makefile.am")))
        return true;
    EACH (const Compile, compile, compiles)
        if (strings_have(compile->sources, path_real(path)))
            return tree_builds_folder_of(tree, path);
    return false;
}

static void add_root(Strings *roots, const char *folder)
{
    EACH (const char, root, roots)
        if (path_below(folder, root))
            return;
    strings_add(roots, folder);
}

void tree_add_roots(const Tree *tree, Strings *roots)
{
    strings_add(roots, tree->source_folder);
    strings_add_once(roots, tree->build_folder);
    for (guint i = 0; tree->compiles && i < tree->compiles->len; i++) {
        const Compile *compile = tree->compiles->pdata[i];
        g_autoptr(Strings) parents = g_ptr_array_new();
        EACH (const char, source, compile->sources) {
            add_root(roots, path_folder(source));
            strings_add_once(parents, path_folder(path_folder(source)));
        }
        g_autoptr(Arena) arena = arena_new();
        Flags *flags = flags_new(arena);
        command_add_flags(flags, compile->arguments, compile->folder, NULL);
        /* Beside a source folder that the build system names lie other projects. */
        EACH (const char, folder, flags->include_folders)
            if (strings_have(parents, path_folder(folder)) &&
                (tree->source_is_guessed ||
                 path_folder(folder) != path_folder(tree->source_folder)))
                add_root(roots, folder);
    }
}

bool tree_builds_folder_of(Tree *tree, const char *path)
{
    const char *folder = path_folder(path);
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&tree->lock);
    void *builds = NULL;
    if (!g_hash_table_lookup_extended(tree->built_folders, folder, NULL, &builds)) {
        builds = GINT_TO_POINTER(!folder_has(tree->build_folder, "config.status") ||
                                 automake_builds_folder_of(tree, path));
        g_hash_table_insert(tree->built_folders, (void *)folder, builds);
    }
    return builds != NULL;
}

bool tree_add_installed(Tree *tree, Strings *paths, GError **error)
{
    if (folder_has(tree->build_folder, "CMakeCache.txt"))
        return cmake_add_installed(tree, paths, error);
    if (folder_has(tree->build_folder, "config.status"))
        return !folder_has(tree->source_folder, "Makefile.am") ||
               automake_add_installed(tree, paths, error);
    if (tree->is_plain_make) {
        plain_make_add_installed(tree, paths);
        return true;
    }
    const char *meson = path_from(tree->build_folder, "meson-info/intro-installed.json");
    if (!path_is_file(meson))
        return true;
    g_autoptr(json_t) installed = json_read(meson, error);
    for (void *at = json_object_iter(installed); at; at = json_object_iter_next(installed, at))
        strings_add(paths, json_object_iter_key(at));
    return installed != NULL;
}

void tree_add_pending_links(const Tree *tree, const char *path, Strings *pairs)
{
    if (folder_has(tree->build_folder, "config.status"))
        makefile_add_pending_links(tree, path, pairs);
}

bool tree_will_link(const Tree *tree, const char *near, const char *name)
{
    g_autoptr(Strings) pairs = g_ptr_array_new();
    tree_add_pending_links(tree, near, pairs);
    for (guint i = 0; i < pairs->len; i += 2)
        if (g_str_equal(path_name(pairs->pdata[i]), name))
            return true;
    return false;
}
