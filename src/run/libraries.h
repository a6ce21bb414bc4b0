/* The binaries in a `check`: alone, or held against the headers. */
#pragma once

#include "binary/reader.h"
#include "plan/matrix.h"
#include "run/run.h"

/* A request for nothing but symbols, with the run's debug folders and threads. */
BinaryRequest run_binary_request(const Run *run);

/* The model lives as long as the outcome. */
Model *run_read_binary(Run *run, const char *path, const BinaryRequest *request, GError **error);

/* The ledger's entry for the file that the model was read from. */
Entry *library_entry(Run *run, const Model *library);
void report_no_debug_info(Run *run, const Model *library, const char *alternative);

/* For a library that is judged by its own types alone. Returns whether all of them are known. */
bool library_enter_exports(Run *run, const Model *library);

/* Reads the named binaries, with their types and pads. */
bool libraries_read(Run *run, const Strings *paths, GPtrArray *out, GError **error);

/* Reads only the types that a name means. */
bool libraries_read_type(Run *run, const Strings *paths, const char *name, GPtrArray *models,
                         GError **error);

/* The libraries are the input: their pads become the outcome's. */
void libraries_check_alone(Run *run, const GPtrArray *libraries);

/* Holds `named`, or where it is empty the libraries in each tree and folder, against the headers.
 */
void libraries_check_against(Run *run, const Matrix *matrix, const GPtrArray *named);

/* Enters a binary that was read otherwise in the ledger. `model` is NULL where that failed. */
void run_enter_binary(Run *run, const char *path, const Model *model);
