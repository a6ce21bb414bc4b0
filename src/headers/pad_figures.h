/* Takes the figures of the pads that were found in the syntax tree. */
#pragma once

#include "headers/import.h"
#include "headers/pads.h"

/* Imports the types that the site's figures depend on. */
void pad_site_import(Importer *importer, const PadSite *site);

/* Adds the site's pad, if it is one, from the model's figures for those types. */
void pad_site_add(Importer *importer, const PadSite *site);
