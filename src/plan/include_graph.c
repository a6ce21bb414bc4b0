#include "plan/include_graph.h"

#include "base/paths.h"

#include <string.h>

/* One of the paths by which the project lists a file. */
typedef struct {
    const char *path;
    GraphFile *file;
} Listed;

typedef struct {
    const Source *file; /* NULL for several */
    Slice value;        /* the first */
    bool varies;
} Macro;

typedef struct {
    Arena *arena;
    Sources *sources;
    IncludeGraph *graph;
    GHashTable *by_name;  /* a file's name (Slice) -> its Listed */
    GHashTable *meanings; /* what an include says (Slice) -> the GraphFile list that it may mean */
} Builder;

Slice include_file_name(const Directive *include)
{
    const char *slash = memrchr(include->name.start, '/', include->name.length);
    const char *start = slash ? slash + 1 : include->name.start;
    return (Slice){start, include->name.length - (size_t)(start - include->name.start)};
}

const char *system_header(Sources *sources, const char *includer, const Directive *include)
{
    g_autoptr(Strings) folders = g_ptr_array_new();
    strings_add_vector(folders, (char *[]){"/usr/local/include", ("/usr/include/" ABICHECK_HOST),
                                           "/usr/include", NULL});
    return source_resolve(sources, includer, include, folders);
}

static GArray *inclusions_new(Arena *arena)
{
    return arena_own(arena, g_array_new(FALSE, FALSE, sizeof(Inclusion)),
                     (GDestroyNotify)g_array_unref);
}

static void add_edge(Inclusion inclusion, const GraphFile *file)
{
    Inclusion down = {file, inclusion.line};
    g_array_append_val(file->includers, inclusion);
    g_array_append_val(inclusion.file->included, down);
}

/* NULL for a file that cannot be read. */
static GraphFile *file_at(const Builder *builder, const char *path, bool of_system)
{
    IncludeGraph *graph = builder->graph;
    const Source *source = path ? source_load(builder->sources, path, NULL) : NULL;
    GraphFile *file = g_hash_table_lookup(graph->by_source, source);
    if (file || !source)
        return file;
    file = ARENA_NEW(builder->arena, GraphFile);
    *file = (GraphFile){source,
                        g_intern_string(path),
                        graph->files->len,
                        role_is_source(path_role(path)),
                        of_system,
                        .has_templates = !of_system && slice_holds(source->text, "template"),
                        .includers = inclusions_new(builder->arena),
                        .included = inclusions_new(builder->arena)};
    g_ptr_array_add(graph->files, file);
    g_hash_table_insert(graph->by_source, (void *)source, file);
    return file;
}

static void list_files(const Builder *builder, const Strings *paths)
{
    EACH (const char, path, paths) {
        Listed listed = {path, file_at(builder, path, false)};
        Slice name = {path_name(path), strlen(path_name(path))};
        if (!g_hash_table_contains(builder->by_name, &name))
            g_hash_table_insert(builder->by_name, arena_copy(builder->arena, &name, sizeof name),
                                arena_list(builder->arena));
        if (listed.file)
            g_ptr_array_add(g_hash_table_lookup(builder->by_name, &name),
                            arena_copy(builder->arena, &listed, sizeof listed));
    }
}

static void add_once(GPtrArray *files, GraphFile *file)
{
    if (file && !g_ptr_array_find(files, file, NULL))
        g_ptr_array_add(files, file);
}

static void add_most_alike(const GPtrArray *namesakes, const char *name, GPtrArray *files)
{
    size_t most = 0;
    EACH (const Listed, listed, namesakes) {
        size_t parts = 0;
        for (size_t a = strlen(listed->path), b = strlen(name);
             a > 0 && b > 0 && listed->path[--a] == name[--b];)
            parts += name[b] == '/';
        if (parts > most)
            g_ptr_array_set_size(files, 0);
        if (parts >= most)
            add_once(files, listed->file);
        most = MAX(most, parts);
    }
}

/* A name that fits no path may still lead to a namesake, through a link or a `..`. */
static const GPtrArray *meanings_of(const Builder *builder, const Directive *include,
                                    const GPtrArray *namesakes)
{
    GPtrArray *files = g_hash_table_lookup(builder->meanings, &include->name);
    if (files)
        return files;
    files = arena_list(builder->arena);
    g_hash_table_insert(builder->meanings, (void *)&include->name, files);
    g_autofree char *suffix =
        g_strdup_printf("/%.*s", (int)include->name.length, include->name.start);
    EACH (const Listed, listed, namesakes)
        if (g_str_has_suffix(listed->path, suffix) || g_str_equal(listed->path, suffix + 1))
            add_once(files, listed->file);
    GraphFile *installed = file_at(builder, system_header(builder->sources, NULL, include), true);
    if (files->len == 0 && !installed)
        add_most_alike(namesakes, suffix, files);
    add_once(files, installed);
    EACH (GraphFile, file, files)
        file->has_namesake |= files->len > 1;
    return files;
}

static void note_macro(const Builder *builder, const GraphFile *file, const Directive *macro)
{
    Macro *known = g_hash_table_lookup(builder->graph->macros, &macro->name);
    if (!known) {
        known =
            arena_copy(builder->arena, &(Macro){file->source, macro->body, false}, sizeof(Macro));
        g_hash_table_insert(builder->graph->macros, (void *)&macro->name, known);
    }
    known->file = known->file == file->source ? known->file : NULL;
    known->varies |= !slice_equal(&known->value, &macro->body);

    Lexer lexer = lexer_for_fragment(macro->body);
    Token value = lexer_next(&lexer);
    const char *end = value.kind == TOKEN_LITERAL ? lexer.at - 1
                      : token_is(value, '<') ? memchr(lexer.at, '>', (size_t)(lexer.end - lexer.at))
                                             : NULL;
    if (!end || end <= value.text.start)
        return;
    Directive include = {DIRECTIVE_INCLUDE,
                         .name = {value.text.start + 1, (size_t)(end - value.text.start - 1)},
                         .quoted = value.kind == TOKEN_LITERAL};
    GHashTable *named = builder->graph->named;
    if (!g_hash_table_contains(named, &macro->name))
        g_hash_table_insert(named, (void *)&macro->name, arena_list(builder->arena));
    g_ptr_array_add(g_hash_table_lookup(named, &macro->name),
                    arena_copy(builder->arena, &include, sizeof include));
}

bool include_graph_contests(const IncludeGraph *graph, const Source *file, const Directive *line)
{
    const Macro *known = g_hash_table_lookup(graph->macros, &line->name);
    return known && known->file != file &&
           (known->varies || line->kind != DIRECTIVE_DEFINE ||
            !slice_equal(&known->value, &line->body));
}

bool include_is_computed(const Directive *include)
{
    return include->kind == DIRECTIVE_INCLUDE && !strchr("<\"", include->name.start[-1]);
}

const GPtrArray *include_graph_expand(const IncludeGraph *graph, const Directive *include)
{
    Lexer lexer = lexer_for_fragment(
        (Slice){include->name.start - 1,
                (size_t)(include->line.start + include->line.length - include->name.start + 1)});
    Token macro = include_is_computed(include) ? lexer_next(&lexer) : (Token){0};
    return macro.kind == TOKEN_WORD ? g_hash_table_lookup(graph->named, &macro.text) : NULL;
}

static void link_include(const Builder *builder, Inclusion inclusion, const Directive *include)
{
    static const GPtrArray none;
    const GraphFile *includer = inclusion.file;
    Slice name = include_file_name(include);
    const GPtrArray *namesakes = g_hash_table_lookup(builder->by_name, &name);
    const char *beside =
        include->quoted ? source_resolve(builder->sources, includer->path, include, &none) : NULL;
    GraphFile *file = file_at(builder, beside, includer->of_system);
    if (file)
        add_edge(inclusion, file);
    else
        EACH (GraphFile, meant, meanings_of(builder, include, namesakes ? namesakes : &none))
            if (meant->of_system || !includer->of_system)
                add_edge(inclusion, meant);
}

static void link_line(const Builder *builder, Inclusion inclusion)
{
    const GPtrArray *named = include_graph_expand(builder->graph, inclusion.line);
    for (guint i = 0; i < (named ? named->len : 1); i++)
        link_include(builder, inclusion, named ? named->pdata[i] : inclusion.line);
}

/* A build also compiles what the project does not list: other languages, and its unity sources. */
static Strings *other_compiled(Arena *arena, const Project *project)
{
    Strings *paths = arena_list(arena);
    GHashTable *listed = arena_table(arena, NULL, NULL);
    EACH (char, path, project->all_sources)
        g_hash_table_add(listed, path);
    for (guint i = 0; project->tree && i < project->tree->build->compiles->len; i++)
        EACH (char, path, ((const Compile *)project->tree->build->compiles->pdata[i])->sources)
            if (g_hash_table_add(listed, path) &&
                !path_matches_any(inventory_relative(project->inventory, path), project->exclude))
                g_ptr_array_add(paths, path);
    return paths;
}

const IncludeGraph *include_graph_new(Arena *arena, const Project *project)
{
    IncludeGraph *graph = ARENA_NEW(arena, IncludeGraph);
    *graph = (IncludeGraph){arena_list(arena), arena_table(arena, NULL, NULL),
                            arena_table(arena, slice_hash, slice_equal),
                            arena_table(arena, slice_hash, slice_equal)};
    Builder builder = {arena, project->workspace->sources, graph,
                       arena_table(arena, slice_hash, slice_equal),
                       arena_table(arena, slice_hash, slice_equal)};
    const Strings *const lists[] = {project->all_headers, project->all_sources, project->headers,
                                    project->public_headers, other_compiled(arena, project)};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        list_files(&builder, lists[i]);
    EACH (const GraphFile, file, graph->files)
        for (size_t i = 0; i < file->source->directive_count; i++)
            if (file->source->directives[i].kind == DIRECTIVE_DEFINE)
                note_macro(&builder, file, &file->source->directives[i]);
    EACH (const GraphFile, file, graph->files)
        for (size_t i = 0; i < file->source->directive_count; i++)
            if (file->source->directives[i].kind == DIRECTIVE_INCLUDE)
                link_line(&builder, (Inclusion){file, &file->source->directives[i]});
    return graph;
}

GPtrArray *include_graph_above(const IncludeGraph *graph, const GraphFile *file)
{
    g_autofree bool *seen = g_new0(bool, graph->files->len);
    GPtrArray *above = g_ptr_array_new();
    g_ptr_array_add(above, (void *)file);
    seen[file->index] = true;
    EACH (const GraphFile, below, above)
        for (guint i = 0; i < below->includers->len; i++) {
            const GraphFile *includer = g_array_index(below->includers, Inclusion, i).file;
            if (!seen[includer->index])
                g_ptr_array_add(above, (void *)includer);
            seen[includer->index] = true;
        }
    return above;
}
