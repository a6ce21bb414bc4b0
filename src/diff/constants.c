/* Compares enumerators and integer macros. They share one namespace, so that a constant may move
 * from one enum to another, or become a macro, without a finding. */
#include "base/words.h"
#include "diff/differ.h"

#include <string.h>

typedef struct {
    const char *name;
    Number value;
    const Type *owner; /* NULL for a macro */
    Place place;
} Named;

typedef struct {
    GPtrArray *entries;
    GHashTable *by_name;
} Side;

static void add_entry(Arena *arena, Side *side, Named entry)
{
    if (g_hash_table_contains(side->by_name, entry.name))
        return;
    Named *kept = arena_copy(arena, &entry, sizeof entry);
    g_ptr_array_add(side->entries, kept);
    g_hash_table_insert(side->by_name, (void *)entry.name, kept);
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
                               enumerator->line ? enumerator->line : type->place.line, 0}});
        }
    EACH (const Constant, constant, model->constants)
        add_entry(arena, &side, (Named){constant->name, constant->value, NULL, constant->place});
    return side;
}

static bool is_less(Number a, Number b)
{
    return a.negative != b.negative ? a.negative : a.bits < b.bits;
}

static bool is_version_macro(const Side *side, const Named *entry)
{
    const char *name = entry->name;
    if (entry->owner || name_has_word(name, "err error bad invalid unsupported mismatch opt option "
                                            "attr info flag get cmd param prop len length size "
                                            "string bytes mask shift"))
        return false;
    /* WIRE_VERSION_2 names one version for good, so its value may not follow the release. */
    if (name_has_word(name, "version vernum ver vers subversion patchlevel revision soversion"))
        return !g_ascii_isdigit(name[strlen(name) - 1]);
    /* KEY_RELEASE is an event. LIB_RELEASE, beside LIB_MAJOR and LIB_MINOR, is a version. */
    const char *last = strrchr(name, '_');
    g_autofree char *major = last ? g_strdup_printf("%.*s_MAJOR", (int)(last - name), name) : NULL;
    g_autofree char *minor = last ? g_strdup_printf("%.*s_MINOR", (int)(last - name), name) : NULL;
    return last && name_has_word(last, "major minor micro patch release build rev date") &&
           g_hash_table_contains(side->by_name, major) &&
           g_hash_table_contains(side->by_name, minor);
}

/* A switch is 0 or 1 on both sides; FLAG_ENABLE_LOG going from 1 to 2 is a renumbered flag. */
static bool is_build_macro(const Named *old, const Named *new)
{
    const char *name = old->name;
    if (old->owner)
        return false;
    if (strstr(name, "SIZEOF_") || strstr(name, "_COMPILER_"))
        return true;
    return (name_has_word(name, "have want supports") || strstr(name, "_ENABLE_") ||
            strstr(name, "_BUILD_")) &&
           old->value.bits <= 1 && (!new || new->value.bits <= 1);
}

typedef struct {
    Differ *differ;
    Side old, new;
    GHashTable *renamed_to; /* new entries that stand for an old one */
    GPtrArray *added;
} Constants;

static bool share_a_word(const char *name, const char *other)
{
    g_autofree char *words = g_strdelimit(g_strdup(other), "_0123456789", ' ');
    return name_has_word(name, words);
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
    if (name_has_word(name, "last count num n nr sentinel total lastcode"))
        return true;
    if (!name_has_word(name, "max end"))
        return false;
    if (!owner)
        return true;
    g_autoptr(GString) opposite = g_string_new(name);
    g_string_replace(opposite, "MAX", "MIN", 1);
    for (uint32_t i = 1; strcmp(opposite->str, name) != 0 && i < owner->count; i++)
        if (strcmp(owner->enumerators[i].name, opposite->str) == 0 &&
            is_less(owner->enumerators[0].value, owner->enumerators[i].value))
            return false;
    const char *bare = name + strspn(name, "_");
    const char *last = strrchr(bare, '_');
    return !last || g_str_has_prefix(bare, "MAX_") || !last[1] ||
           name_has_word(last, "max end value values val id ids type types kind kinds index code "
                               "codes enum entry entries list marker") ||
           is_named_after(name, owner->enumerators[0].name) ||
           is_named_after(name, type_name(owner));
}

static bool share_prefix(const char *a, const char *b)
{
    return strncmp(a, b, strcspn(a, "_") + 1) == 0;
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

/* A count or an end marker that moved up because constants were appended below it. */
static bool is_moved_sentinel(const Constants *constants, const Named *old, const Named *new)
{
    if (!has_sentinel_name(old->name, old->owner) || !is_less(old->value, new->value))
        return false;
    for (uint32_t i = 0; old->owner && i < old->owner->count; i++) {
        const Enumerator *other = &old->owner->enumerators[i];
        if (is_less(old->value, other->value) && other->value.bits < INT16_MAX &&
            !has_sentinel_name(other->name, old->owner))
            return false;
    }
    /* For a count the new constants take old..new-1; for a last value, old+1..new. */
    EACH (const Named, added, constants->added)
        if (!is_less(added->value, old->value) && !is_less(new->value, added->value) &&
            (new->owner ? added->owner == new->owner
                        : new->value.bits - added->value.bits <= 1 &&
                              counts_series_of(constants, old, added)))
            return true;
    return false;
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

static void compare_value(Constants *constants, const Named *old, const Named *new)
{
    /* 0xFFFFFFFFu and -1 are one bit pattern in the int that carries them. */
    bool same_bits = old->value.negative != new->value.negative &&
                     (old->value.bits == new->value.bits ||
                      (old->value.bits ^ new->value.bits) == (uint64_t)UINT32_MAX << 32);
    RuleId rule = same_bits                                ? RULE_MEANING_CHANGED
                  : is_version_macro(&constants->old, old) ? RULE_COMPATIBLE_CHANGE
                  : is_build_macro(old, new)               ? RULE_BUILD_MACRO
                  : is_moved_sentinel(constants, old, new) ? RULE_SENTINEL_MOVED
                                                           : RULE_CONSTANT_CHANGED;
    report(constants->differ, rule, old, new, new->place);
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
    return number_equal(old->value, new->value) &&
           (!strchr(old->name, '_') || !strchr(new->name, '_') ||
            share_a_word(old->name, new->name));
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
            return;
        }
    /* A binary shows only the enums that its exports reach, and never a macro. */
    bool shows =
        differ->same_evidence && differ->new->evidence == EVIDENCE_HEADERS && !differ->new->partial;
    if (!shows && (!successor || successor->incomplete))
        return;
    if (is_version_macro(&constants->old, old) || is_build_macro(old, NULL))
        report(differ, RULE_BUILD_MACRO, old, NULL, old->place);
    else
        report(differ, RULE_CONSTANT_REMOVED, old, NULL, successor ? successor->place : old->place);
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
        const Named *new = g_hash_table_lookup(constants.new.by_name, old->name);
        /* An enum that only a private payload holds is private too. */
        if (old->owner && !g_hash_table_contains(differ->public_enums, old->owner))
            continue;
        if (!new)
            compare_lost(&constants, old);
        else if (!number_equal(old->value, new->value))
            compare_value(&constants, old, new);
    }
    EACH (const Named, new, constants.added)
        if (differ->same_evidence && !differ->old->partial &&
            !g_hash_table_contains(constants.renamed_to, new) &&
            (!new->owner || g_hash_table_contains(differ->public_enums, new->owner))) {
            Difference change = about(RULE_ADDED, new, FACT_ADDED);
            change.new = value_of_number(new->value);
            differ_add(differ, new->place, change);
        }
}
