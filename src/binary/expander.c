#include "binary/expander.h"

#include "base/limits.h"
#include "binary/classes.h"
#include "binary/scalars.h"
#include "binary/system_files.h"
#include "binary/units.h"

#include <string.h>

static const char not_c[] = "it is of another language than C and C++";

static Type *expand(Expander *expander, Dwarf_Die *die, bool by_value, const char *alias);

Expander *expander_new(Model *model, const Machine *machine)
{
    Expander *expander = g_new(Expander, 1);
    *expander = (Expander){
        .interner = interner_new(model),
        .machine = machine,
        .by_value = g_hash_table_new(NULL, NULL),
        .by_reference = g_hash_table_new(NULL, NULL),
        .files = g_hash_table_new(NULL, NULL),
        .scopes = scopes_new(),
        .hidden_tags = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .instances = g_hash_table_new(NULL, NULL),
        .stubs = g_array_new(FALSE, FALSE, sizeof(Stub)),
    };
    return expander;
}

void expander_free(Expander *expander)
{
    interner_clear(&expander->interner);
    g_hash_table_unref(expander->by_value);
    g_hash_table_unref(expander->by_reference);
    g_hash_table_unref(expander->files);
    scopes_free(expander->scopes);
    g_hash_table_unref(expander->hidden_tags);
    g_hash_table_unref(expander->instances);
    g_array_unref(expander->stubs);
    g_free(expander);
}

void expander_forget(Expander *expander)
{
    g_hash_table_remove_all(expander->by_value);
    g_hash_table_remove_all(expander->by_reference);
    scopes_forget(expander->scopes);
}

bool expander_is_cxx(Expander *expander, Dwarf_Die *die)
{
    Dwarf_Die unit;
    if (expander->last_unit != die->cu && dwarf_diecu(die, &unit, NULL, NULL)) {
        expander->last_unit = die->cu;
        expander->last_is_cxx = dwarf_hasattr(&unit, DW_AT_language)
                                    ? unit_language(&unit) == LANGUAGE_CPP
                                    : expander->shares_cxx;
    }
    return expander->last_is_cxx;
}

const char *expander_name(Expander *expander, Dwarf_Die *die)
{
    return expander_is_cxx(expander, die) ? scopes_name(expander->scopes, die) : die_name(die);
}

static Type *give_up(Expander *expander, const char *problem)
{
    if (!expander->problem)
        expander->problem = problem ? problem : "a type cannot be read";
    return model_void(expander->interner.model);
}

static Type *intern(Expander *expander, Type type)
{

    if (expander->interner.model->types->len >= LIMIT_TYPES)
        return give_up(expander, "it has more distinct types than the stated limit");
    return intern_type(&expander->interner, &type);
}

Place expander_place(Expander *expander, Dwarf_Die *die)
{
    int line = 0;
    dwarf_decl_line(die, &line);
    return (Place){die_file(die, expander->files), (uint32_t)line, 0};
}

static Type *intern_placed(Expander *expander, Type type, Dwarf_Die *die)
{
    guint before = expander->interner.model->types->len;
    Type *kept = intern(expander, type);
    if (kept->id < before || !expander->with_places)
        return kept;
    kept->place.file = die_file(die, expander->files);
    kept->of_system = file_is_of_system(kept->place.file, die, expander->visibility);
    if (!kept->place.file && die_file_is_lost(die))
        give_up(expander, "a table of source files cannot be read");
    return kept;
}

/* The DIE that an attribute refers to. Returns false when there is none. */
static bool follow(Expander *expander, Dwarf_Die *die, unsigned name, Dwarf_Die *target)
{
    Dwarf_Attribute attribute;
    if (!dwarf_attr_integrate(die, name, &attribute))
        return false;
    if (!dwarf_formref_die(&attribute, target)) {
        give_up(expander, dwarf_errmsg(-1));
        return false;
    }
    return true;
}

static Type *type_of(Expander *expander, Dwarf_Die *die, bool by_value, const char *alias)
{
    Dwarf_Die target;
    return follow(expander, die, DW_AT_type, &target) ? expand(expander, &target, by_value, alias)
                                                      : model_void(expander->interner.model);
}

Type *expand_type_of(Expander *expander, Dwarf_Die *die, bool by_value)
{
    return type_of(expander, die, by_value, NULL);
}

bool expander_next_child(Expander *expander, Dwarf_Die *parent, Dwarf_Die *child)
{
    int status = child->addr ? dwarf_siblingof(child, child) : dwarf_child(parent, child);
    if (status < 0)
        give_up(expander, dwarf_errmsg(-1));
    return status == 0 && !expander->problem;
}

static uint64_t member_offset_bytes(Expander *expander, Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    Dwarf_Word bytes = 0;
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    if (!dwarf_attr(die, DW_AT_data_member_location, &attribute) ||
        dwarf_formudata(&attribute, &bytes) == 0)
        return bytes;
    /* DWARF 2 has only the expression form. */
    if (dwarf_getlocation(&attribute, &operations, &count) == 0 && count == 1 &&
        (operations[0].atom == DW_OP_plus_uconst || operations[0].atom == DW_OP_constu))
        return operations[0].number;
    give_up(expander, "a member's offset is not a constant");
    return 0;
}

Member expand_member(Expander *expander, Dwarf_Die *die)
{
    Member member = {
        .name = die_name(die),
        .type = type_of(expander, die, true, NULL),
        /* A virtual base's is an expression that reads the vtable. */
        .offset_bits =
            die_small_number(die, DW_AT_virtuality) ? 0 : member_offset_bytes(expander, die) * 8,
        .bitfield_width = die_small_number(die, DW_AT_bit_size),
        .line = expander->with_places ? die_small_number(die, DW_AT_decl_line) : 0,
    };
    Dwarf_Attribute attribute;
    if (!member.bitfield_width || die_number(die, DW_AT_data_bit_offset, &member.offset_bits) ||
        !dwarf_attr(die, DW_AT_bit_offset, &attribute))
        return member;
    /* Before DWARF 4 the offset counts from the most significant bit of a storage unit. It is
     * negative where a packed field runs out of its unit. */
    uint64_t from_top = attribute_constant(&attribute).bits;
    uint64_t unit_bytes = type_size(member.type);
    die_number(die, DW_AT_byte_size, &unit_bytes);
    member.offset_bits += expander->machine->big_endian
                              ? from_top
                              : unit_bytes * 8 - from_top - member.bitfield_width;
    return member;
}

static void add_data_member(Expander *expander, Dwarf_Die *die, Type *record, GArray *members,
                            GArray *aligns)
{
    Member member = expand_member(expander, die);
    /* gcc may count a bit-field from a unit that starts before the union, and not say so. */
    if (record->kind == TYPE_UNION && member.bitfield_width)
        member.offset_bits = 0;
    member_settle_width(&member);
    if (!member.name && die_name_is_lost(die))
        give_up(expander, "a member's name cannot be read");
    if (!member.name && !type_is_record(type_core(member.type)))
        return;
    uint32_t stated = die_small_number(die, DW_AT_alignment);
    uint32_t align = stated ? stated : type_align(member.type);
    const Type *element = type_element(member.type);
    /* The size and the offsets of a class stand where another library defines what it holds. */
    if (!record->unknown && !(element->is_cxx && element->incomplete && element->name))
        record->unknown = element->kind == TYPE_VOID
                              ? "the debug information gives a member no type"
                              : type_unknown(member.type);
    record->swaps_bytes |= !type_is_record(element) && element->swaps_bytes;
    g_array_append_val(members, member);
    g_array_append_val(aligns, align);
}

static Type *expand_record(Expander *expander, Dwarf_Die *die, Type record)
{
    g_auto(ClassSketch) sketch = class_sketch_new();
    g_autoptr(GArray) aligns = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), 16);
    for (Dwarf_Die child = {0}; expander_next_child(expander, die, &child);) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_variant_part)
            record.unknown = not_c;
        if (record.is_cxx && sketch_entry(expander, die, &child, &sketch))
            continue;
        if (tag == DW_TAG_member && !dwarf_hasattr(&child, DW_AT_declaration))
            add_data_member(expander, &child, &record, sketch.members, aligns);
    }
    if (record.is_cxx)
        settle_class(expander, die, &record, &sketch, aligns);
    record.members = (void *)sketch.members->data;
    record.count = sketch.members->len;
    if (!record.is_cxx)
        settle_align(&record, die, (void *)aligns->data);
    bool is_plain = !record.class_ || (record.count > 0 && aligns->len == record.count &&
                                       !record.class_->by_reference);
    g_autoptr(GArray) fillers = is_plain ? inferred_fillers(&record, (void *)aligns->data) : NULL;
    record.fillers = fillers ? (void *)fillers->data : NULL;
    record.filler_count = fillers ? fillers->len : 0;
    return intern_placed(expander, record, die);
}

/* Every unit repeats the instances that it uses, and they are most of a C++ library's types. */
static Type *expand_record_once(Expander *expander, Dwarf_Die *die, Type record)
{
    bool is_shared = record.is_cxx && record.name && strchr(record.name, '<');
    Type *known = is_shared ? g_hash_table_lookup(expander->instances, record.name) : NULL;
    if (known && known->size_bytes == record.size_bytes && known->place.line == record.place.line)
        return known;
    known = expand_record(expander, die, record);
    if (is_shared)
        g_hash_table_insert(expander->instances, (void *)record.name, known);
    return known;
}

static Type *expand_enum(Expander *expander, Dwarf_Die *die, Type type)
{
    g_autoptr(GArray) enumerators = g_array_new(FALSE, FALSE, sizeof(Enumerator));
    Dwarf_Attribute attribute;
    for (Dwarf_Die child = {0}; expander_next_child(expander, die, &child);) {
        if (!die_name(&child) || !dwarf_attr(&child, DW_AT_const_value, &attribute))
            continue;
        const char *name = !type.is_cxx ? die_name(&child)
                           : die_flag(die, DW_AT_enum_class) && type.name
                               ? intern_take(g_strconcat(type.name, "::", die_name(&child), NULL))
                               : scopes_name_beside(expander->scopes, die, die_name(&child));
        Enumerator enumerator = {name, attribute_constant(&attribute), 0};
        type.is_signed |= enumerator.value.negative;
        g_array_append_val(enumerators, enumerator);
    }
    if (type.is_cxx && dwarf_hasattr(die, DW_AT_type))
        type.is_signed = type_core(type_of(expander, die, true, NULL))->is_signed;
    type.enumerators = (void *)enumerators->data;
    type.count = enumerators->len;
    type.align_bytes = natural_align(type.size_bytes, expander->machine->abi->scalar_align_bytes);
    return intern_placed(expander, type, die);
}

static Type *expand_tagged(Expander *expander, Dwarf_Die *die, TypeKind kind, bool by_value,
                           const char *alias)
{
    Dwarf_Die elsewhere;
    if (dwarf_hasattr(die, DW_AT_signature) && follow(expander, die, DW_AT_signature, &elsewhere))
        return expand(expander, &elsewhere, by_value, alias);
    Type type = {.kind = kind,
                 .name = expander_name(expander, die),
                 .is_cxx = expander_is_cxx(expander, die)};
    type.alias = type.name ? NULL : alias;
    bool defined = die_number(die, DW_AT_byte_size, &type.size_bytes) &&
                   !dwarf_hasattr(die, DW_AT_declaration);
    if (defined && (by_value || !type_name(&type))) {
        type.place.line = die_small_number(die, DW_AT_decl_line);
        return kind == TYPE_ENUM ? expand_enum(expander, die, type)
                                 : expand_record_once(expander, die, type);
    }
    /* A class is often defined only in the unit that has its vtable. */
    if (!defined && by_value && type.is_cxx && type.name && expander->find_definition &&
        expander->find_definition(expander->context, type.name, 0, &elsewhere))
        return expand(expander, &elsewhere, true, alias);
    /* What is held by value must never be opened later: that could make it hold itself. */
    type.incomplete = true;
    type.unknown = by_value ? "it is declared but not defined" : NULL;
    if (defined && expander->stubs_will_open)
        type.place.line = die_small_number(die, DW_AT_decl_line);
    else
        type.size_bytes = 0;
    guint before = expander->interner.model->types->len;
    Type *kept = intern(expander, type);
    Stub stub = {kept, defined ? die->addr : NULL, kept->alias,
                 dwarf_tag(die) == DW_TAG_class_type};
    if (kept->id >= before && !by_value)
        g_array_append_val(expander->stubs, stub);
    return kept;
}

static void read_length(const Expander *expander, Dwarf_Die *subrange, Type *array)
{
    Dwarf_Attribute attribute;
    bool is_count = dwarf_attr(subrange, DW_AT_count, &attribute) != NULL;
    Dwarf_Word value = 0;
    array->incomplete = (!is_count && !dwarf_attr(subrange, DW_AT_upper_bound, &attribute)) ||
                        dwarf_formudata(&attribute, &value) != 0 ||
                        (is_count && value == UINT64_MAX);
    array->length = array->incomplete ? 0 : value + !is_count;
    /* An upper bound of -1, for a length of zero, is as wide as a pointer. */
    if (expander->machine->pointer_bytes == 4)
        array->length &= UINT32_MAX;
}

static Type *expand_array(Expander *expander, Dwarf_Die *die, bool by_value)
{
    bool vector = dwarf_hasattr(die, DW_AT_GNU_vector);
    Type *type = type_of(expander, die, by_value || vector, NULL);
    g_autoptr(GArray) dimensions = g_array_new(FALSE, FALSE, sizeof(Dwarf_Die));
    for (Dwarf_Die child = {0}; expander_next_child(expander, die, &child);)
        g_array_append_val(dimensions, child);
    if (dimensions->len > LIMIT_TYPE_DEPTH)
        return give_up(expander, "its types nest deeper than the stated limit");
    if (dimensions->len == 0)
        return intern(expander, (Type){.kind = TYPE_ARRAY, .target = type, .incomplete = true});
    for (guint i = dimensions->len; i-- > 0;) {
        Type array = {.kind = vector ? TYPE_VECTOR : TYPE_ARRAY, .target = type};
        read_length(expander, &g_array_index(dimensions, Dwarf_Die, i), &array);
        if (vector) {
            array.size_bytes = array.length * type_size(type);
            die_number(die, DW_AT_byte_size, &array.size_bytes);
            array.align_bytes =
                natural_align(array.size_bytes, expander->machine->abi->vector_align_bytes);
        }
        type = intern(expander, array);
    }
    return type;
}

static void add_parameters(Expander *expander, Dwarf_Die *die, Type *function, GArray *parameters)
{
    bool is_cxx = expander_is_cxx(expander, die);
    /* Parameters come first, so the walk need not go through the body. */
    for (Dwarf_Die child = {0}; expander_next_child(expander, die, &child);) {
        int tag = dwarf_tag(&child);
        bool is_stated =
            tag == DW_TAG_formal_parameter && !(is_cxx && die_flag(&child, DW_AT_artificial));
        Member parameter = {.type = is_stated ? type_of(expander, &child, false, NULL) : NULL};
        /* Without a prototype, a float is passed as a double. */
        if (parameter.type && type_core(parameter.type)->kind == TYPE_FLOAT && !is_cxx &&
            type_size(parameter.type) == 4 && !die_flag(die, DW_AT_prototyped))
            parameter.type =
                intern(expander, (Type){.kind = TYPE_FLOAT,
                                        .name = "double",
                                        .size_bytes = 8,
                                        .align_bytes = natural_align(
                                            8, expander->machine->abi->scalar_align_bytes)});
        if (parameter.type)
            g_array_append_val(parameters, parameter);
        if (tag == DW_TAG_GNU_formal_parameter_pack && dwarf_tag(die) != tag)
            add_parameters(expander, &child, function, parameters);
        function->variadic |= tag == DW_TAG_unspecified_parameters;
        if (tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine)
            break;
    }
}

static Type *expand_function(Expander *expander, Dwarf_Die *die)
{
    g_autoptr(GArray) parameters = g_array_sized_new(FALSE, FALSE, sizeof(Member), 8);
    /* On Arm a constructor or destructor returns its object, which the source does not say. */
    Type function = {.kind = TYPE_FUNCTION,
                     .target = is_constructor_or_destructor(expander, die)
                                   ? model_void(expander->interner.model)
                                   : type_of(expander, die, false, NULL),
                     .convention = die_convention(die)};
    add_parameters(expander, die, &function, parameters);
    function.members = (void *)parameters->data;
    function.count = parameters->len;
    function.incomplete =
        function.variadic && function.count == 0 && !expander_is_cxx(expander, die);
    function.variadic &= !function.incomplete;
    return intern(expander, function);
}

/* Compilers differ in the order of qualifiers, and gcc repeats an element's on its array. */
static Type *qualify(Expander *expander, TypeKind qualifier, Type *type)
{
    if (type->kind == qualifier)
        return type;
    if (type->kind == TYPE_ARRAY) {
        Type array = *type;
        array.target = qualify(expander, qualifier, type->target);
        return intern(expander, array);
    }
    if (qualifier == TYPE_VOLATILE && type->kind == TYPE_CONST)
        return qualify(expander, TYPE_CONST, qualify(expander, TYPE_VOLATILE, type->target));
    return intern(expander, (Type){.kind = qualifier, .target = type});
}

static Type *expand_atomic(Expander *expander, Dwarf_Die *die)
{
    Type atomic = {.kind = TYPE_ATOMIC, .target = type_of(expander, die, true, NULL)};
    uint64_t bytes = type_size(atomic.target);
    uint32_t limit = expander->machine->abi->scalar_align_bytes == 8 ? 8 : 16;
    if (bytes <= 16 && natural_align(bytes, 16) == bytes)
        atomic.align_bytes = MAX(natural_align(bytes, limit), type_align(atomic.target));
    return intern(expander, atomic);
}

static Type pointer_of(const Expander *expander, Type *target)
{
    uint32_t bytes = expander->machine->pointer_bytes;
    return (Type){.kind = TYPE_POINTER,
                  .size_bytes = bytes,
                  .align_bytes = natural_align(bytes, expander->machine->abi->scalar_align_bytes),
                  .target = target};
}

static Type *pointer_to(Expander *expander, Type *target)
{
    return intern(expander, pointer_of(expander, target));
}

static Type *expand_reference(Expander *expander, Dwarf_Die *die, PointerKind kind)
{
    Type reference = pointer_of(expander, type_of(expander, die, false, NULL));
    reference.pointer_kind = kind;
    return intern(expander, reference);
}

/* Itanium C++ ABI, 2.3: one to a function has a second word, to adjust its object by. */
static Type *expand_member_pointer(Expander *expander, Dwarf_Die *die)
{
    Dwarf_Die class;
    const char *name = follow(expander, die, DW_AT_containing_type, &class)
                           ? expander_name(expander, &class)
                           : NULL;
    Type pointer = pointer_of(expander, type_of(expander, die, false, NULL));
    pointer.kind = TYPE_MEMBER_POINTER;
    pointer.member_of = g_intern_string(name ? name : "{...}");
    pointer.size_bytes *= type_core(pointer.target)->kind == TYPE_FUNCTION ? 2 : 1;
    return intern(expander, pointer);
}

Type *expand_pointer_to(Expander *expander, Dwarf_Die *die)
{
    return pointer_to(expander, expand(expander, die, false, NULL));
}

Type *expand_void_pointer(Expander *expander)
{
    return pointer_to(expander, model_void(expander->interner.model));
}

static Type *expand_new(Expander *expander, Dwarf_Die *die, bool by_value, const char *alias)
{
    if (dwarf_tag(die) == DW_TAG_unspecified_type && die_name(die) &&
        strstr(die_name(die), "nullptr"))
        return pointer_to(expander, type_of(expander, die, false, NULL));
    switch (dwarf_tag(die)) {
    case DW_TAG_base_type: {
        Type base = base_type_of(die, expander->machine);
        base.name = base.kind == TYPE_BOOL && expander_is_cxx(expander, die) ? "bool" : base.name;
        return intern(expander, base);
    }
    case DW_TAG_pointer_type:
        return pointer_to(expander, type_of(expander, die, false, NULL));
    case DW_TAG_reference_type:
        return expand_reference(expander, die, POINTER_LVALUE_REFERENCE);
    case DW_TAG_rvalue_reference_type:
        return expand_reference(expander, die, POINTER_RVALUE_REFERENCE);
    case DW_TAG_ptr_to_member_type:
        return expand_member_pointer(expander, die);
    case DW_TAG_template_alias:
    case DW_TAG_typedef: {
        const char *name = die_name(die) ? expander_name(expander, die) : "?";
        Type type = {.kind = TYPE_TYPEDEF,
                     .name = name,
                     .align_bytes = die_small_number(die, DW_AT_alignment),
                     .align_unrecorded = unit_omits_alignment(die),
                     .target = type_of(expander, die, by_value, name)};
        return intern(expander, type);
    }
    case DW_TAG_const_type:
        return qualify(expander, TYPE_CONST, type_of(expander, die, by_value, alias));
    case DW_TAG_volatile_type:
        return qualify(expander, TYPE_VOLATILE, type_of(expander, die, by_value, alias));
    case DW_TAG_restrict_type:
        return type_of(expander, die, by_value, alias);
    case DW_TAG_atomic_type:
        return expand_atomic(expander, die);
    case DW_TAG_array_type:
        return expand_array(expander, die, by_value);
    case DW_TAG_subroutine_type:
        return expand_function(expander, die);
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
        return expand_tagged(expander, die, TYPE_STRUCT, by_value, alias);
    case DW_TAG_union_type:
        return expand_tagged(expander, die, TYPE_UNION, by_value, alias);
    case DW_TAG_enumeration_type:
        return expand_tagged(expander, die, TYPE_ENUM, by_value, alias);
    case DW_TAG_invalid:
        return give_up(expander, dwarf_errmsg(-1));
    default:
        return intern(expander, (Type){.kind = TYPE_FOREIGN,
                                       .name = die_name(die) ? die_name(die) : "?",
                                       .unknown = not_c});
    }
}

static Type *expand(Expander *expander, Dwarf_Die *die, bool by_value, const char *alias)
{
    GHashTable *seen = by_value ? expander->by_value : expander->by_reference;
    Type *type = g_hash_table_lookup(seen, die->addr);
    if (type && !(alias && !type_name(type) && type_is_tagged_kind(type)))
        return type;
    if (expander->problem || expander->depth >= 4 * LIMIT_TYPE_DEPTH)
        return give_up(expander, "its types hold themselves, or nest deeper than the stated limit");
    expander->depth++;
    type = expand_new(expander, die, by_value, alias);
    expander->depth--;
    g_hash_table_insert(seen, die->addr, type);
    return type;
}

Type *expand_type(Expander *expander, Dwarf_Die *die, const char *alias)
{
    return expand(expander, die, true, alias);
}

Type *expand_symbol(Expander *expander, Dwarf_Die *die)
{
    if (dwarf_tag(die) != DW_TAG_subprogram)
        return type_of(expander, die, true, NULL);
    /* An optimised copy may have lost parameters; its origin has them all. */
    Dwarf_Die origin = die_origin(die);
    if (dwarf_hasattr(&origin, DW_AT_abstract_origin))
        return give_up(expander, "a function's origin cannot be read");
    return expand_function(expander, &origin);
}

Type *expander_resolver_type(Expander *expander)
{
    return intern(expander, (Type){.kind = TYPE_FUNCTION, .target = expand_void_pointer(expander)});
}
