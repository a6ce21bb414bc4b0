/* What the baseline reader and writer share. abi/baseline.schema.json describes the format. */
#pragma once

#include "model/pad.h"

enum {
    BASELINE_FORMAT = 2
};

/* By TypeKind, NULL for the kinds that are written inside a spelling; and by PadKind. */
extern const char *const type_kind_names[TYPE_FOREIGN + 1];
extern const char *const pad_kind_names[PAD_KIND_COUNT];
/* By the position of the Evidence bit. */
extern const char *const evidence_names[3];
extern const char *const definition_kind_names[DEFINITION_KIND_COUNT];
extern const char *const export_mark_names[MARK_MISSING + 1];
/* By the position of each MacroSign bit. */
extern const char *const macro_sign_names[4];
extern const char *const member_role_names[MEMBER_ROLE_COUNT];
extern const char *const copy_names[COPY_SURE + 1];
