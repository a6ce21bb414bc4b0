/* All that is known of one input, in one configuration, on one target. */
#pragma once

#include "base/arena.h"
#include "model/abi.h"
#include "model/type.h"

/* What a model was made from. Two models compare only on the evidence that both have. */
typedef enum {
    EVIDENCE_HEADERS = 1,
    EVIDENCE_SYMBOLS = 2,
    EVIDENCE_DWARF = 4,
} Evidence;

typedef enum {
    SYMBOL_FUNCTION,
    SYMBOL_OBJECT,
} SymbolKind;

/* A function or object that the headers declare or the binary exports. */
typedef struct {
    const char *name;
    const char *version; /* NULL when unversioned */
    SymbolKind kind;
    Type *type; /* NULL without debug information */
    /* Why the type is missing or is not whole, as a clause for the ledger; else NULL. */
    const char *type_gap;
    bool in_assembly;    /* a function that the debug information shows to be assembly */
    uint64_t size_bytes; /* of an object; 0 when not known */
    bool superseded;     /* a version that new programs do not link to */
    bool thread_local;
    bool read_only;
    Place place;
} Symbol;

/* A macro whose value is an integer. */
typedef struct {
    const char *name;
    Number value;
    Place place;
} Constant;

typedef struct {
    Arena *arena;
    const char *target;
    const Abi *abi; /* the target's; its reader sets it */
    const char *configuration;
    const char *release; /* NULL unless read from a named baseline */
    const char *origin;  /* the binary or baseline file; NULL for headers */
    const char *soname;
    unsigned evidence;         /* Evidence bits */
    const char *no_debug_info; /* for a binary without it, where it was looked for */
    uint32_t foreign_units;    /* compilation units that are not in C */
    uint32_t verified_figures;
    uint32_t pointer_bytes;
    bool partial;               /* some of the input could not be read */
    GPtrArray *types;           /* Type; one name may have several layouts */
    GPtrArray *interface_types; /* Type; NULL until the interface is settled */
    GPtrArray *declared;        /* Type: those that public headers declare, used or not */
    GPtrArray *symbols;         /* Symbol */
    GPtrArray *constants;       /* Constant */
    GPtrArray *pads;            /* Pad */
    Strings *versions;          /* the symbol versions that the binary defines */
} Model;

Model *model_new(const char *target, const char *configuration);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* Adds a copy of `type`. Its strings and arrays must already be in the model's arena. */
Type *model_add_type(Model *model, Type type);
Type *model_void(const Model *model);

/* The types that a tag, typedef name or pattern stands for: definitions where there are any, and
 * one of each distinct layout. "struct x" asks for the tag alone. */
GPtrArray *model_types_named(const Model *model, const char *name);
