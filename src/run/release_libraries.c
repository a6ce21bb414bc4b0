#include "run/release_libraries.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "model/interface.h"
#include "model/pad_shapes.h"
#include "plan/clients.h"
#include "run/declared.h"
#include "run/libraries.h"
#include "run/library_choice.h"

#include <string.h>

static bool is_hidden_file(const char *path, const void *visibility)
{
    return visibility_hides(visibility, path);
}

static BinaryRequest request_for(Run *run, const ReleaseOptions *options,
                                 const Visibility *visibility)
{
    Strings *names = arena_list(run->arena);
    EACH (const PadRule, rule, run->contract->pads)
        strings_add_vector(names, (char *[]){(char *)(rule->wrapper ? rule->wrapper : rule->type),
                                             (char *)rule->fits, NULL});
    BinaryRequest request = run_binary_request(run);
    request.interface = true;
    request.symbols_only = options->symbols_only;
    request.debug_folders = options->debug_folders;
    request.symbol_places = run->outcome->kind != OUTCOME_BASELINE;
    request.all_enums = visibility->public->len > 0;
    request.type_names = names;
    request.visibility = visibility;
    return request;
}

/* One library. Reading it touches nothing else, so several are read at once. */
typedef struct {
    const char *path;
    BinaryRequest request;
    Model *model;
    GError *error;
} Read;

static void read_one(void *item, void *workers)
{
    Read *read = item;
    read->request.workers = workers;
    read->model = binary_read(read->path, &read->request, &read->error);
}

static void read_all(Run *run, const GPtrArray *reads)
{
    const Workers *workers = &run->options->workers;
    Workers each = {MAX(workers->jobs / MAX(reads->len, 1), 1),
                    workers->show_progress && reads->len == 1};
    parallel_map(workers, reads->len > 1 ? "reading libraries" : NULL, reads, read_one, &each);
    EACH (Read, read, reads) {
        outcome_keep(run->outcome, read->model);
        if (read->error)
            arena_own(run->arena, read->error, (GDestroyNotify)g_error_free);
    }
}

static Model *take_library(Run *run, const Read *read, GError **error)
{
    const Visibility *visibility = read->request.visibility;
    Model *model = read->model;
    run_enter_binary(run, read->path, model);
    if (!model)
        g_propagate_error(error, g_error_copy(read->error));
    if (model) {
        model_mark_hidden(model, is_hidden_file, visibility);
        if (visibility->public->len == 0)
            model_hide_inner_state(model, visibility->internal);
        model_find_pads_by_shape(model, run->contract->pads);
        interface_settle(model);
        entry_check(library_entry(run, model));
    }
    return model;
}

static const char *client_of(const Release *release, const char *path)
{
    for (guint i = 0; release->matrix && i < release->matrix->projects->len; i++) {
        const Project *project = release->matrix->projects->pdata[i];
        const char *client = project->tree ? client_of_library(project, path) : NULL;
        if (client)
            return client;
    }
    return NULL;
}

static Model *host_of(Run *run, Release *release, const Model *library, const char *client)
{
    if (client && release->has_headers) {
        EACH (const Cell, cell, release->matrix->cells)
            if (cell->model->target == library->target && cell->model->client == client)
                return cell->model;
        return NULL;
    }
    EACH (Model, model, release->models)
        if (model->target == library->target)
            return model;
    if (release->has_headers)
        return NULL;
    Model *host = outcome_keep(run->outcome, model_new(library->target, library->configuration));
    host->abi = library->abi;
    host->pointer_bytes = library->pointer_bytes;
    host->evidence = library->evidence;
    interface_settle(host);
    g_ptr_array_add(release->models, host);
    return host;
}

static bool have_same_bytes(const char *path, const char *other)
{
    size_t lengths[2] = {0};
    g_autofree char *a = file_read(path, G_MAXINT, &lengths[0], NULL);
    g_autofree char *b = file_read(other, G_MAXINT, &lengths[1], NULL);
    return a && b && lengths[0] == lengths[1] && memcmp(a, b, lengths[0]) == 0;
}

static bool add_library(Run *run, Release *release, const Read *read, const Strings *headers,
                        GHashTable *declared, GError **error)
{
    const char *path = read->path;
    Model *library = take_library(run, read, error);
    if (!library)
        return false;
    const char *client = client_of(release, path);
    Model *host = host_of(run, release, library, client);
    if (!host) {
        strings_add_once(run->outcome->ledger->limits,
                         intern_take(g_strdup_printf("libraries for %s not compared",
                                                     client ? client : library->target)));
        return true;
    }
    if (client)
        library->configuration = host->configuration;
    EACH (const Model, other, host->libraries)
        if (strcmp(library_name(other), library_name(library)) == 0) {
            /* A copy under another name, as cp makes of a link, is the same library. */
            return have_same_bytes(other->origin, path) ||
                   fail(
                       error,
                       "%s: a second %s, beside %s\n  leave one out with 'exclude' in the contract",
                       path, library_name(library), other->origin);
        }
    if (!g_hash_table_contains(declared, host))
        g_hash_table_insert(declared, host,
                            declared_new(run->arena, run->workspace->sources, headers,
                                         release->has_headers ? host : NULL));
    declared_mark(g_hash_table_lookup(declared, host), library);
    g_ptr_array_add(host->libraries, library);
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(library_name(*(const Model *const *)a), library_name(*(const Model *const *)b));
}

/* What one side's libraries need while they are read. */
typedef struct {
    GPtrArray *reads; /* Read */
    Strings *headers;
    bool lacks;
} Libraries;

static Libraries list_libraries(Run *run, const Release *release)
{
    const Matrix *matrix = release->matrix;
    g_autoptr(Strings) paths = g_ptr_array_copy(release->inputs.binaries, NULL, NULL);
    Strings *headers = arena_list(run->arena);
    strings_add_all(headers, release->public_headers);
    Strings *names = arena_list(run->arena);
    bool lacks = libraries_choose(run, release, paths);
    for (guint i = 0; matrix && i < matrix->projects->len; i++) {
        const Project *project = matrix->projects->pdata[i];
        strings_add_all(headers, project->public_headers);
        strings_add_all(headers, project->unread_headers);
    }
    if (matrix)
        strings_add_all(headers, matrix->visible);
    EACH (const char, header, headers)
        strings_add(names, path_name(header));
    const Visibility *visibility =
        release->has_headers ? arena_copy(run->arena, &(Visibility){names, run->contract->internal},
                                          sizeof(Visibility))
                             : release->visibility;
    Read like = {.request = request_for(run, &release->options, visibility)};
    GPtrArray *reads = arena_list(run->arena);
    EACH (const char, path, paths) {
        like.path = path;
        g_ptr_array_add(reads, arena_copy(run->arena, &like, sizeof like));
    }
    return (Libraries){reads, headers, lacks};
}

static bool add_libraries(Run *run, Release *release, const Libraries *libraries, GError **error)
{
    if (!release->has_headers && libraries->reads->len > 0)
        g_ptr_array_set_size(release->models, 0);
    GHashTable *declared = arena_table(run->arena, NULL, NULL); /* by the model of the headers */
    EACH (const Read, read, libraries->reads)
        if (!add_library(run, release, read, libraries->headers, declared, error))
            return false;
    EACH (Model, model, release->models) {
        g_ptr_array_sort(model->libraries, by_name);
        model->lacks_libraries = libraries->lacks;
        model->may_be_unbuilt = release->inputs.code.tree != NULL;
        /* A library alone needs no host. */
        if (!release->has_headers && model->libraries->len == 1)
            release->models->pdata[model_index] = model->libraries->pdata[0];
        else if (model->libraries->len > 0)
            model->soname = NULL;
    }
    return true;
}

static bool is_due(const Release *release, bool with_code)
{
    return with_code ? release->matrix != NULL
                     : !code_is_given(&release->inputs.code) && release->inputs.binaries->len > 0;
}

bool releases_add_libraries(const GPtrArray *releases, bool with_code, GError **error)
{
    g_autofree Libraries *lists = g_new0(Libraries, releases->len);
    g_autoptr(GPtrArray) reads = g_ptr_array_new();
    EACH (const Release, release, releases)
        if (is_due(release, with_code)) {
            lists[release_index] = list_libraries(release->run, release);
            g_ptr_array_extend(reads, lists[release_index].reads, NULL, NULL);
        }
    read_all(((const Release *)releases->pdata[0])->run, reads);
    EACH (Release, release, releases)
        if (lists[release_index].reads &&
            !add_libraries(release->run, release, &lists[release_index], error))
            return false;
    return true;
}
