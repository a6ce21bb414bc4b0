#include "model/type.h"

#include "base/words.h"
#include "model/class.h"
#include "model/cxx_names.h"

#include <inttypes.h>
#include <string.h>

static bool is_transparent(const Type *type)
{
    return type->kind == TYPE_TYPEDEF || type->kind == TYPE_CONST || type->kind == TYPE_VOLATILE;
}

/* Whether an object of the type holds objects of its target. */
static bool holds_target(const Type *type)
{
    return is_transparent(type) || type->kind == TYPE_ATOMIC || type->kind == TYPE_ARRAY;
}

const Type *type_plain(const Type *type)
{
    while (is_transparent(type))
        type = type->target;
    return type;
}

const Type *type_core(const Type *type)
{
    while (is_transparent(type) || type->kind == TYPE_ATOMIC)
        type = type->target;
    return type;
}

const Type *type_element(const Type *type)
{
    while (holds_target(type))
        type = type->target;
    return type;
}

bool type_is_const(const Type *type)
{
    while (holds_target(type) && type->kind != TYPE_CONST)
        type = type->target;
    return type->kind == TYPE_CONST;
}

bool type_is_record(const Type *type)
{
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

bool type_is_tagged_kind(const Type *type)
{
    return type_is_record(type) || type->kind == TYPE_ENUM;
}

const char *type_name(const Type *type)
{
    return type->name ? type->name : type->alias;
}

const char *type_keyword(const Type *type)
{
    return type->kind == TYPE_STRUCT ? "struct" : type->kind == TYPE_UNION ? "union" : "enum";
}

const char *type_unknown(const Type *type)
{
    while (!type->unknown && holds_target(type))
        type = type->target;
    if (!type->unknown && type->incomplete && type_is_tagged_kind(type))
        return "it is declared but not defined";
    return type->unknown;
}

const char *type_disputed(const Type *type)
{
    while (!type->disputed && holds_target(type))
        type = type->target;
    return type->disputed;
}

uint64_t type_size(const Type *type)
{
    uint64_t copies = 1;
    for (; holds_target(type) && type->size_bytes == 0; type = type->target)
        if (type->kind == TYPE_ARRAY)
            copies *= type->length;
    return copies * type->size_bytes;
}

uint32_t type_align(const Type *type)
{
    while (holds_target(type) && type->align_bytes == 0)
        type = type->target;
    return MAX(type->align_bytes, 1);
}

bool type_align_is_guess(const Type *type)
{
    while (holds_target(type) && type->align_bytes == 0)
        type = type->target;
    return type->align_guessed;
}

bool member_is_base(const Member *member)
{
    return member->role >= MEMBER_BASE;
}

bool member_is_virtual_base(const Member *member)
{
    return member->role >= MEMBER_VIRTUAL_BASE;
}

uint64_t member_size_bits(const Member *member)
{
    const Class *base = member_is_base(member) ? type_core(member->type)->class_ : NULL;
    if (member->unplaced)
        return 0;
    if (base)
        return base->as_base.bytes * 8;
    return member->bitfield_width ? member->bitfield_width : type_size(member->type) * 8;
}

void member_settle_width(Member *member)
{
    if (member->offset_bits % 8 == 0 && member->bitfield_width == type_size(member->type) * 8) {
        member->fills_its_type = member->bitfield_width != 0;
        member->bitfield_width = 0;
    }
}

const char *name_without_keyword(const char *name)
{
    static const char *const keywords[] = {"struct ", "class ", "union ", "enum "};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (g_str_has_prefix(name, keywords[i]))
            return name + strlen(keywords[i]) + strspn(name + strlen(keywords[i]), " ");
    return name;
}

bool type_name_matches(const char *name, const char *pattern)
{
    pattern = name_without_keyword(pattern);
    bool is_wild = strpbrk(pattern, "*?");
    for (; name; name = name_after_scope(name))
        if (strcmp(pattern, name) == 0 || (is_wild && wildcard_matches(pattern, name)))
            return true;
    return false;
}

bool type_name_matches_any(const char *name, const Strings *patterns)
{
    EACH (const char, pattern, patterns)
        if (type_name_matches(name, pattern))
            return true;
    return false;
}

static void spell(const Type *type, bool by_reference, GString *declarator);

static void prepend_word(GString *declarator, const char *word)
{
    if (declarator->len > 0 && declarator->str[0] != '[')
        g_string_prepend_c(declarator, ' ');
    g_string_prepend(declarator, word);
}

static void spell_parameters(const Type *function, bool by_reference, GString *declarator)
{
    g_autoptr(GString) parameter = g_string_new("");
    g_string_append_c(declarator, '(');
    for (uint32_t i = 0; i < function->count; i++) {
        const Type *type = function->members[i].type;
        Type array = {.kind = TYPE_ARRAY, .target = type->target, .length = type->length};
        spell(type->kind == TYPE_POINTER && type->length ? &array : type, by_reference,
              g_string_truncate(parameter, 0));
        g_string_append(g_string_append(declarator, i ? ", " : ""), parameter->str);
    }
    if (function->variadic)
        g_string_append(declarator, function->count ? ", ..." : "...");
    else if (function->count == 0 && !function->incomplete)
        g_string_append(declarator, "void");
    g_string_append_c(declarator, ')');
    if (function->convention)
        g_string_append_printf(declarator, " {%s}", function->convention);
}

static void spell_qualified(const Type *type, bool by_reference, GString *declarator)
{
    const char *word = type->kind == TYPE_CONST      ? "const"
                       : type->kind == TYPE_VOLATILE ? "volatile"
                                                     : "_Atomic";
    const Type *below = type->target;
    while (below->kind != TYPE_TYPEDEF && holds_target(below) &&
           !(by_reference && below->reference))
        below = below->target;
    if (below->kind == TYPE_POINTER)
        prepend_word(declarator, word);
    spell(type->target, by_reference, declarator);
    if (below->kind != TYPE_POINTER)
        prepend_word(declarator, word);
}

/* Wraps the declarator in the type, from the inside out as C does. */
static void spell(const Type *type, bool by_reference, GString *declarator)
{
    if (by_reference && type->reference) {
        g_autofree char *quoted = strpbrk(type->reference, "*&()[],")
                                      ? g_strconcat("`", type->reference, "`", NULL)
                                      : NULL;
        prepend_word(declarator, quoted ? quoted : type->reference);
        return;
    }
    if ((type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION) && declarator->len > 0 &&
        !strchr("[(", declarator->str[0]) && !g_str_has_prefix(declarator->str, "vector("))
        g_string_append_c(g_string_prepend_c(declarator, '('), ')');
    switch (type->kind) {
    case TYPE_POINTER:
        g_string_prepend(declarator, type->pointer_kind == POINTER_PLAIN              ? "*"
                                     : type->pointer_kind == POINTER_LVALUE_REFERENCE ? "&"
                                                                                      : "&&");
        break;
    case TYPE_MEMBER_POINTER:
        g_string_prepend(g_string_prepend(declarator, "::*"), type->member_of);
        break;
    case TYPE_ARRAY:
        if (type->incomplete)
            g_string_append(declarator, "[]");
        else
            g_string_append_printf(declarator, "[%" PRIu64 "]", type->length);
        break;
    case TYPE_VECTOR: {
        g_autofree char *size = g_strdup_printf("vector(%" PRIu64 ")", type->length);
        prepend_word(declarator, size);
        break;
    }
    case TYPE_FUNCTION:
        spell_parameters(type, by_reference, declarator);
        break;
    case TYPE_CONST:
    case TYPE_VOLATILE:
    case TYPE_ATOMIC:
        spell_qualified(type, by_reference, declarator);
        return;
    default:
        prepend_word(declarator, type_name(type) ? type_name(type) : "{...}");
        if (type_is_tagged_kind(type) && (type->name ? !type->is_cxx : !type->alias))
            prepend_word(declarator, type_keyword(type));
        return;
    }
    spell(type->target, by_reference, declarator);
}

char *type_spelling(const Type *type)
{
    GString *text = g_string_new("");
    spell(type, false, text);
    return g_string_free(text, FALSE);
}

char **type_spelling_around_name(const Type *type)
{
    /* A declarator in parentheses gets no more of them. */
    GString *text = g_string_new("(\n)");
    spell(type, false, text);
    g_autofree char *whole = g_string_free(text, FALSE);
    return g_strsplit(whole, "(\n)", 2);
}

char *type_reference_spelling(const Type *type)
{
    GString *text = g_string_new("");
    spell(type, true, text);
    return g_string_free(text, FALSE);
}

char *type_bare_spelling(const Type *type)
{
    while (type->kind == TYPE_CONST || type->kind == TYPE_VOLATILE)
        type = type->target;
    return type_name(type) ? g_strdup(type_name(type)) : type_spelling(type);
}

static void flatten(const Type *record, uint64_t base_bits, GArray *out)
{
    for (uint32_t i = 0; i < record->count; i++) {
        Member member = record->members[i];
        member.offset_bits += base_bits;
        const Type *inner = type_core(member.type);
        if (!member.name && type_is_record(inner))
            flatten(inner, member.offset_bits, out);
        else
            g_array_append_val(out, member);
    }
}

static int by_offset(const void *left, const void *right)
{
    const Member *a = left;
    const Member *b = right;
    if (a->unplaced != b->unplaced)
        return a->unplaced - b->unplaced;
    return (a->offset_bits > b->offset_bits) - (a->offset_bits < b->offset_bits);
}

GArray *type_flat_members(const Type *record)
{
    GArray *members = g_array_sized_new(FALSE, FALSE, sizeof(Member), record->count);
    if (type_is_record(record))
        flatten(record, 0, members);
    if (class_has_bases(record))
        g_array_sort(members, by_offset);
    return members;
}

bool number_equal(Number a, Number b)
{
    return a.bits == b.bits && a.negative == b.negative;
}

const char *number_text(Number number, char buffer[static 24])
{
    g_snprintf(buffer, 24, "%s%" PRIu64, number.negative ? "-" : "",
               number.negative ? 0 - number.bits : number.bits);
    return buffer;
}

Type *type_spelled_function(const Type *type)
{
    while (type && (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY ||
                    type->kind == TYPE_CONST || type->kind == TYPE_VOLATILE))
        type = type->target;
    return type && type->kind == TYPE_FUNCTION ? (Type *)type : NULL;
}

uint64_t round_up(uint64_t value, uint64_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}
