_Bool file_exists(const char *path);
