/* The scopes of C++ entries. libdw knows no entry's parent, so each scope on the way to one is
 * indexed when it is first entered. One thread uses it at a time. */
#pragma once

#include <elfutils/libdw.h>
#include <glib.h>
#include <stdbool.h>

typedef struct Scopes Scopes;

Scopes *scopes_new(void);
void scopes_free(Scopes *scopes);
/* Forgets the units that it has seen, to bound its memory. Names stay valid. */
void scopes_forget(Scopes *scopes);

/* The entry's name with its scopes, spelled alike for gcc and clang; NULL when it has none. It
 * lives as long as `scopes`. */
const char *scopes_name(Scopes *scopes, Dwarf_Die *die);

/* `name` in the scope that declares the entry. */
const char *scopes_name_beside(Scopes *scopes, Dwarf_Die *die, const char *name);

/* The class that declares the entry; false where a namespace or the unit does. */
bool scopes_class_of(Scopes *scopes, Dwarf_Die *die, Dwarf_Die *class);

bool tag_is_record(int tag);
