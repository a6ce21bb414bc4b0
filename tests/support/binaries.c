/* Building binaries, and reading what `show` says of them. */
#include "support/support.h"

#include <string.h>

void build_binaries(const char *commands)
{
    must("cp \"$ROOT\"/tests/binary/inputs/* . && %s", commands);
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

const char *layouts(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    Run run = shell("abicheck show --format json %s", g_strdup_vprintf(format, values));
    va_end(values);
    if (run.status != 0)
        return text("`%s` exited %d\n%s%s", run.command, run.status, run.out, run.err);
    GPtrArray *lines = g_ptr_array_new();
    json_t *types = json_object_get(parse_json(run), "types");
    size_t i, j;
    json_t *type, *member;
    json_array_foreach (types, i, type) {
        GString *line = g_string_new(string_at(type, "name"));
        g_string_append_printf(line, " %lld:", integer_at(type, "size_bytes"));
        json_array_foreach (json_object_get(type, "members"), j, member)
            g_string_append_printf(line, " %s@%lld+%lld", string_at(member, "name"),
                                   integer_at(member, "offset_bits"),
                                   integer_at(member, "size_bits"));
        g_ptr_array_add(lines, line->str);
    }
    g_ptr_array_sort(lines, by_text);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

void expect_text(const char *actual, const char *expected)
{
    cr_expect_str_eq(actual, expected, "got:\n%s\nexpected:\n%s", actual, expected);
}
