#pragma once
#include <stddef.h>
#include <stdint.h>
#ifndef N
#define N 40
#endif
struct msg { char b[N]; };
