/* What each build system answers. The order is that of the calls. */
#pragma once

#include "buildtree/twin.h"

typedef struct {
    const char *name;
    /* Patterns of the names in a build folder that its twin does without; the last is NULL. */
    const char *const *left_out;
    /* Finds the source folder from the build folder alone, and runs nothing. */
    bool (*locate)(Site *site, GError **error);
    /* Configures the twin for the site's `cross`, with the options that the user gave the tree.
     * NULL where the system has no such step. */
    bool (*configure_for_cross)(Twin *twin, GError **error);
    /* Takes the site's `revision`, and configures that with the same options and its own defaults.
     */
    bool (*configure_for_revision)(Twin *twin, GError **error);
    /* Brings the twin's configuration up to date, and says what the build does. */
    bool (*describe)(Twin *twin, Description *description, GError **error);
    /* Lists the installed files anew, where they depend on which steps have run. */
    bool (*list_installed)(Twin *twin, Description *description, GError **error);
} BuildSystem;

extern const BuildSystem cmake_system, meson_system, autoconf_system, makefile_system;
