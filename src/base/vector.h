/* A growing array of a checked type, for loops in which a call to GLib for each item costs too
 * much. A zeroed one is empty; g_free its items. */
#pragma once

#include <glib.h>
#include <stdint.h>

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define VECTOR(T)                                                                                  \
    struct {                                                                                       \
        T *items;                                                                                  \
        uint32_t count, room;                                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)

/* `vector` is evaluated several times. */
#define VECTOR_ADD(vector, ...)                                                                    \
    ((vector)->count == (vector)->room                                                             \
         ? (void)((vector)->items =                                                                \
                      g_realloc_n((vector)->items, (vector)->room = 2 * (vector)->room + 16,       \
                                  sizeof(__typeof__(*(vector)->items))))                           \
         : (void)0,                                                                                \
     (vector)->items[(vector)->count] = (__VA_ARGS__), (void)(vector)->count++)
