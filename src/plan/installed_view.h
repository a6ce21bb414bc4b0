/* A tree's headers as its install would show them to a client. */
#pragma once

#include "model/flags.h"
#include "plan/clients.h"

/* Gives the project's sources a file for each installed one, in a prefix that exists nowhere else.
 * It only includes the original. */
void installed_view_open(const Project *project);

/* Adds what a client of the install compiles with. */
bool installed_view_add_flags(const Project *project, const ClientKind *client, Flags *flags,
                              GError **error);
