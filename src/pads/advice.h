/* What to do about a pad that is out of room. Each adds details to the finding. */
#pragma once

#include "model/finding.h"

/* Where the payload's bytes go. */
void advise_on_room(Findings *out, Finding *finding, const GPtrArray *models);
/* The pad size that would end the overflow, and on which targets it would change the ABI. */
void advise_on_overflow(Findings *out, Finding *finding, const GPtrArray *models);
