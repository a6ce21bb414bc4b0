#include "diff/constant_conventions.h"

#include "base/words.h"
#include "model/cxx_names.h"

#include <string.h>

static bool is_less(Number a, Number b)
{
    return a.negative != b.negative ? a.negative : a.bits < b.bits;
}

/* Whether the last word of `name`, or its singular, is in `other`: NUM_CODECS and CODEC_RAW. */
static bool is_named_after(const char *name, const char *other)
{
    g_autofree char *word = g_strdup(strrchr(name, '_') ? strrchr(name, '_') + 1 : name);
    if (name_has_word(other, word))
        return true;
    if (*word)
        word[strlen(word) - 1] = '\0';
    return name_has_word(other, word);
}

/* OPTION_MAX_THREADS and EVENT_END_OF_FILE are ordinary values, and so is a MAX that has a MIN
 * above the enum's start. */
static bool has_sentinel_name(const char *name, const Type *owner)
{
    name = name_unscoped(name);
    if (name_hints_at(name, HINT_COUNT))
        return true;
    if (!name_hints_at(name, HINT_BOUND))
        return false;
    if (!owner)
        return true;
    g_autoptr(GString) opposite = g_string_new(name);
    g_string_replace(opposite, "MAX", "MIN", 1);
    for (uint32_t i = 1; strcmp(opposite->str, name) != 0 && i < owner->count; i++)
        if (strcmp(name_unscoped(owner->enumerators[i].name), opposite->str) == 0 &&
            is_less(owner->enumerators[0].value, owner->enumerators[i].value))
            return false;
    const char *bare = name + strspn(name, "_");
    const char *last = strrchr(bare, '_');
    return !last || g_str_has_prefix(bare, "MAX_") || !last[1] ||
           name_hints_at(last, HINT_AFTER_BOUND) ||
           is_named_after(name, owner->enumerators[0].name) ||
           is_named_after(name, type_name(owner));
}

static bool share_prefix(const char *a, const char *b)
{
    size_t scope = (size_t)(name_unscoped(a) - a);
    if (scope > 0)
        return strncmp(a, b, scope) == 0;
    a += strspn(a, "_");
    return strncmp(a, b + strspn(b, "_"), strcspn(a, "_") + 1) == 0;
}

/* A macro counts a series only if the old series ended at it; otherwise it is a limit. */
static bool counts_series_of(const Constants *constants, const Named *old, const Named *added)
{
    if (!share_prefix(old->name, added->name) && !is_named_after(old->name, added->name))
        return false;
    EACH (const Named, other, constants->old.entries)
        if (other != old && old->value.bits - other->value.bits <= 1 &&
            share_prefix(added->name, other->name))
            return true;
    return false;
}

/* The last enumerator before the constant that is not another count. */
static const Enumerator *predecessor(const Constants *constants, const Named *constant)
{
    const Type *owner = constant->owner;
    const Enumerator *last = NULL;
    bool passed = false;
    for (const Enumerator *at = owner->enumerators; at < owner->enumerators + owner->count; at++) {
        passed |= strcmp(at->name, constant->name) == 0;
        /* A huge value at the end only fixes the enum's size. */
        if (has_sentinel_name(at->name, owner) ||
            (passed && (at->value.bits >= INT16_MAX || name_hints_at(at->name, HINT_UNUSED_VALUE))))
            continue;
        if (passed && is_less(constant->value, at->value) &&
            g_hash_table_contains(constants->old.by_name, at->name))
            return NULL;
        last = passed ? last : at;
    }
    return last;
}

static bool enum_count_moved(const Constants *constants, const Named *old, const Named *new)
{
    const Enumerator *before = predecessor(constants, old);
    const Enumerator *after = predecessor(constants, new);
    uint64_t appended = 0;
    EACH (const Named, added, constants->added)
        appended += added->owner == new->owner;
    return before && after && appended > 0 &&
           (new->value.bits - old->value.bits <= appended ||
            (old->value.bits == 2 * before->value.bits &&
             new->value.bits == 2 * after->value.bits &&
             !g_hash_table_contains(constants->old.by_name, after->name) &&
             !name_hints_at(old->name, HINT_MEASURE)) ||
            (new->value.bits - after->value.bits == old->value.bits - before->value.bits &&
             !g_hash_table_contains(constants->old.by_name, after->name) &&
             !name_hints_at(old->name, HINT_MEASURE)));
}

/* For a count the new constants take old..new-1; for a last value, old+1..new. A maximum of sizes
 * leaps. */
static bool macro_count_moved(const Constants *constants, const Named *old, const Named *new)
{
    /* The new members of its series may be for other targets. */
    if (g_str_has_suffix(old->name, "_NEXT") && !(old->signs & SIGN_IN_SERIES) &&
        is_less(old->value, new->value))
        return true;
    uint64_t appended = 0;
    bool ends_series = false;
    EACH (const Named, added, constants->added)
        if (!is_less(added->value, old->value) && !is_less(new->value, added->value) &&
            counts_series_of(constants, old, added)) {
            appended++;
            ends_series |= new->value.bits - added->value.bits <= 1;
        }
    return ends_series && (new->value.bits - old->value.bits <= appended ||
                           !name_hints_at(old->name, HINT_MEASURE));
}

/* The enumerator before the constant, where the constant is only another name for that. */
static const Enumerator *aliased_by(const Constants *constants, const Named *constant)
{
    const Enumerator *last = constant->owner ? predecessor(constants, constant) : NULL;
    return last && number_equal(last->value, constant->value) ? last : NULL;
}

static bool follows_newest(const Constants *constants, const Named *old, const Named *new)
{
    const Enumerator *newest = name_hints_at(old->name, HINT_NEWEST) && aliased_by(constants, old)
                                   ? aliased_by(constants, new)
                                   : NULL;
    return newest && !g_hash_table_contains(constants->old.by_name, newest->name);
}

static bool count_moved(const Constants *constants, const Named *old, const Named *new)
{
    return follows_newest(constants, old, new) ||
           (has_sentinel_name(old->name, old->owner) &&
            (old->owner && new->owner ? enum_count_moved(constants, old, new)
                                      : macro_count_moved(constants, old, new)));
}

/* Whether an enumerator's value is two or more of its enum's one-bit flags, and nothing else. */
static bool joins_enumerators(const Named *constant)
{
    uint64_t bits = constant->value.bits;
    uint64_t flags = 0;
    unsigned others = 0;
    for (uint32_t i = 0; constant->owner && i < constant->owner->count && others < 64; i++) {
        uint64_t value = constant->owner->enumerators[i].value.bits;
        flags |= value & (value - 1) ? 0 : value;
        others += (value & (value - 1)) != 0;
    }
    /* In 0, 1, 2, 3 the last is no mask. */
    return (bits & (bits - 1)) && !(bits & ~flags) &&
           (unsigned)__builtin_popcountll(flags) > others + 2;
}

static bool mask_widened(const Constants *constants, const Named *old, const Named *new)
{
    uint64_t gained = new->value.bits & ~old->value.bits;
    if ((old->value.bits & ~new->value.bits) ||
        !(((old->signs | new->signs) & SIGN_JOINS_FLAGS) || name_hints_at(old->name, HINT_MASK) ||
          joins_enumerators(old)))
        return false;
    uint64_t new_flags = 0;
    EACH (const Named, added, constants->added)
        if (!(added->value.bits & ~new->value.bits) &&
            (share_prefix(old->name, added->name) || (new->signs &SIGN_JOINS_FLAGS)))
            new_flags |= added->value.bits;
    /* Where the mask is all the low bits, the constants may number them. */
    EACH (const Named, added, constants->added)
        if (!(new->value.bits &(new->value.bits + 1)) && added->value.bits < 64 &&
            share_prefix(old->name, added->name))
            new_flags |= (uint64_t)1 << added->value.bits;
    return !(gained & ~new_flags);
}

bool describes_release(const Differ *differ, const char *name, unsigned signs)
{
    return differ_is_told(differ, CONVENTION_RELEASE_MACROS, name, NULL) ||
           (name_is_of_release(name) && !(signs & SIGN_IN_SERIES)) ||
           ((signs & SIGN_CONFIGURATION) &&
            (!name_hints_at(name, HINT_MEASURE) || strstr(name, "SIZEOF")));
}

/* A switch is 0 or 1 on both sides; FLAG_ENABLE_LOG going from 1 to 2 is a renumbered flag. */
static bool describes_build(const Differ *differ, const Named *old, const Named *new)
{
    bool is_switch = old->value.bits <= 1 && new->value.bits <= 1 &&
                     !(old->signs & SIGN_IN_SERIES) && name_hints_at(old->name, HINT_SWITCH);
    bool of_compiler = (new->signs &(SIGN_CONDITIONAL | SIGN_IN_SERIES)) == SIGN_CONDITIONAL &&
                       name_hints_at(old->name, HINT_COMPILER);
    return is_switch || of_compiler || strstr(old->name, "SIZEOF_") ||
           describes_release(differ, old->name, differ->old->of_format_1 ? new->signs : old->signs);
}

RuleId rule_for_value(const Constants *constants, const Named *old, const Named *new)
{
    const Differ *differ = constants->differ;
    /* 0xFFFFFFFFu and -1 are one bit pattern in the int that carries them. */
    if (old->value.negative != new->value.negative &&
        (old->value.bits == new->value.bits ||
         (old->value.bits ^ new->value.bits) == (uint64_t)UINT32_MAX << 32))
        return RULE_MEANING_CHANGED;
    if (old->owner ? differ_is_told(differ, CONVENTION_RELEASE_MACROS, old->name, NULL)
                   : describes_build(differ, old, new))
        return RULE_BUILD_MACRO;
    if (count_moved(constants, old, new) ||
        differ_is_told(differ, CONVENTION_COUNTS, old->name, NULL))
        return RULE_SENTINEL_MOVED;
    return mask_widened(constants, old, new) ? RULE_MASK_WIDENED : RULE_CONSTANT_CHANGED;
}

bool is_placeholder(const Named *constant)
{
    return has_sentinel_name(constant->name, constant->owner) ||
           name_hints_at(constant->name, HINT_UNUSED_VALUE);
}
