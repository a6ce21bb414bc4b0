#include "model/class.h"

#include "model/class_layout.h"
#include "model/cxx_names.h"

#include <string.h>

ClassSketch class_sketch_new(void)
{
    /* With room for one member, the array's data is never NULL. */
    return (ClassSketch){.virtuals = g_array_new(FALSE, FALSE, sizeof(Virtual)),
                         .arguments = g_ptr_array_new(),
                         .members = g_array_sized_new(FALSE, FALSE, sizeof(Member), 1)};
}

void class_sketch_clear(ClassSketch *sketch)
{
    g_array_unref(sketch->virtuals);
    g_ptr_array_unref(sketch->arguments);
    g_array_unref(sketch->members);
}

bool fillers_align_records(const Abi *abi)
{
    return abi->unnamed_bitfield_align_bytes > 1 || abi->system == SYSTEM_WINDOWS;
}

unsigned class_sketch_constructors(const ClassSketch *sketch)
{
    return sketch->copy_constructor | sketch->move_constructor | sketch->other_constructor;
}

void class_sketch_add_base(ClassSketch *sketch, Arena *arena, Member base)
{
    const char *name = type_name(type_core(base.type));
    base.type = (Type *)type_core(base.type);
    base.name = arena_printf(arena, "(%sbase %s)", member_is_virtual_base(&base) ? "virtual " : "",
                             name ? name : "{...}");
    g_array_append_val(sketch->members, base);
}

/* Itanium C++ ABI, 1.1: "non-trivial for the purposes of calls". */
static void judge_passing(const ClassSketch *sketch, Class *class)
{
    unsigned copies = sketch->copy_constructor | sketch->move_constructor;
    bool cannot_be_copied = copies ? copies == SPECIAL_DELETED : sketch->move_assignment != 0;
    class->is_nontrivial = class->is_dynamic || ((copies | sketch->destructor) & SPECIAL_PROVIDED);
    for (guint i = 0; i < sketch->members->len; i++) {
        const Type *held = type_element(g_array_index(sketch->members, Member, i).type);
        /* gcc leaves out the definition of a class only where it has a vtable. */
        class->is_nontrivial |= held->class_
                                    ? held->class_->is_nontrivial
                                    : held->is_cxx && held->incomplete && type_is_record(held);
        /* gcc does not see that a part which cannot be copied deletes the implicit constructors. */
        cannot_be_copied |= sketch->by_clang && held->class_ && held->class_->by_reference;
    }
    class->by_reference = class->is_nontrivial || cannot_be_copied;
}

/* The ABI takes its POD from C++03, which had no defaulted and no deleted functions. gcc
 * also asks for an aggregate of the standard in use, with no no_unique_address member. */
static void judge_pod(const ClassSketch *sketch, Class *class)
{
    unsigned constructors = class_sketch_constructors(sketch);
    unsigned others = sketch->copy_assignment | sketch->destructor;
    bool provides = (constructors | others) & SPECIAL_PROVIDED;
    /* In clang's debug information a defaulted member looks like a provided one. */
    bool hides_defaulted = sketch->from_debug_info && sketch->by_clang;
    bool surely_not = class->is_dynamic || sketch->has_private_data ||
                      sketch->initializes_members || (provides && !hides_defaulted);
    bool likely_not = provides;
    bool not_for_gcc = sketch->is_no_aggregate;
    bool doubtful = sketch->from_debug_info || constructors || others || sketch->move_assignment;
    for (guint i = 0; i < sketch->members->len; i++) {
        const Member *member = &g_array_index(sketch->members, Member, i);
        const Type *held = type_element(member->type);
        surely_not |= member_is_base(member) || held->pointer_kind != POINTER_PLAIN ||
                      (held->class_ && !held->class_->may_be_pod);
        likely_not |= held->class_ && !held->class_->is_pod_for_clang;
        not_for_gcc |= member->shares_room || (held->class_ && !held->class_->is_pod);
        doubtful |= member->shares_room || (held->class_ && held->class_->may_be_no_pod);
    }
    if (sketch->has_stated_pod)
        surely_not = likely_not = doubtful = !sketch->is_stated_pod;
    class->is_pod_for_clang = !surely_not && !likely_not;
    class->is_pod = class->is_pod_for_clang && (sketch->by_clang || !not_for_gcc);
    class->may_be_pod = !surely_not;
    class->may_be_no_pod = surely_not || doubtful;
}

/* gcc overlooks an empty virtual base of a no_unique_address member, and may put its like there. */
static bool may_be_overlooked(const ClassSketch *sketch, const Member *member)
{
    const Type *type = type_core(member->type);
    if (sketch->by_clang || !type->class_ || member_is_base(member) ||
        !(member->shares_room || sketch->from_debug_info))
        return false;
    for (const Member *base = type->members; base < type->members + type->count; base++)
        if (member_is_virtual_base(base) && (base->offset_bits > 0 || base->unplaced) &&
            base->type->class_ && base->type->class_->least.bytes == 0)
            return true;
    return false;
}

static bool declares_virtual_destructor(const ClassSketch *sketch)
{
    for (guint i = 0; i < sketch->virtuals->len; i++)
        if (strcmp(g_array_index(sketch->virtuals, Virtual, i).name, DESTRUCTOR) == 0)
            return true;
    return false;
}

static void inherit(const ClassSketch *sketch, Class *class)
{
    class->has_virtual_destructor = declares_virtual_destructor(sketch);
    class->is_dynamic = sketch->virtuals->len > 0 || sketch->has_vtable_pointer;
    for (guint i = 0; i < sketch->members->len; i++) {
        const Member *member = &g_array_index(sketch->members, Member, i);
        const Class *base = member->type->class_;
        const Class *held = type_element(member->type)->class_;
        class->defies_placing |=
            (held && held->defies_placing) || may_be_overlooked(sketch, member);
        if (!member_is_base(member))
            continue;
        class->is_dynamic |= member_is_virtual_base(member) || (base && base->is_dynamic);
        class->has_virtual_destructor |= base && base->has_virtual_destructor;
        class->lacks_a_base |= !base || base->lacks_a_base;
    }
}

void class_settle(Arena *arena, Type *record, ClassSketch *sketch)
{
    Class *class = ARENA_NEW(arena, Class);
    class->own_align_bytes = sketch->own_align_bytes;
    class->defies_placing = sketch->defies_placing;
    inherit(sketch, class);
    judge_pod(sketch, class);
    judge_passing(sketch, class);
    class->is_final = sketch->is_final;
    class->is_closed = !sketch->has_open_constructor && class_sketch_constructors(sketch);
    /* An implicit destructor is declared last. */
    if (class->has_virtual_destructor && !declares_virtual_destructor(sketch))
        g_array_append_val(sketch->virtuals, ((Virtual){DESTRUCTOR, .slot = SLOT_UNKNOWN}));
    class->virtual_count = sketch->virtuals->len;
    class->virtuals =
        arena_copy(arena, sketch->virtuals->data, class->virtual_count * sizeof(Virtual));
    class->argument_count = sketch->arguments->len;
    class->arguments =
        arena_copy(arena, sketch->arguments->pdata, class->argument_count * sizeof(Type *));
    record->class_ = class;
    class_lay_out(arena, record, sketch);
    record->count = sketch->members->len;
    record->members = arena_copy(arena, sketch->members->data, record->count * sizeof(Member));
}

void class_settle_again(Type *record, uint64_t measured_bytes)
{
    g_auto(ClassSketch) sketch = class_sketch_new();
    sketch.measured_bytes = measured_bytes;
    sketch.own_align_bytes = record->class_->own_align_bytes;
    for (Member *member = record->members; member < record->members + record->count; member++)
        member->unplaced = member_is_virtual_base(member);
    g_array_append_vals(sketch.members, record->members, record->count);
    class_measure(record, &sketch);
    for (uint32_t i = 0; i < record->count; i++)
        record->members[i] = g_array_index(sketch.members, Member, i);
}

static uint32_t slots_of(const Virtual *function)
{
    return strcmp(function->name, DESTRUCTOR) == 0 ? 2 : 1;
}

/* Debug information gives every slot but the destructor's, which is the gap that the others leave.
 */
static uint32_t first_free_slot(const Class *class, uint32_t slot)
{
    for (uint32_t i = 0; i < class->virtual_count; i++)
        if (class->virtuals[i].slot == slot) {
            slot += slots_of(&class->virtuals[i]);
            i = UINT32_MAX; /* search again from the first */
        }
    return slot;
}

/* Itanium C++ ABI, 2.5.2. */
void class_number_slots(Type *record,
                        bool (*takes_new_slot)(const Virtual *, const Virtual *, void *),
                        void *context)
{
    Class *class = record->class_;
    const Type *primary = class->primary;
    uint32_t next = !primary ? 0 : primary->class_ ? primary->class_->slot_count : SLOT_UNKNOWN;
    class->slot_count = next;
    for (Virtual *own = class->virtuals; own < class->virtuals + class->virtual_count; own++) {
        const Virtual *above =
            own->slot == SLOT_UNKNOWN && primary ? class_find_virtual(primary, own->name) : NULL;
        if (above && !(takes_new_slot && takes_new_slot(own, above, context)))
            own->slot = above->slot;
        else if (own->slot == SLOT_UNKNOWN && next != SLOT_UNKNOWN)
            own->slot = next = first_free_slot(class, next);
        if (own->slot != SLOT_UNKNOWN && class->slot_count != SLOT_UNKNOWN)
            class->slot_count = MAX(class->slot_count, own->slot + slots_of(own));
    }
}

const Virtual *class_find_virtual(const Type *record, const char *name)
{
    for (; record && record->class_; record = record->class_->primary)
        for (uint32_t i = 0; i < record->class_->virtual_count; i++)
            if (strcmp(record->class_->virtuals[i].name, name) == 0)
                return &record->class_->virtuals[i];
    return NULL;
}

uint32_t class_all_slots(const Type *record)
{
    uint64_t slots = record->class_ ? record->class_->slot_count : SLOT_UNKNOWN;
    for (uint32_t i = 0; slots < SLOT_UNKNOWN && i < record->count; i++)
        if (member_is_base(&record->members[i]))
            slots += class_all_slots(record->members[i].type) +
                     member_is_virtual_base(&record->members[i]);
    return (uint32_t)MIN(slots, SLOT_UNKNOWN);
}

bool class_has_bases(const Type *record)
{
    for (uint32_t i = 0; record->class_ && i < record->count; i++)
        if (member_is_base(&record->members[i]))
            return true;
    return false;
}

bool class_has_virtual_base(const Member *members, uint32_t count)
{
    for (const Member *part = members; part < members + count; part++)
        if (member_is_virtual_base(part) ||
            (member_is_base(part) &&
             class_has_virtual_base(part->type->members, part->type->count)))
            return true;
    return false;
}

static bool find_base_at(const Type *record, const char *name, uint64_t offset_bits, bool is_whole,
                         Member *found, bool *is_virtual)
{
    for (uint32_t i = 0; record->class_ && i < record->count; i++) {
        *found = record->members[i];
        if (!member_is_base(found) || (!is_whole && member_is_virtual_base(found)))
            continue;
        *is_virtual = is_whole ? member_is_virtual_base(found) : *is_virtual;
        found->offset_bits += offset_bits;
        if (g_strcmp0(type_name(found->type), name) == 0 ||
            find_base_at(found->type, name, found->offset_bits, false, found, is_virtual))
            return true;
    }
    return false;
}

bool class_find_base(const Type *record, const char *name, Member *found, bool *is_virtual)
{
    return name && find_base_at(record, name, 0, true, found, is_virtual);
}

Type **class_link(const Type *type, uint32_t index)
{
    Class *class = type->class_;
    if (!class)
        return NULL;
    if (index < class->argument_count)
        return &class->arguments[index];
    index -= class->argument_count;
    return index < class->virtual_count    ? &class->virtuals[index].type
           : index == class->virtual_count ? &class->primary
                                           : NULL;
}

bool class_is_standard(const Type *type)
{
    return type->of_system && type_is_record(type) && name_is_standard(type->name);
}
