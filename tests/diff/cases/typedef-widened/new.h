typedef long long offset_t;
offset_t file_tell(int file);
