/* Loops over pointer arrays, and lists of strings. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Visits each `T *item` of a GPtrArray, with its position in item_index. The array may grow. */
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type and item a declared name.
#define EACH(T, item, array)                                                                       \
    for (guint item##_index = 0, item##_on = 1; item##_on && item##_index < (array)->len;          \
         item##_on = !item##_on, item##_index++)                                                   \
        for (T *item = (array)->pdata[item##_index]; item##_on; item##_on = !item##_on)
// NOLINTEND(bugprone-macro-parentheses)

/* Interned strings: flags, paths and names, which are few and live as long as the program. */
typedef GPtrArray Strings;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Strings, g_ptr_array_unref)

/* Interns and frees `text`. */
const char *intern_take(char *text);

void strings_add(Strings *list, const char *text);
void strings_add_once(Strings *list, const char *text);
void strings_add_all(Strings *list, const Strings *more);
/* `vector` ends with NULL, or is NULL. */
void strings_add_vector(Strings *list, char *const *vector);
bool strings_have(const Strings *list, const char *text);
bool strings_equal(const Strings *a, const Strings *b);
void strings_sort(Strings *list);
char *strings_join(const Strings *list, const char *separator);
/* "a", "a and b", "a, b and c". */
char *strings_in_words(const Strings *list);
