/* The commands, and the options that they share. */
#pragma once

#include "run/run.h"

typedef struct {
    const char *name;
    const char *arguments; /* for the usage line */
    const char *summary;
    const char *examples;
    int (*run)(int argc, char **argv); /* returns the exit status */
} Command;

extern const Command check_command, init_command, show_command, baseline_command, diff_command,
    report_command, needs_command, links_command, probe_command, targets_command, explain_command;

typedef enum {
    OPTIONS_RUN = 1,     /* targets, contract, jobs, flags after -- */
    OPTIONS_OUTPUT = 2,  /* --format and -o */
    OPTIONS_RELEASE = 4, /* what of a binary is its interface */
} OptionSet;

typedef struct {
    Arena *arena;
    RunOptions run; /* `inputs` holds every positional argument */
    Strings *formats;
    Strings *outputs;
    const char *colour; /* auto, always or never */
    bool verbose;
} Arguments;

/* `own` is the command's own options, or NULL. --help prints and exits. */
bool arguments_parse(Arguments *arguments, const Command *command, unsigned sets,
                     const GOptionEntry *own, int argc, char **argv, GError **error);
void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

bool arguments_want_colour(const Arguments *arguments, int descriptor);

/* Prints to standard output, and returns the exit status. */
int print_text(const char *text);
/* Prints the error and returns exit status 2. */
int refuse(const GError *error);

#define STRICT_OPTION(flag)                                                                        \
    {                                                                                              \
        "strict", 0, 0, G_OPTION_ARG_NONE, flag, "Fail on assumptions and source breaks too", NULL \
    }

#define SINCE_OPTION(revision)                                                                     \
    {                                                                                              \
        "since", 0, 0, G_OPTION_ARG_FILENAME, revision,                                            \
            "Compare with this git revision, and name the commits that changed a pad", "REV"       \
    }

#define HEADERS_ONLY_OPTION(flag)                                                                  \
    {                                                                                              \
        "headers-only", 0, 0, G_OPTION_ARG_NONE, flag,                                             \
            "With --since, compare no libraries, and so build none", NULL                          \
    }
