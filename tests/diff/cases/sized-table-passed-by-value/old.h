struct file_ops { unsigned long size; int (*read)(int), (*write)(int); };
int file_register(struct file_ops ops);
