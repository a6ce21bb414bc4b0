/* Tells apart the sources that could give one header different meanings under equal flags: by what
 * they set, declare or include before it, or by include folders that lead to another config.h. */
#pragma once

#include "plan/context_files.h"

typedef struct Contexts Contexts;

/* `header` is NULL for one that cannot be read. */
Contexts *contexts_new(ContextFiles *files, const Source *header);
void contexts_free(Contexts *contexts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contexts, contexts_free)

/* Equal for two sources that give the header the same meaning. `first` and `last` are its
 * directives that lead to the header. `folders` must outlive the ContextFiles. Sets *reaches to
 * whether the includes do lead there through them. */
char *context_key(Contexts *contexts, const Source *source, size_t first, size_t last,
                  const Strings *folders, bool *reaches);
/* Whether a source has shown more to bear on the header since the first key after the last call, so
 * that earlier keys may be too alike. */
bool contexts_have_grown(Contexts *contexts);

/* These know the header through the folders that context_key has been given so far. */
bool context_mentions(const Contexts *contexts, Slice word);
/* Appends a key that needs no folders, for a source that leads to the header in the graph. Sources
 * that are alike in it are alike in context_key, under like flags. */
void context_add_coarse_key(Contexts *contexts, const GraphFile *source, GString *key);
/* The names of the files that bear on the header, and of which include folders choose one among
 * several. */
const Strings *context_ambiguous_names(Contexts *contexts);
/* Whether the header, or one that it includes, declares something for only one of C and C++. */
bool context_depends_on_language(const Contexts *contexts);
