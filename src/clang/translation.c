#include "clang/translation.h"

#include "base/error.h"
#include "base/packages.h"
#include "base/paths.h"
#include "clang/description.h"
#include "clang/pose.h"
#include "clang/watchdog.h"

#include <string.h>

const char *translation_path(const Translation *translation, CXFile file)
{
    const char *path = file ? g_hash_table_lookup(translation->paths, file) : NULL;
    if (file && !path) {
        g_autofree char *name = take_string(libclang.getFileName(file));
        path = path_real(name);
        g_hash_table_insert(translation->paths, file, (void *)path);
    }
    return path;
}

Place translation_place_at(const Translation *translation, CXSourceLocation location)
{
    CXFile file = NULL;
    Place place = {0};
    libclang.getExpansionLocation(location, &file, &place.line, &place.column, NULL);
    place.file = translation_path(translation, file);
    return place.file && strcmp(place.file, MAIN_FILE) != 0 ? place : (Place){0};
}

Place translation_place(const Translation *translation, CXCursor cursor)
{
    return translation_place_at(translation, libclang.getCursorLocation(cursor));
}

const char *translation_file(const Translation *translation, CXCursor cursor)
{
    CXFile file = NULL;
    libclang.getExpansionLocation(libclang.getCursorLocation(cursor), &file, NULL, NULL, NULL);
    const char *path = translation_path(translation, file);
    return g_strcmp0(path, MAIN_FILE) != 0 ? path : NULL;
}

bool translation_is_in(const Translation *translation, CXCursor cursor, FileFilter *files)
{
    return file_filter_accepts(files, translation_file(translation, cursor));
}

GArray *translation_declarations(const Translation *translation, CXCursor parent)
{
    if (parent.kind != CXCursor_TranslationUnit)
        return cursor_declarations(parent);
    if (translation->top_level->len == 0) {
        g_autoptr(GArray) found = cursor_declarations(parent);
        g_array_append_vals(translation->top_level, found->data, found->len);
    }
    return g_array_ref(translation->top_level);
}

bool error_is_missing_file(const ParseError *error)
{
    return strstr(error->message, "file not found") != NULL;
}

bool error_is_failed_assertion(const ParseError *error)
{
    return g_str_has_prefix(error->message, "static") && strstr(error->message, " failed");
}

bool error_lies_in(const ParseError *error, CXCursor cursor)
{
    CXSourceRange extent = libclang.getCursorExtent(cursor);
    CXFile file = NULL;
    unsigned start = 0;
    unsigned end = 0;
    libclang.getExpansionLocation(libclang.getRangeStart(extent), &file, NULL, NULL, &start);
    libclang.getExpansionLocation(libclang.getRangeEnd(extent), NULL, NULL, NULL, &end);
    return error->file == file && error->offset >= start && error->offset <= end;
}

const ParseError *translation_error_in(const Translation *translation, CXCursor cursor)
{
    CXFile file = NULL;
    if (translation->errors->len > 0)
        libclang.getExpansionLocation(libclang.getCursorLocation(cursor), &file, NULL, NULL, NULL);
    EACH (const ParseError, error, translation->errors)
        if (error->file == file && error_lies_in(error, cursor))
            return error;
    return NULL;
}

/* The notes under an error walk through the macros that made the bound; one of them, or the error
 * itself, stands just after the bracket. */
static Spot find_bracket(const Translation *translation, CXDiagnostic diagnostic)
{
    Spot spot = spot_written(translation->unit, libclang.getDiagnosticLocation(diagnostic));
    CXDiagnosticSet notes = libclang.getChildDiagnostics(diagnostic);
    unsigned count = notes ? libclang.getNumDiagnosticsInSet(notes) : 0;
    for (unsigned i = 0; i < count && spot_previous(spot) != '['; i++)
        spot = spot_written(translation->unit,
                            libclang.getDiagnosticLocation(libclang.getDiagnosticInSet(notes, i)));
    return spot_previous(spot) == '[' ? spot : (Spot){0};
}

static void add_error(Translation *translation, CXDiagnostic diagnostic)
{
    CXSourceLocation location = libclang.getDiagnosticLocation(diagnostic);
    g_autofree char *message = take_string(libclang.getDiagnosticSpelling(diagnostic));
    g_autofree char *category = take_string(libclang.getDiagnosticCategoryText(diagnostic));
    if (pose_excuses(translation->compiler, message))
        return;
    ParseError *error = ARENA_NEW(translation->arena, ParseError);
    error->place = translation_place_at(translation, location);
    error->message = arena_string(translation->arena, message);
    error->of_meaning = strstr(category, "Semantic") || strstr(category, "Assembly");
    error->fatal = !error->of_meaning && !strstr(category, "Parse");
    libclang.getExpansionLocation(location, &error->file, NULL, NULL, &error->offset);
    if (strstr(message, "array is too large") || strstr(message, "negative size") ||
        strstr(message, "array size is negative") || strstr(message, "array size evaluates to"))
        error->bracket = find_bracket(translation, diagnostic);
    g_ptr_array_add(translation->errors, error);
}

static void add_included(CXFile file, CXSourceLocation *stack G_GNUC_UNUSED, unsigned depth,
                         CXClientData included)
{
    g_autofree char *name = take_string(libclang.getFileName(file));
    if (depth > 0 && strcmp(name, POSE_FILE) != 0)
        strings_add(included, name);
}

static void add_unsaved(const Overlay *overlay, GArray *files)
{
    GHashTableIter each;
    struct CXUnsavedFile file;
    const GString *text = NULL;
    for (g_hash_table_iter_init(&each, overlay->texts);
         g_hash_table_iter_next(&each, (void **)&file.Filename, (void **)&text);) {
        file.Contents = text->str;
        file.Length = text->len;
        g_array_append_val(files, file);
    }
}

static void read_results(Translation *translation)
{
    unsigned count = libclang.getNumDiagnostics(translation->unit);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = libclang.getDiagnostic(translation->unit, i);
        if (libclang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            add_error(translation, diagnostic);
        else
            strings_add_once(translation->unknown_attributes,
                             intern_take(take_string(libclang.getDiagnosticSpelling(diagnostic))));
        libclang.disposeDiagnostic(diagnostic);
    }
    libclang.getInclusions(translation->unit, add_included, translation->included);
    CXTargetInfo target = libclang.getTranslationUnitTargetInfo(translation->unit);
    translation->pointer_bytes = (uint32_t)libclang.TargetInfo_getPointerWidth(target) / 8;
    libclang.TargetInfo_dispose(target);
}

static Translation *parse(const Setting *setting, Compiler *compiler, const char *sysroot,
                          const Strings *flags, const char *main_text, const Overlay *overlay,
                          unsigned options, GError **error)
{
    Arena *arena = arena_new();
    g_autoptr(Translation) translation = ARENA_NEW(arena, Translation);
    *translation = (Translation){
        .arena = arena,
        .index = libclang.createIndex(0, 0),
        .errors = arena_list(arena),
        .included = arena_list(arena),
        .paths = arena_table(arena, NULL, NULL),
        .top_level = arena_own(arena, g_array_new(FALSE, FALSE, sizeof(CXCursor)),
                               (GDestroyNotify)g_array_unref),
        .compiler = compiler,
        .abi = setting->target->abi,
        .unknown_attributes = arena_list(arena),
    };
    g_autoptr(Strings) arguments = g_ptr_array_new();
    g_autoptr(Overlay) own = overlay_new(setting);
    if (!pose_as(compiler, setting, flags, arguments, own, error) ||
        !setting_add_clang_flags(setting, sysroot, arguments, error))
        return NULL;
    overlay_set(own, MAIN_FILE, (Slice){main_text, strlen(main_text)});
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
    add_unsaved(own, files);
    add_unsaved(overlay, files);
    Watch watch;
    watch_begin(&watch, main_text);
    enum CXErrorCode code = libclang.parseTranslationUnit2(
        translation->index, MAIN_FILE, (const char *const *)arguments->pdata, (int)arguments->len,
        (void *)files->data, files->len, options | CXTranslationUnit_KeepGoing, &translation->unit);
    watch_end(&watch);
    if (code != CXError_Success)
        return fail_null(error,
                         "libclang refuses the target %s or one of its flags; check the "
                         "triple, -std= and -m flags",
                         setting->target->triple);
    read_results(translation);
    return g_steal_pointer(&translation);
}

Translation *translation_new(const Setting *setting, const Flags *flags, const Strings *arguments,
                             const char *main_text, const Overlay *overlay, unsigned options,
                             GError **error)
{
    if (flags->is_cxx && setting->target->abi->microsoft_cxx)
        return fail_null(error,
                         "%s lays C++ out by Microsoft's own ABI, which is not checked\n  for "
                         "MinGW's, give -t x86_64-windows; to read only C, give -x c after --",
                         setting->target->name);
    if (flags->is_cxx && ABICHECK_LLVM < LIBCLANG_WITH_CXX)
        return fail_null(error,
                         "C++ needs libclang %d or later, and abicheck was built with %d\n  "
                         "%s, and build abicheck again",
                         LIBCLANG_WITH_CXX, ABICHECK_LLVM, install_command("libclang-22-dev"));
    Compiler *compiler = libclang_load(error) ? compiler_for(setting->target, flags, error) : NULL;
    g_autoptr(Strings) asked = g_ptr_array_new();
    while (compiler) {
        g_autoptr(Translation) parsed =
            parse(setting, compiler, flags->sysroot, arguments, main_text, overlay, options, error);
        if (!parsed)
            return NULL;
        guint known = asked->len;
        EACH (const ParseError, problem, parsed->errors)
            if (pose_question_in(problem->message))
                strings_add_once(asked, pose_question_in(problem->message));
        if (asked->len == known)
            return g_steal_pointer(&parsed);
        if (!compiler_answer(compiler, asked, error))
            return NULL;
    }
    return NULL;
}

void translation_free(Translation *translation)
{
    if (translation->unit)
        libclang.disposeTranslationUnit(translation->unit);
    libclang.disposeIndex(translation->index);
    arena_free(translation->arena);
}

const char *translation_plain_symbol(const Translation *translation, const char *decorated)
{
    const char *prefix = translation->abi->symbol_prefix;
    if (!prefix || (*decorated != '@' && !g_str_has_prefix(decorated, prefix)))
        return g_intern_string(decorated);
    /* 32-bit Windows writes stdcall as _name@8 and fastcall as @name@8. */
    return intern_take(g_strndup(decorated + 1, strcspn(decorated + 1, "@")));
}

const char *translation_symbol(const Translation *translation, CXCursor declaration)
{
    g_autofree char *decorated = take_string(libclang.Cursor_getMangling(declaration));
    return translation_plain_symbol(translation, decorated);
}
