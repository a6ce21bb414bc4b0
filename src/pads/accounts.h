/* The pads' entries in the ledger. */
#pragma once

#include "model/ledger.h"

Entry *ledger_enter_pad(Ledger *ledger, const Model *model, const Pad *pad);

/* A pad that `pad_rules` (PadRule) name is not called missing while part of the input is unread. */
void enter_unfound_pads(Ledger *ledger, const GPtrArray *models, const GPtrArray *pad_rules);

/* Enters the models' pads. One that could not be measured is blamed on the finding that says so. */
void enter_pads(Ledger *ledger, const GPtrArray *models, const Findings *findings);
