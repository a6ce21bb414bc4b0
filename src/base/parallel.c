#include "base/parallel.h"

#include "base/crash.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

/* libclang's parser and the type walks recurse as deeply as the input nests. */
enum {
    STACK_BYTES = 64 << 20
};

typedef struct {
    const GPtrArray *items;
    ParallelTask task;
    void *context;
    const Workers *workers;
    const char *activity; /* NULL for no progress line */
    atomic_uint started, finished;
} Map;

void progress_show(const Workers *workers, const char *activity, guint finished, guint total)
{
    if (workers->show_progress && activity && finished % (total / 100 + 1) == 0)
        (void)fprintf(stderr, "\r\033[K%s %u/%u", activity, finished, total);
}

void progress_end(const Workers *workers)
{
    if (workers->show_progress)
        (void)fputs("\r\033[K", stderr);
}

static void work(Map *map)
{
    for (guint next; (next = map->started++) < map->items->len;) {
        map->task(map->items->pdata[next], map->context);
        progress_show(map->workers, map->activity, ++map->finished, map->items->len);
    }
}

static void *work_in_thread(void *map)
{
    CrashStack stack;
    crash_stack_begin(&stack);
    work(map);
    crash_stack_end(&stack);
    return NULL;
}

void parallel_map(const Workers *workers, const char *activity, const GPtrArray *items,
                  ParallelTask task, void *context)
{
    Map map = {items, task, context, workers, activity, 0, 0};
    guint wanted = MIN(workers->jobs, items->len);
    g_autofree pthread_t *threads = g_new(pthread_t, wanted + 1);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    progress_show(workers, activity, 0, items->len);

    /* The calling thread is one of the workers. */
    guint running = 0;
    while (running + 1 < wanted &&
           pthread_create(&threads[running], &attributes, work_in_thread, &map) == 0)
        running++;
    work(&map);
    while (running > 0)
        pthread_join(threads[--running], NULL);
    pthread_attr_destroy(&attributes);
    if (activity)
        progress_end(workers);
}
