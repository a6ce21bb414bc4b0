#include "clang/respelling.h"

typedef struct {
    DirectiveKind kind;
    const char *mention; /* quicker to look for than the pattern */
    const char *pattern, *replacement;
} Respelling;

static const Respelling respellings[] = {
    /* A directive that is not known counts for nothing in a skipped group. */
    {DIRECTIVE_ELSE, "def", "^#\\s*elifn?def", "\\0_of_c23"},
    /* gcc only warns of what follows the bracket, and libclang ignores the pragma for it. */
    {DIRECTIVE_PRAGMA, "pack",
     "^(#\\s*pragma\\s+pack\\s*\\([^)]*\\))(( |\\t|/\\*.*?\\*/)*[;)\\w]++)+", "\\1"},
    /* gcc never looks beside the file that has this line, and libclang may find that file again. */
    {DIRECTIVE_OTHER, "include_next", "^(#\\s*include_next\\s*)\"([^\">]+)\"", "\\1<\\2>"},
};

static const Respelling *respelling_for(const Directive *directive)
{
    for (const Respelling *at = respellings; at < respellings + G_N_ELEMENTS(respellings); at++)
        if (directive->kind == at->kind && slice_holds(directive->line, at->mention) &&
            slice_matches(directive->line, at->pattern))
            return at;
    return NULL;
}

bool directive_may_need_respelling(const Directive *directive)
{
    return respelling_for(directive) != NULL;
}

char *directive_respelled(const Compiler *compiler, const Directive *directive)
{
    const Respelling *respelling = respelling_for(directive);
    if (!respelling || (directive->kind == DIRECTIVE_ELSE ? !compiler->lacks_elifdef
                                                          : compiler_is_clang(compiler)))
        return NULL;
    g_autoptr(GRegex) pattern = g_regex_new(respelling->pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace(pattern, directive->line.start, (gssize)directive->line.length, 0,
                           respelling->replacement, 0, NULL);
}
