struct samples { int count; int data[]; };
int samples_play(const struct samples *samples);
