/* Keeps one copy of each distinct type. A library repeats its types in every unit. */
#pragma once

#include "model/model.h"

typedef struct {
    Model *model;
    GHashTable *types;
} Interner;

Interner interner_new(Model *model);
void interner_clear(Interner *interner);

/* The model's type that equals `type` member by member. It is added, with copies of its strings
 * and arrays, when there is none. Types that it refers to must be interned already. Of its place
 * only the line counts. */
Type *intern_type(Interner *interner, const Type *type);
