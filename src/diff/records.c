/* Compares two structs or unions member by member. */
#include "base/words.h"
#include "diff/differ.h"
#include "diff/knock_on.h"
#include "diff/members.h"
#include "model/layout.h"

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
    GPtrArray *fresh;                      /* new members with a name that the old record lacks */
    Finding *inherited;  /* a break of its pad or inside a member, which moves what follows */
    GHashTable *excused; /* the names of the members that such a break has resized */
    bool inherits_alignment;
    Finding *broken; /* its own first break */
    bool shifted;    /* a member moved */
} Records;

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

/* Has a break show the record's layouts, and the way to it. */
static void keep_break(Records *records, Finding *finding)
{
    finding->old_type = records->old;
    finding->new_type = records->new;
    differ_add_path(records->differ, finding, records->step);
    if (!records->broken)
        records->broken = finding;
}

/* `at` is the member whose line is shown, or NULL. */
static void report(Records *records, const Member *at, Difference change)
{
    change.kind = SUBJECT_TYPE;
    change.subject = records->name;
    Finding *finding = differ_add(records->differ, place_of(records, at), change);
    if (finding->severity == SEVERITY_ERROR)
        keep_break(records, finding);
}

static Difference change_of(RuleId rule, const Member *member, Fact fact, FactValue old,
                            FactValue new)
{
    return (Difference){rule, .member = member ? member->name : NULL, .fact = fact, .old = old,
                        .new = new};
}

static FactValue type_of(const Records *records, const Member *member)
{
    return value_of_type(records->differ->arena, member->type);
}

static void inherit(Records *records, Finding *cause, const Member *old, const Member *new)
{
    bool realigned = type_align(old->type) != type_align(new->type);
    if (!realigned && type_size(old->type) == type_size(new->type))
        return;
    if (!records->inherited)
        records->inherited = cause;
    g_hash_table_add(records->excused, (void *)old->name);
    /* A wrapper answers for the alignment of its payload. */
    records->inherits_alignment |=
        realigned && !g_hash_table_contains(records->differ->enclosed, type_core(old->type)) &&
        (type_align(old->type) == type_align(records->old) ||
         type_align(new->type) == type_align(records->new)) &&
        type_align(records->new) <= MAX(type_align(records->old), type_align(new->type));
}

static void compare_types(Records *records, const Member *old, const Member *new)
{
    Differ *differ = records->differ;
    const Type *payload =
        records->pad && records->pad->payload_type ? type_core(records->pad->payload_type) : NULL;
    if (payload && payload == type_core(old->type)) {
        g_hash_table_add(records->excused, (void *)old->name);
        if (payload->hidden)
            return;
    }
    bool storage = type_plain(old->type)->kind == TYPE_ARRAY && name_is_storage(old->name) &&
                   type_size(old->type) == type_size(new->type);
    if (storage && type_plain(new->type)->kind == TYPE_ARRAY &&
        !type_is_record(type_element(old->type)))
        return;
    if (old->bitfield_width) {
        if (type_core(old->type)->is_signed != type_core(new->type)->is_signed &&
            type_core(old->type)->kind == type_core(new->type)->kind)
            report(records, new,
                   change_of(RULE_MEANING_CHANGED, old, FACT_SIGN,
                             value_of_bool(type_core(old->type)->is_signed),
                             value_of_bool(type_core(new->type)->is_signed)));
        return;
    }
    Relation relation =
        relate_values(differ, old->type, new->type, step_to(differ, records->step, old->name, 0));
    if (relation.cause && relation_own_level(relation) < LEVEL_BROKEN)
        inherit(records, relation.cause, old, new);
    Finding *broken = differ_report(
        differ, relation,
        (Difference){RULE_MEMBER_CHANGED, SUBJECT_TYPE, records->name, .member = old->name},
        place_of(records, new), old->type, new->type);
    if (broken)
        keep_break(records, broken);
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
        report(records, new,
               change_of(RULE_MEMBER_CHANGED, old, FACT_WIDTH_BITS,
                         value_of_count(member_size_bits(old)),
                         value_of_count(member_size_bits(new))));
    } else if (!type_is_record(from) && type_is_record(to) &&
               (to->kind == TYPE_UNION || same_size) && member_find_inside(old, new, &inner)) {
        compare_types(records, old, &inner);
        report(records, new,
               change_of(RULE_SOURCE_BREAK, old, FACT_WRAPPED, type_of(records, old),
                         value_of_text(type_keyword(to))));
    } else if (type_is_record(from) && from->count == 1 && !type_is_record(to) && same_size &&
               member_find_inside(new, old, &inner)) {
        inner.name = old->name;
        compare_types(records, &inner, new);
        report(records, new,
               change_of(RULE_SOURCE_BREAK, old, FACT_UNWRAPPED, type_of(records, old),
                         type_of(records, new)));
    } else {
        compare_types(records, old, new);
    }
}

/* Whether the bytes of a member that lost its name are still there under another. */
static bool compare_lost(Records *records, const Member *old)
{
    Member found;
    const Member *namesake = g_hash_table_contains(records->old_by_name, old->name)
                                 ? NULL
                                 : g_hash_table_lookup(records->new_by_name, old->name);
    EACH (const Member, new, records->fresh) {
        if ((namesake && namesake != new) || !member_find_inside(old, new, &found) ||
            (is_reserved(records, new) && !members_alike(old, new)))
            continue;
        g_hash_table_add(records->taken, (void *)new);
        if (!is_reserved(records, new))
            compare_types(records, old, &found);
        if (strcmp(old->name, new->name) != 0)
            report(records, new,
                   change_of(RULE_SOURCE_BREAK, old,
                             found.type == new->type ? FACT_NAME : FACT_ABSORBED,
                             value_of_text(old->name), value_of_text(new->name)));
        return true;
    }
    /* A nested struct or a short array may have been dissolved into its parent. */
    g_autoptr(GArray) parts = member_parts(old);
    for (guint i = 0; i < parts->len; i++) {
        Member part = g_array_index(parts, Member, i);
        if (!is_reserved(records, &part) && !compare_lost(records, &part))
            return false;
    }
    return parts->len > 0;
}

static void report_added(Records *records, RuleId rule, const Member *new)
{
    report(records, new, change_of(rule, new, FACT_ADDED, (FactValue){0}, type_of(records, new)));
}

static RuleId rule_for_added(const Records *records, const Member *new)
{
    /* Old holes and reserved room are no longer where they were. */
    if (records->shifted || records->inherited ||
        (records->broken && records->old->size_bytes != records->new->size_bytes))
        return RULE_ADDED;
    RuleId rule = new->offset_bits >= records->old->size_bytes * 8 ? RULE_ADDED : RULE_HOLE_FILLED;
    for (guint i = 0; i < records->old_members->len && rule != RULE_RESERVED_USED; i++) {
        const Member *old = &g_array_index(records->old_members, Member, i);
        if (members_overlap(old, new))
            rule = is_reserved(records, old) && records->old->kind != TYPE_UNION
                       ? RULE_RESERVED_USED
                       : RULE_ADDED;
    }
    return rule;
}

static void compare_added(Records *records)
{
    for (guint i = 0; i < records->new_members->len; i++) {
        const Member *new = &g_array_index(records->new_members, Member, i);
        bool aligner = records->new->kind == TYPE_UNION &&
                       !g_hash_table_contains(records->old_by_name, new->name);
        if (!g_hash_table_contains(records->taken, new) && (aligner || !is_reserved(records, new)))
            report_added(records, rule_for_added(records, new), new);
    }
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
    EACH (const Member, new, records->fresh)
        if (!g_hash_table_contains(records->taken, new) && !is_alias(records, new))
            return new;
    return NULL;
}

static void compare_members(Records *records)
{
    for (guint i = 0; i < records->old_members->len; i++) {
        const Member *old = &g_array_index(records->old_members, Member, i);
        const Member *new = g_hash_table_lookup(records->new_by_name, old->name);
        if (is_reserved(records, old))
            continue;
        if (new)
            compare_kept(records, old, new);
        else if (!compare_lost(records, old))
            report(records, NULL,
                   change_of(RULE_MEMBER_REMOVED, old, FACT_REMOVED, type_of(records, old),
                             (FactValue){0}));
    }
}

static void compare_offsets(Records *records, const Member *added)
{
    for (guint i = 0; i < records->old_members->len; i++) {
        const Member *old = &g_array_index(records->old_members, Member, i);
        const Member *new = g_hash_table_lookup(records->new_by_name, old->name);
        if (!new || new->offset_bits == old->offset_bits || is_reserved(records, old))
            continue;
        bool inserted = added && added->offset_bits < new->offset_bits;
        unsigned unit = old->bitfield_width || new->bitfield_width ? 1 : 8;
        Difference change = change_of(
            RULE_MEMBER_MOVED, old, unit == 1 ? FACT_OFFSET_BITS : FACT_OFFSET_BYTES,
            value_of_count(old->offset_bits / unit), value_of_count(new->offset_bits / unit));
        change.new_member = inserted ? added->name : NULL;
        report(records, inserted ? added : new, change);
        records->shifted = true;
    }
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

static void compare_size(Records *records, const Member *added)
{
    const Type *old = records->old;
    const Type *new = records->new;
    bool grew = new->size_bytes > old->size_bytes;
    if (added && grew && !records->broken && is_sized_table(old) && is_sized_table(new)) {
        report_added(records, RULE_TABLE_EXTENDED, added);
    } else if (old->size_bytes != new->size_bytes &&
               !(grew && g_hash_table_contains(records->differ->enclosed, old))) {
        Difference change =
            change_of(RULE_TYPE_SIZE, NULL, FACT_SIZE_BYTES, value_of_count(old->size_bytes),
                      value_of_count(new->size_bytes));
        change.new_member = added && !records->broken ? added->name : NULL;
        report(records, added, change);
    }
}

static void compare_alignment(Records *records, const Member *added)
{
    Differ *differ = records->differ;
    const Type *old = records->old;
    const Type *new = records->new;
    if (records->inherits_alignment || g_hash_table_contains(differ->enclosed, old) ||
        ((records->broken || records->inherited) &&
         !layout_aligns_surely_differ(differ->new, old, new)))
        return;
    if (differ_align_changed(differ, records->name, old, new))
        report(records, added,
               change_of(RULE_TYPE_ALIGNMENT, NULL, FACT_ALIGN_BYTES,
                         value_of_count(type_align(old)), value_of_count(type_align(new))));
}

static void compare_layouts(Records *records)
{
    const Type *old = records->old;
    const Type *new = records->new;
    if (old->kind != new->kind)
        report(records, NULL,
               change_of(RULE_TYPE_CHANGED, NULL, FACT_KIND, value_of_text(type_keyword(old)),
                         value_of_text(type_keyword(new))));
    compare_members(records);
    const Member *added = first_added(records);
    /* What only follows from another finding is told there, under "affects". */
    if (!records->inherited || !layout_only_follows(old, new, records->excused)) {
        compare_offsets(records, added);
        compare_size(records, added);
    }
    compare_alignment(records, added);
    compare_added(records);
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
    Finding *pad_break = g_hash_table_lookup(differ->causes, old);
    if (old->unknown || new->unknown) {
        if (!pad_break)
            differ_refuse_type(differ, name, "the layout is not C, or is not known");
        if (pad_break || (differ->old->evidence & differ->new->evidence &EVIDENCE_DWARF) == 0)
            return (Relation){.cause = pad_break};
    }
    g_autoptr(GArray) old_members = type_flat_members(old);
    g_autoptr(GArray) new_members = type_flat_members(new);
    g_autoptr(GHashTable) old_by_name = by_name(old_members);
    g_autoptr(GHashTable) new_by_name = by_name(new_members);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) excused = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (guint i = 0; i < new_members->len; i++)
        if (!g_hash_table_contains(old_by_name, g_array_index(new_members, Member, i).name))
            g_ptr_array_add(fresh, &g_array_index(new_members, Member, i));
    Records records = {
        .differ = differ,
        .old = old,
        .new = new,
        .name = name,
        .step = step &&g_strcmp0(step->name, name) == 0 ? step : step_to(differ, step, name, 0),
        .pad = g_hash_table_lookup(differ->pads, old),
        .old_members = old_members,
        .new_members = new_members,
        .old_by_name = old_by_name,
        .new_by_name = new_by_name,
        .taken = taken,
        .fresh = fresh,
        .inherited = pad_break,
        .excused = excused,
    };
    if (records.pad && records.pad->member)
        g_hash_table_add(excused, (void *)records.pad->member);
    compare_layouts(&records);
    return (Relation){.cause = records.broken ? records.broken : records.inherited};
}
