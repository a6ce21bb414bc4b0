/* Tells apart the sources that could give one header different meanings under equal flags: by a
 * macro set before the include, or by include folders that lead to another config.h. */
#pragma once

#include "plan/project.h"

/* What the contexts of all the headers of one project share. It lives as long as that, and is safe
 * to share between threads. */
typedef struct ContextFiles ContextFiles;
ContextFiles *context_files_new(const Project *project);

typedef struct Contexts Contexts;

Contexts *contexts_new(ContextFiles *files, const char *header);
void contexts_free(Contexts *contexts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contexts, contexts_free)

/* These know the header through the folders that context_key has been given so far. */
bool context_mentions(const Contexts *contexts, Slice word);
/* Appends what the source sets for the header up to its last include, by itself or through a
 * header beside it. It is a quick and coarse context_key. */
void context_add_own(Contexts *contexts, const Source *source, GString *key);
/* Whether the header, or one that it includes, declares something for only one of C and C++. */
bool context_depends_on_language(const Contexts *contexts);

/* Whether the includes in the source's text lead to the header through these folders. */
bool context_reaches_header(Contexts *contexts, const Source *source, const Strings *folders);

/* Equal for two sources that give the header the same meaning. `include` is the directive that
 * leads to the header. `folders` must outlive the ContextFiles. */
char *context_key(Contexts *contexts, const Source *source, size_t include, const Strings *folders);
