int file_seek(int file, int offset);
