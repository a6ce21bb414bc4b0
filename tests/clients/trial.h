/* Runs a program that uses a batch of libraries, and asks abicheck about each. The names of
 * library N hold "libN_". Whatever fails here ends the process with status 2. */
#pragma once

#include <glib.h>
#include <stdbool.h>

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

/* The standard output of a command that must succeed. */
char *run(const char *folder, const char *command);
void save(const char *folder, const char *name, const GString *text);

/* Appends a main that calls each function useN. */
void write_main(GString *out);
/* Runs ./client with the library in old/, which must work, and then with that in new/. */
void run_client(const char *folder, const char *target, const char *emulator, bool *misbehaves);
/* Raises each library's verdict to what `abicheck diff SIDES` finds. */
void read_verdicts(const char *folder, const char *target, const char *sides, Verdict *verdicts);
void print_tally(const char *label, const Tally *tally);
