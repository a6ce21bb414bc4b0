/* Replays units with the macros, folders and files that the parser gets for them. */
#pragma once

#include "clang/setting.h"

/* `flags` must outlive the setting. `replacements` (Replacement) may be NULL. The trace lives in
 * `arena`. It may add to the setting's `unwritten_facts`, which makes earlier traces stale. */
const Trace *setting_replay(Setting *setting, const Flags *flags, const char *source,
                            const GArray *replacements, Arena *arena, GError **error);
