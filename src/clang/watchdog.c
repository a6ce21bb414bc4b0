#include "clang/watchdog.h"

#include "base/limits.h"
#include "base/lock.h"
#include "base/scratch.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    TICKS_A_SECOND = 10,
    /* The watchdog's own ticks take less processor time than this in a second. */
    IDLE_MS = 20
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Watch *watches;

static long long read_usage(long *peak_kib)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    *peak_kib = usage.ru_maxrss;
    return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000LL +
           (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
}

static void give_up(const Watch *watch, const char *what, int limit, const char *unit)
{
    const char *file = g_strrstr(watch->main_text, "#include \"");
    file = file ? file + strlen("#include \"") : "the input";
    (void)fprintf(stderr,
                  "error: %.*s: the parser %s than the limit of %d %s, so it could not be checked\n"
                  "  look for an #include of a pipe or a device, or for includes or macros that "
                  "multiply\n",
                  (int)strcspn(file, "\""), file, what, limit, unit);
    scratch_remove_after_crash();
    _exit(2);
}

/* Time and memory are measured for the whole program, and shared between the parses that run. */
static void tick(void)
{
    long peak_kib = 0;
    long long now_ms = read_usage(&peak_kib);
    int running = 0;
    for (const Watch *watch = watches; watch; watch = watch->next)
        running++;
    for (Watch *watch = watches; watch; watch = watch->next) {
        if (now_ms - watch->busy_ms > IDLE_MS) {
            watch->busy_ms = now_ms;
            watch->idle_ticks = 0;
        }
        if (++watch->idle_ticks > LIMIT_PARSE_WAIT_SECONDS * TICKS_A_SECOND)
            give_up(watch, "waited longer for a file", LIMIT_PARSE_WAIT_SECONDS, "seconds");
        if (++watch->ticks > LIMIT_PARSE_SECONDS * TICKS_A_SECOND &&
            now_ms - watch->started_ms > LIMIT_PARSE_SECONDS * 1000LL)
            give_up(watch, "ran longer", LIMIT_PARSE_SECONDS, "seconds");
        if ((peak_kib - watch->peak_kib) / running > LIMIT_PARSE_GIB * (1L << 20))
            give_up(watch, "needed more memory", LIMIT_PARSE_GIB, "GiB");
    }
}

static void *keep_watch(void *data)
{
    for (;;) {
        g_usleep(G_USEC_PER_SEC / TICKS_A_SECOND);
        pthread_mutex_lock(&lock);
        tick();
        pthread_mutex_unlock(&lock);
    }
    return data;
}

void watch_begin(Watch *watch, const char *main_text)
{
    static GThread *watchdog;
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&lock);
    *watch = (Watch){.main_text = main_text, .next = watches};
    watch->started_ms = watch->busy_ms = read_usage(&watch->peak_kib);
    watches = watch;
    if (!watchdog)
        watchdog = g_thread_new("watchdog", keep_watch, NULL);
}

void watch_end(Watch *watch)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&lock);
    Watch **link = &watches;
    while (*link != watch)
        link = &(*link)->next;
    *link = watch->next;
}
