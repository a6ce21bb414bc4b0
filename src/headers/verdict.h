/* The target's own compiler has the last word on a unit that libclang accepts. libclang lets a
 * negative length wrap round on a 32-bit target, shows nothing of a template's instances but their
 * types, makes no code, and may lay a type out or take a branch in its own way. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

/* The Refusal list of the sizes that the compiler refuses in the project's suspects. It is empty
 * where no compiler is installed. NULL, with the error, where only a compiler can judge the unit,
 * and that is missing or stops at something else. */
const GPtrArray *verdict_ask(const Unit *unit, const Reading *reading, FileFilter *own,
                             GError **error);

/* Reports those that no broken pad of the job's model accounts for. */
void verdict_report(const HeaderJob *job, const Unit *unit, const GPtrArray *refusals);

void report_size_assertion(const HeaderJob *job, const Unit *unit, Place place,
                           const char *message);
