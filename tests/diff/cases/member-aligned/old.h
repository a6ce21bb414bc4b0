struct ring { int head; int tail; };
int ring_init(struct ring *ring);
