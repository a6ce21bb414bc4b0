/* Tells the sanitizers what they cannot see in GLib and LLVM, which are not instrumented. The
 * linker's --wrap sends our calls here. */
#include <pthread.h>
#include <sanitizer/lsan_interface.h>

/* The TSan build has no leak checker. */
#pragma weak __lsan_disable
#pragma weak __lsan_enable

const char *__real_g_intern_string(const char *text);
char *__real_g_dir_make_tmp(const char *pattern, void *error);
const char *__wrap_g_intern_string(const char *text);
char *__wrap_g_dir_make_tmp(const char *pattern, void *error);
const char *__tsan_default_suppressions(void);
void *g_error_new_literal(unsigned domain, int code, const char *message);
void g_error_free(void *error);

static void ignore_leaks(void)
{
    if (__lsan_disable)
        __lsan_disable();
}

/* GLib makes its first table in its constructor, which runs between these two. */
__attribute__((section(".preinit_array"),
               used)) static void (*const before_libraries)(void) = ignore_leaks;

__attribute__((constructor)) static void watch_leaks(void)
{
    if (__lsan_enable)
        __lsan_enable();
}

/* GLib makes a lock with the first error, and publishes it with an atomic. */
__attribute__((constructor)) static void make_first_error(void)
{
    g_error_free(g_error_new_literal(1, 0, ""));
}

/* GLib's lock is a futex, so one that TSan knows is taken at the same point. And GLib drops its
 * table on purpose each time that it grows. */
const char *__wrap_g_intern_string(const char *text)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    ignore_leaks();
    const char *interned = __real_g_intern_string(text);
    watch_leaks();
    pthread_mutex_unlock(&lock);
    return interned;
}

/* The same kind of lock guards the cached name of the temporary folder. */
char *__wrap_g_dir_make_tmp(const char *pattern, void *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    char *path = __real_g_dir_make_tmp(pattern, error);
    pthread_mutex_unlock(&lock);
    return path;
}

/* LLVM publishes its lazy statics with atomics. This ignores only its own calls to the C library:
 * our callbacks are still watched. */
const char *__tsan_default_suppressions(void)
{
    return "called_from_lib:libclang-*.so\ncalled_from_lib:libLLVM*.so\n";
}

/* libpkgconf loses the first value of a field that a file gives twice. */
const char *__lsan_default_suppressions(void)
{
    return "leak:pkgconf_tuple_parse\n";
}
