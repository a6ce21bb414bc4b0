enum mode { MODE_A = 1, MODE_B = 2 };
int file_open(enum mode mode);
