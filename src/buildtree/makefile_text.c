#include "buildtree/makefile_text.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"
#include "buildtree/automake.h"

#include <string.h>

enum {
    DEEPEST_VARIABLE = 20
};

static const char name_characters[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_@.";

typedef struct {
    GPtrArray *lines;      /* with their continuations joined */
    GHashTable *variables; /* name -> all that is assigned to it */
    Strings *names;        /* in order */
} Text;

static Text read_text(Arena *arena, const char *folder)
{
    Text text = {arena_list(arena), arena_table(arena, g_str_hash, g_str_equal), arena_list(arena)};
    char *line = arena_own(arena, makefile_read(folder), g_free);
    for (char *at = line; at && (at = strstr(at, "\\\n"));)
        at[0] = at[1] = ' ';
    for (char *rest = line; (line = strsep(&rest, "\n"));) {
        g_ptr_array_add(text.lines, line);
        size_t length = strspn(line, name_characters);
        const char *value = line + length + strspn(line + length, " \t:+?");
        if (length == 0 || *value++ != '=')
            continue;
        char *name = arena_alloc(arena, length + 1);
        memcpy(name, line, length);
        const char *earlier = g_hash_table_lookup(text.variables, name);
        g_hash_table_insert(
            text.variables, name,
            (void *)(earlier ? arena_printf(arena, "%s %s", earlier, value) : value));
        g_ptr_array_add(text.names, name);
    }
    return text;
}

/* Plain references are replaced. Anything else keeps its dollar sign. */
static void expand(const Text *text, const char *value, unsigned depth, GString *out)
{
    for (const char *at = value; *at && out->len < LIMIT_CONTRACT_BYTES; at++) {
        size_t length =
            at[0] == '$' && (at[1] == '(' || at[1] == '{') ? strspn(at + 2, name_characters) : 0;
        if (length == 0 || depth == DEEPEST_VARIABLE ||
            (at[2 + length] != ')' && at[2 + length] != '}')) {
            g_string_append_c(out, *at);
            continue;
        }
        g_autofree char *name = g_strndup(at + 2, length);
        const char *inner = g_hash_table_lookup(text->variables, name);
        expand(text, inner ? inner : "", depth + 1, out);
        at += 2 + length;
    }
}

static void add_words(const Text *text, const char *value, const char *breaks, Strings *words)
{
    g_autoptr(GString) expanded = g_string_new("");
    expand(text, value, 0, expanded);
    g_auto(GStrv) parts = g_strsplit_set(expanded->str, breaks, -1);
    for (char **part = parts; *part; part++)
        if (**part)
            strings_add(words, *part);
}

/* Automake gives a command AM_CFLAGS and its like, or those of its program or library. */
static bool is_own_flags(const Text *text, const char *name)
{
    const char *last = strrchr(name, '_');
    if (!last || !(g_str_equal(last, "_CPPFLAGS") || g_str_equal(last, "_CFLAGS") ||
                   g_str_equal(last, "_CXXFLAGS")))
        return g_str_equal(name, "INCLUDES");
    g_autofree char *objects = g_strdup_printf("%.*s_OBJECTS", (int)(last - name), name);
    return g_str_equal(objects, "AM_OBJECTS") || g_hash_table_contains(text->variables, objects);
}

bool makefile_own_flags(const Tree *tree, const char *path, Strings *words)
{
    g_autoptr(Arena) arena = arena_new();
    Text text = read_text(arena, automake_folder_of(tree, path));
    EACH (const char, name, text.names)
        if (is_own_flags(&text, name) || g_str_equal(name, "DEFS") ||
            g_str_equal(name, "CPPFLAGS") || g_str_equal(name, "CFLAGS"))
            add_words(&text, g_hash_table_lookup(text.variables, name), " \t", words);
    return g_hash_table_contains(text.variables, "am__cd");
}

static bool makes(const Text *text, const char *line, const char *folder, const char *path)
{
    size_t length = strcspn(line, ":=#");
    if (*line == '\t' || line[length] != ':' || line[length + 1] == '=')
        return false;
    g_autofree char *targets = g_strndup(line, length);
    g_autoptr(Strings) words = g_ptr_array_new();
    add_words(text, targets, " \t", words);
    EACH (const char, word, words)
        if (g_str_has_suffix(word, path_name(path)) && path_from(folder, word) == path)
            return true;
    return false;
}

static void add_inputs(const Tree *tree, const Text *text, const char *folder, const char *line,
                       bool are_prerequisites, Strings *inputs)
{
    const char *twin = source_twin_of(tree, folder);
    g_autoptr(Strings) words = g_ptr_array_new();
    add_words(text, line, " \t\"'`;<>|&$()=", words);
    EACH (const char, word, words) {
        const char *here = path_from(folder, word);
        const char *input = g_file_test(here, G_FILE_TEST_EXISTS) ? here : path_from(twin, word);
        bool own = path_below(input, tree->source_folder) || path_below(input, tree->build_folder);
        /* Rules depend on these to run again after configure, and do not read them. */
        if (is_one_of(path_name(input), "config.status Makefile"))
            continue;
        if (are_prerequisites || (own && g_file_test(input, G_FILE_TEST_EXISTS)))
            strings_add_once(inputs, input);
    }
}

/* A script may write several files, of which its rule names one. */
static const char *main_product(const Tree *tree, const Text *text, const char *folder,
                                const char *path)
{
    bool listed = false;
    EACH (const char, line, text->lines) {
        if (makes(text, line, folder, path))
            return path;
        listed = listed || strstr(line, path_name(path));
    }
    EACH (const char, line, text->lines) {
        const char *target =
            listed && strchr(line, ':')
                ? path_from(folder, intern_take(g_strndup(line, strcspn(line, ":"))))
                : NULL;
        g_autoptr(Strings) inputs = g_ptr_array_new();
        if (target && path_role(target) == ROLE_C_HEADER && makes(text, line, folder, target))
            add_inputs(tree, text, folder, strchr(line, ':') + 1, true, inputs);
        EACH (const char, input, inputs) {
            g_autofree char *script = file_read(input, LIMIT_SOURCE_BYTES, NULL, NULL);
            if (script && strstr(script, path_name(path)))
                return target;
        }
    }
    return path;
}

const char *makefile_rule_for(const Tree *tree, const char *path, Strings *inputs)
{
    g_autoptr(Arena) arena = arena_new();
    const char *folder = automake_folder_of(tree, path);
    Text text = read_text(arena, folder);
    g_autoptr(GString) recipe = g_string_new("");
    const char *target = main_product(tree, &text, folder, path);
    bool inside = false;
    EACH (const char, line, text.lines) {
        if (*line && *line != '\t' && *line != '#')
            inside = makes(&text, line, folder, target);
        if (!inside || *line == '#' || !*line)
            continue;
        add_inputs(tree, &text, folder, *line == '\t' ? line : strchr(line, ':') + 1, *line != '\t',
                   inputs);
        if (*line == '\t')
            expand(&text, line, 0, recipe);
    }
    return recipe->len > 0 ? g_intern_string(recipe->str) : NULL;
}

void makefile_add_pending_links(const Tree *tree, const char *path, Strings *pairs)
{
    const char *folder = automake_folder_of(tree, path);
    g_autofree char *text = makefile_read(folder);
    g_autoptr(GRegex) rule =
        g_regex_new("^([\\w./-]+\\.h) *: *(\\S+) *\\n(?:\\t.*\\n)*?"
                    "\\t.*(?:\\$\\(LN_S\\)|\\bln|\\bcp) +(?:-\\w+ +)*(?:\\2|\\$<) +(?:\\1|\\$@) *$",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(rule, text ? text : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const char *link = path_from(folder, intern_take(g_match_info_fetch(match, 1)));
        g_autoptr(GString) name = g_string_new(intern_take(g_match_info_fetch(match, 2)));
        g_string_replace(name, "$(top_srcdir)", tree->source_folder, 0);
        g_string_replace(name, "$(top_builddir)", tree->build_folder, 0);
        g_string_replace(name, "$(srcdir)", source_twin_of(tree, folder), 0);
        const char *original = path_from(folder, name->str);
        if (!path_is_file(link) && path_is_file(original) && !strings_have(pairs, link)) {
            strings_add(pairs, link);
            strings_add(pairs, original);
        }
    }
}
