/* One release of a library, from whatever input. */
#pragma once

#include "model/visibility.h"
#include "plan/target_trees.h"
#include "run/inputs.h"

/* How one release is to be read. Each side of a comparison has its own. */
typedef struct {
    const Strings *paths;
    Purpose purpose;
    const Strings *debug_folders, *public_headers;
    bool symbols_only;
} ReleaseOptions;

/* What the command line says for every release, to read its interface. */
ReleaseOptions release_options(const Run *run, const Strings *paths);

typedef struct {
    Run *run; /* whose files and outcome it uses */
    ReleaseOptions options;
    Inputs inputs;
    GPtrArray
        *models; /* Model: of its headers or baselines; for an interface, with its libraries */
    GPtrArray *binaries;  /* Model: for any other purpose, the binaries that are named */
    GPtrArray *built_for; /* Model: only the target of each library that lies beside its headers */
    GPtrArray *pad_rules; /* PadRule: those that apply to it */
    Strings *unread;      /* the contract's wrappers that this input was not asked for */
    const Visibility *visibility; /* what the contract and --public-headers say of a binary */
    Strings *public_headers;      /* the files of --public-headers */
    const Selection *selection;   /* what its headers are read for, once that is settled */
    const Matrix *matrix;         /* of its headers, once they are read */
    HostValues host_values;       /* where its purpose configures targets and it has a matrix */
    bool has_headers;
} Release;

/* Reports a release in which there is nothing to store or compare. */
void refuse_empty_release(Run *run, const Release *release, const char *name);

/* The contract's wrappers that are not required by `applied` (PadRule). */
Strings *unread_wrappers(Run *run, const GPtrArray *applied);
