/* Parses a whole source file against one version of a dependency. */
#pragma once

#include "base/source.h"
#include "model/dependency.h"
#include "model/flags.h"
#include "model/target.h"

typedef struct {
    const Target *target;
    const Strings *c_library;
    Sources *sources;
    const GPtrArray *macros; /* MacroSetting */
    const Flags *flags;
    GHashTable *substitutes; /* system folder -> a copy of it without the dependency */
    /* The header's name as sources include it, when the file is the dependency's; else NULL. */
    const char *(*owned_as)(const char *path, const void *context);
    const void *context;
} SurveyRequest;

Survey *survey_source(const SurveyRequest *request, const char *path, GError **error);
void survey_free(Survey *survey);

/* The folders in which the target's system headers are looked for. */
bool survey_system_folders(const Target *target, Strings *out, GError **error);
