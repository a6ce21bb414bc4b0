/* The value of an #if. */
#pragma once

#include "preprocess/expander.h"
#include "preprocess/lexed_file.h"

/* What a condition may ask beside the values of macros. */
typedef struct {
    bool (*has_include)(void *context, HeaderName header, bool is_next);
    /* For a question such as "__has_builtin(x)". False where there is no answer. */
    bool (*answer)(void *context, const char *question, int64_t *value);
    void *context;
} ConditionOracle;

/* One that a compiler would refuse is false, and leaves the expander confused. */
bool condition_holds(Expander *expander, const ConditionOracle *oracle, const PpToken *tokens,
                     uint32_t count);

/* Reads "name" or <name> from the expander's list. The name is WORD_END for anything else. */
HeaderName header_name_read(Expander *expander);
