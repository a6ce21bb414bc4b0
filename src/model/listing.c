#include "model/listing.h"

Listing *listing_new(Arena *arena, const char *title)
{
    Listing *listing = ARENA_NEW(arena, Listing);
    *listing =
        (Listing){.arena = arena, .title = arena_string(arena, title), .rows = arena_list(arena)};
    return listing;
}

void listing_row(Listing *listing, const char *first)
{
    g_ptr_array_add(listing->rows, arena_list(listing->arena));
    listing_cell(listing, "%s", first);
}

void listing_cell(Listing *listing, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(listing->rows->pdata[listing->rows->len - 1],
                    (void *)arena_vprintf(listing->arena, format, arguments));
    va_end(arguments);
}
