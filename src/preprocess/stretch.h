/* Replays a file from its start or from an include, up to its next live include or its end. */
#pragma once

#include "preprocess/condition.h"
#include "preprocess/declaration.h"

/* A declaration, or the part of it that lies in one stretch. */
typedef struct {
    const Declaration *declaration;
    uint32_t number; /* the declaration's, as shared_number gives it */
    uint32_t first_line, last_line;
    bool is_unfinished; /* it goes on in a later stretch */
} Occurrence;

/* All that such a replay depended on, and all that it did. It lives as long as the lexicon. */
typedef struct Stretch {
    const struct Stretch *other; /* an earlier one from the same place, under other macros */
    uint32_t rank;               /* how many of those there are */
    uint32_t name_count;         /* a macro table needs this much room for it */
    uint32_t defined_count, undefined_count, change_count, occurrence_count;
    const Binding *defined;
    const Word *undefined;
    const Binding *changes;
    Occurrence *occurrences;
    uint32_t stop;     /* the position of the line at which it ends */
    HeaderName header; /* what that includes */
    bool is_once;      /* it has a #pragma once */
    bool packs_inside; /* a pragma of layout stands within a declaration, such as a function */
    bool is_refused; /* it surely comes to an #error, or stands for an include that leads nowhere */
    bool has_gap;
} Stretch;

typedef struct StretchReader StretchReader;

/* The oracle must outlive it. */
StretchReader *stretch_reader_new(Lexicon *lexicon, const ConditionOracle *oracle);
void stretch_reader_free(StretchReader *reader);
Expander *stretch_reader_expander(StretchReader *reader);

/* Starts at the line of that position, and leaves the macro table as the stretch does. `likely`, if
 * not NULL, is an earlier answer for that place. */
const Stretch *stretch_replay(StretchReader *reader, const LexedFile *file, uint32_t line,
                              const Stretch *likely);

/* Stands for an include that leads nowhere. It may enter the unit's history. */
const Stretch *stretch_for_missing(StretchReader *reader, const Line *line, HeaderName header);

/* Whether a declaration or a scope is open. */
bool stretch_reader_is_inside(StretchReader *reader);
/* Ends the unit, and any declaration that it leaves open. */
void stretch_reader_finish(StretchReader *reader);
