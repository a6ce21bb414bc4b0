/* A project's files parsed for one setting, with every machine fact in them recomputed. */
#pragma once

#include "clang/translation.h"

typedef struct {
    Arena *arena;
    Setting *setting;
    const Flags *flags;
    bool by_clang;     /* layouts are clang's, and not gcc's */
    Strings *files;    /* included in this order */
    GString *appendix; /* C text that follows them */
    unsigned options;  /* CXTranslationUnit flags */
    Overlay *overlay;
    Strings *arguments;      /* as the last parse had them, less the target's own */
    const Trace *trace;      /* the replay that went before it */
    Translation *parsed;     /* NULL before the first parse */
    GHashTable *visited;     /* real paths that were looked at for machine facts */
    GHashTable *replaced;    /* real path -> Source that stands for the file */
    GHashTable *fact_values; /* OwnFact -> its number, once measured */
    bool drop_machine_flags;
} Unit;

Unit *unit_new(Setting *setting, const Flags *flags);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

/* Includes a file; with `text`, that stands for its contents and must outlive the unit. */
void unit_add_file(Unit *unit, const char *path, const char *text);

/* Parses, or parses again after a change to the overlay or the appendix. */
bool unit_parse(Unit *unit, GError **error);

/* The text of the main file. `prefix` goes before each path. */
char *unit_main_text(const Unit *unit, const char *prefix);
bool unit_has_read(const Unit *unit, const char *real);
/* A file that only one of the parser and the replay has read, or NULL. */
const char *unit_file_unlike_replay(const Unit *unit);
/* The Source of each file that was read, but for the C library's and the compiler's. */
GPtrArray *unit_own_sources(const Unit *unit);
