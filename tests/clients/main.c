/* Runs old programs against changed libraries, and holds abicheck's verdicts against what happens.
 * Whenever a program misbehaves, the diff must give a break or an assumption. */
#include "clients/clients.h"
#include "clients/trial.h"

#include <stdlib.h>

static const char preamble[] =
    "#include <string.h>\n#include \"api.h\"\n"
    "static const int numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};\n";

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
    write_main(text);
    save(folder, "client.c", text);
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
        g_strdup_printf("set -e; for v in old new; do %1$s-gcc -w -Wno-psabi -shared -fPIC "
                        "$v/api.c -o $v/libapi.so; done; "
                        "%1$s-gcc -w -Wno-psabi -Iold client.c -Lold -lapi -Wl,-z,lazy -o client",
                        target);
    g_free(run(folder, command));
    bool misbehaves[BATCH];
    run_client(folder, target, emulator, misbehaves);
    Verdict verdicts[BATCH] = {CLEAN};
    read_verdicts(folder, target, "old/api.h new/api.h", verdicts);
    for (unsigned i = 0; i < BATCH; i++) {
        (misbehaves[i] ? tally->misbehaved : tally->worked)[verdicts[i]]++;
        if (!misbehaves[i] || verdicts[i] != CLEAN)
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
    print_tally(argv[3], &tally);
    g_print("\n");
    return tally.misbehaved[CLEAN] > 0 || tally.misbehaved[BROKEN] == 0;
}
