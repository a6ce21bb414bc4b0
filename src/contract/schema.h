/* Holds a contract against abi/contract.schema.json, so that the schema is the one statement of
 * what a contract may say. */
#pragma once

#include "contract/yaml.h"

bool schema_accepts(const Node *root, GError **error);
