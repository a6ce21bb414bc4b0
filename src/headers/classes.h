/* Reads what the definition of a C++ class has beside its data members. */
#pragma once

#include "headers/import.h"
#include "model/class.h"

/* Call it before the data members are added. */
void sketch_bases(Importer *importer, Type *record, CXCursor definition, ClassSketch *sketch);

/* Completes the record from the sketch. `fields` are its data members' cursors. */
void fill_class(Importer *importer, Type *record, CXCursor definition, const GArray *fields,
                ClassSketch *sketch);

bool field_shares_room(CXCursor field);

/* The member functions that the source declares, as CXCursor; those of an instance too. */
GArray *class_functions(CXCursor definition);
