#include "model/target.h"

bool target_is_host(const Target *target)
{
    return g_strcmp0(target->multiarch, ABICHECK_HOST) == 0;
}

bool target_shares_host(const Target *target)
{
    return g_strcmp0(target->shares_host, ABICHECK_HOST) == 0;
}

void target_add_flags(const Target *target, const Flags *flags, Strings *out)
{
    strings_add_all(out, flags->portable);
    if (target->abi->family == FAMILY_X86_64 || target->abi->family == FAMILY_I386)
        strings_add_all(out, flags->x86);
    if (target->freestanding)
        strings_add(out, "-ffreestanding");
}

bool target_by_clang(const Target *target, const Flags *flags)
{
    return target->by_clang || flags->by_clang;
}

bool target_uses_zig(const Target *target)
{
    return target->zig && !target->sysroot && !target->freestanding;
}
