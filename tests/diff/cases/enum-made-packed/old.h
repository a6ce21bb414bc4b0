enum mode { MODE_A, MODE_B };
struct file { enum mode mode; };
int file_open(struct file *file);
