#include "headers/unit_reader.h"

#include "base/paths.h"
#include "headers/array_types.h"
#include "headers/declarations.h"
#include "headers/expressions.h"
#include "headers/function_bodies.h"
#include "headers/gcc/measure.h"
#include "headers/gcc/verify.h"
#include "headers/generated_values.h"
#include "headers/host_facts.h"
#include "headers/macros.h"
#include "headers/member_bound.h"
#include "headers/named_types.h"
#include "headers/pad_figures.h"
#include "headers/pads.h"
#include "headers/sized_names.h"
#include "headers/terms.h"
#include "headers/verdict.h"
#include "model/cxx_names.h"
#include "clang/clamp.h"
#include "clang/compiler_choice.h"

#include <string.h>

typedef struct {
    const HeaderRequest *request;
    const Setting *setting;
    bool c_library_is_input, dependency_is_input;
} Scope;

static FileFilter *files_where(const HeaderJob *job, const Unit *unit, FileTest *test)
{
    Scope scope = {job->request, unit->setting, false, false};
    EACH (const char, file, unit->files) {
        Home home = setting_home_of(unit->setting, file);
        scope.c_library_is_input |= home == HOME_C_LIBRARY;
        scope.dependency_is_input |= home == HOME_DEPENDENCY || home == HOME_BORROWED;
    }
    return file_filter_new(unit->arena, test, arena_copy(unit->arena, &scope, sizeof scope));
}

static bool in_scope(const char *path, const void *context)
{
    const Scope *scope = context;
    const HeaderRequest *request = scope->request;
    const char *relative = request->roots->len == 0 ? path : path_below_any(path, request->roots);
    /* A command may read a part of the project from beside its folders. */
    if (!relative && request->finds_pads && request->commands->len > 0 &&
        !path_below(path, "/usr") && !path_below_any(path, request->system_folders))
        relative = path;
    if (!relative || path_matches_any(relative, request->exclude))
        return g_hash_table_contains(request->headers, path);
    Home home = setting_home_of(scope->setting, path);
    return home == HOME_PROJECT ||
           (home == HOME_C_LIBRARY ? scope->c_library_is_input : scope->dependency_is_input);
}

bool job_covers_file(const HeaderJob *job, const Setting *setting, const char *path)
{
    return in_scope(path, &(Scope){job->request, setting, false, false});
}

bool unit_find_sized_names(const HeaderJob *job, const Unit *unit, GHashTable *names)
{
    return sized_names_find(unit->parsed, files_where(job, unit, in_scope), names);
}

static bool has_overflowed(const PadSite *site)
{
    if (libclang.Cursor_isNull(site->record))
        return site->fails;
    return site->terms && terms_overflow(site->terms);
}

/* The length of a std::array is refused where the library's header declares the C array. */
static bool is_in_overflowed_std_array(const Translation *parsed, const ParseError *error,
                                       const GPtrArray *sites)
{
    EACH (const PadSite, site, sites) {
        if (site->kind != PAD_ARRAY || !has_overflowed(site))
            continue;
        CXType type = libclang.getCanonicalType(libclang.getCursorType(site->field));
        const char *header = translation_file(parsed, libclang.getTypeDeclaration(type));
        if (is_std_array(type) && g_strcmp0(header, error->place.file) == 0)
            return true;
    }
    return false;
}

static char *line_key(Place place)
{
    return g_strdup_printf("%u:%s", place.line, place.file);
}

/* An array outside any record, whose length may go negative, is an assertion in older C. */
static void add_lines_of_free_arrays(const Translation *parsed, GHashTable *lines)
{
    g_autoptr(GArray) cursors =
        translation_declarations(parsed, libclang.getTranslationUnitCursor(parsed->unit));
    for (guint i = 0; i < cursors->len; i++) {
        CXCursor cursor = g_array_index(cursors, CXCursor, i);
        CXType type = libclang.getCanonicalType(libclang.getCursorType(cursor));
        Place place = translation_place(parsed, cursor);
        if (type.kind == CXType_ConstantArray && place.file)
            g_hash_table_add(lines, line_key(place));
    }
}

/* A clamped bound that turns out to be no pad's is still an error. */
static void restore_unexplained(Translation *parsed, const GArray *silenced, const GPtrArray *sites,
                                bool allows_assertions)
{
    g_autoptr(GHashTable) explained = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (const PadSite, site, sites) {
        Place place = has_overflowed(site) ? translation_place(parsed, site->bound) : (Place){0};
        if (place.file)
            g_hash_table_add(explained, line_key(place));
    }
    if (allows_assertions && silenced->len > 0)
        add_lines_of_free_arrays(parsed, explained);
    for (guint i = 0; i < silenced->len; i++) {
        const ParseError *error = &g_array_index(silenced, ParseError, i);
        g_autofree char *key = line_key(error->place);
        if (!g_hash_table_contains(explained, key) &&
            !is_in_overflowed_std_array(parsed, error, sites))
            g_ptr_array_add(parsed->errors, arena_copy(parsed->arena, error, sizeof *error));
    }
}

/* A size that is not as asserted is the pad's finding, and no error of the parse. */
static void drop_failed_assertions(Translation *parsed, const GPtrArray *sites)
{
    const PadSite *last = NULL;
    EACH (const PadSite, site, sites) {
        /* An assertion has one error for each instance, however many of its comparisons fail. */
        CXCursor assertion = site->bound.kind == CXCursor_StaticAssert ? site->bound : site->field;
        bool is_repeated = last && libclang.equalCursors(last->bound, site->bound) &&
                           libclang.equalCursors(last->instance, site->instance);
        if (!site->fails || assertion.kind != CXCursor_StaticAssert || is_repeated)
            continue;
        last = site;
        EACH (const ParseError, error, parsed->errors)
            if (error_is_failed_assertion(error) && error_lies_in(error, assertion)) {
                g_ptr_array_remove_index(parsed->errors, error_index);
                error_index = parsed->errors->len;
            }
    }
}

static enum CXChildVisitResult collect_assertions(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                                  CXClientData found)
{
    if (cursor.kind == CXCursor_StaticAssert)
        g_array_append_val((GArray *)found, cursor);
    return CXChildVisit_Recurse;
}

/* An assertion about sizes or offsets that is no pad still fails on this target, unless it fails
 * because of another error. */
static void report_other_assertions(const HeaderJob *job, const Unit *unit, FileFilter *own)
{
    Translation *parsed = unit->parsed;
    EACH (const ParseError, error, parsed->errors)
        if (!error_is_failed_assertion(error) || !file_filter_accepts(own, error->place.file))
            return;
    g_autoptr(GArray) assertions = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    if (parsed->errors->len > 0)
        libclang.visitChildren(libclang.getTranslationUnitCursor(parsed->unit), collect_assertions,
                               assertions);
    for (guint i = 0; i < assertions->len; i++) {
        CXCursor assertion = g_array_index(assertions, CXCursor, i);
        const ParseError *error = translation_error_in(parsed, assertion);
        g_autoptr(GArray) parts = error ? cursor_children(assertion) : NULL;
        if (!parts || parts->len == 0 ||
            !(expression_has_size(parsed, g_array_index(parts, CXCursor, 0)) ||
              strstr(error->message, "lignof")))
            continue;
        report_size_assertion(job, unit, error->place, error->message);
        g_ptr_array_remove(parsed->errors, (void *)error);
    }
}

/* A template may spell an array far from the use that makes its length negative. */
static void refuse_wrapped_array(Translation *parsed, const GPtrArray *sites, FileFilter *own)
{
    EACH (const PadSite, site, sites)
        if (has_overflowed(site) || pad_site_wrapped(site))
            return;
    CXCursor holder = find_wrapped_array(parsed, own);
    if (libclang.Cursor_isNull(holder))
        return;
    ParseError error = {.place = translation_place(parsed, holder),
                        .message = "an array in this type has a negative length",
                        .of_meaning = true};
    g_ptr_array_add(parsed->errors, arena_copy(parsed->arena, &error, sizeof error));
}

/* Whether a run that wants the interface reads the unit only for the sake of a pad. */
static bool is_beside_interface(const HeaderRequest *request, const Unit *unit)
{
    if (!request->interface)
        return false;
    EACH (const Reading, reading, request->readings)
        if (reading->public && strings_have(unit->files, reading->header))
            return false;
    return true;
}

/* The assertions of private code are for `check` to report. */
static void settle_assertions(const HeaderJob *job, Unit *unit, const GArray *silenced,
                              const GPtrArray *sites, FileFilter *own)
{
    GPtrArray *errors = unit->parsed->errors;
    bool is_private = errors->len + silenced->len > 0 && is_beside_interface(job->request, unit);
    restore_unexplained(unit->parsed, silenced, sites, is_private);
    for (guint i = errors->len; is_private && i-- > 0;)
        if (error_is_failed_assertion(errors->pdata[i]))
            g_ptr_array_remove_index(errors, i);
    if (job->request->interface)
        return;
    report_other_assertions(job, unit, own);
    if (unit->flags->is_cxx && errors->len == 0)
        refuse_wrapped_array(unit->parsed, sites, own);
}

static void drop_errors_in_appendix(Translation *parsed)
{
    for (guint i = parsed->errors->len; i-- > 0;) {
        const ParseError *error = parsed->errors->pdata[i];
        if (error->file && !error->place.file)
            g_ptr_array_remove_index(parsed->errors, i);
    }
}

GPtrArray *unit_parse_pads(const HeaderJob *job, Unit *unit, GHashTable *asserting, GError **error)
{
    FileFilter *own = files_where(job, unit, in_scope);
    g_autoptr(GArray) silenced = g_array_new(FALSE, FALSE, sizeof(ParseError));
    EACH (const char, file, unit->files)
        if (g_hash_table_contains(asserting, path_real(file)))
            unit->options &= ~(unsigned)CXTranslationUnit_SkipFunctionBodies;
    if (unit->flags->is_cxx)
        named_types_ask(job->request, unit);
    /* A wrapper inside another payload shows that one's overflow only on the next round. */
    while (unit_parse(unit, error)) {
        if (unit_needs_bodies(unit, asserting)) {
            unit->options &= ~(unsigned)CXTranslationUnit_SkipFunctionBodies;
            continue;
        }
        if (unit->appendix->len > 0)
            drop_errors_in_appendix(unit->parsed);
        if (!(unit->options & CXTranslationUnit_SkipFunctionBodies))
            drop_errors_in_bodies(unit, asserting, own);
        GPtrArray *sites = pad_sites_find(unit->parsed, own);
        drop_failed_assertions(unit->parsed, sites);
        g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
        guint silenced_before = silenced->len;
        EACH (const ParseError, problem, unit->parsed->errors) {
            if (!problem->bracket.file || !problem->place.file)
                continue;
            ParseError kept = {.place = problem->place,
                               .message = g_intern_string(problem->message)};
            g_array_append_val(silenced, kept);
            g_array_append_val(spots, problem->bracket);
        }
        EACH (const PadSite, site, sites) {
            Spot spot = has_overflowed(site) && pad_site_wrapped(site)
                            ? clamp_spot_of(unit->parsed, site->bound)
                            : (Spot){0};
            g_array_append_val(spots, spot);
        }
        if (!clamp_bounds(unit->parsed, spots, unit->overlay)) {
            g_array_set_size(silenced, silenced_before);
            settle_assertions(job, unit, silenced, sites, own);
            return sites;
        }
    }
    return NULL;
}

/* A real compiler refuses a negative bound, also one that only its own figures make negative. */
static void clamp_for_compiler(Unit *unit, const GPtrArray *sites)
{
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    EACH (const PadSite, site, sites) {
        Spot spot = site->terms && site->field.kind != CXCursor_StaticAssert &&
                            site->bound.kind != CXCursor_StaticAssert
                        ? clamp_spot_of(unit->parsed, site->bound)
                        : (Spot){0};
        g_array_append_val(spots, spot);
    }
    clamp_bounds(unit->parsed, spots, unit->overlay);
}

static bool is_public(const char *path, const void *context)
{
    const Scope *scope = context;
    return in_scope(path, context) && !path_below_any(path, scope->request->dependency_folders) &&
           !setting_is_compilers(scope->setting, path) &&
           !path_matches_any(path, scope->request->internal);
}

static bool is_of_system(const char *path, const void *context)
{
    const Scope *scope = context;
    return setting_is_compilers(scope->setting, path) ||
           (setting_home_of(scope->setting, path) != HOME_PROJECT && !in_scope(path, context));
}

static void name_files_of_pads(Model *model, guint first_pad, const Unit *unit)
{
    if (first_pad == model->pads->len)
        return;
    Strings *files = arena_list(model->arena);
    EACH (const char, path, unit->parsed->included)
        strings_add(files, path_real(path));
    for (guint i = first_pad; i < model->pads->len; i++)
        ((Pad *)model->pads->pdata[i])->files = files;
}

/* Asks for the instances that the interface names and the parser had no need to make. Returns
 * whether any of the project's own is new, as those may name others. */
static bool ask_for_instances(const HeaderJob *job, Unit *unit, GHashTable *asked)
{
    g_autoptr(Model) scratch = model_new("", "");
    g_autoptr(Importer) importer =
        importer_new(unit, scratch, files_where(job, unit, is_of_system));
    declare_interface(importer, files_where(job, unit, is_public));
    bool any = false;
    EACH (const char, name, importer->uninstantiated)
        if (g_hash_table_add(asked, (void *)name)) {
            g_string_append_printf(unit->appendix, "static_assert(alignof(%s), \"\");\n", name);
            any |= !name_is_standard(name);
        }
    return any;
}

/* The errors of the second parse lie in its questions, and leave those without an answer. */
static bool read_second_parse(const HeaderJob *job, Unit *unit, GError **error)
{
    enum {
        MOST_ROUNDS = 3
    };
    g_autoptr(Arena) arena = arena_new();
    GHashTable *asked = arena_table(arena, NULL, NULL);
    bool may_name_more = unit->flags->is_cxx && ask_for_instances(job, unit, asked);
    Survey *survey = macros_ask(arena, unit, job->model, files_where(job, unit, is_public));
    for (int round = 1;; round++) {
        if (!unit_parse(unit, error))
            return false;
        g_ptr_array_set_size(unit->parsed->errors, 0);
        if (!may_name_more || round == MOST_ROUNDS || !ask_for_instances(job, unit, asked))
            break;
    }
    if (unit->flags->is_cxx) {
        guint first_type = job->model->types->len;
        g_autoptr(Importer) importer =
            importer_new(unit, job->model, files_where(job, unit, is_of_system));
        declare_interface(importer, files_where(job, unit, is_public));
        g_string_truncate(unit->appendix, 0);
        measure_with_gcc(job, unit, first_type);
    }
    macros_take(survey);
    return true;
}

bool unit_read(const HeaderJob *job, const Reading *reading, Unit *unit, const GPtrArray *sites,
               GError **error)
{
    const HeaderRequest *request = job->request;
    FileFilter *own = files_where(job, unit, in_scope);
    guint first_type = job->model->types->len;
    guint first_pad = job->model->pads->len;
    if (reading->pads && !request->is_of_target)
        doubt_host_facts(unit, sites, request->settled, own);
    g_autoptr(Importer) importer =
        importer_new(unit, job->model, files_where(job, unit, is_of_system));
    if (reading->pads)
        EACH (const PadSite, site, sites)
            pad_site_import(importer, site);
    if ((reading->pads && request->pad_rules->len > 0) || request->type_names->len > 0)
        import_named_types(job, importer, libclang.getTranslationUnitCursor(unit->parsed->unit));
    if (reading->public && !unit->flags->is_cxx)
        declare_interface(importer, files_where(job, unit, is_public));
    g_string_truncate(unit->appendix, 0);
    bool is_judged = reading->pads && !request->interface && unit->parsed->errors->len == 0;
    const GPtrArray *refusals = is_judged ? verdict_ask(unit, reading, own, error) : NULL;
    clamp_for_compiler(unit, sites);
    measure_with_gcc(job, unit, first_type);
    if (reading->pads)
        EACH (const PadSite, site, sites)
            pad_site_add(importer, site);
    name_files_of_pads(job->model, first_pad, unit);
    if (request->names_generated_values &&
        (request->is_of_target || !build_is_for(job->target, unit->flags)))
        generated_values_find(job, unit, first_pad, own);
    if (reading->pads && !request->interface)
        declare_wrapped_objects(importer, sites);
    if (request->verify && unit->parsed->errors->len == 0)
        verify_unit(job, unit, first_type, first_pad);
    if (refusals)
        verdict_report(job, unit, refusals);
    else if (is_judged)
        return false;
    return !reading->public || read_second_parse(job, unit, error);
}
