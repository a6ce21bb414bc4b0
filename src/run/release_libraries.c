#include "run/release_libraries.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"
#include "binary/dynamic.h"
#include "model/interface.h"
#include "model/pad_shapes.h"
#include "plan/inventory.h"
#include "run/declared.h"
#include "run/libraries.h"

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

static bool is_shared_library(const char *path, void *context G_GNUC_UNUSED)
{
    return path_role(path) == ROLE_LIBRARY && strstr(path_name(path), ".so");
}

bool release_follow_libraries(Run *run, Release *release, GError **error)
{
    Selection *selection = &release->options.selection;
    const Code *code = &release->inputs.code;
    if (selection->targets_stated || release->options.headers_only || code->tree ||
        !code_is_given(code))
        return true;
    g_autoptr(Strings) paths = g_ptr_array_copy(release->inputs.binaries, NULL, NULL);
    EACH (const char, folder, code->folders)
        files_below(folder, is_shared_library, NULL, NULL, paths, NULL);
    GPtrArray *models = arena_list(run->arena);
    EACH (const char, path, paths) {
        g_autoptr(Arena) arena = arena_new();
        const Dynamic *dynamic = dynamic_read(arena, path, NULL);
        if (dynamic)
            g_ptr_array_add(models, arena_copy(run->arena,
                                               &(Model){.target = dynamic->target, .origin = path},
                                               sizeof(Model)));
    }
    release->follows_libraries = models->len > 0;
    if (models->len > 0)
        g_ptr_array_set_size(selection->targets, 0);
    return selection_add_targets_of(selection, models, error);
}

static bool is_library_folder(const Project *project, const char *folder)
{
    const char *name = path_name(folder);
    return project->tree || strings_have(project->roots, folder) ||
           is_one_of(name, "lib lib32 lib64 libx32 .libs") || wildcard_matches("*-linux-*", name);
}

static const char is_plugin[] = "it is a plugin or a private library";

/* Why programs are not linked with this file, or NULL. */
static const char *reason_to_skip(Arena *arena, const Project *project, const char *path)
{
    if (g_str_has_suffix(path, ".a"))
        return "it is a static archive, of which programs hold their own copy";
    if (project->tree && !path_below(path, project->tree->build_folder))
        return "this tree did not build it";
    const Dynamic *dynamic = dynamic_read(arena, path, NULL);
    const char *version = dynamic && dynamic->soname ? strstr(dynamic->soname, ".so.") : NULL;
    /* Outside the loader's folders, a library that programs link with has a link for the linker. */
    bool is_linked =
        version && (is_library_folder(project, path_folder(path)) ||
                    folder_has(path_folder(path),
                               arena_printf(arena, "%.*s.so", (int)(version - dynamic->soname),
                                            dynamic->soname)));
    if (dynamic && !is_linked &&
        (!g_str_has_prefix(path_name(path), "lib") ||
         !is_library_folder(project, path_folder(path)) || (project->tree && !dynamic->soname)))
        return is_plugin;
    return NULL;
}

/* A link in a package may name the root, and so lead to this machine's own library. */
static bool leads_outside(const Project *project, const char *path)
{
    const char *real = path_real(path);
    const char *relative = inventory_relative(project->inventory, path);
    return !path_is_file(path) || (inventory_relative(project->inventory, real) == real &&
                                   g_str_has_prefix(relative, "usr/"));
}

static bool is_supplied(const Strings *paths, const char *link)
{
    g_autofree char *target = g_file_read_link(link, NULL);
    EACH (const char, path, paths)
        if (target && g_str_has_prefix(path_name(path), path_name(target)))
            return true;
    return false;
}

/* Adds those that programs link with. Returns whether a link leads to one that is not there. */
static bool choose_libraries(Run *run, const Project *project, Strings *paths, Strings *plugins)
{
    g_autoptr(Strings) links = g_ptr_array_copy(project->inventory->dangling_libraries, NULL, NULL);
    EACH (const char, path, project->inventory->files[ROLE_LIBRARY]) {
        const char *reason = reason_to_skip(run->arena, project, path);
        if (leads_outside(project, path))
            strings_add(links, path);
        else if (reason == is_plugin)
            strings_add(plugins, path);
        else if (reason)
            entry_skip(ledger_enter_file(run->outcome->ledger, path), reason);
        else
            strings_add(paths, path);
    }
    bool lacks = false;
    EACH (const char, link, links) {
        bool supplied = is_supplied(paths, link);
        entry_skip(ledger_enter_file(run->outcome->ledger, link),
                   supplied ? "it is a link to a library of the release"
                            : "it is a link to a library that was not supplied");
        lacks |= !supplied;
    }
    return lacks;
}

/* Takes the file's exports out of the names. Returns whether any was there. */
static bool claim_exports(Run *run, const char *path, GHashTable *names)
{
    BinaryRequest request = run_binary_request(run);
    request.interface = request.symbols_only = true;
    g_autoptr(Model) model =
        g_hash_table_size(names) > 0 ? binary_read(path, &request, NULL) : NULL;
    bool any = false;
    for (guint i = 0; model && i < model->symbols->len; i++)
        any |= g_hash_table_remove(names, ((const Symbol *)model->symbols->pdata[i])->name);
    return any;
}

/* What looks like a plugin is a library if it is all there is, or it alone has what the headers
 * declare. */
static void choose_plugins(Run *run, const Release *release, const Strings *plugins, Strings *paths)
{
    g_autoptr(GHashTable) unclaimed = g_hash_table_new(g_str_hash, g_str_equal);
    if (release->has_headers && plugins->len > 0 && release->models->len > 0)
        EACH (const Symbol, symbol, ((const Model *)release->models->pdata[0])->symbols)
            g_hash_table_add(unclaimed, (void *)symbol->name);
    EACH (const char, path, paths)
        claim_exports(run, path, unclaimed);
    bool are_all = !release->has_headers && paths->len == 0;
    EACH (const char, path, plugins)
        if (are_all || claim_exports(run, path, unclaimed))
            strings_add(paths, path);
        else
            entry_skip(ledger_enter_file(run->outcome->ledger, path), is_plugin);
}

static void skip_libraries(Run *run, const Project *project)
{
    const Strings *const lists[] = {project->inventory->files[ROLE_LIBRARY],
                                    project->inventory->dangling_libraries};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        EACH (const char, path, lists[i])
            entry_skip(ledger_enter_file(run->outcome->ledger, path),
                       "the earlier revision is not built");
}

static Model *host_of(Run *run, Release *release, const Model *library, bool has_headers)
{
    EACH (Model, model, release->models)
        if (model->target == library->target)
            return model;
    if (has_headers)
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
    Model *host = host_of(run, release, library, release->has_headers);
    if (!host) {
        strings_add_once(
            run->outcome->ledger->limits,
            intern_take(g_strdup_printf("libraries for %s not compared", library->target)));
        return true;
    }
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
    g_autoptr(Strings) plugins = g_ptr_array_new();
    bool lacks = false;
    for (guint i = 0; matrix && i < matrix->projects->len; i++) {
        const Project *project = matrix->projects->pdata[i];
        if (release->options.headers_only)
            skip_libraries(run, project);
        else
            lacks |= choose_libraries(run, project, paths, plugins);
        strings_add_all(headers, project->public_headers);
        strings_add_all(headers, project->unread_headers);
    }
    choose_plugins(run, release, plugins, paths);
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

bool releases_add_libraries(const Side *sides, size_t count, bool with_code, GError **error)
{
    g_autofree Libraries *lists = g_new0(Libraries, count);
    g_autoptr(GPtrArray) reads = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        if (is_due(sides[i].release, with_code)) {
            lists[i] = list_libraries(sides[i].run, sides[i].release);
            g_ptr_array_extend(reads, lists[i].reads, NULL, NULL);
        }
    read_all(sides->run, reads);
    for (size_t i = 0; i < count; i++)
        if (lists[i].reads && !add_libraries(sides[i].run, sides[i].release, &lists[i], error))
            return false;
    return true;
}
