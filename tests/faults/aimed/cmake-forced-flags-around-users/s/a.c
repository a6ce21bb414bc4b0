struct state {
#ifndef NATIVE64
 int high[10];
#endif
 int v[8]; };
struct handle { struct state s; char pad[64 - sizeof(struct state)]; } h;
