/* Compares two records member by member. */
#include "diff/records.h"

#include "base/words.h"
#include "diff/knock_on.h"
#include "diff/members.h"
#include "diff/record_conventions.h"

#include <string.h>

static bool is_own_pad(const Records *records, const Member *member)
{
    return records->pad && g_strcmp0(records->pad->member, member->name) == 0;
}

/* Reserved members may move only to make room: two that change places are real ones. */
bool records_reserve(const Records *records, const Member *member)
{
    if (member->role != MEMBER_DATA)
        return false;
    const Member *old = g_hash_table_lookup(records->old_by_name, member->name);
    const Member *new = g_hash_table_lookup(records->new_by_name, member->name);
    bool displaced =
        old && new && records->fresh->len == 0 && !records->inherited &&
        old->offset_bits != new->offset_bits &&member_size_bits(old) == member_size_bits(new);
    return is_own_pad(records, member) ||
           (!displaced && member_is_reserved(records->differ, records->name, records->old, member));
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

void records_report(Records *records, const Member *at, Difference change)
{
    change.kind = SUBJECT_TYPE;
    change.subject = records->name;
    Finding *finding = differ_add(records->differ, place_of(records, at), change);
    if (finding->severity == SEVERITY_ERROR)
        keep_break(records, finding);
}

Difference member_change(RuleId rule, const Member *member, Fact fact, FactValue old, FactValue new)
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
    if (!realigned && type_size(old->type) == type_size(new->type) &&
        member_size_bits(old) == member_size_bits(new))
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

static bool is_storage(const Member *member)
{
    TypeKind element = type_element(member->type)->kind;
    return type_plain(member->type)->kind == TYPE_ARRAY &&
           (element == TYPE_INTEGER || element == TYPE_POINTER) &&
           name_hints_at(member->name, HINT_STORAGE);
}

/* Says nothing where only the spelling of the types differs. */
static void report_respelled(Records *records, RuleId rule, const Member *old, const Member *new)
{
    const Type *from = type_element(old->type);
    const Type *to = type_element(new->type);
    if (rule == RULE_RESERVED_USED && from->kind == to->kind && type_size(from) == type_size(to) &&
        strcmp(old->name, new->name) == 0)
        return;
    Difference change =
        member_change(rule, old, FACT_RESPELLED, type_of(records, old), type_of(records, new));
    change.reserved = old->name;
    records_report(records, new, change);
}

void compare_member_types(Records *records, const Member *old, const Member *new)
{
    Differ *differ = records->differ;
    const Type *payload =
        records->pad && records->pad->payload_type ? type_core(records->pad->payload_type) : NULL;
    if (payload && payload == type_core(old->type)) {
        g_hash_table_add(records->excused, (void *)old->name);
        if (payload->hidden)
            return;
    }
    if (is_storage(old) && is_storage(new) && type_size(old->type) == type_size(new->type)) {
        report_respelled(records, RULE_RESERVED_USED, old, new);
        return;
    }
    if (old->bitfield_width) {
        if (type_core(old->type)->is_signed != type_core(new->type)->is_signed &&
            type_core(old->type)->kind == type_core(new->type)->kind)
            records_report(records, new,
                           member_change(RULE_MEANING_CHANGED, old, FACT_SIGN,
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

/* An array and a struct, or arrays of two shapes, may hold the same scalars. */
static bool compare_regrouped(Records *records, const Member *old, const Member *new)
{
    const Type *from = type_core(old->type);
    const Type *to = type_core(new->type);
    bool arrays = from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY;
    if (arrays ? (type_core(from->target)->kind == TYPE_ARRAY) ==
                         (type_core(to->target)->kind == TYPE_ARRAY) &&
                     (from->length == to->length || type_core(from->target)->kind == TYPE_ARRAY)
               : (from->kind == TYPE_ARRAY) == (to->kind == TYPE_ARRAY))
        return false;
    g_autoptr(GArray) before = member_scalars(old);
    g_autoptr(GArray) after = member_scalars(new);
    if (!before || !after || before->len != after->len)
        return false;
    for (guint i = 0; i < before->len; i++)
        if (!members_alike(&g_array_index(before, Member, i), &g_array_index(after, Member, i)))
            return false;
    for (guint i = 0; i < before->len; i++) {
        Member *scalar = &g_array_index(before, Member, i);
        const Member *now = &g_array_index(after, Member, i);
        scalar->name = old->name;
        if (i == 0 || scalar->type != scalar[-1].type || now->type != now[-1].type)
            compare_member_types(records, scalar, now);
    }
    report_respelled(records, RULE_SOURCE_BREAK, old, new);
    return true;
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
        records_report(records, new,
                       member_change(RULE_MEMBER_CHANGED, old, FACT_WIDTH_BITS,
                                     value_of_count(member_size_bits(old)),
                                     value_of_count(member_size_bits(new))));
    } else if (!type_is_record(from) && type_is_record(to) &&
               (to->kind == TYPE_UNION || same_size) && member_find_inside(old, new, &inner)) {
        compare_member_types(records, old, &inner);
        records_report(records, new,
                       member_change(RULE_SOURCE_BREAK, old, FACT_WRAPPED, type_of(records, old),
                                     value_of_text(type_keyword(to))));
    } else if (type_is_record(from) && from->count == 1 && !type_is_record(to) && same_size &&
               member_find_inside(new, old, &inner)) {
        inner.name = old->name;
        compare_member_types(records, &inner, new);
        records_report(records, new,
                       member_change(RULE_SOURCE_BREAK, old, FACT_UNWRAPPED, type_of(records, old),
                                     type_of(records, new)));
    } else if (!same_size || !compare_regrouped(records, old, new)) {
        compare_member_types(records, old, new);
    }
}

static bool abbreviates(const char *a, const char *b)
{
    a += strspn(a, "_");
    b += strspn(b, "_");
    return *a && *b &&
           (g_ascii_strncasecmp(a, b, MIN(strlen(a), strlen(b))) == 0 || name_has_word(a, b) ||
            name_has_word(b, a));
}

/* `w` and `h` became `height` and `width`. */
static bool takes_other_name(const Records *records, const Member *old, const Member *new)
{
    for (guint i = 0; i < records->old_members->len && !abbreviates(old->name, new->name); i++) {
        const Member *other = &g_array_index(records->old_members, Member, i);
        if (!g_hash_table_contains(records->new_by_name, other->name) &&
            abbreviates(other->name, new->name))
            return true;
    }
    return false;
}

/* Whether the bytes of a member that lost its name are still there under another. */
static bool compare_lost(Records *records, const Member *old)
{
    Member found;
    const Member *namesake = g_hash_table_contains(records->old_by_name, old->name)
                                 ? NULL
                                 : g_hash_table_lookup(records->new_by_name, old->name);
    EACH (const Member, new, records->fresh) {
        if ((namesake && namesake != new) || (new->role != MEMBER_DATA &&members_alike(old, new)) ||
            !member_find_inside(old, new, &found) ||
            (records_reserve(records, new) && !members_alike(old, new)))
            continue;
        g_hash_table_add(records->taken, (void *)new);
        if (!records_reserve(records, new))
            compare_member_types(records, old, &found);
        if (strcmp(old->name, new->name) != 0)
            records_report(
                records, new,
                member_change(records_reserve(records, new) || takes_other_name(records, old, new)
                                  ? RULE_MEANING_CHANGED
                                  : RULE_SOURCE_BREAK,
                              old, found.type == new->type ? FACT_NAME : FACT_ABSORBED,
                              value_of_text(old->name), value_of_text(new->name)));
        return true;
    }
    /* A nested struct or a short array may have been dissolved into its parent. */
    g_autoptr(GArray) parts = member_parts(old);
    for (guint i = 0; i < parts->len; i++) {
        Member part = g_array_index(parts, Member, i);
        if (!records_reserve(records, &part) && !compare_lost(records, &part))
            return false;
    }
    return parts->len > 0;
}

void report_added(Records *records, RuleId rule, const Member *new)
{
    Difference change = member_change(rule, new, FACT_ADDED, (FactValue){0}, type_of(records, new));
    for (guint i = 0; rule == RULE_RESERVED_USED && i < records->old_members->len; i++) {
        const Member *old = &g_array_index(records->old_members, Member, i);
        if (!change.reserved && members_overlap(old, new) && records_reserve(records, old))
            change.reserved = old->name;
    }
    records_report(records, new, change);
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
            rule = records_reserve(records, old) && records->old->kind != TYPE_UNION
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
        if (g_hash_table_contains(records->taken, new))
            continue;
        if (new->role != MEMBER_DATA)
            report_added_base(records, new);
        else if (aligner || !records_reserve(records, new))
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

/* What new members take of it is told with them. */
static void compare_reserved(Records *records, const Member *old, const Member *new)
{
    if (is_own_pad(records, old) || records->old->size_bytes != records->new->size_bytes)
        return;
    EACH (const Member, fresh, records->fresh)
        if (members_overlap(old, fresh)) {
            if (!records_reserve(records, fresh))
                return;
            new = new ? new : fresh;
        }
    if (new &&member_size_bits(old) == member_size_bits(new)) {
        report_respelled(records, RULE_RESERVED_USED, old, new);
        return;
    }
    Difference change = member_change(RULE_RESERVED_USED, old, new ? FACT_WIDTH_BITS : FACT_REMOVED,
                                      value_of_count(member_size_bits(old)),
                                      new ? value_of_count(member_size_bits(new)) : (FactValue){0});
    change.reserved = old->name;
    if (!records->inherited)
        records_report(records, new, change);
}

static void compare_members(Records *records)
{
    for (guint i = 0; i < records->old_members->len; i++) {
        const Member *old = &g_array_index(records->old_members, Member, i);
        const Member *new = g_hash_table_lookup(records->new_by_name, old->name);
        if (old->role != MEMBER_DATA)
            compare_base(records, old, new);
        else if (records_reserve(records, old))
            compare_reserved(records, old, new);
        else if (new)
            compare_kept(records, old, new);
        else if (!compare_lost(records, old))
            records_report(records, NULL,
                           member_change(RULE_MEMBER_REMOVED, old, FACT_REMOVED,
                                         type_of(records, old), (FactValue){0}));
    }
}

static void compare_layouts(Records *records)
{
    const Type *old = records->old;
    const Type *new = records->new;
    if (old->kind != new->kind)
        records_report(records, NULL,
                       member_change(RULE_TYPE_CHANGED, NULL, FACT_KIND,
                                     value_of_text(type_keyword(old)),
                                     value_of_text(type_keyword(new))));
    if (old->swaps_bytes != new->swaps_bytes && records->differ->both_detailed)
        records_report(records, NULL,
                       member_change(RULE_TYPE_CHANGED, NULL, FACT_BYTE_ORDER,
                                     value_of_bool(old->swaps_bytes),
                                     value_of_bool(new->swaps_bytes)));
    compare_members(records);
    const Member *added = first_added(records);
    /* What only follows from another finding is told there, under "affects". */
    if (!records->inherited || !layout_only_follows(old, new, records->excused)) {
        compare_offsets(records, added);
        compare_size(records, added);
    }
    compare_alignment(records, added);
    compare_added(records);
    compare_tail_padding(records);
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
            differ_refuse_type(differ, name, "its layout is not known");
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
    Finding *of_vtable = compare_vtables(differ, name, old, new, records.step);
    records.broken = records.broken ? records.broken : of_vtable;
    return (Relation){.cause = records.broken ? records.broken : records.inherited};
}
