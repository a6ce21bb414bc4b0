#include "plan/includers.h"

#include "base/paths.h"

#include <limits.h>
#include <string.h>

typedef struct {
    const char *file;
    const char *ending; /* what it includes, from a slash on and without any .. */
} Inclusion;

struct Includers {
    const Project *project;
    GHashTable *by_name; /* a file's name -> its Inclusion list; NULL until it is needed */
};

Includers *includers_new(const Project *project)
{
    return arena_copy(project->workspace->arena, &(Includers){project, NULL}, sizeof(Includers));
}

static void add_inclusions(const Includers *includers, const char *path)
{
    Workspace *workspace = includers->project->workspace;
    const Source *source = source_load(workspace->sources, path, NULL);
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        if (line->kind != DIRECTIVE_INCLUDE)
            continue;
        const char *written =
            arena_printf(workspace->arena, "/%.*s", (int)line->name.length, line->name.start);
        const char *dots = g_strrstr(written, "./");
        Inclusion inclusion = {path, dots ? dots + 1 : written};
        GPtrArray *list = arena_list_in(workspace->arena, includers->by_name, path_name(written));
        g_ptr_array_add(list, arena_copy(workspace->arena, &inclusion, sizeof inclusion));
    }
}

/* A header's own source shows best what it needs; its neighbours come next. */
static size_t rank_of(const Tree *tree, const char *source, const char *header)
{
    const GPtrArray *compiles = tree_compiles_of(tree, source);
    size_t kind = !compiles ? 0 : ((const Compile *)compiles->pdata[0])->is_cxx ? 2 : 4;
    kind += strncmp(path_name(source), path_name(header), strlen(path_name(header)) - 1) == 0;
    return kind * PATH_MAX + text_shared_length(source, header) + 1;
}

const char *includers_best_source(Includers *includers, const char *header)
{
    const Project *project = includers->project;
    if (!includers->by_name) {
        includers->by_name = arena_table(project->workspace->arena, g_str_hash, g_str_equal);
        EACH (const char, path, project->all_headers)
            add_inclusions(includers, path);
        EACH (const char, path, project->all_sources)
            add_inclusions(includers, path);
    }
    g_autoptr(Strings) queue = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    strings_add(queue, header);
    const char *best = NULL;
    size_t best_rank = 0;
    EACH (const char, path, queue) {
        size_t rank = path_index > 0 && role_is_source(path_role(path))
                          ? rank_of(project->tree, path, header)
                          : 0;
        best = rank > best_rank ? path : best;
        best_rank = MAX(best_rank, rank);
        const GPtrArray *list = g_hash_table_lookup(includers->by_name, path_name(path));
        for (guint i = 0; list && i < list->len; i++) {
            const Inclusion *inclusion = list->pdata[i];
            if (g_str_has_suffix(path, inclusion->ending) &&
                g_hash_table_add(seen, (void *)inclusion->file))
                g_ptr_array_add(queue, (void *)inclusion->file);
        }
    }
    return best;
}
