/* The signs, in a record's names and structure, that it keeps a convention. */
#pragma once

#include "diff/differ.h"

/* Whether a member's name says that programs do not use its bytes, or the contract does. */
bool member_is_reserved(const Differ *differ, const char *record_name, const Type *record,
                        const Member *member);

/* The assumption on which a struct that only gained members at its end is compatible, or
 * RULE_TYPE_SIZE where there is none. */
RuleId rule_for_growth(Differ *differ, const char *name, const Type *old);
