struct gain { float level; int channel; };
int gain_set(const struct gain *gain);
