struct file_ops { unsigned long size; int (*flush)(int); int (*read)(int); };
int file_register(const struct file_ops *ops);
