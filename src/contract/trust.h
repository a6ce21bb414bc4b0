/* What a contract may not do when abicheck found it by itself. Whoever wrote the input may have
 * written that contract too. */
#pragma once

#include "contract/contract.h"

/* Fails where it names a program, or a flag that makes a compiler run, load or write something.
 * `may_name_trees` lets it name build trees, whose make and compiler then run. */
bool contract_is_harmless(const Contract *contract, bool may_name_trees, GError **error);
