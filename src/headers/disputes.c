#include "headers/disputes.h"

#include <string.h>

static bool has_attribute(CXCursor declaration, enum CXCursorKind kind)
{
    if (!libclang.Cursor_hasAttrs(declaration))
        return false;
    g_autoptr(GArray) children = cursor_children(declaration);
    for (guint i = 0; i < children->len; i++)
        if (g_array_index(children, CXCursor, i).kind == kind)
            return true;
    return false;
}

/* The declaration's own text, and the file's text before it. */
static Slice text_of(const Unit *unit, CXCursor declaration, Slice *before)
{
    CXSourceRange extent = libclang.getCursorExtent(declaration);
    Spot start = spot_written(unit->parsed->unit, libclang.getRangeStart(extent));
    Spot end = spot_written(unit->parsed->unit, libclang.getRangeEnd(extent));
    *before = (Slice){start.text.start, start.offset};
    bool whole = start.file == end.file && start.offset <= end.offset;
    return (Slice){start.text.start + start.offset, whole ? end.offset - start.offset : 0};
}

static bool holds(Slice text, const char *word)
{
    return memmem(text.start, text.length, word, strlen(word)) != NULL;
}

static bool matches(Slice text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(regex, text.start, (gssize)text.length, 0, 0, NULL, NULL);
}

static const char *dispute_in_record(const Unit *unit, CXCursor definition)
{
    Slice before = {0};
    Slice text = text_of(unit, definition, &before);
    if (holds(text, "__clang") || holds(text, "__GNUC"))
        return "a member that depends on the compiler";
    if (holds(text, "pack") && matches(text, "(?i)pragma\\W+pack\\b"))
        return "#pragma pack inside a record";
    if (!libclang.Cursor_hasAttrs(definition))
        return NULL;
    if (holds(before, "pop") && matches(before, "pack\\s*\\(\\s*pop\\s*,\\s*[0-9]"))
        return "#pragma pack(pop) with a number";
    CXCursor first = libclang.getCanonicalCursor(definition);
    if (!libclang.equalCursors(first, definition) &&
        (has_attribute(first, CXCursor_PackedAttr) || has_attribute(first, CXCursor_AlignedAttr)))
        return "an attribute on a forward declaration";
    return NULL;
}

const char *dispute_in_definition(const Unit *unit, CXCursor definition)
{
    if (unit->flags->by_clang)
        return NULL;
    if (unit->flags->gcc_only->len > 0)
        return unit->flags->gcc_only->pdata[0];
    if (definition.kind == CXCursor_EnumDecl)
        return has_attribute(definition, CXCursor_AlignedAttr) ? "an aligned enum" : NULL;
    return dispute_in_record(unit, definition);
}

const char *dispute_in_bitfield(const Unit *unit, CXCursor field)
{
    if (unit->flags->by_clang)
        return NULL;
    CXType type = libclang.getCursorType(field);
    if (has_attribute(field, CXCursor_AlignedAttr) ||
        libclang.Type_getAlignOf(type) != libclang.Type_getAlignOf(libclang.getCanonicalType(type)))
        return "an aligned bit-field";
    return NULL;
}

const char *dispute_in_typedef(const Unit *unit, const char *name)
{
    bool fast = name && (g_str_has_prefix(name, "int_fast") || g_str_has_prefix(name, "uint_fast"));
    return fast && !unit->flags->by_clang && strings_have(unit->arguments, "-ffreestanding")
               ? "an int_fast type with -ffreestanding"
               : NULL;
}

const char *dispute_in_vector(const Unit *unit)
{
    return unit->flags->by_clang ? NULL : "a vector type";
}

const char *dispute_in_atomic(const Unit *unit, const Type *atomic)
{
    const Type *value = type_plain(atomic->target);
    bool scalar = !type_is_record(value) && value->kind != TYPE_COMPLEX && type_size(value) <= 8 &&
                  type_align(atomic->target) == type_align(value);
    return unit->flags->by_clang || scalar ? NULL : "an _Atomic struct or wide scalar";
}
