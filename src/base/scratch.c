#include "base/scratch.h"

#include "base/error.h"

#include <errno.h>
#include <ftw.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* While a folder exists a fatal signal is held back, and raised when the last one is gone. */
static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP};
static atomic_int live_folders;
static atomic_int held_signal;

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static Scratch *newest;

static void raise_when_clean(void)
{
    int number = held_signal;
    if (number && live_folders == 0) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}

static void hold_signal(int number)
{
    held_signal = number;
    raise_when_clean();
}

bool scratch_is_interrupted(void)
{
    return held_signal != 0;
}

Scratch *scratch_new(GError **error)
{
    if (held_signal)
        return fail_null(error, "interrupted");
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
        struct sigaction action;
        if (sigaction(fatal_signals[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = hold_signal;
            action.sa_flags = SA_RESTART;
            sigaction(fatal_signals[i], &action, NULL);
        }
    }
    live_folders++;
    Scratch *scratch = g_new(Scratch, 1);
    scratch->path = g_dir_make_tmp("abicheck-XXXXXX", error);
    pthread_mutex_lock(&list_lock);
    scratch->older = newest;
    newest = scratch;
    pthread_mutex_unlock(&list_lock);
    if (!scratch->path)
        g_clear_pointer(&scratch, scratch_free);
    return scratch;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED)
{
    (void)remove(path);
    return 0;
}

void scratch_free(Scratch *scratch)
{
    if (scratch->path)
        nftw(scratch->path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    pthread_mutex_lock(&list_lock);
    Scratch **link = &newest;
    while (*link != scratch)
        link = &(*link)->older;
    *link = scratch->older;
    pthread_mutex_unlock(&list_lock);
    g_free(scratch->path);
    g_free(scratch);
    live_folders--;
    raise_when_clean();
}

/* The crashed thread may hold malloc's lock, which nftw and fork would wait for. The list stays
 * locked, so that no other thread frees what is being read. */
void scratch_remove_after_crash(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += 5;
    if (pthread_mutex_timedlock(&list_lock, &deadline) != 0)
        return;
    for (const Scratch *scratch = newest; scratch; scratch = scratch->older) {
        char *command[] = {"/bin/rm", "-rf", "--", scratch->path, NULL};
        pid_t child = 0;
        if (posix_spawn(&child, command[0], NULL, NULL, command, environ) == 0)
            waitpid(child, NULL, 0);
    }
}

bool scratch_write(const Scratch *scratch, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(scratch->path, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail(error, "%s: %s", folder, g_strerror(errno));
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}
