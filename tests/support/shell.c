/* Temporary folders, files and commands. */
#include "support/support.h"

#include <criterion/hooks.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Criterion hangs on a message of a megabyte. */
#define SHOWN "%.20000s"

/* The runner sets the environment once, and each test's process inherits it. */
ReportHook(PRE_ALL)(struct criterion_test_set *tests)
{
    (void)tests;
    char *build = g_path_get_dirname(g_file_read_link("/proc/self/exe", NULL));
    g_setenv("PATH", text("%s:%s", build, g_getenv("PATH")), TRUE);
    g_setenv("ROOT", g_get_current_dir(), TRUE);
    g_setenv("TEST_FOLDERS", g_dir_make_tmp("abicheck-tests-XXXXXX", NULL), TRUE);
    /* The make that started the tests, and the user's colour choice, must not reach them. */
    const char *inherited[] = {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "NO_COLOR"};
    for (size_t i = 0; i < G_N_ELEMENTS(inherited); i++)
        g_unsetenv(inherited[i]);
}

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    (void)stats;
    g_spawn_command_line_sync("sh -c 'rm -rf \"$TEST_FOLDERS\"'", NULL, NULL, NULL, NULL);
}

static void enter_own_folder(void)
{
    static bool entered;
    if (entered)
        return;
    char *folder = g_mkdtemp(text("%s/XXXXXX", g_getenv("TEST_FOLDERS")));
    cr_assert(folder && chdir(folder) == 0, "cannot make a temporary folder");
    /* No test may use what another has kept, or leave anything in the user's cache. */
    const char *zig = text("%s/zig", g_get_user_cache_dir());
    g_setenv("ZIG_GLOBAL_CACHE_DIR", zig, FALSE);
    g_setenv("XDG_CACHE_HOME", text("%s.cache", folder), TRUE);
    entered = true;
}

void write_file(const char *path, const char *content)
{
    enter_own_folder();
    g_mkdir_with_parents(g_path_get_dirname(path), 0755);
    cr_assert(g_file_set_contents(path, content, -1, NULL), "cannot write %s", path);
}

const char *read_file(const char *path)
{
    enter_own_folder();
    char *content = NULL;
    cr_assert(g_file_get_contents(path, &content, NULL, NULL), "cannot read %s", path);
    return content;
}

static Run run_command(char *command)
{
    enter_own_folder();
    char *arguments[] = {"/bin/sh", "-c", command, NULL};
    char *out = NULL;
    char *err = NULL;
    int status = 0;
    cr_assert(g_spawn_sync(NULL, arguments, NULL, 0, NULL, NULL, &out, &err, &status, NULL),
              "cannot run %s", command);
    cr_assert(WIFEXITED(status), "`%s` was killed\n%s", command, err);
    /* A crash has the status of a refusal, and must not pass for one. */
    cr_assert(!strstr(out, CRASHED) && !strstr(err, CRASHED), "`%s` crashed", command);
    return (Run){command, WEXITSTATUS(status), out, err};
}

Run shell(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *command = g_strdup_vprintf(format, values);
    va_end(values);
    return run_command(command);
}

const char *must(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    Run run = run_command(g_strdup_vprintf(format, values));
    va_end(values);
    cr_assert_eq(run.status, 0, "`%s` exited %d\n" SHOWN SHOWN, run.command, run.status, run.out,
                 run.err);
    return g_strstrip(g_strdup(run.out));
}

void expect_status(Run run, int status)
{
    cr_expect_eq(run.status, status, "`%s` exited %d, not %d\n" SHOWN SHOWN, run.command,
                 run.status, status, run.out, run.err);
}

void expect_has(const char *output, const char *part)
{
    cr_expect(strstr(output, part), "no \"%s\" in:\n" SHOWN, part, output);
}

void expect_lacks(const char *output, const char *part)
{
    cr_expect(!strstr(output, part), "unexpected \"%s\" in:\n" SHOWN, part, output);
}
