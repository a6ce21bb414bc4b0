#include "headers/gcc/divergence.h"

#include "base/words.h"
#include "model/class.h"
#include "clang/pose.h"

#include <string.h>

static Slice text_of(const Unit *unit, CXCursor declaration)
{
    CXSourceRange extent = libclang.getCursorExtent(declaration);
    Spot start = spot_written(unit->parsed->unit, libclang.getRangeStart(extent));
    Spot end = spot_written(unit->parsed->unit, libclang.getRangeEnd(extent));
    bool whole = start.file == end.file && start.offset <= end.offset;
    return (Slice){start.text.start + start.offset, whole ? end.offset - start.offset : 0};
}

static bool operand_names_something(Lexer lexer)
{
    int depth = 0;
    do {
        Token token = lexer_next(&lexer);
        g_autofree char *word = g_strndup(token.text.start, token.text.length);
        depth = token.kind == TOKEN_END ? 0 : depth + token_is(token, '(') - token_is(token, ')');
        if (depth > 0 && token.kind == TOKEN_WORD &&
            !is_one_of(word, "sizeof alignof _Alignof __alignof void char short int long signed "
                             "unsigned float double"))
            return true;
    } while (depth > 0);
    return false;
}

/* libclang does not show an attribute's operand, so what it names may be in dispute. */
static const char *dispute_in_alignment(const Unit *unit, CXCursor declaration)
{
    if (!cursor_has_attribute(declaration, CXCursor_AlignedAttr))
        return NULL;
    const char *file = translation_file(unit->parsed, declaration);
    if (file && setting_home_of(unit->setting, file) == HOME_C_LIBRARY)
        return NULL;
    g_autofree char *text = cursor_printed(declaration);
    Lexer lexer = lexer_for_fragment((Slice){text, strlen(text)});
    unsigned count = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (!slice_is(token.text, "aligned") && !slice_is(token.text, "_Alignas") &&
            !slice_is(token.text, "alignas"))
            continue;
        if (operand_names_something(lexer))
            return "an alignment taken from another type";
        /* Of several on a type, gcc takes the last and clang the greatest. */
        if (++count > 1 && declaration.kind != CXCursor_FieldDecl)
            return "two alignments on one type";
    }
    return NULL;
}

/* gcc takes -fpack-struct for the packed attribute, and clang for #pragma pack. */
static bool resists_packing(CXCursor definition)
{
    g_autoptr(GArray) children = cursor_children(definition);
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_FieldDecl &&
            (cursor_has_attribute(child, CXCursor_AlignedAttr) ||
             libclang.getFieldDeclBitWidth(child) == 0))
            return true;
    }
    return false;
}

static const char *dispute_in_record(const Unit *unit, Dialect dialect, CXCursor definition)
{
    Slice text = text_of(unit, definition);
    if (dialect.ms_bitfields)
        return "a record with -mms-bitfields";
    if (dialect.packs_all && (libclang.Cursor_hasAttrs(definition) || resists_packing(definition)))
        return "an alignment of its own with -fpack-struct";
    if ((slice_holds(text, "pack") && slice_matches(text, "(?i)pragma\\W+pack\\b")) ||
        (dialect.packing_macros && slice_matches(text, dialect.packing_macros)))
        return "#pragma pack inside a record";
    if (!libclang.Cursor_hasAttrs(definition))
        return NULL;
    g_autofree char *head = cursor_printed(definition);
    if (strstr(head, "ms_struct"))
        return "the attribute ms_struct";
    CXCursor first = libclang.getCanonicalCursor(definition);
    if (!libclang.equalCursors(first, definition) &&
        (cursor_has_attribute(first, CXCursor_PackedAttr) ||
         cursor_has_attribute(first, CXCursor_AlignedAttr)))
        return "an attribute on a forward declaration";
    return dispute_in_alignment(unit, definition);
}

static bool lies_beside_test_for_c23(const Unit *unit, CXCursor definition)
{
    if (!poses_as_c23(unit->parsed->compiler))
        return false;
    const char *file = translation_file(unit->parsed, definition);
    return file && setting_home_of(unit->setting, file) == HOME_PROJECT &&
           slice_holds(
               spot_written(unit->parsed->unit, libclang.getCursorLocation(definition)).text,
               "202311");
}

const char *dispute_in_definition(const Unit *unit, Dialect dialect, CXCursor definition)
{
    if (unit->flags->gcc_only->len > 0 && !unit->flags->by_clang)
        return unit->flags->gcc_only->pdata[0];
    if (unit->by_clang)
        return unit->setting->target->abi->system == SYSTEM_WINDOWS &&
                       libclang.Cursor_hasAttrs(definition) &&
                       cursor_prints(definition, "gcc_struct")
                   ? "the attribute gcc_struct"
                   : NULL;
    if (dialect.of_gcc)
        return dialect.of_gcc;
    if (lies_beside_test_for_c23(unit, definition))
        return "a test for C23, of which gcc has only a draft";
    if (dialect.of_clang && libclang.Cursor_hasAttrs(definition))
        return dialect.of_clang;
    if (definition.kind == CXCursor_EnumDecl)
        return cursor_has_attribute(definition, CXCursor_AlignedAttr) ? "an aligned enum" : NULL;
    return dispute_in_record(unit, dialect, definition);
}

const char *dispute_in_field(const Unit *unit, CXCursor field)
{
    if (unit->by_clang)
        return NULL;
    if (cursor_has_attribute(field, CXCursor_PackedAttr) &&
        (libclang.getCursorType(field).kind == CXType_Pointer ||
         libclang.Cursor_isAnonymousRecordDecl(
             libclang.getTypeDeclaration(libclang.getCursorType(field)))))
        return "the attribute packed on a pointer or before a member with no name";
    if (!libclang.Cursor_isBitField(field))
        return dispute_in_alignment(unit, field);
    if (cursor_has_attribute(field, CXCursor_AlignedAttr) ||
        typedef_changes_alignment(libclang.getCursorType(field)))
        return "an aligned bit-field";
    return NULL;
}

const char *dispute_in_typedef(const Unit *unit, Dialect dialect, CXCursor declaration,
                               const char *name)
{
    if (unit->by_clang || !name)
        return NULL;
    if ((g_str_has_prefix(name, "int_fast") || g_str_has_prefix(name, "uint_fast")) &&
        strings_have(unit->arguments, "-ffreestanding"))
        return "an int_fast type with -ffreestanding";
    if (g_str_has_suffix(name, "va_list") && dialect.packs_all)
        return "va_list with -fpack-struct";
    CXType type = libclang.getCanonicalType(libclang.getCursorType(declaration));
    /* These have no layout to ask gcc for. */
    if (type.kind == CXType_Void || type.kind == CXType_IncompleteArray ||
        type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto)
        return NULL;
    while (type.kind == CXType_ConstantArray)
        type = libclang.getElementType(type);
    if (type.kind == CXType_Atomic && cursor_has_attribute(declaration, CXCursor_AlignedAttr))
        return "an aligned typedef of an _Atomic";
    return dialect.of_gcc ? dialect.of_gcc : dispute_in_alignment(unit, declaration);
}

/* A type that is spelled out in the operand has no cursor to follow. */
const char *dispute_in_sizeof(const Unit *unit, CXCursor expression)
{
    Slice text = text_of(unit, expression);
    bool disputed =
        text.length > 0 &&
        (slice_holds(text, "_Atomic") || slice_holds(text, "vector_size") ||
         (unit->setting->target->abi->clang_overaligns_int128 && slice_holds(text, "int128")));
    return disputed && !unit->by_clang ? "the size or alignment of a disputed type" : NULL;
}

const char *dispute_in_scalar(const Unit *unit, const Type *scalar)
{
    return !unit->by_clang && unit->setting->target->abi->clang_overaligns_int128 &&
                   scalar->align_bytes > 8
               ? "__int128"
               : NULL;
}

const char *dispute_in_vector(const Unit *unit)
{
    return unit->by_clang ? NULL : "a vector type";
}

const char *dispute_in_atomic(const Unit *unit, const Type *atomic, CXType written)
{
    /* clang drops a typedef of a qualified type here, and its alignment with it. */
    if (!unit->by_clang &&
        (libclang.isConstQualifiedType(written) || libclang.isVolatileQualifiedType(written)))
        return "a const or volatile _Atomic";
    const Type *value = type_plain(atomic->target);
    bool scalar =
        !type_is_record(value) && value->kind != TYPE_COMPLEX && type_size(value) <= 8 &&
        libclang.Type_getAlignOf(libclang.Type_getValueType(written)) == type_align(value);
    /* On i386 gcc takes the raised alignment back from a record that is no larger than this. */
    scalar &= type_align(value) == type_size(value);
    return unit->by_clang || scalar ? NULL
                                    : "an _Atomic struct, or a wide or aligned _Atomic scalar";
}

static bool has_bitfields(const Type *record)
{
    for (uint32_t i = 0; i < record->count; i++)
        if (record->members[i].bitfield_width || record->members[i].fills_its_type)
            return true;
    return record->filler_count > 0;
}

static bool is_aligned_by_virtual_base(const Type *base, uint32_t pointer_bytes)
{
    for (const Member *part = base->members; part < base->members + base->count; part++)
        if (member_is_virtual_base(part) && type_align(part->type) == type_align(base))
            return type_align(base) > pointer_bytes;
    return false;
}

/* gcc still sees the empty bases of a virtual primary base where that no longer lies. */
static bool loses_its_primary(const Type *record, const Member *base)
{
    const Class *class = base->type->class_;
    if (!class->primary_is_virtual || !class_has_bases(class->primary))
        return false;
    for (const Member *part = record->members; part < record->members + record->count; part++)
        if (member_is_virtual_base(part) && part->type == class->primary)
            return part->offset_bits != base->offset_bits;
    return false;
}

/* Neither compiler packs a member that is no POD. */
static bool is_packed_only_by_clang(const Type *record, const Member *part)
{
    const Type *held = type_element(part->type);
    uint32_t align = held->class_ ? type_align(held) : 0;
    return align > 1 && held->class_->is_pod_for_clang && !held->class_->is_pod &&
           (type_align(record) < align || part->offset_bits / 8 % align != 0);
}

static const char *dispute_in_part(const Unit *unit, const Type *record, const Member *part)
{
    const Type *type = type_core(part->type);
    const Class *class = type->class_;
    if (is_packed_only_by_clang(record, part))
        return "a packed member that is a POD only for clang";
    if (!class || (!member_is_base(part) && !part->shares_room))
        return NULL;
    if (class->is_pod_for_clang && class->as_base.bytes > 0 &&
        class->as_base.bytes < type->size_bytes)
        return "the tail padding of a class that is a POD only for clang";
    if (member_is_virtual_base(part) && class->is_dynamic &&
        class->is_nearly_empty !=
            (class->as_base.bytes == unit->setting->target->abi->pointer_bytes))
        return "a virtual base that is nearly empty for only one compiler";
    if (class->as_base.bytes == type->size_bytes &&
        is_aligned_by_virtual_base(type, unit->setting->target->abi->pointer_bytes))
        return "a base that only its virtual base aligns";
    if (member_is_base(part) && loses_its_primary(record, part))
        return "a base that loses its primary base to another";
    if (class->as_base.bytes == 0 && type->filler_count > 0 && type_align(type) > 1)
        return "an empty class that an unnamed bit-field aligns";
    if (part->shares_room && class_has_virtual_base(type->members, type->count))
        return "no_unique_address on a class with a virtual base";
    if (part->shares_room && (has_bitfields(record) || has_bitfields(type)))
        return "no_unique_address beside a bit-field";
    return NULL;
}

const char *dispute_in_class(const Unit *unit, const Type *record)
{
    const char *found = NULL;
    for (uint32_t i = 0; !unit->by_clang && !found && i < record->count; i++)
        found = dispute_in_part(unit, record, &record->members[i]);
    return found;
}
