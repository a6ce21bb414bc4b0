/* The baseline reader: fills a model from a stored snapshot. */
#pragma once

#include "model/model.h"

/* Whether the text is meant as a baseline, however damaged. */
bool baseline_recognise(const char *path, const char *text);

/* The model's interface comes settled. */
Model *baseline_read(const char *path, GError **error);
Model *baseline_parse(const char *path, const char *text, size_t length, GError **error);
