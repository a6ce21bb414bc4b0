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

/* clang says that it is gcc 4.2, so it takes other branches of a test of the version too. */
static bool tests_compiler(Slice text)
{
    return (holds(text, "__clang") || holds(text, "__GNUC")) &&
           matches(text, "__clang|__GNUC_(PREREQ|MINOR)|__GNUC__[\\s)]*[-+<>=*!]");
}

/* The conditionals of a file that test the compiler, as an array of Slice. */
static const GArray *compiler_tests_in(const Translation *parsed, Spot spot)
{
    GArray *tests = g_hash_table_lookup(parsed->compiler_tests, spot.file);
    if (tests)
        return tests;
    tests = arena_own(parsed->arena, g_array_new(FALSE, FALSE, sizeof(Slice)),
                      (GDestroyNotify)g_array_unref);
    g_hash_table_insert(parsed->compiler_tests, spot.file, tests);
    g_autoptr(Source) source = tests_compiler(spot.text) ? source_from_text("", spot.text) : NULL;
    const Directive *open = NULL;
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        if (!open && (line->kind == DIRECTIVE_IF || line->kind == DIRECTIVE_ELSE) &&
            tests_compiler(line->line)) {
            open = line;
        } else if (open && line->kind == DIRECTIVE_ENDIF &&
                   line->depth == open->depth + (open->kind == DIRECTIVE_IF)) {
            Slice stretch = {open->line.start, (size_t)(line->line.start - open->line.start)};
            g_array_append_val(tests, stretch);
            open = NULL;
        }
    }
    return tests;
}

/* The C library's own tests choose between spellings of one layout. */
static const char *dispute_in_conditions(const Unit *unit, CXCursor declaration)
{
    Slice before = {0};
    Slice text = text_of(unit, declaration, &before);
    Spot spot = spot_written(unit->parsed->unit, libclang.getCursorLocation(declaration));
    if (!spot.file ||
        setting_home_of(unit->setting, translation_path(unit->parsed, spot.file)) == HOME_C_LIBRARY)
        return NULL;
    const GArray *tests = compiler_tests_in(unit->parsed, spot);
    for (guint i = 0; i < tests->len; i++) {
        Slice test = g_array_index(tests, Slice, i);
        if (test.start < text.start + text.length && text.start < test.start + test.length)
            return "a definition that depends on the compiler";
    }
    return NULL;
}

static bool packs_all(const Unit *unit)
{
    EACH (const char, flag, unit->arguments)
        if (g_str_has_prefix(flag, "-fpack-struct"))
            return true;
    return false;
}

/* gcc takes -fpack-struct for the packed attribute, and clang for #pragma pack. */
static bool resists_packing(CXCursor definition)
{
    g_autoptr(GArray) children = cursor_children(definition);
    for (guint i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_FieldDecl && (has_attribute(child, CXCursor_AlignedAttr) ||
                                                 libclang.getFieldDeclBitWidth(child) == 0))
            return true;
    }
    return false;
}

static const char *dispute_in_record(const Unit *unit, CXCursor definition)
{
    Slice before = {0};
    Slice text = text_of(unit, definition, &before);

    if (packs_all(unit) && (libclang.Cursor_hasAttrs(definition) || resists_packing(definition)))
        return "an alignment of its own with -fpack-struct";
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
    const char *condition = dispute_in_conditions(unit, definition);
    if (condition)
        return condition;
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

const char *dispute_in_typedef(const Unit *unit, CXCursor declaration, const char *name)
{
    if (unit->flags->by_clang || !name)
        return NULL;
    if ((g_str_has_prefix(name, "int_fast") || g_str_has_prefix(name, "uint_fast")) &&
        strings_have(unit->arguments, "-ffreestanding"))
        return "an int_fast type with -ffreestanding";
    if (g_str_has_suffix(name, "va_list") && packs_all(unit))
        return "va_list with -fpack-struct";
    return dispute_in_conditions(unit, declaration);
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
