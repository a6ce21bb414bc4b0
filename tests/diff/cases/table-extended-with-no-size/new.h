struct file_ops { int (*read)(int); int (*flush)(int); };
int file_register(const struct file_ops *ops);
