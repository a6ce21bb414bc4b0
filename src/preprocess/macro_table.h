/* The macros that are defined at one point of a replay. While it records, the table notes which
 * values it was asked for before it was given them, and which it was given. */
#pragma once

#include "preprocess/macro.h"

typedef struct {
    Word name;
    const Macro *macro; /* NULL for undefined */
} Binding;

typedef VECTOR(Binding) Bindings;
typedef VECTOR(Word) Words;

typedef struct {
    /* These three go by half of the name's Word. */
    const Macro **values;
    uint32_t *recorded; /* the last recording that has met it */
    bool *is_expanding;
    uint32_t room;

    Bindings undo; /* the values that were replaced, oldest first */

    uint32_t recording;
    Bindings defined; /* asked for */
    Words undefined;  /* the same */
} MacroTable;

/* Makes room for the names of a lexicon of that size. */
void macro_table_reserve(MacroTable *table, uint32_t name_count);
void macro_table_clear(MacroTable *table);

void macro_table_start_recording(MacroTable *table);
/* Takes back all but the first `count` changes. */
void macro_table_rewind(MacroTable *table, uint32_t count);

static inline const Macro *macro_table_get(MacroTable *table, Word name)
{
    const Macro *macro = table->values[name / 2];
    if (table->recorded[name / 2] != table->recording) {
        table->recorded[name / 2] = table->recording;
        if (macro)
            VECTOR_ADD(&table->defined, (Binding){name, macro});
        else
            VECTOR_ADD(&table->undefined, name);
    }
    return macro;
}

static inline void macro_table_set(MacroTable *table, Word name, const Macro *macro)
{
    VECTOR_ADD(&table->undo, (Binding){name, table->values[name / 2]});
    table->values[name / 2] = macro;
    table->recorded[name / 2] = table->recording;
}
