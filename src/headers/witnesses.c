/* Each parse leaves a witness for each suspect that it has shown. That stands for any unit with the
 * same flags and the same tokens up to the suspect. In C it is enough that the declarations on
 * which the suspect rests are the same, so there it also has the closure, and a digest of every
 * other declaration of a name in that. In C++ any declaration may change what a later one means. */
#include "headers/witnesses.h"

#include "base/digest.h"
#include "base/list.h"
#include "headers/declared_names.h"
#include "headers/refused_calls.h"

#include <string.h>

/* The declarations of a name that have come before some place. */
typedef struct {
    Word name;
    uint32_t before; /* the number of the declaration at that place, or AT_SUSPECT */
    uint64_t digest;
} Rivals;

#define AT_SUSPECT UINT32_MAX

/* One more declaration of a name, in the current scan. */
typedef struct {
    uint32_t position;
    uint32_t previous; /* its place among the arrivals, counted from 1; or 0 */
    uint64_t digest;   /* of it and of those before */
} Arrival;

typedef struct Witness {
    struct Witness *other;
    const char *dialect;
    bool is_provisional;
    uint64_t prefix;
    uint32_t declaration_count, name_count;
    const uint32_t *declarations; /* by their numbers; NULL where it has no closure */
    const Rivals *rivals;
} Witness;

/* What is known of one declaration. */
typedef struct {
    uint32_t scan;     /* the last in which it came */
    uint32_t position; /* how many had come before it there */
    uint8_t suspicion;
    bool is_met, is_wanted, is_repeated;
    const Word *redeclared; /* ends with WORD_END; NULL where there are none */
    Witness *witnesses;
} Known;

typedef struct {
    uint32_t scan;
    uint32_t last;            /* as an Arrival's `previous` */
    const Witness *listed_in; /* the last that has it among its rivals */
} NameState;

struct Witnesses {
    Arena *arena;
    bool is_cxx;
    Marks marks;
    GArray *known;                /* Known, by the declaration's number */
    GArray *names;                /* NameState, by half of the Word */
    GPtrArray *wanted, *typedefs; /* Declaration */
    GArray *arrivals;             /* Arrival */
    uint32_t scan, position;
    uint64_t prefix; /* the digest of all that has come in the current scan */
    bool is_judged, trusts_provisional;
};

static GArray *zeroed_array(Arena *arena, guint item_bytes)
{
    return arena_own(arena, g_array_new(FALSE, TRUE, item_bytes), (GDestroyNotify)g_array_unref);
}

Witnesses *witnesses_new(Arena *arena, Lexicon *lexicon, bool is_cxx)
{
    Witnesses *witnesses = ARENA_NEW(arena, Witnesses);
    *witnesses = (Witnesses){
        arena,
        is_cxx,
        {lexicon, arena_own(arena, g_byte_array_new(), (GDestroyNotify)g_byte_array_unref)},
        zeroed_array(arena, sizeof(Known)),
        zeroed_array(arena, sizeof(NameState)),
        arena_list(arena),
        arena_list(arena),
        zeroed_array(arena, sizeof(Arrival)),
        .trusts_provisional = true};
    return witnesses;
}

static Known *known_of(const Witnesses *witnesses, const Occurrence *occurrence)
{
    return &g_array_index(witnesses->known, Known, occurrence->number);
}

static void meet(Witnesses *witnesses, const Declaration *declaration, Known *known)
{
    known->is_met = true;
    Word last = declaration->words[declaration->count - 1];
    if (declaration_has(declaration, WORD_TYPEDEF) &&
        (last == WORD_SEMICOLON || last == WORD_TEMPLATE))
        g_ptr_array_add(witnesses->typedefs, (void *)declaration);
    marks_add_refused(&witnesses->marks, declaration);
    Words names = witnesses->is_cxx ? (Words){0} : redeclared_names(declaration);
    for (uint32_t i = 0; i < names.count; i++)
        g_array_set_size(witnesses->names, MAX(witnesses->names->len, names.items[i] / 2 + 1));
    if (names.count > 0) {
        VECTOR_ADD(&names, WORD_END);
        known->redeclared = arena_copy(witnesses->arena, names.items, names.count * sizeof(Word));
    }
    g_free(names.items);
}

void witnesses_meet(Witnesses *witnesses, const ReplayedUnit *unit)
{
    for (uint32_t visit = 0; visit < unit->trace->visit_count; visit++) {
        const Stretch *stretch = unit->trace->visits[visit].stretch;
        for (const Occurrence *at = stretch->occurrences;
             at < stretch->occurrences + stretch->occurrence_count; at++) {
            if (at->number >= witnesses->known->len)
                g_array_set_size(witnesses->known, at->number + 1);
            Known *known = known_of(witnesses, at);
            known->is_repeated = known->is_met;
            if (!known->is_met)
                meet(witnesses, at->declaration, known);
            if (unit->is_wanted[visit] && !known->is_wanted)
                g_ptr_array_add(witnesses->wanted, (void *)at->declaration);
            known->is_wanted |= unit->is_wanted[visit];
        }
    }
}

static bool add_marks(Witnesses *witnesses, GHashTable *names)
{
    bool is_new = marks_add_names(&witnesses->marks, names) || !witnesses->is_judged;
    for (bool goes_on = !witnesses->is_judged; goes_on;) {
        goes_on = false;
        EACH (const Declaration, declaration, witnesses->typedefs)
            goes_on |= marks_follow_typedef(&witnesses->marks, declaration);
    }
    if (!witnesses->is_judged)
        marks_follow_refused(&witnesses->marks, witnesses->wanted);
    witnesses->is_judged = true;
    return is_new;
}

bool witnesses_mark(Witnesses *witnesses, GHashTable *names)
{
    if (!add_marks(witnesses, names))
        return false;
    bool has_grown = false;
    EACH (const Declaration, declaration, witnesses->wanted) {
        Known *known = &g_array_index(witnesses->known, Known, shared_number(declaration));
        unsigned suspicion = suspicion_of(&witnesses->marks, declaration, witnesses->is_cxx);
        if (may_make_refused_call(&witnesses->marks, declaration, witnesses->is_cxx))
            suspicion |= SUSPECT | SUSPECT_AT_END | SUSPECT_UNREAD;
        if (suspicion == known->suspicion)
            continue;
        /* An earlier parse may have skipped the bodies, or stopped too soon. */
        known->suspicion = (uint8_t)suspicion;
        known->witnesses = NULL;
        has_grown = true;
    }
    return has_grown;
}

static uint32_t last_arrival(const Witnesses *witnesses, Word name)
{
    const NameState *state = word_is_name(name) && name / 2 < witnesses->names->len
                                 ? &g_array_index(witnesses->names, NameState, name / 2)
                                 : NULL;
    return state && state->scan == witnesses->scan ? state->last : 0;
}

static const Arrival *arrival_at(const Witnesses *witnesses, uint32_t place)
{
    return place ? &g_array_index(witnesses->arrivals, Arrival, place - 1) : NULL;
}

static uint64_t digest_of(const Witnesses *witnesses, Word name, uint32_t before)
{
    const Arrival *arrival = arrival_at(witnesses, last_arrival(witnesses, name));
    while (arrival && before != AT_SUSPECT &&
           arrival->position >= g_array_index(witnesses->known, Known, before).position)
        arrival = arrival_at(witnesses, arrival->previous);
    return arrival ? arrival->digest : 0;
}

static void arrive(Witnesses *witnesses, const Occurrence *occurrence, Known *known)
{
    witnesses->prefix = digest_with(witnesses->prefix, occurrence->number);
    if (known->scan == witnesses->scan)
        return;
    known->scan = witnesses->scan;
    known->position = witnesses->position++;
    for (const Word *name = known->redeclared; name && *name != WORD_END; name++) {
        Arrival arrival = {
            known->position, last_arrival(witnesses, *name),
            digest_with(digest_of(witnesses, *name, AT_SUSPECT), occurrence->number)};
        g_array_append_val(witnesses->arrivals, arrival);
        g_array_index(witnesses->names, NameState, *name / 2) =
            (NameState){witnesses->scan, witnesses->arrivals->len, NULL};
    }
}

typedef void (*SuspectVisitor)(Witnesses *witnesses, const ReplayedUnit *unit, Suspect suspect,
                               void *context);

/* Goes through the unit, and stops at each suspect with all before it noted. */
static void scan(Witnesses *witnesses, const ReplayedUnit *unit, SuspectVisitor visitor,
                 void *context)
{
    Suspects last = {0};
    bool is_refused = false;
    witnesses->scan++;
    witnesses->position = 0;
    witnesses->prefix = 0;
    g_array_set_size(witnesses->arrivals, 0);
    for (uint32_t visit = 0; visit < unit->trace->visit_count; visit++) {
        const Stretch *stretch = unit->trace->visits[visit].stretch;
        is_refused |= stretch->is_refused;
        for (const Occurrence *at = stretch->occurrences;
             at < stretch->occurrences + stretch->occurrence_count; at++) {
            Known *known = known_of(witnesses, at);
            arrive(witnesses, at, known);
            /* Where no compiler gets further, the parser would understand no more than the replay.
             */
            bool is_unread = known->suspicion & SUSPECT_UNREAD;
            if (!known->suspicion || !unit->is_wanted[visit] || (is_unread && is_refused))
                continue;
            /* No other unit is known to be like this one. */
            if (is_unread)
                witnesses->prefix += (uintptr_t)unit;
            Suspect suspect = {visit, at, known->suspicion};
            /* Its other parts may have others between them. */
            if ((known->suspicion & SUSPECT_AT_END) || at->is_unfinished)
                VECTOR_ADD(&last, suspect);
            else
                visitor(witnesses, unit, suspect, context);
        }
    }
    for (uint32_t i = 0; i < last.count; i++)
        visitor(witnesses, unit, last.items[i], context);
    g_free(last.items);
}

static bool stands_for(const Witnesses *witnesses, const Witness *witness, const ReplayedUnit *unit)
{
    if (witness->is_provisional && !witnesses->trusts_provisional)
        return false;
    if (witness->dialect != unit->dialect)
        return false;
    if (witness->prefix == witnesses->prefix || !witness->declarations)
        return witness->prefix == witnesses->prefix;
    for (uint32_t i = 0; i < witness->declaration_count; i++)
        if (g_array_index(witnesses->known, Known, witness->declarations[i]).scan !=
            witnesses->scan)
            return false;
    for (const Rivals *at = witness->rivals; at < witness->rivals + witness->name_count; at++)
        if (digest_of(witnesses, at->name, at->before) != at->digest)
            return false;
    return true;
}

static void add_if_open(Witnesses *witnesses, const ReplayedUnit *unit, Suspect suspect,
                        void *context)
{
    for (const Witness *witness = known_of(witnesses, suspect.occurrence)->witnesses; witness;
         witness = witness->other)
        if (stands_for(witnesses, witness, unit))
            return;
    VECTOR_ADD((Suspects *)context, suspect);
}

void witnesses_find_open(Witnesses *witnesses, const ReplayedUnit *unit, Suspects *out)
{
    out->count = 0;
    scan(witnesses, unit, add_if_open, out);
}

typedef struct {
    const Suspects *shown;
    uint32_t next; /* among those */
    Closures *closures;
    bool is_provisional;
} Testimony;

typedef VECTOR(Rivals) RivalsList;

/* What a name means in a declaration depends on which of its rivals come before that. */
static void add_order(const Witnesses *witnesses, const Occurrence *part, RivalsList *rivals)
{
    uint32_t first = rivals->count;
    const Declaration *declaration = part->declaration;
    for (const Word *at = declaration->words; at < declaration->words + declaration->count; at++) {
        bool is_contested = last_arrival(witnesses, *at) != 0;
        for (uint32_t i = first; is_contested && i < rivals->count; i++)
            is_contested = rivals->items[i].name != *at;
        if (is_contested)
            VECTOR_ADD(rivals,
                       (Rivals){*at, part->number, digest_of(witnesses, *at, part->number)});
    }
}

static void add_rivals(Witnesses *witnesses, const Closure *closure, Witness *witness)
{
    const Words *names = &closure->names;
    RivalsList rivals = {0};
    for (uint32_t i = 0; i < closure->declarations.count; i++)
        if (known_of(witnesses, closure->declarations.items[i].occurrence)->scan == witnesses->scan)
            add_order(witnesses, closure->declarations.items[i].occurrence, &rivals);
    for (uint32_t i = 0; i < names->count; i++) {
        Word name = names->items[i];
        /* A name that nothing redeclares has the same digest in every unit. */
        NameState *state = word_is_name(name) && name / 2 < witnesses->names->len
                               ? &g_array_index(witnesses->names, NameState, name / 2)
                               : NULL;
        if (!state || state->listed_in == witness)
            continue;
        state->listed_in = witness;
        VECTOR_ADD(&rivals, (Rivals){name, AT_SUSPECT, digest_of(witnesses, name, AT_SUSPECT)});
    }
    witness->name_count = rivals.count;
    witness->rivals = arena_copy(witnesses->arena, rivals.items, rivals.count * sizeof(Rivals));
    g_free(rivals.items);
}

static void testify(Witnesses *witnesses, const ReplayedUnit *unit, Suspect suspect, void *context)
{
    Testimony *testimony = context;
    const Suspect *next = testimony->next < testimony->shown->count
                              ? &testimony->shown->items[testimony->next]
                              : NULL;
    if (!next || next->visit != suspect.visit || next->occurrence != suspect.occurrence)
        return;
    testimony->next++;
    Known *known = known_of(witnesses, suspect.occurrence);
    const Closure *closure =
        known->is_repeated && testimony->closures && !(suspect.suspicion & SUSPECT_UNREAD)
            ? closure_of(testimony->closures, unit->trace->visits[suspect.visit].file->real,
                         suspect.occurrence->first_line, suspect.occurrence->last_line)
            : NULL;
    Witness *witness = ARENA_NEW(witnesses->arena, Witness);
    *witness = (Witness){known->witnesses, unit->dialect, testimony->is_provisional,
                         .prefix = witnesses->prefix};
    known->witnesses = witness;
    if (!closure || !closure->is_whole)
        return;
    uint32_t *numbers =
        arena_alloc(witnesses->arena, closure->declarations.count * sizeof *numbers);
    witness->declarations = numbers;
    for (uint32_t i = 0; i < closure->declarations.count; i++) {
        const Occurrence *part = closure->declarations.items[i].occurrence;
        if (known_of(witnesses, part)->scan == witnesses->scan)
            numbers[witness->declaration_count++] = part->number;
    }
    add_rivals(witnesses, closure, witness);
}

void witnesses_add(Witnesses *witnesses, const ReplayedUnit *unit, const Suspects *shown,
                   Closures *closures, bool is_provisional)
{
    scan(witnesses, unit, testify, &(Testimony){shown, 0, closures, is_provisional});
}

void witnesses_withdraw_provisional(Witnesses *witnesses)
{
    witnesses->trusts_provisional = false;
}
