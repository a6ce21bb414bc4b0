#include "run/libraries.h"

#include "base/error.h"
#include "base/paths.h"
#include "model/pad_shapes.h"
#include "model/type_lookup.h"
#include "pads/binaries.h"
#include "plan/declarers.h"

#include <string.h>

BinaryRequest run_binary_request(const Run *run)
{
    static const Strings none;
    return (BinaryRequest){.workers = &run->options->workers,
                           .debug_folders = run->options->debug_folders,
                           .type_names = &none};
}

void run_enter_binary(Run *run, const char *path, const Model *model)
{
    ledger_enter(run->outcome->ledger, ENTRY_LIBRARY, path_from(NULL, path), NULL);
    if (model)
        strings_add_once(run->outcome->files_read, path_from(NULL, path));
}

Model *run_read_binary(Run *run, const char *path, const BinaryRequest *request, GError **error)
{
    Model *model = outcome_keep(run->outcome, binary_read(path, request, error));
    run_enter_binary(run, path, model);
    return model;
}

static Model *read_library(Run *run, const char *path, GError **error)
{
    BinaryRequest request = run_binary_request(run);
    request.all_types = request.interface = true;
    Model *library = run_read_binary(run, path, &request, error);
    if (library)
        model_find_pads_by_shape(library, run->contract->pads);
    return library;
}

bool libraries_read(Run *run, const Strings *paths, GPtrArray *out, GError **error)
{
    EACH (const char, path, paths) {
        Model *library = read_library(run, path, error);
        if (!library)
            return false;
        g_ptr_array_add(out, library);
    }
    return true;
}

static bool read_types_of(Run *run, const Strings *paths, const Strings *names, GPtrArray *models,
                          GError **error)
{
    BinaryRequest request = run_binary_request(run);
    request.type_names = names;
    request.local_types = true;
    EACH (const char, path, paths) {
        Model *model = run_read_binary(run, path, &request, error);
        if (!model || (model->no_debug_info && !fail(error, "%s", model->no_debug_info)))
            return false;
        entry_check(library_entry(run, model));
        g_ptr_array_add(models, model);
    }
    return true;
}

/* A typedef's own unit may only declare the struct that another unit defines. */
bool libraries_read_type(Run *run, const Strings *paths, const char *name, GPtrArray *models,
                         GError **error)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    strings_add(names, strpbrk(name, "*?") ? name : name_without_scopes(name));
    if (!read_types_of(run, paths, names, models, error))
        return false;
    EACH (const Model, model, models) {
        g_autoptr(GPtrArray) types = model_types_meant(model, name);
        if (types->len > 0 && !types_have_definition(types) && type_core(types->pdata[0])->name)
            strings_add_once(names, type_core(types->pdata[0])->name);
    }
    if (names->len == 1)
        return true;
    g_ptr_array_set_size(models, 0);
    return read_types_of(run, paths, names, models, error);
}

Entry *library_entry(Run *run, const Model *library)
{
    return ledger_enter(run->outcome->ledger, ENTRY_LIBRARY, path_from(NULL, library->origin),
                        NULL);
}

void report_no_debug_info(Run *run, const Model *library, const char *alternative)
{
    Finding *finding = findings_add(run->outcome->findings, RULE_NO_DEBUG_INFO, library,
                                    path_name(library->origin), (Place){0}, "%s%s",
                                    library->no_debug_info, alternative);
    finding->names_target = true;
    ledger_blame(run->outcome->ledger, library_entry(run, library), finding);
}

bool library_enter_exports(Run *run, const Model *library)
{
    bool known = true;
    EACH (const Symbol, symbol, library->symbols) {
        Entry *entry = ledger_enter(run->outcome->ledger, ENTRY_EXPORT, symbol->name, library);
        entry_judge_export(entry, symbol);
        known &= entry->state != STATE_UNCHECKED;
    }
    return known;
}

void libraries_check_alone(Run *run, const GPtrArray *libraries)
{
    Outcome *outcome = run->outcome;
    EACH (Model, library, libraries) {
        g_ptr_array_add(outcome->models, library);
        entry_check(library_entry(run, library));
        bool for_pads = !contract_is_only_drift(run->contract);
        if (for_pads && library->no_debug_info)
            report_no_debug_info(run, library, "");
        library->partial =
            library->no_debug_info || (for_pads && !library_enter_exports(run, library));
        check_symbol_sizes(library, library, arena_table(run->arena, NULL, NULL), outcome->objects,
                           outcome->findings);
        check_layout_conflicts(library, arena_list(run->arena), outcome->findings);
        check_languages(library, outcome->findings);
    }
}

static bool has_untyped_object(const Model *library)
{
    EACH (const Symbol, symbol, library->symbols)
        if (symbol->kind == SYMBOL_OBJECT && !symbol->type)
            return true;
    return false;
}

/* A stripped library does not say which type an object has, and the header that declares the
 * object need not be one that holds a pad. `known` keeps each cell's answer for the next library.
 */
static GHashTable *wrapped_objects(Run *run, const Cell *cell, GHashTable *known)
{
    GHashTable *wrappers = g_hash_table_lookup(known, cell);
    if (wrappers)
        return wrappers;
    wrappers = arena_table(run->arena, g_str_hash, g_str_equal);
    g_hash_table_insert(known, (void *)cell, wrappers);
    g_autoptr(Strings) files = g_ptr_array_new();
    strings_add_all(files, cell->project->all_headers);
    strings_add_all(files, cell->project->all_sources);
    EACH (Pad, pad, cell->model->pads) {
        if (!pad->wrapper_type)
            continue;
        g_autoptr(Strings) names = g_ptr_array_new();
        objects_of_type(run->workspace, files, pad->wrapper, names);
        EACH (char, name, names)
            g_hash_table_insert(wrappers, name, pad);
    }
    return wrappers;
}

/* The project's own files are judged, or left out, by themselves. */
static void refuse_foreign_overflow(Entry *entry, const Cell *cell, const Model *library)
{
    EACH (const Pad, pad, library->pads)
        if (!pad->unknown && pad_free_bytes(pad) < 0 && !model_find_pad(cell->model, pad) &&
            !(pad->place.file &&
              g_hash_table_contains(cell->project->inventory->names,
                                    g_intern_string(path_name(pad->place.file)))))
            entry_refuse(entry, "it has an overflowing pad that no file of the input declares",
                         "check the library in a run of its own to see the pad");
}

static void compare(Run *run, const Cell *cell, const Model *library, bool named, GHashTable *known)
{
    Outcome *outcome = run->outcome;
    const char *name = path_name(library->origin);
    guint objects_before = outcome->objects->len;
    GHashTable *wrappers = has_untyped_object(library) ? wrapped_objects(run, cell, known)
                                                       : arena_table(run->arena, NULL, NULL);
    check_symbol_sizes(cell->model, library, wrappers, outcome->objects, outcome->findings);
    const Strings *built_from = named ? arena_list(run->arena) : cell->project->roots;
    guint compared = check_binary_layouts(cell->model, library, built_from, outcome->findings) +
                     outcome->objects->len - objects_before;
    check_layout_conflicts(library, cell->project->roots, outcome->findings);
    check_languages(library, outcome->findings);
    refuse_foreign_overflow(library_entry(run, library), cell, library);
    if (compared == 0 && library->no_debug_info)
        entry_skip(library_entry(run, library),
                   "it has no debug information, and exports no object of a wrapper's type");
    else
        entry_check(library_entry(run, library));
    if (named && compared == 0 && library->no_debug_info)
        report_no_debug_info(run, library, "");
    else if (named && compared == 0 && !cell->model->partial)
        findings_add(outcome->findings, RULE_NOTHING_TO_CHECK, library, name, (Place){0},
                     "%s has none of the headers' padded types or objects", name);
    else if (library->no_debug_info)
        findings_add(outcome->findings, RULE_BINARY_SKIPPED, library, name, (Place){0},
                     "%s has no debug information, so only its symbol sizes are checked", name);
}

/* A library is built in the configuration that changes nothing; failing that, take the first. */
static const Cell *cell_for(const Matrix *matrix, const Project *project, const Model *library)
{
    const Cell *first = NULL;
    EACH (const Cell, cell, matrix->cells) {
        if (cell->model->target != library->target || (project && cell->project != project))
            continue;
        if (cell->configuration->macros->len == 0 && cell->configuration->flags->len == 0)
            return cell;
        first = first ? first : cell;
    }
    return first;
}

static void check_found(Run *run, const Matrix *matrix, const Project *project, const char *path,
                        GHashTable *known)
{
    Outcome *outcome = run->outcome;
    Entry *entry = ledger_enter(outcome->ledger, ENTRY_LIBRARY, path, NULL);
    if (project->tree && !tree_has_built(project->tree, path)) {
        entry_skip(entry, "this tree did not build it");
        return;
    }
    g_autoptr(GError) problem = NULL;
    const Model *library = binary_file_kind(path, &problem) == FILE_IS_UNSUPPORTED
                               ? NULL
                               : read_library(run, path, &problem);
    const Cell *cell = library ? cell_for(matrix, project, library) : NULL;

    if (cell)
        compare(run, cell, library, false, known);
    else if (library && run->options->targets->len > 0)
        entry_exclude(entry, "-t leaves its target out");
    else if (library)
        entry_refuse(
            entry,
            arena_printf(run->arena, "it is for %s, and the headers were not read for that",
                         library->target),
            "add that target with -t, or leave the library out with 'exclude' in the contract");
    else if (error_is(problem, ERROR_UNSUPPORTED))
        entry_refuse(entry, "its format is not read", problem->message);
    else
        ledger_blame(outcome->ledger, entry,
                     findings_add(outcome->findings, RULE_INPUT_ERROR, NULL, path_name(path),
                                  (Place){0}, "%s", problem->message));
}

void libraries_check_against(Run *run, const Matrix *matrix, const GPtrArray *named)
{
    GHashTable *known = arena_table(run->arena, NULL, NULL);
    EACH (const Model, library, named)
        compare(run, cell_for(matrix, NULL, library), library, true, known);
    EACH (const Project, project, matrix->projects)
        EACH (const char, path, project->inventory->dangling_libraries)
            if (project->inventory->package_files->len > 0 ||
                g_str_has_prefix(inventory_relative(project->inventory, path), "usr/"))
                entry_skip(ledger_enter_file(run->outcome->ledger, path),
                           "it is a link to a library that was not supplied");
            else
                entry_refuse(
                    ledger_enter_file(run->outcome->ledger, path),
                    "it is a link to a file that does not exist",
                    "restore the file, or leave the link out with 'exclude' in the contract");
    EACH (const Project, project, matrix->projects)
        EACH (const char, path, project->inventory->files[ROLE_LIBRARY])
            if (named->len == 0)
                check_found(run, matrix, project, path, known);
            else
                entry_exclude(ledger_enter(run->outcome->ledger, ENTRY_LIBRARY, path, NULL),
                              "the command line names other libraries");
}
