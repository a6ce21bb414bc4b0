#include "run/init.h"
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "cli/command.h"
#include "report/headroom.h"
#include "report/text.h"

#include <stdio.h>
#include <string.h>

static bool refuse_existing(const char *folder, GError **error)
{
    const char *path = path_from(folder, CONTRACT_FILE);
    if (g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return fail(error, "%s: already exists, and init never overwrites; edit it or remove it",
                    path);
    return true;
}

static bool write_contract(Arguments *arguments, GError **error)
{
    const char *given = arguments->run.inputs->pdata[0];
    if (arguments->run.inputs->len > 1 || !path_is_folder(given))
        return fail(error, "%s: init takes one folder: a build tree, or a folder of headers",
                    given);
    if (!refuse_existing(path_real(given), error))
        return false;
    g_ptr_array_set_size(arguments->run.contracts, 0);
    strings_add(arguments->run.contracts, NO_CONTRACT);
    g_autoptr(Outcome) outcome = outcome_new();
    Run *run = run_new(&arguments->run, outcome, error);
    const Tree *tree = run && folder_is_build_tree(given)
                           ? workspace_locate_tree(run->workspace, given, NULL)
                           : NULL;
    Starter starter;
    if (!run || (tree && !refuse_existing(tree->site.source_folder, error)) ||
        !init_run(run, &starter, error))
        return false;

    g_autoptr(GString) text = g_string_new("");
    text_unchecked(&(Terminal){.text = text}, outcome);
    (void)fputs(text->str, stderr);
    g_string_truncate(text, 0);
    starter_contract(text, outcome, &starter);
    const char *path = path_from(starter.folder, CONTRACT_FILE);
    g_autoptr(GPtrArray) pads = headroom_rows(outcome, NULL);
    g_autofree char *done = g_strdup_printf("wrote %s; pads found: %u\n", path, pads->len);
    return file_write(path, text->str, text->len, error) &&
           file_write(NULL, done, strlen(done), error);
}

static int run_init(int argc, char **argv)
{
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &init_command, OPTIONS_RUN, NULL, argc, argv, &error))
        return refuse(error);
    if (arguments.run.inputs->len == 0)
        strings_add(arguments.run.inputs, ".");
    return write_contract(&arguments, &error) ? 0 : refuse(error);
}

const Command init_command = {
    "init",
    "[DIR]",
    "Write a commented " CONTRACT_FILE " from what is found",
    "  abicheck init build             writes it into the tree's source folder\n"
    "  abicheck init include -t armhf\n",
    run_init,
};
