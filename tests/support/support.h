/* What the black-box tests share.
 *
 * Each test is its own process, so results are never freed. Its commands run in its own empty
 * folder, with the program under test on PATH and the repository in $ROOT. */
#pragma once

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <glib.h>
#include <jansson.h>

typedef struct {
    const char *command;
    int status;
    const char *out, *err;
} Run;

/* One parameter of a test that runs for each folder. Criterion copies it to another process. */
typedef struct {
    char name[128];
} Folder;

typedef struct {
    const char *triple, *short_name;
    int long_bytes;
    int long_long_align_bytes;
    bool big_endian;
} Target;

enum {
    TARGET_COUNT = 9
};
extern const Target targets[TARGET_COUNT];

#define X86_64 "x86_64-linux-gnu"
#define I686 "i686-linux-gnu"

#define text(...) g_strdup_printf(__VA_ARGS__)

/* shell.c */
/* Fails the test if it is in a command's output. */
#define CRASHED "abicheck crashed"
void write_file(const char *path, const char *content);
const char *read_file(const char *path);
Run shell(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The standard output, trimmed, of a command that must succeed. */
const char *must(const char *format, ...) G_GNUC_PRINTF(1, 2);
void expect_status(Run run, int status);
void expect_has(const char *output, const char *part);
void expect_lacks(const char *output, const char *part);

/* report.c */
/* Runs `abicheck check --format json` with these arguments. */
Run check(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The same for `abicheck diff`. */
Run diff(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* What a diff says of one target: same, compatible, breaking or unknown; "-" when nothing. */
const char *verdict_of(Run run, const char *target);
json_t *parse_json(Run run);
const char *string_at(const json_t *object, const char *key);
long long integer_at(const json_t *object, const char *key);
/* The first match, or NULL. */
json_t *find_pad(Run run, const char *configuration, const char *target, const char *wrapper);
json_t *find_finding(Run run, const char *rule, const char *target);
/* Compares a JSON run with expectations, one a line, in any order:
 *
 *   exit STATUS
 *   pad CONFIGURATION TARGET WRAPPER PAYLOAD PAD_BYTES PAYLOAD_BYTES
 *   SEVERITY RULE CONFIGURATION TARGET SUBJECT
 *   stderr TEXT    standard error holds the text
 *   any PATTERN    any number of further lines may match the pattern
 *
 * `*` is a wildcard. Whatever is reported and not expected fails, notes excepted. */
void expect_report(Run run, const char *expectations);
/* Holds the files against abi/baseline.schema.json. */
Run validate_baselines(const char *files);

/* cxx.c */
/* For a run on C++ headers. With an old libclang it expects the refusal, and gives false. */
bool reads_cxx(Run run);
void expect_cxx(Run run, const char *expectations);

/* faults.c */
void run_fault_case(const char *topic, const Folder *folder);

/* folders.c */
/* The folders in `parent`, a path from the top of the repository. */
struct criterion_test_params folders_in(const char *parent);
void copy_folder(const char *parent, const Folder *folder);

/* openmpi.c */
#define OPENMPI_INCLUDE "/usr/lib/x86_64-linux-gnu/openmpi/include"
/* Expected `pad` lines from a table under tests/figures/, for one of its columns. */
const char *openmpi_pads(const char *table, const char *column, const char *configuration,
                         const char *target);
/* Edits the communicator's header below `top`, and holds `input` against the stored baseline. */
void expect_communicator_may_only_grow(const char *input, const char *top);

/* dependencies.c */
/* Makes a prefix with include/dep/dep.h and, unless `source` is NULL, lib/libdep.so. */
void make_prefix(const char *folder, const char *header, const char *source);
/* Builds an empty shared library whose SONAME is its file name. It needs all that `flags` name. */
void make_library(const char *path, const char *flags);
void make_program(const char *path, const char *flags);
/* Runs `abicheck COMMAND --format json` with these arguments. */
Run run_json(const char *command, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A finding's "chain" or "versions", joined by spaces. */
const char *finding_list(Run run, const char *subject, const char *key);
/* The versions of the first dependency that work, joined by spaces. */
const char *working_versions(Run run);
/* A key of the first capability. */
const char *capability_at(Run run, const char *key);

/* packages.c: each gives a folder, quoted for the shell. */
const char *fetch_debian(const char *kind, const char *release, const char *package);
const char *fetch_conda(const char *arguments);

/* pthread.c */
void expect_pthread_pads_match_gcc(const char *triple);

/* binaries.c */
#define CLANG "clang-14"
void expect_text(const char *actual, const char *expected);
/* Copies tests/binary/inputs/ here and runs the commands, which must succeed. */
void build_binaries(const char *commands);
/* What `abicheck show` gives for these arguments, as sorted lines "NAME SIZE: MEMBER@OFFSET+SIZE
 * ...", with the type's size in bytes and the members' figures in bits. */
const char *layouts(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* damage.c */
/* Reads seeded, damaged copies of the library. Each run must end in time, without a crash. */
void expect_damage_is_survived(const char *library, unsigned copies);

/* recipes.c */
#define WORKFLOW "/usr/bin/python3 \"$ROOT/tests/support/workflow.py\""
/* Appends the first code block under this heading of docs/ci.md to the file. */
void append_recipe(const char *heading, const char *path);
/* Copies a project from tests/buildtree/inputs/ here. It overflows on 32-bit targets until it is
 * fixed. */
void make_project(const char *tool);
void fix_project(void);

/* browser.c */
/* Loads the page in Chromium, with an empty console, and gives what tests/support/probe.js saw. */
json_t *browse(const char *page, int width_pixels, const char *filter);
/* The same for tests/support/journey.js, from an address such as "#q=word", or "". */
json_t *travel(const char *page, const char *address);
