union sample { double real; long long whole; };
int sample_put(union sample sample);
