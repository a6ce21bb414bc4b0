/* Compares enumerators and integer macros. They share one namespace, so that a constant may move
 * from one enum to another, or become a macro, without a finding. */
#include "base/words.h"
#include "diff/constant_conventions.h"
#include "diff/differ.h"
#include "model/cxx_names.h"
#include "model/interface.h"

#include <string.h>

static void add_entry(Arena *arena, Side *side, Named entry)
{
    Named *first = g_hash_table_lookup(side->by_name, entry.name);
    for (const Named *known = first; known; known = known->other)
        if (number_equal(known->value, entry.value))
            return;
    entry.header = entry.header ? entry.header : header_key(entry.place.file);
    entry.other = first;
    Named *kept = arena_copy(arena, &entry, sizeof entry);
    g_ptr_array_add(side->entries, kept);
    g_hash_table_insert(side->by_name, (void *)entry.name, kept);
}

/* Where headers give one name several values, each header answers for its own. */
static const Named *counterpart(const Constants *constants, const Named *old)
{
    const Named *first = g_hash_table_lookup(constants->new.by_name, old->name);
    const Named *equal = NULL;
    const Named *beside = NULL;
    for (const Named *new = first; new; new = new->other) {
        equal = number_equal(old->value, new->value) ? new : equal;
        if (old->header && old->header == new->header)
            beside = beside && number_equal(old->value, beside->value) ? beside : new;
    }
    bool was_single =
        !((const Named *)g_hash_table_lookup(constants->old.by_name, old->name))->other;
    return beside ? beside : equal ? equal : was_single || (first && first->other) ? first : NULL;
}

static Side side_of(Arena *arena, const Model *model)
{
    Side side = {arena_list(arena), arena_table(arena, g_str_hash, g_str_equal)};
    EACH (const Type, type, model->interface_types)
        for (uint32_t i = 0; type->kind == TYPE_ENUM && i < type->count; i++) {
            const Enumerator *enumerator = &type->enumerators[i];
            add_entry(arena, &side,
                      (Named){enumerator->name,
                              enumerator->value,
                              type,
                              {type->place.file,
                               enumerator->line ? enumerator->line : type->place.line, 0},
                              .signs = 0});
        }
    EACH (const Constant, constant, model->constants)
        add_entry(arena, &side,
                  (Named){constant->name, constant->value, NULL, constant->place, constant->signs,
                          .header = constant->header});
    return side;
}

static bool share_a_word(const char *name, const char *other)
{
    g_autofree char *words = g_strdelimit(g_strdup(other), "_0123456789", ' ');
    return name_has_word(name, words);
}

static Difference about(RuleId rule, const Named *constant, Fact fact)
{
    const Type *owner = constant->owner;
    return (Difference){rule, SUBJECT_CONSTANT, constant->name, .fact = fact,
                        .enumeration = !owner             ? NULL
                                       : type_name(owner) ? type_name(owner)
                                                          : owner->reference};
}

/* `new` is NULL for a constant that is gone. */
static void report(Differ *differ, RuleId rule, const Named *old, const Named *new, Place place)
{
    Difference change = about(rule, old, new ? FACT_VALUE : FACT_REMOVED);
    change.old = value_of_number(old->value);
    change.new = new ? value_of_number(new->value) : (FactValue){0};
    Finding *finding = differ_add(differ, place, change);
    if (finding->severity == SEVERITY_ERROR && old->owner && type_name(old->owner))
        findings_detail(differ->out, finding, "enum", "%s", type_name(old->owner));
}

/* The new enum in the old one's place: met at the same use, or holding its other constants. */
static const Type *successor_of(const Constants *constants, const Type *owner)
{
    const Type *successor = g_hash_table_lookup(constants->differ->enums, owner);
    for (uint32_t i = 0; !successor && i < owner->count; i++) {
        const Named *kept = g_hash_table_lookup(constants->new.by_name, owner->enumerators[i].name);
        successor = kept ? kept->owner : NULL;
    }
    return successor;
}

/* Two prefixed names with no word in common are one constant removed and its value reused. */
static bool may_be_renamed(const Named *old, const Named *new)
{
    const char *before = name_unscoped(old->name);
    const char *after = name_unscoped(new->name);
    return number_equal(old->value, new->value) &&
           (!strchr(before, '_') || !strchr(after, '_') || share_a_word(before, after));
}

static bool share_more_than_prefix(const char *name, const char *other)
{
    bool is_scoped = name_after_scope(name);
    name = name_unscoped(name);
    other = name_unscoped(other);
    size_t shared = 0;
    for (size_t i = 0; name[i] && name[i] == other[i]; i++)
        shared = name[i] == '_' ? i + 1 : shared;
    return (shared == 0 && !is_scoped) || share_a_word(name + shared, other + shared) ||
           strncmp(name + shared, other + shared, 3) == 0;
}

/* A new neighbour with the lost constant's value and another word in its name may be a new name for
 * it, or give the value another meaning. */
static void doubt_reuse(const Constants *constants, const Named *old, const Type *successor)
{
    EACH (const Named, added, constants->added)
        if (added->owner == successor && number_equal(old->value, added->value) &&
            (successor || (old->signs & added->signs & SIGN_IN_SERIES && strrchr(old->name, '_') &&
                           strncmp(old->name, added->name,
                                   (size_t)(strrchr(old->name, '_') - old->name) + 1) == 0)) &&
            !share_more_than_prefix(old->name, added->name) && !is_placeholder(old) &&
            !is_placeholder(added)) {
            Difference change = about(RULE_MEANING_CHANGED, old, FACT_REUSED);
            change.old = value_of_number(old->value);
            change.new = value_of_text(added->name);
            differ_add(constants->differ, added->place, change);
            return;
        }
}

static void compare_lost(Constants *constants, const Named *old)
{
    Differ *differ = constants->differ;
    const Type *successor = old->owner ? successor_of(constants, old->owner) : NULL;
    EACH (Named, added, constants->added)
        if (successor && added->owner == successor && may_be_renamed(old, added) &&
            g_hash_table_add(constants->renamed_to, added)) {
            Difference change = about(RULE_SOURCE_BREAK, old, FACT_NAME);
            change.old = value_of_text(old->name);
            change.new = value_of_text(added->name);
            differ_add(differ, added->place, change);
            doubt_reuse(constants, old, successor);
            return;
        }
    /* A binary shows only the enums that its exports reach, and never a macro. */
    bool shows =
        differ->same_evidence && differ->new->evidence == EVIDENCE_HEADERS && !differ->new->partial;
    if (!shows && (!successor || successor->incomplete))
        return;
    EACH (Named, added, constants->added)
        if (successor && added->owner == successor && number_equal(old->value, added->value) &&
            !is_placeholder(old) && !is_placeholder(added)) {
            Difference change = about(RULE_CONSTANT_CHANGED, old, FACT_REUSED);
            change.old = value_of_number(old->value);
            change.new = value_of_text(added->name);
            differ_add(differ, added->place, change);
            return;
        }
    if (model_definition(differ->new, old->name))
        return;
    report(differ, RULE_CONSTANT_REMOVED, old, NULL, successor ? successor->place : old->place);
    doubt_reuse(constants, old, NULL);
}

void compare_constants(Differ *differ)
{
    Arena *arena = differ->arena;
    Constants constants = {differ, side_of(arena, differ->old), side_of(arena, differ->new),
                           arena_table(arena, NULL, NULL), arena_list(arena)};
    EACH (Named, new, constants.new.entries)
        if (!g_hash_table_contains(constants.old.by_name, new->name))
            g_ptr_array_add(constants.added, new);
    EACH (const Named, old, constants.old.entries) {
        const Named *new = counterpart(&constants, old);
        /* An enum that only a private payload holds is private too. */
        if (old->owner && !g_hash_table_contains(differ->public_enums, old->owner))
            continue;
        if (!new)
            compare_lost(&constants, old);
        else if (!number_equal(old->value, new->value))
            report(differ, rule_for_value(&constants, old, new), old, new, new->place);
    }
    EACH (const Named, new, constants.added)
        if (differ->same_evidence && !differ->old->partial &&
            !model_definition(differ->old, new->name) &&
            !g_hash_table_contains(constants.renamed_to, new) &&
            (!new->owner || g_hash_table_contains(differ->public_enums, new->owner))) {
            Difference change = about(RULE_ADDED, new, FACT_ADDED);
            change.new = value_of_number(new->value);
            differ_add(differ, new->place, change);
        }
}
