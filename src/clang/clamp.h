/* A negative bound makes clang drop the member's syntax tree on 64-bit targets, and wrap to about
 * 4 GiB on 32-bit ones. Clamped to zero, the bound keeps its operands and the wrapper a layout. */
#pragma once

#include "clang/translation.h"

/* No real pad has this many elements; a wrapped one has, even divided by an element size. */
#define WRAPPED_ELEMENTS 0x1000000
#define CLAMP_MACRO "__abicheck_clamp"
#define CLAMP_DEFINITION                                                                           \
    "#define " CLAMP_MACRO "(...) ((unsigned long long)(__VA_ARGS__) >= " G_STRINGIFY(             \
        WRAPPED_ELEMENTS) " ? 0 : (__VA_ARGS__))\n"

/* Where the bound starts just after its bracket; no file when macros hide that. */
Spot clamp_spot_of(const Translation *parsed, CXCursor bound);

/* Overlays the bounds that start at these spots (an array of Spot). Returns whether any was new. */
bool clamp_bounds(const Translation *parsed, GArray *spots, Overlay *overlay);
