union sample { double real; };
int sample_put(union sample sample);
