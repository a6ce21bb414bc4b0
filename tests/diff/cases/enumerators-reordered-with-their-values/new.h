enum mode { MODE_B = 2, MODE_A = 1 };
int file_open(enum mode mode);
