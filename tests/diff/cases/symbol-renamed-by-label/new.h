int file_stat(int file) __asm__("file_stat64");
