/* gcc refuses a call of a function with the attribute `error`, unless it can drop the code. So
 * `if (sizeof(T) > N) too_big();` asserts a size, as the kernel's BUILD_BUG_ON does. */
#pragma once

#include "clang/libclang.h"

/* The call is dropped only if the condition of that `if` or `?:` is as `wanted`. */
typedef void GuardTaker(void *context, CXCursor choice, CXCursor condition, bool wanted);

/* Gives the guard of each such call in a function's body, but for those in code that is dead. */
void refused_calls_find(CXCursor function, CXCursor body, GuardTaker *take, void *context);
