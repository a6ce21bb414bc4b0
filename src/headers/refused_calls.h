/* gcc refuses a call of a function with the attribute `error`, unless it can drop the code. So
 * `if (sizeof(T) > N) too_big();` asserts a size, as the kernel's BUILD_BUG_ON does. */
#pragma once

#include "clang/translation.h"

/* A call is dropped only while this condition on a size is as `wanted`. */
typedef struct {
    CXCursor choice; /* an `if`, a `?:`, a `&&` or a `||` */
    CXCursor condition;
    bool wanted;
} Guard;

typedef void GuardTaker(void *context, const Guard *guard);

/* Gives the guard of each such call in the body of a function or a lambda. */
void refused_calls_find(const Translation *parsed, CXCursor function, CXCursor body,
                        GuardTaker *take, void *context);
