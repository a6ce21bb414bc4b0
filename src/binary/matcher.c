#include "binary/matcher.h"

enum {
    BY_DECLARATION = 1, /* all there is for code in assembly, and for indirect functions */
    BY_ADDRESS,         /* an alias */
    BY_NAME,            /* folded into an identical function, whose types may differ */
    BY_BOTH,
};

typedef struct Link {
    guint export;
    const struct Link *next;
} Link;

struct Matcher {
    const GArray *exports;
    GHashTable *by_name, *by_address; /* -> Link */
};

static void add_link(Arena *arena, GHashTable *table, const void *key, guint export)
{
    Link *link = ARENA_NEW(arena, Link);
    *link = (Link){export, g_hash_table_lookup(table, key)};
    g_hash_table_insert(table, (void *)key, link);
}

Matcher *matcher_new(Arena *arena, const GArray *exports)
{
    Matcher *matcher = ARENA_NEW(arena, Matcher);
    *matcher = (Matcher){exports, arena_table(arena, g_str_hash, g_str_equal),
                         arena_table(arena, g_int64_hash, g_int64_equal)};
    for (guint i = 0; i < exports->len; i++) {
        const Export *export = &g_array_index(exports, Export, i);
        add_link(arena, matcher->by_name, export->symbol->name, i);
        if (export->has_address)
            add_link(arena, matcher->by_address, &export->address, i);
    }
    return matcher;
}

static bool address_of(Dwarf_Die *die, bool function, Dwarf_Addr *address)
{
    Dwarf_Attribute attribute;
    Dwarf_Addr base = 0;
    Dwarf_Addr end = 0;
    if (function)
        return dwarf_lowpc(die, address) == 0 ||
               (dwarf_hasattr(die, DW_AT_ranges) && dwarf_ranges(die, 0, &base, address, &end) > 0);
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    Dwarf_Attribute indexed;
    if (!dwarf_attr(die, DW_AT_location, &attribute) ||
        dwarf_getlocation(&attribute, &operations, &count) != 0 || count != 1)
        return false;
    *address = operations->number;
    return operations->atom == DW_OP_addr ||
           ((operations->atom == DW_OP_addrx || operations->atom == DW_OP_GNU_addr_index) &&
            dwarf_getlocation_attr(&attribute, operations, &indexed) == 0 &&
            dwarf_formaddr(&indexed, address) == 0);
}

void match_improve(Match *match, Match offered)
{
    if (offered.rank > match->rank || (offered.rank == match->rank && offered.unit < match->unit))
        *match = offered;
}

static void offer_by_name(const Matcher *matcher, const char *name, Dwarf_Die *die, Match offered,
                          const Dwarf_Addr *address, Match *matches)
{
    bool function = dwarf_tag(die) == DW_TAG_subprogram;
    for (const Link *link = name ? g_hash_table_lookup(matcher->by_name, name) : NULL; link;
         link = link->next) {
        const Export *export = &g_array_index(matcher->exports, Export, link->export);
        Match match = offered;
        if (address && export->has_address && *address == export->address)
            match.rank = BY_BOTH;
        else if (export->symbol->superseded)
            continue; /* the name is the current version's */
        else if (address && export->symbol->version)
            match.rank = BY_DECLARATION;
        if ((export->symbol->kind == SYMBOL_FUNCTION) != function ||
            match.rank < matches[link->export].rank ||
            (match.rank == matches[link->export].rank && match.unit >= matches[link->export].unit))
            continue;
        /* A compiler's built-in function is declared with no types. */
        if (die_flag(die, DW_AT_external) &&
            (offered.rank != BY_DECLARATION || !function || die_flag(die, DW_AT_prototyped)))
            matches[link->export] = match;
    }
}

void matcher_offer(const Matcher *matcher, Dwarf_Die *die, guint unit, Match *matches)
{
    bool function = dwarf_tag(die) == DW_TAG_subprogram;
    bool declaration = dwarf_hasattr(die, DW_AT_declaration);
    Dwarf_Addr address = 0;
    bool placed = !declaration && address_of(die, function, &address);
    for (const Link *link = placed ? g_hash_table_lookup(matcher->by_address, &address) : NULL;
         link; link = link->next)
        if ((g_array_index(matcher->exports, Export, link->export).symbol->kind ==
             SYMBOL_FUNCTION) == function)
            match_improve(&matches[link->export], (Match){die->addr, BY_ADDRESS, unit});

    Match offered = {die->addr, declaration ? BY_DECLARATION : BY_NAME, unit};
    Dwarf_Attribute attribute;
    const char *label = dwarf_formstring(dwarf_attr_integrate(die, DW_AT_linkage_name, &attribute));
    /* A mangled name's parameters are C++'s business. */
    if (label && g_str_has_prefix(label, "_Z"))
        return;
    offer_by_name(matcher, die_name(die), die, offered, placed ? &address : NULL, matches);
    offer_by_name(matcher, label, die, offered, placed ? &address : NULL, matches);
}
