#include "buildtree/automake.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/packages.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/roles.h"
#include "buildtree/command.h"

#include <string.h>

typedef struct {
    GPtrArray *compiles; /* Compile */
    Strings *subfolders; /* those that make enters */
    Strings *installed;  /* headers */
} Makefile;

/* Make prints these while it reads, and the closing $(error) stops it before any rule runs: not
 * even the Makefile or its included files are remade. A program or library X has X_OBJECTS, and
 * its own X_CFLAGS replace AM_CFLAGS. Without Automake there is only the folder's command. */
static const char *const query[] = {
    "include Makefile",
    /* X's own flags of one kind, or else Automake's. */
    "abicheck_own = $(if $(filter undefined,$(origin $(1)_$(2))),$(AM_$(2)),$($(1)_$(2)))",
    /* The C command of X, and then its C++ command. */
    ("abicheck_command = $(info @command $(CC) $(DEFS) $(DEFAULT_INCLUDES) $(INCLUDES) "
     "$(call abicheck_own,$(1),CPPFLAGS) $(CPPFLAGS) $(call abicheck_own,$(1),CFLAGS) $(CFLAGS) "
     "$(2))"),
    ("abicheck_cxx = $(if $(CXXCOMPILE),$(info @c++ $(CXX) $(DEFS) $(DEFAULT_INCLUDES) $(INCLUDES) "
     "$(call abicheck_own,$(1),CPPFLAGS) $(CPPFLAGS) $(call abicheck_own,$(1),CXXFLAGS) "
     "$(CXXFLAGS)))"),
    /* Both commands and the sources, for each program and library. */
    ("$(foreach x,$(sort $(patsubst %_OBJECTS,%,$(filter-out am_% dist_% nodist_%,"
     "$(filter %_OBJECTS,$(.VARIABLES))))),$(call abicheck_command,$(x))$(call abicheck_cxx,$(x))"
     "$(info @sources $($(x)_SOURCES) $(dist_$(x)_SOURCES) $(nodist_$(x)_SOURCES)))"),
    /* The folder's one command, and for a handwritten Makefile the C files near it. */
    ("$(if $(DEFAULT_INCLUDES),,$(call abicheck_command,AM,$(if $(am__cd),,$(ALL_CFLAGS) "
     "$(foreach @,out.o,$(foreach *,out,$(foreach <,in.c,$(abicheck_recipe))))) -I. "
     "-I$(or $(srcdir),.) -I$(or $(top_builddir),.) -I$(or $(top_srcdir),.))"
     "$(if $(am__cd),,$(info @sources $(patsubst $(or $(srcdir),.)/%,%,"
     "$(wildcard $(or $(srcdir),.)/*.c $(or $(srcdir),.)/*/*.c)))))"),
    /* The headers that are installed. */
    ("$(info @installed $(foreach x,$(sort $(filter %_HEADERS,$(.VARIABLES))),"
     "$(if $(filter noinst check EXTRA am,$(subst _, ,$(x))),,$($(x)))))"),
    "$(info @subfolders $(SUBDIRS))",
    "$(error done)",
};

/* The value of a shell assignment at the start of a line of config.status. */
static bool status_words(const char *status, const char *name, Strings *out, GError **error)
{
    g_autofree char *prefix = g_strconcat("\n", name, "=", NULL);
    const char *start = strstr(status, prefix);
    if (!start)
        return true;
    start += strlen(prefix);
    g_autofree char *value = g_strndup(start, strcspn(start, "\n"));
    return command_split(value, out, error);
}

bool automake_open(Tree *tree, GError **error)
{
    const char *path = path_from(tree->build_folder, "config.status");
    g_autofree char *status = file_read(path, LIMIT_JSON_BYTES, NULL, error);
    g_autoptr(Strings) source = g_ptr_array_new();
    g_autoptr(Strings) list = g_ptr_array_new();
    g_autoptr(Strings) headers = g_ptr_array_new();
    if (!status || !status_words(status, "srcdir", source, error) ||
        !status_words(status, "config_headers", list, error) ||
        (list->len > 0 && !command_split(list->pdata[0], headers, error)))
        return false;
    if (source->len == 0)
        return fail(error, "%s: names no source folder; run configure again", path);
    tree->kind = "Autoconf";
    tree->source_folder = path_real(path_from(tree->build_folder, source->pdata[0]));
    EACH (const char, header, headers) {
        g_autofree char *output = g_strndup(header, strcspn(header, ":"));
        strings_add(tree->config_headers, path_from(tree->build_folder, output));
    }
    return true;
}

static void add_files(const Tree *tree, const char *folder, const char *names, Role role,
                      Strings *out)
{
    const char *twin = source_twin_of(tree, folder);
    g_auto(GStrv) words = g_strsplit_set(names, " \t", -1);
    for (char **name = words; *name; name++) {
        if (path_role(*name) != role)
            continue;
        const char *path = path_from(folder, *name);
        strings_add(
            out, path_real(twin == folder || path_is_file(path) ? path : path_from(twin, *name)));
    }
}

static bool read_answer(Tree *tree, const char *folder, const char *answer, Makefile *makefile,
                        GError **error)
{
    g_auto(GStrv) lines = g_strsplit(answer, "\n", -1);
    Compile *compile = NULL;
    Compile *cxx = NULL;
    for (char **line = lines; *line; line++) {
        const char *rest = *line + strcspn(*line, " ");
        if (g_str_has_prefix(*line, "@command ")) {
            cxx = NULL;
            compile = compile_new(tree->arena, folder, false);
            g_ptr_array_add(makefile->compiles, compile);
            if (!command_expand("", rest, folder, compile->arguments, error))
                return false;
        } else if (g_str_has_prefix(*line, "@c++ ")) {
            cxx = compile_new(tree->arena, folder, true);
            g_ptr_array_add(makefile->compiles, cxx);
            if (!command_expand("", rest, folder, cxx->arguments, error))
                return false;
        } else if (g_str_has_prefix(*line, "@sources ") && compile) {
            add_files(tree, folder, rest, ROLE_C_SOURCE, compile->sources);
            if (cxx)
                add_files(tree, folder, rest, ROLE_CXX_SOURCE, cxx->sources);
        } else if (g_str_has_prefix(*line, "@installed ")) {
            add_files(tree, folder, rest, ROLE_C_HEADER, makefile->installed);
            add_files(tree, folder, rest, ROLE_CXX_HEADER, makefile->installed);
        } else if (g_str_has_prefix(*line, "@subfolders")) {
            g_auto(GStrv) names = g_strsplit_set(rest, " \t", -1);
            for (char **name = names; *name; name++)
                strings_add(makefile->subfolders, path_from(folder, *name));
        }
    }
    return true;
}

/* A handwritten Makefile passes variables of any name: what follows $(CC) in its rule for objects
 * says which, up to anything that only the shell can run. */
static char *object_recipe(const char *folder)
{
    g_autofree char *text = makefile_read(folder);
    if (!text || strstr(text, "\nam__cd"))
        return g_strdup("");
    g_autoptr(GString) joined = g_string_new(text);
    g_string_replace(joined, "\\\n", " ", 0);
    g_autoptr(GRegex) rule =
        g_regex_new("^(?:\\.c\\.l?o *:|.*%\\.l?o *:.*%\\.c\\b).*\\n(?:\\t.*\\n)*?"
                    "\\t.*?\\$[({]CC[)}]"
                    "((?:'[^'#\\n]*'|\"[^\"#\\n]*\"|\\\\[^#\\n]|\\$(?!\\$)|[^;&|>#`$'\"\\\\\\n])*)",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(rule, joined->str, 0, &match) ? g_match_info_fetch(match, 1)
                                                       : g_strdup("");
}

static bool run_query(const char *folder, Output *output)
{
    g_autoptr(Strings) command = g_ptr_array_new();
    strings_add_vector(command, (char *[]){"make", "-C", (char *)folder, "--no-print-directory",
                                           "-s", "-r", "-f", "/dev/null", NULL});
    g_autofree char *recipe = object_recipe(folder);
    strings_add(command, intern_take(g_strconcat("--eval=abicheck_recipe = ", recipe, NULL)));
    for (size_t i = 0; i < G_N_ELEMENTS(query); i++)
        strings_add(command, intern_take(g_strconcat("--eval=", query[i], NULL)));
    return process_run(command, NULL, output, NULL);
}

static const Makefile *keep_answer(Tree *tree, const char *folder, const Output *output,
                                   GError **error)
{
    if (!strstr(output->out, "@subfolders")) {
        g_autofree char *complaint = output_complaint(output);
        return fail_null(error, "%s/Makefile: make cannot read it: %s\n  run configure again",
                         folder, complaint);
    }
    Makefile *makefile = ARENA_NEW(tree->arena, Makefile);
    *makefile =
        (Makefile){arena_list(tree->arena), arena_list(tree->arena), arena_list(tree->arena)};
    if (!read_answer(tree, folder, output->out, makefile, error)) {
        g_prefix_error(error, "%s/Makefile: ", folder);
        return NULL;
    }
    g_hash_table_insert(tree->makefiles, (void *)folder, makefile);
    return makefile;
}

static const Makefile *ask(Tree *tree, const char *folder, GError **error)
{
    const Makefile *makefile = g_hash_table_lookup(tree->makefiles, folder);
    if (makefile)
        return makefile;
    g_auto(Output) output = {0};
    if (!run_query(folder, &output))
        return fail_null(error,
                         "%s: GNU make is needed to read the flags\n"
                         "  install it: %s",
                         folder, install_command("make"));
    return keep_answer(tree, folder, &output, error);
}

const char *automake_folder_of(const Tree *tree, const char *path)
{
    const char *below = path_below(path, tree->build_folder);
    if (!below)
        below = path_below(path, tree->source_folder);
    for (const char *part = below ? path_folder(below) : "."; strcmp(part, ".") != 0;
         part = path_folder(part)) {
        const char *folder = path_from(tree->build_folder, part);
        if (folder_has(folder, "Makefile") &&
            folder_has(path_from(tree->source_folder, part), "Makefile.in"))
            return folder;
    }
    return tree->build_folder;
}

const GPtrArray *automake_compiles_near(Tree *tree, const char *path, GError **error)
{
    const Makefile *makefile = ask(tree, automake_folder_of(tree, path), error);
    return makefile ? makefile->compiles : NULL;
}

typedef struct {
    const char *folder;
    Output output;
} Question;

static void put_question(void *item, void *context G_GNUC_UNUSED)
{
    Question *question = item;
    run_query(question->folder, &question->output);
}

void automake_ask_ahead(Tree *tree, const Workers *workers, const Strings *paths)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) questions = g_ptr_array_new_with_free_func(g_free);
    EACH (const char, path, paths) {
        Question question = {.folder = automake_folder_of(tree, path)};
        if (!g_hash_table_contains(tree->makefiles, question.folder) &&
            g_hash_table_add(seen, (void *)question.folder))
            g_ptr_array_add(questions, g_memdup2(&question, sizeof question));
    }
    parallel_map(workers, "reading Makefiles", questions, put_question, NULL);
    /* One that fails is asked again, and reported, when its answer is needed. */
    EACH (Question, question, questions) {
        if (question->output.out)
            keep_answer(tree, question->folder, &question->output, NULL);
        output_clear(&question->output);
    }
}

static bool is_entered(Tree *tree, const char *folder)
{
    if (folder == tree->build_folder)
        return true;
    /* SUBDIRS may name a folder several levels down. */
    for (const char *above = folder; above != tree->build_folder;) {
        above = automake_folder_of(tree, above);
        const Makefile *makefile = ask(tree, above, NULL);
        if (!makefile || (strings_have(makefile->subfolders, folder) && is_entered(tree, above)))
            return true;
    }
    return false;
}

/* A folder with a Makefile.am of which the Makefile above says nothing, not even to include it. */
static bool is_stray(const Tree *tree, const char *folder)
{
    if (!folder_has(folder, "Makefile.am"))
        return false;
    g_autofree char *above = makefile_read(automake_folder_of(tree, folder));
    g_autofree char *mention = g_strconcat(path_name(folder), "/", NULL);
    return above && !strstr(above, mention);
}

bool automake_builds_folder_of(Tree *tree, const char *path)
{
    if (!folder_has(tree->source_folder, "Makefile.am"))
        return true;
    /* A bundled package that configure passed over has a Makefile.in and no Makefile. */
    const char *below = path_below(path, tree->source_folder);
    for (const char *part = below ? path_folder(below) : "."; strcmp(part, ".") != 0;
         part = path_folder(part))
        if (!folder_has(path_from(tree->build_folder, part), "Makefile") &&
            (folder_has(path_from(tree->source_folder, part), "Makefile.in") ||
             is_stray(tree, path_from(tree->source_folder, part))))
            return false;
    return is_entered(tree, automake_folder_of(tree, path));
}

bool automake_add_installed(Tree *tree, Strings *paths, GError **error)
{
    g_autoptr(Strings) folders = g_ptr_array_new();
    strings_add(folders, tree->build_folder);
    EACH (const char, folder, folders) {
        if (!path_below(folder, tree->build_folder) || !folder_has(folder, "Makefile"))
            continue;
        const Makefile *makefile = ask(tree, folder, error);
        if (!makefile)
            return false;
        strings_add_all(paths, makefile->installed);
        EACH (const char, below, makefile->subfolders)
            strings_add_once(folders, below);
    }
    return true;
}
