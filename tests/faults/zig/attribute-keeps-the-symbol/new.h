int count(const char *text) __attribute__((deprecated));
