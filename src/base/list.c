#include "base/list.h"

#include <string.h>

const char *intern_take(char *text)
{
    const char *interned = g_intern_string(text);
    g_free(text);
    return interned;
}

void strings_add(Strings *list, const char *text)
{
    g_ptr_array_add(list, (gpointer)g_intern_string(text));
}

void strings_add_once(Strings *list, const char *text)
{
    if (!strings_have(list, text))
        strings_add(list, text);
}

void strings_add_all(Strings *list, const Strings *more)
{
    g_ptr_array_extend(list, (GPtrArray *)more, NULL, NULL);
}

void strings_add_vector(Strings *list, char *const *vector)
{
    for (; vector && *vector; vector++)
        strings_add(list, *vector);
}

bool strings_have(const Strings *list, const char *text)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)list, text, g_str_equal, NULL);
}

bool strings_equal(const Strings *a, const Strings *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof *a->pdata) == 0);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *list)
{
    g_ptr_array_sort(list, by_text);
}

static char *join(const Strings *list, const char *separator, const char *last_separator)
{
    GString *out = g_string_new("");
    EACH (const char, text, list) {
        if (text_index > 0)
            g_string_append(out, text_index + 1 == list->len ? last_separator : separator);
        g_string_append(out, text);
    }
    return g_string_free(out, FALSE);
}

char *strings_join(const Strings *list, const char *separator)
{
    return join(list, separator, separator);
}

char *strings_in_words(const Strings *list)
{
    return join(list, ", ", " and ");
}
