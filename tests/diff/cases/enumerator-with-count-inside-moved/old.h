enum option { OPTION_LEVEL, OPTION_MAX_THREADS };
int option_set(enum option option, int value);
