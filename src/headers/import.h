/* Copies libclang's types into the model. */
#pragma once

#include "headers/gcc/dialect.h"
#include "model/model.h"
#include "clang/unit.h"

typedef struct {
    const Unit *unit;
    Dialect dialect;
    Model *model;
    GHashTable *declared;    /* canonical cursor -> Type */
    GHashTable *visits;      /* a record's cursor -> what one of its offsets costs libclang */
    GHashTable *builtins;    /* CXTypeKind -> Type */
    FileFilter *of_system;   /* the files of the C library, the compiler and the dependencies */
    GArray *postponed;       /* CXCursor: records so far only pointed to */
    GHashTable *definitions; /* the Type of each of those -> its CXCursor */
    Strings *uninstantiated; /* the instances of templates that the parser had no need to make */
    bool in_standard_class;  /* what such a class points to is of no account */
    const char *broken;      /* why nothing in the unit can be trusted, or NULL */
    unsigned depth;
} Importer;

Importer *importer_new(const Unit *unit, Model *model, FileFilter *of_system);
void importer_free(Importer *importer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Importer, importer_free)

/* The type with all that it holds by value. Records that it only points to stay incomplete. */
Type *import_type(Importer *importer, CXType type);

/* The same for a type that is pointed to, passed or returned. */
Type *import_mentioned(Importer *importer, CXType type);
Type *import_pointer_to(Importer *importer, Type *target);
/* Completes a record that was only pointed to so far. */
void import_complete(Importer *importer, const Type *record);

/* Completes the records that were only pointed to, and those that they point to. */
void import_pointees(Importer *importer);

/* Joined by commas; NULL where none has a name, and for a NULL function. */
const char *parameter_names(Arena *arena, CXCursor declaration, const Type *function);
