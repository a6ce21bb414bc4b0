/* GLib guards its interned strings, and the temporary folder's name that it caches, with futexes
 * that TSan cannot see. Linked with --wrap, these take locks that it can see at the same points. */
#include <pthread.h>

const char *__real_g_intern_string(const char *text);
char *__real_g_dir_make_tmp(const char *pattern, void *error);

const char *__wrap_g_intern_string(const char *text)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const char *interned = __real_g_intern_string(text);
    pthread_mutex_unlock(&lock);
    return interned;
}

char *__wrap_g_dir_make_tmp(const char *pattern, void *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    char *path = __real_g_dir_make_tmp(pattern, error);
    pthread_mutex_unlock(&lock);
    return path;
}

/* LLVM publishes its lazy statics with atomics, and is not instrumented. This ignores only its own
 * calls to the C library: our callbacks are still watched. */
const char *__tsan_default_suppressions(void)
{
    return "called_from_lib:libclang-*.so\ncalled_from_lib:libLLVM*.so\n";
}
