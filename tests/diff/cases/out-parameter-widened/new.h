int file_size(int file, long long *out);
