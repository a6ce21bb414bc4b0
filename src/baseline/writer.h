/* Writes a model as a baseline: sorted, one member a line, with no path, line number or time. */
#pragma once

#include "model/model.h"

/* The model's interface must be settled. */
void baseline_write(const Model *model, GString *out);

/* "<target>.json", or "<target>.<configuration>.json". */
char *baseline_file_name(const Model *model);
