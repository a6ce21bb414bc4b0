#include "buildtree/cmake_reply.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"

#include <errno.h>
#include <string.h>

static const char *api_path(const Twin *twin, const char *below)
{
    return path_from(path_from(twin_site(twin)->build_folder, ".cmake/api/v1"), below);
}

bool cmake_reply_request(const Twin *twin, GError **error)
{
    const char *folder = twin_path(twin, api_path(twin, "query"));
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail(error, "%s: %s", folder, g_strerror(errno));
    return file_write(path_from(folder, "codemodel-v2"), "", 0, error) &&
           file_write(path_from(folder, "cmakeFiles-v1"), "", 0, error);
}

static void release_json(void *value)
{
    json_decref(value);
}

static json_t *read_reply(Arena *arena, const Twin *twin, const char *name, GError **error)
{
    const char *path = path_from(api_path(twin, "reply"), name ? name : "");
    json_t *reply = twin_read_json(twin, path, error);
    return reply ? arena_own(arena, reply, release_json) : NULL;
}

static json_t *read_index(Arena *arena, const Twin *twin, GError **error)
{
    g_autoptr(Strings) names = folder_entries(twin_path(twin, api_path(twin, "reply")));
    const char *latest = "index";
    EACH (const char, name, names)
        latest = g_str_has_prefix(name, "index-") ? name : latest;
    return json_object_get(read_reply(arena, twin, latest, error), "reply");
}

static json_t *read_object(Arena *arena, const Twin *twin, const json_t *reference, GError **error)
{
    return read_reply(arena, twin, json_text(reference, "jsonFile"), error);
}

static GHashTable *read_report(Arena *arena, const Twin *twin, const char *path)
{
    GHashTable *report = arena_table(arena, g_str_hash, g_str_equal);
    char *rest = arena_own(arena, twin_read(twin, path, NULL), g_free);
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *key = strsep(&line, "\t");
        if (line)
            g_hash_table_insert(report, key, line);
    }
    return report;
}

static CmakeTarget *target_named(Arena *arena, CmakeConfiguration *configuration,
                                 GHashTable *by_name, const char *name)
{
    CmakeTarget *target = g_hash_table_lookup(by_name, name);
    if (!target) {
        target = ARENA_NEW(arena, CmakeTarget);
        *target =
            (CmakeTarget){name, .reports = arena_list(arena), .dependencies = arena_list(arena)};
        g_hash_table_insert(by_name, (void *)name, target);
        g_ptr_array_add(configuration->targets, target);
    }
    return target;
}

static void add_reports(Arena *arena, const Twin *twin, const char *name,
                        CmakeConfiguration *configuration, GHashTable *by_name)
{
    static const char *const languages[] = {"C", "CXX", "NONE"};
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
        const char *folder =
            twin_own_path(twin, arena_printf(arena, CMAKE_REPORTS "/%s@%s", name, languages[i]));
        g_autoptr(Strings) files = folder_entries(folder);
        EACH (const char, file, files) {
            CmakeTarget *target = target_named(arena, configuration, by_name, file);
            g_ptr_array_add(target->reports, read_report(arena, twin, path_from(folder, file)));
            target->type = target->type ? target->type : cmake_target_says(target, "type");
        }
    }
}

static bool read_targets(Arena *arena, const Twin *twin, const json_t *api,
                         CmakeConfiguration *configuration, GError **error)
{
    GHashTable *by_name = arena_table(arena, g_str_hash, g_str_equal);
    GHashTable *by_id = arena_table(arena, g_str_hash, g_str_equal);
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(api, "targets"), index, item) {
        CmakeTarget *target = target_named(arena, configuration, by_name, json_text(item, "name"));
        target->api = read_object(arena, twin, item, error);
        if (!target->api)
            return false;
        target->type = json_text(target->api, "type");
        g_hash_table_insert(by_id, (void *)json_text(item, "id"), target);
    }
    EACH (const CmakeTarget, target, configuration->targets)
        json_array_foreach (json_object_get(target->api, "dependencies"), index, item)
            if (g_hash_table_contains(by_id, json_text(item, "id")))
                g_ptr_array_add(target->dependencies,
                                g_hash_table_lookup(by_id, json_text(item, "id")));
    add_reports(arena, twin, json_text(api, "name"), configuration, by_name);
    return true;
}

GPtrArray *cmake_reply_read(Arena *arena, Twin *twin, GError **error)
{
    const json_t *replies = read_index(arena, twin, error);
    const json_t *files =
        replies ? read_object(arena, twin, json_object_get(replies, "cmakeFiles-v1"), error) : NULL;
    const json_t *model =
        files ? read_object(arena, twin, json_object_get(replies, "codemodel-v2"), error) : NULL;
    if (!model)
        return NULL;
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(files, "inputs"), index, item)
        if (json_is_true(json_object_get(item, "isExternal")) &&
            !path_below(json_text(item, "path"), twin_own_path(twin, ".")))
            twin_note_input(twin, json_text(item, "path"));
    const json_t *all = json_object_get(model, "configurations");
    GPtrArray *configurations = arena_list(arena);
    json_array_foreach (all, index, item) {
        CmakeConfiguration *configuration = ARENA_NEW(arena, CmakeConfiguration);
        *configuration = (CmakeConfiguration){
            g_intern_string(json_array_size(all) > 1 ? json_text(item, "name") : ""),
            arena_list(arena)};
        if (!read_targets(arena, twin, item, configuration, error))
            return NULL;
        g_ptr_array_add(configurations, configuration);
    }
    return configurations;
}

const char *cmake_target_says(const CmakeTarget *target, const char *key)
{
    const char *text =
        target->reports->len ? g_hash_table_lookup(target->reports->pdata[0], key) : NULL;
    return text ? text : "";
}

bool cmake_target_is(const CmakeTarget *target, const char *type)
{
    return g_str_equal(target->type, type);
}
