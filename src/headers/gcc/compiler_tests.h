/* The text of a unit that gcc and clang read differently: what stands under a test of the
 * compiler, attributes and pragmas that only one of them obeys, and the macros that lead to those.
 * libclang shows only the branch that clang took, so this works on the text of all branches. */
#pragma once

#include "clang/unit.h"

/* Each names the construct that it finds, or returns NULL. */
const char *dialect_in_declaration(const Unit *unit, CXCursor declaration);
/* A pragma anywhere in the unit that may reach the definition. */
const char *dialect_in_pragmas(const Unit *unit, CXCursor definition);

/* The files that either compiler may read, as Source, without the C library's. */
const GPtrArray *dialect_sources(const Unit *unit);
/* The file's text that is under a test, as an array of Slice. */
GArray *dialect_stretches(const Unit *unit, const Source *source);
/* Whether any branch of those files defines the macro. */
bool dialect_has_macro(const Unit *unit, Slice name);
