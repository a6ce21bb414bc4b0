#include "clang/compiler.h"

#include "base/error.h"
#include "base/lock.h"
#include "base/packages.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/scratch.h"
#include "base/words.h"
#include "contract/abis.h"
#include "clang/cxx_library.h"
#include "clang/gcc_table.h"
#include "clang/predefined.h"
#include "clang/zig.h"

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

static void add_usual_questions(Strings *questions)
{
    g_auto(GStrv) names = g_strsplit(usual_attributes, " ", -1);
    for (char **name = names; *name; name++) {
        strings_add(questions, intern_take(g_strdup_printf("__has_attribute(%s)", *name)));
        strings_add(questions, intern_take(g_strdup_printf("__has_attribute(__%s__)", *name)));
    }
    strings_add(questions, "__has_extension(__attribute_deprecated_with_message__)");
    strings_add(questions, "__has_extension(c_generic_selections)");
}

/* The preprocessor prints each question in quotes, and then its answer. */
static char *write_questions(const Strings *questions)
{
    GString *text = g_string_new("");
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

/* False when the program is missing, refuses the flags, or is like neither gcc nor clang. */
static bool ask(Compiler *compiler, const Strings *program, const Strings *flags)
{
    g_autoptr(Strings) command = g_ptr_array_copy((GPtrArray *)program, NULL, NULL);
    strings_add_all(command, flags);
    g_autoptr(Strings) questions = g_ptr_array_new();
    strings_add_vector(questions, (char *const *)compiler_operators);
    strings_add_vector(questions, (char *const *)compiler_plain_operators);
    add_usual_questions(questions);
    g_auto(Output) output = {0};
    if (program->len == 0 || !preprocess(command, questions, &output, NULL) || !output.succeeded ||
        !strstr(output.out, "#define __SIZEOF_POINTER__ "))
        return false;
    strings_add_all(compiler->command, command);
    read_description(compiler, &output);
    return true;
}

/* Makes an empty one where the key is new. */
static Compiler *find_compiler(const Target *target, const char *key)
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

/* The program with no flags. It has no machine when it cannot be asked. */
static const Compiler *plain_compiler(const char *name)
{
    Compiler *plain = find_compiler(NULL, name);
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&plain->lock);
    g_autoptr(Strings) program = g_ptr_array_new();
    g_autoptr(Strings) none = g_ptr_array_new();
    strings_add(program, name);
    if (!plain->described)
        ask(plain, program, none);
    plain->described = true;
    return plain;
}

bool program_is_clang(const char *program)
{
    const Compiler *plain = plain_compiler(program);
    return plain->machine ? compiler_is_clang(plain) : strstr(path_name(program), "clang") != NULL;
}

/* The build's own compiler; NULL when it names none, or that cannot be asked. */
static const Compiler *builds_own(const Flags *flags)
{
    const Compiler *own = flags->compiler ? plain_compiler(flags->compiler) : NULL;
    /* A contract may overrule the build. */
    return own && own->machine && compiler_is_clang(own) == flags->by_clang ? own : NULL;
}

bool compiler_is_usual(const Target *target)
{
    g_autofree char *usual = g_strconcat(target->name, "-gcc", NULL);
    return strcmp(target->gcc, usual) == 0;
}

static bool builds_for(const Compiler *own, const Target *target)
{
    if (!own || !compiler_is_usual(target))
        return false;
    return strcmp(own->machine, target->name) == 0 ||
           (target_is_host(target) && abi_of_triple(own->machine) == target->abi);
}

/* Only Debian names it after the host's multiarch folder. NULL when there is none. */
static const char *host_gcc(void)
{
    if (program_exists(ABICHECK_HOST "-gcc"))
        return ABICHECK_HOST "-gcc";
    const char *const names[] = {"gcc", "cc", g_getenv("CC")};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const Compiler *found =
            names[i] && program_exists(names[i]) ? plain_compiler(names[i]) : NULL;
        if (found && found->machine && !compiler_is_clang(found) &&
            abi_of_triple(found->machine) == abi_of_triple(ABICHECK_HOST))
            return names[i];
    }
    return NULL;
}

bool compiler_is_only_clang(void)
{
    static gsize answer;
    if (g_once_init_enter(&answer))
        g_once_init_leave(&answer, 1 + (!host_gcc() && program_exists("clang")));
    return answer == 2;
}

/* The installed gcc for the target, or NULL. Sets *flag where that needs one for it. */
static const char *installed_gcc(const Target *target, const char **flag)
{
    *flag = NULL;
    if (program_exists(target->gcc))
        return target->gcc;
    *flag = target_shares_host(target) ? target->shared_gcc_flag : NULL;
    return *flag || (target_is_host(target) && compiler_is_usual(target)) ? host_gcc() : NULL;
}

const Strings *compiler_usual_folders(const Target *target)
{
    const char *flag = NULL;
    const char *gcc = installed_gcc(target, &flag);
    return gcc ? plain_compiler(gcc)->system_folders : NULL;
}

const Strings *compiler_system_folders(const Target *target, const Flags *flags)
{
    const Compiler *own = builds_own(flags);
    return builds_for(own, target) ? own->system_folders : NULL;
}

bool compiler_command(const Target *target, const Flags *flags, Strings *out, GError **error)
{
    const Compiler *own = builds_own(flags);
    const char *flag = NULL;
    if (target_uses_zig(target)) {
        zig_add_command(target, flags->is_cxx, out);
    } else if (target_by_clang(target, flags)) {
        const char *beside = path_from(ABICHECK_CLANG_INCLUDE, "../../../../bin/clang");
        const char *clang = own && flags->by_clang    ? flags->compiler
                            : program_exists("clang") ? "clang"
                                                      : beside;
        if (!program_exists(clang))
            return fail(error, "clang is not installed: %s", install_command("clang"));
        strings_add_vector(out, (char *[]){(char *)clang, "-target", (char *)target->triple, NULL});
    } else if (builds_for(own, target)) {
        strings_add(out, flags->compiler);
    } else if (installed_gcc(target, &flag)) {
        strings_add_vector(out,
                           (char *[]){(char *)installed_gcc(target, &flag), (char *)flag, NULL});
    } else {
        const char *package = target_is_host(target) ? "gcc" : target->gcc_package;
        return package
                   ? fail(error, "%s is not installed: %s", target->gcc, install_command(package))
                   : fail(error, "%s is not installed; name the target's gcc in abicheck.yaml",
                          target->gcc);
    }
    return true;
}

/* The flags that may change what is predefined. */
static Strings *telling_flags(const Target *target, const Flags *flags)
{
    g_autoptr(Strings) all = g_ptr_array_new();
    target_add_flags(target, flags, all);
    if (target_is_host(target))
        strings_add_all(all, flags->machine);
    /* A target's own flags are libclang's: its gcc has them built in. */
    if (flags->by_clang || !target->gcc_package)
        strings_add_all(all, target->flags);
    EACH (const char, flag, flags->unknown)
        if (flags->by_clang && target_is_host(target) && g_str_has_prefix(flag, "-fsanitize="))
            strings_add(all, flag);
    Strings *kept = g_ptr_array_new();
    if (flags->is_cxx)
        strings_add(kept, "-xc++");
    for (guint i = 0; i < all->len; i++) {
        const char *flag = all->pdata[i];
        if (is_one_of(flag, "-I -isystem -iquote -idirafter -include -imacros -D -U"))
            i++;
        else if (flag[0] == '-' && !strchr("DUI", flag[1]))
            strings_add(kept, flag);
    }
    return kept;
}

static bool names_standard(const Strings *flags)
{
    EACH (const char, flag, flags)
        if (g_str_has_prefix(flag, "-std=") || strcmp(flag, "-ansi") == 0)
            return true;
    return false;
}

/* Every supported compiler knows C23 by its draft name. */
static const char *standard_of(long version)
{
    return version > C17_VERSION    ? "-std=gnu2x"
           : version == C17_VERSION ? "-std=gnu17"
           : version > 199901       ? "-std=gnu11"
           : version == 199901      ? "-std=gnu99"
                                    : "-std=gnu89";
}

/* Every target is read in the language of the build's own compiler. */
static void inherit_language(Compiler *compiler, const Compiler *own)
{
    const char *version = g_hash_table_lookup(own->macros, "__STDC_VERSION__");
    if (version && compiler->standard && compiler_is_known(compiler))
        g_hash_table_insert(compiler->macros, "__STDC_VERSION__", (void *)version);
    EACH (const char, name, own->headers)
        if (compiler->headers->len > 0 && g_str_has_prefix(name, "std"))
            strings_add_once(compiler->headers, name);
}

static bool describe(Compiler *compiler, const Strings *program, const Strings *flags,
                     bool by_clang, GError **error)
{
    g_autoptr(Strings) none = g_ptr_array_new();
    if (ask(compiler, program, flags))
        return true;
    /* What the compiler cannot say of these flags, libclang does. */
    if (flags->len == 0 || !ask(compiler, program, none)) {
        if (by_clang)
            return true;
        if (!gcc_table_describe(compiler, error))
            return false;
        g_autoptr(Strings) questions = g_ptr_array_new();
        add_usual_questions(questions);
        gcc_table_answer(compiler, questions);
    }
    return predefined_apply_flags(compiler->triple, flags, compiler->macros, error);
}

static const char *cxx_standard_of(long version)
{
    return version > 202002   ? "-std=gnu++2b"
           : version > 201703 ? "-std=gnu++20"
           : version > 201402 ? "-std=gnu++17"
                              : "-std=gnu++14";
}

/* A gcc may be installed without its C++ compiler, and the C++ headers without either. */
static bool describe_for_cxx(Compiler *compiler, const Target *target, const Strings *program,
                             const Strings *telling, const Flags *flags, GError **error)
{
    compiler->is_cxx = true;
    if (!describe(compiler, program, telling, target_by_clang(target, flags), error))
        return false;
    if (!names_standard(telling) && compiler_is_known(compiler))
        compiler->standard = cxx_standard_of(compiler_cxx_version(compiler));
    if (!cxx_folders_are_whole(compiler->cxx_folders) || target->sysroot)
        cxx_folders_find(target, compiler->cxx_folders);
    compiler->described = true;
    return true;
}

Compiler *compiler_for(const Target *target, const Flags *flags, GError **error)
{
    const Compiler *own = builds_own(flags);
    g_autoptr(Strings) telling = telling_flags(target, flags);
    g_autofree char *joined = strings_join(telling, "\n");
    g_autofree char *key = g_strjoin(
        "\n", target->name, target->triple, target->gcc, target->sysroot ? target->sysroot : "",
        own ? flags->compiler : "", flags->by_clang ? "clang" : "gcc", joined, NULL);
    Compiler *compiler = find_compiler(target, key);
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&compiler->lock);
    if (compiler->described)
        return compiler;

    g_autoptr(Strings) program = g_ptr_array_new();
    /* The host's clang says nothing of another system's, so libclang stands in as itself. */
    if (!target->by_clang)
        compiler_command(target, flags, program, NULL);
    bool implied = !names_standard(telling);
    if (flags->is_cxx)
        return describe_for_cxx(compiler, target, program, telling, flags, error) ? compiler : NULL;
    compiler->standard = implied && own ? standard_of(compiler_c_version(own)) : NULL;
    if (compiler->standard)
        strings_add(telling, compiler->standard);
    if (!describe(compiler, program, telling, target_by_clang(target, flags), error))
        return NULL;
    if (own)
        inherit_language(compiler, own);
    else if (implied && compiler_is_known(compiler))
        compiler->standard = standard_of(compiler_c_version(compiler));
    compiler->described = true;
    return compiler;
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
