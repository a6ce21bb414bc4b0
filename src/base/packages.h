/* Advice on a missing package that fits the system at hand. abi/packages.ini has the names. */
#pragma once

/* The command that installs what Debian calls `package`; where none is known, words that name it.
 * Interned. */
const char *install_command(const char *package);
