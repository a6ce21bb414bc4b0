/* Declarations as C or C++ has them, with a link on each type that has an entry. */
#include "model/cxx_names.h"
#include "report/html_page.h"

#include <string.h>

/* Adds the types that the spelling of `type` names. */
static void find_named(const Page *page, const Type *type, GPtrArray *named)
{
    for (; type && !type_name(type); type = type->target)
        for (uint32_t i = 0; type->kind == TYPE_FUNCTION && i < type->count; i++)
            find_named(page, type->members[i].type, named);
    if (type)
        g_ptr_array_add(named, (void *)type);
}

/* A typedef of a struct has no entry of its own. */
static const char *entry_of(const Page *page, const Type *type)
{
    const char *const references[] = {type->reference, type_core(type)->reference};
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++)
        if (references[i] && g_hash_table_contains(page->listed, references[i]))
            return references[i];
    return NULL;
}

static bool is_in_name(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static const Type *named_at(const GPtrArray *named, const char *text)
{
    const Type *longest = NULL;
    EACH (const Type, type, named) {
        size_t length = strlen(type_name(type));
        if (g_str_has_prefix(text, type_name(type)) && !is_in_name(text[length]) &&
            length > (longest ? strlen(type_name(longest)) : 0))
            longest = type;
    }
    return longest;
}

/* `text` is the spelling of `type`, or a part of it. */
static void write_linked(const Page *page, const Type *type, const char *text)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    g_autoptr(GString) plain = g_string_new("");
    find_named(page, type, named);
    for (const char *at = text; *at;) {
        const Type *found = at > text && is_in_name(at[-1]) ? NULL : named_at(named, at);
        const char *entry = found ? entry_of(page, found) : NULL;
        size_t length = found ? strlen(type_name(found)) : 1;
        if (entry) {
            markup(page->out, "%s<a href=\"#%s\">%s</a>", plain->str,
                   html_anchor(page, "type-", entry), type_name(found));
            g_string_truncate(plain, 0);
        } else {
            g_string_append_len(plain, at, (gssize)length);
        }
        at += length;
    }
    markup(page->out, "%s", plain->str);
}

void html_type(const Page *page, const Type *type)
{
    g_autofree char *spelling = type_spelling(type);
    write_linked(page, type, spelling);
}

/* Writes the type around what `inner` holds, which is markup. */
static void write_around(const Page *page, const Type *type, const char *inner)
{
    g_auto(GStrv) parts = type_spelling_around_name(type);
    write_linked(page, type, parts[0]);
    g_string_append(page->out, inner);
    write_linked(page, type, parts[1]);
}

void html_declaration(const Page *page, const Type *type, const char *name)
{
    g_autoptr(GString) inner = g_string_new("");
    markup(inner, "<b>%s</b>", name);
    write_around(page, type, inner->str);
}

static void write_parameters(const Page *page, const Symbol *symbol, const Type *function)
{
    g_auto(GStrv) names = g_strsplit(symbol->parameters ? symbol->parameters : "", ",", -1);
    bool named = g_strv_length(names) == function->count;
    g_string_append_c(page->out, '(');
    for (uint32_t i = 0; i < function->count; i++) {
        g_autoptr(GString) name = g_string_new("");
        markup(name, "%s", named ? names[i] : "");
        g_string_append(page->out, i ? ", " : "");
        if (name->len > 0)
            write_around(page, function->members[i].type, name->str);
        else
            html_type(page, function->members[i].type);
    }
    if (function->variadic)
        g_string_append(page->out, function->count ? ", ..." : "...");
    else if (function->count == 0 && !function->incomplete && !name_is_mangled(symbol->name))
        g_string_append(page->out, "void");
    g_string_append_c(page->out, ')');
}

/* Constructors, destructors and conversions are declared with none. */
static bool shows_result(Arena *arena, const CxxName *name)
{
    bool converts = g_str_has_prefix(name->own, "operator ") &&
                    !g_str_has_prefix(name->own, "operator new") &&
                    !g_str_has_prefix(name->own, "operator delete");
    return *name->own != '~' && !converts &&
           strcmp(name->own, name_unscoped(name_of_template(arena, name->scope))) != 0;
}

static void write_function(const Page *page, const Symbol *symbol, const Type *function)
{
    bool is_cxx = name_is_mangled(symbol->name);
    CxxName name = is_cxx ? cxx_name(page->arena, symbol->name) : (CxxName){.path = symbol->name};
    const char *qualifiers = is_cxx ? strrchr(name.parameters, ')') : NULL;
    g_autoptr(GString) declarator = g_string_new("");
    Page inner = *page;
    inner.out = declarator;
    markup(declarator, "<b>%s</b>", name.path);
    write_parameters(&inner, symbol, function);
    markup(declarator, "%s", qualifiers ? qualifiers + 1 : "");
    g_string_append(page->out, symbol->is_virtual ? "virtual " : "");
    if (is_cxx && !shows_result(page->arena, &name))
        g_string_append(page->out, declarator->str);
    else
        write_around(page, function->target, declarator->str);
}

void html_symbol(const Page *page, const Symbol *symbol)
{
    if (!symbol->type || name_artifact(symbol->name) != ARTIFACT_NONE) {
        markup(page->out, "<b>%s</b>", name_demangled(symbol->name));
        return;
    }
    if (type_core(symbol->type)->kind == TYPE_FUNCTION) {
        write_function(page, symbol, type_core(symbol->type));
    } else {
        g_string_append(page->out, symbol->thread_local ? "thread_local " : "");
        html_declaration(page, symbol->type, name_demangled(symbol->name));
    }
    g_string_append_c(page->out, ';');
}
