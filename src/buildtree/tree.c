#include "buildtree/tree.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/source.h"
#include "buildtree/command.h"
#include "buildtree/database.h"

#include <limits.h>
#include <string.h>

static const BuildSystem *configured_system(const char *folder)
{
    return folder_has(folder, "CMakeCache.txt")               ? &cmake_system
           : folder_has(folder, "meson-info/meson-info.json") ? &meson_system
           : folder_has(folder, "config.status") && folder_has(folder, "Makefile")
               ? &autoconf_system
               : NULL;
}

bool folder_is_build_tree(const char *folder)
{
    return folder_has(folder, DATABASE_FILE) || configured_system(folder);
}

static bool is_source(const char *path, void *context G_GNUC_UNUSED)
{
    return role_is_source(path_role(path));
}

bool folder_is_make_tree(const char *folder)
{
    g_autoptr(Strings) sources = g_ptr_array_new();
    return (folder_has(folder, "Makefile") || folder_has(folder, "GNUmakefile") ||
            folder_has(folder, "makefile")) &&
           files_below(folder, is_source, NULL, NULL, sources, NULL) && sources->len > 0;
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
        {"CMakeLists.txt", "cmake -B build"},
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

/* The sources that a generated one is made of. CMake and Meson say so in its name. */
static void add_unity_parts(const Tree *tree, const char *path, Strings *out)
{
    if (!path_below(path, tree->site.build_folder) || !strstr(path_name(path), "unity"))
        return;
    g_autofree char *text = file_read(path, LIMIT_SOURCE_BYTES, NULL, NULL);
    const char *latest = text;
    EACH (const MadeFile, file, tree->build->made)
        latest = file->path == path ? file->text : latest;
    g_autoptr(Source) source =
        latest ? source_from_text(path, (Slice){latest, strlen(latest)}) : NULL;
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        g_autofree char *name = g_strndup(line->name.start, line->name.length);
        if (line->kind == DIRECTIVE_INCLUDE && role_is_source(path_role(name)))
            strings_add_once(out, path_real(path_from(path_folder(path), name)));
    }
}

static void adopt(Tree *tree, const Description *build)
{
    tree->build = build;
    tree->compiles_of = arena_table(tree->arena, NULL, NULL);
    EACH (Compile, compile, build->compiles)
        EACH (const char, source, compile->sources) {
            add_unity_parts(tree, source, compile->sources);
            g_ptr_array_add(arena_list_in(tree->arena, tree->compiles_of, source), compile);
        }
}

static bool read_database(Tree *tree, const char *folder, GError **error)
{
    Description *build = description_new(tree->arena);
    if (!database_read(build, folder, error))
        return false;
    tree->source_is_guessed = folder == tree->site.build_folder;
    tree->site.source_folder =
        tree->source_is_guessed ? database_guess_source_folder(build, folder) : folder;
    adopt(tree, build);
    return true;
}

Tree *tree_open(const char *folder, GError **error)
{
    Arena *arena = arena_new();
    g_autoptr(Tree) tree = ARENA_NEW(arena, Tree);
    const char *given = path_real(folder);
    /* A database that is linked into the source folder stands for the tree that it came from. */
    bool by_database = !configured_system(given) && folder_has(given, DATABASE_FILE);
    const char *home =
        by_database ? path_folder(path_real(path_from(given, DATABASE_FILE))) : given;
    *tree = (Tree){
        .arena = arena,
        .site = {home, .aliases = arena_list(arena)},
        .system =
            by_database || configured_system(home) ? configured_system(home) : &makefile_system,
        .steps = arena_list(arena),
        .unmade = arena_table(arena, NULL, NULL),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .built_folders = arena_table(arena, NULL, NULL),
    };
    if (tree->system ? !tree->system->locate(&tree->site, error)
                     : !read_database(tree, given, error))
        return NULL;
    tree->kind = tree->system ? tree->system->name : "compilation database";
    tree->source_is_guessed |= tree->system == &makefile_system;
    if (!path_is_folder(tree->site.source_folder))
        return fail_null(error, "%s: its source folder %s is gone; configure the tree again",
                         folder, tree->site.source_folder);
    return g_steal_pointer(&tree);
}

Tree *tree_open_at(const Tree *today, const Revision *revision, GError **error)
{
    Tree *tree = tree_open(today->site.build_folder, error);
    if (tree) {
        tree->today = today;
        tree->site.revision = revision;
    }
    return tree;
}

void tree_free(Tree *tree)
{
    arena_free(tree->arena);
}

bool tree_describe(Tree *tree, const Workers *workers, const char *cache_folder, GError **error)
{
    if (tree->build)
        return true;
    tree->files = tree->today ? tree->today->files
                              : site_list(tree->arena, &tree->site, tree->system->left_out);
    tree->inquiry =
        inquiry_new(tree->arena, tree->system, &tree->site, tree->files, workers, cache_folder);
    return tree_run_steps(tree, tree->steps, error);
}

bool tree_rests_on(const Tree *tree, const char *path)
{
    for (; !g_str_equal(path, "/"); path = path_folder(path))
        if (g_hash_table_contains(tree->build->inputs, path))
            return true;
    return false;
}

/* A build may list a folder, so a file that comes or goes counts even if none is read. */
static bool builds_as_today(const Tree *tree)
{
    EACH (const RevisedFile, file, tree->site.revision->files)
        if (!file->copy || !path_is_file(file->path) || tree_rests_on(tree->today, file->path))
            return false;
    EACH (const char, name, tree->steps)
        if (!strings_have(tree->today->steps, name))
            return false;
    return true;
}

bool tree_run_steps(Tree *tree, const Strings *names, GError **error)
{
    if (names != tree->steps)
        strings_add_all(tree->steps, names);
    strings_sort(tree->steps);
    const Description *build = tree->today && builds_as_today(tree)
                                   ? tree->today->build
                                   : inquiry_ask(tree->inquiry, tree->steps, error);
    if (build)
        adopt(tree, build);
    return build != NULL;
}

GVariant *tree_make(const Tree *tree, const Strings *sources, GError **error)
{
    return inquiry_make(tree->inquiry, tree->steps, sources, tree->today && builds_as_today(tree),
                        error);
}

const GPtrArray *tree_compiles_of(const Tree *tree, const char *source)
{
    return g_hash_table_lookup(tree->compiles_of, path_real(source));
}

bool tree_compiles_source(const Tree *tree, const char *path)
{
    return tree->build->gap || tree_compiles_of(tree, path);
}

const Compile *tree_nearest_compile(const Tree *tree, const char *path)
{
    bool is_cxx = role_is_cxx(path_role(path));
    const Compile *nearest = NULL;
    size_t best = 0;
    EACH (const Compile, compile, tree->build->compiles)
        EACH (const char, source, compile->sources) {
            size_t score =
                text_shared_length(source, path) + (compile->is_cxx == is_cxx ? PATH_MAX : 0);
            nearest = !nearest || score > best ? compile : nearest;
            best = MAX(best, score);
        }
    return nearest;
}

/* The nearest folder with a Makefile.in decides. A bundled package that configure has passed over
 * has one too. */
static bool is_entered(const Tree *tree, const char *folder)
{
    const char *below = site_relative(&tree->site, folder);
    for (const char *part = below && *below ? below : "."; !g_str_equal(part, ".");
         part = path_folder(part))
        if (folder_has(path_from(tree->site.source_folder, part), "Makefile.in"))
            return strings_have(tree->build->entered_folders,
                                path_from(tree->site.build_folder, part));
    return true;
}

bool tree_builds_folder_of(Tree *tree, const char *path)
{
    if (tree->build->entered_folders->len == 0 || tree_compiles_of(tree, path))
        return true;
    const char *folder = path_folder(path);
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&tree->lock);
    void *builds = NULL;
    if (!g_hash_table_lookup_extended(tree->built_folders, folder, NULL, &builds)) {
        builds = GINT_TO_POINTER(is_entered(tree, folder));
        g_hash_table_insert(tree->built_folders, (void *)folder, builds);
    }
    return builds != NULL;
}

/* Among the sources, only the build's list tells its archives from those of a vendor. */
bool tree_has_built(const Tree *tree, const char *library)
{
    EACH (const BuiltLibrary, listed, tree->build->libraries)
        if (listed->path == library_stem(library))
            return true;
    return path_below(library, tree->site.build_folder) &&
           !(tree->build->libraries->len > 0 &&
             tree->site.build_folder == tree->site.source_folder &&
             g_str_has_suffix(library, ".a"));
}

static void add_root(Strings *roots, const char *folder)
{
    if (!path_below_any(folder, roots) && path_is_folder(folder))
        strings_add(roots, folder);
}

void tree_add_roots(const Tree *tree, Strings *roots)
{
    strings_add(roots, tree->site.source_folder);
    strings_add_once(roots, tree->site.build_folder);
    EACH (const Compile, compile, tree->build->compiles) {
        g_autoptr(Strings) parents = g_ptr_array_new();
        EACH (const char, source, compile->sources) {
            if (!tree->source_is_guessed && site_relative(&tree->site, source))
                continue;
            add_root(roots, path_folder(source));
            strings_add_once(parents, path_folder(path_folder(source)));
        }
        g_autoptr(Arena) arena = arena_new();
        Flags *flags = flags_new(arena);
        if (parents->len > 0)
            command_add_flags(flags, compile->arguments, compile->folder, NULL);
        /* Beside a source folder that the build system names lie other projects. */
        EACH (const char, folder, flags->include_folders)
            if (strings_have(parents, path_folder(folder)) &&
                (tree->source_is_guessed ||
                 path_folder(folder) != path_folder(tree->site.source_folder)))
                add_root(roots, folder);
    }
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    tree_add_installed_headers(tree, headers);
    EACH (const InstalledFile, header, headers)
        add_root(roots, path_folder(path_real(header->path)));
}

/* Headers under share/ are examples. A file of any other name is one if it goes among headers. */
void tree_add_installed_headers(const Tree *tree, GPtrArray *out)
{
    g_autoptr(GHashTable) with_headers = g_hash_table_new(NULL, NULL);
    EACH (const InstalledFile, file, tree->build->installed) {
        const char *share = g_strrstr(file->destination, "/share/");
        const char *include = g_strrstr(file->destination, "/include/");
        if (include ? !share || share < include || !text_matches(share, "/(docs?|examples?)/")
                    : !share && role_is_header(path_role(file->destination)))
            g_hash_table_add(with_headers, (void *)path_folder(file->destination));
    }
    EACH (InstalledFile, file, tree->build->installed)
        if (g_hash_table_contains(with_headers, path_folder(file->destination)) &&
            path_role(file->destination) != ROLE_LIBRARY)
            g_ptr_array_add(out, file);
}
