/* Makes an outcome's places and messages fit to leave this machine. */
#pragma once

#include "run/run.h"

/* Moves findings in generated headers to the templates that they are made from, and finds the
 * repository that holds the input. */
void places_settle(Run *run);

/* Takes absolute paths out of the messages. */
void places_scrub(Outcome *outcome, const Strings *inputs);
