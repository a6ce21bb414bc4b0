int file_exists(const char *path);
