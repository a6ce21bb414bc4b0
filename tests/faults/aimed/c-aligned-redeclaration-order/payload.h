struct payload { char c; word_t w; };
