/* Zeroed memory that is freed all at once. An arena belongs to one thread at a time. */
#pragma once

#include <glib.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

void *arena_alloc(Arena *arena, size_t bytes);
void *arena_copy(Arena *arena, const void *data, size_t bytes);
/* NULL stays NULL. */
const char *arena_string(Arena *arena, const char *text);
const char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *arena_vprintf(Arena *arena, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);
/* A pointer array that lives as long as the arena. */
GPtrArray *arena_list(Arena *arena);
/* The same for a hash table that frees neither keys nor values. */
GHashTable *arena_table(Arena *arena, GHashFunc hash, GEqualFunc equal);
/* The list that such a table has under a key, which starts empty. */
GPtrArray *arena_list_in(Arena *arena, GHashTable *table, const void *key);
/* Calls release(object) when the arena is freed. Returns the object. */
void *arena_own(Arena *arena, void *object, GDestroyNotify release);

#define ARENA_NEW(arena, T) ((T *)arena_alloc((arena), sizeof(T)))
