/* Running another program. No shell interprets the arguments. */
#pragma once

#include "base/list.h"

typedef struct {
    char *out, *err;
    bool succeeded;
} Output;

void output_clear(Output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Output, output_clear)

/* Runs `command` in `folder` (the current one when NULL), in the C locale and with no input.
 * Fails only when it cannot be started. */
bool process_run(const Strings *command, const char *folder, Output *output, GError **error);

bool program_exists(const char *name);

/* The line of the program's standard error that best says what went wrong. */
char *output_complaint(const Output *output);

/* Runs `command` on `input` and returns its output, which may hold any bytes. Fails with what it
 * says on standard error unless it succeeds. */
GString *process_filter(const Strings *command, const char *input, GError **error);
