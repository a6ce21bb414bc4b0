#include "model/type_lookup.h"

#include "model/cxx_names.h"

#include <string.h>

const char *name_without_scopes(const char *name)
{
    const char *bare = name_without_keyword(name);
    return intern_take(g_strdup_printf("%.*s%s", (int)(bare - name), name, name_unscoped(bare)));
}

/* Whether the scopes of `written` are among those of `full`, in order. */
static bool has_scopes_of(const char *full, const char *written)
{
    for (const char *next; name_after_scope(written) && (next = name_after_scope(full));
         full = next)
        if (strncmp(full, written, (size_t)(next - full)) == 0)
            written += next - full;
    return !name_after_scope(written);
}

/* A program leaves inline namespaces out of a name. A model does not record which those are, so a
 * name that fits no type may leave out any scope. */
GPtrArray *model_types_meant(const Model *model, const char *name)
{
    g_autoptr(GPtrArray) exact = model_types_named(model, name);
    if (exact->len > 0)
        return g_steal_pointer(&exact);
    GPtrArray *types = model_types_named(model, name_without_scopes(name));
    for (guint i = types->len; i-- > 0;)
        if (!has_scopes_of(type_name(types->pdata[i]), name_without_keyword(name)))
            g_ptr_array_remove_index(types, i);
    return types;
}

/* The parser needs the scopes to make an instance, and to enter the standard library. */
const char *name_for_headers(const char *name)
{
    return strpbrk(name, "<*?") || name_is_standard(name_without_keyword(name))
               ? name
               : name_without_scopes(name);
}

bool types_have_definition(const GPtrArray *types)
{
    EACH (const Type, type, types)
        if (!type_element(type)->incomplete)
            return true;
    return false;
}
