#include "clang/compiler.h"

#include "base/error.h"
#include "base/lock.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/scratch.h"
#include "clang/gcc_table.h"
#include "clang/predefined.h"

#include <stdlib.h>
#include <string.h>

const char *const compiler_operators[] = {
    "__has_attribute", "__has_c_attribute", "__has_cpp_attribute",      "__has_builtin",
    "__has_feature",   "__has_extension",   "__has_declspec_attribute", NULL};
const char *const compiler_plain_operators[] = {
    "__has_embed",        "__has_warning",           "__has_constexpr_builtin",
    "__is_identifier",    "__is_target_arch",        "__is_target_os",
    "__is_target_vendor", "__is_target_environment", NULL};

/* What common headers ask. Any other question costs a second parse, once. */
static const char usual_attributes[] =
    "alloc_align alloc_size always_inline artificial cleanup const deprecated fallthrough format "
    "format_arg indirect_return malloc may_alias no_instrument_function noinline nonnull noreturn "
    "nothrow pure returns_nonnull sentinel unused used visibility warn_unused_result";

void compiler_add_usual_questions(Strings *questions)
{
    g_auto(GStrv) names = g_strsplit(usual_attributes, " ", -1);
    for (char **name = names; *name; name++) {
        strings_add(questions, intern_take(g_strdup_printf("__has_attribute(%s)", *name)));
        strings_add(questions, intern_take(g_strdup_printf("__has_attribute(__%s__)", *name)));
    }
    strings_add(questions, "__has_extension(__attribute_deprecated_with_message__)");
    strings_add(questions, "__has_extension(c_generic_selections)");
    strings_add(questions, "__has_builtin(__builtin_expect)");
    strings_add(questions, "__has_builtin(__builtin_fclose)");
}

#define LACKS_ELIFDEF "__abicheck_lacks_elifdef"

/* The preprocessor prints each question in quotes, and then its answer. */
static char *write_questions(const Strings *questions)
{
    GString *text = g_string_new("#if 0\n#elifdef __FILE__\n#else\n" LACKS_ELIFDEF "\n#endif\n");
    EACH (const char, question, questions)
        g_string_append_printf(text, "#ifdef %.*s\n\"%s\" %s\n#endif\n",
                               (int)strcspn(question, "("), question, question,
                               strchr(question, '(') ? question : "1");
    return g_string_free(text, FALSE);
}

static bool preprocess(const Strings *program, const Strings *questions, Output *output,
                       GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autofree char *text = write_questions(questions);
    if (!scratch || !scratch_write(scratch, "/questions.c", text, error))
        return false;
    g_autofree char *file = g_strconcat(scratch->path, "/questions.c", NULL);
    g_autoptr(Strings) command = g_ptr_array_copy((GPtrArray *)program, NULL, NULL);
    strings_add_vector(command,
                       (char *[]){"-w", "-E", "-dD", "-P", "-v",
                                  strings_have(program, "-xc++") ? "-xc++" : "-xc", file, NULL});
    return process_run(command, NULL, output, error);
}

static void read_answer(Compiler *compiler, const char *line)
{
    const char *end = line[0] == '"' ? strchr(line + 1, '"') : NULL;
    if (!end)
        return;
    const char *question = intern_take(g_strndup(line + 1, (size_t)(end - line - 1)));
    if (strchr(question, '('))
        g_hash_table_insert(compiler->answers, (void *)question, (void *)g_intern_string(end + 1));
    else
        strings_add(compiler->operators, question);
}

static void list_headers(Compiler *compiler)
{
    g_autoptr(GDir) folder = g_dir_open(compiler->folder, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, ".h"))
            strings_add(compiler->headers, name);
}

void search_list_read(const char *remarks, const char *folder, Strings *out)
{
    const char *list = strstr(remarks, "search starts here:");
    g_auto(GStrv) lines = g_strsplit(list ? list : "", "\n", -1);
    for (char **line = lines; *line && !g_str_has_prefix(*line, "End of search"); line++)
        if (**line == ' ')
            strings_add(out, path_real(path_from(folder, *line + 1)));
}

static void read_description(Compiler *compiler, const Output *output)
{
    g_auto(GStrv) lines = g_strsplit(output->out, "\n", -1);
    for (char **line = lines; *line; line++) {
        macros_apply_line(compiler->macros, *line);
        read_answer(compiler, *line);
    }
    compiler->lacks_elifdef = strstr(output->out, LACKS_ELIFDEF) != NULL;
    const char *machine = strstr(output->err, "Target: ");
    if (machine)
        compiler->machine = intern_take(
            g_strndup(machine + strlen("Target: "), strcspn(machine + strlen("Target: "), "\n")));
    g_autoptr(Strings) folders = g_ptr_array_new();
    search_list_read(output->err, NULL, folders);
    EACH (const char, folder, folders)
        if (!compiler->folder && strstr(folder, "/c++/"))
            strings_add(compiler->cxx_folders, folder);
        else if (!compiler->folder && folder_has(folder, "stdarg.h"))
            compiler->folder = folder;
        else
            strings_add(compiler->system_folders, folder);
    if (compiler->folder && !compiler_is_clang(compiler))
        list_headers(compiler);
}

bool compiler_ask(Compiler *compiler, const Strings *program, const Strings *flags)
{
    g_autoptr(Strings) command = g_ptr_array_copy((GPtrArray *)program, NULL, NULL);
    strings_add_all(command, flags);
    g_autoptr(Strings) questions = g_ptr_array_new();
    strings_add_vector(questions, (char *const *)compiler_operators);
    strings_add_vector(questions, (char *const *)compiler_plain_operators);
    compiler_add_usual_questions(questions);
    g_auto(Output) output = {0};
    if (program->len == 0 || !preprocess(command, questions, &output, NULL) || !output.succeeded ||
        !strstr(output.out, "#define __SIZEOF_POINTER__ "))
        return false;
    strings_add_all(compiler->command, command);
    read_description(compiler, &output);
    return true;
}

Compiler *compiler_by_key(const Target *target, const char *key)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static GHashTable *known;
    pthread_mutex_lock(&lock);
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    Compiler *compiler = g_hash_table_lookup(known, key);
    if (!compiler) {
        compiler = g_new(Compiler, 1);
        *compiler = (Compiler){.triple = g_intern_string(target ? target->triple : NULL),
                               .command = g_ptr_array_new(),
                               .macros = g_hash_table_new(g_str_hash, g_str_equal),
                               .operators = g_ptr_array_new(),
                               .system_folders = g_ptr_array_new(),
                               .cxx_folders = g_ptr_array_new(),
                               .headers = g_ptr_array_new(),

                               .answers = g_hash_table_new(g_str_hash, g_str_equal)};
        pthread_mutex_init(&compiler->lock, NULL);
        g_hash_table_insert(known, (void *)g_intern_string(key), compiler);
    }
    pthread_mutex_unlock(&lock);
    return compiler;
}

const Compiler *compiler_plain(const char *name)
{
    Compiler *plain = compiler_by_key(NULL, name);
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&plain->lock);
    g_autoptr(Strings) program = g_ptr_array_new();
    g_autoptr(Strings) none = g_ptr_array_new();
    strings_add(program, name);
    if (!plain->described)
        compiler_ask(plain, program, none);
    plain->described = true;
    return plain;
}

bool compiler_answer(Compiler *compiler, const Strings *questions, GError **error)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&compiler->lock);
    if (compiler->command->len == 0) {
        gcc_table_answer(compiler, questions);
        return true;
    }
    g_auto(Output) output = {0};
    if (!preprocess(compiler->command, questions, &output, error))
        return false;
    g_auto(GStrv) lines = g_strsplit(output.out, "\n", -1);
    for (char **line = lines; output.succeeded && *line; line++)
        read_answer(compiler, *line);
    g_autofree char *complaint = output_complaint(&output);
    EACH (const char, question, questions)
        if (!g_hash_table_contains(compiler->answers, question))
            return fail(error, "%s does not answer %s: %s",
                        (const char *)compiler->command->pdata[0], question, complaint);
    return true;
}

bool compiler_is_known(const Compiler *compiler)
{
    return g_hash_table_size(compiler->macros) > 0;
}

bool compiler_is_clang(const Compiler *compiler)
{
    return !compiler_is_known(compiler) || g_hash_table_contains(compiler->macros, "__clang__");
}

long compiler_cxx_version(const Compiler *compiler)
{
    const char *version = g_hash_table_lookup(compiler->macros, "__cplusplus");
    return version ? strtol(version, NULL, 10) : 0;
}

long compiler_c_version(const Compiler *compiler)
{
    const char *version = g_hash_table_lookup(compiler->macros, "__STDC_VERSION__");
    return version ? strtol(version, NULL, 10) : 0;
}
