struct samples { int count; short data[]; };
int samples_play(const struct samples *samples);
