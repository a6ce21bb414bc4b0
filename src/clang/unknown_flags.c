#include "clang/unknown_flags.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/scratch.h"
#include "base/words.h"
#include "buildtree/command.h"
#include "clang/compiler_choice.h"
#include "clang/predefined.h"

#include <string.h>

/* A figure for each way in which a flag can change layouts. They are read from the assembly. */
static const char canary[] =
    "#define F(x) __asm__ volatile(\".ascii \\\"canary %c0\\\"\" ::\"i\"((int)(x)));\n"
    "#define T(t) F(sizeof(t)) F(__alignof__(t)) F(sizeof(struct { char c; t m; }))\n"
    "enum e { E }; struct b { char a : 3; int b : 5; int : 0; char c; }; struct s { char c; };\n"
    "struct o { int i; }; struct n { struct o; int j; };\n"
    "void canary(void) { T(enum e) T(struct b) T(struct s) T(struct n) T(long) T(long long)\n"
    "  T(double) T(long double) T(void *) T(_Bool) T(__WCHAR_TYPE__) F((char)-1 < 0)\n"
    "  F(sizeof \"ab\") F(sizeof L\"ab\") }\n";

/* What a compiler does with some flags. */
typedef struct {
    bool accepted;
    GHashTable *macros;
    Strings *folders;
    GString *figures;
} Effect;

static bool run_on_canary(const char *program, const Strings *flags, const char *folder,
                          char *const *mode, Output *output, char **product)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    if (!scratch || !scratch_write(scratch, "canary.c", canary, NULL))
        return false;
    g_autofree char *source = g_build_filename(scratch->path, "canary.c", NULL);
    g_autofree char *result = g_build_filename(scratch->path, "result", NULL);
    g_autoptr(Strings) command = g_ptr_array_new();
    EACH (const char, flag, flags)
        if (command_word_sets_environment(flag))
            strings_add_vector(command, (char *[]){"env", (char *)flag, NULL});
    strings_add(command, program);
    EACH (const char, flag, flags) {
        if (command_word_sets_environment(flag))
            continue;
        g_auto(GStrv) words = g_strsplit(flag, "\n", 2);
        strings_add_vector(command, words);
    }
    strings_add_vector(command, mode);
    strings_add_vector(command, (char *[]){"-w", "-xc", source, "-o", result, NULL});
    if (!process_run(command, folder, output, NULL) || !output->succeeded)
        return false;
    if (product)
        *product = file_read(result, LIMIT_SOURCE_BYTES, NULL, NULL);
    return !product || *product;
}

static void measure(Effect *effect, const char *program, const Strings *flags, const char *folder)
{
    g_auto(Output) preprocessed = {0};
    g_auto(Output) compiled = {0};
    g_autofree char *macros = NULL;
    g_autofree char *assembly = NULL;
    effect->accepted = run_on_canary(program, flags, folder, (char *[]){"-E", "-dM", "-v", NULL},
                                     &preprocessed, &macros) &&
                       run_on_canary(program, flags, folder, (char *[]){"-S", "-fno-lto", NULL},
                                     &compiled, &assembly);
    if (!effect->accepted)
        return;
    g_auto(GStrv) lines = g_strsplit(macros, "\n", -1);
    for (char **line = lines; *line; line++)
        macros_apply_line(effect->macros, *line);
    search_list_read(preprocessed.err, folder, effect->folders);
    for (const char *at = assembly; (at = strstr(at, "\"canary ")); at++)
        g_string_append_len(effect->figures, at, (gssize)strcspn(at, "\n"));
}

/* Only flags that name a path mean something else in another folder. */
static const char *key_of(const char *program, const Strings *flags, const char *folder)
{
    g_autofree char *joined = strings_join(flags, " ");
    return intern_take(
        g_strjoin(" ", program, strpbrk(joined, "./\n") ? folder : "", joined, NULL));
}

/* Lives as long as the program. Flags are made in one thread. */
static const Effect *effect_of(const char *program, const Strings *flags, const char *folder)
{
    static GHashTable *known;
    known = known ? known : g_hash_table_new(NULL, NULL);
    const char *key = key_of(program, flags, folder);
    Effect *effect = g_hash_table_lookup(known, key);
    if (!effect) {
        effect = g_new(Effect, 1);
        *effect = (Effect){false, g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new(),
                           g_string_new("")};
        measure(effect, program, flags, folder);
        g_hash_table_insert(known, (void *)key, effect);
    }
    return effect;
}

static void add_changed_macros(GHashTable *before, GHashTable *after, Strings *out)
{
    g_autoptr(Strings) changes = g_ptr_array_new();
    GHashTableIter each;
    char *name = NULL;
    char *rest = NULL;
    for (g_hash_table_iter_init(&each, before);
         g_hash_table_iter_next(&each, (void **)&name, NULL);)
        if (!g_hash_table_contains(after, name))
            strings_add(changes, intern_take(g_strconcat("-U", name, NULL)));
    for (g_hash_table_iter_init(&each, after);
         g_hash_table_iter_next(&each, (void **)&name, (void **)&rest);) {
        size_t parameters = rest[0] == '(' ? strcspn(rest, ")") + 1 : 0;
        if (g_hash_table_lookup(before, name) != rest)
            strings_add(changes, intern_take(g_strdup_printf(
                                     "-D%s%.*s=%s", name, (int)parameters, rest,
                                     rest + parameters + (rest[parameters] == ' '))));
    }
    strings_sort(changes);
    strings_add_all(out, changes);
}

/* The known flags among those that the driver passes to the compiler proper. They include what a
 * wrapper adds, in the short spellings. */
static const Strings *passed_on(const char *program, const Strings *flags, const char *folder)
{
    static GHashTable *known;
    known = known ? known : g_hash_table_new(NULL, NULL);
    const char *key = key_of(program, flags, folder);
    Strings *kept = g_hash_table_lookup(known, key);
    if (kept)
        return kept;
    kept = g_ptr_array_new();
    g_hash_table_insert(known, (void *)key, kept);
    g_auto(Output) output = {0};
    if (!run_on_canary(program, flags, folder, (char *[]){"-###", "-S", NULL}, &output, NULL))
        return kept;
    g_auto(GStrv) lines = g_strsplit(output.err, "\n", -1);
    g_autoptr(Strings) words = g_ptr_array_new();
    for (char **line = lines; *line && words->len == 0; line++)
        if (**line == ' ' && strstr(*line, "cc1"))
            command_split(*line, words, NULL);
    g_autoptr(Arena) arena = arena_new();
    Flags *sorted = flags_new(arena);
    command_add_flags(sorted, words, folder, NULL);
    /* The compiler's own root, and what it defines for its own target, are not the project's. */
    for (guint i = 0; i < sorted->portable->len; i++)
        if (strcmp(sorted->portable->pdata[i], "-idirafter") == 0)
            i++;
        else if (!g_str_has_prefix(sorted->portable->pdata[i], "-D__GCC_HAVE"))
            strings_add(kept, sorted->portable->pdata[i]);
    strings_add_all(kept, sorted->x86);
    strings_add_all(kept, sorted->gcc_only);
    return kept;
}

static bool ask_libclang(Flags *flags, const char *flag, const char *program, Strings *known,
                         GError **error)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    g_autoptr(GHashTable) before = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) after = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) parts = g_strsplit(flag, "\n", 2);
    strings_add_vector(words, parts);
    if (!predefined_add_all(ABICHECK_HOST, NULL, before, error))
        return false;
    if (!predefined_add_all(ABICHECK_HOST, words, after, NULL))
        return fail(error,
                    "the flag %s may change a layout, and neither %s nor libclang knows it\n"
                    "  correct the flag, or install the compiler that it is for",
                    parts[0], program);
    add_changed_macros(before, after, known);
    strings_add(flags->unknown, flag);
    return true;
}

/* A flag such as -fno-inline only takes back a part of what this does. */
static Strings *optimisation_of(const Flags *flags)
{
    Strings *level = g_ptr_array_new();
    for (guint i = flags->portable->len; i-- > 0 && level->len == 0;)
        if (g_str_has_prefix(flags->portable->pdata[i], "-O"))
            strings_add(level, flags->portable->pdata[i]);
    return level;
}

/* Adds the effects of the unknown flags to `known`. Where they are refused or change a layout
 * together, each is tried alone. */
static bool explain(Flags *flags, const Strings *unknown, const char *folder, Strings *known,
                    GError **error)
{
    const char *program = flags->compiler ? flags->compiler : flags->by_clang ? "clang" : "gcc";
    g_autoptr(Strings) none = g_ptr_array_new();
    g_autoptr(Strings) tried = optimisation_of(flags);
    const Effect *plain = effect_of(program, tried, folder);
    strings_add_all(tried, unknown);
    const Effect *effect = effect_of(program, tried, folder);
    bool same_layouts = effect->accepted && g_string_equal(plain->figures, effect->figures);
    if (!same_layouts && unknown->len > 1) {
        EACH (const char, flag, unknown) {
            g_autoptr(Strings) one = g_ptr_array_new();
            strings_add(one, flag);
            if (!explain(flags, one, folder, known, error))
                return false;
        }
        return true;
    }
    if (!effect->accepted)
        return command_word_sets_environment(unknown->pdata[0]) ||
               ask_libclang(flags, unknown->pdata[0], program, known, error);
    const Strings *usual = passed_on(program, none, folder);
    const Strings *passed = passed_on(program, unknown, folder);
    if (!strings_equal(usual, passed))
        strings_add_all(known, passed);
    else if (!same_layouts)
        strings_add_all(flags->by_clang ? flags->portable : flags->gcc_only, unknown);
    /* The macros that describe types are each target's own. */
    if (same_layouts)
        add_changed_macros(plain->macros, effect->macros, known);
    EACH (const char, added, effect->folders)
        if (!strings_have(plain->folders, added))
            strings_add_vector(known, (char *[]){"-isystem", (char *)added, NULL});
    strings_add_all(flags->unknown, unknown);
    return true;
}

bool flags_add_arguments(Flags *flags, const Strings *arguments, const char *folder, GError **error)
{
    guint settled = flags->unknown->len;
    if (!command_add_flags(flags, arguments, folder, error))
        return false;
    g_autoptr(Strings) unknown = g_ptr_array_new();
    while (flags->unknown->len > settled)
        g_ptr_array_add(unknown, g_ptr_array_steal_index(flags->unknown, settled));
    g_autoptr(Strings) known = g_ptr_array_new();
    return unknown->len == 0 || (explain(flags, unknown, folder, known, error) &&
                                 command_add_flags(flags, known, folder, error));
}

static bool is_system_folder(const Strings *words, const char *folder)
{
    for (guint i = 0; i + 1 < words->len; i++)
        if (is_one_of(words->pdata[i], "-isystem -idirafter") &&
            path_real(words->pdata[i + 1]) == path_real(folder))
            return true;
    return false;
}

/* gcc searches a folder that is also the system's only in that place. clang does so only for -I. */
static void drop_quoted_system_folders(Strings *words)
{
    for (guint i = words->len; i-- > 1;)
        if (i < words->len && g_str_equal(words->pdata[i - 1], "-iquote") &&
            is_system_folder(words, words->pdata[i]))
            g_ptr_array_remove_range(words, i - 1, 2);
}

bool flags_add_command(Flags *flags, const Strings *command, const char *folder, GError **error)
{
    const char *program = command_program(command, folder);
    flags->compiler = program && program_exists(program) ? program : NULL;
    flags->by_clang = program && program_is_clang(program);
    g_autoptr(Strings) none = g_ptr_array_new();
    if (!flags_add_arguments(flags, command, folder, error))
        return false;
    flags->takes_c_for_cxx = flags->stated_language ? flags->stated_language == AS_CXX
                                                    : program && strstr(path_name(program), "++");
    if (!flags->by_clang)
        drop_quoted_system_folders(flags->portable);
    return !flags->compiler ||
           command_add_flags(flags, passed_on(program, none, folder), folder, error);
}
