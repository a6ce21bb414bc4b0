/* Register classes, from the LLVM signatures that zig's compiler gives functions. */
#include "generated/soak.h"

#include <string.h>

static bool is_for(const Setup *setup, const char *word)
{
    return strstr(setup->zig, word) != NULL;
}

/* One letter for each type in the list. */
static void add_classes(GString *out, const char *types, char floating)
{
    g_autoptr(GRegex) part =
        g_regex_new("<[^>]*>|\\b(i\\d+|ptr|half|float|double|fp128|x86_fp80)\\b", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(part, types, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *type = g_match_info_fetch(match, 0);
        g_string_append_c(out, strchr("ip", type[0]) ? 'I' : type[0] == 'x' ? 'X' : floating);
        if (strcmp(type, "i128") == 0 && floating == 'S')
            g_string_append_c(out, 'I');
    }
}

static char *passing_in(const Setup *setup, const char *result, const char *parameters)
{
    bool by_pointer = strstr(parameters, "sret(") != NULL;
    const char *argument = !by_pointer               ? parameters
                           : strchr(parameters, ',') ? strchr(parameters, ',')
                                                     : "";
    GString *out = g_string_new("");
    if (is_for(setup, "aarch64")) {
        add_classes(out, argument, 'F');
        g_string_assign(out, strchr(out->str, 'F') ? "F " : "I ");
        g_string_append_c(out, by_pointer ? 'M' : strpbrk(result, "%{") ? 'F' : 'I');
        return g_string_free(out, FALSE);
    }
    bool is_32_bit = is_for(setup, "x86-");
    if (is_32_bit || strstr(argument, "byval(") ||
        (is_for(setup, "windows") && strstr(argument, "ptr")))
        g_string_append_c(out, 'M');
    else
        add_classes(out, argument, 'S');
    g_string_append(out, by_pointer ? " M" : " ");
    add_classes(out, result, is_32_bit ? 'X' : 'S');
    return g_string_free(out, FALSE);
}

GPtrArray *oracle_passing(const Setup *setup, const GPtrArray *samples, const char *folder)
{
    g_autoptr(GString) source = g_string_new("#include \"types.h\"\n");
    guint count = 0;
    for (guint i = 0; i < samples->len; i++) {
        const GArray *records = ((const Sample *)samples->pdata[i])->records;
        for (guint j = 0; j < records->len; j++)
            g_string_append_printf(source, "%1$s pass%2$u(%1$s); void *use%2$u = pass%2$u;\n",
                                   g_array_index(records, Record, j).spelling, count++);
    }
    write_in(folder, "passing.c", source->str);
    run_in(folder, NULL,
           "zig cc -target %s -Wno-everything -g0 -S -emit-llvm passing.c -o passing.ll",
           setup->zig);
    g_autoptr(GBytes) code = read_in(folder, "passing.ll");
    g_autoptr(GRegex) signature =
        g_regex_new("^declare (.*)@pass\\d+\\((.*)\\)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *passing = g_ptr_array_new_with_free_func(g_free);
    for (g_regex_match(signature, g_bytes_get_data(code, NULL), 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        g_ptr_array_add(passing, passing_in(setup, parts[1], parts[2]));
    }
    if (passing->len != count)
        die("%s/passing.ll does not declare %u functions", folder, count);
    return passing;
}

static void add_words(GString *out, const char *words)
{
    g_auto(GStrv) places = g_strsplit(words, " and ", -1);
    for (char **place = places; *place; place++)
        g_string_append(out, strstr(*place, "memory")     ? "M"
                             : strstr(*place, "integer")  ? "I"
                             : strstr(*place, "SSE")      ? "S"
                             : strstr(*place, "x87")      ? "X"
                             : strstr(*place, "floating") ? "F"
                                                          : "");
}

char *shown_passing(const json_t *type)
{
    GString *out = g_string_new("");
    add_words(out, json_string_value(json_object_get(type, "passed_in")));
    g_string_append_c(out, ' ');
    add_words(out, json_string_value(json_object_get(type, "returned_in")));
    return g_string_free(out, FALSE);
}
