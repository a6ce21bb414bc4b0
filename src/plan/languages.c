#include "plan/languages.h"

#include "base/paths.h"
#include "base/roles.h"

#include <string.h>

typedef struct {
    bool is_cxx;      /* outside any condition */
    bool knows_both;  /* it tests __cplusplus */
    const char *part; /* what it declares for only one of the languages, or NULL */
} Signs;

struct Languages {
    const Project *project;
    GHashTable *signs;    /* Source -> Signs */
    GHashTable *switches; /* Slice: macros that are defined under a test of __cplusplus */
    enum {
        UNCOUNTED,
        MOSTLY_C,
        MOSTLY_CXX
    } majority;
};

Languages *languages_new(const Project *project)
{
    Arena *arena = project->workspace->arena;
    return arena_copy(arena,
                      &(Languages){project, arena_table(arena, NULL, NULL),
                                   arena_table(arena, slice_hash, slice_equal), UNCOUNTED},
                      sizeof(Languages));
}

static bool is_cxx_phrase(Token before, Token token, Token next)
{
    if (before.kind != TOKEN_WORD)
        return false;
    bool names = token.kind == TOKEN_WORD && (next.kind == TOKEN_WORD || token_is(next, '{') ||
                                              token_is(next, ':') || slice_is(next.text, "::"));
    return (slice_is(before.text, "template") && token_is(token, '<')) ||
           (slice_is(before.text, "extern") && token.kind == TOKEN_LITERAL) ||
           (names && (slice_is(before.text, "class") || slice_is(before.text, "namespace"))) ||
           (slice_is(before.text, "std") && *token.text.start == ':' && token.text.start[1] == ':');
}

static bool holds_cxx(Slice code)
{
    if (!slice_holds(code, "class") && !slice_holds(code, "namespace") &&
        !slice_holds(code, "template") && !slice_holds(code, "std::") && !slice_holds(code, "\"C"))
        return false;
    Lexer lexer = lexer_for_fragment(code);
    for (Token before = {0}, token = {0}, next; (next = lexer_next(&lexer)).kind != TOKEN_END;
         before = token, token = next)
        if (is_cxx_phrase(before, token, next))
            return true;
    return false;
}

/* The usual test of __cplusplus only opens or closes extern "C". */
static bool declares_something(Slice code)
{
    Lexer lexer = lexer_for_fragment(code);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind == TOKEN_WORD && !slice_is(token.text, "extern"))
            return slice_holds(code, ";") || slice_holds(code, "(") || slice_holds(code, ":");
    return false;
}

static bool tests_language(const Languages *languages, const Directive *line)
{
    if (line->kind != DIRECTIVE_IF && line->kind != DIRECTIVE_ELSE)
        return false;
    Lexer lexer = lexer_for_fragment(line->line);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (slice_is(token.text, "__cplusplus") ||
            g_hash_table_contains(languages->switches, &token.text))
            return true;
    return false;
}

static const Signs *signs_of(Languages *languages, const Source *source, const Strings *folders);

static bool leads_to_cxx(Languages *languages, const Source *source, const Directive *include,
                         const Strings *folders)
{
    Sources *sources = languages->project->workspace->sources;
    g_autofree char *name = g_strndup(include->name.start, include->name.length);
    if (path_is_cxx(name) || (include->name.start[-1] == '<' && !strchr(name, '.')))
        return true;
    const char *path = source_resolve(sources, source->path, include, folders);
    const Source *included = path ? source_load(sources, path, NULL) : NULL;
    return included && signs_of(languages, included, folders)->is_cxx;
}

static const Signs *signs_of(Languages *languages, const Source *source, const Strings *folders)
{
    Arena *arena = languages->project->workspace->arena;
    Signs *signs = g_hash_table_lookup(languages->signs, source);
    if (signs)
        return signs;
    signs = ARENA_NEW(arena, Signs);
    g_hash_table_insert(languages->signs, (void *)source, signs);
    g_autoptr(GString) part = g_string_new("");
    unsigned open = 0;
    unsigned outside = source->guard.length > 0;
    unsigned test_depth =
        0; /* of the conditionals open with a test of __cplusplus; 0 outside one */
    const char *at = source->text.start;
    for (size_t i = 0; i <= source->directive_count; i++) {
        const Directive *line = i < source->directive_count ? &source->directives[i] : NULL;
        Slice code = {
            at,
            (size_t)((line ? line->line.start : source->text.start + source->text.length) - at)};
        if (test_depth && declares_something(code))
            g_string_append_len(part, code.start, (gssize)code.length);
        signs->is_cxx = signs->is_cxx || (open <= outside && !test_depth && holds_cxx(code));
        if (!line)
            break;
        at = line->line.start + line->line.length;
        if (line->kind == DIRECTIVE_INCLUDE && test_depth &&
            (line->quoted || memchr(line->name.start, '/', line->name.length)))
            g_string_append_printf(part, "%.*s\n", (int)line->line.length, line->line.start);
        else if (line->kind == DIRECTIVE_INCLUDE && open <= outside && !test_depth)
            signs->is_cxx = signs->is_cxx || leads_to_cxx(languages, source, line, folders);
        open += line->kind == DIRECTIVE_IF;
        if (test_depth && line->kind == DIRECTIVE_DEFINE)
            g_hash_table_add(languages->switches, (void *)&line->name);
        if (!test_depth && tests_language(languages, line)) {
            signs->knows_both = true;
            test_depth = open;
        } else if (line->kind == DIRECTIVE_ENDIF && open > 0) {
            test_depth = open-- == test_depth ? 0 : test_depth;
        }
    }
    signs->part = part->len > 0 ? arena_string(arena, part->str) : NULL;
    return signs;
}

/* Of the headers that are named as C's are. */
static bool are_mostly_cxx(Languages *languages, const Strings *folders)
{
    const Project *project = languages->project;
    const Strings *headers = project->installs_headers ? project->public_headers
                                                       : project->inventory->files[ROLE_C_HEADER];
    guint total = 0;
    guint count = 0;
    for (guint i = 0; languages->majority == UNCOUNTED && i < headers->len; i++) {
        if (path_role(headers->pdata[i]) != ROLE_C_HEADER)
            continue;
        const Source *source = source_load(project->workspace->sources, headers->pdata[i], NULL);
        count += source && signs_of(languages, source, folders)->is_cxx;
        total++;
    }
    if (languages->majority == UNCOUNTED)
        languages->majority = 2 * count > total ? MOSTLY_CXX : MOSTLY_C;
    return languages->majority == MOSTLY_CXX;
}

static bool names_c_standard(const Flags *flags)
{
    EACH (const char, flag, flags->portable)
        if (g_str_has_prefix(flag, "-std="))
            return true;
    return false;
}

unsigned languages_of(Languages *languages, const char *header, const Flags *flags,
                      const char **cxx_part)
{
    const Project *project = languages->project;
    const Source *source = source_load(project->workspace->sources, header, NULL);
    *cxx_part = NULL;
    if (path_is_cxx(header) || flags->stated_language == AS_CXX)
        return AS_CXX;
    if (!source || flags->stated_language == AS_C || role_is_source(path_role(header)))
        return AS_C;
    const Signs *signs = signs_of(languages, source, flags->include_folders);
    if (signs->is_cxx || !strchr(path_name(header), '.'))
        return AS_CXX;
    *cxx_part = signs->part;
    if (signs->knows_both)
        return signs->part ? AS_C | AS_CXX : AS_C;
    /* A tree's flags come from the command that compiles the header, and have said so already. */
    bool is_stated = flags->cxx_standard && !names_c_standard(flags) && !project->tree;
    return is_stated ||
                   (project->purpose.interface && are_mostly_cxx(languages, flags->include_folders))
               ? AS_CXX
               : AS_C;
}
