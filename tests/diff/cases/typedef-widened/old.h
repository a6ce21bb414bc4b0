typedef int offset_t;
offset_t file_tell(int file);
