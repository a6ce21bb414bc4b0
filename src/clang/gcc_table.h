/* abi/gcc.table, which speaks for a gcc that is not installed. */
#pragma once

#include "clang/compiler.h"

/* Fills in its macros, operators and headers. A triple that the table lacks gets libclang's macros
 * for the machine, and gcc's for all else. */
bool gcc_table_describe(Compiler *compiler, GError **error);
void gcc_table_answer(Compiler *compiler, const Strings *questions);
/* What follows _OPENMP in its #define. */
const char *gcc_table_openmp(void);
