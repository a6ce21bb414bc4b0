int file_size(int file, int *out);
