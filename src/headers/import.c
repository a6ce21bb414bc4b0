#include "headers/import.h"

#include "base/limits.h"
#include "headers/classes.h"
#include "headers/gcc/divergence.h"
#include "headers/names.h"
#include "headers/offsets.h"
#include "headers/operand_types.h"

#include <string.h>

static Type *import(Importer *importer, CXType type, bool by_value);

Importer *importer_new(const Unit *unit, Model *model, FileFilter *of_system)
{
    Importer *importer = g_new(Importer, 1);
    *importer = (Importer){
        .unit = unit,
        .dialect = dialect_of(unit),
        .model = model,
        .declared = cursor_table_new(),
        .visits = cursor_table_new(),
        .builtins = g_hash_table_new(NULL, NULL),
        .of_system = of_system,
        .postponed = g_array_new(FALSE, FALSE, sizeof(CXCursor)),
        .definitions = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .uninstantiated = g_ptr_array_new(),
    };
    EACH (const ParseError, error, unit->parsed->errors)
        if (error->fatal && !importer->broken)
            importer->broken = arena_string(model->arena, error->message);
    model->pointer_bytes = unit->parsed->pointer_bytes;
    model->abi = unit->setting->target->abi;
    return importer;
}

void importer_free(Importer *importer)
{
    g_hash_table_unref(importer->declared);
    g_hash_table_unref(importer->builtins);
    g_hash_table_unref(importer->visits);
    g_array_unref(importer->postponed);
    g_hash_table_unref(importer->definitions);
    g_ptr_array_unref(importer->uninstantiated);
    g_free(importer);
}

static const char *keep(const Importer *importer, char *text)
{
    const char *kept = text && *text ? arena_string(importer->model->arena, text) : NULL;
    g_free(text);
    return kept;
}

static Type measured(TypeKind kind, CXType type)
{
    return (Type){.kind = kind,
                  .size_bytes = (uint64_t)MAX(libclang.Type_getSizeOf(type), 0),
                  .align_bytes = (uint32_t)MAX(libclang.Type_getAlignOf(type), 0)};
}

static Type *derive(Importer *importer, Type type, Type *target)
{
    type.target = target;
    return model_add_type(importer->model, type);
}

static const char *error_in(const Importer *importer, CXCursor declaration)
{
    const ParseError *error = translation_error_in(importer->unit->parsed, declaration);
    if (error)
        return arena_string(importer->model->arena, error->message);
    if (libclang.isInvalidDeclaration(declaration))
        return "it depends on a declaration that does not parse";
    return importer->broken;
}

const char *parameter_names(Arena *arena, CXCursor declaration, const Type *function)
{
    g_autoptr(GArray) children =
        function && function->count > 0 ? cursor_children(declaration) : NULL;
    g_autoptr(GString) names = g_string_new("");
    uint32_t count = 0;
    for (guint i = 0; children && i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        g_autofree char *name = child.kind == CXCursor_ParmDecl ? cursor_name(child) : NULL;
        if (name)
            g_string_append_printf(names, "%s%s", count++ ? "," : "", name);
    }
    /* A function that returns a callback has that one's parameters among its children too. */
    return children && count == function->count && names->len >= count
               ? arena_string(arena, names->str)
               : NULL;
}

static void name_callback(Importer *importer, CXCursor declaration, Type *type)
{
    Type *function = type_spelled_function(type);
    if (function)
        function->parameters = parameter_names(importer->model->arena, declaration, function);
}

static void add_member(Importer *importer, Type *record, CXCursor field, uint64_t offset_bits,
                       GArray *members)
{
    CXType type = libclang.getCursorType(field);
    bool anonymous = libclang.Cursor_isAnonymousRecordDecl(libclang.getTypeDeclaration(type));
    bool bitfield = libclang.Cursor_isBitField(field);
    Member member = {
        .name = anonymous ? NULL : keep(importer, cursor_name(field)),
        .type = import(importer, type, true),
        .bitfield_width = bitfield ? (uint32_t)MAX(libclang.getFieldDeclBitWidth(field), 0) : 0,
    };
    Place place = translation_place(importer->unit->parsed, field);
    member.line = place.file == record->place.file ? place.line : 0;
    if (!record->unknown)
        record->unknown = type_unknown(member.type);
    if (!record->disputed)
        record->disputed = type_disputed(member.type);
    if (!record->disputed)
        record->disputed = dispute_in_field(importer->unit, field);
    name_callback(importer, field, member.type);
    import_declarator_operands(importer, field, type, record);
    if (!record->unknown)
        member.offset_bits = offset_bits;
    if (member.name)
        member_settle_width(&member);
    member.shares_room = record->is_cxx && field_shares_room(field);
    if (member.name || !bitfield)
        g_array_append_val(members, member);
}

static void fill_record(Importer *importer, Type *record, CXCursor definition)
{
    Arena *arena = importer->model->arena;
    bool outer_is_standard = importer->in_standard_class;
    importer->in_standard_class = class_is_standard(record);
    g_auto(ClassSketch) sketch = class_sketch_new();
    if (record->is_cxx && !record->unknown)
        sketch_bases(importer, record, definition, &sketch);
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    libclang.Type_visitFields(libclang.getCursorType(definition), cursor_collect, fields);
    g_autofree uint64_t *offsets = record->unknown
                                       ? g_new0(uint64_t, fields->len)
                                       : field_offsets(importer->unit, &importer->dialect,
                                                       importer->visits, definition, fields);
    g_autoptr(GArray) fillers = g_array_new(FALSE, FALSE, sizeof(Filler));
    for (guint i = 0; i < fields->len; i++) {
        CXCursor field = g_array_index(fields, CXCursor, i);
        guint count = sketch.members->len;
        add_member(importer, record, field, offsets[i], sketch.members);
        if (sketch.members->len > count || record->unknown)
            continue;
        Filler filler = {offsets[i], (uint32_t)MAX(libclang.getFieldDeclBitWidth(field), 0)};
        g_array_append_val(fillers, filler);
    }
    record->fillers = arena_copy(arena, fillers->data, fillers->len * sizeof(Filler));
    record->filler_count = fillers->len;
    if (record->is_cxx && !record->unknown) {
        fill_class(importer, record, definition, fields, &sketch);
    } else {
        record->members =
            arena_copy(arena, sketch.members->data, sketch.members->len * sizeof(Member));
        record->count = sketch.members->len;
    }
    importer->in_standard_class = outer_is_standard;
}

static bool is_signed(CXType type)
{
    enum CXTypeKind kind = libclang.getCanonicalType(type).kind;
    return kind >= CXType_Char_S && kind <= CXType_Int128;
}

static void fill_enum(Importer *importer, Type *type, CXCursor definition)
{
    g_autoptr(GArray) children = cursor_children(definition);
    type->is_signed = is_signed(libclang.getEnumDeclIntegerType(definition));
    type->enumerators = arena_alloc(importer->model->arena, children->len * sizeof(Enumerator));
    for (guint i = 0; i < children->len; i++) {
        CXCursor constant = g_array_index(children, CXCursor, i);
        if (constant.kind != CXCursor_EnumConstantDecl)
            continue;
        long long value = libclang.getEnumConstantDeclValue(constant);
        Number number = {(uint64_t)value, value < 0};
        if (!type->is_signed)
            number = (Number){libclang.getEnumConstantDeclUnsignedValue(constant), false};
        Place place = translation_place(importer->unit->parsed, constant);
        type->enumerators[type->count++] =
            (Enumerator){keep(importer, scoped_name(importer->unit->parsed, constant)), number,
                         place.file == type->place.file ? place.line : 0};
        import_operand_types(importer, cursor_expression(constant), &type->unknown,
                             &type->disputed);
    }
}

static void fill_tagged(Importer *importer, Type *type, CXCursor definition)
{
    Type figures = measured(type->kind, libclang.getCursorType(definition));
    type->incomplete = false;
    type->size_bytes = figures.size_bytes;
    type->align_bytes = figures.align_bytes;
    type->place = translation_place(importer->unit->parsed, definition);
    type->of_system = file_filter_accepts(importer->of_system, type->place.file);
    type->unknown = error_in(importer, definition);
    type->disputed = dispute_in_definition(importer->unit, importer->dialect, definition);
    importer->depth++;
    if (type->kind == TYPE_ENUM)
        fill_enum(importer, type, definition);
    else
        fill_record(importer, type, definition);
    importer->depth--;
}

static Type *remember(Importer *importer, CXCursor canonical, Type type)
{
    Type *added = model_add_type(importer->model, type);
    g_hash_table_insert(importer->declared, g_memdup2(&canonical, sizeof canonical), added);
    return added;
}

static bool is_instance(const Type *type, CXCursor declaration)
{
    return type->is_cxx &&
           !libclang.Cursor_isNull(libclang.getSpecializedCursorTemplate(declaration));
}

G_GNUC_NO_INLINE static Type *declare_tagged(Importer *importer, CXCursor canonical,
                                             CXCursor declaration)
{
    const Translation *parsed = importer->unit->parsed;
    bool is_tag = false;
    const char *name = keep(importer, declaration_name(parsed, declaration, &is_tag));
    return remember(
        importer, canonical,
        (Type){
            .kind = declaration.kind == CXCursor_EnumDecl    ? TYPE_ENUM
                    : declaration.kind == CXCursor_UnionDecl ? TYPE_UNION
                                                             : TYPE_STRUCT,
            .name = is_tag ? name : NULL,
            .alias = is_tag ? NULL : name,
            .incomplete = true,
            .is_cxx = parsed->compiler->is_cxx,
            .is_private = parsed->compiler->is_cxx && declaration_is_private(declaration),
            .place = translation_place(parsed, declaration),
        });
}

static Type *import_tagged(Importer *importer, CXCursor declaration, bool by_value)
{
    CXCursor canonical = libclang.getCanonicalCursor(declaration);
    Type *type = g_hash_table_lookup(importer->declared, &canonical);
    type = type ? type : declare_tagged(importer, canonical, declaration);
    if (!type->incomplete)
        return type;
    CXCursor definition = libclang.getCursorDefinition(declaration);
    /* An enum with a stated type has a size before it has enumerators. */
    if (libclang.Cursor_isNull(definition) && type->kind == TYPE_ENUM && type->is_cxx &&
        libclang.Type_getSizeOf(libclang.getCursorType(declaration)) > 0)
        definition = declaration;
    /* An instance that was made only to be measured may turn out not to be valid. */
    bool defined =
        !libclang.Cursor_isNull(definition) &&
        !(!by_value && is_instance(type, declaration) && libclang.isInvalidDeclaration(definition));
    if (defined && (by_value || type->kind == TYPE_ENUM)) {
        fill_tagged(importer, type, definition);
    } else if (!importer->in_standard_class &&
               g_hash_table_insert(importer->definitions, type,
                                   defined ? g_memdup2(&definition, sizeof definition) : NULL)) {
        if (defined)
            g_array_append_val(importer->postponed, definition);
        else if (is_instance(type, declaration))
            strings_add(importer->uninstantiated, intern_take(take_string(libclang.getTypeSpelling(
                                                      libclang.getCursorType(declaration)))));
    }
    return type;
}

void import_complete(Importer *importer, const Type *record)
{
    const CXCursor *definition = g_hash_table_lookup(importer->definitions, record);
    if (definition)
        import_tagged(importer, *definition, true);
}

static Type *import_typedef(Importer *importer, CXCursor declaration, bool by_value)
{
    CXCursor canonical = libclang.getCanonicalCursor(declaration);
    Type *type = g_hash_table_lookup(importer->declared, &canonical);
    /* A typedef that a standard class named first may lead to a record that is not postponed. */
    if (type &&
        !((by_value || (type_element(type)->is_cxx && !importer->in_standard_class &&
                        !g_hash_table_contains(importer->definitions, type_element(type)))) &&
          type_element(type)->incomplete))
        return type;
    CXType underlying = libclang.getTypedefDeclUnderlyingType(declaration);
    Type *target = import(importer, underlying, by_value);
    /* The target may have pointed back to this typedef. */
    type = g_hash_table_lookup(importer->declared, &canonical);
    if (type)
        return type;
    type = remember(importer, canonical,
                    (Type){
                        .kind = TYPE_TYPEDEF,
                        .name = keep(importer, scoped_name(importer->unit->parsed, declaration)),
                        .target = target,
                        .place = translation_place(importer->unit->parsed, declaration),
                    });
    if (!type_is_tagged_kind(target) || libclang.isInvalidDeclaration(declaration))
        type->unknown = error_in(importer, declaration);
    type->disputed = dispute_in_typedef(importer->unit, importer->dialect, declaration, type->name);
    if ((libclang.Cursor_hasAttrs(declaration) ||
         (underlying.kind == CXType_Unexposed && !importer->unit->flags->is_cxx)) &&
        type_plain(target)->kind != TYPE_FUNCTION)
        type->align_bytes = measured(TYPE_TYPEDEF, libclang.getCursorType(declaration)).align_bytes;
    name_callback(importer, declaration, target);
    import_declarator_operands(importer, declaration, underlying, type);
    return type;
}

Type *import_pointer_to(Importer *importer, Type *target)
{
    uint32_t bytes = importer->model->pointer_bytes;
    return derive(importer, (Type){.kind = TYPE_POINTER, .size_bytes = bytes, .align_bytes = bytes},
                  target);
}

/* libclang gives a parameter as it was written; the call passes arrays and functions by address. */
static Type *import_parameter(Importer *importer, CXType written)
{
    Type *type = import(importer, written, false);
    const Type *plain = type_plain(type);
    if (plain->kind != TYPE_ARRAY && plain->kind != TYPE_FUNCTION)
        return type;
    Type *pointer = import_pointer_to(importer, plain->kind == TYPE_ARRAY ? plain->target : type);
    pointer->length = plain->length;
    return pointer;
}

static const char *convention_of(const Importer *importer, CXType function)
{
    switch (libclang.getFunctionTypeCallingConv(function)) {
    case CXCallingConv_C:
    case CXCallingConv_Default:
    case CXCallingConv_AAPCS_VFP: {
        if (importer->model->abi->family != FAMILY_I386)
            return NULL;
        g_autofree char *spelling = take_string(libclang.getTypeSpelling(function));
        const char *regparm = g_strrstr(spelling, "regparm (");
        return regparm && !strchr(regparm, ',') && strlen(regparm) <= strlen("regparm (0)))")
                   ? intern_take(g_strdup_printf("regparm(%c)", regparm[strlen("regparm (")]))
                   : NULL;
    }
    case CXCallingConv_X86StdCall:
        return "stdcall";
    case CXCallingConv_X86FastCall:
        return "fastcall";
    case CXCallingConv_X86ThisCall:
        return "thiscall";
    case CXCallingConv_Win64:
        return "ms_abi";
    case CXCallingConv_X86_64SysV:
        return "sysv_abi";
    case CXCallingConv_X86VectorCall:
        return "vectorcall";
    case CXCallingConv_AAPCS:
        return "aapcs";
    default:
        return intern_take(
            g_strdup_printf("convention %d", (int)libclang.getFunctionTypeCallingConv(function)));
    }
}

G_GNUC_NO_INLINE static Type *import_function(Importer *importer, CXType type)
{
    bool prototyped = type.kind == CXType_FunctionProto;
    Type function = {
        .kind = TYPE_FUNCTION,
        .count = prototyped ? (uint32_t)MAX(libclang.getNumArgTypes(type), 0) : 0,
        .incomplete = !prototyped,
        .variadic = prototyped && libclang.isFunctionTypeVariadic(type),
        .convention = convention_of(importer, type),
    };
    function.members = arena_alloc(importer->model->arena, function.count * sizeof(Member));
    for (uint32_t i = 0; i < function.count; i++)
        function.members[i].type = import_parameter(importer, libclang.getArgType(type, i));
    return derive(importer, function, import(importer, libclang.getResultType(type), false));
}

G_GNUC_NO_INLINE static Type *import_array(Importer *importer, CXType type, bool by_value)
{
    Type array = {.kind = TYPE_ARRAY, .incomplete = type.kind != CXType_ConstantArray};
    if (!array.incomplete)
        array.length = (uint64_t)libclang.getNumElements(type);
    if (importer->model->pointer_bytes == 4 && libclang.Type_getSizeOf(type) > INT32_MAX)
        array.unknown = "it holds an array whose bound is negative";
    return derive(importer, array, import(importer, libclang.getElementType(type), by_value));
}

static Type *import_builtin(Importer *importer, CXType type)
{
    Type *known = g_hash_table_lookup(importer->builtins, GINT_TO_POINTER(type.kind));
    if (known)
        return known;
    bool integer = type.kind >= CXType_Char_U && type.kind <= CXType_Int128;
    bool builtin = type.kind >= CXType_FirstBuiltin && type.kind <= CXType_LastBuiltin;
    Type base = measured(type.kind == CXType_Bool      ? TYPE_BOOL
                         : integer                     ? TYPE_INTEGER
                         : type.kind == CXType_Complex ? TYPE_COMPLEX
                         : builtin                     ? TYPE_FLOAT
                                                       : TYPE_FOREIGN,
                         type);
    g_autoptr(GString) name =
        g_string_new(intern_take(take_string(libclang.getTypeSpelling(type))));
    g_string_replace(name, "const ", "", 0);
    g_string_replace(name, "volatile ", "", 0);
    base.name = type.kind == CXType_Bool && !importer->unit->flags->is_cxx
                    ? "_Bool"
                    : g_intern_string(name->str);
    /* libclang has no kind for it. */
    base.kind = strcmp(base.name, "char8_t") == 0 ? TYPE_INTEGER : base.kind;
    base.is_signed = is_signed(type);
    base.disputed = dispute_in_scalar(importer->unit, &base);
    known = model_add_type(importer->model, base);
    if (builtin)
        g_hash_table_insert(importer->builtins, GINT_TO_POINTER(type.kind), known);
    return known;
}

/* Kept out of line, as are others that hold a whole Type: nested records recurse deeply. */
G_GNUC_NO_INLINE static Type *import_rare(Importer *importer, CXType type, bool by_value)
{
    switch (type.kind) {
    case CXType_MemberPointer: {
        Type pointer = measured(TYPE_MEMBER_POINTER, type);
        pointer.member_of =
            keep(importer, take_string(libclang.getTypeSpelling(
                               libclang.getCanonicalType(libclang.Type_getClassType(type)))));
        return derive(importer, pointer, import(importer, libclang.getPointeeType(type), false));
    }
    case CXType_Vector:
    case CXType_ExtVector: {
        Type vector = measured(TYPE_VECTOR, type);
        vector.length = (uint64_t)libclang.getNumElements(type);
        vector.disputed = dispute_in_vector(importer->unit);
        return derive(importer, vector, import(importer, libclang.getElementType(type), true));
    }
    case CXType_Atomic: {
        Type *atomic = derive(importer, measured(TYPE_ATOMIC, type),
                              import(importer, libclang.Type_getValueType(type), true));
        atomic->disputed = dispute_in_atomic(importer->unit, atomic, type);
        return atomic;
    }
    default: {
        CXType canonical = libclang.getCanonicalType(type);
        return canonical.kind == type.kind ? import_builtin(importer, canonical)
                                           : import(importer, canonical, by_value);
    }
    }
}

static Type *import_unqualified(Importer *importer, CXType type, bool by_value)
{
    switch (type.kind) {
    case CXType_Void:
        return model_void(importer->model);
    case CXType_NullPtr:
        return import_pointer_to(importer, model_void(importer->model));
    case CXType_Elaborated:
        return import(importer, libclang.Type_getNamedType(type), by_value);
    case CXType_Typedef:
        return import_typedef(importer, libclang.getTypeDeclaration(type), by_value);
    case CXType_Record:
    case CXType_Enum:
        return import_tagged(importer, libclang.getTypeDeclaration(type), by_value);
    case CXType_Pointer:
        return import_pointer_to(importer, import(importer, libclang.getPointeeType(type), false));
    case CXType_LValueReference:
    case CXType_RValueReference: {
        Type *reference =
            import_pointer_to(importer, import(importer, libclang.getPointeeType(type), false));
        reference->pointer_kind = type.kind == CXType_LValueReference ? POINTER_LVALUE_REFERENCE
                                                                      : POINTER_RVALUE_REFERENCE;
        return reference;
    }
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
        return import_array(importer, type, by_value);
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        return import_function(importer, type);
    default:
        return import_rare(importer, type, by_value);
    }
}

static Type *qualify(Importer *importer, Type *type, TypeKind qualifier)
{
    for (const Type *at = type; at->kind == TYPE_CONST || at->kind == TYPE_VOLATILE;
         at = at->target)
        if (at->kind == qualifier)
            return type;
    return derive(importer, (Type){.kind = qualifier}, type);
}

static Type *import(Importer *importer, CXType type, bool by_value)
{
    if (importer->depth >= 4 * LIMIT_TYPE_DEPTH)
        return model_add_type(importer->model,
                              (Type){.kind = TYPE_FOREIGN,
                                     .name = "?",
                                     .unknown = "its types nest deeper than the stated limit"});
    importer->depth++;
    Type *imported = import_unqualified(importer, type, by_value);
    importer->depth--;
    if (libclang.isVolatileQualifiedType(type))
        imported = qualify(importer, imported, TYPE_VOLATILE);
    if (libclang.isConstQualifiedType(type))
        imported = qualify(importer, imported, TYPE_CONST);
    return imported;
}

Type *import_type(Importer *importer, CXType type)
{
    return import(importer, type, true);
}

Type *import_mentioned(Importer *importer, CXType type)
{
    return import(importer, type, false);
}

void import_pointees(Importer *importer)
{
    for (guint i = 0; i < importer->postponed->len; i++)
        import_tagged(importer, g_array_index(importer->postponed, CXCursor, i), true);
    g_array_set_size(importer->postponed, 0);
}
