#include "base/slice.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>

bool slice_is(Slice slice, const char *text)
{
    return slice.length > 0 && slice.start[0] == text[0] && strlen(text) == slice.length &&
           memcmp(slice.start, text, slice.length) == 0;
}

bool slice_holds(Slice slice, const char *text)
{
    return memmem(slice.start, slice.length, text, strlen(text)) != NULL;
}

bool slice_matches(Slice slice, const char *pattern)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static GHashTable *compiled;
    pthread_mutex_lock(&lock);
    compiled = compiled ? compiled : g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (!regex && (regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL)))
        g_hash_table_insert(compiled, g_strdup(pattern), regex);
    pthread_mutex_unlock(&lock);
    return regex && g_regex_match_full(regex, slice.start, (gssize)slice.length, 0, 0, NULL, NULL);
}

bool text_matches(const char *text, const char *pattern)
{
    return slice_matches((Slice){text, strlen(text)}, pattern);
}

unsigned slice_hash(const void *slice)
{
    const Slice *text = slice;
    unsigned hash = 5381;
    for (size_t i = 0; i < text->length; i++)
        hash = hash * 33 + (unsigned char)text->start[i];
    return hash;
}

int slice_equal(const void *a, const void *b)
{
    const Slice *left = a;
    const Slice *right = b;
    return left->length == right->length && memcmp(left->start, right->start, left->length) == 0;
}

size_t text_shared_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}
