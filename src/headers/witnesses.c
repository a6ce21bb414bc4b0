/* Two units give a declaration the same layouts if they have the same flags, and the declarations
 * that it rests on expand to the same tokens in both. So each parse leaves a witness for each
 * suspect that it has shown: the closure, and a digest of every other declaration of a name in it.
 * A unit in which all of that is the same when the suspect comes needs no parse for it. */
#include "headers/witnesses.h"

#include "base/list.h"
#include "headers/declared_names.h"

#include <string.h>

typedef struct {
    Word name;
    uint64_t digest;
} Rivals;

typedef struct Witness {
    struct Witness *other;
    const ReplayedUnit *unit;
    bool is_provisional;
    uint32_t declaration_count, name_count;
    const uint32_t
        *declarations; /* by their numbers; NULL where it stands for its own unit alone */
    const Rivals *rivals;
} Witness;

/* What is known of one declaration. */
typedef struct {
    uint32_t scan; /* the last in which it came */
    uint8_t suspicion;
    bool is_met, is_wanted, is_repeated;
    const Word *redeclared; /* ends with WORD_END; NULL where there are none */
    Witness *witnesses;
} Known;

typedef struct {
    uint32_t scan;
    uint64_t digest;
    const Witness *listed_in; /* the last that has it among its rivals */
} NameState;

struct Witnesses {
    Arena *arena;
    Lexicon *lexicon;
    bool is_cxx;
    Marks marks;
    GArray *known;                /* Known, by the declaration's number */
    GArray *names;                /* NameState, by half of the Word */
    GPtrArray *wanted, *typedefs; /* Declaration */
    uint32_t scan;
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
        lexicon,
        is_cxx,
        {lexicon, arena_own(arena, g_byte_array_new(), (GDestroyNotify)g_byte_array_unref)},
        zeroed_array(arena, sizeof(Known)),
        zeroed_array(arena, sizeof(NameState)),
        arena_list(arena),
        arena_list(arena),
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
    if (declaration_has(declaration, WORD_TYPEDEF) &&
        declaration->words[declaration->count - 1] == WORD_SEMICOLON)
        g_ptr_array_add(witnesses->typedefs, (void *)declaration);
    Words names = redeclared_names(declaration, witnesses->is_cxx);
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
    bool is_new = !witnesses->is_judged;
    GHashTableIter each;
    const char *name = NULL;
    void *marks = NULL;
    for (g_hash_table_iter_init(&each, names);
         g_hash_table_iter_next(&each, (void **)&name, &marks);)
        is_new |= marks_add(&witnesses->marks, lexicon_word_of(witnesses->lexicon, name),
                            GPOINTER_TO_UINT(marks));
    for (bool goes_on = !witnesses->is_judged; goes_on;) {
        goes_on = false;
        EACH (const Declaration, declaration, witnesses->typedefs)
            goes_on |= marks_follow_typedef(&witnesses->marks, declaration);
    }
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
        if (suspicion == known->suspicion)
            continue;
        /* An earlier parse may have skipped the bodies, or stopped too soon. */
        known->suspicion = (uint8_t)suspicion;
        known->witnesses = NULL;
        has_grown = true;
    }
    return has_grown;
}

static uint64_t digest_of(const Witnesses *witnesses, Word name)
{
    const NameState *state = name / 2 < witnesses->names->len
                                 ? &g_array_index(witnesses->names, NameState, name / 2)
                                 : NULL;
    return state && state->scan == witnesses->scan ? state->digest : 0;
}

static void arrive(Witnesses *witnesses, const Occurrence *occurrence, Known *known)
{
    for (const Word *name = known->redeclared;
         name && known->scan != witnesses->scan && *name != WORD_END; name++) {
        uint64_t digest =
            (digest_of(witnesses, *name) + occurrence->number + 1) * 0x9e3779b97f4a7c15U;
        g_array_index(witnesses->names, NameState, *name / 2) =
            (NameState){witnesses->scan, digest ^ digest >> 29, NULL};
    }
    known->scan = witnesses->scan;
}

typedef void (*SuspectVisitor)(Witnesses *witnesses, const ReplayedUnit *unit, Suspect suspect,
                               void *context);

/* Goes through the unit, and stops at each suspect with all before it noted. */
static void scan(Witnesses *witnesses, const ReplayedUnit *unit, SuspectVisitor visitor,
                 void *context)
{
    Suspects last = {0};
    witnesses->scan++;
    for (uint32_t visit = 0; visit < unit->trace->visit_count; visit++) {
        const Stretch *stretch = unit->trace->visits[visit].stretch;
        for (const Occurrence *at = stretch->occurrences;
             at < stretch->occurrences + stretch->occurrence_count; at++) {
            Known *known = known_of(witnesses, at);
            arrive(witnesses, at, known);
            if (!known->suspicion || !unit->is_wanted[visit])
                continue;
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
    if (witness->unit == unit || !witness->declarations || witness->unit->dialect != unit->dialect)
        return witness->unit == unit;
    for (uint32_t i = 0; i < witness->declaration_count; i++)
        if (g_array_index(witnesses->known, Known, witness->declarations[i]).scan !=
            witnesses->scan)
            return false;
    for (uint32_t i = 0; i < witness->name_count; i++)
        if (digest_of(witnesses, witness->rivals[i].name) != witness->rivals[i].digest)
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

static void add_rivals(Witnesses *witnesses, const Words *names, Witness *witness)
{
    VECTOR(Rivals) rivals = {0};
    for (uint32_t i = 0; i < names->count; i++) {
        Word name = names->items[i];
        /* A name that nothing redeclares has the same digest in every unit. */
        NameState *state = word_is_name(name) && name / 2 < witnesses->names->len
                               ? &g_array_index(witnesses->names, NameState, name / 2)
                               : NULL;
        if (!state || state->listed_in == witness)
            continue;
        state->listed_in = witness;
        VECTOR_ADD(&rivals, (Rivals){name, digest_of(witnesses, name)});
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
        known->is_repeated
            ? closure_of(testimony->closures, unit->trace->visits[suspect.visit].file->real,
                         suspect.occurrence->first_line, suspect.occurrence->last_line)
            : NULL;
    Witness *witness = ARENA_NEW(witnesses->arena, Witness);
    *witness = (Witness){known->witnesses, unit, .is_provisional = testimony->is_provisional};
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
    add_rivals(witnesses, &closure->names, witness);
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
