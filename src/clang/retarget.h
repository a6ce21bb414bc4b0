/* Rewrites a configured project's macros for another target and configuration. A -D flag cannot
 * do it, as a header's own #define wins. */
#pragma once

#include "clang/overlay.h"

/* Overlays the file where it holds a stale machine fact or defines a macro that the contract
 * sets. Line numbers stay as they are. */
bool retarget_source(Setting *setting, const Flags *flags, const Source *source, Overlay *overlay,
                     bool *changed, GError **error);

/* Without a config header, configure passes its answers as -D flags. Rewrites those. */
bool retarget_arguments(Setting *setting, const Flags *flags, Strings *arguments, GError **error);
