#include "headers/classes.h"

#include "headers/gcc/divergence.h"
#include "model/cxx_names.h"

#include <string.h>

void sketch_bases(Importer *importer, Type *record, CXCursor definition, ClassSketch *sketch)
{
    g_autoptr(GArray) bases = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    libclang.visitCXXBaseClasses(libclang.getCursorType(definition), cursor_collect, bases);
    for (guint i = 0; i < bases->len; i++) {
        CXCursor cursor = g_array_index(bases, CXCursor, i);
        Member base = {.type = import_type(
                           importer, libclang.getCanonicalType(libclang.getCursorType(cursor))),
                       .role = libclang.isVirtualBase(cursor) ? MEMBER_VIRTUAL_BASE : MEMBER_BASE};
        record->unknown = record->unknown ? record->unknown : type_unknown(base.type);
        record->disputed = record->disputed ? record->disputed : type_disputed(base.type);
        if (record->unknown)
            continue;
        base.offset_bits = (uint64_t)MAX(libclang.getOffsetOfBase(definition, cursor), 0);
        class_sketch_add_base(sketch, importer->model->arena, base);
    }
}

bool field_shares_room(CXCursor field)
{
    return libclang.Cursor_hasAttrs(field) && cursor_prints(field, "no_unique_address");
}

GArray *class_functions(CXCursor definition)
{
    GArray *functions = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    libclang.visitCXXMethods(libclang.getCursorType(definition), cursor_collect, functions);
    /* What the compiler declares stands where the class does. */
    for (guint i = functions->len; i-- > 0;)
        if (libclang.equalLocations(
                libclang.getCursorLocation(g_array_index(functions, CXCursor, i)),
                libclang.getCursorLocation(definition)))
            g_array_remove_index(functions, i);
    return functions;
}

static void note_special(CXCursor function, ClassSketch *sketch)
{
    Special how = libclang.CXXMethod_isDeleted(function)     ? SPECIAL_DELETED
                  : libclang.CXXMethod_isDefaulted(function) ? SPECIAL_DEFAULTED
                                                             : SPECIAL_PROVIDED;
    if (function.kind == CXCursor_Destructor) {
        sketch->destructor |= how;
    } else if (function.kind == CXCursor_Constructor) {
        *(libclang.CXXConstructor_isCopyConstructor(function)   ? &sketch->copy_constructor
          : libclang.CXXConstructor_isMoveConstructor(function) ? &sketch->move_constructor
                                                                : &sketch->other_constructor) |=
            how;
        sketch->is_no_aggregate |= libclang.CXXMethod_isExplicit(function) != 0;
        sketch->has_open_constructor |=
            how != SPECIAL_DELETED && libclang.getCXXAccessSpecifier(function) != CX_CXXPrivate;
    } else if (libclang.CXXMethod_isCopyAssignmentOperator(function)) {
        sketch->copy_assignment |= how;
    } else if (libclang.CXXMethod_isMoveAssignmentOperator(function)) {
        sketch->move_assignment |= how;
    }
}

static void note_virtual(Importer *importer, CXCursor function, ClassSketch *sketch)
{
    Virtual virtual = {DESTRUCTOR, .slot = SLOT_UNKNOWN,
                       .is_pure = libclang.CXXMethod_isPureVirtual(function)};
    if (function.kind != CXCursor_Destructor) {
        g_autoptr(Arena) scratch = arena_new();
        const char *symbol = translation_symbol(importer->unit->parsed, function);
        CxxName name = cxx_name(scratch, symbol);
        virtual.name = arena_printf(importer->model->arena, "%s%s", name.own, name.parameters);
        virtual.type = (Type *)type_core(
            import_mentioned(importer, libclang.getCursorType(function)));
    }
    g_array_append_val(sketch->virtuals, virtual);
}

static bool has_initializer(CXCursor field)
{
    g_autofree char *printed =
        libclang.Cursor_isNull(cursor_expression(field)) ? NULL : cursor_printed(field);
    return printed && (strstr(printed, " = ") || strchr(printed, '{'));
}

/* An instance has neither its template's constructor templates nor, until they are used, its
 * members' initializers. */
static void note_pattern(CXCursor definition, ClassSketch *sketch)
{
    g_autoptr(GArray) children = cursor_children(definition);
    bool declares = false;
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        declares |= child.kind == CXCursor_FieldDecl || child.kind == CXCursor_FunctionTemplate ||
                    cursor_is_function(child);
        sketch->is_final |= child.kind == CXCursor_CXXFinalAttr;
        sketch->initializes_members = sketch->initializes_members ||
                                      (child.kind == CXCursor_FieldDecl && has_initializer(child));
        if (child.kind == CXCursor_FunctionTemplate &&
            libclang.getTemplateCursorKind(child) == CXCursor_Constructor) {
            sketch->other_constructor |=
                cursor_prints(child, "= delete") ? SPECIAL_DELETED : SPECIAL_PROVIDED;
            sketch->has_open_constructor |= libclang.getCXXAccessSpecifier(child) != CX_CXXPrivate;
        }
        /* It may bring the constructors of a base. */
        sketch->has_open_constructor |= child.kind == CXCursor_UsingDeclaration;
    }
    CXCursor pattern =
        libclang.getCursorDefinition(libclang.getSpecializedCursorTemplate(definition));
    if (!declares && !libclang.Cursor_isNull(pattern) &&
        !libclang.equalCursors(pattern, definition))
        note_pattern(pattern, sketch);
}

static void note_arguments(Importer *importer, CXCursor definition, ClassSketch *sketch)
{
    CXType instance = libclang.getCursorType(definition);
    bool in_standard_class = importer->in_standard_class;
    importer->in_standard_class = false;
    for (int i = 0; i < libclang.Type_getNumTemplateArguments(instance); i++) {
        CXType argument = libclang.Type_getTemplateArgumentAsType(instance, (unsigned)i);
        if (argument.kind != CXType_Invalid)
            g_ptr_array_add(sketch->arguments, import_mentioned(importer, argument));
    }
    importer->in_standard_class = in_standard_class;
}

static const Type *class_returned(const Virtual *function)
{
    const Type *result = function->type ? type_core(function->type->target) : NULL;
    return result && result->kind == TYPE_POINTER ? type_core(result->target) : NULL;
}

/* An override that returns a derived class needs a slot of its own unless that starts with the
 * class which the overridden function returns. */
static bool takes_new_slot(const Virtual *own, const Virtual *above, void *importer)
{
    const Type *derived = class_returned(own);
    const Type *base = class_returned(above);
    if (!derived || !base || derived == base || !type_is_record(derived))
        return false;
    import_complete(importer, derived);
    Member found;
    bool is_virtual = false;
    return class_find_base(derived, type_name(base), &found, &is_virtual) &&
           (is_virtual || found.offset_bits != 0);
}

static bool is_filler(CXCursor field)
{
    g_autofree char *name =
        libclang.Cursor_isBitField(field) ? take_string(libclang.getCursorSpelling(field)) : NULL;
    return name && !*name;
}

void fill_class(Importer *importer, Type *record, CXCursor definition, const GArray *fields,
                ClassSketch *sketch)
{
    for (guint i = 0; i < fields->len; i++) {
        CXCursor field = g_array_index(fields, CXCursor, i);
        if (libclang.getCXXAccessSpecifier(field) > CX_CXXPublic)
            *(is_filler(field) ? &sketch->is_no_aggregate : &sketch->has_private_data) = true;
        if (cursor_has_attribute(field, CXCursor_AlignedAttr))
            sketch->own_align_bytes = record->align_bytes;
    }
    if (cursor_has_attribute(definition, CXCursor_AlignedAttr) ||
        (record->filler_count > 0 && fillers_align_records(importer->unit->setting->target->abi)))
        sketch->own_align_bytes = record->align_bytes;
    g_autoptr(GArray) functions = class_functions(definition);
    for (guint i = 0; i < functions->len; i++) {
        CXCursor function = g_array_index(functions, CXCursor, i);
        note_special(function, sketch);
        if (libclang.CXXMethod_isVirtual(function))
            note_virtual(importer, function, sketch);
    }
    note_pattern(definition, sketch);
    note_arguments(importer, definition, sketch);
    sketch->by_clang = importer->unit->by_clang;
    const Abi *abi = importer->unit->setting->target->abi;
    sketch->has_stated_pod = abi->system == SYSTEM_MACOS && abi->family == FAMILY_AARCH64;
    sketch->is_stated_pod =
        sketch->has_stated_pod && libclang.isPODType(libclang.getCursorType(definition));
    sketch->is_no_aggregate |=
        class_sketch_constructors(sketch) &&
        compiler_cxx_version(importer->unit->parsed->compiler) > CXX17_VERSION;
    sketch->vtable_pointer = import_pointer_to(importer, model_void(importer->model));
    class_settle(importer->model->arena, record, sketch);
    class_number_slots(record, takes_new_slot, importer);
    if (sketch->by_clang && libclang.Cursor_hasAttrs(definition) &&
        cursor_prints(definition, "trivial_abi"))
        record->class_->by_reference = record->class_->is_nontrivial = false;
    if (!record->disputed)
        record->disputed = dispute_in_class(importer->unit, record);
}
