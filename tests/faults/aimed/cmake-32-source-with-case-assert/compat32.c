#define CT_ASSERT(e) switch (0) { case 0: case (e):; }
struct regs { long r[20]; };
void init(void) { CT_ASSERT(sizeof(struct regs) <= 64) }
