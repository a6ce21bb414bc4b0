int file_seek(int file, long offset);
