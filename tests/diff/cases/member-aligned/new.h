struct ring { int head; _Alignas(64) int tail; };
int ring_init(struct ring *ring);
