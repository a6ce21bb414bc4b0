#include "package/pkgconfig.h"

#include "base/files.h"
#include "base/lexer.h"
#include "base/paths.h"
#include "base/words.h"
#include "package/pc_file.h"

#include <string.h>

const char *pkgconfig_version(const char *path)
{
    g_autoptr(Arena) arena = arena_new();
    const PcFile *file = pc_file_read(arena, path, NULL);
    return file ? file->version : NULL;
}

/* A prefix keeps its files in lib/pkgconfig and share/pkgconfig. */
static void add_folders_beside(const char *path, Strings *folders)
{
    const char *folder = path_folder(path_from(NULL, path));
    strings_add_once(folders, folder);
    strings_add_once(folders, path_from(folder, "../../share/pkgconfig"));
}

typedef struct {
    Arena *arena;
    Strings *folders;
    GPtrArray *closure;
    GHashTable *names;
    GHashTable *asked; /* the requirements as they are written */
} Walk;

static void add(Walk *walk, Loaded loaded)
{
    if (g_hash_table_add(walk->names, (void *)loaded.name))
        g_ptr_array_add(walk->closure, arena_copy(walk->arena, &loaded, sizeof loaded));
}

/* A policy names shared libraries, and an archive brings in the same code. */
static const char *as_shared(const char *file)
{
    return g_str_has_suffix(file, ".a")
               ? intern_take(g_strdup_printf("%.*s.so", (int)strlen(file) - 2, file))
               : file;
}

static void add_libraries(Walk *walk, const Loaded *package, const Strings *written)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    EACH (const char, word, written) {
        g_auto(GStrv) parts = g_strsplit(word, ",", g_str_has_prefix(word, "-Wl,") ? -1 : 1);
        strings_add_vector(words, parts);
    }
    EACH (const char, word, words) {
        bool apart = word_index > 0 && strcmp(words->pdata[word_index - 1], "-l") == 0;
        const char *name = apart ? word : g_str_has_prefix(word, "-l") ? word + 2 : NULL;
        if (name && *name)
            add(walk, (Loaded){.name = intern_take(g_strconcat("-l", name, NULL)),
                               .path = package->path,
                               .soname = *name == ':'
                                             ? as_shared(name + 1)
                                             : intern_take(g_strconcat("lib", name, ".so", NULL)),
                               .parent = package});
        else if (*word != '-' && text_matches(word, "\\.(a|so(\\.\\d+)*)$"))
            add(walk, (Loaded){.name = g_intern_string(path_name(word)),
                               .path = package->path,
                               .soname = as_shared(path_name(word)),
                               .parent = package});
    }
}

/* A file of another version than is asked for is followed, and the right one is missing. */
static void add_required(Walk *walk, const Loaded *package, const Requirement *requirement)
{
    if (!g_hash_table_add(walk->asked, (void *)requirement->written))
        return;
    PcMatch match = pc_file_find(requirement, walk->folders);
    if (match.path)
        add(walk, (Loaded){.name = requirement->file, .path = match.path, .parent = package});
    if (!match.is_met)
        add(walk, (Loaded){.name = match.path ? requirement->written : requirement->file,
                           .parent = package});
}

GPtrArray *pkgconfig_closure(Arena *arena, const char *path, const char *sysroot, GError **error)
{
    Walk walk = {arena, arena_list(arena), arena_list(arena), arena_table(arena, NULL, NULL),
                 arena_table(arena, NULL, NULL)};
    pc_file_add_search_path(sysroot, walk.folders);
    add_folders_beside(path, walk.folders);
    add(&walk, (Loaded){.name = g_intern_string(path_name(path)), .path = path_from(NULL, path)});
    EACH (const Loaded, package, walk.closure) {
        if (package->soname || !package->path)
            continue;
        const PcFile *file = pc_file_read(arena, package->path, error);
        if (!file)
            return NULL;
        add_libraries(&walk, package, file->libs);
        EACH (const Requirement, requirement, file->requirements)
            add_required(&walk, package, requirement);
    }
    return walk.closure;
}

/* The folder as it lies now, wherever the package that names it was unpacked. */
static const char *relocated(const char *folder, const char *file, const char *prefix,
                             const Strings *roots)
{
    const char *below = path_below(folder, prefix && *prefix ? path_from("/", prefix) : "/usr");
    bool is_own = path_below_any(file, roots) != NULL;
    for (const char *base = path_folder(file); below && strcmp(base, "/") != 0;
         base = path_folder(base))
        if (*below && folder_has(base, below))
            return path_from(base, below);
    EACH (const char, root, roots)
        if (is_own && folder_has(root, folder + 1))
            return path_from(root, folder + 1);
    return folder;
}

static void add_own_cflags(const PcFile *file, const char *path, const Strings *roots, Strings *out)
{
    const Strings *words = file->cflags;
    EACH (const char, word, words) {
        const char *before = word_index ? words->pdata[word_index - 1] : "";
        const char *folder = is_one_of(before, "-I -isystem") ? word
                             : g_str_has_prefix(word, "-I/")  ? word + 2
                                                              : NULL;
        folder = folder ? relocated(path_from("/", folder), path, file->prefix, roots) : NULL;
        if (folder)
            strings_add_once(out, intern_take(g_strconcat("-I", folder, NULL)));
        else if (g_str_has_prefix(word, "-D") && word[2])
            strings_add_once(out, word);
    }
}

/* What lies beside a file comes first here: a release must not be read with the system's copy. */
static const char *find_beside_first(const char *path, const Requirement *requirement)
{
    g_autoptr(Strings) folders = g_ptr_array_new();
    add_folders_beside(path, folders);
    pc_file_add_search_path(NULL, folders);
    return pc_file_find(requirement, folders).path;
}

void pkgconfig_add_cflags(const char *path, const Strings *roots, Strings *out)
{
    g_autoptr(Arena) arena = arena_new();
    Strings *paths = arena_list(arena);
    GHashTable *names = arena_table(arena, NULL, NULL);
    strings_add(paths, path);
    g_hash_table_add(names, (void *)g_intern_string(path_name(path)));
    EACH (const char, next, paths) {
        const PcFile *file = pc_file_read(arena, next, NULL);
        if (!file)
            continue;
        add_own_cflags(file, next, roots, out);
        EACH (const Requirement, requirement, file->requirements) {
            const char *found =
                !requirement->is_internal && g_hash_table_add(names, (void *)requirement->file)
                    ? find_beside_first(next, requirement)
                    : NULL;
            if (found)
                strings_add(paths, found);
        }
    }
}

void pkgconfig_list_folders(Strings *folders, Strings *files)
{
    g_autoptr(Arena) arena = arena_new();
    Strings *places = arena_list(arena);
    GHashTable *seen = arena_table(arena, NULL, NULL);
    pc_file_add_search_path(NULL, places);
    EACH (const char, place, places) {
        g_autoptr(Strings) names = folder_entries(place);
        EACH (const char, name, names) {
            const char *path = path_from(place, name);
            const PcFile *file =
                g_str_has_suffix(name, ".pc") && g_hash_table_add(seen, (void *)name)
                    ? pc_file_read(arena, path, NULL)
                    : NULL;
            Strings *flags = arena_list(arena);
            if (file)
                add_own_cflags(file, path, arena_list(arena), flags);
            EACH (const char, flag, flags)
                if (flag[1] == 'I') {
                    strings_add(folders, flag + 2);
                    strings_add(files, path);
                }
        }
    }
}
