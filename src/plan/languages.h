/* Guesses from their text which headers are C, which C++, and which both. A header that is wrongly
 * taken for C is read again once the parser has refused it. */
#pragma once

#include "model/flags.h"
#include "plan/project.h"

typedef struct Languages Languages;

/* Lives as long as the project. */
Languages *languages_new(const Project *project);

/* The ReadAs bits for a header that no compile command reads. With both, *cxx_part is the text that
 * differs for C++; it lives as long as the project. */
unsigned languages_of(Languages *languages, const char *header, const Flags *flags,
                      const char **cxx_part);
