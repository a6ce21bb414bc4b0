#include "baseline/format.h"

const char *const type_kind_names[TYPE_FOREIGN + 1] = {
    [TYPE_INTEGER] = "integer", [TYPE_BOOL] = "bool",
    [TYPE_FLOAT] = "float",     [TYPE_COMPLEX] = "complex",
    [TYPE_VECTOR] = "vector",   [TYPE_STRUCT] = "struct",
    [TYPE_UNION] = "union",     [TYPE_ENUM] = "enum",
    [TYPE_TYPEDEF] = "typedef", [TYPE_ATOMIC] = "atomic",
    [TYPE_FOREIGN] = "foreign", [TYPE_MEMBER_POINTER] = "member-pointer",
};
const char *const pad_kind_names[PAD_KIND_COUNT] = {"array", "union", "named", "asserted", "exact"};
const char *const evidence_names[3] = {"headers", "symbols", "dwarf"};
const char *const definition_kind_names[DEFINITION_KIND_COUNT] = {
    "address", "real", "string", "code", "unread", "incomplete", "instance"};
const char *const export_mark_names[MARK_MISSING + 1] = {NULL, "exported", "missing"};
const char *const macro_sign_names[4] = {"in_series", "joins_flags", "configuration",
                                         "conditional"};

const char *const member_role_names[MEMBER_ROLE_COUNT] = {NULL, "vtable-pointer", "base",
                                                          "virtual-base", "indirect-base"};

const char *const copy_names[COPY_SURE + 1] = {NULL, "likely", "sure"};
