/* One release of a library, from whatever input: what baseline stores and diff compares. */
#pragma once

#include "model/visibility.h"
#include "plan/matrix.h"
#include "run/inputs.h"

/* How one release is to be read. Each side of a comparison has its own. */
typedef struct {
    const Strings *paths;
    Selection selection; /* its lists are its own, so a side can follow the other's targets */
    const Strings *debug_folders, *public_headers;
    bool symbols_only;
} ReleaseOptions;

/* What the command line says for every release. */
ReleaseOptions release_options(const Run *run, const Strings *paths);

typedef struct {
    ReleaseOptions options;
    Inputs inputs;
    GPtrArray *models;            /* Model, with settled interfaces */
    GPtrArray *pad_rules;         /* PadRule: those that apply to it */
    Strings *unread;              /* the contract's wrappers that this input was not asked for */
    const Visibility *visibility; /* what the contract and --public-headers say of a binary */
    Strings *public_headers;      /* the files of --public-headers */
    const Matrix *matrix;         /* of its headers, once they are read */
    bool has_headers;
    bool follows_libraries; /* its targets are its libraries' */
} Release;

/* A release, with the run whose files and outcome it uses. */
typedef struct {
    Run *run;
    Release *release;
} Side;

/* Sorts its paths, and reads the baselines among them. */
Release *release_open(Run *run, const ReleaseOptions *options, GError **error);

/* Reads the headers of each that has any, for its targets, and all at once. */
bool releases_read_headers(const Side *sides, size_t count, GError **error);

Release *release_read(Run *run, const ReleaseOptions *options, GError **error);

/* Reports a release in which there is nothing to store or compare. */
void refuse_empty_release(Run *run, const Release *release, const char *name);

/* The contract's wrappers that are not required by `applied` (PadRule). */
Strings *unread_wrappers(Run *run, const GPtrArray *applied);
