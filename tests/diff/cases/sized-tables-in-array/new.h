struct file_ops { unsigned long size; int (*read)(int); int (*flush)(int); };
struct drivers { int count; struct file_ops each[]; };
int drivers_register(const struct drivers *drivers);
