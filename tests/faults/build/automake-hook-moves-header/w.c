int w(void) { return 0; }
