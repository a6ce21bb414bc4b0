struct payload { int regs[14];
#ifdef __NO_INLINE__
void *frames[8];
#endif
};
struct wrapper { struct payload p; char pad[64 - sizeof(struct payload)]; };
