/* A baseline is stored as a whole set of files, whatever fails and whoever else writes. */
#include "support/support.h"

#include <signal.h>

/* `old` has two targets in two configurations. `new` differs in each file, and has no `debug`. */
static void make_releases(void)
{
    write_file("old.h", "int before(void);\n");
    write_file("new.h", "int after(void);\n");
    write_file("two.yaml", "configurations: {default: , debug: }\n");
    must("abicheck baseline old.h -c two.yaml -o old && abicheck baseline new.h -o new");
}

TestSuite(store, .init = make_releases);

static bool holds(const char *release)
{
    return shell("diff -r -x '.*' %s stored", release).status == 0;
}

static void expect_exactly(const char *release)
{
    expect_status(shell("diff -r %s stored", release), 0);
}

/* Makes each call of this kind in turn go wrong, until a run has no more. Returns how many did. */
static int break_each(const char *calls, const char *fault, const char *prepare)
{
    for (int nth = 1;; nth++) {
        must("rm -rf stored && %s", prepare);
        /* LeakSanitizer cannot run under a tracer. */
        Run run = shell("ASAN_OPTIONS=\"$ASAN_OPTIONS:detect_leaks=0\" strace -o trace -e "
                        "'trace=%s' -e 'inject=%s:%s:when=%d' "
                        "abicheck baseline new -o stored --force; exit $?",
                        calls, calls, fault, nth);
        if (shell("grep -q -e INJECTED -e SIGKILL trace").status != 0) {
            expect_status(run, 0);
            return nth - 1;
        }
        if (run.status == 0)
            cr_expect(holds("new"), "%s %d", calls, nth);
        else
            cr_assert(run.status == 2 || run.status == 128 + SIGKILL, "%s", run.err);
        if (!holds("old") && !holds("new"))
            expect_status(shell("abicheck diff stored stored"), 2);
        must("abicheck baseline new -o stored --force");
        cr_expect(holds("new"), "%s %d", calls, nth);
    }
}

Test(store, a_kill_at_any_step_leaves_no_part_that_passes)
{
    cr_expect_geq(break_each("/^rename", "signal=KILL", "cp -R old stored"), 2);
    cr_expect_geq(break_each("/^unlink", "signal=KILL", "cp -R old stored"), 2);
    cr_expect_geq(break_each("/^rename", "signal=KILL", "mkdir stored"), 2);
}

Test(store, a_failure_at_any_step_leaves_no_part_that_passes)
{
    cr_expect_geq(break_each("/^rename", "error=EIO", "cp -R old stored"), 2);
    cr_expect_geq(break_each("/^unlink", "error=EIO", "cp -R old stored"), 2);
}

Test(store, a_writer_of_another_target_does_not_hide_a_killed_one)
{
    shell("strace -o trace -e 'inject=/^rename:signal=KILL:when=4' abicheck baseline new -o "
          "stored; exit $?");
    must("abicheck baseline new -t x86_64 -o stored");
    Run run = shell("abicheck diff stored new 2>&1");
    expect_status(run, 2);
    expect_has(run.out, "unfinished." I686);
    must("abicheck baseline new -o stored");
    expect_exactly("new");
}

Test(store, a_later_file_that_cannot_be_written_leaves_the_old_set)
{
    must("cp -R old stored && { echo '#ifdef __i386__'; seq 200 | sed 's/.*/int call_&(void);/'; "
         "echo '#endif'; } >>new.h");
    expect_status(shell("ulimit -f 4; abicheck baseline new.h -o stored --force"), 2);
    expect_exactly("old");
    must("rm -r stored && mkdir -p stored/" I686 ".json");
    expect_status(shell("abicheck baseline new -o stored"), 2);
    expect_text(must("ls -A stored"), I686 ".json");
}

Test(store, of_two_writers_exactly_one_succeeds)
{
    const char *race =
        "rm -rf stored; abicheck baseline old %s >&2 & abicheck baseline new %s >&2; "
        "second=$?; wait $!; echo $? $second";
    for (int round = 0; round < 40; round++) {
        const char *where =
            round % 2 ? "-o stored" : "-t i686 --configuration default -o stored/" I686 ".json";
        const char *statuses = must(race, where, where);
        cr_assert(g_str_equal(statuses, "0 2") || g_str_equal(statuses, "2 0"), "%s", statuses);
        const char *winner = *statuses == '0' ? "old" : "new";
        if (round % 2)
            expect_exactly(winner);
        else
            must("cmp %s/" I686 ".json stored/" I686 ".json", winner);
    }
}

Test(store, jobs_add_their_targets_to_one_folder)
{
    for (int round = 0; round < 20; round++) {
        must("rm -rf stored; abicheck baseline old -t i686 -o stored %s & "
             "abicheck baseline old -t x86_64 -o stored && wait $!",
             round % 2 ? "--force" : "");
        expect_exactly("old");
    }
}

Test(store, force_removes_only_stale_baselines_of_its_targets)
{
    must("cp -R old stored && cd stored && cp " X86_64 ".debug.json copy.json && "
         "echo '{}' >" X86_64 ".notes.json");
    const char *before = must("LC_ALL=C ls -A stored");
    Run run = shell("abicheck baseline old.h -t x86_64 -o stored");
    expect_status(run, 2);
    expect_has(run.err, X86_64 ".debug.json");
    must("abicheck baseline new.h -t x86_64 --configuration default -o stored --force");
    must("abicheck baseline new.h -t x86_64 -o stored/" X86_64 ".json --force");
    expect_text(must("LC_ALL=C ls -A stored"), before);
    must("abicheck baseline new.h -t x86_64 -o stored --force");
    expect_text(must("LC_ALL=C ls -A stored"), "copy.json\n" I686 ".debug.json\n" I686
                                               ".json\n" X86_64 ".json\n" X86_64 ".notes.json");
}
