struct State { char c[320 / sizeof(long)]; };
char *spare() { return new char[64 - sizeof(State)]; }
