/* Compares two structs or unions member by member, and reports the worst change once. */
#include "base/words.h"
#include "diff/differ.h"
#include "model/layout.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Differ *differ;
    const Type *old, *new;
    const char *name;
    const Step *step;
    const Pad *pad;                        /* of the old record, when it is a wrapper */
    GArray *old_members, *new_members;     /* flat */
    GHashTable *old_by_name, *new_by_name; /* -> Member */
    GHashTable *taken;                     /* new members that stand for an old one */
    Finding *inherited;                    /* a break inside a member, which moves what follows */
    Finding *broken;
    GPtrArray *further; /* other breaks, in words */
    GPtrArray *mild;    /* Mild: reported only where nothing breaks */
} Records;

typedef struct {
    RuleId rule;
    const char *subject, *message;
    Place place;
} Mild;

static bool ends_with_word(const char *name, const char *words)
{
    size_t end = strlen(name);
    while (end > 0 && !g_ascii_isalpha(name[end - 1]))
        end--;
    while (end > 0 && g_ascii_isalpha(name[end - 1]) &&
           !(g_ascii_isupper(name[end]) && g_ascii_islower(name[end - 1])))
        end--;
    return name_has_word(name + end, words);
}

/* Bytes that programs do not use by name. `left_padding` is a real member; `ss_padding[118]` not.
 */
static bool is_reserved(const Records *records, const Member *member)
{
    const char *name = member->name;
    const char *bare = name + strspn(name, "_");
    if ((records->pad && g_strcmp0(records->pad->member, name) == 0) ||
        ends_with_word(name, "reserved rsvd resv unused spare filler mbz future") ||
        g_ascii_strncasecmp(bare, "reserved", 8) == 0 ||
        g_ascii_strncasecmp(bare, "unused", 6) == 0)
        return true;
    bool marked = type_plain(member->type)->kind == TYPE_ARRAY || bare != name ||
                  !strchr(bare, '_') || g_ascii_isdigit(name[strlen(name) - 1]);
    return (marked && ends_with_word(name, "pad padding dummy")) ||
           (records->old->kind == TYPE_UNION && name_has_word(name, "align aligner alignment"));
}

static Place place_of(const Records *records, const Member *member)
{
    Place place = records->new->place;
    place.line = member && member->line ? member->line : place.line;
    return place;
}

static const char *full_name(const Records *records, const Member *member)
{
    return arena_printf(records->differ->arena, "%s.%s", records->name, member->name);
}

static void add_break(Records *records, RuleId rule, const Member *at, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

static void add_break(Records *records, RuleId rule, const Member *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(records->differ->arena, format, arguments);
    va_end(arguments);
    if (records->broken)
        g_ptr_array_add(records->further, (void *)message);
    else
        records->broken =
            DIFFER_ADD(records->differ, rule, records->name, place_of(records, at), "%s", message);
}

static void add_mild(Records *records, RuleId rule, const Member *member, const char *what)
{
    Arena *arena = records->differ->arena;
    const char *subject = full_name(records, member);
    Mild mild = {rule, subject, arena_printf(arena, "%s %s", subject, what),
                 place_of(records, member)};
    g_ptr_array_add(records->mild, arena_copy(arena, &mild, sizeof mild));
}

static const char *position(const Records *records, const Member *member, bool in_bits)
{
    return arena_printf(records->differ->arena, in_bits ? "bit %" PRIu64 : "offset %" PRIu64,
                        member->offset_bits / (in_bits ? 1 : 8));
}

static bool alike(const Member *a, const Member *b)
{
    const Type *from = type_core(a->type);
    const Type *to = type_core(b->type);
    bool integers = (from->kind == TYPE_INTEGER || from->kind == TYPE_ENUM) &&
                    (to->kind == TYPE_INTEGER || to->kind == TYPE_ENUM);
    return a->offset_bits == b->offset_bits && member_size_bits(a) == member_size_bits(b) &&
           (integers || from->kind == to->kind);
}

/* What a member is made of, with offsets from the start of the record that holds it: the members
 * of a record, or the elements of an array short enough to stand for a few members. */
static GArray *parts_of(const Member *whole)
{
    enum {
        MOST_ELEMENTS = 16
    };
    const Type *type = type_core(whole->type);
    GArray *parts = type_flat_members(type);
    bool few = type->kind == TYPE_ARRAY && type->length <= MOST_ELEMENTS &&
               type_core(type->target)->kind != TYPE_ARRAY;
    for (uint64_t i = 0; few && i < type->length; i++) {
        Member element = {whole->name, type->target, i * type_size(type->target) * 8,
                          .line = whole->line};
        g_array_append_val(parts, element);
    }
    for (guint i = 0; i < parts->len; i++)
        g_array_index(parts, Member, i).offset_bits += whole->offset_bits;
    return parts;
}

/* Looks for the old member's bytes in a new member, or in what that is made of. */
static bool find_inside(const Member *wanted, const Member *holder, Member *found)
{
    if (alike(wanted, holder)) {
        *found = *holder;
        return true;
    }
    if (wanted->offset_bits < holder->offset_bits ||
        wanted->offset_bits >= holder->offset_bits + member_size_bits(holder))
        return false;
    g_autoptr(GArray) members = parts_of(holder);
    /* A member that kept its name must have kept its place. */
    for (guint i = 0; i < members->len; i++)
        if (g_strcmp0(g_array_index(members, Member, i).name, wanted->name) == 0)
            return find_inside(wanted, &g_array_index(members, Member, i), found);
    for (guint i = 0; i < members->len; i++)
        if (find_inside(wanted, &g_array_index(members, Member, i), found))
            return true;
    return false;
}

static void compare_types(Records *records, const Member *old, const Member *new)
{
    Differ *differ = records->differ;
    const Type *payload =
        records->pad && records->pad->payload_type ? type_core(records->pad->payload_type) : NULL;
    if (payload && payload == type_core(old->type) && payload->hidden)
        return;
    bool storage = type_plain(old->type)->kind == TYPE_ARRAY && name_is_storage(old->name) &&
                   type_size(old->type) == type_size(new->type);
    if (storage && type_plain(new->type)->kind == TYPE_ARRAY &&
        !type_is_record(type_element(old->type)))
        return;
    if (old->bitfield_width) {
        if (type_core(old->type)->is_signed != type_core(new->type)->is_signed &&
            type_core(old->type)->kind == type_core(new->type)->kind)
            add_mild(records, RULE_MEANING_CHANGED, new, "changed its sign");
        return;
    }
    Relation relation =
        relate_values(differ, old->type, new->type, step_to(differ, records->step, old->name, 0));
    if (relation.cause) {
        differ_affects(differ, relation.cause, records->name);
        if (type_size(old->type) != type_size(new->type) ||
            type_align(old->type) != type_align(new->type))
            records->inherited = relation.cause;
        return;
    }
    if (relation.level == LEVEL_SAME)
        return;
    const char *change = arena_printf(differ->arena, "changed%s (%s)",
                                      differ_from_to(differ, old->type, new->type), relation.why);
    if (relation.level == LEVEL_BROKEN)
        add_break(records, RULE_MEMBER_CHANGED, new, "%s %s", full_name(records, old), change);
    else
        add_mild(records,
                 relation.level == LEVEL_COMPATIBLE ? RULE_COMPATIBLE_CHANGE : RULE_MEANING_CHANGED,
                 new, change);
}

static void compare_kept(Records *records, const Member *old, const Member *new)
{
    Member inner;
    const Type *from = type_core(old->type);
    const Type *to = type_core(new->type);
    bool same_size = member_size_bits(old) == member_size_bits(new);
    g_hash_table_add(records->taken, (void *)new);
    bool in_bits = old->bitfield_width || new->bitfield_width;
    if (in_bits && member_size_bits(old) != member_size_bits(new)) {
        add_break(records, RULE_MEMBER_CHANGED, new,
                  "%s changed width from %" PRIu64 " to %" PRIu64 " bits", full_name(records, old),
                  member_size_bits(old), member_size_bits(new));
    } else if (!type_is_record(from) && type_is_record(to) &&
               (to->kind == TYPE_UNION || same_size) && find_inside(old, new, &inner)) {
        compare_types(records, old, &inner);
        add_mild(records, RULE_SOURCE_BREAK, new,
                 arena_printf(records->differ->arena,
                              "is now a %s that holds the old value in place", type_keyword(to)));
    } else if (type_is_record(from) && from->count == 1 && !type_is_record(to) && same_size &&
               find_inside(new, old, &inner)) {
        inner.name = old->name;
        compare_types(records, &inner, new);
        add_mild(records, RULE_SOURCE_BREAK, new, "is now the one value that it used to hold");
    } else {
        compare_types(records, old, new);
    }
}

/* Whether the bytes of a member that lost its name are still there under another. */
static bool compare_lost(Records *records, const Member *old)
{
    Member found;
    for (guint i = 0; i < records->new_members->len; i++) {
        const Member *new = &g_array_index(records->new_members, Member, i);
        const Member *namesake = g_hash_table_lookup(records->new_by_name, old->name);
        if ((namesake && namesake != new &&
             !g_hash_table_contains(records->old_by_name, old->name)) ||
            g_hash_table_contains(records->old_by_name, new->name) ||
            (is_reserved(records, new) && !alike(old, new)) || !find_inside(old, new, &found))
            continue;
        g_hash_table_add(records->taken, (void *)new);
        if (!is_reserved(records, new))
            compare_types(records, old, &found);
        Member named = {old->name, .line = new->line};
        if (strcmp(old->name, new->name) != 0)
            add_mild(records, RULE_SOURCE_BREAK, &named,
                     arena_printf(records->differ->arena, "is now %s%s, in the same place",
                                  found.type == new->type ? "named " : "part of ", new->name));
        return true;
    }
    /* A nested struct or a short array may have been dissolved into its parent. */
    g_autoptr(GArray) parts = parts_of(old);
    for (guint i = 0; i < parts->len; i++) {
        Member part = g_array_index(parts, Member, i);
        if (!is_reserved(records, &part) && !compare_lost(records, &part))
            return false;
    }
    return parts->len > 0;
}

static bool overlap(const Member *a, const Member *b)
{
    return a->offset_bits < b->offset_bits + MAX(member_size_bits(b), 1) &&
           b->offset_bits < a->offset_bits + MAX(member_size_bits(a), 1);
}

static void classify_added(Records *records, const Member *new)
{
    RuleId rule = new->offset_bits >= records->old->size_bytes * 8 ? RULE_ADDED : RULE_HOLE_FILLED;
    for (guint i = 0; i < records->old_members->len && rule != RULE_RESERVED_USED; i++) {
        const Member *old = &g_array_index(records->old_members, Member, i);
        if (overlap(old, new))
            rule = is_reserved(records, old) && records->old->kind != TYPE_UNION
                       ? RULE_RESERVED_USED
                       : RULE_ADDED;
    }
    add_mild(records, rule, new,
             rule == RULE_ADDED           ? "was added"
             : rule == RULE_RESERVED_USED ? "takes reserved room"
                                          : "takes bytes that were padding");
}

static GHashTable *by_name(const GArray *members)
{
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < members->len; i++)
        g_hash_table_insert(table, (void *)g_array_index(members, Member, i).name,
                            &g_array_index(members, Member, i));
    return table;
}

/* A second name for the bytes of a kept member makes nothing move or grow. */
static bool is_alias(const Records *records, const Member *new)
{
    for (guint i = 0; i < records->new_members->len; i++) {
        const Member *other = &g_array_index(records->new_members, Member, i);
        if (other->offset_bits == new->offset_bits &&
            member_size_bits(other) >= member_size_bits(new) &&
            g_hash_table_contains(records->taken, other))
            return true;
    }
    return false;
}

static const Member *first_added(const Records *records)
{
    for (guint i = 0; i < records->new_members->len; i++) {
        const Member *new = &g_array_index(records->new_members, Member, i);
        if (!g_hash_table_contains(records->taken, new) && !is_alias(records, new) &&
            !g_hash_table_contains(records->old_by_name, new->name))
            return new;
    }
    return NULL;
}

static void compare_members(Records *records)
{
    const Member *moved = NULL;
    guint moved_count = 0;
    for (guint i = 0; i < records->old_members->len; i++) {
        const Member *old = &g_array_index(records->old_members, Member, i);
        const Member *new = g_hash_table_lookup(records->new_by_name, old->name);
        if (is_reserved(records, old))
            continue;
        if (new)
            compare_kept(records, old, new);
        else if (!compare_lost(records, old))
            add_break(records, RULE_MEMBER_REMOVED, NULL, "%s was removed",
                      full_name(records, old));
        if (new &&new->offset_bits != old->offset_bits && !records->inherited && moved_count++ == 0)
            moved = old;
    }
    if (!moved)
        return;
    const Member *new = g_hash_table_lookup(records->new_by_name, moved->name);
    const Member *added = first_added(records);
    bool inserted = added && added->offset_bits < new->offset_bits;
    bool in_bits = moved->bitfield_width || new->bitfield_width;
    add_break(records, RULE_MEMBER_MOVED, inserted ? added : new, "%s moved from %s to %s%s%s%s",
              full_name(records, moved), position(records, moved, in_bits),
              position(records, new, in_bits),
              inserted ? arena_printf(records->differ->arena, ", after the new %s", added->name)
                       : "",
              moved_count > 1
                  ? arena_printf(records->differ->arena, ", and %u more with it", moved_count - 1)
                  : "",
              inserted || moved_count > 1 ? "," : "");
}

/* Its first member says how much of it is there, and the rest are functions. */
static bool is_sized_table(const Type *record)
{
    if (record->kind != TYPE_STRUCT || record->count < 2 ||
        !name_has_word(record->members[0].name, "size") ||
        type_core(record->members[0].type)->kind != TYPE_INTEGER)
        return false;
    for (uint32_t i = 1; i < record->count; i++) {
        const Type *type = type_core(record->members[i].type);
        if (type->kind != TYPE_POINTER || type_core(type->target)->kind != TYPE_FUNCTION)
            return false;
    }
    return true;
}

static void compare_extent(Records *records)
{
    const Type *old = records->old;
    const Type *new = records->new;
    bool may_grow = g_hash_table_contains(records->differ->enclosed, old);
    const Member *added = first_added(records);
    if (records->inherited)
        return;
    if (added && !records->broken && new->size_bytes > old->size_bytes && is_sized_table(old) &&
        is_sized_table(new))
        add_mild(records, RULE_TABLE_EXTENDED, added, "extends a table that records its own size");
    else if (old->size_bytes != new->size_bytes && !(may_grow && new->size_bytes > old->size_bytes))
        add_break(records, RULE_TYPE_SIZE, added, "%s %s from %" PRIu64 " to %" PRIu64 " bytes%s%s",
                  records->name, new->size_bytes > old->size_bytes ? "grew" : "shrank",
                  old->size_bytes, new->size_bytes,
                  added && !records->broken ? " with the new " : "",
                  added && !records->broken ? added->name : "");
    /* A wrapper answers for the alignment of its payload. */
    if (may_grow ||
        (records->broken && !layout_aligns_surely_differ(records->differ->new, old, new)))
        return;
    if (differ_align_changed(records->differ, records->name, old, new))
        add_break(records, RULE_TYPE_ALIGNMENT, added, "%s changed alignment from %u to %u",
                  records->name, type_align(old), type_align(new));
}

static void finish_break(Records *records)
{
    enum {
        SHOWN = 4
    };
    Differ *differ = records->differ;
    Finding *finding = records->broken;
    finding->old_type = records->old;
    finding->new_type = records->new;
    EACH (const char, message, records->further)
        if (message_index < SHOWN)
            findings_detail(differ->out, finding, "also", "%.*s",
                            (int)strlen(message) - g_str_has_suffix(message, ","), message);
    if (records->further->len > SHOWN)
        findings_detail(differ->out, finding, "also", "%u more changes",
                        records->further->len - SHOWN);
    differ_add_path(differ, finding, records->step);
}

/* An anonymous record goes by its place: "outer.member". */
static const char *name_of(Differ *differ, const Type *record)
{
    const char *brace = strchr(record->reference, '{');
    return type_name(record) ? type_name(record)
           : brace ? arena_printf(differ->arena, "%.*s", (int)strcspn(brace + 1, "}"), brace + 1)
                   : record->reference;
}

Relation compare_records(Differ *differ, const Type *old, const Type *new, const Step *step)
{
    const char *name = name_of(differ, old);
    Finding *cause = g_hash_table_lookup(differ->causes, old);
    if (cause)
        return (Relation){LEVEL_BROKEN, "its pad", cause};
    if (old->unknown || new->unknown)
        g_hash_table_add(differ->foreign, (void *)name);
    if ((old->unknown || new->unknown) &&
        (differ->old->evidence & differ->new->evidence &EVIDENCE_DWARF) == 0)
        return (Relation){LEVEL_SAME, NULL, NULL};

    g_autoptr(GArray) old_members = type_flat_members(old);
    g_autoptr(GArray) new_members = type_flat_members(new);
    g_autoptr(GHashTable) old_by_name = by_name(old_members);
    g_autoptr(GHashTable) new_by_name = by_name(new_members);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) further = g_ptr_array_new();
    g_autoptr(GPtrArray) mild = g_ptr_array_new();
    Records records = {
        differ,
        old,
        new,
        name,
        step && step->name &&g_str_equal(step->name, name) ? step : step_to(differ, step, name, 0),
        g_hash_table_lookup(differ->pads, old),
        old_members,
        new_members,
        old_by_name,
        new_by_name,
        taken,
        NULL,
        NULL,
        further,
        mild};
    if (old->kind != new->kind)
        add_break(&records, RULE_TYPE_CHANGED, NULL, "%s changed from a %s to a %s", name,
                  type_keyword(old), type_keyword(new));
    compare_members(&records);
    compare_extent(&records);
    if (records.broken)
        finish_break(&records);
    cause = records.broken ? records.broken : records.inherited;
    if (cause)
        return (Relation){LEVEL_BROKEN, "its layout", cause};

    for (guint i = 0; i < new_members->len; i++) {
        const Member *member = &g_array_index(new_members, Member, i);
        bool aligner = new->kind == TYPE_UNION && !g_hash_table_contains(old_by_name, member->name);
        if (!g_hash_table_contains(taken, member) && (aligner || !is_reserved(&records, member)))
            classify_added(&records, member);
    }
    EACH (const Mild, change, mild)
        DIFFER_ADD(differ, change->rule, change->subject, change->place, "%s", change->message);
    return (Relation){LEVEL_SAME, NULL, NULL};
}
