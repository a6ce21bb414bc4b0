/* What the parts of a survey share. */
#pragma once

#include "headers/survey.h"
#include "headers/unit.h"

typedef struct {
    const SurveyRequest *request;
    const Unit *unit;
    Survey *survey;
    GHashTable *subjects; /* the dependency's declarations: canonical cursor -> subject */
} Surveyor;

/* Whether the file is the project's own: not the system's, and not the dependency's. */
bool surveyor_is_project(const Surveyor *surveyor, const char *path);

/* survey_macros.c: headers and macros, both what is provided and what is used. */
void survey_preprocessor(Surveyor *surveyor, const GArray *cursors);

/* survey_dlsym.c */
void survey_dlsym_names(Surveyor *surveyor, const GArray *cursors);
