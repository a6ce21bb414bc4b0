/* Decides whether a union is a pad, and which members are its storage and its payload. */
#pragma once

#include "model/pad.h"

/* Fills all but the wrapper's name and the place, when the union is a pad. */
bool pad_from_union(Model *model, const Type *record, Pad *pad);

bool member_only_aligns(const Member *member);
/* Whether a class of this scoped name, which may be NULL, is a std::array. */
bool name_is_std_array(const char *name);
bool name_is_std_storage(const char *name);
/* The C array inside a std::array or a std::aligned_storage; any other type as it is. */
const Type *type_as_c_array(const Type *type);

/* The payload in a message. In a union "uint64_t[3]" would not say which member of which is meant.
 */
const char *pad_payload_name(const Pad *pad);
