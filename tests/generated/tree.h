/* Small trees whose sources give a shared pad header different layouts. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    SETTING_COUNT = 3,
    MOST_SOURCES = 4,
    MOST_PADS = 2,
    /* The oracle adds this to the free bytes, which keeps them above zero. */
    FREE_BIAS = 1000000,
};

typedef enum {
    IN_BOTH,
    IN_C,
    IN_CXX,
} Language;

/* What one source does to get its layout. Any field may be NULL. */
typedef struct {
    const char *before, *after; /* the include of the pad's header */
    const char *flags;          /* that touch only this tree's names */
    const char *dialect;        /* flags that touch everything */
} Setting;

/* Why sources differ. `$` stands for the pad's number, and `%` for the tree's folder. */
typedef struct {
    Language language;
    const char *text;  /* the start of the pad's first header */
    const char *files; /* each starts with a line "== PATH" */
    Setting settings[SETTING_COUNT];
} Cause;

/* Declarations that make a type's layout rest on a number, or on another type. */
typedef struct {
    Language language;
    bool is_slow; /* abicheck asks gcc about it, so it is picked less often */
    const char *text;
} Link;

typedef struct {
    const Cause *causes;
    const Link *links;
    unsigned count;
} Parts;

/* tree_parts.c */
extern const Parts number_causes; /* each gives the macro N$ a value from 1 to 8 */
extern const Parts type_causes;   /* each declares the type T$ */
extern const Parts surroundings;  /* they bear on a whole source */
extern const Parts number_links;  /* from N$ to T$ */
extern const Parts type_links;    /* from the type FROM to the type TO */
extern const Parts pad_forms;     /* they limit `struct item_$` to ROOM$ bytes */

typedef struct {
    char *path, *flags, *dialect;
} TreeSource;

/* No two trees share the name of a type, a macro or a header, so one unit can hold many. */
typedef struct {
    char *folder;
    bool is_cxx;
    unsigned first_pad, pad_count; /* pad N is in padN.h, for item_N */
    TreeSource sources[MOST_SOURCES];
    unsigned source_count;
    GString *files; /* each starts with a line "== PATH" */
} Tree;

/* tree.c */
/* With ORACLE defined, the pads are left out, since a compiler refuses one that overflows. */
Tree *tree_new(guint32 seed, guint32 number, bool c_only);
void tree_free(Tree *tree);

typedef struct {
    int count, seed, jobs;
    bool c_only;
    const char *skew; /* a flag that only the oracle gets, or NULL */
} TreeOptions;

/* tree_trial.c */
/* Prints the counts, and the shortest tree with a wrong figure. Returns whether there is none. */
bool tree_trials_run(const TreeOptions *options);
