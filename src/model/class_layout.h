/* The part of the Itanium C++ ABI's layout (2.4) that debug information and libclang leave out: the
 * primary base, the room that a class takes as a base, and where its virtual bases lie. */
#pragma once

#include "model/class.h"

/* Completes the sketch's members, and the record's Class. */
void class_lay_out(Arena *arena, Type *record, ClassSketch *sketch);

/* The last step of that: the room that it takes as a base, and the offsets of its virtual bases. */
void class_measure(Type *record, ClassSketch *sketch);
