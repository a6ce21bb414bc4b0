#include "plan/context_files.h"

#include "base/lock.h"

#include <string.h>

struct ContextFiles {
    Arena *arena;
    const Project *project;
    Sources *sources;
    pthread_mutex_t lock; /* of the arena and all below */
    const IncludeGraph *graph;
    GHashTable *outlines; /* a Source, or the Directive up to which one counts -> Outline */
    GHashTable *links;    /* folders -> Source -> its Link list */
    GHashTable *origins;  /* Source -> Origin, for those that only the system's folders supply */
};

ContextFiles *context_files_new(const Project *project)
{
    Arena *arena = arena_own(project->workspace->arena, arena_new(), (GDestroyNotify)arena_free);
    ContextFiles *files = ARENA_NEW(arena, ContextFiles);
    *files = (ContextFiles){arena,
                            project,
                            project->workspace->sources,
                            PTHREAD_MUTEX_INITIALIZER,
                            NULL,
                            arena_table(arena, NULL, NULL),
                            arena_table(arena, NULL, NULL),
                            arena_table(arena, NULL, NULL)};
    return files;
}

const IncludeGraph *context_files_graph(ContextFiles *files)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&files->lock);
    if (!files->graph)
        files->graph = include_graph_new(files->arena, files->project);
    return files->graph;
}

Origin context_files_origin(ContextFiles *files, const Source *file)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&files->lock);
    return (Origin)GPOINTER_TO_INT(g_hash_table_lookup(files->origins, file));
}

const Outline *context_files_outline(ContextFiles *files, const Source *file, const Directive *end)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&files->lock);
    void *key = end ? (void *)end : (void *)file;
    if (!g_hash_table_contains(files->outlines, key))
        g_hash_table_insert(files->outlines, key, (void *)outline_of(files->arena, file, end));
    return g_hash_table_lookup(files->outlines, key);
}

/* The caller holds the lock. */
static const Source *included_by(ContextFiles *files, const Source *source, const Directive *line,
                                 const Strings *folders)
{
    const char *own = source_resolve(files->sources, source->path, line, folders);
    const char *path = own ? own : system_header(files->sources, NULL, line);
    const Source *found = path ? source_load(files->sources, path, NULL) : NULL;
    const GraphFile *listed = g_hash_table_lookup(files->graph->by_source, found);
    if (found && (listed ? listed->of_system : !own)) {
        g_autofree char *top = g_strndup(line->name.start, line->name.length);
        top[strcspn(top, "/")] = '\0';
        g_hash_table_insert(
            files->origins, (void *)found,
            GINT_TO_POINTER(strings_have(files->project->contract->known_targets.c_library, top)
                                ? OF_C_LIBRARY
                                : OF_DEPENDENCY));
    }
    return found;
}

const GPtrArray *context_files_links(ContextFiles *files, const Source *source,
                                     const Strings *folders)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&files->lock);
    if (!g_hash_table_contains(files->links, folders))
        g_hash_table_insert(files->links, (void *)folders, arena_table(files->arena, NULL, NULL));
    GHashTable *known = g_hash_table_lookup(files->links, folders);
    GPtrArray *links = g_hash_table_lookup(known, source);
    if (links)
        return links;
    links = arena_list(files->arena);
    for (const Directive *line = source->directives;
         line < source->directives + source->directive_count; line++) {
        const GPtrArray *named =
            line->kind == DIRECTIVE_INCLUDE ? include_graph_expand(files->graph, line) : NULL;
        for (guint i = 0; line->kind == DIRECTIVE_INCLUDE && i < (named ? named->len : 1); i++) {
            Link link = {line, included_by(files, source, named ? named->pdata[i] : line, folders)};
            if (link.file)
                g_ptr_array_add(links, arena_copy(files->arena, &link, sizeof link));
        }
    }
    g_hash_table_insert(known, (void *)source, links);
    return links;
}
