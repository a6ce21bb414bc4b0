/* Real packages, fetched once into the cache. */
#include "support/support.h"

const char *fetch_debian(const char *kind, const char *release, const char *package)
{
    return g_shell_quote(
        must("cd \"$ROOT\" && scripts/fetch-debian %s %s %s", kind, release, package));
}

const char *fetch_conda(const char *arguments)
{
    return g_shell_quote(must("cd \"$ROOT\" && scripts/fetch-conda %s", arguments));
}
