/* What the fuzz targets share. */
#pragma once

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

/* libFuzzer calls the first two, and provides the third. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* The bytes with a NUL after them, as file_read gives them. */
char *fuzz_text(const uint8_t *data, size_t size);

/* Aborts unless there is either a result or a message. */
void fuzz_expect_result_or_error(gboolean has_result, const GError *error);

/* Mostly changes one value of a JSON document, since a changed byte seldom gets past the syntax. */
size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t max_size, unsigned seed);
