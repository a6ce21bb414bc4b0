int log_open(const char *path);
