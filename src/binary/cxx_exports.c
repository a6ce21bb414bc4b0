#include "binary/cxx_exports.h"

#include "base/roles.h"
#include "binary/hidden.h"
#include "model/cxx_names.h"

#include <string.h>

typedef struct {
    Symbol *symbol;
    CxxName name;
} Named;

struct CxxExports {
    Arena *arena;
    GPtrArray *all;        /* Named */
    GHashTable *defined;   /* the scopes of the strong symbols */
    GHashTable *outermost; /* the first scope of each of those; "" for the global one */
};

static const char *outermost_of(Arena *arena, const char *name)
{
    const char *rest = name_after_scope(name);
    return rest ? arena_printf(arena, "%.*s", (int)(rest - name), name) : "";
}

bool cxx_exports_share_scope(const CxxExports *exports, const char *name)
{
    return g_hash_table_contains(exports->outermost, outermost_of(exports->arena, name));
}

CxxExports *cxx_exports_new(Arena *arena, Model *model, guint first)
{
    CxxExports *exports = ARENA_NEW(arena, CxxExports);
    *exports = (CxxExports){arena, arena_list(arena), arena_table(arena, g_str_hash, g_str_equal),
                            arena_table(arena, g_str_hash, g_str_equal)};
    for (guint i = first; i < model->symbols->len; i++) {
        Symbol *symbol = model->symbols->pdata[i];
        if (!name_is_mangled(symbol->name))
            continue;
        Named named = {symbol, cxx_name(arena, symbol->name)};
        g_ptr_array_add(exports->all, arena_copy(arena, &named, sizeof named));
        if (symbol->copy != COPY_NONE || named.name.is_instance)
            continue;
        g_hash_table_add(exports->defined, (void *)named.name.scope);
        g_hash_table_add(exports->outermost, (void *)outermost_of(arena, named.name.path));
        if (strcmp(named.name.own, named.name.scope) == 0)
            g_hash_table_add(exports->outermost, "");
    }
    /* The standard library's code is of no account in any library but its own. */
    if (!g_hash_table_contains(exports->outermost, "std::"))
        EACH (const Named, named, exports->all)
            if (named->symbol->copy != COPY_NONE && name_is_standard(named->name.path)) {
                named->symbol->copy = COPY_SURE;
                named->symbol->undeclared = true;
            }
    return exports;
}

static void find_class(Expander *expander, const Named *named)
{
    Dwarf_Die class;
    named->symbol->undeclared |= expander->visibility && tag_is_hidden(expander, named->name.scope);
    if (!named->symbol->undeclared && name_artifact(named->symbol->name) != ARTIFACT_THUNK &&
        expander->find_definition(expander->context, named->name.scope, 0, &class))
        named->symbol->owner = expand_pointer_to(expander, &class);
}

/* A vtable is made only where the class's first virtual function that is not inline is defined. */
static Copy copy_of_class_data(const CxxExports *exports, const char *class, GHashTable *keyed,
                               bool with_types)
{
    if (g_hash_table_contains(keyed, class))
        return COPY_NONE;
    return (!with_types && g_hash_table_contains(exports->defined, class)) ||
                   g_hash_table_contains(exports->outermost, "std::")
               ? COPY_LIKELY
               : COPY_SURE;
}

void cxx_exports_finish(const CxxExports *exports, Expander *expander)
{
    g_autoptr(GHashTable) keyed = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const Named, named, exports->all) {
        Symbol *symbol = named->symbol;
        /* Only a virtual destructor has the variant that deletes. */
        symbol->is_virtual |= g_str_has_suffix(symbol->name, "D0Ev") && *named->name.own == '~';
        if (symbol->is_virtual && symbol->copy == COPY_NONE)
            g_hash_table_add(keyed, (void *)named->name.scope);
    }
    EACH (const Named, named, exports->all) {
        Symbol *symbol = named->symbol;
        Artifact artifact = name_artifact(symbol->name);
        bool is_of_class = artifact == ARTIFACT_VTABLE || artifact == ARTIFACT_OF_CLASS;
        if (expander && (is_of_class || artifact == ARTIFACT_THUNK) && !symbol->undeclared)
            find_class(expander, named);
        if (symbol->copy != COPY_LIKELY || named->name.is_instance)
            continue;
        /* A function in a source file is weak by an attribute, or is inline for that file alone. */
        bool in_source = symbol->place.file && role_is_source(path_role(symbol->place.file)) &&
                         !symbol->undeclared;
        symbol->copy = is_of_class
                           ? copy_of_class_data(exports, named->name.scope, keyed, expander != NULL)
                       : in_source ? COPY_LIKELY
                                   : COPY_SURE;
    }
}
