struct gain { int level; int channel; };
int gain_set(const struct gain *gain);
