#include "clang/pose.h"

#include "base/lock.h"
#include "base/shipped.h"
#include "clang/libclang.h"
#include "clang/own_headers.h"
#include "clang/predefined.h"

#include <string.h>

/* __has_builtin(x) becomes a call of ANSWER "__has_builtin_x". Until the compiler has been asked,
 * no such macro exists, and the parser's error names it. Outside a condition, C may take that for
 * the call of a function, so the argument is an error with the same name. */
#define ANSWER "__abicheck"

/* A scope such as gnu:: cannot be part of a name, so the scope answers for all its attributes. */
static void write_operator(GString *text, const char *name, bool clang)
{
    g_string_append_printf(text,
                           "#define %1$s(x) __abicheck_ask(" ANSWER "%1$s_, x)\n"
                           "#define " ANSWER "%1$s_gnu 1,\n#define " ANSWER "%1$s___gnu__ 1,\n"
                           "#define " ANSWER "%1$s_clang %2$d,\n#define " ANSWER
                           "%1$s__Clang %2$d,\n"
                           "#define " ANSWER "%1$s_msvc 0,\n#define " ANSWER "%1$s_gsl 0,\n",
                           name, clang);
}

/* The C++ library picks a compiler's built-in traits with this, and libclang has its own. */
static bool is_libclangs(const Compiler *compiler, const char *question)
{
    return compiler->is_cxx && g_str_has_prefix(question, "__has_builtin");
}

static void write_operators(GString *text, Compiler *compiler)
{
    g_string_append(text,
                    "#define __abicheck_first(x, ...) x\n"
                    "#define __abicheck_pick(...) __abicheck_first(__VA_ARGS__, )\n"
                    "#define __abicheck_ask(p, x) __abicheck_pick(p##x(sizeof(struct p##x)))\n");
    for (const char *const *name = compiler_plain_operators; *name; name++)
        if (!strings_have(compiler->operators, *name))
            g_string_append_printf(text, "#undef %s\n", *name);
    for (const char *const *name = compiler_operators; *name; name++) {
        if (is_libclangs(compiler, *name))
            continue;
        g_string_append_printf(text, "#undef %s\n", *name);
        if (strings_have(compiler->operators, *name))
            write_operator(text, *name, compiler_is_clang(compiler));
    }
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&compiler->lock);
    GHashTableIter each;
    const char *question = NULL;
    const char *answer = NULL;
    for (g_hash_table_iter_init(&each, compiler->answers);
         g_hash_table_iter_next(&each, (void **)&question, (void **)&answer);) {
        const char *name = strchr(question, '(') + 1;
        g_string_append_printf(text, "#define " ANSWER "%.*s_%.*s(...) %s\n",
                               (int)(name - question - 1), question, (int)strlen(name) - 1, name,
                               answer);
    }
}

/* libclang reads -D and -U before any file, and they must win over what is predefined. */
static void repeat_macro_flags(GString *text, const Strings *flags)
{
    EACH (const char, flag, flags) {
        if (!g_str_has_prefix(flag, "-D") && !g_str_has_prefix(flag, "-U"))
            continue;
        const char *macro = flag + 2;
        if (!*macro || strpbrk(macro, "\r\n") || g_str_has_suffix(macro, "\\"))
            continue;
        int length = (int)strcspn(macro, "=(");
        g_autofree char *definition = g_strdup_printf("#define %.*s", length, macro);
        if (!strstr(text->str, definition))
            continue;
        g_string_append_printf(text, "#undef %.*s\n", length, macro);
        if (flag[1] == 'D')
            flags_write_macro(text, macro);
    }
}

static void write_table(GString *text, GHashTable *macros)
{
    GHashTableIter each;
    const char *name = NULL;
    const char *rest = NULL;
    for (g_hash_table_iter_init(&each, macros);
         g_hash_table_iter_next(&each, (void **)&name, (void **)&rest);)
        g_string_append_printf(text, "#define %s%s\n", name, rest);
}

bool poses_as_c23(const Compiler *compiler)
{
    long version = compiler_c_version(compiler);
    return version > C17_VERSION && version < C23_VERSION &&
           ABICHECK_LLVM >= LIBCLANG_WITH_C23_KEYWORDS;
}

static void write_macros(GString *text, Compiler *compiler)
{
    /* -undef leaves these. */
    g_string_append(text,
                    "#undef __STDC_VERSION__\n#undef __STDC_UTF_16__\n#undef __STDC_UTF_32__\n");
    write_table(text, compiler->macros);
    if (poses_as_c23(compiler))
        g_string_append_printf(text, "#undef __STDC_VERSION__\n#define __STDC_VERSION__ %dL\n",
                               C23_VERSION);
    /* Before C11, glibc would make it a bit-field, whose failure leaves no syntax tree. */
    if (!compiler->is_cxx)
        g_string_append(text, "#define _Static_assert _Static_assert\n");
    if (!compiler_is_clang(compiler))
        g_string_append_printf(text, "#define __abicheck_libclang %d\n%s", ABICHECK_LLVM,
                               shipped_text("gcc-shims.h"));
    /* libclang's stdint.h may need these, and an older clang lacks them. */
    static const char *const widths[] = {"INT8",  "INT16",  "INT32",  "INT64",  "INTMAX",
                                         "UINT8", "UINT16", "UINT32", "UINT64", "UINTMAX"};
    g_string_append(text, "#define __abicheck_paste(a, b) a##b\n#define __abicheck_join(a, b) "
                          "__abicheck_paste(a, b)\n");
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++)
        g_string_append_printf(
            text,
            "#ifndef __%1$s_C\n#define __%1$s_C(c) __abicheck_join(c, __%1$s_C_SUFFIX__)\n#endif\n",
            widths[i]);
}

bool pose_as(Compiler *compiler, const Setting *setting, const Strings *flags, Strings *out,
             Overlay *files, GError **error)
{
    bool known = compiler_is_known(compiler);
    if (known) {
        GString *text = overlay_set(files, POSE_FILE, (Slice){"", 0});
        write_macros(text, compiler);
        write_operators(text, compiler);
        repeat_macro_flags(text, flags);
        strings_add_vector(out, (char *[]){"-undef", "-imacros", POSE_FILE, NULL});
    }
    if (compiler->standard)
        strings_add(out, compiler->standard);
    /* gcc takes [[attributes]] in every standard, and passes _Float16 by value. */
    if (!compiler_is_clang(compiler) && ABICHECK_LLVM < 17)
        strings_add(out, "-fdouble-square-bracket-attributes");
    if (!compiler_is_clang(compiler) && ABICHECK_LLVM < 15)
        strings_add_vector(out, (char *[]){"-Xclang", "-fallow-half-arguments-and-returns", NULL});
    /* OpenMP's macros are among the compiler's, and its pragmas lay nothing out. */
    for (guint i = 0; i < flags->len; i++)
        /* The driver would take a precompiled header that lies beside the file. */
        if (g_str_equal(flags->pdata[i], "-include") && i + 1 < flags->len)
            strings_add_vector(
                out, (char *[]){"-Xclang", "-include", "-Xclang", flags->pdata[++i], NULL});
        else if (!known || !g_str_has_prefix(flags->pdata[i], "-fopenmp"))
            strings_add(out, flags->pdata[i]);
    strings_add_vector(out, (char *[]){"-x", compiler->is_cxx ? "c++" : "c", NULL});
    return pose_add_folders(compiler, setting, out, files, error);
}

bool pose_add_folders(const Compiler *compiler, const Setting *setting, Strings *out,
                      Overlay *files, GError **error)
{
    EACH (const char, folder, compiler->cxx_folders) {
        strings_add_vector(out, (char *[]){"-isystem", (char *)folder, NULL});
        strings_add_once(setting->compiler_folders, folder);
    }
    return own_headers_add(compiler, setting, out, files, error);
}

bool pose_describe(Compiler *compiler, const Setting *setting, const Strings *flags,
                   GString *macros, Strings *operators, GError **error)
{
    strings_add(operators, "__building_module");
    if (compiler_is_known(compiler)) {
        write_macros(macros, compiler);
        strings_add_all(operators, compiler->operators);
        if (compiler->is_cxx)
            strings_add(operators, "__has_builtin");
        return true;
    }
    strings_add_vector(operators, (char *const *)compiler_operators);
    strings_add_vector(operators, (char *const *)compiler_plain_operators);
    g_autoptr(Strings) all = g_ptr_array_new();
    strings_add_vector(
        all, (char *[]){"-x", compiler->is_cxx ? "c++" : "c", (char *)compiler->standard, NULL});
    strings_add_all(all, flags);
    strings_add_all(all, setting->target->flags);
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    if (!predefined_add_all(setting->target->triple, all, own, error))
        return false;
    write_table(macros, own);
    return true;
}

bool pose_known_answer(Compiler *compiler, const char *question, int64_t *value)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&compiler->lock);
    const char *answer = compiler_is_known(compiler) && !is_libclangs(compiler, question)
                             ? g_hash_table_lookup(compiler->answers, question)
                             : NULL;
    *value = answer ? g_ascii_strtoll(answer, NULL, 0) : 0;
    return answer != NULL;
}

const char *pose_question_in(const char *message)
{
    const char *macro = strstr(message, ANSWER "__has_");
    for (const char *const *each = compiler_operators; macro && *each; each++) {
        const char *start = macro + strlen(ANSWER);
        if (!g_str_has_prefix(start, *each))
            continue;
        const char *name = start + strlen(*each) + 1;
        int length = (int)strcspn(name, "'");
        if (length > 0 && !g_ascii_isdigit(name[0]))
            return intern_take(g_strdup_printf("%s(%.*s)", *each, length, name));
    }
    return NULL;
}

bool pose_excuses(const Compiler *compiler, const char *message)
{
    /* The last two come of _Float32 and its like being other names for float and double here. */
    return !compiler_is_clang(compiler) &&
           (strstr(message, "'malloc' attribute takes no arguments") ||
            strstr(message, "unsuitable for global register variables") ||
            strstr(message, "redefinition of '__iseqsig_type<") ||
            strstr(message, "in generic association compatible with previously specified type"));
}
