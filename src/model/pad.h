/* A fixed number of bytes, and the payload that must fit in them. */
#pragma once

#include "model/model.h"

typedef enum {
    PAD_ARRAY,    /* an array member that takes what the payload leaves */
    PAD_UNION,    /* a storage array that shares a union with the payload */
    PAD_NAMED,    /* a size or a type that the contract names */
    PAD_ASSERTED, /* a size that the code asserts as a limit */
    PAD_EXACT,    /* one that it asserts exactly */
    PAD_KIND_COUNT
} PadKind;

typedef struct {
    PadKind kind;
    const char *wrapper;
    const char *member; /* the array; NULL for the kinds without one */
    const char *payload;
    uint64_t pad_bytes, payload_bytes;
    const Type *wrapper_type; /* NULL when the pad is only a number */
    const Type *payload_type; /* NULL when the payload is not one type */
    const char *unknown;      /* why the figures could not be measured; NULL when they were */
    bool of_failed_parse;     /* the unit that gave it has errors, which are reported */
    bool tentative; /* a union that is a pad only if its array is largest on another target */
    Place place;
    const Strings *files; /* the real paths that its figures may depend on; NULL but for headers */
} Pad;

/* A pad that the contract names. */
typedef struct {
    const char *wrapper; /* must hold a pad; or else */
    const char *type;    /* must fit `bytes` or the type `fits` */
    const char *fits;
    uint64_t bytes;         /* 0 when not given */
    int64_t min_free_bytes; /* negative when not given */
    Strings *headers;
    bool optional; /* its header is not among the inputs, so it holds only where it is found */
    Place place;   /* in the contract */
} PadRule;

int64_t pad_free_bytes(const Pad *pad);
/* Whether the payload is too large, or not of the exact size. */
bool pad_is_broken(const Pad *pad);
bool pad_is_asserted(const Pad *pad);
/* Whether the wrapper's form says that the payload is private. An assertion does not, and neither
 * does a union whose array may be a second view of the same bytes. */
bool pad_hides_payload(const Pad *pad);
/* Whether under a tenth of the pad is free, where some is meant to be. */
bool pad_is_low(const Pad *pad);
/* The bytes of members that an array's bound does not subtract; holes are alignment, and do not
 * count. It is 0 where the pad is not meant to be the wrapper's size: where members follow it, or
 * other padding precedes its payload. */
uint64_t pad_unsubtracted_bytes(const Pad *pad);
/* Whether it is a small budget for the last few numbers of a large struct, and never was its size.
 */
bool pad_is_of_last_members(const Pad *pad);
/* Whether a payload that the contract names needs more alignment than its wrapper has. */
bool pad_is_misaligned(const Pad *pad);
/* Whether two readings of one pad say the same. */
bool pad_figures_equal(const Pad *a, const Pad *b);
/* A string that is equal for two pads exactly when they are one pad, on whatever target. */
char *pad_key(const Pad *pad);
/* The wrapper, with the member too where the wrapper has several pads. */
char *pad_label(const Pad *pad);
/* Whether the pad is all that follows the payload, so that it fixes the wrapper's size. */
bool pad_ends_wrapper(const Pad *pad);
/* The model's pads that the rule is about. */
GPtrArray *model_pads_of_rule(const Model *model, const PadRule *rule);
/* Adds the pads of one wrapper. The model's pads must be settled. */
void model_add_pads_of(const Model *model, const char *wrapper, GPtrArray *out);

bool pad_is_of_public_type(const Pad *pad);
/* Whether its type is that of an exported object, or the contract (PadRule) names it. */
bool pad_is_exported_or_named(const Model *model, const Pad *pad, const GPtrArray *rules);

/* Whether a member's name says that it is padding or storage. */
bool name_is_storage(const char *name);

/* Adds the pad of a rule that names a `type`, once the model has the types that it needs. */
void model_add_named_pad(Model *model, const PadRule *rule);

void model_add_pad(Model *model, Pad pad);
/* Sorts the pads by wrapper. Of several readings of one pad, the tightest stays. */
void model_settle_pads(Model *model);
/* The model's figures for this pad, or NULL. The model's pads must be settled. */
const Pad *model_find_pad(const Model *model, const Pad *like);
/* Drops the pads that are tentative in all the models (Model). */
void models_drop_tentative_pads(const GPtrArray *models);
