/* Puts baselines on disk, as a whole set or not at all. */
#pragma once

#include "base/parallel.h"
#include "model/model.h"

typedef struct {
    const GPtrArray *models;
    const char *destination;
    bool one_file; /* the destination is the only model's file, not a folder */
    bool force;
    /* Those that the run was limited to. When empty, the models are all that their targets have. */
    const Strings *configurations;
    const Workers *workers;
} StoreRequest;

/* The caller's lists, to which paths are added. */
typedef struct {
    Strings *written, *kept, *removed;
} StoreResult;

/* Writers of one folder take turns. A failure before the first file is replaced leaves the old
 * set. From then until the last is, the folder holds files that every reader refuses. */
bool baselines_store(const StoreRequest *request, const StoreResult *result, GError **error);
