#include "revision/template.h"

#include "base/files.h"
#include "base/lexer.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"

#include <string.h>

/* Where the values of a template's variables are learned from. */
typedef struct {
    const char *output;   /* the text that the tree made */
    const char *examples; /* the template's lines, of then and of now */
    const char *settings; /* the text of config.status or CMakeCache.txt */
    const char *variable; /* a pattern for a reference to one; its first group is the name */
    bool sets_undefs;     /* Autoconf made it as a configuration header */
} Values;

static bool is_named(const char *path, void *name)
{
    return g_str_equal(path_name(path), name);
}

const char *template_find_output(const Tree *tree, const char *template)
{
    const char *name = template_output(template);
    const char *below = path_below(path_folder(template), tree->site.source_folder);
    const char *twin = path_from(path_from(tree->site.build_folder, below ? below : "."), name);
    if (path_is_file(twin))
        return path_real(twin);
    g_autoptr(Strings) found = g_ptr_array_new();
    files_below(tree->site.build_folder, is_named, NULL, (void *)name, found, NULL);
    if (found->len == 1)
        return path_real(found->pdata[0]);
    const char *beside = path_from(path_folder(template), name);
    return path_is_file(beside) ? beside : NULL;
}

static bool is_header(const char *path, void *context G_GNUC_UNUSED)
{
    return path_role(path) == ROLE_C_HEADER && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

void template_list_made(const Tree *tree, Strings *paths)
{
    if (!path_below(tree->site.source_folder, tree->site.build_folder))
        files_below(tree->site.build_folder, is_header, NULL, NULL, paths, NULL);
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

bool template_may_have_made(const char *text, const char *made)
{
    if (!text || count_lines(text) > count_lines(made) || count_lines(text) + 1 < count_lines(made))
        return false;
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    bool any = false;
    for (char **line = lines; *line; line++) {
        if (strstr(*line, "cmakedefine") || strstr(*line, "mesondefine"))
            continue;
        (*line)[strcspn(*line, "@$")] = '\0';
        if (!strstr(made, *line))
            return false;
        any |= strpbrk(*line, G_CSET_a_2_z) != NULL;
    }
    return any;
}

/* What the pattern's group captures, or NULL without a match. Unless only the `first` match counts,
 * it is NULL too where the matches disagree. */
static char *capture(const char *pattern, const char *text, bool first)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!regex || !g_regex_match(regex, text, 0, &match))
        return NULL;
    g_autofree char *value = g_match_info_fetch(match, 1);
    while (!first && g_match_info_next(match, NULL)) {
        g_autofree char *other = g_match_info_fetch(match, 1);
        if (g_strcmp0(other, value) != 0)
            return NULL;
    }
    return g_steal_pointer(&value);
}

/* The line's end may have changed since the output was made. The value then ends at the sign that
 * follows it. */
static char *value_by_start(const Values *values, const char *name, char *const *pieces)
{
    if (!pieces[0] || !pieces[1] || !pieces[2])
        return NULL;
    size_t spaces = strspn(pieces[2], " \t");
    if (!g_str_equal(pieces[1], name) || !strpbrk(pieces[0], G_CSET_A_2_Z) ||
        !g_ascii_ispunct(pieces[2][spaces]))
        return NULL;
    g_autofree char *start = g_regex_escape_string(pieces[0], -1);
    g_autofree char *pattern = g_strdup_printf("^%s([\\w.]+)\\s*\\%c", start, pieces[2][spaces]);
    return capture(pattern, values->output, false);
}

/* What the output has where an example line has the variable. */
static char *value_by_example(const Values *values, const char *name, const char *line)
{
    g_auto(GStrv) pieces = g_regex_split_simple(values->variable, line, G_REGEX_RAW, 0);
    g_autoptr(GString) pattern = g_string_new("^");
    bool has_words = false;
    bool has_name = false;
    for (guint i = 0; pieces[i]; i++) {
        g_autofree char *literal = g_regex_escape_string(pieces[i], -1);
        bool is_it = i % 2 == 1 && !has_name && g_str_equal(pieces[i], name);
        g_string_append(pattern, i % 2 == 0 ? literal : is_it ? "(.*)" : ".*");
        has_words |= i % 2 == 0 && strpbrk(pieces[i], G_CSET_a_2_z G_CSET_A_2_Z);
        has_name |= is_it;
    }
    g_string_replace(pattern, "cmakedefine", "define", 1);
    char *value = has_words && has_name
                      ? capture(g_string_append(pattern, "$")->str, values->output, false)
                      : NULL;
    return value || !has_name ? value : value_by_start(values, name, pieces);
}

static char *value_of(const Values *values, const char *name)
{
    g_autofree char *in_status = g_strdup_printf("^S\\[\"%s\"\\]=\"([^\"\\\\]*)\"$", name);
    char *value = capture(in_status, values->settings, true);
    g_auto(GStrv) lines = value ? NULL : g_strsplit_set(values->examples, "\r\n", -1);
    for (char **line = lines; !value && *line; line++)
        value = strstr(*line, name) ? value_by_example(values, name, *line) : NULL;
    g_autofree char *in_cache = g_strdup_printf("^%s:\\w+=(.*)$", name);
    return value ? value : capture(in_cache, values->settings, true);
}

static void append_lack(GString *out, const char *name)
{
    g_string_append_printf(
        out, "#pragma GCC error \"this tree has no value for %s, which the template needs\"", name);
}

static void append_line(const Values *values, const char *line, GString *out)
{
    g_autofree char *macro =
        !strchr(line, '#') ? NULL
                           : capture(values->sets_undefs
                                         ? "^\\s*#\\s*undef\\s+(\\w+)\\s*$"
                                         : "^\\s*#\\s*(?:cmakedefine(?:01)?|mesondefine)\\s+(\\w+)",
                                     line, true);
    if (macro) {
        g_autofree char *pattern =
            g_strdup_printf("^[ \\t]*((?:/\\* )?#\\s*(?:define|undef)\\s+%s\\b.*)$", macro);
        g_autofree char *answer = capture(pattern, values->output, true);
        if (answer)
            g_string_append(out, answer);
        else
            append_lack(out, macro);
        return;
    }
    if (values->sets_undefs || !strpbrk(line, "@$")) {
        g_string_append(out, line);
        return;
    }
    size_t start = out->len;
    g_auto(GStrv) pieces = g_regex_split_simple(values->variable, line, G_REGEX_RAW, 0);
    for (guint i = 0; pieces[i]; i++) {
        g_autofree char *value = i % 2 ? value_of(values, pieces[i]) : g_strdup(pieces[i]);
        if (!value) {
            append_lack(g_string_truncate(out, start), pieces[i]);
            return;
        }
        g_string_append(out, value);
    }
}

char *template_fill(const Tree *tree, const char *text, const char *other, const char *output)
{
    bool by_cmake = folder_has(tree->site.build_folder, "CMakeCache.txt");
    g_autofree char *made = file_read(output, LIMIT_SOURCE_BYTES, NULL, NULL);
    /* The build only copies a file whose references it has left as they are. */
    if (made && g_strcmp0(made, other) == 0 && text_matches(made, "@\\w+@|\\$\\{\\w+\\}"))
        return g_strdup(text);
    g_autofree char *settings =
        file_read(path_from(tree->site.build_folder, by_cmake ? "CMakeCache.txt" : "config.status"),
                  LIMIT_JSON_BYTES, NULL, NULL);
    g_autofree char *examples = g_strconcat(text, "\n", other, NULL);
    g_autofree char *banner =
        capture("\\A(/\\* .*Generated from .* by configure\\. +\\*/)", made ? made : "", true);
    Values values = {made ? made : "", examples, settings ? settings : "",
                     by_cmake ? "(?|@(\\w+)@|\\$\\{(\\w+)\\})" : "@(\\w+)@", banner != NULL};
    GString *out = g_string_new(banner);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        append_line(&values, *line, g_string_append(out, banner || line != lines ? "\n" : ""));
    return g_string_free(out, FALSE);
}
