#include "clang/predefined.h"

#include "base/error.h"
#include "clang/gcc_table.h"
#include "clang/libclang.h"

#include <string.h>

static void define(GHashTable *macros, const char *name, const char *rest)
{
    g_hash_table_insert(macros, (void *)g_intern_string(name), (void *)g_intern_string(rest));
}

void macros_apply_line(GHashTable *macros, const char *line)
{
    bool defines = g_str_has_prefix(line, "#define ");
    if (!defines && !g_str_has_prefix(line, "#undef "))
        return;
    const char *start = strchr(line, ' ') + 1;
    size_t length = strcspn(start, " (");
    g_autofree char *name = g_strndup(start, length);
    if (defines)
        define(macros, name, start + length);
    else
        g_hash_table_remove(macros, name);
}

static void add_definition(CXTranslationUnit unit, CXCursor macro, GHashTable *macros)
{
    CXToken *tokens = NULL;
    unsigned count = 0;
    libclang.tokenize(unit, libclang.getCursorExtent(macro), &tokens, &count);
    g_autoptr(GString) rest = g_string_new(libclang.Cursor_isMacroFunctionLike(macro) ? "" : " ");
    for (unsigned i = 1; i < count; i++) {
        g_autofree char *token = take_string(libclang.getTokenSpelling(unit, tokens[i]));
        g_string_append_printf(rest, "%s ", token);
    }
    libclang.disposeTokens(unit, tokens, count);
    g_autofree char *name = cursor_name(macro);
    define(macros, name, rest->str);
}

/* False when libclang refuses the triple or a flag. */
static bool read_macros(const char *triple, const Strings *flags, GHashTable *macros)
{
    g_autoptr(Strings) arguments = g_ptr_array_new();
    strings_add_vector(arguments, (char *[]){"-target", (char *)triple, "-nostdinc",
                                             "--gcc-toolchain=/dev/null", "-w", NULL});
    if (flags)
        strings_add_all(arguments, flags);
    struct CXUnsavedFile empty = {"/abicheck-empty.c", "", 0};
    CXIndex index = libclang.createIndex(0, 0);
    CXTranslationUnit unit = NULL;
    bool parsed =
        libclang.parseTranslationUnit2(
            index, empty.Filename, (const char *const *)arguments->pdata, (int)arguments->len,
            &empty, 1, CXTranslationUnit_DetailedPreprocessingRecord, &unit) == CXError_Success;
    for (unsigned i = 0; parsed && i < libclang.getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = libclang.getDiagnostic(unit, i);
        parsed = libclang.getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error;
        libclang.disposeDiagnostic(diagnostic);
    }
    if (parsed) {
        g_autoptr(GArray) cursors = cursor_children(libclang.getTranslationUnitCursor(unit));
        for (guint i = 0; i < cursors->len; i++)
            if (g_array_index(cursors, CXCursor, i).kind == CXCursor_MacroDefinition)
                add_definition(unit, g_array_index(cursors, CXCursor, i), macros);
    }
    libclang.disposeTranslationUnit(unit);
    libclang.disposeIndex(index);
    return parsed;
}

bool predefined_add_all(const char *triple, const Strings *flags, GHashTable *macros,
                        GError **error)
{
    return libclang_load(error) &&
           (read_macros(triple, flags, macros) ||
            fail(error,
                 "libclang refuses the target %s or one of its flags; check the triple, -std= "
                 "and -m flags",
                 triple));
}

/* Where gcc follows a flag otherwise than libclang. */
static void correct_for_gcc(GHashTable *changed, GHashTable *macros)
{
    if (g_hash_table_contains(changed, "__WCHAR_UNSIGNED__"))
        define(macros, "__WCHAR_MIN__", " 0");
    if (g_hash_table_contains(changed, "_OPENMP")) {
        define(macros, "_OPENMP", gcc_table_openmp());
        define(macros, "_REENTRANT", " 1");
    }
}

bool predefined_apply_flags(const char *triple, const Strings *flags, GHashTable *macros,
                            GError **error)
{
    if (flags->len == 0)
        return true;
    g_autoptr(GHashTable) plain = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) changed = g_hash_table_new(g_str_hash, g_str_equal);
    if (!predefined_add_all(triple, NULL, plain, error) ||
        !predefined_add_all(triple, flags, changed, error))
        return false;
    GHashTableIter each;
    char *name = NULL;
    char *rest = NULL;
    for (g_hash_table_iter_init(&each, plain); g_hash_table_iter_next(&each, (void **)&name, NULL);)
        if (!g_hash_table_contains(changed, name))
            g_hash_table_remove(macros, name);
    for (g_hash_table_iter_init(&each, changed);
         g_hash_table_iter_next(&each, (void **)&name, (void **)&rest);)
        if (g_hash_table_lookup(plain, name) != rest)
            define(macros, name, rest);
    if (!g_hash_table_contains(macros, "__clang__"))
        correct_for_gcc(changed, macros);
    return true;
}
