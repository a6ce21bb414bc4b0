/* The shipped targets, with facts from each one's processor ABI. */
#include "support/support.h"

const Target targets[TARGET_COUNT] = {
    {"x86_64-linux-gnu", "x86_64", 8, 8, false},
    {"i686-linux-gnu", "i686", 4, 4, false},
    {"x86_64-linux-gnux32", "x32", 4, 8, false},
    {"aarch64-linux-gnu", "aarch64", 8, 8, false},
    {"arm-linux-gnueabihf", "armhf", 4, 8, false},
    {"powerpc64le-linux-gnu", "ppc64le", 8, 8, false},
    {"s390x-linux-gnu", "s390x", 8, 8, true},
    {"riscv64-linux-gnu", "riscv64", 8, 8, false},
    {"mipsel-linux-gnu", "mipsel", 4, 8, false},
};
