/* Automake trees: the Makefile of each folder that make enters is asked for its variables. */
#pragma once

#include "buildtree/twin.h"

bool automake_describe(Twin *twin, Description *description, GError **error);
