/* What a template's expressions come to in one of its instances.
 *
 * libclang shows the bodies of instantiated functions, but neither the assertions of an
 * instantiated class nor the type that has replaced a parameter in a sizeof. Both are worked out
 * here, from the template's own expression and the instance's arguments. */
#pragma once

#include "clang/translation.h"

/* Fails for all but integer arithmetic on parameters, sizes and constants, and for a computation
 * that goes negative. `instance` is a class or a function. */
bool instance_value(const Translation *parsed, CXCursor instance, CXCursor expression,
                    uint64_t *value);

/* The argument for the last type parameter that a sizeof names, or the type of the member that it
 * names, without a reference; else an invalid type. The sizeof may measure something made of it. */
CXType instance_operand(CXCursor instance, CXCursor size);

/* Whether a template's `budget` is the size of a member that is declared with the size that
 * `payload` takes, as `char storage[sizeof(T)]` is. */
bool budget_grows_with(const Translation *parsed, CXCursor budget, CXCursor payload);

/* The definition that an instance is made from; the null cursor for what is no instance. */
CXCursor instance_pattern(CXCursor instance);
