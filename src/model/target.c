#include "model/target.h"

bool target_is_host(const Target *target)
{
    return g_strcmp0(target->multiarch, ABICHECK_HOST) == 0;
}

bool target_shares_host(const Target *target)
{
    return g_strcmp0(target->shares_host, ABICHECK_HOST) == 0;
}
