/* Small dependencies, and reading what needs, links and probe say of them. */
#include "support/support.h"

#include <string.h>

void make_prefix(const char *folder, const char *header, const char *source)
{
    write_file(text("%s/include/dep/dep.h", folder), header);
    if (!source)
        return;
    write_file(text("%s/lib/dep.c", folder), source);
    must("cd %s/lib && gcc -shared -fPIC -Wl,-soname,libdep.so -o libdep.so dep.c && rm dep.c",
         folder);
}

void make_library(const char *path, const char *flags)
{
    must("mkdir -p %s && gcc -shared -nostdlib -o %s -Wl,-soname,%s,--no-as-needed -xc /dev/null "
         "-xnone %s",
         g_path_get_dirname(path), path, g_path_get_basename(path), flags);
}

void make_program(const char *path, const char *flags)
{
    must("mkdir -p %s && echo 'int main(void) { return 0; }' | gcc -s -o %s -Wl,--no-as-needed -xc "
         "- -xnone %s",
         g_path_get_dirname(path), path, flags);
}

Run run_json(const char *command, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *arguments = g_strdup_vprintf(format, values);
    va_end(values);
    return shell("abicheck %s --format json %s", command, arguments);
}

static const char *joined(const json_t *strings)
{
    GString *line = g_string_new("");
    for (size_t i = 0; i < json_array_size(strings); i++)
        g_string_append_printf(line, "%s%s", i ? " " : "",
                               json_string_value(json_array_get(strings, i)));
    return line->str;
}

const char *finding_list(Run run, const char *subject, const char *key)
{
    json_t *findings = json_object_get(parse_json(run), "findings");
    size_t i;
    json_t *finding;
    json_array_foreach (findings, i, finding)
        if (strcmp(string_at(finding, "subject"), subject) == 0)
            return joined(json_object_get(finding, key));
    return text("no finding for %s in %s", subject, run.out);
}

static const json_t *first_of(Run run, const char *key)
{
    const json_t *first = json_array_get(json_object_get(parse_json(run), key), 0);
    cr_assert(first, "no %s from `%s`\n%s", key, run.command, run.out);
    return first;
}

const char *working_versions(Run run)
{
    return joined(json_object_get(first_of(run, "dependencies"), "working"));
}

const char *capability_at(Run run, const char *key)
{
    return string_at(first_of(run, "capabilities"), key);
}
