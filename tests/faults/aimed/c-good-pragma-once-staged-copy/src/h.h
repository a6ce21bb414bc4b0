#pragma once
#ifndef SLOTS
#define SLOTS 4
#endif
struct state { int v[SLOTS]; };
struct handle { struct state s; char pad[64 - sizeof(struct state)]; };
