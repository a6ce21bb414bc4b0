/* abicheck.yaml. abi/contract.schema.json describes each key. */
#pragma once

#include "contract/dependencies.h"
#include "contract/parts.h"
#include "contract/targets.h"
#include "model/pad.h"
#include "model/waiver.h"

typedef struct {
    const char *name;
    GPtrArray *macros; /* MacroSetting */
    Strings *flags;
    const char *tree; /* NULL for the input */

} Configuration;

/* The keys that can be given for every input, and again for installed headers alone. */
typedef struct {
    Strings *include_dirs, *flags, *exclude;
} HeaderSettings;

typedef struct {
    Arena *arena;
    GPtrArray *parts; /* ContractPart, the earliest first */
    /* Of the last part that is the user's own, or else of the last. */
    const char *path; /* NULL when there is no contract */
    bool shipped;
    const char *folder; /* what paths that are still relative fall back on */
    const char *name;
    Targets known_targets;
    GPtrArray *targets;        /* Target; empty when it names none */
    GPtrArray *configurations; /* Configuration; never empty */
    Strings *headers;
    HeaderSettings always, installed;
    GPtrArray *macros;    /* MacroSetting */
    const char *compiler; /* NULL when not given */
    int64_t min_free_bytes;
    GPtrArray *pads; /* PadRule */
    Strings *public, *internal;
    Strings *same_on_every_target; /* patterns of macros; NULL when no part has the key */
    Conventions conventions;
    const char *baseline, *soname; /* NULL when not given */
    Strings *sources;
    GPtrArray *dependencies; /* Dependency */
    LinkPolicy *links;
    GPtrArray *capabilities; /* CapabilityRule */
    GPtrArray *waivers;      /* Waiver */
} Contract;

#define CONTRACT_FILE "abicheck.yaml"

/* Combines the contracts; no names give the defaults. Each is a file or a shipped contract's name.
 * Some paths are looked for in the `input_folders` before they are beside their contract. */
Contract *contract_load(const Strings *names, const Strings *input_folders, GError **error);
/* One contract, from its text. The fuzzers use it. */
Contract *contract_parse(const char *path, const char *text, size_t length, GError **error);
void contract_free(Contract *contract);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contract, contract_free)

/* The last part's file that lists the pattern under this top-level key; else the contract's. */
const char *contract_file_listing(const Contract *contract, const char *key, const char *pattern);
/* Whether a part of the user's own has `headers` or `public`. */
bool contract_lists_own_headers(const Contract *contract);
/* Whether it says anything of drift below the project: dependencies, links or capabilities. */
bool contract_has_drift(const Contract *contract);
/* Whether it says nothing of pads or an interface, so that none are demanded of the input. */
bool contract_is_only_drift(const Contract *contract);
