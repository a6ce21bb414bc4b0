/* gcc and libclang read a few directives differently. Where libclang stands for gcc, it gets each
 * of them in a spelling that means to it what the original means to gcc. */
#pragma once

#include "base/source.h"
#include "preprocess/replay.h"
#include "clang/compiler.h"
#include "clang/overlay.h"

/* Whether that may hold for the line, with some compiler. */
bool directive_may_need_respelling(const Directive *directive);
/* The line as libclang is to read it, with the same line breaks; or NULL. */
char *directive_respelled(const Compiler *compiler, const Directive *directive);

/* A compiler reads a source by itself, and the parser from the main file, which is one level more.
 * So the files get this macro in the place of __INCLUDE_LEVEL__. */
#define OWN_LEVEL "__abicheck_level_"
/* Returns whether the file has that name. */
bool respell_include_level(const Source *source, Overlay *overlay);

/* gcc takes a copy of a file with `#pragma once` for the file itself if it has the same time, as
 * where a build has staged its headers. libclang would read both, so it gets the copy empty. */
void empty_copies(Sources *sources, const Trace *trace, Overlay *overlay);
