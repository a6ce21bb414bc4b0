#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <string.h>

/* Sanitizer builds make it tiny, so that each allocation has bounds of its own. */
#ifndef ARENA_BLOCK_BYTES
#define ARENA_BLOCK_BYTES (32 << 10)
#endif

typedef struct {
    void *object;
    GDestroyNotify release;
} Owned;

struct Arena {
    GArray *owned;
    char *next;
    size_t left_bytes;
};

Arena *arena_new(void)
{
    Arena *arena = g_new0(Arena, 1);
    arena->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    return arena;
}

void arena_free(Arena *arena)
{
    for (guint i = arena->owned->len; i-- > 0;) {
        const Owned *owned = &g_array_index(arena->owned, Owned, i);
        owned->release(owned->object);
    }
    g_array_unref(arena->owned);
    g_free(arena);
}

void *arena_own(Arena *arena, void *object, GDestroyNotify release)
{
    Owned owned = {object, release};
    if (object)
        g_array_append_val(arena->owned, owned);
    return object;
}

void *arena_alloc(Arena *arena, size_t bytes)
{
    if (bytes > ARENA_BLOCK_BYTES / 4)
        return arena_own(arena, g_malloc0(bytes), g_free);
    bytes = (MAX(bytes, 1) + alignof(uint64_t) - 1) & ~(alignof(uint64_t) - 1);
    if (bytes > arena->left_bytes) {
        arena->next = arena_own(arena, g_malloc0(ARENA_BLOCK_BYTES), g_free);
        arena->left_bytes = ARENA_BLOCK_BYTES;
    }
    void *memory = arena->next;
    arena->next += bytes;
    arena->left_bytes -= bytes;
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t bytes)
{
    /* An empty copy is not NULL, to which a loop may not add even a count of 0. */
    void *copy = arena_alloc(arena, bytes);
    return bytes ? memcpy(copy, data, bytes) : copy;
}

const char *arena_string(Arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text) + 1) : NULL;
}

const char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return arena_string(arena, text);
}

const char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

GPtrArray *arena_list(Arena *arena)
{
    return arena_own(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

GHashTable *arena_table(Arena *arena, GHashFunc hash, GEqualFunc equal)
{
    return arena_own(arena, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

GPtrArray *arena_list_in(Arena *arena, GHashTable *table, const void *key)
{
    GPtrArray *list = g_hash_table_lookup(table, key);
    if (!list)
        g_hash_table_insert(table, (void *)key, list = arena_list(arena));
    return list;
}
