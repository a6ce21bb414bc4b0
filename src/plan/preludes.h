/* The text that a source puts before a header. */
#pragma once

#include "model/flags.h"
#include "plan/users.h"

/* The source's text up to its include of the header, then that text without the includes that
 * only the source itself needs. */
Strings *user_preludes(Workspace *workspace, const User *user, const Flags *flags,
                       const char *header);
