int file_stat(int file);
