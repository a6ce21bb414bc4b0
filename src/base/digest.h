/* A 64-bit digest of a sequence of numbers, which starts from 0. */
#pragma once

#include <stdint.h>

static inline uint64_t digest_with(uint64_t digest, uint64_t number)
{
    digest = (digest + number + 1) * 0x9e3779b97f4a7c15U;
    return digest ^ digest >> 29;
}
