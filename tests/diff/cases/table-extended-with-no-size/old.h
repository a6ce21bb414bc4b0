struct file_ops { int (*read)(int); };
int file_register(const struct file_ops *ops);
