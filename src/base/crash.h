/* A crash, such as libclang's stack overflow on a deeply nested header, ends as "could not check":
 * with a message, exit status 2 and no temporary folder left. */
#pragma once

#include <signal.h>

/* The handler needs a stack of its own in each thread, as the thread's may be full. */
typedef struct {
    stack_t before;
    char bytes[64 << 10];
} CrashStack;

/* For the main thread, before any other starts. */
void crash_catch(void);

void crash_stack_begin(CrashStack *stack);
void crash_stack_end(const CrashStack *stack);
