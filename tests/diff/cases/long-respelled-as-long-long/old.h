int file_seek(long offset);
