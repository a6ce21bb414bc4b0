/* The header reader: fills a model from C headers, for one configuration and target. */
#pragma once

#include "headers/request.h"

/* Whatever could not be read becomes a finding, and marks the model as partial. */
void headers_read(const HeaderJob *job);

/* Starts loading the parser, so that the wait overlaps other work. */
void headers_warm_up(void);
