#pragma once
#include <stddef.h>
#include <stdint.h>
#ifndef N
#define N 40
#endif
struct msg { char b[N]; };
typedef _Atomic(struct msg) atomic_msg;
union w { atomic_msg m; char raw[64]; };
