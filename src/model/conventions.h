/* The conventions that libraries keep and declarations cannot prove: the words that hint at each,
 * and the patterns with which a contract states one. */
#pragma once

#include "base/list.h"

typedef enum {
    CONVENTION_NONE,
    CONVENTION_GROWS_AT_END,
    CONVENTION_RESERVED,
    CONVENTION_COUNTS,
    CONVENTION_RELEASE_MACROS,
    CONVENTION_INTERNAL_SYMBOLS,
    CONVENTION_INTERNAL_NAMESPACES,
    CONVENTION_FROZEN,
    CONVENTION_COUNT
} Convention;

typedef struct {
    Strings *patterns[CONVENTION_COUNT]; /* NULL where the contract has none */
} Conventions;

/* Its key under `conventions` in a contract. */
const char *convention_key(Convention convention);

/* Whether the contract states the convention for `name`, or for its `member`, which may be NULL. A
 * member is matched as "name.member"; for CONVENTION_RESERVED, by its own name too. For
 * CONVENTION_INTERNAL_NAMESPACES, the scopes of `name` are matched too. */
bool conventions_state(const Conventions *conventions, Convention convention, const char *name,
                       const char *member);

/* What a name may hint at. A hint excuses nothing without a sign in the structure. */
typedef enum {
#define HINT(id, words) HINT_##id,
#include "model/hints.def"
#undef HINT
} Hint;

/* The words, in lower case and separated by spaces. */
const char *hint_words(Hint hint);
/* Whether the name holds one of them. */
bool name_hints_at(const char *name, Hint hint);
/* Whether a macro's name speaks of a release: LIB_VERSION, LIB_MINOR, LIB_API_LEVEL. */
bool name_is_of_release(const char *name);
