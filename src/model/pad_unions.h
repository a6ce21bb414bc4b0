/* Decides whether a union is a pad, and which members are its storage and its payload. */
#pragma once

#include "model/pad.h"

/* Fills all but the wrapper's name and the place, when the union is a pad. */
bool pad_from_union(Model *model, const Type *record, Pad *pad);

bool member_only_aligns(const Member *member);
