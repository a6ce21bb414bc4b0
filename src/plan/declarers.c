/* A file that has no flags yet cannot be preprocessed. So its tokens go to the preprocessor's
 * splitter as they are written, with every branch of each conditional. */
#include "plan/declarers.h"

#include "headers/declared_names.h"
#include "model/conventions.h"
#include "model/cxx_names.h"
#include "model/name_set.h"
#include "model/type.h"
#include "plan/traits.h"
#include "preprocess/lexed_file.h"

#include <string.h>

/* A name and the word before it, which is its type unless either is a macro. */
typedef struct {
    const char *type, *name;
    bool is_array;
} Declarator;

/* A declaration of a file or a namespace, with its macros not expanded. */
typedef struct {
    const char *path;
    Declaration *text;
    GPtrArray *declarators; /* but for pointers, functions, and what is static */
    Strings *types;  /* a typedef's names, and the tags and aliases that it defines at any depth */
    const char *tag; /* the first that it names before any brace; or NULL */
} Written;

typedef struct {
    Arena *arena;
    const Lexicon *lexicon;
    const char *path;
    Splitter splitter;
    GPtrArray *written;
} Cutter;

static const char *name_of(const Lexicon *lexicon, Word word)
{
    return g_intern_string(lexicon_spelling(lexicon, word).start);
}

static bool is_typedef(const Written *written)
{
    return written->text->words[0] == WORD_TYPEDEF;
}

static void find_types(const Lexicon *lexicon, Written *written)
{
    const Word *first = written->text->words;
    Words names = is_typedef(written) ? declared_names(written->text) : (Words){0};
    bool in_head = false;
    bool in_body = false;
    for (const Word *at = first; at + 1 < first + written->text->count; at++) {
        bool has_bases = in_head && (at[1] == WORD_COLON || at[1] == WORD_FINAL);
        bool is_alias = at > first && at[-1] == WORD_USING && at[1] == WORD_ASSIGN;
        if (word_is_plain_name(*at) && (at[1] == WORD_OPEN_BRACE || has_bases || is_alias))
            VECTOR_ADD(&names, *at);
        in_body |= *at == WORD_OPEN_BRACE;
        if (!in_body && !written->tag && word_is_tag_keyword(*at) && word_is_plain_name(at[1]))
            written->tag = name_of(lexicon, at[1]);
        in_head =
            word_is_tag_keyword(*at) || (in_head && (word_is_name(*at) || *at == WORD_COLONS));
    }
    for (uint32_t i = 0; i < names.count; i++)
        strings_add(written->types, name_of(lexicon, names.items[i]));
    g_free(names.items);
}

static void find_declarators(const Cutter *cutter, Written *written)
{
    const Word *end = written->text->words + written->text->count - 1;
    Word type = WORD_END;
    Word previous = WORD_END;
    int depth = 0;
    for (const Word *at = written->text->words;
         at < end && *at != WORD_STATIC && *at != WORD_TEMPLATE; at++) {
        depth += (word_class(*at) == IS_OPENING) - (word_class(*at) == IS_CLOSING);
        if (depth > 0 || *at == WORD_CLOSE_BRACE || *at == WORD_CONST || *at == WORD_VOLATILE)
            continue;
        bool is_name = word_is_plain_name(*at) && at[1] != WORD_OPEN && at[1] != WORD_OPEN_BRACE;
        type = word_is_plain_name(previous) && (is_name || *at == WORD_STAR) ? previous : type;
        if (is_name && (previous == type || previous == WORD_COMMA)) {
            Declarator found = {name_of(cutter->lexicon, type), name_of(cutter->lexicon, *at),
                                at[1] == WORD_OPEN_SQUARE};
            g_ptr_array_add(written->declarators, arena_copy(cutter->arena, &found, sizeof found));
        }
        previous = *at;
    }
}

static void cut(Cutter *cutter)
{
    const Words *words = &cutter->splitter.words;
    if (words->count == 0)
        return;
    size_t bytes = words->count * sizeof(Word);
    Written *written = ARENA_NEW(cutter->arena, Written);
    *written = (Written){cutter->path, arena_alloc(cutter->arena, sizeof(Declaration) + bytes),
                         arena_list(cutter->arena), arena_list(cutter->arena), NULL};
    written->text->count = words->count;
    memcpy(written->text->words, words->items, bytes);
    find_types(cutter->lexicon, written);
    find_declarators(cutter, written);
    g_ptr_array_add(cutter->written, written);
    splitter_restart(&cutter->splitter);
}

static void add_word(Cutter *cutter, Word word)
{
    Splitter *splitter = &cutter->splitter;
    /* A macro may stand before one of these, and its arguments may look like a function's. */
    if (splitter->braces == 0 &&
        (word == WORD_TYPEDEF || word == WORD_EXTERN || word == WORD_NAMESPACE))
        cut(cutter);
    if (splitter_add(splitter, word) != SPLIT_NOTHING &&
        (word == WORD_SEMICOLON || splitter->words.items[0] != WORD_TYPEDEF))
        cut(cutter);
}

/* Searching for a few names is quicker than splitting every file. */
static bool may_mention(const Source *source, const Strings *names)
{
    enum {
        FEW = 32
    };
    EACH (const char, name, names)
        if (names->len > FEW || strpbrk(name, "*?") || slice_holds(source->text, name))
            return true;
    return false;
}

/* The declarations (Written) of those files that mention one of `names`; of all, for NULL. */
static const GPtrArray *split(const Workspace *workspace, Arena *arena, const Strings *files,
                              const Strings *names)
{
    Cutter cutter = {arena, workspace->lexicon, .written = arena_list(arena)};
    for (guint i = 0; i < files->len && (!names || names->len > 0); i++) {
        cutter.path = files->pdata[i];
        const Source *source = source_load(workspace->sources, cutter.path, NULL);
        if (!source || (names && !may_mention(source, names)))
            continue;
        const LexedFile *file = lexed_file(workspace->lexicon, source->text);
        const Line *line = file->lines;
        do {
            for (uint32_t at = line->text; at < line->operands; at++)
                add_word(&cutter, file->tokens[at].word);
            if (line_includes(line) && cutter.splitter.braces > 0)
                add_word(&cutter, WORD_GAP);
        } while (line++->kind != LINE_END);
        cut(&cutter);
    }
    g_free(cutter.splitter.words.items);
    return cutter.written;
}

void types_defined_in(const Workspace *workspace, const Strings *files, Strings *out)
{
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *all = split(workspace, arena, files, NULL);
    EACH (const Written, written, all)
        strings_add_all(out, written->types);
}

/* An array may also be written through a macro, an include, or a typedef such as pad_t. */
static bool may_hold_array(const Lexicon *lexicon, const Declaration *text)
{
    bool in_body = false;
    for (const Word *at = text->words; at < text->words + text->count; at++) {
        Slice word = lexicon_spelling(lexicon, *at);
        bool may_hide_one = word_is_name(*at) &&
                            (looks_like_macro(word) || name_hints_at(word.start, HINT_STORAGE));
        in_body |= *at == WORD_OPEN_BRACE;
        if (in_body && (may_hide_one || *at == WORD_OPEN_SQUARE || *at == WORD_GAP))
            return true;
    }
    return false;
}

/* Returns the tags that the typedefs among the names stand for. */
static Strings *add_definers(const Workspace *workspace, Arena *arena, const Strings *files,
                             const Strings *names, Strings *out, Strings *with_arrays)
{
    Strings *tags = arena_list(arena);
    NameSet wanted = name_set_new(arena);
    EACH (const char, name, names)
        name_set_add(&wanted, name);
    const GPtrArray *all = split(workspace, arena, files, names);
    EACH (const Written, written, all)
        EACH (const char, type, written->types) {
            if (!name_set_matches(&wanted, type))
                continue;
            strings_add_once(out, written->path);
            if (with_arrays && may_hold_array(workspace->lexicon, written->text))
                strings_add_once(with_arrays, written->path);
            if (is_typedef(written) && written->tag && !name_set_matches(&wanted, written->tag))
                strings_add(tags, written->tag);
        }
    return tags;
}

void files_defining_types(const Workspace *workspace, const Strings *files, const Strings *names,
                          Strings *out, Strings *with_arrays)
{
    g_autoptr(Arena) arena = arena_new();
    Strings *bare = arena_list(arena);
    EACH (const char, name, names) {
        const char *own = name_unscoped(name_without_keyword(name));
        strings_add(bare, intern_take(g_strndup(own, strcspn(own, "<"))));
    }
    const Strings *tags = add_definers(workspace, arena, files, bare, out, with_arrays);
    add_definers(workspace, arena, files, tags, out, with_arrays);
}

void objects_of_type(const Workspace *workspace, const Strings *files, const char *type,
                     Strings *out)
{
    g_autoptr(Arena) arena = arena_new();
    Strings *names = arena_list(arena);
    strings_add(names, type);
    EACH (const char, name, names) {
        const GPtrArray *all = split(workspace, arena, files, &(Strings){(void **)&name, 1});
        EACH (const Written, written, all)
            EACH (const Declarator, declarator, written->declarators)
                if (declarator->type == name && !declarator->is_array)
                    strings_add_once(is_typedef(written) ? names : out, declarator->name);
    }
}

void opaque_types_of_objects(const Workspace *workspace, const Strings *files, Strings *out)
{
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *all = split(workspace, arena, files, NULL);
    GHashTable *used = arena_table(arena, NULL, NULL);
    EACH (const Written, written, all)
        EACH (const Declarator, declarator, written->declarators)
            if (!is_typedef(written) && declarator->type == written->tag)
                strings_add_once(out, written->tag);
            else if (!is_typedef(written))
                g_hash_table_add(used, (void *)declarator->type);
    EACH (const Written, written, all)
        EACH (const char, type, written->types)
            if (written->tag && g_hash_table_contains(used, type))
                strings_add_once(out, written->tag);
    EACH (const Written, written, all)
        EACH (char, type, written->types)
            if (declaration_has(written->text, WORD_OPEN_BRACE))
                g_ptr_array_remove(out, type);
}

static Slice head_of(const Declaration *text)
{
    size_t count = 0;
    while (count < text->count && text->words[count] != WORD_OPEN_BRACE)
        count++;
    return (Slice){(const char *)text->words, count * sizeof(Word)};
}

static void add_names(const Lexicon *lexicon, const Written *written, Strings *out)
{
    if (is_typedef(written) || written->text->words[0] == WORD_STATIC)
        return;
    Words names = declared_names(written->text);
    for (uint32_t i = 0; i < names.count; i++)
        strings_add(out, name_of(lexicon, names.items[i]));
    g_free(names.items);
}

/* The texts of its directives and the heads of its declarations, as a set of Slice. */
static GHashTable *parts_of_header(Arena *arena, const Source *source, const GPtrArray *all)
{
    GHashTable *parts = arena_table(arena, slice_hash, slice_equal);
    for (size_t i = 0; source && i < source->directive_count; i++)
        g_hash_table_add(parts, (void *)&source->directives[i].line);
    EACH (const Written, written, all) {
        Slice head = head_of(written->text);
        g_hash_table_add(parts, arena_copy(arena, &head, sizeof head));
    }
    return parts;
}

void names_declared_otherwise(const Workspace *before, const Workspace *after, const char *header,
                              Strings *macros, Strings *names)
{
    g_autoptr(Arena) arena = arena_new();
    const Workspace *const sides[] = {before, after};
    const Source *sources[2];
    const GPtrArray *all[2];
    GHashTable *parts[2];
    for (size_t side = 0; side < 2; side++) {
        sources[side] = source_load(sides[side]->sources, header, NULL);
        all[side] = split(sides[side], arena, &(Strings){(void **)&header, 1}, NULL);
        parts[side] = parts_of_header(arena, sources[side], all[side]);
    }
    /* A condition or a pragma may bear on any declaration. */
    bool all_differ = false;
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; sources[side] && i < sources[side]->directive_count; i++) {
            const Directive *line = &sources[side]->directives[i];
            if (g_hash_table_contains(parts[!side], &line->line))
                continue;
            if (line->kind == DIRECTIVE_DEFINE || line->kind == DIRECTIVE_UNDEF)
                strings_add_once(macros,
                                 intern_take(g_strndup(line->name.start, line->name.length)));
            all_differ |= line->kind == DIRECTIVE_PRAGMA || line->kind == DIRECTIVE_IF;
        }
    for (size_t side = 0; side < 2; side++)
        EACH (const Written, written, all[side]) {
            Slice head = head_of(written->text);
            if (all_differ || !g_hash_table_contains(parts[!side], &head))
                add_names(after->lexicon, written, names);
        }
}

void names_declared_with(const Workspace *workspace, const Strings *files, const Strings *macros,
                         Strings *names)
{
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *all = split(workspace, arena, files, macros);
    EACH (const Written, written, all) {
        Slice head = head_of(written->text);
        bool has_macro = false;
        for (size_t i = 0; i < head.length / sizeof(Word) && !has_macro; i++)
            has_macro = word_is_name(written->text->words[i]) &&
                        strings_have(macros, name_of(workspace->lexicon, written->text->words[i]));
        if (has_macro)
            add_names(workspace->lexicon, written, names);
    }
}
