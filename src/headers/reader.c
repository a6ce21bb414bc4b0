#include "headers/reader.h"

#include "base/paths.h"
#include "headers/cxx_code.h"
#include "headers/cxx_declarations.h"
#include "headers/suspects.h"
#include "headers/tree_reader.h"
#include "headers/unit_reader.h"
#include "headers/unread.h"
#include "headers/waves.h"
#include "model/cxx_names.h"
#include "model/visibility.h"

#include <string.h>

void headers_warm_up(void)
{
    libclang_load(NULL);
}

static GHashTable *names_asked_for(Arena *arena, const HeaderRequest *request)
{
    g_autoptr(Strings) types = g_ptr_array_copy((Strings *)request->type_names, NULL, NULL);
    EACH (const PadRule, rule, request->pad_rules)
        strings_add_vector(types, (char *[]){(char *)rule->type, (char *)rule->fits, NULL});
    GHashTable *names = arena_table(arena, g_str_hash, g_str_equal);
    EACH (const char, type, types) {
        const char *own = name_unscoped(name_without_keyword(type));
        g_hash_table_insert(names, (void *)intern_take(g_strndup(own, strcspn(own, "<"))),
                            GUINT_TO_POINTER(MARK_NAMED));
    }
    return names;
}

static void list_replayed(const HeaderJob *job, const Setting *setting)
{
    GHashTableIter each;
    const char *path = NULL;
    for (g_hash_table_iter_init(&each, job->replayed);
         g_hash_table_iter_next(&each, (void **)&path, NULL);) {
        Home home = setting_home_of(setting, path);
        if (home != HOME_C_LIBRARY && home != HOME_WRONG_C_LIBRARY)
            strings_add(job_covers_file(job, setting, path) ? job->covered : job->uncovered, path);
    }
    strings_sort(job->covered);
    strings_sort(job->uncovered);
}

static bool is_out_of_sight(const char *path, const void *context)
{
    const HeaderJob *job = context;
    return !g_hash_table_contains(job->visible, path) ||
           path_matches_any(path, job->request->internal);
}

/* The types of such a pad may come from any unit. */
static void add_named_pads(const HeaderJob *job)
{
    Model *model = job->model;
    EACH (const PadRule, rule, job->request->pad_rules)
        if (rule->type)
            model_add_named_pad(model, rule);
    Strings *files = arena_list(model->arena);
    GHashTableIter each;
    void *path = NULL;
    for (g_hash_table_iter_init(&each, job->parsed); g_hash_table_iter_next(&each, &path, NULL);)
        g_ptr_array_add(files, path);
    EACH (Pad, pad, model->pads)
        pad->files = pad->files ? pad->files : files;
}

/* A private file is read for the sake of one pad, and may hold or include others. */
static void drop_private_pads(const HeaderJob *job)
{
    GPtrArray *pads = job->model->pads;
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    EACH (Pad, pad, pads)
        if (g_hash_table_contains(job->visible, pad->place.file) ||
            pad_is_exported_or_named(job->model, pad, job->request->pad_rules))
            g_ptr_array_add(kept, pad);
    g_ptr_array_set_size(pads, 0);
    g_ptr_array_extend(pads, kept, NULL, NULL);
}

void headers_read(const HeaderJob *job)
{
    const HeaderRequest *request = job->request;
    job->model->evidence = EVIDENCE_HEADERS;
    g_autoptr(GError) error = NULL;
    g_autoptr(Setting) setting = setting_new(job->target, request->c_library, job->macros,
                                             request->sources, request->lexicon, &error);
    if (!setting) {
        report_failure(job, NULL, error);
        return;
    }
    if (request->commands->len > 0 && !request->interface)
        setting_follow_compiler(setting,
                                ((const SourceCommand *)request->commands->pdata[0])->flags);
    else if (request->readings->len > 0)
        setting_follow_compiler(setting, ((const Reading *)request->readings->pdata[0])->flags);
    GHashTable *names = names_asked_for(setting->arena, request);
    Strings *borrowed = arena_list(setting->arena);
    Reader *reader = reader_new(job, setting, names, borrowed);
    tree_read(job, setting, names, reader_take, reader);
    reader_read_headers(reader);
    list_replayed(job, setting);
    EACH (const char, path, request->unread_headers)
        if (!g_hash_table_contains(job->visible, path_real(path)))
            watch_unread(job, path, DEFINITION_UNREAD, NULL);
    prefer_telling_symbols(job->model);
    model_drop_unused_private(job->model);
    /* The target's copy of a header of the C library is read in the host's place. */
    EACH (const Reading, reading, request->readings) {
        const char *copy = path_real(setting_own_copy(setting, reading->header));
        if (g_hash_table_contains(job->parsed, copy))
            g_hash_table_add(job->parsed, (void *)path_real(reading->header));
        if (g_hash_table_contains(job->visible, copy))
            g_hash_table_add(job->visible, (void *)path_real(reading->header));
    }
    if (request->interface)
        model_mark_hidden(job->model, is_out_of_sight, job);
    add_named_pads(job);
    model_settle_pads(job->model);
    if (request->interface && !request->keeps_private_pads)
        drop_private_pads(job);

    EACH (const char, path, borrowed) {
        const char *name = path_below(path, HOST_MULTIARCH_INCLUDE);
        findings_add(job->findings, RULE_HEADER_BORROWED, job->model, name, (Place){0},
                     "the host's <%s> is used, with its machine facts recomputed,", name);
    }
    strings_add_all(job->log, setting->log);
    strings_add_all(job->limits, setting->limits);
    job->model->has_host_answers = setting->is_configured && !target_is_host(job->target);
    EACH (const MacroSetting, macro, job->macros)
        if (!g_hash_table_contains(setting->macros_unseen, macro->name))
            g_hash_table_add(job->macros_seen, (void *)macro->name);
}
