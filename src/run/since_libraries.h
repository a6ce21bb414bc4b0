/* The libraries of both sides of --since, where a change may bear on them. */
#pragma once

#include "run/release.h"
#include "run/since.h"

/* Enters each changed file in the ledger. Where the libraries may differ, builds those of both
 * releases, whose headers have been read, and adds them. */
bool since_add_libraries(const Since *since, Release *earlier, Release *later, GError **error);
