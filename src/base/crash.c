#include "base/crash.h"

#include "base/scratch.h"

#include <unistd.h>

static void end_run(int number G_GNUC_UNUSED)
{
    static const char message[] =
        "error: abicheck crashed, in its own code or in libclang or libdw, and could not check\n"
        "  the usual causes are too little memory, a header that nests too deeply for clang, and\n"
        "  a damaged binary; otherwise please report it, with the input\n";
    ssize_t written G_GNUC_UNUSED = write(STDERR_FILENO, message, sizeof message - 1);
    scratch_remove_after_crash();
    _exit(2);
}

void crash_catch(void)
{
    /* GLib traps when memory runs out. */
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    static CrashStack stack;
    crash_stack_begin(&stack);
    /* libclang's own handler cannot run on a full stack, and jumps out past locks that are held. */
    g_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++) {
        /* A sanitizer's handler stays. */
        struct sigaction action;
        if (sigaction(crashes[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            sigaction(crashes[i],
                      &(struct sigaction){.sa_handler = end_run, .sa_flags = SA_ONSTACK}, NULL);
    }
}

void crash_stack_begin(CrashStack *stack)
{
    sigaltstack(NULL, &stack->before);
    sigaltstack(&(stack_t){.ss_sp = stack->bytes, .ss_size = sizeof stack->bytes}, NULL);
}

void crash_stack_end(const CrashStack *stack)
{
    sigaltstack(&stack->before, NULL);
}
