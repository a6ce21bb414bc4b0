/* What to do about a pad that is out of room. Each adds details to the finding. */
#pragma once

#include "model/finding.h"

/* Where the payload's bytes go, and what reordering wins on the targets that have less than
 * `reserve_bytes` free. */
void advise_on_room(Findings *out, Finding *finding, const GPtrArray *models,
                    int64_t reserve_bytes);
/* The pad size that would end the overflow, and on which targets it would change the ABI. */
void advise_on_overflow(Findings *out, Finding *finding, const GPtrArray *models);
/* Replaces that advice on each overflow of a pad whose size a release (Model) has fixed. */
void advise_against_release(Findings *findings, const GPtrArray *released);
