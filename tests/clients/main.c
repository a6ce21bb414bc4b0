/* Runs old programs against changed libraries, and holds abicheck's verdicts against what happens.
 * Whenever a program misbehaves, the diff must give a break or an assumption. */
#include "clients/clients.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 100
};

typedef enum {
    CLEAN,
    ASSUMED,
    BROKEN
} Verdict;

typedef struct {
    unsigned misbehaved[BROKEN + 1], worked[BROKEN + 1];
} Tally;

static const char preamble[] =
    "#include <string.h>\n#include \"api.h\"\n"
    "static const int numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};\n";

/* Each library is tried in a process of its own. Functions are bound when first called. */
static const char client_main[] =
    "};\n#include <stdio.h>\n#include <sys/wait.h>\n#include <unistd.h>\n"
    "int main(void)\n{\n    for (unsigned i = 0; i < sizeof uses / sizeof *uses; i++) {\n"
    "        int status = 1;\n        if (fork() == 0) {\n            alarm(20);\n            "
    "_exit(uses[i]());\n        }\n"
    "        wait(&status);\n        putchar(status ? 'x' : '.');\n    }\n    return 0;\n}\n";

static char *run(const char *folder, const char *command)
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

static void save(const char *folder, const char *name, const GString *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_file_set_contents(path, text->str, -1, NULL))
        exit(2);
}

static void write_side(const char *folder, const char *side, const Library *libraries)
{
    g_autoptr(GString) header = g_string_new("");
    g_autoptr(GString) source = g_string_new(preamble);
    for (unsigned i = 0; i < BATCH; i++) {
        write_header(header, &libraries[i], i);
        write_source(source, &libraries[i], i);
    }
    g_autofree char *below = g_build_filename(folder, side, NULL);
    g_mkdir_with_parents(below, 0700);
    save(below, "api.h", header);
    save(below, "api.c", source);
}

static void write_program(const char *folder, const Library *libraries)
{
    g_autoptr(GString) text = g_string_new(preamble);
    for (unsigned i = 0; i < BATCH; i++)
        write_client(text, &libraries[i], i);
    g_string_append(text, "static int (*const uses[])(void) = {");
    for (unsigned i = 0; i < BATCH; i++)
        g_string_append_printf(text, "use%u, ", i);
    save(folder, "client.c", g_string_append(text, client_main));
}

static void read_verdicts(const char *folder, const char *target, Verdict *verdicts)
{
    g_autofree char *command = g_strdup_printf(
        "abicheck diff --format json -t %s old/api.h new/api.h; test $? -lt 2", target);
    g_autofree char *out = run(folder, command);
    json_t *report = json_loads(out, 0, NULL);
    size_t index;
    json_t *finding;
    json_array_foreach (json_object_get(report, "findings"), index, finding) {
        const char *class = json_string_value(json_object_get(finding, "class"));
        const char *subject = json_string_value(json_object_get(finding, "subject"));
        guint64 id = g_str_has_prefix(subject, "lib")
                         ? g_ascii_strtoull(subject + strlen("lib"), NULL, 10)
                         : BATCH;
        Verdict verdict = g_strcmp0(class, "break") == 0        ? BROKEN
                          : g_strcmp0(class, "assumption") == 0 ? ASSUMED
                                                                : CLEAN;
        if (id < BATCH)
            verdicts[id] = MAX(verdicts[id], verdict);
    }
    json_decref(report);
}

static void try_batch(GRand *random, const char *folder, const char *target, const char *emulator,
                      Tally *tally)
{
    Library old[BATCH];
    Library new[BATCH];
    const char *changes[BATCH];
    for (unsigned i = 0; i < BATCH; i++) {
        new[i] = old[i] = library_make(random);
        changes[i] = library_change(random, &new[i]);
    }
    write_side(folder, "old", old);
    write_side(folder, "new", new);
    write_program(folder, old);
    g_autofree char *command =
        g_strdup_printf("set -e; ulimit -c 0; for v in old new; do %1$s-gcc -w -Wno-psabi -shared "
                        "-fPIC $v/api.c -o $v/libapi.so; done; "
                        "%1$s-gcc -w -Wno-psabi -Iold client.c -Lold -lapi -Wl,-z,lazy -o client; "
                        "for v in old new; do LD_LIBRARY_PATH=$v:/usr/%1$s/lib "
                        "QEMU_LD_PREFIX=/usr/%1$s %2$s ./client; done",
                        target, emulator);
    g_autofree char *results = run(folder, command);
    if (strlen(results) != 2 * (size_t)BATCH || strspn(results, ".") < BATCH) {
        g_printerr("%s: the program fails with its own library: %s\n", folder, results);
        exit(2);
    }
    Verdict verdicts[BATCH] = {CLEAN};
    read_verdicts(folder, target, verdicts);
    for (unsigned i = 0; i < BATCH; i++) {
        bool misbehaved = results[BATCH + i] == 'x';
        (misbehaved ? tally->misbehaved : tally->worked)[verdicts[i]]++;
        if (!misbehaved || verdicts[i] != CLEAN)
            continue;
        g_autofree char *show = g_strdup_printf("diff old/api.h new/api.h | grep lib%u_; true", i);
        g_autofree char *lines = run(folder, show);
        g_print("missed on %s: %s\n%s", target, changes[i], lines);
    }
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        g_printerr("usage: clients COUNT SEED TRIPLE [EMULATOR]\n");
        return 2;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)strtoul(argv[2], NULL, 10));
    g_autofree char *folder = g_dir_make_tmp("abicheck-clients-XXXXXX", NULL);
    Tally tally = {{0}, {0}};
    for (unsigned long done = 0; done < strtoul(argv[1], NULL, 10); done += BATCH)
        try_batch(random, folder, argv[3], argc > 4 ? argv[4] : "", &tally);
    g_free(run(folder, "rm -r \"$PWD\""));
    g_print("%s: misbehaved: %u breaks, %u assumptions, %u missed; worked: %u breaks, %u "
            "assumptions, %u clean\n",
            argv[3], tally.misbehaved[BROKEN], tally.misbehaved[ASSUMED], tally.misbehaved[CLEAN],
            tally.worked[BROKEN], tally.worked[ASSUMED], tally.worked[CLEAN]);
    return tally.misbehaved[CLEAN] > 0 || tally.misbehaved[BROKEN] == 0;
}
