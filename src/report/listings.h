/* The outcome's figures as plain tables, for the formats that draw nothing. */
#pragma once

#include "model/outcome.h"

/* Each target's verdict, with the advice as its conclusion. */
Listing *comparison_listing(Arena *arena, const Outcome *outcome);

/* A headroom Listing for each configuration that has pads, and one of their use by release. */
GPtrArray *pad_listings(Arena *arena, const Outcome *outcome);
