/* Compares enumerators and integer macros. They share one namespace, so that a constant may move
 * from one enum to another, or become a macro, without a finding. */
#include "base/words.h"
#include "check/differ.h"

#include <string.h>

typedef struct {
    const char *name;
    Number value;
    const Type *owner; /* NULL for a macro */
    Place place;
} Entry;

typedef struct {
    GPtrArray *entries;
    GHashTable *by_name;
} Side;

static void add_entry(Arena *arena, Side *side, Entry entry)
{
    if (g_hash_table_contains(side->by_name, entry.name))
        return;
    Entry *kept = arena_copy(arena, &entry, sizeof entry);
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
                      (Entry){enumerator->name,
                              enumerator->value,
                              type,
                              {type->place.file,
                               enumerator->line ? enumerator->line : type->place.line, 0}});
        }
    EACH (const Constant, constant, model->constants)
        add_entry(arena, &side, (Entry){constant->name, constant->value, NULL, constant->place});
    return side;
}

static bool is_less(Number a, Number b)
{
    return a.negative != b.negative ? a.negative : a.bits < b.bits;
}

static bool is_version_macro(const Side *side, const Entry *entry)
{
    const char *name = entry->name;
    if (entry->owner || name_has_word(name, "err error bad invalid unsupported mismatch opt option "
                                            "attr info flag get cmd param prop"))
        return false;
    if (name_has_word(name, "version vernum ver subversion patchlevel revision soversion"))
        return true;
    /* KEY_RELEASE is an event. LIB_RELEASE, beside LIB_MAJOR and LIB_MINOR, is a version. */
    const char *last = strrchr(name, '_');
    g_autofree char *major = last ? g_strdup_printf("%.*s_MAJOR", (int)(last - name), name) : NULL;
    g_autofree char *minor = last ? g_strdup_printf("%.*s_MINOR", (int)(last - name), name) : NULL;
    return last && name_has_word(last, "major minor micro patch release build rev") &&
           g_hash_table_contains(side->by_name, major) &&
           g_hash_table_contains(side->by_name, minor);
}

static bool is_build_macro(const Entry *entry)
{
    return !entry->owner &&
           (name_has_word(entry->name, "have want") || strstr(entry->name, "_ENABLE_") ||
            strstr(entry->name, "_BUILD_") || strstr(entry->name, "SIZEOF_")) &&
           (entry->value.bits <= 1 || strstr(entry->name, "SIZEOF_"));
}

typedef struct {
    Differ *differ;
    Side old, new;
    GHashTable *renamed_to; /* new entries that stand for an old one */
    GHashTable *broken;     /* (old enum) -> its finding, for changed and for removed constants */
    GPtrArray *added;
} Constants;

/* A count or an end marker that moved up because constants were appended below it. */
static bool is_moved_sentinel(const Constants *constants, const Entry *old, const Entry *new)
{
    if (!name_has_word(old->name, "max last count num end n nr sentinel total lastcode") ||
        !is_less(old->value, new->value))
        return false;
    for (uint32_t i = 0; old->owner && i < old->owner->count; i++)
        if (is_less(old->value, old->owner->enumerators[i].value) &&
            old->owner->enumerators[i].value.bits < INT16_MAX)
            return false;
    size_t prefix = strcspn(old->name, "_");
    EACH (const Entry, added, constants->added) {
        bool related =
            new->owner ? added->owner == new->owner : strncmp(added->name, old->name, prefix) == 0;
        /* For a count the new constants take old..new-1; for a last value, old+1..new. */
        if (related && !is_less(added->value, old->value) && !is_less(new->value, added->value) &&
            (new->owner || new->value.bits - added->value.bits <= 1))
            return true;
    }
    return false;
}

/* The constants of one enum that shift together are one change. */
static void report_broken(Constants *constants, RuleId rule, const Entry *old, Place place,
                          const char *what)
{
    Differ *differ = constants->differ;
    const char *key =
        old->owner ? arena_printf(differ->arena, "%d %s", rule, old->owner->reference) : NULL;
    Finding *first = key ? g_hash_table_lookup(constants->broken, key) : NULL;
    if (first) {
        differ_affects(differ, first, old->name);
        return;
    }
    first = DIFFER_ADD(differ, rule, old->name, place, "%s %s", old->name, what);
    if (key)
        g_hash_table_insert(constants->broken, (void *)key, first);
    if (old->owner && type_name(old->owner))
        findings_detail(differ->out, first, "enum", "%s", type_name(old->owner));
}

static void compare_value(Constants *constants, const Entry *old, const Entry *new)
{
    Differ *differ = constants->differ;
    char before[24];
    char after[24];
    const char *what =
        arena_printf(differ->arena, "changed from %s to %s", number_text(old->value, before),
                     number_text(new->value, after));
    /* 0xFFFFFFFFu and -1 are one bit pattern in the int that carries them. */
    bool same_bits = old->value.negative != new->value.negative &&
                     (old->value.bits == new->value.bits ||
                      (old->value.bits ^ new->value.bits) == (uint64_t)UINT32_MAX << 32);
    RuleId rule = same_bits                                ? RULE_MEANING_CHANGED
                  : is_version_macro(&constants->old, old) ? RULE_COMPATIBLE_CHANGE
                  : is_build_macro(old)                    ? RULE_BUILD_MACRO
                  : is_moved_sentinel(constants, old, new) ? RULE_SENTINEL_MOVED
                                                           : RULE_CONSTANT_CHANGED;
    if (rule == RULE_CONSTANT_CHANGED)
        report_broken(constants, rule, old, new->place, what);
    else
        DIFFER_ADD(differ, rule, old->name, new->place, "%s %s", old->name, what);
}

/* The new enum in the old one's place: met at the same use, or holding its other constants. */
static const Type *successor_of(const Constants *constants, const Type *owner)
{
    const Type *successor = g_hash_table_lookup(constants->differ->enums, owner);
    for (uint32_t i = 0; !successor && i < owner->count; i++) {
        const Entry *kept = g_hash_table_lookup(constants->new.by_name, owner->enumerators[i].name);
        successor = kept ? kept->owner : NULL;
    }
    return successor;
}

static void compare_lost(Constants *constants, const Entry *old)
{
    Differ *differ = constants->differ;
    const Type *successor = old->owner ? successor_of(constants, old->owner) : NULL;
    EACH (Entry, added, constants->added)
        if (successor && added->owner == successor && number_equal(added->value, old->value) &&
            g_hash_table_add(constants->renamed_to, added)) {
            DIFFER_ADD(differ, RULE_SOURCE_BREAK, old->name, added->place,
                       "%s is now named %s, with the same value", old->name, added->name);
            return;
        }
    /* A binary shows only the enums that its exports reach, and never a macro. */
    bool shows = differ->same_evidence && differ->new->evidence == EVIDENCE_HEADERS;
    if (!shows && (!successor || successor->incomplete))
        return;
    if (is_version_macro(&constants->old, old) || is_build_macro(old))
        DIFFER_ADD(differ, RULE_BUILD_MACRO, old->name, old->place, "%s is no longer defined",
                   old->name);
    else
        report_broken(constants, RULE_CONSTANT_REMOVED, old,
                      successor ? successor->place : old->place, "was removed");
}

void compare_constants(Differ *differ)
{
    Arena *arena = differ->arena;
    Constants constants = {differ,
                           side_of(arena, differ->old),
                           side_of(arena, differ->new),
                           arena_table(arena, NULL, NULL),
                           arena_table(arena, g_str_hash, g_str_equal),
                           arena_list(arena)};
    EACH (Entry, new, constants.new.entries)
        if (!g_hash_table_contains(constants.old.by_name, new->name))
            g_ptr_array_add(constants.added, new);
    EACH (const Entry, old, constants.old.entries) {
        const Entry *new = g_hash_table_lookup(constants.new.by_name, old->name);
        /* An enum that only a private payload holds is private too. */
        if (old->owner && !g_hash_table_contains(differ->public_enums, old->owner))
            continue;
        if (!new)
            compare_lost(&constants, old);
        else if (!number_equal(old->value, new->value))
            compare_value(&constants, old, new);
    }
    EACH (const Entry, new, constants.added)
        if (differ->same_evidence && !g_hash_table_contains(constants.renamed_to, new) &&
            (!new->owner || g_hash_table_contains(differ->public_enums, new->owner)))
            DIFFER_ADD(differ, RULE_ADDED, new->name, new->place, "the constant %s was added",
                       new->name);
}
