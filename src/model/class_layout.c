#include "model/class_layout.h"

enum {
    /* Empty objects further into an array lie past anything that could meet them. */
    ELEMENTS_THAT_MAY_CLASH = 16,
    /* Virtual bases that allow more readings than this stay unplaced. */
    MOST_ATTEMPTS = 1024,
};

/* Which reading of the evidence to take, where it allows several. */
typedef enum {
    READING_LIKELY,
    READING_LEAST,
    READING_UNSHARED,
    READING_MOST,
    READING_COUNT,
} Reading;

/* How far the parts of a class reach. */
typedef struct {
    uint64_t data_bytes; /* the ABI's dsize */
    uint64_t bytes;      /* its sizeof, which empty parts add to */
    uint32_t align_bytes;
} Span;

static Extent extent_of(const Type *base, Reading reading)
{
    const Class *class = base->class_;
    return !class                        ? (Extent){base->size_bytes, type_align(base)}
           : reading == READING_LEAST    ? class->least
           : reading == READING_UNSHARED ? class->unshared
           : reading == READING_MOST     ? class->most
                                         : class->as_base;
}

static bool is_same_class(const Type *a, const Type *b)
{
    return a == b || (a && b && a->name && g_strcmp0(a->name, b->name) == 0);
}

static Member *member_at(const GArray *members, guint index)
{
    return &g_array_index(members, Member, index);
}

static Member *find_virtual_base(const GArray *members, const Type *base)
{
    for (guint i = 0; i < members->len; i++)
        if (member_is_virtual_base(member_at(members, i)) &&
            is_same_class(member_at(members, i)->type, base))
            return member_at(members, i);
    return NULL;
}

static bool has_base(const GPtrArray *list, const Type *base)
{
    EACH (const Type, other, list)
        if (is_same_class(other, base))
            return true;
    return false;
}

/* Lists the virtual bases in inheritance graph order, and those that are some base's primary. */
static void list_virtual_bases(const Member *members, guint count, GPtrArray *all,
                               GPtrArray *primaries, GHashTable *seen)
{
    for (const Member *base = members; base < members + count; base++) {
        if (base->role != MEMBER_BASE && base->role != MEMBER_VIRTUAL_BASE)
            continue;
        if (base->role == MEMBER_VIRTUAL_BASE && !has_base(all, base->type))
            g_ptr_array_add(all, base->type);
        const Class *class = base->type->class_;
        if (!class || !class->is_dynamic || !g_hash_table_add(seen, base->type))
            continue;
        if (class->primary_is_virtual)
            g_ptr_array_add(primaries, (void *)class->primary);
        list_virtual_bases(base->type->members, base->type->count, all, primaries, seen);
    }
}

static void list_all_virtual_bases(const Class *class, const ClassSketch *sketch, GPtrArray *all,
                                   GPtrArray *primaries)
{
    if (!class->is_dynamic && !class->lacks_a_base)
        return;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    list_virtual_bases((const Member *)sketch->members->data, sketch->members->len, all, primaries,
                       seen);
}

static void choose_primary(Class *class, const ClassSketch *sketch, const GPtrArray *virtual_bases,
                           const GPtrArray *primaries)
{
    for (guint i = 0; i < sketch->members->len && !class->primary; i++) {
        const Member *base = member_at(sketch->members, i);
        const Class *its = base->type->class_;
        /* Of a base that is only declared, its place shows whether it has the vtable pointer. */
        if (base->role == MEMBER_BASE &&
            (its ? its->is_dynamic || (its->lacks_a_base && its->primary)
                 : base->offset_bits == 0 && !sketch->has_vtable_pointer))
            class->primary = base->type;
    }
    for (int pass = 0; pass < 2 && !class->primary && !sketch->has_vtable_pointer; pass++)
        EACH (Type, base, virtual_bases)
            if (!class->primary && (pass == 1 || !has_base(primaries, base)) && base->class_ &&
                base->class_->is_nearly_empty) {
                class->primary = base;
                class->primary_is_virtual = true;
            }
}

static void list_empties(const Type *type, uint64_t offset_bits, bool is_whole, Reading reading,
                         GArray *out)
{
    type = type_core(type);
    for (uint64_t i = 0; type->kind == TYPE_ARRAY && type_element(type)->class_ &&
                         i < MIN(type->length, ELEMENTS_THAT_MAY_CLASH);
         i++)
        list_empties(type->target, offset_bits + i * type_size(type->target) * 8, true, reading,
                     out);
    if (!type->class_)
        return;
    if (extent_of(type, reading).bytes == 0)
        g_array_append_val(out, ((Member){.type = (Type *)type, .offset_bits = offset_bits}));
    for (const Member *part = type->members; part < type->members + type->count; part++)
        if (is_whole || !member_is_virtual_base(part))
            list_empties(part->type, offset_bits + part->offset_bits, !member_is_base(part),
                         reading, out);
}

static bool empties_meet(const GArray *some, const GArray *others)
{
    for (guint i = 0; i < some->len; i++)
        for (guint k = 0; k < others->len; k++)
            if (member_at(some, i)->offset_bits == member_at(others, k)->offset_bits &&
                is_same_class(member_at(some, i)->type, member_at(others, k)->type))
                return true;
    return false;
}

/* An empty no_unique_address member lies at the start, unless it would meet its like there. */
static bool may_take_no_room(const Class *class, const ClassSketch *sketch, guint index)
{
    const Member *member = member_at(sketch->members, index);
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(Member));
    g_autoptr(GArray) earlier = g_array_new(FALSE, FALSE, sizeof(Member));
    list_empties(member->type, 0, true, READING_LEAST, own);
    if (class->primary_is_virtual)
        list_empties(class->primary, 0, false, READING_LEAST, earlier);
    for (const Member *part = member_at(sketch->members, 0); part < member; part++)
        list_empties(part->type, member_is_virtual_base(part) ? 0 : part->offset_bits,
                     !member_is_base(part), READING_LEAST, earlier);
    return member->offset_bits == 0 || empties_meet(own, earlier);
}

/* A member of class type may lend its tail padding, and debug information does not say whether. */
static bool shares_room(const Class *class, const ClassSketch *sketch, guint index,
                        const Span *span, Reading reading)
{
    const Member *member = member_at(sketch->members, index);
    const Class *its = type_core(member->type)->class_;
    if (!its || !sketch->from_debug_info)
        return its && member->shares_room;
    return member->offset_bits / 8 < span->data_bytes ||
           (reading == READING_LEAST &&
            (its->most.bytes > 0 || may_take_no_room(class, sketch, index)));
}

/* The bytes of data in a whole object, virtual bases included. */
static uint64_t whole_data_bytes(const Type *record, Reading reading)
{
    uint64_t bytes = extent_of(record, reading).bytes;
    for (uint32_t i = 0; i < record->count; i++) {
        const Member *base = &record->members[i];
        if (member_is_virtual_base(base) && extent_of(base->type, reading).bytes > 0)
            bytes = MAX(bytes, base->offset_bits / 8 + extent_of(base->type, reading).bytes);
    }
    return bytes;
}

static void take_room(Span *span, uint64_t offset_bytes, Extent extent, uint64_t whole_bytes)
{
    if (extent.bytes > 0)
        span->data_bytes = MAX(span->data_bytes, offset_bytes + extent.bytes);
    span->bytes = MAX(span->bytes, offset_bytes + (extent.bytes > 0 ? extent.bytes : whole_bytes));
    span->align_bytes = MAX(span->align_bytes, extent.align_bytes);
}

static Span span_without_virtual_bases(const Type *record, const ClassSketch *sketch,
                                       Reading reading)
{
    const Class *class = record->class_;
    Span span = {.align_bytes = reading == READING_LEAST && !sketch->from_debug_info
                                    ? 1
                                    : MAX(sketch->own_align_bytes, 1)};
    /* Debug information does not say whether the class or a virtual base asked for it. */
    if (reading == READING_MOST)
        span.align_bytes = MAX(span.align_bytes, record->align_stated_bytes);
    if (class->primary_is_virtual)
        take_room(&span, 0, extent_of(class->primary, reading), 0);
    for (guint i = 0; i < sketch->members->len; i++) {
        const Member *member = member_at(sketch->members, i);
        const Type *type = type_core(member->type);
        Extent extent = {(member->offset_bits % 8 + member_size_bits(member) + 7) / 8,
                         type_align(member->type)};
        if (member->role == MEMBER_BASE)
            extent = extent_of(type, reading);
        else if (member->role == MEMBER_DATA && shares_room(class, sketch, i, &span, reading))
            extent.bytes = whole_data_bytes(type, reading);
        if (!member_is_virtual_base(member))
            take_room(&span, member->offset_bits / 8, extent, type_size(type));
    }
    for (uint32_t i = 0; !sketch->measured_bytes && i < record->filler_count; i++)
        if (record->fillers[i].width_bits > 0 || record->fillers[i].offset_bits > 0)
            take_room(
                &span, 0,
                (Extent){(record->fillers[i].offset_bits + record->fillers[i].width_bits + 7) / 8,
                         1},
                0);
    if (sketch->measured_bytes > 0 && (span.data_bytes > 0 || record->filler_count > 0)) {
        bool ends_in_data = span.data_bytes == span.bytes || sketch->measured_bytes > span.bytes;
        span.data_bytes =
            ends_in_data ? sketch->measured_bytes : MIN(span.data_bytes, sketch->measured_bytes);
        span.bytes = sketch->measured_bytes;
    }
    span.align_bytes = MIN(span.align_bytes, type_align(record));
    return span;
}

static Extent extent_as_base(const Type *record, const ClassSketch *sketch,
                             const GPtrArray *virtual_bases, Reading reading)
{
    const Class *class = record->class_;
    Span span = span_without_virtual_bases(record, sketch, reading);
    bool is_pod = reading == READING_LEAST || reading == READING_UNSHARED ? !class->may_be_no_pod
                  : reading == READING_MOST                               ? class->may_be_pod
                                                                          : class->is_pod;
    uint32_t of_virtual_bases = 0;
    EACH (const Type, base, virtual_bases)
        of_virtual_bases = MAX(of_virtual_bases, extent_of(base, reading).align_bytes);
    /* gcc may take the class itself for the base, if its virtual bases add nothing to its size. */
    bool is_whole =
        reading == READING_MOST && !sketch->by_clang && span.bytes == record->size_bytes;
    return (Extent){span.data_bytes == 0 && !class->lacks_a_base ? 0
                    : is_pod                                     ? record->size_bytes
                                                                 : span.bytes,
                    is_whole || type_align(record) > of_virtual_bases ? type_align(record)
                                                                      : span.align_bytes};
}

static bool lies_wholly_at_start(const Type *empty)
{
    for (const Member *part = empty->members; part < empty->members + empty->count; part++)
        if (part->offset_bits > 0 || !lies_wholly_at_start(type_core(part->type)))
            return false;
    return true;
}

/* clang goes by the size. gcc overlooks an empty member that had to move past the pointer. */
static bool is_nearly_empty(const Type *record, const ClassSketch *sketch)
{
    const Class *class = record->class_;
    if (!class->is_dynamic || sketch->by_clang)
        return class->is_dynamic && class->as_base.bytes == type_size(sketch->vtable_pointer);
    for (uint32_t i = 0; i < record->filler_count; i++)
        if (record->fillers[i].width_bits > 0)
            return false;
    for (guint i = 0; i < sketch->members->len; i++) {
        const Member *part = member_at(sketch->members, i);
        const Class *its = type_core(part->type)->class_;
        bool is_empty = its && its->least.bytes == 0;
        if (part->role == MEMBER_BASE &&
            (part->offset_bits > 0 ||
             !(is_empty ? lies_wholly_at_start(part->type) : its && its->is_nearly_empty)))
            return false;
        if (part->role == MEMBER_DATA &&
            !(is_empty &&
              (sketch->from_debug_info ? may_take_no_room(class, sketch, i) : part->shares_room)))
            return false;
    }
    return true;
}

/* One attempt to place the virtual bases. */
typedef struct {
    Reading reading;
    GArray *members;
    GArray *empties; /* Member: the empty objects so far, of which two of a type may not meet */
} Placing;

/* A virtual base that is some base's primary lies at the first such base, in graph order. */
typedef struct {
    const Type *base;
    const Type *within; /* the virtual base that holds that one; NULL for the class itself */
    uint64_t offset_bits;
} Claim;

static bool is_claimed(const GArray *claims, const Type *base)
{
    for (guint i = 0; i < claims->len; i++)
        if (is_same_class(g_array_index(claims, Claim, i).base, base))
            return true;
    return false;
}

static void list_claims(const Member *members, guint count, Claim at, GPtrArray *seen,
                        GArray *claims)
{
    for (const Member *base = members; base < members + count; base++) {
        const Class *class = base->type->class_;
        bool is_virtual = base->role == MEMBER_VIRTUAL_BASE;
        if ((base->role != MEMBER_BASE && !is_virtual) || !class || !class->is_dynamic ||
            (is_virtual && has_base(seen, base->type)))
            continue;
        if (is_virtual)
            g_ptr_array_add(seen, base->type);
        Claim here = {class->primary, is_virtual ? base->type : at.within,
                      is_virtual ? 0 : at.offset_bits + base->offset_bits};
        if (class->primary_is_virtual && !is_claimed(claims, class->primary))
            g_array_append_val(claims, here);
        list_claims(base->type->members, base->type->count, here, seen, claims);
    }
}

/* The empty objects that come with a virtual base, its claimed primaries' too. */
static void list_empties_within(const Placing *placing, const GArray *claims, const Type *base,
                                uint64_t offset_bits, GArray *out)
{
    if (base) {
        Member *member = find_virtual_base(placing->members, base);
        member->offset_bits = offset_bits;
        member->unplaced = false;
        list_empties(base, offset_bits, false, placing->reading, out);
    }
    for (guint i = 0; i < claims->len; i++) {
        const Claim *claim = &g_array_index(claims, Claim, i);
        if (is_same_class(claim->within, base))
            list_empties_within(placing, claims, claim->base, offset_bits + claim->offset_bits,
                                out);
    }
}

static bool try_offset(const Placing *placing, const GArray *claims, const Type *base,
                       uint64_t offset_bytes)
{
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(Member));
    list_empties_within(placing, claims, base, offset_bytes * 8, own);
    if (empties_meet(own, placing->empties))
        return false;
    g_array_append_vals(placing->empties, own->data, own->len);
    return true;
}

/* Returns the members with every virtual base placed, or NULL where that contradicts the class's
 * size or an offset that the reader gave. */
static GArray *place_virtual_bases(const Type *record, const ClassSketch *sketch,
                                   const GPtrArray *virtual_bases, const Reading *readings)
{
    const Class *class = record->class_;
    Reading reading = readings[virtual_bases->len];
    g_autoptr(GArray) members = g_array_copy(sketch->members);
    g_autoptr(GArray) empties = g_array_new(FALSE, FALSE, sizeof(Member));
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    Placing placing = {reading, members, empties};
    if (class->primary_is_virtual)
        g_array_append_val(claims, ((Claim){.base = class->primary}));
    list_claims(member_at(members, 0), members->len, (Claim){0}, seen, claims);
    for (guint i = 0; i < members->len; i++)
        if (!member_is_virtual_base(member_at(members, i)))
            list_empties(member_at(members, i)->type, member_at(members, i)->offset_bits,
                         !member_is_base(member_at(members, i)), reading, empties);
    list_empties_within(&placing, claims, NULL, 0, empties);

    Span span = span_without_virtual_bases(record, sketch, reading);
    for (guint i = 0; i < virtual_bases->len; i++) {
        const Type *base = virtual_bases->pdata[i];
        if (is_claimed(claims, base))
            continue;
        Extent extent = extent_of(base, readings[i]);
        extent.align_bytes = MIN(MAX(extent.align_bytes, 1), type_align(record));
        uint64_t offset_bytes = 0;
        if (extent.bytes > 0 || !try_offset(&placing, claims, base, 0))
            for (offset_bytes = round_up(span.data_bytes, extent.align_bytes);
                 !try_offset(&placing, claims, base, offset_bytes);)
                offset_bytes += extent.align_bytes;
        take_room(&span, offset_bytes, extent, base->size_bytes);
    }
    for (guint i = 0; i < members->len; i++)
        if (member_at(members, i)->unplaced ||
            (!member_at(sketch->members, i)->unplaced &&
             member_at(sketch->members, i)->offset_bits != member_at(members, i)->offset_bits))
            return NULL;
    return round_up(span.bytes, type_align(record)) == record->size_bytes
               ? g_steal_pointer(&members)
               : NULL;
}

static bool repeats_a_reading(const Type *base, Reading reading)
{
    Extent extent = extent_of(base, reading);
    for (Reading earlier = READING_LIKELY; earlier < reading; earlier++)
        if (extent_of(base, earlier).bytes == extent.bytes &&
            extent_of(base, earlier).align_bytes == extent.align_bytes)
            return true;
    return false;
}

/* Counts through the readings: one for each virtual base, and the last for the class's own parts.
 */
static bool next_readings(const GPtrArray *virtual_bases, Reading *readings)
{
    for (guint i = 0; i < virtual_bases->len; i++) {
        while (++readings[i] < READING_COUNT)
            if (!repeats_a_reading(virtual_bases->pdata[i], readings[i]))
                return true;
        readings[i] = READING_LIKELY;
    }
    return ++readings[virtual_bases->len] < READING_COUNT;
}

/* A virtual base is placed only where all readings that fit the facts put it alike. */
static void settle_virtual_bases(const Type *record, ClassSketch *sketch,
                                 const GPtrArray *virtual_bases)
{
    g_autoptr(GArray) agreed = NULL;
    g_autofree Reading *readings = g_new0(Reading, virtual_bases->len + 1);
    unsigned attempts = 0;
    do {
        if (++attempts > MOST_ATTEMPTS)
            return;
        g_autoptr(GArray) placed = place_virtual_bases(record, sketch, virtual_bases, readings);
        for (guint i = 0; placed && agreed && i < placed->len; i++)
            member_at(agreed, i)->unplaced |=
                member_at(agreed, i)->offset_bits != member_at(placed, i)->offset_bits;
        if (!agreed)
            agreed = g_steal_pointer(&placed);
    } while (next_readings(virtual_bases, readings));
    for (guint i = 0; agreed && i < agreed->len; i++)
        if (!member_at(agreed, i)->unplaced)
            *member_at(sketch->members, i) = *member_at(agreed, i);
}

static bool holds_undefined(const ClassSketch *sketch)
{
    for (guint i = 0; i < sketch->members->len; i++)
        if (type_unknown(member_at(sketch->members, i)->type))
            return true;
    return false;
}

void class_lay_out(Arena *arena, Type *record, ClassSketch *sketch)
{
    Class *class = record->class_;
    g_autoptr(GPtrArray) virtual_bases = g_ptr_array_new();
    g_autoptr(GPtrArray) primaries = g_ptr_array_new();
    list_all_virtual_bases(class, sketch, virtual_bases, primaries);
    if (class->is_dynamic || class->lacks_a_base)
        choose_primary(class, sketch, virtual_bases, primaries);
    if (class->is_dynamic && !class->primary)
        g_array_prepend_val(sketch->members, ((Member){VTABLE_POINTER, sketch->vtable_pointer,
                                                       .role = MEMBER_VTABLE_POINTER}));
    EACH (Type, base, virtual_bases)
        if (!find_virtual_base(sketch->members, base))
            class_sketch_add_base(
                sketch, arena,
                (Member){.type = base, .role = MEMBER_INDIRECT_BASE, .unplaced = true});
    class_measure(record, sketch);
    class->is_nearly_empty = is_nearly_empty(record, sketch);
    for (guint i = 0; class->is_nearly_empty && sketch->from_debug_info && i < sketch->members->len;
         i++) {
        const Member *part = member_at(sketch->members, i);
        class->may_hold_data |= part->role == MEMBER_DATA
                                    ? part->offset_bits > 0
                                    : part->role == MEMBER_BASE && part->type->class_ &&
                                          part->type->class_->may_hold_data;
    }
}

void class_measure(Type *record, ClassSketch *sketch)
{
    Class *class = record->class_;
    g_autoptr(GPtrArray) virtual_bases = g_ptr_array_new();
    g_autoptr(GPtrArray) primaries = g_ptr_array_new();
    list_all_virtual_bases(class, sketch, virtual_bases, primaries);
    class->as_base = extent_as_base(record, sketch, virtual_bases, READING_LIKELY);
    class->least = extent_as_base(record, sketch, virtual_bases, READING_LEAST);
    class->unshared = extent_as_base(record, sketch, virtual_bases, READING_UNSHARED);
    class->most = extent_as_base(record, sketch, virtual_bases, READING_MOST);
    bool is_open = false;
    EACH (const Type, base, virtual_bases)
        is_open |= base->class_ && base->class_->may_hold_data;
    if (virtual_bases->len > 0 && !is_open && !class->lacks_a_base && !class->defies_placing &&
        !holds_undefined(sketch))
        settle_virtual_bases(record, sketch, virtual_bases);
}
