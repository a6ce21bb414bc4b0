/* Tells apart the sources that could give one header different meanings under equal flags: by a
 * macro set before the include, or by include folders that lead to another config.h. */
#pragma once

#include "base/source.h"

typedef struct Contexts Contexts;

Contexts *contexts_new(Sources *sources, const char *header);
void contexts_free(Contexts *contexts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contexts, contexts_free)

/* These know the header through the folders that context_key has been given so far. */
bool context_mentions(const Contexts *contexts, Slice word);
/* Whether the source itself, before its last include, sets something that the header reads. */
bool context_is_set_by(const Contexts *contexts, const Source *source);
/* Whether the header, or one that it includes, declares something for only one of C and C++. */
bool context_depends_on_language(const Contexts *contexts);

/* Equal for two sources that give the header the same meaning. `include` is the directive that
 * leads to the header. `folders` must outlive `contexts`. */
char *context_key(Contexts *contexts, const Source *source, size_t include, const Strings *folders);
