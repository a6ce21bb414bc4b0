int log_open(const char *path);
int log_flush(void);
