/* The output formats. docs/formats.md describes each. */
#pragma once

#include "model/outcome.h"

typedef struct {
    const char *name;
    const char *extensions; /* that choose it, separated by spaces */
    void (*write)(GString *out, const Outcome *outcome);
} Format;

/* Text is the first. */
extern const Format formats[];
extern const size_t format_count;

void write_json(GString *out, const Outcome *outcome);
void write_markdown(GString *out, const Outcome *outcome);
void write_html(GString *out, const Outcome *outcome);
void write_sarif(GString *out, const Outcome *outcome);
void write_junit(GString *out, const Outcome *outcome);
void write_github(GString *out, const Outcome *outcome);
void write_gitlab(GString *out, const Outcome *outcome);
