int boot(void) { return 0; }
