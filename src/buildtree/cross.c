#include "buildtree/cross.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/scratch.h"
#include "base/slice.h"
#include "buildtree/command.h"

#include <string.h>
#include <sys/stat.h>

static void name_processor(Cross *cross)
{
    static const struct {
        const char *in_triple, *processor, *family;
    } others[] = {
        {"i686", "i686", "x86"},
        {"arm", "armv7l", "arm"},
        {"powerpc", "ppc", "ppc"},
        {"powerpc64", "ppc64", "ppc64"},
        {"powerpc64le", "ppc64le", "ppc64"},
        {"mipsel", "mips", "mips"},
        {"mips64el", "mips64", "mips64"},
    };
    const char *name = intern_take(g_strndup(cross->triple, strcspn(cross->triple, "-")));
    cross->processor = cross->family = name;
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (g_str_equal(name, others[i].in_triple)) {
            cross->processor = others[i].processor;
            cross->family = others[i].family;
        }
}

static const char *cxx_beside(const char *program)
{
    GString *name = g_string_new(path_name(program));
    if (!g_string_replace(name, "clang", "clang++", 1) && !g_string_replace(name, "gcc", "g++", 1))
        g_string_replace(name, "cc", "c++", 1);
    g_string_prepend_len(name, program, path_name(program) - program);
    return intern_take(g_string_free(name, FALSE));
}

char *cross_command(const Strings *compiler, const char *hosts, const char *separator)
{
    g_autoptr(Strings) command = g_ptr_array_copy((Strings *)compiler, NULL, NULL);
    g_autoptr(Strings) words = g_ptr_array_new();
    command_split(hosts, words, NULL);
    bool in_options = false;
    EACH (const char, word, words) {
        in_options |= word[0] == '-';
        if (in_options && !text_matches(word, "^" MACHINE_FLAG))
            strings_add(command, word);
    }
    return strings_join(command, separator);
}

const char *cross_option(const char *option)
{
    /* In a variable of the project's own, -mirror may be no flag at all. */
    const char *flag =
        text_matches(option, "(?i)^[\\w-]*((c|cxx|cpp|ld|linker)[-_]?flags|_args)[\\w:]*=")
            ? MACHINE_FLAG
            : "-m(x?32|64|(arch|cpu|tune|abi)=[^ ;\"]+)(?=[ ;\"]|$)";
    g_autofree char *pattern = g_strdup_printf("(?<=[= ;])%1$s|\"%1$s\", |(, )?\"%1$s\"", flag);
    g_autoptr(GRegex) machine = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return intern_take(g_regex_replace_literal(machine, option, -1, 0, "", 0, NULL));
}

static GString *run_compiler(const Cross *cross, char *const *arguments, const char *input,
                             GError **error)
{
    g_autoptr(Strings) command = g_ptr_array_copy(cross->c, NULL, NULL);
    strings_add_vector(command, arguments);
    return process_filter(command, input, error);
}

/* A folder's time changes when a file is put into it. */
static const char *identity_of(const Cross *cross, const char *search_list)
{
    GString *identity = g_string_new(cross->triple);
    g_autofree char *command = strings_join(cross->c, " ");
    g_string_append_printf(identity, " %s %d %d", command, program_exists(cross->cxx->pdata[0]),
                           cross->can_run);
    g_autofree char *list = g_strconcat(search_list, "\n/usr/include\n/usr/local/include", NULL);
    g_auto(GStrv) folders = g_strsplit_set(list, " =:\n", -1);
    struct stat status;
    for (char **folder = folders; *folder; folder++)
        if (**folder == '/' && stat(*folder, &status) == 0)
            g_string_append_printf(identity, " %lld", (long long)status.st_mtime);
    return intern_take(g_string_free(identity, FALSE));
}

const Cross *cross_new(Arena *arena, const Target *target, const Strings *compiler, GError **error)
{
    Cross cross = {target->name, .abi = target->abi, arena_list(arena), arena_list(arena)};
    name_processor(&cross);
    strings_add_all(cross.c, compiler);
    strings_add_all(cross.cxx, compiler);
    cross.cxx->pdata[0] = (void *)cxx_beside(compiler->pdata[0]);
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch)
        return NULL;
    g_autoptr(Strings) program = g_ptr_array_new();
    strings_add(program, path_from(scratch->path, "empty"));
    g_autoptr(GString) linked =
        run_compiler(&cross, (char *[]){"-x", "c", "-", "-o", program->pdata[0], NULL},
                     "int main(void) { return 0; }\n", NULL);
    if (!linked)
        return fail_null(error, "%s cannot link a program for it",
                         (const char *)compiler->pdata[0]);
    g_auto(Output) output = {0};
    cross.can_run = process_run(program, scratch->path, &output, NULL) && output.succeeded;
    g_autoptr(GString) folders =
        run_compiler(&cross, (char *[]){"-print-search-dirs", NULL}, "", NULL);
    cross.identity = identity_of(&cross, folders ? folders->str : "");
    return arena_copy(arena, &cross, sizeof cross);
}

bool cross_is_native(const Cross *cross)
{
    g_autoptr(Strings) pose = g_ptr_array_new();
    strings_add_vector(pose, (char *[]){"setarch", (char *)cross->processor, "true", NULL});
    g_autoptr(GString) posed = cross->can_run ? process_filter(pose, "", NULL) : NULL;
    return posed != NULL;
}
