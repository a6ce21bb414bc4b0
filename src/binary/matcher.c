#include "binary/matcher.h"

#include "binary/units.h"
#include "model/cxx_names.h"

#include <string.h>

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
        /* clang may name the dispatcher of target_clones after the function, with a suffix. */
        const char *name = export->symbol->name;
        if (export->indirect && g_str_has_suffix(name, ".ifunc"))
            add_link(arena, matcher->by_name,
                     arena_printf(arena, "%.*s", (int)(strrchr(name, '.') - name), name), i);
        if (export->has_address)
            add_link(arena, matcher->by_address, &export->address, i);
    }
    return matcher;
}

/* A subprogram or variable that is being offered. */
typedef struct {
    Dwarf_Die *die;
    guint unit;
    bool function, declaration;
    bool mangled; /* its name holds its parameters, so any entry with it is the export's */
    bool placed, thread_local;
    Dwarf_Addr address;
} Offer;

static bool locate_function(Offer *offer)
{
    Dwarf_Addr base = 0;
    Dwarf_Addr end = 0;
    return dwarf_lowpc(offer->die, &offer->address) == 0 ||
           (dwarf_hasattr(offer->die, DW_AT_ranges) &&
            dwarf_ranges(offer->die, 0, &base, &offer->address, &end) > 0);
}

static bool locate_variable(Offer *offer)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    Dwarf_Attribute indexed;
    if (!dwarf_attr(offer->die, DW_AT_location, &attribute) ||
        dwarf_getlocation(&attribute, &operations, &count) != 0 || count == 0)
        return false;
    offer->address = operations->number;
    offer->thread_local = count == 2 && (operations[1].atom == DW_OP_form_tls_address ||
                                         operations[1].atom == DW_OP_GNU_push_tls_address);
    if (offer->thread_local)
        return operations->atom == DW_OP_const4u || operations->atom == DW_OP_const8u;
    return count == 1 &&
           (operations->atom == DW_OP_addr ||
            ((operations->atom == DW_OP_addrx || operations->atom == DW_OP_GNU_addr_index) &&
             dwarf_getlocation_attr(&attribute, operations, &indexed) == 0 &&
             dwarf_formaddr(&indexed, &offer->address) == 0));
}

/* In an object file, a thread-local variable's offset is not filled in yet. */
static bool is_at(const Offer *offer, const Export *export)
{
    return offer->placed && export->has_address && offer->address == export->address &&
           offer->function == (export->symbol->kind == SYMBOL_FUNCTION) &&
           offer->thread_local == export->symbol->thread_local &&
           (export->linked || !offer->thread_local);
}

/* A function with no type and no prototype is `void f()` only in a unit that records types. After
 * link-time optimisation, the unit that counts is that of the entry's origin. */
static bool records_type(const Offer *offer, Matching *matching)
{
    if (offer->function &&
        (offer->mangled ? offer->declaration : die_flag(offer->die, DW_AT_prototyped)))
        return true;
    /* A compiler's built-in function is declared with no types. */
    if (offer->function && offer->declaration)
        return false;
    Dwarf_Die origin = die_origin(offer->die);
    Dwarf_Die unit;
    if (!dwarf_diecu(&origin, &unit, NULL, NULL) || unit_language(&unit) == LANGUAGE_OTHER)
        return false;
    if (dwarf_hasattr_integrate(offer->die, DW_AT_type))
        return true;
    if (!offer->function || !die_name(offer->die))
        return false;
    if (matching->known_unit != unit.cu) {
        matching->known_unit = unit.cu;
        matching->records_types = unit_records_types(&unit);
    }
    return matching->records_types;
}

bool match_is_definition(const Match *match)
{
    return match->rank > BY_DECLARATION;
}

static bool beats(unsigned rank, guint unit, const Match *match)
{
    return rank > match->rank || (rank == match->rank && unit < match->unit);
}

void match_improve(Match *match, Match offered)
{
    if (beats(offered.rank, offered.unit, match)) {
        match->die = offered.die;
        match->rank = offered.rank;
        match->unit = offered.unit;
    }
    if (offered.resolver && (!match->resolver || offered.resolver_unit < match->resolver_unit)) {
        match->resolver = offered.resolver;
        match->resolver_unit = offered.resolver_unit;
    }
}

static void offer_by_address(const Matcher *matcher, const Offer *offer, Matching *matching)
{
    for (const Link *link = g_hash_table_lookup(matcher->by_address, &offer->address); link;
         link = link->next) {
        const Export *export = &g_array_index(matcher->exports, Export, link->export);
        if (is_at(offer, export) &&
            (export->indirect ||
             beats(BY_ADDRESS, offer->unit, &matching->matches[link->export])) &&
            records_type(offer, matching))
            match_improve(
                &matching->matches[link->export],
                export->indirect
                    ? (Match){.resolver = offer->die->addr, .resolver_unit = offer->unit}
                    : (Match){.die = offer->die->addr, .rank = BY_ADDRESS, .unit = offer->unit});
    }
}

/* 0 when the entry is not the export's, although it has its name. */
static unsigned rank_by_name(const Offer *offer, const Export *export, bool only_version)
{
    if (offer->function != (export->symbol->kind == SYMBOL_FUNCTION))
        return 0;
    if (is_at(offer, export))
        return export->indirect ? 0 : BY_BOTH;
    /* The name is the current version's, if there is one. A folded function has no address. */
    if (export->symbol->superseded)
        return only_version && !offer->declaration && !offer->placed ? BY_DECLARATION : 0;
    return (offer->declaration && !offer->mangled) || (offer->placed && export->symbol->version)
               ? BY_DECLARATION
               : BY_NAME;
}

static void offer_by_name(const Matcher *matcher, const char *name, const Offer *offer,
                          Matching *matching)
{
    const Link *first = name ? g_hash_table_lookup(matcher->by_name, name) : NULL;
    for (const Link *link = first; link; link = link->next) {
        Match *match = &matching->matches[link->export];
        unsigned rank = rank_by_name(offer, &g_array_index(matcher->exports, Export, link->export),
                                     !first->next);
        if (beats(rank, offer->unit, match) && die_flag(offer->die, DW_AT_external) &&
            records_type(offer, matching))
            match_improve(match,
                          (Match){.die = offer->die->addr, .rank = rank, .unit = offer->unit});
    }
}

void matcher_offer(const Matcher *matcher, Dwarf_Die *die, guint unit, Matching *matching)
{
    Offer offer = {.die = die,
                   .unit = unit,
                   .function = dwarf_tag(die) == DW_TAG_subprogram,
                   .declaration = dwarf_hasattr(die, DW_AT_declaration)};
    offer.placed =
        !offer.declaration && (offer.function ? locate_function(&offer) : locate_variable(&offer));
    const char *label = die_label(die);
    offer.mangled = label && name_is_mangled(label);
    if (offer.placed)
        offer_by_address(matcher, &offer, matching);
    if (!offer.mangled)
        offer_by_name(matcher, die_name(die), &offer, matching);
    offer_by_name(matcher, label, &offer, matching);
}
