#include "clients/trial.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Each library is tried in a process of its own. Functions are bound when first called. */
static const char client_main[] =
    "};\n#include <stdio.h>\n#include <sys/wait.h>\n#include <unistd.h>\n"
    "int main(void)\n{\n    for (unsigned i = 0; i < sizeof uses / sizeof *uses; i++) {\n"
    "        int status = 1;\n        if (fork() == 0) {\n            alarm(20);\n            "
    "_exit(uses[i]());\n        }\n"
    "        wait(&status);\n        putchar(status ? 'x' : '.');\n    }\n    return 0;\n}\n";

char *run(const char *folder, const char *command)
{
    char *out = NULL;
    g_autofree char *err = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char *[]){"/bin/sh", "-c", (char *)command, NULL}, NULL, 0, NULL,
                      NULL, &out, &err, &status, NULL) ||
        status != 0) {
        g_printerr("%s: `%s` failed\n%s", folder, command, err ? err : "");
        exit(2);
    }
    return out;
}

void save(const char *folder, const char *name, const GString *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_file_set_contents(path, text->str, -1, NULL))
        exit(2);
}

void write_main(GString *out)
{
    g_string_append(out, "static int (*const uses[])(void) = {");
    for (unsigned i = 0; i < BATCH; i++)
        g_string_append_printf(out, "use%u, ", i);
    g_string_append(out, client_main);
}

void run_client(const char *folder, const char *target, const char *emulator, bool *misbehaves)
{
    g_autofree char *command = g_strdup_printf(
        "set -e; ulimit -c 0; for v in old new; do LD_LIBRARY_PATH=$v:/usr/%1$s/lib "
        "QEMU_LD_PREFIX=/usr/%1$s %2$s ./client; done",
        target, emulator);
    g_autofree char *results = run(folder, command);
    if (strlen(results) != 2 * (size_t)BATCH || strspn(results, ".") < BATCH) {
        g_printerr("%s: the program fails with its own library: %s\n", folder, results);
        exit(2);
    }
    for (unsigned i = 0; i < BATCH; i++)
        misbehaves[i] = results[BATCH + i] == 'x';
}

/* BATCH where it names none. */
static guint64 library_of(const char *subject)
{
    const char *prefix = strstr(subject, "lib");
    return prefix && g_ascii_isdigit(prefix[strlen("lib")])
               ? g_ascii_strtoull(prefix + strlen("lib"), NULL, 10)
               : BATCH;
}

void read_verdicts(const char *folder, const char *target, const char *sides, Verdict *verdicts)
{
    g_autofree char *command =
        g_strdup_printf("abicheck diff --format json -t %s %s; test $? -lt 2", target, sides);
    g_autofree char *out = run(folder, command);
    json_t *report = json_loads(out, 0, NULL);
    size_t index;
    json_t *finding;
    json_array_foreach (json_object_get(report, "findings"), index, finding) {
        const char *class = json_string_value(json_object_get(finding, "class"));
        const char *subject = json_string_value(json_object_get(finding, "subject"));
        guint64 id = library_of(subject);
        Verdict verdict = g_strcmp0(class, "break") == 0        ? BROKEN
                          : g_strcmp0(class, "assumption") == 0 ? ASSUMED
                                                                : CLEAN;
        if (id < BATCH)
            verdicts[id] = MAX(verdicts[id], verdict);
    }
    json_decref(report);
}

void print_tally(const char *label, const Tally *tally)
{
    g_print("%s: misbehaved: %u breaks, %u assumptions, %u missed; worked: %u breaks, %u "
            "assumptions, %u clean",
            label, tally->misbehaved[BROKEN], tally->misbehaved[ASSUMED], tally->misbehaved[CLEAN],
            tally->worked[BROKEN], tally->worked[ASSUMED], tally->worked[CLEAN]);
}
