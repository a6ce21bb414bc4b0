#include "preprocess/macro_table.h"

#include <string.h>

static void *grow(void *array, size_t item_bytes, size_t count, size_t room)
{
    char *grown = g_realloc_n(array, room, item_bytes);
    memset(grown + count * item_bytes, 0, (room - count) * item_bytes);
    return grown;
}

void macro_table_reserve(MacroTable *table, uint32_t name_count)
{
    if (name_count <= table->room)
        return;
    uint32_t room = name_count + name_count / 2;
    table->values = grow(table->values, sizeof(void *), table->room, room);
    table->recorded = grow(table->recorded, sizeof *table->recorded, table->room, room);
    table->is_expanding = grow(table->is_expanding, sizeof(bool), table->room, room);
    table->room = room;
}

void macro_table_clear(MacroTable *table)
{
    g_free(table->values);
    g_free(table->recorded);
    g_free(table->is_expanding);
    g_free(table->undo.items);
    g_free(table->defined.items);
    g_free(table->undefined.items);
}

void macro_table_start_recording(MacroTable *table)
{
    table->recording++;
    table->defined.count = table->undefined.count = 0;
}

void macro_table_rewind(MacroTable *table, uint32_t count)
{
    for (uint32_t i = table->undo.count; i-- > count;)
        table->values[table->undo.items[i].name / 2] = table->undo.items[i].macro;
    table->undo.count = count;
}
