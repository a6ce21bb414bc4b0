/* Tells which breaks lie in what a C++ library keeps to itself: its private members, and its
 * namespaces such as detail. */
#pragma once

#include "diff/classes.h"

/* Makes each of those an assumption, unless a public type holds it or inline code names it. */
void assume_internal_names(Comparison *comparison, const DiffPolicy *policy);
