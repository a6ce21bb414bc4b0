struct file_ops { unsigned long size; int (*read)(int); };
int file_register(const struct file_ops *ops);
