#include "run/declared.h"

#include "model/cxx_names.h"

#include <string.h>

struct Declared {
    Arena *arena;
    const Model *declarations;
    GHashTable *words;   /* Slice: all that may name a function or an object */
    GHashTable *opened;  /* Slice: those that a body follows, as it does a class's name */
    GHashTable *symbols; /* name -> the Symbol that the parser saw */
    GHashTable *scopes;  /* of those and of the defined types */
    GHashTable *keyed;   /* the classes that leave a virtual function to the library */
    bool pastes;
};

static void add_slice(Arena *arena, GHashTable *table, Slice word)
{
    if (!g_hash_table_contains(table, &word))
        g_hash_table_add(table, arena_copy(arena, &word, sizeof word));
}

static bool has_word(GHashTable *table, const char *word)
{
    return g_hash_table_contains(table, &(Slice){word, strcspn(word, "<[")});
}

/* With `outer_only`, the names of members and locals are left out. */
static void add_words(Declared *declared, Slice text, bool outer_only)
{
    Lexer lexer = lexer_for_fragment(text);
    int depth = 0;
    for (Token token, previous = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END;
         previous = token) {
        if (token.kind == TOKEN_DIRECTIVE) {
            add_words(declared, (Slice){token.text.start + 1, token.text.length - 1}, false);
            continue;
        }
        declared->pastes |= token_is(token, '#') && token_is(previous, '#');
        if (previous.kind == TOKEN_WORD && (token_is(token, '{') || slice_is(token.text, "final") ||
                                            (token_is(token, ':') && token.text.start[1] != ':')))
            add_slice(declared->arena, declared->opened, previous.text);
        depth += token_is(token, '{') && previous.kind != TOKEN_LITERAL;
        depth -= token_is(token, '}') && depth > 0;
        if (outer_only && depth > 0 && token.kind == TOKEN_WORD && lexer.at < lexer.end &&
            strchr(";[,:", *lexer.at))
            continue;
        /* A string may be an asm label. */
        if (token.kind != TOKEN_PUNCTUATION)
            add_slice(declared->arena, declared->words,
                      token.kind == TOKEN_LITERAL && token.text.length > 2
                          ? (Slice){token.text.start + 1, token.text.length - 2}
                          : token.text);
    }
}

static void add_declarations(Declared *declared, const Model *model)
{
    EACH (Symbol, symbol, model->symbols) {
        g_hash_table_insert(declared->symbols, (void *)symbol->name, symbol);
        const char *scope =
            name_is_mangled(symbol->name) ? cxx_name(declared->arena, symbol->name).scope : "";
        g_hash_table_add(declared->scopes, (void *)scope);
        if (symbol->is_virtual)
            g_hash_table_add(declared->keyed, (void *)scope);
    }
    EACH (const Type, type, model->interface_types)
        if (type->is_cxx && type->name && !type->incomplete)
            g_hash_table_add(declared->scopes, (void *)type->name);
}

Declared *declared_new(Arena *arena, Sources *sources, const Strings *headers,
                       const Model *declarations)
{
    Declared *declared = ARENA_NEW(arena, Declared);
    *declared = (Declared){arena,
                           declarations,
                           arena_table(arena, slice_hash, slice_equal),
                           arena_table(arena, slice_hash, slice_equal),
                           arena_table(arena, g_str_hash, g_str_equal),
                           arena_table(arena, g_str_hash, g_str_equal),
                           arena_table(arena, g_str_hash, g_str_equal),
                           false};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH (const char, path, headers) {
        const Source *source = source_load(sources, path, NULL);
        if (source && g_hash_table_add(seen, (void *)source))
            add_words(declared, source->text, declarations && !declarations->partial);
    }
    if (declarations)
        add_declarations(declared, declarations);
    return declared;
}

typedef enum {
    NAMED_NOT,
    NAMED_PERHAPS, /* an operator outside any scope has no word to look for */
    NAMED_SURELY,
} Naming;

/* A declaration may stand under a condition that did not hold, so the text has the last word. */
static Naming naming_of(const Declared *declared, const Symbol *symbol)
{
    if (g_hash_table_contains(declared->symbols, symbol->name))
        return NAMED_SURELY;
    if (!name_is_mangled(symbol->name))
        return has_word(declared->words, symbol->name) ? NAMED_SURELY : NAMED_NOT;
    g_autoptr(Arena) scratch = arena_new();
    CxxName name = cxx_name(scratch, symbol->name);
    if (*name.scope && !g_hash_table_contains(declared->scopes, name.scope) &&
        !has_word(declared->opened, name_unscoped(name.scope)))
        return NAMED_NOT;
    if (!*name.own || *name.own == '~' || g_str_has_prefix(name.own, "operator"))
        return *name.scope && !name_is_standard(name.path) ? NAMED_SURELY : NAMED_PERHAPS;
    return has_word(declared->words, name.own) ? NAMED_SURELY : NAMED_NOT;
}

static bool is_left_to_library(const Declared *declared, const Symbol *symbol, CxxName name,
                               Arena *scratch)
{
    GHashTable *templates = declared->declarations->linked_templates;
    Artifact artifact = name_artifact(symbol->name);
    if (artifact == ARTIFACT_VTABLE || artifact == ARTIFACT_OF_CLASS)
        return g_hash_table_contains(declared->keyed, name.scope);
    return g_hash_table_contains(declared->symbols, symbol->name) ||
           (name.is_instance && artifact != ARTIFACT_OF_VARIABLE &&
            (g_hash_table_contains(templates, name_of_template(scratch, name.path)) ||
             (!name_is_standard(name.path) &&
              g_hash_table_contains(
                  templates, g_str_has_prefix(name.own, "operator") ? "operator" : name.own))));
}

static void settle_copy(const Declared *declared, Symbol *symbol)
{
    g_autoptr(Arena) scratch = arena_new();
    CxxName name = cxx_name(scratch, symbol->name);
    if (is_left_to_library(declared, symbol, name, scratch)) {
        symbol->copy = COPY_NONE;
    } else if (symbol->copy != COPY_NONE && !declared->declarations->partial) {
        symbol->copy = COPY_SURE;
        symbol->undeclared |= name.is_instance;
    }
}

void declared_mark(const Declared *declared, const Model *library)
{
    /* Only the parser knows the names that macros paste together. */
    if (declared->pastes && !declared->declarations)
        return;
    g_autofree bool *named = g_new(bool, library->symbols->len + 1);
    bool names_any = false;
    EACH (const Symbol, symbol, library->symbols) {
        Naming naming = naming_of(declared, symbol);
        named[symbol_index] = naming != NAMED_NOT;
        names_any |= naming == NAMED_SURELY && !(symbol->copy == COPY_SURE && symbol->undeclared);
    }
    /* Headers that name none of its exports are another library's, and say nothing of this one. */
    for (guint i = 0; names_any && i < library->symbols->len; i++) {
        Symbol *symbol = library->symbols->pdata[i];
        symbol->undeclared = !named[i] || (symbol->undeclared &&
                                           !g_hash_table_contains(declared->symbols, symbol->name));
        if (declared->declarations && name_is_mangled(symbol->name))
            settle_copy(declared, symbol);
    }
}
