#include "binary/scopes.h"

#include "base/arena.h"
#include "base/limits.h"
#include "binary/die.h"

#include <string.h>

typedef struct Scope {
    Dwarf_Die die;
    const void *end; /* of its children; NULL for that of its parent */
    GArray *inner;   /* Scope, in the order of their addresses; NULL until it is entered */
    const char *name;
} Scope;

struct Scopes {
    Arena *arena;
    GHashTable *units; /* Dwarf_CU -> Scope */
    GStringChunk *names;
    GString *text;
    unsigned depth;
};

Scopes *scopes_new(void)
{
    Scopes *scopes = g_new(Scopes, 1);
    *scopes = (Scopes){arena_new(), g_hash_table_new(NULL, NULL), g_string_chunk_new(1 << 16),
                       g_string_new(""), 0};
    return scopes;
}

void scopes_free(Scopes *scopes)
{
    arena_free(scopes->arena);
    g_hash_table_unref(scopes->units);
    g_string_chunk_free(scopes->names);
    g_string_free(scopes->text, TRUE);
    g_free(scopes);
}

void scopes_forget(Scopes *scopes)
{
    if (g_hash_table_size(scopes->units) == 0)
        return;
    g_hash_table_remove_all(scopes->units);
    arena_free(scopes->arena);
    scopes->arena = arena_new();
}

bool tag_is_record(int tag)
{
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

static void enter(Scopes *scopes, Scope *scope)
{
    scope->inner = arena_own(scopes->arena, g_array_new(FALSE, FALSE, sizeof(Scope)),
                             (GDestroyNotify)g_array_unref);
    Dwarf_Die child;
    for (int status = dwarf_child(&scope->die, &child); status == 0;) {
        Scope inner = {.die = child};
        int tag = dwarf_tag(&child);
        status = dwarf_siblingof(&child, &child);
        inner.end = status == 0 ? child.addr : NULL;
        if ((tag == DW_TAG_namespace || tag_is_record(tag)) && dwarf_haschildren(&inner.die) > 0)
            g_array_append_val(scope->inner, inner);
    }
}

static Scope *holder_in(const Scope *scope, const void *address)
{
    guint low = 0;
    for (guint high = scope->inner->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(scope->inner, Scope, middle).die.addr < address)
            low = middle + 1;
        else
            high = middle;
    }
    Scope *last = low > 0 ? &g_array_index(scope->inner, Scope, low - 1) : NULL;
    return last && (!last->end || address < last->end) ? last : NULL;
}

/* NULL at the top of a unit. */
static Scope *scope_of(Scopes *scopes, Dwarf_Die *die)
{
    Dwarf_Die declaration = die_declaration(die);
    Scope *unit = g_hash_table_lookup(scopes->units, declaration.cu);
    if (!unit) {
        unit = ARENA_NEW(scopes->arena, Scope);
        if (!dwarf_diecu(&declaration, &unit->die, NULL, NULL))
            return NULL;
        g_hash_table_insert(scopes->units, declaration.cu, unit);
    }
    Scope *scope = unit;
    for (Scope *inner = unit; inner; inner = holder_in(scope, declaration.addr)) {
        scope = inner;
        if (!scope->inner)
            enter(scopes, scope);
    }
    return scope == unit ? NULL : scope;
}

static void respell(GString *text)
{
    static const char *const spellings[][2] = {{"long long unsigned int", "unsigned long long"},
                                               {"long unsigned int", "unsigned long"},
                                               {"short unsigned int", "unsigned short"},
                                               {"long int", "long"},
                                               {"short int", "short"},
                                               {" >", ">"},
                                               {" *", "*"},
                                               {" &", "&"}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (strstr(text->str, spellings[i][0]))
            g_string_replace(text, spellings[i][0], spellings[i][1], 0);
}

static const char *name_of_scope(Scopes *scopes, Scope *scope)
{
    if (scope && !scope->name && scopes->depth < LIMIT_TYPE_DEPTH) {
        Dwarf_Die die = scope->die;
        Dwarf_Die defined;
        Dwarf_Attribute link;
        /* With type units, a class that is only a scope here has its name in its own unit. */
        if (!die_name(&die) &&
            dwarf_formref_die(dwarf_attr(&die, DW_AT_signature, &link), &defined))
            die = defined;
        scopes->depth++;
        scope->name = die_name(&die) ? scopes_name(scopes, &die)
                      : dwarf_tag(&die) == DW_TAG_namespace
                          ? scopes_name_beside(scopes, &die, "(anonymous namespace)")
                          : name_of_scope(scopes, scope_of(scopes, &die));
        scopes->depth--;
    }
    return scope ? scope->name : NULL;
}

const char *scopes_name_beside(Scopes *scopes, Dwarf_Die *die, const char *name)
{
    const char *outer = name_of_scope(scopes, scope_of(scopes, die));
    g_string_assign(scopes->text, name);
    if (strchr(name, '<'))
        respell(scopes->text);
    if (outer)
        g_string_prepend(g_string_prepend(scopes->text, "::"), outer);
    return g_string_chunk_insert_const(scopes->names, scopes->text->str);
}

const char *scopes_name(Scopes *scopes, Dwarf_Die *die)
{
    const char *name = die_name(die);
    return name ? scopes_name_beside(scopes, die, name) : NULL;
}

bool scopes_class_of(Scopes *scopes, Dwarf_Die *die, Dwarf_Die *class)
{
    Scope *scope = scope_of(scopes, die);
    if (scope)
        *class = scope->die;
    return scope && tag_is_record(dwarf_tag(class));
}
