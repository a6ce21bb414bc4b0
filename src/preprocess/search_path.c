#include "preprocess/search_path.h"

#include "base/files.h"
#include "base/paths.h"

#include <string.h>

struct IncludeFolder {
    const char *path, *real;
    GHashTable *entries; /* those on disk; NULL until they are needed */
    GHashTable *found;   /* a name (Word) -> its ReachedFile, or NULL */
};

struct IncludeFinder {
    Arena *arena;
    Lexicon *lexicon;
    FileSystem system;
    GHashTable *folders, *files, *real_files; /* by their interned paths */
};

typedef struct {
    IncludeFolder *folder;
    const Strings *shown;
} PathEntry;

struct SearchPath {
    uint32_t count, quoted_count;
    PathEntry entries[];
};

IncludeFinder *include_finder_new(Arena *arena, Lexicon *lexicon, FileSystem files)
{
    IncludeFinder *finder = ARENA_NEW(arena, IncludeFinder);
    *finder = (IncludeFinder){arena,
                              lexicon,
                              files,
                              arena_table(arena, NULL, NULL),
                              arena_table(arena, NULL, NULL),
                              arena_table(arena, NULL, NULL)};
    return finder;
}

static IncludeFolder *folder_at(IncludeFinder *finder, const char *path)
{
    IncludeFolder *folder = g_hash_table_lookup(finder->folders, path);
    if (!folder) {
        folder = ARENA_NEW(finder->arena, IncludeFolder);
        *folder =
            (IncludeFolder){path, path_real(path), NULL, arena_table(finder->arena, NULL, NULL)};
        g_hash_table_insert(finder->folders, (void *)path, folder);
    }
    return folder;
}

ReachedFile *include_finder_file(IncludeFinder *finder, const char *path)
{
    path = g_intern_string(path);
    ReachedFile *file = g_hash_table_lookup(finder->files, path);
    if (file)
        return file;
    file = ARENA_NEW(finder->arena, ReachedFile);
    *file = (ReachedFile){path, path_real(path), .folder = folder_at(finder, path_folder(path))};
    file->first = g_hash_table_lookup(finder->real_files, file->real);
    if (!file->first)
        g_hash_table_insert(finder->real_files, (void *)file->real, file->first = file);
    g_hash_table_insert(finder->files, (void *)path, file);
    return file;
}

/* Most searches fail, and one listing of the folder answers for all of those. */
static bool may_hold(IncludeFinder *finder, IncludeFolder *folder, const char *name)
{
    if (!folder->entries) {
        folder->entries = arena_table(finder->arena, g_str_hash, g_str_equal);
        g_autoptr(GDir) listing = g_dir_open(folder->path, 0, NULL);
        for (const char *entry; listing && (entry = g_dir_read_name(listing));)
            g_hash_table_add(folder->entries, (void *)arena_string(finder->arena, entry));
    }
    g_autofree char *top = g_strndup(name, strcspn(name, "/"));
    if (g_str_equal(top, ".."))
        return path_is_folder(folder->path) ||
               g_hash_table_contains(finder->system.virtual_names, path_name(folder->path));
    return top[0] == '.' || g_hash_table_contains(folder->entries, top) ||
           g_hash_table_contains(finder->system.virtual_names, path_name(name));
}

static ReachedFile *find_in(IncludeFinder *finder, IncludeFolder *folder, Word name)
{
    ReachedFile *file = NULL;
    if (g_hash_table_lookup_extended(folder->found, GUINT_TO_POINTER(name), NULL, (void **)&file))
        return file;
    const char *written = lexicon_spelling(finder->lexicon, name).start;
    if (written[0] == '/' || may_hold(finder, folder, written)) {
        /* Two dots after a link lead to the parent of what it links to. */
        const char *path = strstr(written, "..") && written[0] != '/'
                               ? path_from(folder->real, written)
                               : path_from(folder->path, written);
        if (finder->system.exists(finder->system.context, path))
            file = include_finder_file(finder, path);
    }
    g_hash_table_insert(folder->found, GUINT_TO_POINTER(name), file);
    return file;
}

static bool is_same(const PathEntry *entry, const IncludeFolder *folder, const Strings *shown)
{
    return entry->folder->real == folder->real && entry->shown == shown;
}

/* A folder that is also one of the system's is searched among those. */
static bool is_among_system(IncludeFinder *finder, const IncludeFolder *folder,
                            const SearchFolder *folders, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (folders[i].kind >= SEARCH_SYSTEM && !folders[i].shown &&
            folder_at(finder, folders[i].path)->real == folder->real)
            return true;
    return false;
}

const SearchPath *search_path_new(IncludeFinder *finder, const SearchFolder *folders, size_t count)
{
    SearchPath *path = arena_alloc(finder->arena, sizeof *path + count * sizeof(PathEntry));
    for (SearchKind kind = SEARCH_QUOTED; kind <= SEARCH_LAST; kind++) {
        for (const SearchFolder *given = folders; given < folders + count; given++) {
            if (given->kind != kind)
                continue;
            IncludeFolder *folder = folder_at(finder, given->path);
            bool is_repeated =
                kind == SEARCH_USER && is_among_system(finder, folder, folders, count);
            for (uint32_t i = path->quoted_count; i < path->count; i++)
                is_repeated |= is_same(&path->entries[i], folder, given->shown);
            if (!is_repeated)
                path->entries[path->count++] = (PathEntry){folder, given->shown};
        }
        path->quoted_count = kind == SEARCH_QUOTED ? path->count : path->quoted_count;
    }
    return path;
}

static bool shows(const IncludeFinder *finder, const PathEntry *entry, Word name)
{
    const char *written = lexicon_spelling(finder->lexicon, name).start;
    g_autofree char *top = entry->shown ? g_strndup(written, strcspn(written, "/")) : NULL;
    return !top || strings_have(entry->shown, top);
}

Found search_path_find(IncludeFinder *finder, const SearchPath *path, Found includer,
                       HeaderName header, bool is_next)
{
    bool is_absolute = lexicon_spelling(finder->lexicon, header.name).start[0] == '/';
    bool goes_on = is_next && includer.next > 0;
    ReachedFile *beside = is_absolute || (header.is_quoted && !goes_on)
                              ? find_in(finder, includer.file->folder, header.name)
                              : NULL;
    if (beside || is_absolute)
        return (Found){beside, 0};
    uint32_t first = goes_on ? includer.next : header.is_quoted ? 0 : path->quoted_count;
    for (uint32_t i = first; i < path->count; i++) {
        const PathEntry *entry = &path->entries[i];
        ReachedFile *file = find_in(finder, entry->folder, header.name);
        if (file && shows(finder, entry, header.name))
            return (Found){file, i + 1};
    }
    return (Found){0};
}
