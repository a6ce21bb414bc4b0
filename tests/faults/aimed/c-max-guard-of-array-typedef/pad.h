#define MAX(a,b) ((a) > (b) ? (a) : (b))
#define MIN(a,b) ((a) < (b) ? (a) : (b))
#ifndef REGS
#define REGS 4
#endif
typedef long regs_t[REGS];
struct w { regs_t r; char pad[MAX(64, sizeof(regs_t)) - sizeof(regs_t)]; };
