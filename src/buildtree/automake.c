#include "buildtree/automake.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/slice.h"
#include "base/words.h"
#include "buildtree/command.h"
#include "buildtree/dry_install.h"
#include "buildtree/make_rules.h"
#include "buildtree/plain_make.h"

#include <glob.h>
#include <string.h>

/* One folder's Makefile. Make brings it up to date first, as it would for the user. */
typedef struct {
    const char *folder;
    Arena *arena;
    Output output;
    GError *error;
    char *facts;
    const MakeRules *rules;
} Question;

typedef struct {
    Twin *twin;
    Description *description;
    const char *query;
    GHashTable *outputs; /* as make_rules_add_steps takes it */
} Automake;

/* What the lines so far have said of one Makefile. */
typedef struct {
    const Automake *automake;
    const Question *question;
    const char *source_folder, *product, *commands[2], *destination;
    Strings *libraries; /* their names as those of variables */
    GHashTable *built;  /* the same for all the programs and libraries of this configuration */
} Makefile;

static void put_question(void *item, void *context)
{
    Question *question = item;
    const Automake *automake = context;
    g_autoptr(Strings) make = g_ptr_array_new();
    strings_add_vector(make, (char *[]){"make", "-s", "-r", "-p", "-f", "Makefile", "-f",
                                        (char *)automake->query, "abicheck-nothing", NULL});
    if (!twin_run(automake->twin, question->folder, make, &question->output, &question->error))
        return;
    /* A Makefile that has been made anew is read a second time. */
    char *out = question->output.out;
    char *facts =
        g_strrstr(out, "\n@begin ") ? g_strrstr(out, "\n@begin ") + 1 : strstr(out, "@begin ");
    char *end = facts ? strstr(facts, "\n@end\n") : NULL;
    char *database = end ? g_strrstr(end, MAKE_DATABASE_START) : NULL;
    if (!database || !question->output.succeeded) {
        fail(&question->error, "%s", build_complaint(&question->output));
        return;
    }
    *end = '\0';
    question->facts = facts;
    question->rules = make_rules_read(question->arena, database, question->folder, "Makefile");
}

static void free_question(void *item)
{
    Question *question = item;
    output_clear(&question->output);
    g_clear_error(&question->error);
    arena_free(question->arena);
}

/* Make looks in the build folder first. A file that is in neither is yet to be made there. */
static const char *find_file(const Makefile *makefile, const char *name)
{
    const Twin *twin = makefile->automake->twin;
    const char *built = path_from(makefile->question->folder, name);
    const char *given = path_from(makefile->source_folder, name);
    return built != given && !path_is_file(twin_path(twin, built)) &&
                   path_is_file(twin_path(twin, given))
               ? given
               : built;
}

/* The C file that Automake's own rules make of a grammar or a scanner; any other name as it is. */
static const char *compiled_name(const char *name)
{
    const char *suffix = strrchr(name, '.');
    if (!suffix || !is_one_of(suffix, ".y .l .yy .ll .ypp .lpp .yxx .lxx"))
        return name;
    return intern_take(g_strdup_printf("%.*s.c%s", (int)(suffix - name), name,
                                       suffix[2] == suffix[1] ? "c" : suffix + 2));
}

/* A command that only fills in a string, such as the date of the build, gives no flag. */
static bool asks_for_flags(const char *text)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    bool asks = !command_split(text, words, NULL);
    EACH (const char, word, words)
        asks |= text_matches(word, "`|\\$\\(") && !text_matches(word, "^-D\\w+=\".*\"$");
    return asks;
}

/* `pkg-config --cflags x` in a command is the shell's to expand. */
static bool split_command(const Makefile *makefile, const char *text, Strings *out, GError **error)
{
    if (!strpbrk(text, "`$"))
        return command_split(text, out, error);
    makefile->automake->description->is_volatile |= asks_for_flags(text);
    g_autofree char *script = g_strconcat("printf '%s\\n' ", text, NULL);
    g_autoptr(Strings) shell = g_ptr_array_new();
    strings_add_vector(shell, (char *[]){"sh", "-c", script, NULL});
    g_auto(Output) output = {0};
    if (!twin_run(makefile->automake->twin, makefile->question->folder, shell, &output, error))
        return false;
    g_auto(GStrv) words = g_strsplit(g_strchomp(output.out), "\n", -1);
    strings_add_vector(out, words);
    return output.succeeded || fail(error, "the shell cannot expand its flags: %s", output.err);
}

static bool add_sources(const Makefile *makefile, char *const *names, GError **error)
{
    const char *folder = makefile->question->folder;
    Compile *compiles[2] = {NULL, NULL};
    for (; *names; names++) {
        const char *name = compiled_name(*names);
        bool is_cxx = role_is_cxx(path_role(name));
        if (!role_is_source(path_role(name)))
            continue;
        if (!compiles[is_cxx]) {
            compiles[is_cxx] =
                description_add_compile(makefile->automake->description, folder, is_cxx);
            compiles[is_cxx]->of_library = strings_have(makefile->libraries, makefile->product);
            if (!split_command(makefile, makefile->commands[is_cxx], compiles[is_cxx]->arguments,
                               error))
                return false;
        }
        compile_add_source(compiles[is_cxx], find_file(makefile, name));
    }
    return true;
}

static const char *variable_name(const char *file)
{
    return intern_take(
        g_strcanon(g_strdup(file), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "@", '_'));
}

/* Automake writes the variables of every configuration's products. */
static void add_built(const Makefile *makefile, char *const *names)
{
    g_autoptr(Strings) files = g_ptr_array_new();
    strings_add_vector(files, names);
    make_rules_add_prerequisites(makefile->question->rules, files);
    EACH (const char, file, files)
        if (!g_str_has_suffix(file, ".o") && !g_str_has_suffix(file, ".lo"))
            g_hash_table_add(makefile->built, (void *)variable_name(file));
}

/* A libtool library that is not installed is a part of one that is. */
static void add_library(const Makefile *makefile, char *const *words)
{
    if (!words[0])
        return;
    const char *path = path_from(makefile->question->folder, words[0]);
    bool by_libtool = g_str_has_suffix(path, ".la");
    bool is_installed = words[1] != NULL;
    strings_add(makefile->libraries, variable_name(words[0]));
    /* Whether libtool makes a shared one shows only when it has run. */
    description_add_library(
        makefile->automake->description,
        (BuiltLibrary){library_stem(by_libtool ? path_from(path_from(path_folder(path), ".libs"),
                                                           path_name(path))
                                               : path),
                       false, is_installed, ""});
}

static void add_installed(const Makefile *makefile, const char *name, bool keeps_folder)
{
    description_add_installed(
        makefile->automake->description, find_file(makefile, name),
        path_from(makefile->destination, keeps_folder ? name : path_name(name)));
}

/* The shell that installs them expands a pattern. */
static void add_all_installed(const Makefile *makefile, char *const *names, bool keeps_folder)
{
    const char *folder = twin_path(makefile->automake->twin, makefile->source_folder);
    for (; *names; names++) {
        glob_t found = {0};
        if (!strpbrk(*names, "*?["))
            add_installed(makefile, *names, keeps_folder);
        else if (glob(path_from(folder, *names), 0, NULL, &found) == 0)
            for (size_t i = 0; i < found.gl_pathc; i++)
                if (path_below(found.gl_pathv[i], folder))
                    add_installed(makefile, path_below(found.gl_pathv[i], folder), keeps_folder);
        globfree(&found);
    }
}

/* A stamp or a phony target among BUILT_SOURCES may stand for any file. */
static void add_first_goals(const Makefile *makefile, char *const *names)
{
    const Automake *automake = makefile->automake;
    for (; *names; names++)
        if (path_role(*names) == ROLE_NONE &&
            !g_hash_table_contains(automake->outputs,
                                   path_from(makefile->question->folder, *names)))
            make_rules_add_goal(makefile->question->rules, automake->twin, *names, STEP_FOR_LIBRARY,
                                automake->description);
}

static GStrv words_of(const char *text)
{
    GStrv words = g_strsplit_set(text, " \t", -1);
    char **kept = words;
    for (char **word = words; *word; word++)
        if (**word)
            *kept++ = *word;
        else
            g_free(*word);
    *kept = NULL;
    return words;
}

static bool read_fact(Makefile *makefile, const char *key, const char *text, GError **error)
{
    const char *folder = makefile->question->folder;
    Strings *entered = makefile->automake->description->entered_folders;
    g_auto(GStrv) words = words_of(text);
    if (g_str_equal(key, "@srcdir"))
        makefile->source_folder = path_from(folder, text);
    else if (g_str_equal(key, "@library"))
        add_library(makefile, words);
    else if (g_str_equal(key, "@built"))
        add_built(makefile, words);
    else if (g_str_equal(key, "@product"))
        makefile->product = g_intern_string(text);
    else if (is_one_of(key, "@c @c++"))
        makefile->commands[g_str_equal(key, "@c++")] = text;
    else if (g_str_equal(key, "@sources"))
        return !g_hash_table_contains(makefile->built, makefile->product) ||
               add_sources(makefile, words, error);
    else if (g_str_equal(key, "@link") && strings_have(makefile->libraries, words[0]))
        strings_add_vector(description_add_link(makefile->automake->description, folder), words);
    else if (g_str_equal(key, "@destination"))
        makefile->destination = path_from("/", text);
    else if (is_one_of(key, "@files @nobase"))
        add_all_installed(makefile, words, g_str_equal(key, "@nobase"));
    else if (g_str_equal(key, "@first"))
        add_first_goals(makefile, words);
    else if (g_str_equal(key, "@subfolders"))
        for (char **name = words; *name; name++)
            if (folder_has(twin_path(makefile->automake->twin, path_from(folder, *name)),
                           "Makefile"))
                strings_add_once(entered, path_from(folder, *name));
    return true;
}

static bool is_code(const char *path, void *context G_GNUC_UNUSED)
{
    return role_is_source(path_role(path)) || role_is_header(path_role(path));
}

/* gettext's folder has such a Makefile, and no code. */
static bool read_handwritten(const Automake *automake, const char *folder, GError **error)
{
    g_autoptr(Strings) code = g_ptr_array_new();
    files_below(site_source_for(twin_site(automake->twin), folder), is_code, NULL, NULL, code,
                NULL);
    return code->len == 0 ||
           (plain_make_describe(automake->twin, folder, automake->description, error) &&
            dry_install(automake->twin, folder, "install", automake->description, error));
}

static bool read_answer(const Automake *automake, const Question *question, GError **error)
{
    if (!question->facts) {
        g_propagate_error(error, g_error_copy(question->error));
        return false;
    }
    if (g_str_has_prefix(question->facts, "@begin \n"))
        return read_handwritten(automake, question->folder, error);
    make_rules_add_steps(question->rules, automake->twin, automake->outputs, automake->description);
    Makefile makefile = {automake, question, question->folder,
                         .libraries = arena_list(question->arena),
                         .built = arena_table(question->arena, NULL, NULL)};
    for (char *rest = question->facts, *line; (line = strsep(&rest, "\n"));) {
        const char *key = strsep(&line, " ");
        if (line && !read_fact(&makefile, key, line, error))
            return false;
    }
    static const char *const hooks[] = {"install-data-local", "install-data-hook",
                                        "install-exec-local", "install-exec-hook"};
    for (size_t i = 0; i < G_N_ELEMENTS(hooks); i++)
        if (make_rules_have(question->rules, hooks[i]) &&
            !dry_install(automake->twin, question->folder, hooks[i], automake->description, error))
            return false;
    if (question->folder == twin_site(automake->twin)->build_folder)
        make_rules_add_goal(question->rules, automake->twin, "all", STEP_LAST_RESORT,
                            automake->description);
    return true;
}

/* The top folder comes alone, as its make may run autoconf and configure again for all of them. */
bool automake_describe(Twin *twin, Description *description, GError **error)
{
    g_autoptr(GHashTable) outputs = g_hash_table_new(NULL, NULL);
    Automake automake = {twin, description, twin_write_script(twin, "ask_automake.mk", error),
                         outputs};
    Strings *folders = description->entered_folders;
    strings_add(folders, twin_site(twin)->build_folder);
    for (guint next = 0; automake.query && next < folders->len;) {
        g_autoptr(GPtrArray) questions = g_ptr_array_new_with_free_func(free_question);
        for (; next < folders->len; next++) {
            Arena *arena = arena_new();
            g_ptr_array_add(questions,
                            arena_copy(arena, &(Question){folders->pdata[next], .arena = arena},
                                       sizeof(Question)));
        }
        parallel_map(twin_workers(twin), "reading Makefiles", questions, put_question, &automake);
        EACH (const Question, question, questions)
            if (!read_answer(&automake, question, error)) {
                g_prefix_error(error, "%s/Makefile: ", question->folder);
                return false;
            }
    }
    return automake.query != NULL;
}
