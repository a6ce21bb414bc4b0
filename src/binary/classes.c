#include "binary/classes.h"

#include "binary/die.h"
#include "binary/scalars.h"
#include "binary/units.h"
#include "model/cxx_names.h"

#include <string.h>

/* DWARF 2 leaves out `public` in a class too, and later versions `private`. */
static uint64_t access_of(Dwarf_Die *class, Dwarf_Die *member)
{
    Dwarf_Half version = 0;
    dwarf_cu_info(member->cu, &version, NULL, NULL, NULL, NULL, NULL, NULL);
    uint64_t access =
        dwarf_tag(class) == DW_TAG_class_type && version > 2 ? DW_ACCESS_private : DW_ACCESS_public;
    die_number(member, DW_AT_accessibility, &access);
    return access;
}

static bool is_named_after(const char *function, const char *class)
{
    size_t length = class ? strcspn(class, "<") : 0;
    return class && strncmp(function, class, length) == 0 && strchr("<", function[length]);
}

bool is_constructor_or_destructor(Expander *expander, Dwarf_Die *function)
{
    const char *name = expander->machine->abi->family == FAMILY_ARM ? die_name(function) : NULL;
    Dwarf_Die class;
    return name && expander_is_cxx(expander, function) &&
           scopes_class_of(expander->scopes, function, &class) &&
           (*name == '~' || is_named_after(name, die_name(&class)));
}

static bool target_of(Dwarf_Die *die, Dwarf_Die *target)
{
    Dwarf_Attribute attribute;
    Dwarf_Die written;
    return dwarf_formref_die(dwarf_attr(die, DW_AT_type, &attribute), &written) &&
           dwarf_peel_type(&written, target) == 0;
}

/* The tag of the reference by which a function's one parameter takes the class itself,
 * DW_TAG_class_type where it takes it by value, and else 0. */
static int how_it_takes_its_class(Expander *expander, Dwarf_Die *class, Dwarf_Die *function)
{
    Dwarf_Die type = {0};
    for (Dwarf_Die child = {0}; expander_next_child(expander, function, &child);) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_template_type_parameter || tag == DW_TAG_template_value_parameter ||
            tag == DW_TAG_GNU_template_parameter_pack)
            return 0;
        if (tag == DW_TAG_formal_parameter && !dwarf_hasattr(&child, DW_AT_artificial) &&
            (type.addr || !target_of(&child, &type)))
            return 0;
    }
    int tag = type.addr ? dwarf_tag(&type) : 0;
    bool is_reference = tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type;
    if (!type.addr || (is_reference && !target_of(&type, &type)))
        return 0;
    bool is_own = type.addr == class->addr ||
                  (tag_is_record(dwarf_tag(&type)) && die_name(&type) &&
                   expander_name(expander, &type) == expander_name(expander, class));
    return !is_own ? 0 : is_reference ? tag : DW_TAG_class_type;
}

static void note_special(Expander *expander, Dwarf_Die *class, Dwarf_Die *function,
                         const char *name, ClassSketch *sketch)
{
    bool constructs = is_named_after(name, die_name(class));
    if (!constructs && *name != '~' && strcmp(name, "operator=") != 0)
        return;
    Special how = dwarf_hasattr(function, DW_AT_deleted) ? SPECIAL_DELETED
                  : die_small_number(function, DW_AT_defaulted) == DW_DEFAULTED_in_class
                      ? SPECIAL_DEFAULTED
                      : SPECIAL_PROVIDED;
    int taken = *name == '~' ? 0 : how_it_takes_its_class(expander, class, function);
    if (*name == '~')
        sketch->destructor |= how;
    else if (taken == DW_TAG_rvalue_reference_type)
        *(constructs ? &sketch->move_constructor : &sketch->move_assignment) |= how;
    else if (taken)
        *(constructs ? &sketch->copy_constructor : &sketch->copy_assignment) |= how;
    else if (constructs)
        sketch->other_constructor |= how;
    sketch->is_no_aggregate |= constructs && dwarf_hasattr(function, DW_AT_explicit);
    sketch->has_open_constructor |=
        constructs && how != SPECIAL_DELETED && access_of(class, function) != DW_ACCESS_private;
}

static uint32_t slot_of(Dwarf_Die *function)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    return dwarf_attr(function, DW_AT_vtable_elem_location, &attribute) &&
                   dwarf_getlocation(&attribute, &operations, &count) == 0 && count == 1 &&
                   operations->atom == DW_OP_constu
               ? (uint32_t)MIN(operations->number, SLOT_UNKNOWN)
               : SLOT_UNKNOWN;
}

/* A function of a class in an anonymous namespace has no mangled name. */
static const char *signature_of(Arena *arena, Dwarf_Die *function, const char *name,
                                const Type *type)
{
    const char *label = die_label(function);
    if (label && name_is_mangled(label)) {
        g_autoptr(Arena) scratch = arena_new();
        CxxName parts = cxx_name(scratch, label);
        return arena_printf(arena, "%s%s", parts.own, parts.parameters);
    }
    g_autofree char *spelling = type_spelling(type);
    return arena_printf(arena, "%s%s", name, strchr(spelling, '('));
}

static void note_function(Expander *expander, Dwarf_Die *class, Dwarf_Die *function,
                          ClassSketch *sketch)
{
    /* What the compiler declares is there only in the units that use it. */
    const char *name = dwarf_hasattr(function, DW_AT_artificial) ? NULL : die_name(function);
    uint64_t virtuality = name ? die_small_number(function, DW_AT_virtuality) : 0;
    if (name)
        note_special(expander, class, function, name, sketch);
    if (!virtuality)
        return;
    Virtual virtual = {DESTRUCTOR, .slot = SLOT_UNKNOWN};
    /* gcc gives a destructor no slot, and clang gives it 0. */
    if (*name != '~') {
        virtual.type = expand_symbol(expander, function);
        virtual.name = virtual.type->kind == TYPE_FUNCTION
                           ? signature_of(expander->interner.model->arena, function, name,
                                          virtual.type)
                           : "?";
        virtual.slot = slot_of(function);
    }
    g_array_append_val(sketch->virtuals, virtual);
}

static void note_base(Expander *expander, Dwarf_Die *die, ClassSketch *sketch)
{
    Member base = expand_member(expander, die);
    base.unplaced = die_small_number(die, DW_AT_virtuality) != 0;
    base.role = base.unplaced ? MEMBER_VIRTUAL_BASE : MEMBER_BASE;
    if (type_is_record(type_core(base.type)))
        class_sketch_add_base(sketch, expander->interner.model->arena, base);
}

bool sketch_entry(Expander *expander, Dwarf_Die *class, Dwarf_Die *child, ClassSketch *sketch)
{
    switch (dwarf_tag(child)) {
    case DW_TAG_inheritance:
        note_base(expander, child, sketch);
        return true;
    case DW_TAG_subprogram:
        note_function(expander, class, child, sketch);
        return true;
    case DW_TAG_template_type_parameter:
        g_ptr_array_add(sketch->arguments, expand_type_of(expander, child, false));
        return true;
    case DW_TAG_GNU_template_parameter_pack:
        for (Dwarf_Die part = {0}; expander_next_child(expander, child, &part);)
            if (dwarf_tag(&part) == DW_TAG_template_type_parameter)
                sketch_entry(expander, class, &part, sketch);
        return true;
    case DW_TAG_member:
        if (dwarf_hasattr(child, DW_AT_artificial) && die_name(child) &&
            g_str_has_prefix(die_name(child), "_vptr")) {
            sketch->has_vtable_pointer = true;
            return true;
        }
        sketch->has_private_data |=
            !dwarf_hasattr(child, DW_AT_declaration) && access_of(class, child) != DW_ACCESS_public;
        return false;
    default:
        return true;
    }
}

/* The alignment is inferred from the data members, and raised to that of the other parts. */
static void settle_class_align(Dwarf_Die *die, Type *record, ClassSketch *sketch,
                               const GArray *aligns)
{
    g_autoptr(GArray) data = g_array_new(FALSE, FALSE, sizeof(Member));
    uint32_t of_parts = sketch->has_vtable_pointer ? type_align(sketch->vtable_pointer) : 1;
    for (guint i = 0; i < sketch->members->len; i++) {
        const Member *member = &g_array_index(sketch->members, Member, i);
        if (member_is_base(member))
            of_parts = MAX(of_parts, type_align(member->type));
        else
            g_array_append_val(data, *member);
    }
    for (guint i = 0; i < aligns->len; i++)
        sketch->own_align_bytes = MAX(sketch->own_align_bytes, g_array_index(aligns, uint32_t, i));
    record->members = (void *)data->data;
    record->count = data->len;
    settle_align(record, die, (const uint32_t *)aligns->data);
    if (record->align_guessed)
        record->align_bytes =
            MAX(record->align_bytes,
                MIN(of_parts, natural_align(record->size_bytes, UINT32_MAX / 2 + 1)));
}

/* A gap that the members do not explain is the only trace of an unnamed bit-field, whose type may
 * align the class, and on 32-bit ARM of an alignas up to 8, which gcc does not record there. */
static bool may_hide_alignment(const Type *record, const ClassSketch *sketch)
{
    if (!record->align_guessed || record->align_bytes >= natural_align(record->size_bytes, 8))
        return false;
    uint64_t end_bits = sketch->has_vtable_pointer ? type_size(sketch->vtable_pointer) * 8 : 0;
    for (guint i = 0; i < sketch->members->len; i++) {
        const Member *member = &g_array_index(sketch->members, Member, i);
        const Class *its = type_core(member->type)->class_;
        if (member_is_virtual_base(member) && !sketch->has_vtable_pointer)
            end_bits = MAX(end_bits, type_size(sketch->vtable_pointer) * 8);
        else if (member->role == MEMBER_DATA && !its &&
                 member->offset_bits >= end_bits + 8ULL * type_align(member->type))
            return true;
        if (!member_is_virtual_base(member))
            end_bits = MAX(end_bits, member->offset_bits + member_size_bits(member));
    }
    return !class_has_virtual_base((const Member *)sketch->members->data, sketch->members->len) &&
           record->size_bytes >= MAX((end_bits + 7) / 8, 1) + record->align_bytes;
}

void settle_class(Expander *expander, Dwarf_Die *die, Type *record, ClassSketch *sketch,
                  const GArray *aligns)
{
    uint64_t passing = die_small_number(die, DW_AT_calling_convention);
    sketch->vtable_pointer = expand_void_pointer(expander);
    sketch->from_debug_info = true;
    sketch->by_clang = passing != 0;
    sketch->is_no_aggregate |=
        class_sketch_constructors(sketch) && strstr(producer_of(die), "GNU C++2") != NULL;
    settle_class_align(die, record, sketch, aligns);
    sketch->defies_placing =
        fillers_align_records(expander->machine->abi) && may_hide_alignment(record, sketch);
    class_settle(expander->interner.model->arena, record, sketch);
    class_number_slots(record, NULL, NULL);
    if (passing)
        record->class_->by_reference = passing == DW_CC_pass_by_reference;
}

void describe_method(Expander *expander, Dwarf_Die *function, Symbol *symbol)
{
    symbol->is_virtual = dwarf_hasattr_integrate(function, DW_AT_virtuality);
    Dwarf_Die origin = die_origin(function);
    for (Dwarf_Die child = {0}; expander_next_child(expander, &origin, &child);)
        if (dwarf_tag(&child) == DW_TAG_formal_parameter) {
            if (die_flag(&child, DW_AT_artificial))
                symbol->owner = (Type *)type_core(expand_type_of(expander, &child, false));
            return;
        }
}
