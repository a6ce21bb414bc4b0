/* Turns DIEs into the model's types.
 *
 * A named type that is only pointed to, passed or returned becomes a stub. So the types of one
 * unit can be compared with those of another without following pointers, and each named type is
 * opened once, whichever units repeat it. */
#pragma once

#include "binary/debug_info.h"
#include "binary/interner.h"
#include "binary/machine.h"
#include "binary/scopes.h"
#include "model/visibility.h"

typedef struct {
    Type *type;
    void *die;         /* a definition; NULL when only a declaration was seen */
    const char *alias; /* the typedef that names it, when it has no tag */
    bool is_class;     /* it is declared with that keyword */
} Stub;

typedef struct {
    Interner interner;
    const Machine *machine;
    const Visibility *visibility;        /* may be NULL */
    GHashTable *by_value, *by_reference; /* DIE address -> Type */
    GHashTable *files;
    Scopes *scopes;
    Dwarf_CU *last_unit;     /* the last whose language was asked for */
    GHashTable *instances;   /* the name of a template's instance -> its Type */
    GHashTable *hidden_tags; /* tag -> whether it is; see binary/hidden.h */
    /* Finds the definitions of a tag in any unit, by their position. May be NULL. */
    bool (*find_definition)(const void *context, const char *tag, guint position, Dwarf_Die *die);
    const void *context;
    GArray *stubs; /* Stub */
    unsigned depth;
    const char *problem; /* the first thing that could not be read */
    bool with_places;
    /* Stubs of one name are kept apart by the size and line of their definitions. */
    bool stubs_will_open;
    bool shares_cxx; /* a unit that names no language may be C++ */
    bool last_is_cxx;
} Expander;

Expander *expander_new(Model *model, const Machine *machine);
void expander_free(Expander *expander);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expander, expander_free)

/* Forgets which DIEs it has seen, to bound its memory. */
void expander_forget(Expander *expander);

/* The type with all that it holds by value. `alias` names a type with no tag, or is NULL. */
Type *expand_type(Expander *expander, Dwarf_Die *die, const char *alias);
/* The type that the entry's DW_AT_type names; void where it has none. */
Type *expand_type_of(Expander *expander, Dwarf_Die *die, bool by_value);
Type *expand_pointer_to(Expander *expander, Dwarf_Die *die);
Type *expand_void_pointer(Expander *expander);
/* A member or a base of a record. */
Member expand_member(Expander *expander, Dwarf_Die *die);
/* Steps through an entry's children, from a `child` that is all zero. */
bool expander_next_child(Expander *expander, Dwarf_Die *parent, Dwarf_Die *child);
bool expander_is_cxx(Expander *expander, Dwarf_Die *die);
/* With its scopes in C++; NULL when it has none. */
const char *expander_name(Expander *expander, Dwarf_Die *die);

/* The type of a subprogram, less its hidden parameters, or of a variable. */
Type *expand_symbol(Expander *expander, Dwarf_Die *die);
/* `void *(void)`, as the loader takes the resolver of an indirect function. */
Type *expander_resolver_type(Expander *expander);

Place expander_place(Expander *expander, Dwarf_Die *die);
