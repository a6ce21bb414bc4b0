/* Numbers in a file's own byte order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline uint64_t read_number(const unsigned char *at, size_t bytes, bool big_endian)
{
    uint64_t value = 0;
    for (size_t i = 0; i < bytes; i++)
        value = value << 8 | at[big_endian ? i : bytes - 1 - i];
    return value;
}

static inline void write_number(unsigned char *at, size_t bytes, bool big_endian, uint64_t value)
{
    for (size_t i = 0; i < bytes; i++, value >>= 8)
        at[big_endian ? bytes - 1 - i : i] = (unsigned char)value;
}
