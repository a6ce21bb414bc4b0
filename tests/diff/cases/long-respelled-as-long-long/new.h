int file_seek(long long offset);
