/* C++ names: mangled, demangled and scoped. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

bool name_is_mangled(const char *symbol);

/* The symbol as its source spells it, interned. Any other name is returned as it is. A version
 * after an @ is kept. */
const char *name_demangled(const char *symbol);

/* What a compiler makes of its own accord. */
typedef enum {
    ARTIFACT_NONE,
    ARTIFACT_VTABLE,
    ARTIFACT_OF_CLASS,    /* type information, or a table for its constructors */
    ARTIFACT_THUNK,       /* another entry to a function */
    ARTIFACT_OF_VARIABLE, /* a guard, an initializer, or a function's static variable */
} Artifact;

Artifact name_artifact(const char *symbol);

/* The parts of a mangled name. Those of an artifact are of what it was made for. */
typedef struct {
    const char *path;       /* "ns::Box<int>::get", with no result type and no parameters */
    const char *scope;      /* "ns::Box<int>"; the class itself for its vtable; "" for none */
    const char *own;        /* "get", with no template arguments and no tags */
    const char *parameters; /* "(int) const"; "" for an object */
    bool is_instance;       /* it, or its scope, is made from a template */
} CxxName;

CxxName cxx_name(Arena *arena, const char *symbol);

/* The name past its first scope, or NULL where it has none. Points into `name`. */
const char *name_after_scope(const char *name);
/* The same past all its scopes, or else the name itself. */
const char *name_unscoped(const char *name);

/* The name with no template arguments and no ABI tags: "ns::Box::get". */
const char *name_of_template(Arena *arena, const char *name);

/* Whether it is in the standard library's namespace, or one reserved for the compiler. */
bool name_is_standard(const char *name);
