#include "cli/command.h"

#include "base/error.h"
#include "base/files.h"
#include "base/words.h"
#include "report/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Strings *take_vector(Arena *arena, char **vector)
{
    Strings *list = arena_list(arena);
    strings_add_vector(list, vector);
    g_strfreev(vector);
    return list;
}

/* GLib takes only "-j 2" and "--jobs=2"; users of make and compilers also write "-j2". */
static void add_word(GPtrArray *words, const char *word)
{
    bool joined = word[0] == '-' && word[1] && strchr("jtco", word[1]) && word[2];
    g_ptr_array_add(words, g_strndup(word, joined ? 2 : strlen(word)));
    if (joined)
        g_ptr_array_add(words, g_strdup(word + 2));
}

static GOptionContext *context_for(const Command *command, unsigned sets)
{
    g_autofree char *usage =
        g_strconcat(command->arguments, sets & OPTIONS_RUN ? " [-- COMPILER FLAGS]" : "", NULL);
    g_autofree char *name = g_strconcat("abicheck ", command->name, NULL);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, NULL);
    g_set_prgname(name);
    GOptionContext *context = g_option_context_new(usage);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, examples);
    g_option_context_set_help_enabled(context, FALSE);
    return context;
}

int print_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    return file_write(NULL, text, strlen(text), &error) ? 0 : refuse(error);
}

/* GLib's own --help ignores a failed write, and its ellipsis is not ASCII. */
static int print_help(GOptionContext *context)
{
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    g_autoptr(GString) text = g_string_new(help);
    g_string_replace(text, "\u2026", "...", 0);
    return print_text(text->str);
}

bool arguments_parse(Arguments *arguments, const Command *command, unsigned sets,
                     const GOptionEntry *own, int argc, char **argv, GError **error)
{
    char **targets = NULL;
    char **configurations = NULL;
    char **debug_folders = NULL;
    char **public_headers = NULL;
    gboolean symbols_only = FALSE;
    char **formats = NULL;
    char **outputs = NULL;
    char **contracts = NULL;
    g_autofree char *colour = NULL;
    g_autofree char *cache_folder = NULL;
    gboolean no_cache = FALSE;
    gint jobs = (gint)g_get_num_processors();
    gboolean verbose = FALSE;
    gboolean help = FALSE;
    /* File name options take any bytes; string options would depend on the locale. */
    const GOptionEntry run_options[] = {
        {"target", 't', 0, G_OPTION_ARG_FILENAME_ARRAY, &targets,
         "A target; repeatable (default: the host and its 32-bit sibling)", "TRIPLE"},
        {"contract", 'c', 0, G_OPTION_ARG_FILENAME_ARRAY, &contracts,
         "A contract, or a shipped one's name; repeatable (default: " CONTRACT_FILE ")", "FILE"},
        {"configuration", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &configurations,
         "Only this one of the contract's configurations; repeatable", "NAME"},
        {"debug-dir", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &debug_folders,
         "Look for separate debug files here too; repeatable", "DIR"},
        {"cache-dir", 0, 0, G_OPTION_ARG_FILENAME, &cache_folder,
         "Keep what build systems have said here (default: ~/.cache/abicheck)", "DIR"},
        {"no-cache", 0, 0, G_OPTION_ARG_NONE, &no_cache,
         "Keep nothing, and use nothing that was kept", NULL},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &jobs, "How many threads (default: one a core)", "N"},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose,
         "Leave out no finding, and list each recomputed machine fact", NULL},
        G_OPTION_ENTRY_NULL};
    const GOptionEntry release_options[] = {
        {"public-headers", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &public_headers,
         "A binary's public header, or a folder of them; its other types are private", "PATH"},
        {"symbols-only", 0, 0, G_OPTION_ARG_NONE, &symbols_only,
         "Take only a binary's names, versions and object sizes", NULL},
        G_OPTION_ENTRY_NULL};
    const GOptionEntry output_options[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &formats,
         "text, json, markdown, html, sarif, junit, github or gitlab; repeatable", "FORMAT[=FILE]"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &outputs,
         "Write to this file, in the format of its extension; repeatable", "FILE"},
        G_OPTION_ENTRY_NULL};
    const GOptionEntry general_options[] = {
        {"color", 0, 0, G_OPTION_ARG_FILENAME, &colour, "auto, always or never", "WHEN"},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &help, "Print this help", NULL},
        G_OPTION_ENTRY_NULL};

    g_autoptr(GOptionContext) context = context_for(command, sets);
    if (own)
        g_option_context_add_main_entries(context, own, NULL);
    if (sets & OPTIONS_RUN)
        g_option_context_add_main_entries(context, run_options, NULL);
    if (sets & OPTIONS_RELEASE)
        g_option_context_add_main_entries(context, release_options, NULL);
    if (sets & OPTIONS_OUTPUT)
        g_option_context_add_main_entries(context, output_options, NULL);
    g_option_context_add_main_entries(context, general_options, NULL);

    GPtrArray *list = g_ptr_array_new();
    int next = 0;
    for (; next < argc && strcmp(argv[next], "--") != 0; next++)
        add_word(list, argv[next]);
    g_ptr_array_add(list, NULL);
    g_auto(GStrv) words = (char **)g_ptr_array_free(list, FALSE);
    g_autoptr(GError) problem = NULL;
    g_option_context_parse_strv(context, &words, &problem);
    if (help)
        exit(print_help(context));

    Arena *arena = arena_new();
    *arguments = (Arguments){
        .arena = arena,
        .run = {.inputs = arena_list(arena),
                .targets = take_vector(arena, targets),
                .configurations = take_vector(arena, configurations),
                .debug_folders = take_vector(arena, debug_folders),
                .public_headers = take_vector(arena, public_headers),
                .symbols_only = symbols_only,
                .flags = arena_list(arena),
                .contracts = take_vector(arena, contracts),
                .cache_folder = no_cache       ? NULL
                                : cache_folder ? g_intern_string(cache_folder)
                                               : intern_take(g_build_filename(
                                                     g_get_user_cache_dir(), "abicheck", NULL)),
                .workers = {(guint)jobs,
                            isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0}},
        .formats = take_vector(arena, formats),
        .outputs = take_vector(arena, outputs),
        .colour = g_intern_string(colour ? colour : "auto"),
        .verbose = verbose,
    };
    strings_add_vector(arguments->run.inputs, words + 1);
    strings_add_vector(arguments->run.flags, next < argc ? argv + next + 1 : NULL);
    if (problem)
        return fail(error, "%s\n  %ssee 'abicheck %s --help'", problem->message,
                    sets & OPTIONS_RUN ? "compiler flags go after --; " : "", command->name);
    if (jobs < 1)
        return fail(error, "--jobs must be at least 1");
    if (!is_one_of(arguments->colour, "auto always never"))
        return fail(error, "--color must be auto, always or never, not '%s'", colour);
    return true;
}

void arguments_clear(Arguments *arguments)
{
    g_clear_pointer(&arguments->arena, arena_free);
}

bool arguments_want_colour(const Arguments *arguments, int descriptor)
{
    if (strcmp(arguments->colour, "auto") != 0)
        return strcmp(arguments->colour, "always") == 0;
    const char *refused = g_getenv("NO_COLOR");
    return isatty(descriptor) && !(refused && *refused) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

int refuse(const GError *error)
{
    g_autoptr(GString) text = g_string_new("");
    g_string_append(text, "error: ");
    terminal_message(&(Terminal){.text = text}, error->message, NULL);
    (void)fputs(text->str, stderr);
    return VERDICT_INCOMPLETE;
}
