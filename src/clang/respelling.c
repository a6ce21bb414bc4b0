#include "clang/respelling.h"

#include "base/paths.h"

#include <sys/stat.h>

typedef struct {
    bool is_for_elifdef; /* or else it is for any gcc */
    const char *mention; /* quicker to look for than the pattern */
    const char *pattern, *replacement;
} Respelling;

static const Respelling respellings[] = {
    /* A directive that is not known counts for nothing in a skipped group. */
    {true, "def", "^#\\s*elifn?def", "\\0_of_c23"},
    /* gcc only warns of what follows the bracket, and libclang ignores the pragma for it. */
    {false, "pack", "^(#\\s*pragma\\s+pack\\s*\\([^)]*\\))(( |\\t|/\\*.*?\\*/)*[;)\\w]++)+", "\\1"},
    /* gcc never looks beside the file that has this line, and libclang may find that file again. */
    {false, "include_next", "^(#\\s*include_next\\s*)\"([^\">]+)\"", "\\1<\\2>"},
    /* It cannot be undefined, as libclang's own headers use it. */
    {false, "__building_module", "\\b__building_module\\b", "\\0_of_clang"},
};

static const Respelling *respelling_for(const Directive *directive)
{
    for (const Respelling *at = respellings; at < respellings + G_N_ELEMENTS(respellings); at++)
        if (slice_holds(directive->line, at->mention) &&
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
    if (!respelling ||
        (respelling->is_for_elifdef ? !compiler->lacks_elifdef : compiler_is_clang(compiler)))
        return NULL;
    g_autoptr(GRegex) pattern = g_regex_new(respelling->pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace(pattern, directive->line.start, (gssize)directive->line.length, 0,
                           respelling->replacement, 0, NULL);
}

bool respell_include_level(const Source *source, Overlay *overlay)
{
    if (!slice_holds(source->text, "__INCLUDE_LEVEL__"))
        return false;
    GString *text = overlay_get(overlay, source->path);
    g_string_replace(text ? text : overlay_set(overlay, source->path, source->text),
                     "__INCLUDE_LEVEL__", OWN_LEVEL, 0);
    return true;
}

/* A file that the build has yet to make is taken to get its original's time. */
static bool have_same_time(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(one, &first) != 0 || stat(other, &second) != 0 || first.st_mtime == second.st_mtime;
}

void empty_copies(Sources *sources, const Trace *trace, Overlay *overlay)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < trace->file_count; i++) {
        const char *real = trace->files[i]->real;
        const char *other = g_hash_table_lookup(by_name, path_name(real));
        g_hash_table_insert(by_name, (void *)path_name(real), (void *)real);
        const Source *first = other ? source_load(sources, other, NULL) : NULL;
        const Source *copy = first ? source_load(sources, real, NULL) : NULL;
        if (copy && slice_equal(&first->text, &copy->text) && have_same_time(other, real) &&
            slice_matches(copy->text, "(?m)^\\s*#\\s*pragma\\s+once"))
            overlay_set(overlay, real, (Slice){"", 0});
    }
}
