/* Tells apart the sources that could give one header different meanings under equal flags: by a
 * macro set before the include, or by include folders that lead to another config.h. */
#pragma once

#include "base/source.h"

typedef struct Contexts Contexts;

Contexts *contexts_new(Sources *sources, const char *header);
void contexts_free(Contexts *contexts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contexts, contexts_free)

/* Equal for two sources that give the header the same meaning. `include` is the directive that
 * leads to the header. `folders` must outlive `contexts`. */
char *context_key(Contexts *contexts, const Source *source, size_t include, const Strings *folders);
