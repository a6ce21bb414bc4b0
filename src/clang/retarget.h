/* Rewrites a configured project's macros for another target and configuration. A -D flag cannot
 * do it, as a header's own #define wins. */
#pragma once

#include "clang/overlay.h"

/* Notes what the file shows of the setting, which is needed only once. Returns whether the file has
 * anything for retarget_source to change. Sets *changed where every unit now needs other flags. */
bool retarget_survey(Setting *setting, const Source *source, bool *changed);

/* The same for a file that the sources keep, which is looked at once. */
bool retarget_is_needed(Setting *setting, const char *path, const Source *source, bool *changed);

/* Overlays the file where it holds a stale machine fact, defines a macro that the contract
 * sets, or has a directive that needs another spelling for libclang. Line numbers stay as they
 * are. */
bool retarget_source(Setting *setting, const Flags *flags, const Source *source, Overlay *overlay,
                     bool *changed, GError **error);

/* Without a config header, configure passes its answers as -D flags. Rewrites those. */
bool retarget_arguments(Setting *setting, const Flags *flags, Strings *arguments, GError **error);
