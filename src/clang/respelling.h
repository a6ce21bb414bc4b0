/* gcc and libclang read a few directives differently. Where libclang stands for gcc, it gets each
 * of them in a spelling that means to it what the original means to gcc. */
#pragma once

#include "base/source.h"
#include "clang/compiler.h"

/* Whether that may hold for the line, with some compiler. */
bool directive_may_need_respelling(const Directive *directive);
/* The line as libclang is to read it, with the same line breaks; or NULL. */
char *directive_respelled(const Compiler *compiler, const Directive *directive);
