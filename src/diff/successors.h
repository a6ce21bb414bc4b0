/* Finds what became of a mangled name that is gone, so that the change is told once, by its cause.
 */
#pragma once

#include "diff/differ.h"

/* Reports the change and keeps the new symbols from counting as added. False where no new symbol
 * stands for the old one. */
bool report_successor(Differ *differ, const Symbol *old);
