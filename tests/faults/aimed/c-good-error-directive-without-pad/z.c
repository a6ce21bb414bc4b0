#ifndef __SSE2__
#error "needs SSE2"
#endif
int f(void) { return 0; }
