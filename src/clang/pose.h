/* Makes libclang read as the build's compiler does: with its macros, its answers to __has_attribute
 * and the like, its language standard and its own headers. */
#pragma once

#include "clang/compiler.h"
#include "clang/overlay.h"

/* Adds libclang's arguments, `flags` among them, to `out`, and the files that they name to
 * `files`. The system's include folders are still to follow. */
bool pose_as(Compiler *compiler, const Setting *setting, const Strings *flags, Strings *out,
             Overlay *files, GError **error);

/* The part of that which names the compiler's own folders. */
bool pose_add_folders(const Compiler *compiler, const Setting *setting, Strings *out,
                      Overlay *files, GError **error);
/* Adds what the parser then predefines: the directives for its macros, and the names of operators
 * such as __has_builtin. */
bool pose_describe(Compiler *compiler, const Setting *setting, const Strings *flags,
                   GString *macros, Strings *operators, GError **error);
/* What the parser makes of a question such as "__has_builtin(x)", if that is known without a parse.
 */
bool pose_known_answer(Compiler *compiler, const char *question, int64_t *value);

/* The question for compiler_answer that an error of the parser stands for, or NULL. */
const char *pose_question_in(const char *message);

/* Whether an error is about something that gcc accepts and that changes no type. */
bool pose_excuses(const Compiler *compiler, const char *message);

/* An older compiler's draft of C23 lacks keywords that libclang then has, and headers go by
 * __STDC_VERSION__. So the parser gets the final standard's number. */
bool poses_as_c23(const Compiler *compiler);
