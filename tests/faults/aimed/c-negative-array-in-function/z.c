struct payload { char b[100]; };
#define FITS(T, n) ((void)sizeof(char[(int)(n) - (int)sizeof(T)]))
void z(void) { FITS(struct payload, 64); }
