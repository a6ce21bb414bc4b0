/* Runs old C++ programs against changed libraries, and holds the verdicts of both readers against
 * what happens. Whenever a program misbehaves, the diff must give a break; for a harmless change it
 * must give none. */
#include "clients/cxx/cases.h"
#include "clients/trial.h"

#include <stdlib.h>

enum {
    LIBCLANG_WITH_CXX = 21
};

typedef struct {
    const char *name, *sides;
    Tally tally;
    unsigned harmless, false_alarms;
} Reader;

typedef struct {
    const char *folder, *target, *emulator;
    Reader readers[2];
    unsigned reader_count;
} Trial;

static Case case_make(GRand *random)
{
    static void (*const makers[])(GRand *, Case *) = {make_hierarchy_case, make_hierarchy_case,
                                                      make_value_case, make_function_case};
    Case made = {.old = {g_string_new(""), g_string_new("")},
                 .new = {g_string_new(""), g_string_new("")},
                 .client = g_string_new("")};
    makers[below(random, G_N_ELEMENTS(makers))](random, &made);
    return made;
}

static void case_clear(Case *made)
{
    GString *texts[] = {made->old.header, made->old.source, made->new.header, made->new.source,
                        made->client};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_free(texts[i], TRUE);
}

static void put_in_namespace(GString *out, GString *text, unsigned id)
{
    g_autofree char *name = g_strdup_printf("lib%u_", id);
    g_string_replace(text, "@", name, 0);
    put(out, "namespace %s {\n%s}\n", name, text->str);
}

static void write_side(const char *folder, const Case *cases, bool is_new)
{
    g_autoptr(GString) header = g_string_new("");
    g_autoptr(GString) source = g_string_new("#include \"api.hpp\"\n");
    for (unsigned i = 0; i < BATCH; i++) {
        const Side *side = is_new ? &cases[i].new : &cases[i].old;
        put_in_namespace(header, side->header, i);
        put_in_namespace(source, side->source, i);
    }
    g_autofree char *inner = g_build_filename(folder, is_new ? "new" : "old", NULL);
    g_mkdir_with_parents(inner, 0700);
    save(inner, "api.hpp", header);
    save(inner, "api.cpp", source);
}

static void write_program(const char *folder, const Case *cases)
{
    g_autoptr(GString) text = g_string_new("#include \"api.hpp\"\n");
    for (unsigned i = 0; i < BATCH; i++) {
        put_in_namespace(text, cases[i].client, i);
        put(text, "static int use%1$u() { return lib%1$u_::use(); }\n", i);
    }
    write_main(text);
    save(folder, "client.cpp", text);
}

/* Without access control, the sources need no friends to test private members. The program's
 * references are made weak, or one vtable's missing function would keep the whole batch from
 * loading. */
static void build(const Trial *trial)
{
    g_autofree char *command = g_strdup_printf(
        "set -e; cxx='%1$s-g++ -std=c++17 -w -Wno-psabi -fno-access-control'; "
        "for v in old new; do $cxx -g -shared -fPIC $v/api.cpp -o $v/libapi.so; done; "
        "$cxx -Iold -c client.cpp; %1$s-objcopy --weaken client.o; "
        "$cxx client.o -Wl,-z,lazy,--no-as-needed -Lold -lapi -o client",
        trial->target);
    g_free(run(trial->folder, command));
}

static void judge(const Trial *trial, Reader *reader, const Case *cases, const bool *misbehaves)
{
    Verdict verdicts[BATCH] = {CLEAN};
    read_verdicts(trial->folder, trial->target, reader->sides, verdicts);
    for (unsigned i = 0; i < BATCH; i++) {
        if (misbehaves[i] && verdicts[i] == ASSUMED && !cases[i].may_be_assumed)
            verdicts[i] = CLEAN;
        bool is_false_alarm = cases[i].is_harmless && verdicts[i] == BROKEN;
        (misbehaves[i] ? reader->tally.misbehaved : reader->tally.worked)[verdicts[i]]++;
        reader->harmless += cases[i].is_harmless;
        reader->false_alarms += is_false_alarm;
        if (is_false_alarm || (misbehaves[i] && verdicts[i] == CLEAN))
            g_print("%s on %s, from %s: %s\n// old\n%s// new\n%s",
                    is_false_alarm ? "false alarm" : "missed", trial->target, reader->name,
                    cases[i].change, cases[i].old.header->str, cases[i].new.header->str);
    }
}

static void expect_headers_refused(const Trial *trial)
{
    g_free(run(trial->folder, "abicheck diff old/api.hpp new/api.hpp >refusal 2>&1; "
                              "test $? -eq 2 && grep libclang refusal"));
}

static void try_batch(GRand *random, Trial *trial)
{
    Case cases[BATCH];
    for (unsigned i = 0; i < BATCH; i++)
        cases[i] = case_make(random);
    write_side(trial->folder, cases, false);
    write_side(trial->folder, cases, true);
    write_program(trial->folder, cases);
    build(trial);
    bool misbehaves[BATCH];
    run_client(trial->folder, trial->target, trial->emulator, misbehaves);
    for (unsigned i = 0; i < trial->reader_count; i++)
        judge(trial, &trial->readers[i], cases, misbehaves);
    if (trial->reader_count < G_N_ELEMENTS(trial->readers))
        expect_headers_refused(trial);
    for (unsigned i = 0; i < BATCH; i++)
        case_clear(&cases[i]);
}

/* Returns whether the reader passed. */
static bool sum_up(const Trial *trial, const Reader *reader)
{
    g_autofree char *label = g_strdup_printf("%s, C++ %s", trial->target, reader->name);
    print_tally(label, &reader->tally);
    g_print("; %u harmless, %u false alarms\n", reader->harmless, reader->false_alarms);
    return reader->tally.misbehaved[CLEAN] == 0 && reader->false_alarms == 0 &&
           reader->tally.misbehaved[BROKEN] > 0 && reader->harmless > 0;
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        g_printerr("usage: cxx-clients COUNT SEED TRIPLE [EMULATOR]\n");
        return 2;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)strtoul(argv[2], NULL, 10));
    g_autofree char *folder = g_dir_make_tmp("abicheck-clients-XXXXXX", NULL);
    Trial trial = {folder,
                   argv[3],
                   argc > 4 ? argv[4] : "",
                   {{"libraries", .sides = "old/libapi.so new/libapi.so"},
                    {"headers", .sides = "old/api.hpp new/api.hpp -- -std=c++17"}},
                   ABICHECK_LLVM >= LIBCLANG_WITH_CXX ? 2 : 1};
    for (unsigned long done = 0; done < strtoul(argv[1], NULL, 10); done += BATCH)
        try_batch(random, &trial);
    g_free(run(folder, "rm -r \"$PWD\""));
    bool passed = true;
    for (unsigned i = 0; i < trial.reader_count; i++)
        passed &= sum_up(&trial, &trial.readers[i]);
    if (trial.reader_count < G_N_ELEMENTS(trial.readers))
        g_print("%s, C++ headers: refused, as they must be with libclang %d\n", trial.target,
                ABICHECK_LLVM);
    return !passed;
}
