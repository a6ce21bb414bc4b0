/* Aligned columns for a terminal. */
#pragma once

#include "report/terminal.h"

typedef struct Table Table;

/* `alignment` has an l or an r for each column; its last letter stands for any further ones. */
Table *table_new(const char *alignment);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

void table_row(Table *table);
void table_cell(Table *table, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Narrows the left-aligned columns of a full table until it fits a line, as far as they stay
 * legible. A longer cell goes on in the rows below. */
void table_fold(Table *table, const char *indent);
void table_print(const Table *table, Terminal *terminal, const char *indent);
