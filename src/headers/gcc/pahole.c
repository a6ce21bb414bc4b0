#include "headers/gcc/pahole.h"

#include "base/error.h"
#include "base/packages.h"
#include "base/process.h"

#include <stdint.h>
#include <string.h>

static char *run_pahole(const char *object, const char *option, GError **error)
{
    g_autoptr(Strings) command = g_ptr_array_new();
    strings_add_vector(
        command, (char *[]){"pahole", "--format_path=dwarf", (char *)option, (char *)object, NULL});
    g_auto(Output) output = {0};
    if (!process_run(command, NULL, &output, NULL))
        return fail_null(error, "pahole is not installed: %s", install_command("pahole"));
    if (output.succeeded && *output.out)
        return g_strdup(output.out);
    g_autofree char *complaint = output_complaint(&output);
    return fail_null(error, "pahole cannot read the compiler's output: %s", complaint);
}

static void add_figure(GHashTable *figures, char *key, uint64_t value)
{
    g_hash_table_insert(figures, key, g_memdup2(&value, sizeof value));
}

/* Each line is a name, a size and a count of holes. */
static void read_sizes(const char *text, GHashTable *figures)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *tab = strchr(*line, '\t');
        if (tab)
            add_figure(figures, g_strndup(*line, (size_t)(tab - *line)),
                       g_ascii_strtoull(tab, NULL, 10));
    }
}

static uint64_t number_in(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return g_ascii_strtoull(digits, NULL, 10);
}

static void add_bitfields(const char *name, const Strings *lines, const GRegex *bitfield,
                          GHashTable *figures)
{
    EACH (const char, line, lines) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(bitfield, line, 0, &match))
            continue;
        g_autofree char *member = g_match_info_fetch(match, 1);
        add_figure(figures, g_strdup_printf("%s %s width", name, member), number_in(match, 2));
        add_figure(figures, g_strdup_printf("%s %s offset", name, member),
                   number_in(match, 3) * 8 + number_in(match, 4));
    }
}

/* Nested records are printed in place. Only their last line tells an anonymous one, whose members
 * count, from a named one, whose members do not. A pointer's untagged target is printed too, with
 * no figures on that line. */
static void read_bitfields(const char *text, GHashTable *figures)
{
    g_autoptr(GRegex) bitfield =
        g_regex_new("([^\\s}]+):(\\d+)[^;]*;\\s*/\\*\\s*(\\d+):\\s*(\\d+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) anonymous =
        g_regex_new("^}\\s*(__attribute__\\S*\\s*)*;\\s*/\\*", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(Strings) members = g_ptr_array_new();
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree char *name = NULL;
    for (char **each = lines; *each; each++) {
        const char *line = g_strstrip(*each);
        if (g_str_has_suffix(line, "{")) {
            if (starts->len == 0 && g_str_has_prefix(line, "struct "))
                name = g_strndup(line + strlen("struct "), strcspn(line + strlen("struct "), " "));
            g_array_append_val(starts, members->len);
            continue;
        }
        if (line[0] == '}' && starts->len > 0) {
            guint start = g_array_index(starts, guint, starts->len - 1);
            g_array_set_size(starts, starts->len - 1);
            if (starts->len == 1 && name)
                add_bitfields(name, members, bitfield, figures);
            if (starts->len <= 1 || !g_regex_match(anonymous, line, 0, NULL))
                g_ptr_array_set_size(members, (gint)start);
            if (starts->len == 0)
                g_clear_pointer(&name, g_free);
        }
        strings_add(members, line);
    }
}

GHashTable *pahole_figures(const char *object, GError **error)
{
    g_autofree char *sizes = run_pahole(object, "--sizes", error);
    g_autofree char *layouts = sizes ? run_pahole(object, "--expand_types", error) : NULL;
    if (!layouts)
        return NULL;
    GHashTable *figures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    read_sizes(sizes, figures);
    read_bitfields(layouts, figures);
    return figures;
}
